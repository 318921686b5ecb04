package detect

import (
	"bufio"
	"encoding/binary"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/photo"
)

var lessons = flag.String("lessons", "", "a folder from tools/fits/lessons.py, in which to write features.f32")

// TestWriteFeatures serves tools/fits/train.py. For each picture it writes the confidence, the pupils, the upper lip
// and the hidden layers of a first fit.
func TestWriteFeatures(t *testing.T) {
	if *lessons == "" {
		t.Skip("only tools/fits/train.py needs it")
	}
	file := testenv.Must(os.Create(filepath.Join(*lessons, "features.f32")))(t)
	out := bufio.NewWriter(file)
	memory := scratches.Get().(*scratch)
	for _, path := range testenv.Must(filepath.Glob(filepath.Join(*lessons, "*.jpg")))(t) {
		picture := testenv.Must(photo.Open(path))(t)
		fit := fitMesh(picture, middleBox(picture, memory), memory)
		row := []float32{float32(fit.Confidence)}
		for _, i := range []int{leftPupil, rightPupil, upperLip} {
			row = append(row, fit.Coordinates[2*i:][:2]...)
		}
		row = append(row, slices.Concat(memory.hiddenLayers()...)...)
		testenv.Must(0, binary.Write(out, binary.LittleEndian, row))(t)
	}
	testenv.Must(0, out.Flush())(t)
	testenv.Must(0, file.Close())(t)
}

// Places among the mesh's points.
const (
	upperLip   = 13
	leftPupil  = 468
	rightPupil = 473
)

// middleBox is the first box near the middle of a picture or, failing that, a square there.
func middleBox(picture *photo.Image, memory *scratch) Box {
	middle := geometry.Point{X: float64(picture.Width) / 2, Y: float64(picture.Height) / 2}
	for _, d := range []*detector{near, far} {
		for _, box := range new(looker).find(search{detector: d, part: picture.Bounds(), fill: 1}, picture, memory) {
			if box.Centre.Distance(middle) < 0.6*max(middle.X, middle.Y) {
				return box
			}
		}
	}
	return Box{Centre: middle, Side: 0.8 * middle.X, Eyes: [2]geometry.Point{{}, {X: 1}}}
}
