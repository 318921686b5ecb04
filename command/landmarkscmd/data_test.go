package landmarkscmd_test

import (
	"strings"
	"testing"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/stimulus"
)

// These tests hold automatic landmarks to those that people placed on real photos.

func TestLandmarksOnStudioPhotos(t *testing.T) {
	t.Parallel()
	london := testcli.Shared(t, "data/london-front")
	r := testcli.Run(t, 0, "landmarks", london.Dir, "--points", "auto")
	const pointsOfEachKind = 2 * 60
	var pupils, mouth float64 // mean errors, in per cent of the distance between the pupils
	for _, row := range r.Table("photos.csv") {
		file := strings.TrimSuffix(row["photo"], ".jpg") + ".tem"
		ours, theirs := r.Points(file), london.Points(file)
		percent := 100 / theirs[0].Distance(theirs[1]) / pointsOfEachKind
		pupils += percent * (ours[50].Distance(theirs[0]) + ours[51].Distance(theirs[1]))
		mouth += percent * (ours[64].Distance(theirs[87]) + ours[70].Distance(theirs[93]))
	}
	t.Logf("pupils %.2f%%, mouth corners %.2f%%", pupils, mouth)
	if pupils == 0 || pupils > 1.3 || mouth > 2.2 {
		t.Fail()
	}
}

func TestNoWrongFaceGoesUnflagged(t *testing.T) {
	t.Parallel()
	lfpw := testcli.Shared(t, "data/lfpw")
	r := testcli.Run(t, 0, "landmarks", lfpw.Dir, "--points", "auto")
	unflagged := r.Table("photos.csv", "status=ok")
	for _, row := range unflagged {
		stem := strings.TrimSuffix(row["photo"], ".jpg")
		ours, theirs := r.Points(stem+".tem"), lfpw.Points(stem+".pts")
		apart := geometry.Centre(ours[34:50]).Distance(geometry.Centre(theirs[36:48]))
		testenv.Near(t, row["photo"]+": the distance between the eyes found and meant", apart, 0, 0.2*landmark.Size(theirs))
	}
	if len(unflagged) < 50 {
		t.Errorf("only %d of 60 are not flagged", len(unflagged))
	}
}

func TestEverydayPhotosArePlacedUpsideDownAndFlaggedWhenCovered(t *testing.T) {
	t.Parallel()
	lfpw, dir := testcli.Shared(t, "data/lfpw"), t.TempDir()
	stems := []string{"image_0001", "image_0002", "image_0003", "image_0006"}
	want := map[string]landmark.Set{}
	for _, stem := range stems {
		f := face.Face{Image: lfpw.Picture(stem + ".jpg"), Points: lfpw.Points(stem + ".pts")}
		inverted := stimulus.Invert(f)
		want[stem] = inverted.Points
		testenv.Write(t, dir, "inverted/"+stem+".jpg", inverted.Image.JPEG(90))
		low, high := geometry.Bounds(f.Points[4:13]) // the lower jaw
		size := high.Sub(low)
		f.Image.Paste(photo.Filled(int(size.X), int(1.3*size.Y), 235).WithChannels(f.Image.Channels), int(low.X), int(low.Y-0.6*size.Y))
		testenv.Write(t, dir, "covered/"+stem+".jpg", f.Image.JPEG(90))
	}
	r := testcli.Run(t, 0, "landmarks", dir)
	for _, stem := range stems {
		ours, theirs := r.Points("inverted/"+stem+".tem"), want[stem]
		unit := geometry.Centre(theirs[36:42]).Distance(geometry.Centre(theirs[42:48]))
		testenv.Near(t, stem+": the error of an eye's corner", ours[34].Distance(theirs[36])/unit, 0, 0.15)
		testenv.Near(t, stem+": the error of a mouth's corner", ours[70].Distance(theirs[54])/unit, 0, 0.15)
		row := r.Row("photos.csv", "photo=covered/"+stem+".jpg")
		if row["status"] != "flagged" || !strings.Contains(row["note"], "the mouth seems to be covered") {
			t.Errorf("%s with its mouth covered is %s: %s", stem, row["status"], row["note"])
		}
	}
}
