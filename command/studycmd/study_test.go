package studycmd_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/stats"
)

func TestMain(m *testing.M) { testcli.Main(m) }

func TestDemo(t *testing.T) {
	t.Parallel()
	demo := testcli.Run(t, 0, "demo").Says("fictional", "identity is clearer without", "In components 1 to 4, pose", "report.html")
	for name, header := range map[string]string{
		"photos.csv":          "photo,person,status,note,",
		"scores.csv":          "photo,person,shape1,shape2,",
		"sweep.csv":           "model,removed,auc,dprime,low,high,ceiling\n",
		"bands.csv":           "model,first,last,dprime_only,dprime_without,ceiling_only,ceiling_without\n",
		"components.csv":      "model,component,variance_share,identity_share\n",
		"models.csv":          "model,auc,dprime,low,high",
		"carries.csv":         "model,component,measure,alone,unique,p,n\n",
		"figures/carries.svg": "<?xml",
		"figures/sweep.pdf":   "%PDF",
		"figures/sweep.svg":   "<?xml",
		"figures/sweep.png":   "\x89PNG",
	} {
		if !strings.HasPrefix(demo.File(name), header) {
			t.Errorf("%s does not start with %q", name, header)
		}
	}
	if len(demo.Table("sweep.csv")) != 102 || !strings.Contains(demo.File("report.html"), "These people are fictional") {
		t.Error("the sweep is short, or the report does not say that the people are fictional")
	}
	// One person who varies much is no group.
	testcli.Run(t, 0, "task", "new", "naming", demo.Path("photos"), "--where", "person=fictional01").Says("8 photos of 1 person")
	again := testcli.Run(t, 0, "study", demo.Path("photos"), "--jobs", "1")
	if again.File("models.csv") != demo.File("models.csv") {
		t.Error("studying the saved photos gives other numbers")
	}
}

func TestJobsAndTheCacheChangeNoFile(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 30, 10, 2)
	first := testcli.Run(t, 0, "study", photos)
	files := func() map[string]string {
		hashes := output.ReadRecord(first.Dir).Files
		maps.DeleteFunc(hashes, func(name, _ string) bool { return strings.HasSuffix(name, ".pdf") }) // they store pictures in any order
		return hashes
	}
	before := files()
	testcli.Run(t, 0, "study", photos, "--jobs", "1", "-o", first.Dir)
	if !maps.Equal(before, files()) {
		t.Error("the files differ")
	}
	if testcli.Run(t, 0, "study", photos, "--seed", "2").File("sweep.csv") == first.File("sweep.csv") {
		t.Error("the seed changes no interval")
	}
}

func TestBadPhotosAreNamedAndShiftNothing(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 2, 3)
	clean := testcli.Run(t, 0, "space", "project", photos)
	whole := testfaces.Face(t, 0, 0).Image.PNG()
	testenv.Write(t, photos, "p0/0a.png", photo.Filled(200, 200, 128).PNG())
	testenv.Write(t, photos, "p0/1a.png", whole[:len(whole)/2])
	testenv.Write(t, photos, "p1/0a.HEIC", "\x00\x00\x00\x18ftypheic\x00\x00\x00\x00")
	testenv.Write(t, photos, "p1/._0.png", "junk")
	r := testcli.Run(t, 3, "study", photos, "--json").
		Says("skipped p0/0a.png: no face", "skipped p0/1a.png: the PNG file is damaged", "skipped p1/0a.HEIC", "the HEIC file is damaged")

	var summary struct{ Photos command.PhotoSummary }
	testenv.Must(0, json.Unmarshal([]byte(r.Stdout), &summary))(t)
	if len(summary.Photos.Skipped) != 3 || summary.Photos.Used != 6 {
		t.Errorf("got %s", r.Stdout)
	}
	if r.File("scores.csv") != clean.File("scores.csv") {
		t.Error("the skipped photos moved other rows")
	}
	if len(r.Table("photos.csv", "status=skipped")) != 3 || !strings.Contains(r.File("report.html"), "p1/0a.HEIC") {
		t.Error("the skipped photos are not listed")
	}
	if !strings.Contains(r.File("report.html"), "for these people only") {
		t.Error("two people's intervals are not labelled")
	}
}

func TestAFailedStudyLeavesNoFolder(t *testing.T) {
	t.Parallel()
	blank := t.TempDir()
	testenv.Write(t, blank, "blank.png", photo.Filled(200, 200, 128).PNG())
	r := testcli.Run(t, 1, "study", blank).Says("no photo is usable", "blank.png")
	if _, err := os.Stat(r.Dir); err == nil {
		t.Error("a failed run left a folder")
	}
}

func TestSizeAndTiltDoNotMatter(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	picture := testfaces.Face(t, 3, 0).Image
	tilt := geometry.Turn(0.25+0.05i, geometry.Point{X: -10, Y: -45})
	testenv.Write(t, dir, "a.png", picture.Resample(1024, 1024, geometry.Resizing(0.22, 0.22)).PNG())
	testenv.Write(t, dir, "b.png", picture.Resample(1108, 1009, tilt).WithChannels(3).PNG())
	pair := testcli.Run(t, 0, "study", dir).Says("Nobody is named", "--person-from").Row("similarity.csv")
	if pair.Number("shape") < 0.95 || pair.Number("texture") < 0.95 {
		t.Errorf("got %v", pair)
	}
}

func TestASpaceNeverScoresWhatTrainedIt(t *testing.T) {
	t.Parallel()
	background := testfaces.Folder(t, 0, 6, 5)
	file := filepath.Join(t.TempDir(), "my.npz")
	testcli.Run(t, 0, "space", "fit", background, "-o", file, "--width", "32")
	testcli.Run(t, 1, "study", background, "--space", file).Says("over a tenth", "built-in space")

	samePeople := t.TempDir()
	for i := range 6 {
		testenv.Write(t, samePeople, fmt.Sprintf("P%d/%c.png", i/3, 'a'+i), testfaces.Face(t, i/3, 10+i).Image.PNG())
	}
	r := testcli.Run(t, 0, "study", samePeople, "--space", file).Says("identity axes were not scored")
	if len(r.Table("models.csv", "model=identity_axes")) > 0 {
		t.Error("the axes scored the people who trained them")
	}

	strangers := testfaces.Folder(t, 20, 2, 4)
	testcli.Run(t, 0, "study", strangers, "--space", file).Row("models.csv", "model=identity_axes")
}

func TestAPersonsOwnPhotosPredictNoAttribute(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 24, 4)
	table := "photo,lot,age\n"
	for i := range 24 * 4 {
		age := fmt.Sprint(i % 9)
		if i == 5 {
			age = "old"
		}
		table += fmt.Sprintf("p%d/%d.png,%.3f,%s\n", i/4, i%4, stats.Random(3, "lot", i/4).Float64(), age)
	}
	testenv.Write(t, photos, "photos.csv", table)
	r := testcli.Run(t, 0, "study", photos, "--models", "space").Says(`line 7: "old" in column "age"`)
	testenv.Near(t, "r for a random number of each person", r.Row("attributes.csv", "model=texture", "first=17").Number("value"), 0, 0.35)
}

func TestTheRoutesRunAloneOrAgainstTheNetwork(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 4, 2)
	if models := testcli.Run(t, 0, "study", photos, "--models", "routes").Table("models.csv"); len(models) != 2 {
		t.Errorf("got %v", models)
	}
	testcli.Run(t, 0, "study", photos, "--models", "network,routes").
		Row("rsa.csv", "target=network", "model=configural_route", "pairs=within")
}

func TestScrambledPicturesAreNotStudied(t *testing.T) {
	t.Parallel()
	scrambled := testcli.Run(t, 0, "make", "scramble", testfaces.Folder(t, 0, 2, 1)).Dir
	testcli.Run(t, 1, "study", scrambled).Says("no photo is usable", "it is scrambled")
}

func TestOptionsThatContradictEachOther(t *testing.T) {
	t.Parallel()
	for message, arguments := range map[string]string{
		"--models space leaves out the network":    "--models space --target-layer pool1",
		"give --network or --features, not both":   "--network a.onnx --preset vggface-caffe --features a.csv",
		"give it with --network":                   "--crop box",
		"give both --same-key and --different-key": "--same-key z",
		"--high-means must be alike or unlike":     "--high-means more",
	} {
		testcli.Run(t, 2, strings.Fields("study photos "+arguments)...).Says(message)
	}
}
