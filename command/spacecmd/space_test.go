package spacecmd_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

func TestMain(m *testing.M) { testcli.Main(m) }

// withPoints saves fictional photos as pN/K.png, each with its landmark file, so that no face need be found.
func withPoints(t *testing.T, people, each int) string {
	dir := t.TempDir()
	for person := range people {
		for photo := range each {
			f := testfaces.Face(t, person, photo)
			stem := fmt.Sprintf("p%d/%d", person, photo)
			name, points := testfaces.Space().Layout.Template(stem, f.Points)
			testenv.Write(t, dir, stem+".png", f.Image.PNG())
			testenv.Write(t, dir, name, points)
		}
	}
	return dir
}

func TestAFittedSpaceIsShownWhole(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "my.npz")
	testcli.Run(t, 0, "space", "fit", withPoints(t, 6, 5), "-o", file, "--width", "32").
		Says("Fitted 29 texture components, not 100", "5 identity axes")
	shown := testcli.Run(t, 0, "space", "show", file)
	total := 0.0
	for _, row := range shown.Table("components.csv", "model=texture") {
		total += row.Number("variance_share")
	}
	testenv.Near(t, "the shares of all components", total, 1, 1e-4)
	shown.File("figures/components/shape029.png")
}

func TestAFitReplacesOnlyASpace(t *testing.T) {
	t.Parallel()
	photos, dir := withPoints(t, 2, 2), testcli.In(t, t.TempDir())
	testenv.Write(t, dir.Dir, "mine.npz", "not a space")
	testcli.Run(t, 1, "space", "fit", photos, "-o", dir.Path("mine.npz")).Says("not replaced")
	if dir.File("mine.npz") != "not a space" {
		t.Error("the user's file was changed")
	}
	testcli.Run(t, 1, "space", "fit", photos, "-o", dir.Dir).Says("is a folder; give -o a file name")
	for _, components := range []string{"3", "2"} {
		testcli.Run(t, 0, "space", "fit", photos, "-o", dir.Path("space.npz"), "--width", "16", "--components", components).
			Says("has " + components + " shape")
	}
}

func TestSavedLandmarksGiveTheSameScores(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 2, 2)
	automatic := testcli.Run(t, 0, "space", "project", photos).Says("automatically on 4 photos").Table("scores.csv")
	for _, format := range []string{"tem", "pts"} {
		points := testcli.Run(t, 0, "landmarks", photos, "--format", format).Dir
		saved := testcli.Run(t, 0, "space", "project", photos, "--points", points).Says("read from files for 4")
		for i, row := range saved.Table("scores.csv") {
			for _, column := range []string{"shape1", "shape40", "texture1", "texture40"} {
				testenv.Near(t, format+" "+column, row.Number(column), automatic[i].Number(column), 1e-3)
			}
		}
	}
}

func TestAnAxisRunsFromOneFaceToTheOther(t *testing.T) {
	t.Parallel()
	photos := withPoints(t, 2, 2)
	r := testcli.Run(t, 0, "space", "project", photos, "--axis", "p0/0.png", "person=p1")
	for _, column := range []string{"axis_shape", "axis_texture"} {
		testenv.Near(t, "the first end's "+column, r.Row("scores.csv", "photo=p0/0.png").Number(column), 0, 1e-6)
		second := r.Table("scores.csv", "person=p1")
		testenv.Near(t, "the second end's "+column, (second[0].Number(column)+second[1].Number(column))/2, 1, 1e-6)
	}
	testcli.Run(t, 1, "space", "project", photos, "--axis", "p0/0.png", "p0/0.png").Says("the same shape")
	testcli.Run(t, 1, "space", "project", photos, "--axis", "p0/0.png", "nobody").Says("--axis nobody")
}

func TestScrambledPicturesAreKnownByTheirHistory(t *testing.T) {
	t.Parallel()
	photos := withPoints(t, 2, 1)
	scrambled := testcli.Run(t, 0, "make", "scramble", photos)
	picture := scrambled.Path(scrambled.Table("photos.csv")[0]["photo"])
	testcli.Run(t, 1, "space", "draw", picture).Says("it is scrambled")

	// They are refused before they are read.
	testenv.Must(0, os.WriteFile(picture, []byte("no picture"), 0o644))(t)
	for _, command := range []string{"fit", "project"} {
		testcli.Run(t, 1, "space", command, picture).Says("it is scrambled")
	}

	testenv.Write(t, photos, "photos.csv", "photo,condition\np0/0.png,scrambled\np1/0.png,intact\n")
	testcli.Run(t, 0, "space", "project", photos).Says("Scored 2 photos")
}

func storedSpace(t *testing.T) string {
	return filepath.Join(testenv.Root(t), "testdata", "format1", "space.npz")
}

func TestASpaceOfFormat1OpensWhole(t *testing.T) {
	t.Parallel()
	shown := testcli.Run(t, 0, "space", "show", storedSpace(t)).Says("fitted to 12 photos of 6 people", "94.11", "91.05")
	if !strings.Contains(shown.File("report.html"), "Components 1 to 4 hold 94.11% of the variance in shape, and 86.53%") {
		t.Error("the report does not lead with the variance")
	}
	testcli.Run(t, 0, "space", "project", testfaces.Folder(t, 0, 1, 1), "--space", storedSpace(t)).Says("5 shape and 5 texture")
}

func TestASpaceOfFormat1GivesItsScores(t *testing.T) {
	t.Parallel()
	// These are from faceband 0.1.0, which wrote the file. The tolerances allow for another processor's rounding of the pictures.
	tolerances := map[string]float64{"shape": 0.001, "texture": 0.5}
	want := map[string][][]float64{
		"shape": {
			{10.8683, -15.2190, -1.1358, -0.0949, 3.0852},
			{-11.7185, -1.7512, 7.7623, -4.0246, -4.1378},
			{-20.4284, 10.7804, 6.2851, 1.6163, 3.6928},
		},
		"texture": {
			{-249.17, 115.28, 86.36, -182.11, -63.12},
			{-199.85, 298.58, 70.37, -16.48, 5.56},
			{82.52, -147.17, -195.37, -0.43, 88.30},
		},
	}
	people := t.TempDir()
	s := testfaces.Space()
	scoresOf := testenv.Must(s.Fictional(0, 1))(t)
	canvas := s.Canvas(128)
	canvas.Width = canvas.Height
	for i := range 3 {
		f := testfaces.Drawn(scoresOf(i), canvas)
		name, points := s.Layout.Template(fmt.Sprint(i), f.Points)
		testenv.Write(t, people, name, points)
		testenv.Write(t, people, fmt.Sprint(i, ".png"), f.Image.PNG())
	}
	rows := testcli.Run(t, 0, "space", "project", people, "--space", storedSpace(t)).Says("read from files for 3").Table("scores.csv")
	for part, photos := range want {
		for i, scores := range photos {
			for k, score := range scores {
				column := fmt.Sprint(part, k+1)
				testenv.Near(t, rows[i]["photo"]+" "+column, rows[i].Number(column), score, tolerances[part])
			}
		}
	}
}
