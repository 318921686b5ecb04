package space_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/space"
)

// axisFile was learnt from fictional faces in the built-in space. It must open in every later release; never write it again.
const axisFile = "testdata/axis_format1.npz"

func TestAStoredAxisOpens(t *testing.T) {
	t.Parallel()
	s := testfaces.Space()
	axis := testenv.Must(s.ReadAxis(axisFile))(t)
	if axis.Trait != "trait" || len(axis.Controls) != 1 || !axis.BeatsChance() {
		t.Fatalf("got %+v", axis.AxisDescription)
	}
	own := testfaces.Scores(t, 1, 1)
	before, after := axis.Read(s, own), axis.Read(s, axis.Moved(s, own, 2))
	testenv.Near(t, "the move", after[0]-before[0], 2, 1e-4)
	testenv.Near(t, "the move along the control", after[1]-before[1], 0, 1e-4)
}

func FuzzParseAxis(f *testing.F) {
	file := testenv.Must(os.ReadFile(axisFile))(f)
	f.Add(file)
	f.Add(file[:len(file)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		axis, err := space.ParseAxis(data)
		if err != nil {
			return
		}
		var again bytes.Buffer
		if err := axis.Write(&again); err != nil {
			t.Fatal(err)
		}
		testenv.Must(space.ParseAxis(again.Bytes()))(t)
	})
}
