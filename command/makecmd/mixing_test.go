package makecmd_test

import (
	"image/gif"
	"math"
	"strings"
	"testing"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

func TestNoChangeGivesTheAlignedOriginal(t *testing.T) {
	t.Parallel()
	photos := studio(t)
	one := photos.Path("1.png")
	aligned := made(t, "align", photos.Dir).Picture("1.png")
	for name, picture := range map[string]*photo.Image{
		"transform":   made(t, "transform", photos.Dir, "--from", "gender=f", "--to", "gender=m", "--percent", "0").Picture("1.png"),
		"morph":       made(t, "morph", photos.Dir, "--from", "1.png", "--to", one, "--percent", "37").Picture("1.png"),
		"morph's end": made(t, "morph", photos.Dir, "--from", "3.png", "--to", "1.png", "--steps", "3").Picture("3_morph100.png"),
		"caricature":  made(t, "caricature", photos.Dir, "--shape", "0").Picture("1.png"),
	} {
		testenv.Near(t, name, largestDifference(t, picture, aligned), 0, 1)
	}
	alone := made(t, "morph", one, one, "--steps", "3")
	testenv.Near(t, "a face alone", largestDifference(t, alone.Picture("1_morph50.png"), photos.Picture("1.png")), 0, 0)
	animation := testenv.Must(gif.DecodeAll(strings.NewReader(alone.File("figures/1.gif"))))(t)
	if len(animation.Image) != 4 {
		t.Errorf("%d frames", len(animation.Image))
	}
}

func TestShapesAddUp(t *testing.T) {
	t.Parallel()
	photos := studio(t).Dir
	means := made(t, "average", photos, "--by", "gender")
	female, male := means.Points("f.tem"), means.Points("m.tem")
	moved := made(t, "transform", photos, "--from", means.Path("f.png"), "--to", "gender=m", "--shape", "50").Points("0.tem")
	anti := made(t, "caricature", photos, "--by", "gender", "--shape=-200").Points("0.tem")
	for i, p := range made(t, "align", photos).Points("0.tem") {
		testenv.Near(t, "the transform's error", moved[i].Distance(p.Add(male[i].Sub(female[i]).Times(0.5))), 0, 0.005)
		testenv.Near(t, "the anti-face's error", anti[i].Distance(female[i].Times(2).Sub(p)), 0, 0.005)
	}
	row := means.Row("photos.csv", "photo=f.png")
	if row["averaged"] != "2" || row["person"] != "" || row["gender"] != "f" {
		t.Errorf("got %v", row)
	}
	scores := testcli.Run(t, 0, "space", "project", photos, "--axis", "0.png", "gender=m").Table("scores.csv")
	testenv.Near(t, "the start of an axis", scores[0].Number("axis_shape"), 0, 1e-6)
	testenv.Near(t, "its end", (scores[2].Number("axis_texture")+scores[3].Number("axis_texture"))/2, 1, 1e-6)
}

func TestASymmetricFaceIsItsOwnMirrorImage(t *testing.T) {
	t.Parallel()
	symmetric := made(t, "symmetric", studio(t).Dir)
	picture, points := symmetric.Picture("0.png"), symmetric.Points("0.tem")
	testenv.Near(t, "the pupils' middle", points[leftPupil].X+points[rightPupil].X, float64(picture.Width-1), 0.01)
	var off float64
	for i, level := range picture.Oriented(2).Pix {
		off += math.Abs(float64(level)-float64(picture.Pix[i])) / float64(len(picture.Pix))
	}
	testenv.Near(t, "the mean difference from its mirror image", off, 0, 0.5)
}

func TestPupilsGoWhereTheyAreTold(t *testing.T) {
	t.Parallel()
	aligned := made(t, "align", studio(t).Dir, "--size", "300x400", "--pupils", "100,150,200,150")
	p := aligned.Points("3.tem")
	off := p[leftPupil].Distance(geometry.Point{X: 100, Y: 150}) + p[rightPupil].Distance(geometry.Point{X: 200, Y: 150})
	testenv.Near(t, "the pupils' error", off, 0, 0.01)
	if way := aligned.Options()["align"]; way != "pupils" {
		t.Errorf("run.json has %v", way)
	}
}

func TestAHybridHasTheNextPersonsShape(t *testing.T) {
	t.Parallel()
	photos := studio(t).Dir
	off := made(t, "hybrid", photos).Points("0.tem")[5].Distance(made(t, "align", photos).Points("1.tem")[5])
	testenv.Near(t, "the error", off, 0, 0.002)
}

func TestACompositesHalvesAreParted(t *testing.T) {
	t.Parallel()
	composite := made(t, "composite", studio(t).Dir)
	lean := func(name string) float64 { return composite.Points(name)[chin].X - composite.Points(name)[forehead].X }
	if lean("0_composite_misaligned50.tem")-lean("0_composite_aligned.tem") < 45 {
		t.Error("the halves are not parted")
	}
}

func TestACompositeIsCutWhereItIsTold(t *testing.T) {
	t.Parallel()
	photos := studio(t).Dir
	parts := landmark.BuiltIn()[0].Anatomy(made(t, "align", photos).Points("0.tem"))
	pupils := geometry.Centre(parts.Pupils[:]).Y
	for cut, want := range map[string]float64{"0": pupils, "50": (pupils + parts.NoseBase.Y) / 2, "100": parts.NoseBase.Y} {
		picture := made(t, "composite", photos, "--cut", cut, "--offset", "0", "--gap", "5", "--background", "transparent").Picture("0.png")
		gap := int(pupils) - 5
		for picture.Alpha[gap*picture.Width+picture.Width/2] > 0 {
			gap++
		}
		testenv.Near(t, "the top of the gap at "+cut, float64(gap), want, 0.51)
	}
}
