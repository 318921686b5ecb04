package cutout_test

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"github.com/faceband/faceband/cutout"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/stimulus"
)

// london is a studio photo at half its size, with its authors' template.
func london(t *testing.T, name string) face.Face {
	picture := testenv.Must(photo.Open(testenv.Shared(t, "data/london-front/"+name+".jpg")))(t)
	template := testenv.Must(landmark.ReadFile(testenv.Shared(t, "data/london-front/"+name+".tem")))(t)
	return face.Face{Image: picture, Points: template[0].Points}.Moved(geometry.Resizing(0.5, 0.5), 675, 675)
}

func partsOf(t *testing.T, f face.Face) landmark.Anatomy {
	return testenv.Must(landmark.Named("frl189"))(t).Anatomy(f.Points)
}

func find(t *testing.T, f face.Face) *cutout.Figure {
	return testenv.Must(cutout.Find(f.Image, partsOf(t, f)))(t)
}

func alphaAt(cut cutout.Cut, p geometry.Point) float64 {
	return float64(cut.Alpha[int(p.Y)*cut.Colours.Width+int(p.X)])
}

func TestEachCutHoldsWhatTheAuthorsTemplateSays(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"011_03", "061_03"} { // the palest skin and the darkest
		upright := london(t, name)
		for way, f := range map[string]face.Face{"upright": upright, "upside down": stimulus.Invert(upright)} {
			figure := find(t, f)
			head, neck, person := figure.Head(false), figure.Head(true), figure.Person()
			along := func(from, to geometry.Point, share float64) geometry.Point {
				return from.Add(to.Sub(from).Times(share))
			}
			nose, chin, crown := f.Points[55], f.Points[129], f.Points[151]
			for _, c := range []struct {
				place string
				at    geometry.Point
				want  [3]float64 // in head, neck and person
			}{
				{"the left ear", geometry.Centre(f.Points[115:120]), [3]float64{255, 255, 255}},
				{"the hair", along(nose, crown, 0.93), [3]float64{255, 255, 255}},
				{"the chin", along(nose, chin, 0.9), [3]float64{255, 255, 255}},
				{"the throat", along(nose, chin, 1.25), [3]float64{0, 255, 255}},
				{"the chest", along(nose, chin, 2.4), [3]float64{0, 0, 255}},
				{"the backdrop", along(nose, crown, 1.15), [3]float64{0, 0, 0}},
			} {
				for k, cut := range []cutout.Cut{head, neck, person} {
					testenv.Near(t, fmt.Sprint(name, ", ", way, ", ", c.place, ", cut ", k), alphaAt(cut, c.at), c.want[k], 0)
				}
			}
			if head.Crowded || person.Crowded {
				t.Errorf("%s, %s: a person who is alone is said to be crowded", name, way)
			}
		}
	}
}

// Nothing on this head is as light as the backdrop, so any light on black is a halo.
func TestADarkHeadHasNoHalo(t *testing.T) {
	t.Parallel()
	head := find(t, london(t, "082_03")).Head(false)
	head.Colours.Alpha = head.Alpha
	edge, light := 0, 0
	for i, level := range head.Colours.Over(0).WithChannels(1).Pix {
		if head.Alpha[i] > 0 && head.Alpha[i] < 255 {
			edge++
			if level > 130 {
				light++
			}
		}
	}
	if edge < 500 || light > edge/100 {
		t.Errorf("of %d pixels on the edge, %d are light", edge, light)
	}
}

// The lamp gives the top of these heads the backdrop's colour. The template's points lie on the hairline and on top of the hair.
func TestLightOnTheHairIsNoHole(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"070_03", "097_03"} {
		f := london(t, name)
		head := find(t, f).Head(false)
		middle := geometry.Centre(landmark.Set{f.Points[139], f.Points[151]})
		for x := -20.0; x <= 20; x++ {
			for y := -4.0; y <= 4; y++ {
				if alpha := alphaAt(head, middle.Add(geometry.Point{X: x, Y: y})); alpha < 240 {
					t.Fatalf("%s: the hair has an alpha of %v at %v, %v from its middle", name, alpha, x, y)
				}
			}
		}
	}
}

func TestHairThatThePhotoCutsOffStaysUpToItsEdge(t *testing.T) {
	t.Parallel()
	f := london(t, "092_03")
	top := geometry.Centre(landmark.Set{f.Points[139], f.Points[151]}) // halfway up the hair
	tight := f.Moved(geometry.Shifting(140-top.X, -top.Y), 280, 380)
	head := find(t, tight).Head(false)
	for x := 70.0; x <= 210; x += 10 {
		testenv.Near(t, fmt.Sprint("column ", x), alphaAt(head, geometry.Point{X: x, Y: 1}), 255, 15)
	}
}

func TestAPhotoOnAPaddedCanvasLosesItsOwnBackdrop(t *testing.T) {
	t.Parallel()
	f := london(t, "082_03")
	padded := face.Face{Image: photo.Filled(1400, 1400, 255).WithChannels(3), Points: geometry.Shifting(360, 360).ApplyAll(f.Points)}
	padded.Image.Paste(f.Image, 360, 360)
	head := find(t, padded).Head(false)
	testenv.Near(t, "the nose", alphaAt(head, padded.Points[55]), 255, 0)
	testenv.Near(t, "the backdrop above the hair", alphaAt(head, padded.Points[151].Sub(geometry.Point{Y: 30})), 0, 0)
}

func TestABystanderWhoTouchesIsDropped(t *testing.T) {
	t.Parallel()
	own, other := london(t, "017_03"), london(t, "034_03")
	other = other.Moved(geometry.Shifting(235, 0), 900, 675)
	front := *own.Image
	front.Alpha = find(t, own).Person().Alpha
	pair := face.Face{Image: other.Image.Clone(), Points: own.Points}
	for i, alpha := range front.Alpha {
		if p := image.Pt(i%front.Width, i/front.Width); alpha > 127 {
			copy(pair.Image.Pix[3*(p.Y*pair.Image.Width+p.X):], front.Pix[3*i:][:3])
		}
	}
	figure := find(t, pair)
	for name, cut := range map[string]cutout.Cut{"head": figure.Head(false), "person": figure.Person()} {
		testenv.Near(t, name+", own nose", alphaAt(cut, own.Points[55]), 255, 0)
		for _, point := range []int{0, 1, 55, 129, 139} { // the pupils, the nose, the chin and the hairline
			testenv.Near(t, fmt.Sprint(name, ", the bystander's point ", point), alphaAt(cut, other.Points[point]), 0, 0)
		}
	}
}

func TestAFaceWithoutABodyIsItsOwnHead(t *testing.T) {
	t.Parallel()
	for person := range 4 {
		f := testfaces.Face(t, person, 0)
		parts := landmark.BuiltIn()[0].Anatomy(f.Points)
		head := testenv.Must(cutout.Find(f.Image, parts))(t).Head(true)
		testenv.Near(t, "below the chin", alphaAt(head, parts.Chin.Add(geometry.Point{Y: 10})), 0, 0)
		testenv.Near(t, "the nose", alphaAt(head, parts.NoseTip), 255, 0)
		testenv.Near(t, "the corner", alphaAt(head, geometry.Point{X: 10, Y: 10}), 0, 0)
	}
}

func TestPointsOnNobodyAreAnError(t *testing.T) {
	t.Parallel()
	layout := landmark.BuiltIn()[0]
	points := geometry.Turn(complex(40/landmark.Size(layout.Mean), 0), geometry.Point{X: 100, Y: 100}).ApplyAll(layout.Mean)
	_, err := cutout.Find(photo.Filled(200, 200, 90), layout.Anatomy(points))
	if !errors.Is(err, cutout.ErrNobody) {
		t.Errorf("got %v", err)
	}
}
