package output

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

type files = map[string]string

func stage(dir, command string, content files) (*Folder, error) {
	f, err := Begin(dir, command)
	for name, text := range content {
		if err == nil {
			err = f.Bytes(name, []byte(text))
		}
	}
	return f, err
}

func run(dir, command string, content files) error {
	f, err := stage(dir, command, content)
	if err != nil {
		return err
	}
	defer f.Close()
	return f.Commit(Record{})
}

// contents has a folder's files but its record, and with hidden also those that start with a dot.
func contents(t *testing.T, dir string, hidden bool) files {
	got := files{}
	testenv.Must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != RecordName && (hidden || name[0] != '.' && name != noticeName) {
			got[name] = string(testenv.Must(os.ReadFile(filepath.Join(dir, name)))(t))
		}
		return err
	}))(t)
	return got
}

func expect(t *testing.T, dir string, want files) {
	t.Helper()
	if got := contents(t, dir, true); !maps.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func firstRun(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "out")
	testenv.Must(0, run(dir, "study", files{"a": "1", "sub/b": "1"}))(t)
	return dir
}

func TestARerunReplacesItsOwnFiles(t *testing.T) {
	t.Parallel()
	dir := firstRun(t)
	testenv.Write(t, dir, ".DS_Store", "x")
	testenv.Must(0, run(dir, "study", files{"a": "2", "c": "2"}))(t)
	expect(t, dir, files{"a": "2", "c": "2", ".DS_Store": "x"})
}

func TestWhatAUserMadeIsNeverReplaced(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"a", "sub/b", "notes.txt"} {
		dir, want := firstRun(t), files{"a": "1", "sub/b": "1"}
		late := testenv.Must(stage(dir, "study", files{"a": "2"}))(t)
		want[name] = "mine"
		testenv.Write(t, dir, name, "mine")
		testenv.Fails(t, late.Commit(Record{}), name)
		late.Close()
		testenv.Fails(t, run(dir, "study", files{"a": "2"}), name)
		expect(t, dir, want)
	}
	testenv.Fails(t, run(firstRun(t), "landmarks", nil), "results of faceband study")
	testenv.Fails(t, run(t.TempDir(), "study", files{"../escape": "x"}), "out of the folder")
}

// kill leaves a run's files as they are, and lets go of its lock as the system would.
func kill(f *Folder) { _ = f.lock.file.Close() }

func TestAnUnfinishedRunLeavesTheLastResult(t *testing.T) {
	t.Parallel()
	dir := firstRun(t)
	kill(testenv.Must(stage(dir, "study", files{"a": "killed"}))(t))
	testenv.Must(stage(dir, "study", files{"a": "interrupted"}))(t).Close()
	expect(t, dir, files{"a": "1", "sub/b": "1"})
}

func TestASecondRunIsRefusedAtOnceAndTheFirstGoesOn(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "out")
	first := testenv.Must(stage(dir, "study", files{"a": "1"}))(t)
	_, err := Begin(dir, "study")
	testenv.Fails(t, err, "another run is writing")
	testenv.Must(0, first.Commit(Record{}))(t)
	first.Close()
	expect(t, dir, files{"a": "1"})
	testenv.Must(0, run(dir, "study", files{"a": "2"}))(t)
}

// One file stays the same, one changes, one goes, one comes, and a folder becomes a file.
var (
	before = files{"same": "0", "sub/changed": "1", "gone": "1", "turns/inside": "1"}
	after  = files{"same": "0", "sub/changed": "2", "new/deep": "2", "turns": "2"}
)

// commitUntil commits, and has its rename number stop, counted from 0, call mishap in place of renaming.
func commitUntil(f *Folder, stop int, mishap func() error) (stopped bool, err error) {
	f.rename = func(from, to string) error {
		if stop--; stop == -1 {
			stopped = true
			return mishap()
		}
		return os.Rename(from, to)
	}
	var running sync.WaitGroup
	running.Go(func() { err = f.Commit(Record{}) })
	running.Wait()
	return stopped, err
}

func die() error {
	runtime.Goexit()
	return nil
}

func isPartOf(part, whole files) bool {
	for name, text := range part {
		if whole[name] != text {
			return false
		}
	}
	return true
}

func TestAKillAtEveryRenameShowsTheOldResultOrTheNewOrARefusal(t *testing.T) {
	t.Parallel()
	for _, earlier := range []files{before, nil} {
		kills := 0
		for ; ; kills++ {
			dir := filepath.Join(t.TempDir(), "out")
			if earlier != nil {
				testenv.Must(0, run(dir, "study", earlier))(t)
			}
			f := testenv.Must(stage(dir, "study", after))(t)
			stopped, _ := commitUntil(f, kills, die)
			kill(f)

			seen := contents(t, dir, false)
			refused := CheckFinished(filepath.Join(dir, "sub", "changed")) != nil
			if !refused && !maps.Equal(seen, earlier) && !maps.Equal(seen, after) {
				t.Errorf("after %d renames, %v passes for a result", kills, seen)
			}
			if !isPartOf(seen, earlier) && !isPartOf(seen, after) {
				t.Errorf("after %d renames, %v mixes two results", kills, seen)
			}
			testenv.Must(Begin(dir, "study"))(t).Close()
			expect(t, dir, after)
			if !stopped {
				break
			}
		}
		if kills <= len(earlier)+len(after) {
			t.Errorf("only %d renames were stopped", kills)
		}
	}
}

func TestAFileThatCannotBeMovedLeavesTheLastResult(t *testing.T) {
	t.Parallel()
	for stop := range len(before) + len(after) + 2 {
		dir := filepath.Join(t.TempDir(), "out")
		testenv.Must(0, run(dir, "study", before))(t)
		f := testenv.Must(stage(dir, "study", after))(t)
		_, err := commitUntil(f, stop, func() error { return fs.ErrPermission })
		f.Close()
		testenv.Fails(t, err, "close any program")
		expect(t, dir, before)
		testenv.Must(0, run(dir, "study", after))(t)
	}
}

func TestAnEditAfterAKillIsNotLost(t *testing.T) {
	t.Parallel()
	dir := firstRun(t)
	f := testenv.Must(stage(dir, "study", after))(t)
	_, _ = commitUntil(f, 1, die)
	kill(f)
	testenv.Write(t, dir, "a", "mine")
	testenv.Fails(t, run(dir, "study", after), "was edited")
	testenv.Must(0, os.Rename(filepath.Join(dir, "a"), filepath.Join(t.TempDir(), "a")))(t)
	testenv.Must(0, run(dir, "study", after))(t)
	expect(t, dir, after)
}
