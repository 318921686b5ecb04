package detect_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/cmplx"
	"reflect"
	"strings"
	"testing"

	"github.com/faceband/faceband/detect"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/stimulus"
)

func partsOf(f face.Face) landmark.Anatomy { return landmark.BuiltIn()[0].Anatomy(f.Points) }

// expectNear holds the pupils and the upper lip to 15% of the distance between the pupils.
func expectNear(t *testing.T, what string, p *detect.Placement, want landmark.Set) {
	t.Helper()
	got := landmark.BuiltIn()[0].FromMesh(p.Mesh)
	for _, i := range []int{50, 51, 77} {
		testenv.Near(t, fmt.Sprint(what, ": the error of point ", i), got[i].Distance(want[i])/want[50].Distance(want[51]), 0, 0.15)
	}
}

func turned(f face.Face, degrees float64) face.Face {
	side := max(f.Image.Width, f.Image.Height)
	centring := geometry.Shifting(-float64(f.Image.Width)/2, -float64(f.Image.Height)/2)
	turn := geometry.Turn(cmplx.Rect(1, degrees*math.Pi/180), geometry.Point{X: float64(side) / 2, Y: float64(side) / 2})
	return f.Moved(centring.Then(turn), side, side)
}

func TestFacesAtAnyAngleArePlacedAsUprightOnesAre(t *testing.T) {
	t.Parallel()
	for person, degrees := range []float64{11, 28, 67, 90, 113, 135, 180, 203, 225, 270, 311} {
		f := testfaces.Face(t, person, 0)
		f.Points = landmark.BuiltIn()[0].FromMesh(testenv.Must(place(f.Image, nil))(t).Mesh)
		f = turned(f, degrees)
		p := testenv.Must(place(f.Image, nil))(t)
		expectNear(t, fmt.Sprint(degrees, " degrees"), p, f.Points)
		if p.Doubts != nil || p.Faces != 1 {
			t.Errorf("at %g degrees there are %d faces, and the doubts %q", degrees, p.Faces, p.Doubts)
		}
	}
}

func TestAnUpsideDownPhotoKeepsItsRival(t *testing.T) {
	t.Parallel()
	picture, pupils := scene(500, 260, [3]int{180, 50, 120}, [3]int{330, 70, 95})
	p := testenv.Must(place(picture.Oriented(3), nil))(t)
	expectPupils(t, p, stimulus.Inverting(image.Pt(500, 260)).ApplyAll(pupils[0]))
	if p.Rival == nil || p.Rival.Centre.X > 170 {
		t.Errorf("the rival is %v", p.Rival)
	}
}

func covered(f face.Face, centre geometry.Point, width, height int, level uint8) *photo.Image {
	picture := f.Image.Clone()
	picture.Paste(photo.Filled(width, height, level), int(centre.X)-width/2, int(centre.Y)-height/2)
	return picture
}

func cropped(f face.Face, part image.Rectangle) *photo.Image {
	return f.Moved(geometry.Shifting(-float64(part.Min.X), -float64(part.Min.Y)), part.Dx(), part.Dy()).Image
}

func TestASpoiltFaceIsDoubtedWithItsReason(t *testing.T) {
	t.Parallel()
	for person := range 3 {
		f := testfaces.Face(t, person, 0)
		parts := partsOf(f)
		mouth, eyes := geometry.Centre(parts.Mouth), geometry.Centre(parts.Pupils[:])
		masked := stimulus.Mask{Regions: []string{"outline"}}.Apply(f, parts)
		composite := func(offset float64) *photo.Image {
			centring := geometry.Shifting(math.Round(30-offset/2), 0)
			wide, moved := masked.Moved(centring, 260, masked.Image.Height), parts.Mapped(centring)
			return stimulus.Composite(wide, wide, moved, moved, stimulus.Join{Cut: 0.5, Offset: offset}).Image.Over(128)
		}
		for _, c := range []struct {
			picture *photo.Image
			reason  string
		}{
			{picture: masked.Image.Over(255)},
			{picture: composite(0)},
			{picture: composite(50), reason: "misaligned"},
			{picture: composite(-35).Oriented(3), reason: "misaligned"},
			{picture: covered(f, mouth, 90, 50, 200), reason: "the mouth seems to be covered"},
			{picture: covered(f, eyes, 100, 24, 0), reason: "an eye or both seem to be covered"},
			{picture: cropped(f, image.Rect(0, 0, 200, int(mouth.Y))), reason: "the chin is cut off"},
			{picture: cropped(f, image.Rect(int(parts.Pupils[0].X), 0, 200, 220)), reason: "a side of the face is cut off"},
		} {
			doubts := strings.Join(testenv.Must(place(c.picture, nil))(t).Doubts, "; ")
			if !strings.Contains(doubts, c.reason) || c.reason == "" && doubts != "" {
				t.Errorf("person %d: the doubts are %q, and should be %q", person, doubts, c.reason)
			}
		}
	}
}

func blobs(seed int) *photo.Image {
	random := stats.Random(1, "blobs", seed)
	colour := func() []uint8 { return []uint8{uint8(random.Int()), uint8(random.Int()), uint8(random.Int())} }
	picture := photo.Filled(200, 200, colour()...)
	for range 40 {
		x, y := random.IntN(200), random.IntN(200)
		width, height := 5+35*random.Float64(), 5+35*random.Float64()
		paint := colour()
		for i := range 200 * 200 {
			if math.Hypot(float64(i%200-x)/width, float64(i/200-y)/height) < 1 {
				copy(picture.Pix[3*i:], paint)
			}
		}
	}
	return stimulus.Blur(face.Face{Image: picture}, 2).Image
}

func TestBlobsAreNoFace(t *testing.T) {
	t.Parallel()
	for seed := range 12 {
		if p, err := place(blobs(seed), nil); err == nil {
			t.Errorf("blobs %d were taken for a face, with confidence %.2f", seed, p.Confidence)
		}
	}
}

func TestATinyFaceIsFoundWithOrWithoutAPoint(t *testing.T) {
	t.Parallel()
	small := testfaces.Face(t, 1, 0).Moved(geometry.Resizing(0.41, 0.41), 82, 90) // the face is 45 pixels wide
	picture := photo.Filled(4000, 3000, 90)
	picture.Paste(small.Image, 2600, 900)
	want := geometry.Shifting(2600, 900).ApplyAll(small.Points)
	expectNear(t, "alone", testenv.Must(place(picture, nil))(t), want)

	picture.Paste(testfaces.Face(t, 2, 0).Moved(geometry.Resizing(6, 6), 1200, 1320).Image, 800, 800)
	expectNear(t, "beside a large face", testenv.Must(place(picture, &want[54]))(t), want)
}

func TestTheCacheKeepsDoubtsButNoFailureToDecode(t *testing.T) {
	t.Parallel()
	f := testfaces.Face(t, 7, 0)
	picture := covered(f, geometry.Centre(partsOf(f).Mouth), 90, 50, 30).Oriented(3)
	broken := func() (*photo.Image, error) { return nil, errors.New("it cannot be decoded") }
	_, err := detect.Place(output.Hash(picture.Pix), broken, nil)
	testenv.Fails(t, err, "cannot be decoded")
	first := testenv.Must(place(picture, nil))(t)
	cached := testenv.Must(detect.Place(output.Hash(picture.Pix), broken, nil))(t)
	if first.Doubts == nil || !reflect.DeepEqual(first, cached) {
		t.Errorf("the doubts were %q, and then %q", first.Doubts, cached.Doubts)
	}
}
