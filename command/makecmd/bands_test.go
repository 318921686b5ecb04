package makecmd_test

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/space"
)

func TestABandPastTheSpaceIsRefused(t *testing.T) {
	t.Parallel()
	refused(t, "bands", studio(t).Dir, "--remove", "90-120").Says("reaches past the space's 100")
}

func TestOwnLayoutsAndColourSpaces(t *testing.T) {
	t.Parallel()
	dir := studio(t).Dir
	for i := range 4 {
		own := pick.At(testfaces.Face(t, i, 0).Points, []int{50, 51, 0, 4, 14, 9, 55, 64, 70})
		testenv.Write(t, dir, fmt.Sprint(i, ".tem"), template(own))
	}
	file := filepath.Join(t.TempDir(), "own.npz")
	testcli.Run(t, 0, "space", "fit", dir, "-o", file, "--colour", "--width", "32")
	rebuilt := made(t, "bands", dir, "--space", file, "--keep", "1-2")
	if rebuilt.Picture("0.png").Channels != 3 || len(rebuilt.Points("0.tem")) != 9 {
		t.Error("the colour or the layout was lost")
	}
	for _, command := range []string{"average", "mirror", "mask"} {
		made(t, command, dir).Says("own9")
	}
	made(t, "morph", dir, "--to", "0.png", "--steps", "2")
	refused(t, "align", dir, "--by", "pupils").Says("does not say which points are the pupils")
}

func TestRemovedBandsProjectToZero(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		photos     string
		rebuild    bool
		mostTurned int
	}{
		{photos: "london-front", rebuild: true},
		{photos: "london-front"},
		{photos: "lfpw", rebuild: true, mostTurned: 2},
	} {
		photos := testenv.Must(filepath.Glob(filepath.Join(testenv.Shared(t, "data/"+c.photos), "*.jpg")))(t)[:20]
		removing := func(band string) testcli.Result {
			return made(t, append([]string{"bands", "--remove", band, "--face-width", "256", fmt.Sprint("--rebuild=", c.rebuild)}, photos...)...)
		}
		stimuli := removing("5-8")
		if !c.rebuild { // backdrop and hair are in a photo's scores, and not in those of its intact stimulus
			photos = []string{removing("none").Dir}
		}
		before := testcli.Run(t, 0, append([]string{"space", "project"}, photos...)...).Table("scores.csv")
		after := testcli.Run(t, 0, "space", "project", stimuli.Dir).Table("scores.csv")
		var worstLeft, worstMoved float64
		turned := 0
		for i, row := range stimuli.Table("photos.csv") {
			if strings.Contains(row["note"], "score_error") {
				turned++
				continue
			}
			for _, part := range space.Parts {
				left, moved := bandErrors(part, before[i], after[i])
				if part == space.Shape {
					moved -= row.Number("lip_shift")
				}
				worstLeft, worstMoved = max(worstLeft, left), max(worstMoved, moved)
			}
		}
		t.Logf("%+v: at most %.3f SD is left, and the others move by at most %.3f RMS; %d flagged", c, worstLeft, worstMoved, turned)
		if max(worstLeft, worstMoved) > 0.2 || turned > c.mostTurned {
			t.Fail()
		}
	}
}

// bandErrors returns the largest score that is left in components 5 to 8, and how far the others moved, in standard deviations.
func bandErrors(part space.Part, before, after testcli.Record) (left, moved float64) {
	var squares float64
	for k := range 100 {
		column := fmt.Sprint(part.String(), k+1)
		sd := float64(testfaces.Space().Models[part].SD(k))
		if k >= 4 && k < 8 {
			left = max(left, math.Abs(after.Number(column))/sd)
		} else {
			squares += math.Pow((after.Number(column)-before.Number(column))/sd, 2)
		}
	}
	return left, math.Sqrt(squares / 96)
}
