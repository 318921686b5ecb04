package stimulus

import (
	"testing"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/landmark"
)

func TestAPreparedFaceEndsWhereItsPhotoDoes(t *testing.T) {
	t.Parallel()
	layout := landmark.BuiltIn()[0]
	whole := testfaces.Face(t, 0, 0)
	cut := whole.Moved(geometry.Shifting(0, 0), 200, int(layout.Anatomy(whole.Points).NoseBase.Y))
	picture, parts, err := Preparation{}.Prepare(cut, layout.Anatomy(cut.Points))
	if err != nil {
		t.Fatal(err)
	}
	alphaAt := func(p geometry.Point) uint8 { return picture.Alpha[int(p.Y)*picture.Width+int(p.X)] }
	if alphaAt(parts.Pupils[0]) != 255 || alphaAt(parts.InnerLips[0]) != 0 {
		t.Errorf("the alpha is %d at the eye, and %d past the edge", alphaAt(parts.Pupils[0]), alphaAt(parts.InnerLips[0]))
	}
}
