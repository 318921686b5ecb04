package heif

import (
	"errors"
	"image"
	"math"
)

// view says where the shown pixels are stored: the top-left one, and the steps to the next across and down.
type view struct {
	size, origin image.Point
	steps
}

type steps struct{ across, down image.Point }

var (
	left  = image.Pt(-1, 0)
	right = image.Pt(1, 0)
	up    = image.Pt(0, -1)
	down  = image.Pt(0, 1)
)

var exifOrientations = map[steps]int{
	{across: right, down: down}: 1,
	{across: left, down: down}:  2,
	{across: left, down: up}:    3,
	{across: right, down: up}:   4,
	{across: down, down: right}: 5,
	{across: up, down: right}:   6,
	{across: up, down: left}:    7,
	{across: down, down: left}:  8,
}

// cropAndOrientation reduces a picture's crops, turns and mirrorings to one crop and then one EXIF orientation.
// They apply in the order of the picture's own list, which is usually that one.
func cropAndOrientation(stored image.Point, properties []property) (image.Rectangle, int, error) {
	v := view{size: stored, steps: steps{across: right, down: down}}
	for _, p := range properties {
		r := &reader{data: p.content}
		switch p.kind {
		case "clap":
			if err := v.crop(r); err != nil {
				return image.Rectangle{}, 0, err
			}
		case "irot":
			for range r.bits(8) & 3 {
				v.turnAnticlockwise()
			}
		case "imir":
			v.mirror(r.bits(8)&1 == 1)
		}
	}
	corners := image.Rectangle{Min: v.origin, Max: v.at(v.size.X-1, v.size.Y-1)}.Canon()
	corners.Max = corners.Max.Add(image.Pt(1, 1))
	return corners, exifOrientations[v.steps], nil
}

func (v *view) at(x, y int) image.Point { return v.origin.Add(v.across.Mul(x)).Add(v.down.Mul(y)) }

func (v *view) turnAnticlockwise() {
	v.mirror(true)
	v.across, v.down = v.down, v.across
	v.size.X, v.size.Y = v.size.Y, v.size.X
}

func (v *view) mirror(leftToRight bool) {
	if leftToRight {
		v.origin = v.at(v.size.X-1, 0)
		v.across = v.across.Mul(-1)
		return
	}
	v.origin = v.at(0, v.size.Y-1)
	v.down = v.down.Mul(-1)
}

// crop reads a width, a height, and how far their centre lies from the picture's.
func (v *view) crop(r *reader) error {
	width := math.Round(r.fraction())
	height := math.Round(r.fraction())
	x := math.Floor(r.fraction() + (float64(v.size.X)-width)/2)
	y := math.Floor(r.fraction() + (float64(v.size.Y)-height)/2)
	inside := min(width, height) >= 1 && min(x, y) >= 0 && x+width <= float64(v.size.X) && y+height <= float64(v.size.Y)
	if !inside {
		return errors.New("its crop box is not inside its picture")
	}
	v.origin = v.at(int(x), int(y))
	v.size = image.Pt(int(width), int(height))
	return nil
}

func (r *reader) fraction() float64 {
	numerator := int32(r.bits(32))
	return float64(numerator) / float64(r.bits(32))
}
