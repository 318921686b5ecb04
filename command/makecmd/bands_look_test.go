package makecmd_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/space"
)

// lipGap is in distances between the pupils.
func lipGap(points landmark.Set) float64 {
	parts := testfaces.Space().Layout.Anatomy(points)
	return parts.InnerLips[0].Distance(parts.InnerLips[1]) / parts.Pupils[0].Distance(parts.Pupils[1])
}

// sitter saves a fictional face with closed lips and warm skin as a.png, after any retouching.
func sitter(t *testing.T, retouch func(face.Face)) string {
	s := testfaces.Space()
	f := s.Render(testenv.Must(s.Portraits(1, 1))(t)(0), s.Canvas(128))
	f.Image = f.Image.WithChannels(3)
	for k, level := range f.Image.Pix {
		f.Image.Pix[k] = photo.Level(float64(level) * (0.8 - 0.15*float64(k%3)))
	}
	if retouch != nil {
		retouch(f)
	}
	dir := t.TempDir()
	testenv.Write(t, dir, "a.png", f.Image.PNG())
	testenv.Write(t, dir, "a.tem", template(f.Points))
	return dir
}

func colourAt(picture *photo.Image, p geometry.Point) []uint8 {
	return picture.Pix[(int(p.Y)*picture.Width+int(p.X))*picture.Channels:][:picture.Channels]
}

func TestClosedLipsStayClosedWhileTheBandIsZero(t *testing.T) {
	t.Parallel()
	dir := sitter(t, nil)
	for _, way := range [][]string{{"--preset", "experiment1"}, {"--remove", "1-4,1-12"}} {
		stimuli := made(t, append([]string{"bands", dir, "--face-width", "160"}, way...)...)
		scores := testcli.Run(t, 0, "space", "project", stimuli.Dir)
		for _, name := range []string{"a_remove_1-4", "a_remove_1-12"} {
			if gap := lipGap(stimuli.Points(name + ".tem")); gap > 0.04 {
				t.Errorf("%v %s: the lips are %.3f apart", way, name, gap)
			}
			row := scores.Row("scores.csv", "photo="+name+".png")
			for _, part := range space.Parts {
				for k, number := range []string{"1", "2", "3", "4"} {
					sd := float64(testfaces.Space().Models[part].SD(k))
					testenv.Near(t, name+" "+part.String()+number, row.Number(part.String()+number)/sd, 0, 0.05)
				}
			}
		}
	}
	drawn := testcli.Run(t, 0, "space", "draw", dir, "--remove", "1-4", "--face-width", "64")
	testenv.Near(t, "the gap in space draw", lipGap(drawn.Points("face.tem")), 0, 0.04)
}

// Skin that is stretched sideways changes little from column to column.
func TestTheFarSideOfATurnedHeadIsNotStretched(t *testing.T) {
	t.Parallel()
	stimuli := made(t, "bands", testenv.Shared(t, "data/london-views/092/left.jpg"), "--remove", "1-4").Says("mirror image")
	row := stimuli.Table("photos.csv")[0]
	grey := stimuli.Picture(row["photo"]).Luma()
	parts := testfaces.Space().Layout.Anatomy(stimuli.Points(strings.TrimSuffix(row["photo"], "png") + "tem"))
	var grain [2]float64
	for k, pupil := range parts.Pupils {
		for y := 25.0; y < 75; y++ {
			for x := -15.0; x < 15; x++ {
				p := pupil.Add(geometry.Point{X: x, Y: y})
				grain[k] += math.Abs(float64(grey.At(p) - grey.At(p.Add(geometry.Point{X: 1}))))
			}
		}
	}
	testenv.Near(t, "one cheek's grain as a share of the other's", min(grain[0], grain[1])/max(grain[0], grain[1]), 1, 0.25)
	testenv.Near(t, "the score error", row.Number("score_error"), 0, 0.2)
}

func TestLipsThatMustPartShowNoStretchedLine(t *testing.T) {
	t.Parallel()
	const upperLip, lowerLip = 77, 80
	green := func(f face.Face) {
		between := geometry.Centre(landmark.Set{f.Points[upperLip], f.Points[lowerLip]})
		for i := range 9 * 5 {
			copy(colourAt(f.Image, between.Add(geometry.Point{X: float64(i%9 - 4), Y: float64(i/9 - 2)})), []uint8{0, 160, 0})
		}
	}
	stimuli := made(t, "bands", sitter(t, green), "--keep", "none", "--face-width", "128").Says("too few components")
	points := stimuli.Points("a.tem")
	if inside := colourAt(stimuli.Picture("a.png"), geometry.Centre(landmark.Set{points[upperLip], points[lowerLip]})); inside[1] > inside[0] {
		t.Errorf("the mouth is filled with %v", inside)
	}
}

func TestBandsKeepColourOnWhiteUnlessAPresetRebuilds(t *testing.T) {
	t.Parallel()
	dir := sitter(t, nil)
	best := made(t, "bands", dir, "--remove", "none,1-4")
	redness := func(name string) float64 {
		const noseBridge = 53
		skin := colourAt(best.Picture(name+".png"), best.Points(name + ".tem")[noseBridge])
		return float64(skin[0]) / float64(skin[2])
	}
	testenv.Near(t, "red over blue", redness("a_remove_none"), 0.8/0.5, 0.05)
	testenv.Near(t, "red over blue in lightened skin", redness("a_remove_1-4"), 0.8/0.5, 0.1)

	paper := made(t, "bands", dir, "--preset", "experiment1").Picture("a_remove_none.png")
	if paper.Channels != 1 || paper.Pix[0] != 255 || best.Picture("a_remove_none.png").Pix[0] != 255 {
		t.Error("a preset is not grey, or the background is not white")
	}
	if largestDifference(t, paper, made(t, "bands", dir, "--remove", "none", "--rebuild").Picture("a.png")) > 0 {
		t.Error("a preset does not rebuild")
	}
}

func TestChipsAtTheEdgeOfAFaceAreLeftOut(t *testing.T) {
	t.Parallel()
	const leftCheek = 14
	chip := func(f face.Face) {
		for i := range 8 * 16 {
			copy(colourAt(f.Image, f.Points[leftCheek].Add(geometry.Point{X: float64(i%8 - 3), Y: float64(i/8 - 8)})), []uint8{200, 255, 255})
		}
	}
	picture := made(t, "bands", sitter(t, chip), "--remove", "none", "--background", "black").Picture("a.png")
	for colour := range slices.Chunk(picture.Pix, 3) {
		if int(colour[2]) > int(colour[0])+10 {
			t.Fatalf("the chip shows as %v", colour)
		}
	}
}

func TestPortraitsLookAheadWithClosedLips(t *testing.T) {
	t.Parallel()
	people := made(t, "people", "--people", "4", "--photos", "1", "--portraits", "--face-width", "96")
	s := testfaces.Space()
	for _, row := range people.Table("photos.csv") {
		points := people.Points(row["person"] + "/1.tem")
		light := testenv.Must(s.Project(face.Face{Image: people.Picture(row["photo"]), Points: points}))(t).Light
		if gap, yaw := lipGap(points), s.Layout.Pose(points).Yaw; gap > 0.04 || math.Abs(yaw) > 3 || math.Abs(light.Right) > 0.05 {
			t.Errorf("%s has a gap of %.3f, a yaw of %.1f and %.2f of light from the side", row["photo"], gap, yaw, light.Right)
		}
	}
}
