package taskcmd_test

import (
	"fmt"
	"testing"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/stimulus"
)

func TestPhotosThatWereInvertedElsewhereStayUpsideDown(t *testing.T) {
	t.Parallel()
	upright, inverted := t.TempDir(), t.TempDir()
	save := func(dir string, person int, f face.Face) {
		testenv.Write(t, dir, fmt.Sprintf("p%d/0.png", person), f.Image.PNG())
		testenv.Write(t, dir, fmt.Sprintf("p%d/0.tem", person), landmark.Formats[0].Encode(landmark.File{Points: f.Points}))
	}
	for person := range 2 {
		f := testfaces.Face(t, person, 0)
		save(upright, person, f)
		save(inverted, person, stimulus.Invert(f))
	}
	want := newTask(t, "oldnew", upright, "--targets", "1", "--conditions", "scrambled")
	got := newTask(t, "oldnew", inverted, "--targets", "1", "--conditions", "scrambled")
	for _, row := range want.Table("photos.csv") {
		turned, sum := want.Picture(row["photo"]).Oriented(3), 0
		for k, level := range got.Picture(row["photo"]).Pix {
			sum += int(max(level, turned.Pix[k]) - min(level, turned.Pix[k]))
		}
		testenv.Near(t, row["photo"]+": the mean difference in levels", float64(sum)/float64(len(turned.Pix)), 0, 1)
	}
	testcli.Run(t, 1, "task", "new", "oldnew", inverted, "--targets", "1", "--conditions", "inverted").Says("is upside down already")
}
