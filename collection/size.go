package collection

import (
	"math"
	"slices"

	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/landmark"
)

var sizeNames = []string{"face_width", "face_height"}

// SizeColumns names the columns for a FaceSize. As PoseColumns do, they give way to the user's own.
func (c *Collection) SizeColumns() []string { return c.measuredColumns(sizeNames) }

// FaceSize is the box around a face's outline, in pixels, with its width along the line through the pupils.
// The zero value is unknown.
type FaceSize struct{ Width, Height float64 }

// Known reports whether the face has a size.
func (s FaceSize) Known() bool { return s != FaceSize{} }

// Cells has tenths of a pixel, and is empty where the size is unknown.
func (s FaceSize) Cells() []any {
	if !s.Known() {
		return []any{nil, nil}
	}
	return []any{math.Round(10*s.Width) / 10, math.Round(10*s.Height) / 10}
}

// SizeOf measures a face in the collection's layout. A user's own layout names no outline, and a face whose parts were
// moved apart has none.
func (c *Collection) SizeOf(points landmark.Set, past history.History) FaceSize {
	if c.Faceless || !c.Layout.IsBuiltIn() || slices.ContainsFunc(past.Steps, breaksOutline) || !c.Layout.Fits(points) {
		return FaceSize{}
	}
	_, size := c.Layout.Anatomy(points).Box()
	return FaceSize{Width: size.X, Height: size.Y}
}

func breaksOutline(step history.Step) bool {
	offset, known := step.Number("offset")
	misaligned := step.Operation == history.Composite && (offset != 0 || !known)
	return misaligned || step.Operation == history.Scramble
}
