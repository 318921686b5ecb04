package likeness

import (
	"fmt"
	"image"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// sealAgreement is the least agreement of a picture with its seal.
const sealAgreement = 0.96

// Seal ties points to the picture that they were placed on, as a short text: its size, the box around the points, and
// the mark of what lies in that box.
type Seal string

const sealFormat = "%dx%d %d,%d,%d,%d %s"

// NewSeal seals a picture that has these points.
func NewSeal(picture *photo.Image, points landmark.Set) Seal {
	low, high := geometry.Bounds(points)
	box := image.Rect(int(low.X), int(low.Y), int(high.X)+1, int(high.Y)+1)
	inside := sketchBox(picture, box)
	return Seal(fmt.Sprintf(sealFormat, picture.Width, picture.Height, box.Min.X, box.Min.Y, box.Max.X, box.Max.Y, inside.Mark()))
}

// Holds reports whether a picture has the same size, and shows the same in the same place. One that was saved again does.
func (s Seal) Holds(picture *photo.Image) bool {
	var size image.Point
	var box image.Rectangle
	var text string
	_, err := fmt.Sscanf(string(s), sealFormat, &size.X, &size.Y, &box.Min.X, &box.Min.Y, &box.Max.X, &box.Max.Y, &text)
	plausible := box.Overlaps(picture.Bounds()) && box.In(picture.Bounds().Inset(-10*(picture.Width+picture.Height)))
	if err != nil || size != picture.Bounds().Size() || !plausible {
		return false
	}
	mark, err := ParseMark(text)
	inside := sketchBox(picture, box)
	return err == nil && inside.Agreement(mark) >= sealAgreement
}

func sketchBox(picture *photo.Image, box image.Rectangle) Sketch {
	low := geometry.Point{X: float64(box.Min.X), Y: float64(box.Min.Y)}
	high := geometry.Point{X: float64(box.Max.X), Y: float64(box.Max.Y)}
	return sketch(picture, overBox(low, high))
}
