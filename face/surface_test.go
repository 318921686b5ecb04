package face

import (
	"image"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

func TestTheSkinIsOneSheet(t *testing.T) {
	t.Parallel()
	// By Euler's formula, a disc has two triangles for each vertex, less one for each on its rim, less two.
	if got, want := len(fixedMesh()), 2*skinPoints-len(meshRim)-2; got != want {
		t.Errorf("%d triangles, want %d", got, want)
	}
	if got, want := len(NewSurface(landmark.TypicalSolid()).Triangles), 16*len(fixedMesh()); got != want {
		t.Errorf("%d triangles when refined, want %d", got, want)
	}
}

func TestNearerSkinHidesWhatIsBehind(t *testing.T) {
	t.Parallel()
	picture := photo.Filled(40, 20, 50)
	picture.Paste(photo.Filled(20, 20, 200), 20, 0)
	for depth, want := range map[float64]uint8{-1: 200, 1: 50} {
		source := Surface{
			Vertices:  []r3.Vec{{}, {X: 15}, {Y: 15}, {X: 20, Z: depth}, {X: 35, Z: depth}, {X: 20, Y: 15, Z: depth}},
			Triangles: []Triangle{{0, 1, 2}, {3, 4, 5}},
		}
		stacked := source.Mapped(func(v r3.Vec) r3.Vec { return r3.Vec{X: float64(int(v.X) % 20), Y: v.Y, Z: v.Z} })
		out := source.Render(picture, stacked, image.Rect(0, 0, 20, 20))
		inside, outside := 5*20+5, 15*20+15
		if out.Pix[inside] != want || out.Alpha[inside] != 255 || out.Alpha[outside] != 0 {
			t.Errorf("depth %g: level %d with alpha %d, and alpha %d outside", depth, out.Pix[inside], out.Alpha[inside], out.Alpha[outside])
		}
	}
}
