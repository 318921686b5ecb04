package makecmd_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/stimulus"
)

// turnedElsewhere has a fictional person at each angle, with points on file and no history.
func turnedElsewhere(t *testing.T, degrees ...float64) string {
	dir := t.TempDir()
	for i, angle := range degrees {
		f := testfaces.Face(t, i, 0)
		if angle == 180 {
			f = stimulus.Invert(f)
		} else if angle != 0 {
			turn := geometry.Turn(cmplx.Rect(1, angle*math.Pi/180), geometry.Point{X: 100, Y: 110})
			f = f.Moved(geometry.Shifting(-100, -110).Then(turn), 200, 220)
		}
		testenv.Write(t, dir, fmt.Sprint(i, ".png"), f.Image.PNG())
		testenv.Write(t, dir, fmt.Sprint(i, ".tem"), template(f.Points))
	}
	return dir
}

// expectUpsideDown takes an answer for each picture, or one for all.
func expectUpsideDown(t *testing.T, folder testcli.Folder, want ...bool) {
	t.Helper()
	for k, row := range folder.Table("photos.csv") {
		points := folder.Points(strings.TrimSuffix(row["photo"], ".png") + ".tem")
		down := points[chin].Sub(points[forehead])
		if math.Abs(down.X) > 0.3*math.Abs(down.Y) || (down.Y < 0) != want[k%len(want)] {
			t.Errorf("in %s the chin lies %v from the forehead", row["photo"], down)
		}
	}
}

func TestAnUpsideDownPhotoGivesTheUprightOnesStimulusUpsideDown(t *testing.T) {
	t.Parallel()
	upright, inverted := turnedElsewhere(t, 0, 0), turnedElsewhere(t, 180, 180)
	for _, command := range []string{
		"align", "align --by pupils", "align --size 120x150 --pupils 40,60,80,60", "average", "average --align none", "morph --steps 3",
		"caricature", "symmetric", "hybrid", "composite", "scramble --side 128", "bands --remove 1-4 --face-width 64",
	} {
		words := strings.Fields(command)
		want, got := made(t, slices.Concat(words, []string{upright})...), made(t, slices.Concat(words, []string{inverted})...)
		for _, row := range want.Table("photos.csv") {
			turned := stimulus.Invert(face.Face{Image: want.Picture(row["photo"])}).Image
			sum := 0.0
			for k, level := range got.Picture(row["photo"]).Pix {
				sum += math.Abs(float64(level) - float64(turned.Pix[k]))
			}
			testenv.Near(t, command+": the mean difference in levels", sum/float64(len(turned.Pix)), 0, 1)
		}
	}
}

func TestEachFaceOfAMixedFolderStaysItsWayUp(t *testing.T) {
	t.Parallel()
	mixed := turnedElsewhere(t, 30, 180, -30, 150)
	expectUpsideDown(t, made(t, "align", mixed).Folder, false, true, false, true)
	hybrids := made(t, "hybrid", mixed).Says("1.png is the other way up")
	expectUpsideDown(t, hybrids.Folder, false, true, false, true)
	average := testcli.Run(t, 3, "make", "average", turnedElsewhere(t, 180, 0, 180)).Says("it is upright, and the others")
	expectUpsideDown(t, average.Folder, true)
	expectUpsideDown(t, made(t, "align", made(t, "invert", mixed).Dir).Folder, true, false, true, false)
}

func TestAStudySaysThatItTurnsAFaceUpright(t *testing.T) {
	t.Parallel()
	r := testcli.Run(t, 0, "study", turnedElsewhere(t, 0, 180, 30, 0))
	for _, row := range r.Table("photos.csv") {
		if strings.Contains(row["note"], "upside down") != (row["photo"] == "1.png") {
			t.Errorf("%s has the note %q", row["photo"], row["note"])
		}
	}
}
