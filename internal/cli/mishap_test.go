package cli_test

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/cli"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

func contents(t *testing.T, path string) map[string]string {
	files := map[string]string{}
	testenv.Must(0, filepath.WalkDir(path, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = output.HashFile(name)
		}
		return err
	}))(t)
	return files
}

func TestAMishapLeavesTheLastResult(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("it needs ulimit")
	}
	inputs := map[string]string{
		"PHOTOS": testfaces.Folder(t, 0, 4, 2),
		"TASK":   filepath.Join(testenv.Root(t), "testdata", "format1", "task"),
	}
	for _, line := range []string{
		"study PHOTOS --models space",
		"landmarks PHOTOS",
		"space fit PHOTOS",
		"space show",
		"space project PHOTOS",
		"space draw",
		"make people --people 2 --photos 1",
		"make bands PHOTOS --remove 1-4",
		"make average PHOTOS",
		"make caricature PHOTOS",
		"make mask PHOTOS",
		"make equate PHOTOS",
		"routes oldnew PHOTOS --targets 2 --blur 3",
		"task new sort PHOTOS",
		"task analyse TASK",
		"task export TASK --for psychopy",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			arguments := strings.Fields(line)
			for k, argument := range arguments {
				arguments[k] = cmp.Or(inputs[argument], argument)
			}
			tryMishaps(t, arguments)
		})
	}
}

// A cap on the size of files stands in for a full disk, and a folder inside a file for one that cannot be written.
func tryMishaps(t *testing.T, arguments []string) {
	dir := t.TempDir()
	to := func(out string) []string { return slices.Concat(arguments, []string{"-o", filepath.Join(dir, out)}) }
	testcli.Run(t, 0, to("out")...)
	testenv.Write(t, dir, "file", "")
	testcli.Run(t, 1, to("file/out")...).Says("not a directory")

	before, again := contents(t, dir), append(to("out"), "--seed=1")
	full := exec.Command("sh", append([]string{"-c", `ulimit -f 1; exec "$0" "$@"`, os.Args[0]}, again...)...)
	full.Env = append(os.Environ(), testcli.AsProgram+"=1")
	said, _ := full.CombinedOutput() // the exit code tells
	if full.ProcessState.ExitCode() != 1 || !strings.Contains(string(said), "file too large") {
		t.Errorf("a full disk gave exit %d: %s", full.ProcessState.ExitCode(), said)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if code := cli.Run(stopped, again, io.Discard, io.Discard); code != 130 {
		t.Errorf("Ctrl-C gave exit %d", code)
	}
	if !maps.Equal(before, contents(t, dir)) {
		t.Error("files were changed, or left behind")
	}
}
