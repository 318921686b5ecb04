package makecmd_test

import (
	"html"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/faceband/faceband/command/makecmd"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

func expectInReport(t *testing.T, folder testcli.Folder, texts ...string) {
	t.Helper()
	page := html.UnescapeString(folder.File("report.html"))
	_, page, _ = strings.Cut(page, "<body>")
	for _, text := range texts {
		if !strings.Contains(page, text) {
			t.Errorf("the report lacks %q:\n%s", text, page)
		}
	}
}

func TestEveryOperationHasASentence(t *testing.T) {
	t.Parallel()
	for _, c := range makecmd.Family.Commands {
		step := history.Step{Operation: history.Operation(strings.TrimPrefix(c.About().Name, "make "))}
		if got := history.Describe([]history.History{history.History{}.Then(step)}); got.Text == "" {
			t.Errorf("history/methods_sentences.go has none for %s", step.Operation)
		}
	}
}

func TestTheReportWordsTheWholeChain(t *testing.T) {
	t.Parallel()
	photos := studio(t)
	testenv.Write(t, photos.Dir, "broken.png", "no picture")
	testenv.Write(t, photos.Dir, "photos.csv", photos.File("photos.csv")+"broken.png,p9,f,,\n")
	aligned := testcli.Run(t, 3, "make", "align", photos.Dir, "--size", "120x140", "--pupils", "45,60,75,60")
	expectInReport(t, aligned.Folder, "1 skipped", "<td>broken.png</td>")

	moved := made(t, "transform", aligned.Dir, "--from", "gender=f", "--to", "gender=m", "--shape=-50,50")
	masked := made(t, "mask", moved.Dir, "--keep", "oval", "--oval", "50x70", "--background", "white", "--grey")
	blurred := made(t, "blur", masked.Dir, "--cycles", "4,8").Says("report.html")
	expectInReport(t, blurred.Folder,
		"We made 16 pictures from 4 photos", "(82 on each face) were read from template files",
		"(45, 60) and (75, 60)", "−50% or 50% in shape alone", "an oval of 50 × 70 pixels", "at 4 or 8 cycles per face width",
		"in greyscale, 120 pixels wide and 140 high, on a background of grey level 255", "faces were on average",
		"Rowland, D. A., & Perrett, D. I. (1995)", "<h3>shape50_colour0+blurred8 (4 pictures)</h3>")
}

func TestASavedAverageIsWordedAsOne(t *testing.T) {
	t.Parallel()
	photos := studio(t)
	saved := made(t, "average", photos.Dir)
	mean := filepath.Join(saved.Dir, saved.Table("photos.csv")[0]["photo"])
	moved := made(t, "transform", photos.Dir, "--from", mean, "--to", "0.png", "--shape", "50").Says("is the average of 4 photos")
	expectInReport(t, moved.Folder, "between the average of 4 faces (“", "and the face “0.png”")
}

func TestTheReportLinksEveryPictureWhateverItsName(t *testing.T) {
	t.Parallel()
	photos := t.TempDir()
	f := testfaces.Face(t, 0, 0)
	testenv.Write(t, photos, "a #1 50% &b.png", f.Image.PNG())
	testenv.Write(t, photos, "a #1 50% &b.tem", template(f.Points))
	expectInReport(t, made(t, "negate", photos).Folder, `<img loading="lazy" src="a%20%231%2050%25%20&b.png"`)

	many := made(t, "people", "--people", "250", "--photos", "2", "--face-width", "16")
	if shown := strings.Count(many.File("report.html"), "<img "); shown != 500 {
		t.Errorf("%d pictures are shown", shown)
	}
}

func TestAFacesSizeFollowsAChain(t *testing.T) {
	t.Parallel()
	photos := studio(t)
	testenv.Write(t, photos.Dir, "photos.csv", strings.Replace(photos.File("photos.csv"), "gender", "face_width", 1))
	large := made(t, "align", photos.Dir, "--size", "200x240", "--pupils", "70,100,130,100")
	small := made(t, "align", large.Dir, "--size", "100x120", "--pupils", "41,41,59,65") // half the size, and tilted
	before := large.Row("photos.csv", "photo=2.png", "face_width=m")
	after := made(t, "invert", small.Dir).Row("photos.csv", "photo=2.png", "face_width=m")

	points := large.Points("2.tem")
	if height := points[chin].Y - points[forehead].Y; math.Abs(before.Number("face_height")-height) > 1 {
		t.Errorf("the forehead lies %.1f above the chin, and the row is %v", height, before)
	}
	for _, column := range []string{"measured_face_width", "face_height"} {
		if math.Abs(after.Number(column)-before.Number(column)/2) > 0.11 {
			t.Errorf("%s went from %s to %s", column, before[column], after[column])
		}
	}
	found := testcli.Run(t, 0, "space", "project", large.Dir)
	found.Row("photos.csv", "photo=2.png", "face_width=m", "measured_face_width="+before["measured_face_width"])
	if header, _, _ := strings.Cut(found.File("photos.csv"), "\n"); strings.Count(header, "face_height") != 1 {
		t.Errorf("got %s", header)
	}

	made(t, "negate", made(t, "scramble", small.Dir, "--side", "64").Dir).Row("photos.csv", "photo=2.png", "face_height=")
	composites := made(t, "composite", small.Dir, "--align", "pupils", "--offset", "0,10").Table("photos.csv", "person=p0")
	if composites[0]["face_height"] == "" || composites[1]["face_height"] != "" {
		t.Errorf("got %v", composites)
	}
}

func TestAFolderOfFormat1GetsAReportAndCanBeMadeAgain(t *testing.T) {
	t.Parallel()
	stored := testcli.In(t, filepath.Join(testenv.Root(t), "testdata", "format1"))
	expectInReport(t, made(t, "mirror", stored.Path("scrambled")).Folder, "Faces were scrambled", "an SD of 1 pixel", "version 0.1.0")

	again := t.TempDir()
	testenv.Must(0, os.CopyFS(again, os.DirFS(stored.Path("inverted"))))(t)
	remade := made(t, "invert", stored.Path("people"), "-o", again)
	if !regexp.MustCompile(`src="fictional0./1.png"`).MatchString(remade.File("report.html")) {
		t.Error("the report shows no picture")
	}
}
