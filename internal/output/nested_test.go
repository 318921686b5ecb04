package output

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

// stageNested runs one command whose files are adopted, and another whose files are left aside.
func stageNested(t *testing.T, dir, text string) *Folder {
	f := testenv.Must(Begin(dir, "outer", "own"))(t)
	testenv.Must(0, run(f.Aside("results/inner"), "inner", files{"a": text, "z": text}))(t)
	testenv.Must(0, run(f.Aside("own/task"), "task", files{"design": text}))(t)
	testenv.Must(0, f.Adopt("results/inner"))(t)
	return f
}

func TestAKeptFolderStaysWholeAndUsableWhereverARerunIsKilled(t *testing.T) {
	t.Parallel()
	for kills, stopped := 0, true; stopped; kills++ {
		dir := filepath.Join(t.TempDir(), "out")
		kept := filepath.Join(dir, "own", "task")
		f := stageNested(t, dir, "first")
		testenv.Must(0, f.Keep("own/task"))(t)
		testenv.Must(0, f.Commit(Record{}))(t)
		f.Close()
		testenv.Write(t, kept, "responses", "irreplaceable")

		f = stageNested(t, dir, "second")
		testenv.Fails(t, f.Keep("own/task"), "in the way")
		testenv.Must(0, f.CheckInput(kept))(t)
		stopped, _ = commitUntil(f, kills, die)
		kill(f)
		testenv.Must(0, CheckFinished(filepath.Join(kept, "responses")))(t)
		if Unfinished(dir) {
			testenv.Fails(t, CheckFinished(filepath.Join(dir, "results", "inner")), "half written")
		}

		testenv.Must(Begin(dir, "outer", "own"))(t).Close()
		expect(t, kept, files{"design": "first", "responses": "irreplaceable"})
		if text := testenv.Must(os.ReadFile(filepath.Join(dir, "results", "inner", "z")))(t); string(text) != "second" {
			t.Errorf("after %d renames, the adopted file holds %q", kills, text)
		}
	}
}
