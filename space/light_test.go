package space_test

import (
	"testing"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/photo"
)

func TestLightIsTheRiseOfARampAcrossTheFace(t *testing.T) {
	t.Parallel()
	s := testfaces.Space()
	low, high := geometry.Bounds(s.Layout.Anatomy(s.Frame.Shape).Outline)
	size := high.Sub(low)
	for _, rise := range []geometry.Point{{X: 60}, {X: -40, Y: 80}} {
		picture := photo.Filled(s.Frame.Width, s.Frame.Height, 0)
		for i := range picture.Pix {
			right := (float64(i%picture.Width)-low.X)/size.X - 0.5
			up := 0.5 - (float64(i/picture.Width)-low.Y)/size.Y
			picture.Pix[i] = uint8(120.5 + rise.X*right + rise.Y*up)
		}
		light := testenv.Must(s.Project(face.Face{Image: picture, Points: s.Frame.Shape}))(t).Light
		testenv.Near(t, "luminance", light.Luminance, 120, 4)
		testenv.Near(t, "to the right", light.Right*light.Luminance, rise.X, 1.5)
		testenv.Near(t, "upwards", light.Above*light.Luminance, rise.Y, 1.5)
	}
}
