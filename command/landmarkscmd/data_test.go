package landmarkscmd_test

import (
	"strings"
	"testing"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/landmark"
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
