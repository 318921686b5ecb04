package likeness_test

import (
	"slices"
	"testing"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/likeness"
	"github.com/faceband/faceband/photo"
)

func savedAgain(t *testing.T, picture *photo.Image) *photo.Image {
	return testenv.Must(photo.Decode(picture.JPEG(70)))(t)
}

func TestASealHoldsOnlyForTheSamePictureInTheSamePlace(t *testing.T) {
	t.Parallel()
	f := testfaces.Face(t, 0, 0)
	seal := likeness.NewSeal(f.Image, f.Points)
	if !seal.Holds(f.Image) || !seal.Holds(savedAgain(t, f.Image.WithChannels(3))) {
		t.Error("it does not hold for a picture that was saved again")
	}
	for name, changed := range map[string]*photo.Image{
		"upside down": f.Image.Oriented(3),
		"mirrored":    f.Image.Oriented(2),
		"shifted":     f.Image.Resample(200, 220, geometry.Shifting(3, 0)),
		"cropped":     f.Image.Resample(190, 220, geometry.Shifting(0, 0)),
		"resized":     testfaces.Resized(f.Image, 0.9),
		"replaced":    testfaces.Face(t, 0, 1).Image,
	} {
		if seal.Holds(changed) {
			t.Errorf("it holds for a picture that was %s", name)
		}
	}
}

func TestCopiesAreJoinedThroughKeysAndPrints(t *testing.T) {
	t.Parallel()
	mean := testfaces.Space().Layout.Mean
	original, other := testfaces.Face(t, 0, 0), testfaces.Face(t, 0, 1)
	half := savedAgain(t, testfaces.Resized(original.Image, 0.5))
	items := []likeness.Item{
		{Keys: []string{"a", ""}, Print: likeness.NewPrint(original.Image, original.Points, mean)},
		{Keys: []string{"b", ""}, Print: likeness.NewPrint(other.Image, other.Points, mean)},
		{Keys: []string{"c", ""}, Print: likeness.NewPrint(half, geometry.Resizing(0.5, 0.5).ApplyAll(original.Points), mean)},
		{Keys: []string{"d", "c"}},
		{Print: likeness.NewWholePrint(photo.Filled(50, 50, 0))},
		{Print: likeness.NewWholePrint(photo.Filled(50, 50, 0))},
	}
	if got := likeness.FirstCopies(items); !slices.Equal(got, []int{0, 1, 0, 0, 4, 5}) {
		t.Errorf("got %v", got)
	}
}

// Spaces, histories and run.json hold marks, so a change of the recipe would make them useless.
func TestAStoredMarkStillFitsItsPicture(t *testing.T) {
	t.Parallel()
	picture := testenv.Must(photo.Open(testenv.Root(t) + "/testdata/format1/people/fictional01/1.png"))(t)
	whole := likeness.SketchWhole(picture)
	if !whole.Shows(testenv.Must(likeness.ParseMark("40d58ce73e87fa260de271c0f0a1104f"))(t)) {
		t.Errorf("its mark is now %v", whole.Mark())
	}
}

func FuzzSeal(f *testing.F) {
	drawn := testfaces.Face(f, 0, 0)
	f.Add(string(likeness.NewSeal(drawn.Image, drawn.Points)))
	f.Add("200x220 -4000,5,4000,6 00")
	blank := photo.Filled(200, 220, 0)
	f.Fuzz(func(t *testing.T, text string) {
		if likeness.Seal(text).Holds(blank) {
			t.Error("it holds for a blank picture")
		}
	})
}
