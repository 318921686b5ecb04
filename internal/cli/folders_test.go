package cli_test

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

func TestNoCommandReplacesWhatItReads(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 4, 2)
	averages := testcli.Run(t, 0, "make", "average", photos, "--by", "person")
	morphs := testcli.Run(t, 0, "make", "morph", photos, "--to", "p0/0.png", "--percent", "50")
	points := testcli.Run(t, 0, "landmarks", photos)
	shards := testcli.Run(t, 0, "landmarks", photos, "--shard", "1/1")
	scores := testcli.Run(t, 0, "study", photos, "--models", "space")
	elsewhere := testenv.Write(t, t.TempDir(), "list.csv", "photo\n"+averages.Path("p0.png")+"\n")
	cases := [][]string{
		{"make", "average", averages.Dir, "-o", averages.Dir},
		{"make", "average", averages.Path("p0.png"), "-o", averages.Dir + "/../out/."},
		{"make", "average", elsewhere, "-o", averages.Dir},
		{"make", "morph", photos, "--to", morphs.Path("p1/0.png"), "-o", morphs.Dir},
		{"landmarks", photos, "--points", points.Dir, "--format", "pts", "-o", points.Dir},
		{"landmarks", photos, "--points", shards.Dir, "--shard", "1/1", "-o", shards.Dir},
		{"study", photos, "--features", scores.Path("scores.csv"), "-o", scores.Dir},
	}
	link := filepath.Join(t.TempDir(), "link.png")
	if os.Symlink(averages.Path("p0.png"), link) == nil {
		cases = append(cases, []string{"make", "average", filepath.Dir(link), "-o", averages.Dir})
	}
	for _, arguments := range cases {
		output := arguments[len(arguments)-1]
		before := contents(t, output)
		testcli.Run(t, 1, arguments...).Says("would replace it")
		if !maps.Equal(before, contents(t, output)) {
			t.Errorf("%v changed its input", arguments)
		}
	}
	for range 2 { // results inside the photos' folder are not among what is read
		testcli.Run(t, 0, "make", "mirror", photos, "-o", filepath.Join(photos, "mirrored")).Says("Made 8 images")
	}
}

// halfWritten makes a folder look as a run that was killed between two renames leaves it.
func halfWritten(t *testing.T, folder testcli.Folder) testcli.Folder {
	testenv.Must(0, os.Remove(folder.Path("run.json")))(t)
	testenv.Write(t, folder.Dir, "faceband-unfinished.txt", "")
	return folder
}

func TestEveryReaderRefusesAHalfWrittenFolder(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 3, 1)
	stimuli := halfWritten(t, testcli.Run(t, 0, "make", "mirror", photos).Folder)
	task := halfWritten(t, testcli.Run(t, 0, "task", "new", "sort", photos).Folder)
	shards := testcli.Run(t, 0, "landmarks", photos, "--shard", "1/1")
	halfWritten(t, testcli.In(t, shards.Path("shard-1")))
	elsewhere := testenv.Write(t, t.TempDir(), "list.csv", "photo\n"+stimuli.Path("p0/0.png")+"\n")
	for _, arguments := range [][]string{
		{"make", "negate", stimuli.Dir},
		{"make", "negate", stimuli.Path("p1")},
		{"make", "negate", elsewhere},
		{"make", "morph", photos, "--to", stimuli.Path("p0/0.png")},
		{"space", "project", photos, "--points", shards.Dir},
		{"study", photos, "--judgements", task.Dir},
		{"task", "export", task.Dir, "--for", "psychopy"},
	} {
		testcli.Run(t, 1, arguments...).Says("only half written")
	}
	testcli.Ask(t, 1, "task", "serve", task.Dir).Says("only half written")
	testcli.Ask(t, 1, "stats", "ttest", stimuli.Path("photos.csv")).Says("only half written")

	halfWritten(t, testcli.Run(t, 0, "make", "mirror", photos, "-o", filepath.Join(photos, "inside")).Folder)
	testcli.Run(t, 0, "make", "negate", photos).Says("Made 3 images", "passed over")
}
