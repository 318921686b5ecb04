// Package testcli runs the program in tests as a user would, and reads what it wrote.
package testcli

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/cli"
	"github.com/faceband/faceband/internal/testenv"
)

// AsProgram makes a test binary the program itself, if it is set in the environment.
const AsProgram = "FACEBAND_TEST_AS_PROGRAM"

// Main is the TestMain of a package that uses this one.
func Main(m *testing.M) {
	if os.Getenv(AsProgram) != "" {
		os.Exit(cli.Main(os.Args[1:]))
	}
	testenv.RunWithCache(m)
}

// Result is a run of the program.
type Result struct {
	Folder
	Stdout string
	Stderr string
}

// Run adds -o with a new folder unless the arguments have one, and requires an exit code.
func Run(t testing.TB, code int, arguments ...string) Result {
	t.Helper()
	if !slices.Contains(arguments, "-o") {
		arguments = append(slices.Clip(arguments), "-o", filepath.Join(t.TempDir(), "out"))
	}
	r := Ask(t, code, arguments...)
	r.Dir = arguments[slices.Index(arguments, "-o")+1]
	return r
}

// Ask is Run for a command that takes no -o.
func Ask(t testing.TB, code int, arguments ...string) Result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if got := cli.Run(t.Context(), arguments, &stdout, &stderr); got != code {
		t.Fatalf("%v: exit %d, want %d\n%s", arguments, got, code, stderr.String())
	}
	return Result{Folder: Folder{t: t}, Stdout: stdout.String(), Stderr: stderr.String()}
}

// Says requires the program to have printed each text.
func (r Result) Says(texts ...string) Result {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.Stdout+r.Stderr, text) {
			r.t.Errorf("%q is not in:\n%s%s", text, r.Stdout, r.Stderr)
		}
	}
	return r
}

// Serve runs a command that prints its links, until stop is called or the test ends.
func Serve(t testing.TB, arguments ...string) (links map[string]string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	reader, writer := io.Pipe()
	var stderr bytes.Buffer
	go func() {
		cli.Run(ctx, append(slices.Clip(arguments), "--json"), writer, &stderr)
		_ = writer.Close()
	}()
	if err := json.NewDecoder(reader).Decode(&links); err != nil {
		cancel()
		t.Fatal(stderr.String())
	}
	stop = func() {
		cancel()
		_, _ = io.Copy(io.Discard, reader)
	}
	t.Cleanup(stop)
	return links, stop
}
