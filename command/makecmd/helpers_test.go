package makecmd_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/stats"
)

func TestMain(m *testing.M) { testcli.Main(m) }

// made runs a make command that must succeed, and whose methods paragraph must word every parameter.
func made(t *testing.T, arguments ...string) testcli.Result {
	t.Helper()
	result := testcli.Run(t, 0, append([]string{"make"}, arguments...)...)
	if _, omitted, some := strings.Cut(result.File("report.html"), "The paragraph leaves out"); some {
		omitted, _, _ = strings.Cut(omitted, "<")
		t.Errorf("history/methods_sentences.go has no words for%s", omitted)
	}
	return result
}

// refused runs a make command that must fail.
func refused(t *testing.T, arguments ...string) testcli.Result {
	t.Helper()
	return testcli.Run(t, 1, append([]string{"make"}, arguments...)...)
}

func largestDifference(t *testing.T, a, b *photo.Image) (largest float64) {
	t.Helper()
	if len(a.Pix) != len(b.Pix) {
		t.Fatalf("the pictures are %v and %v", a.Bounds(), b.Bounds())
	}
	for i := range a.Pix {
		largest = max(largest, math.Abs(float64(a.Pix[i])-float64(b.Pix[i])))
	}
	return largest
}

func template(points landmark.Set) []byte {
	return landmark.Formats[0].Encode(landmark.File{Points: points})
}

// Places of points in the layout face82.
const (
	forehead   = 0
	chin       = 9
	leftPupil  = 50
	rightPupil = 51
)

// studio has four fictional people with noisy skin, so that any resampling shows, and their points on file.
func studio(t *testing.T) testcli.Folder {
	dir := t.TempDir()
	table := "photo,person,gender,x,y\n"
	for i, gender := range []string{"f", "F", "m", "m"} {
		f := testfaces.Face(t, i, 0)
		f.Image = f.Image.WithChannels(3)
		random := stats.Random(1, "skin", i)
		for k, level := range f.Image.Pix {
			f.Image.Pix[k] = photo.Level(float64(level)*(1-0.1*float64(k%3)) + 3*random.NormFloat64())
		}
		testenv.Write(t, dir, fmt.Sprint(i, ".png"), f.Image.PNG())
		testenv.Write(t, dir, fmt.Sprint(i, ".tem"), template(f.Points))
		table += fmt.Sprintf("%d.png,p%d,%s,100,110\n", i, i, gender)
	}
	testenv.Write(t, dir, "photos.csv", table)
	return testcli.In(t, dir)
}
