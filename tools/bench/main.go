//go:build unix

// Command bench runs faceband and the Python pipeline in turn, and prints the ratios. Run it from the module's root.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/faceband/faceband/internal/kernel"
	"github.com/faceband/faceband/stats"
)

var (
	reference = flag.String("reference", "", "the `folder` with baseline.py and stimuli.py")
	data      = flag.String("data", "", "the `folder` with lfw-background, lfw-people, london-front and london-views")
	python    = flag.String("python", "python3", "a Python with the baseline's packages")
	repeats   = flag.Int("repeats", 3, "runs of each step, of which the fastest counts")
	onlyMake  = flag.Bool("make", false, "time only the commands that make stimuli")
	exact     = flag.Bool("exact", false, "instead, compare fitted spaces with an exact PCA")
)

// bench has a temporary folder for the program, its cache and all results.
type bench string

func main() {
	if flag.Parse(); *reference == "" || *data == "" {
		flag.Usage()
		os.Exit(2)
	}
	dir, err := os.MkdirTemp("", "faceband-bench")
	if err == nil {
		err = errors.Join(bench(dir).all(), os.RemoveAll(dir))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (b bench) at(name string) string { return filepath.Join(string(b), name) }

func (b bench) all() error {
	_, err := run("go", "build", "-o", b.at("faceband"), "./cmd/faceband")
	if err = errors.Join(err, os.Setenv("FACEBAND_CACHE", b.at("cache")), os.Setenv("PYTHONDONTWRITEBYTECODE", "1"), os.Unsetenv("OPENBLAS_CORETYPE"), os.Unsetenv("OPENBLAS_L2_SIZE")); err != nil {
		return err
	}
	background, people := filepath.Join(*data, "lfw-background"), filepath.Join(*data, "lfw-people")
	if *exact {
		return errors.Join(b.compareExactly(background), b.compareExactly(filepath.Join(*data, "london-front")), b.compareExactly(filepath.Join(*data, "london-views")))
	}
	fmt.Println("| Step | Baseline | faceband | Times as fast | Baseline's memory | faceband's |\n|---|---|---|---|---|---|")
	if *onlyMake {
		return b.compareStimuli(filepath.Join(*data, "london-front"))
	}
	for _, s := range []step{
		{"`landmarks`, empty cache", []string{"landmarks", background, b.at("background.npz")}, []string{"landmarks", background}},
		{"`space fit --width 380`", []string{"fit", background, b.at("background.npz"), b.at("wide.npz"), "--width", "380"}, []string{"space", "fit", background, "--width", "380"}},
		{"", []string{"fit", background, b.at("background.npz"), b.at("space.npz")}, []string{"--version"}},
		{"", []string{"landmarks", people, b.at("people.npz")}, []string{"space", "project", people}},
		{"`study --models space`", []string{"sweep", people, b.at("people.npz"), b.at("space.npz")}, []string{"study", people, "--models", "space"}},
		{"`study --models network`", []string{"layers", people, b.at("people.npz")}, []string{"study", people, "--models", "network"}},
	} {
		if err := b.compare("baseline.py", s); err != nil {
			return err
		}
	}
	if err := b.compareStimuli(filepath.Join(*data, "london-front")); err != nil {
		return err
	}
	return compareProducts()
}

// compareStimuli takes JPEGs of one size, with their templates.
func (b bench) compareStimuli(photos string) error {
	for _, stimuli := range []struct{ theirs, ours string }{
		{theirs: "mirror", ours: "make mirror"},
		{theirs: "blur", ours: "make blur --sigma 4"},
		{theirs: "align", ours: "make align"},
		{theirs: "average", ours: "make average"},
		{theirs: "caricature", ours: "make caricature --shape 50 --colour 50"},
		{theirs: "spectrum", ours: "make equate --match spectrum --inside all"},
	} {
		s := step{
			name:   "`" + stimuli.ours + "`",
			theirs: []string{stimuli.theirs, photos, b.at("stimuli")},
			ours:   append(strings.Fields(stimuli.ours), photos),
		}
		if err := b.compare("stimuli.py", s); err != nil {
			return err
		}
	}
	return nil
}

// step is the same work for both programs. One without a name only prepares later ones.
type step struct {
	name         string
	theirs, ours []string
}

// compare takes the name of the reference script that does the step.
func (b bench) compare(script string, s step) error {
	if s.ours[0] != "--version" {
		s.ours = append(s.ours, "-q", "-o", b.at("out"))
	}
	var theirs, ours measurement
	for range *repeats {
		err := os.RemoveAll(b.at("out"))
		if s.ours[0] == "landmarks" {
			err = errors.Join(err, os.RemoveAll(b.at("cache")))
		}
		if err = errors.Join(err, theirs.take(*python, append([]string{filepath.Join(*reference, script)}, s.theirs...)), ours.take(b.at("faceband"), s.ours)); err != nil || s.name == "" {
			return err
		}
	}
	fmt.Printf("| %s | %.1f s | %.1f s | %.2f | %d MB | %d MB |\n", s.name, theirs.seconds, ours.seconds, theirs.seconds/ours.seconds, theirs.megabytes, ours.megabytes)
	return nil
}

// measurement is the least time, and the most memory of any one process.
type measurement struct {
	seconds   float64
	megabytes int64
}

func (m *measurement) take(program string, arguments []string) error {
	syscall.Sync() // so that neither program waits for the other's files
	command, start := exec.Command(program, arguments...), time.Now()
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%v: %w\n%s", command, err, output)
	}
	seconds, bytes := time.Since(start).Seconds(), command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		bytes *= 1024
	}
	m.seconds, m.megabytes = min(seconds, cmp.Or(m.seconds, seconds)), max(m.megabytes, bytes/1e6)
	return nil
}

func run(program string, arguments ...string) (string, error) {
	command := exec.Command(program, arguments...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}

// compareProducts counts the packing of the right-hand matrix, as OpenBLAS's time does.
func compareProducts() error {
	const n = 1024
	text, err := run("env", "OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", *python, "tools/bench/product.py")
	theirs, unreadable := strconv.ParseFloat(text, 64)
	a, out, ours := kernel.Floats(n*n), kernel.Floats(n*n), 0.0
	for i := range a {
		a[i] = float32(stats.Random(0, "product", i%n).NormFloat64())
	}
	var packed kernel.Packed
	for range 100 {
		start := time.Now()
		clear(out)
		packed.Resize(n, n)
		for k := range n {
			packed.SetRow(k, a[k*n:])
		}
		kernel.MulAdd(out, n, a, n, n, &packed)
		ours = max(ours, 2*n*n*n/time.Since(start).Seconds()/1e9)
	}
	fmt.Printf("| Matrix product, one core, %s | %.0f GFLOP/s | %.0f GFLOP/s | %.2f | | |\n", kernel.Path(), theirs, ours, ours/theirs)
	return cmp.Or(err, unreadable)
}
