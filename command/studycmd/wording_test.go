package studycmd_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

func requireIn(t *testing.T, r testcli.Result, file string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.File(file), text) {
			t.Errorf("%s lacks %q", file, text)
		}
	}
}

func TestAModelWithoutErrorIsAtCeilingEverywhere(t *testing.T) {
	t.Parallel()
	features := "photo,a,b,c\n"
	for i := range 5 {
		features += fmt.Sprintf("p0/%d.png,9,0,0.%d\np1/%d.png,0,9,0.%d\n", i, i, i, i)
	}
	file := testenv.Write(t, t.TempDir(), "features.csv", features)
	r := testcli.Run(t, 0, "study", testfaces.Folder(t, 0, 2, 5), "--models", "network", "--features", file).Says("at ceiling (at least ")
	for _, table := range []string{"models.csv", "layers.csv"} {
		row := r.Row(table, "auc=1", "ceiling=1", "high=Inf")
		if row.Number("low") <= 0 || row.Number("low") >= row.Number("dprime") {
			t.Errorf("%s has %v", table, row)
		}
	}
	requireIn(t, r, "report.html", "at ceiling (at least ", "only a lower bound")
}

func TestAnExcludedPhotoIsNotCountedAsSkipped(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 1, 3)
	testenv.Write(t, photos, "photos.csv", "photo,exclude\np0/0.png,\np0/1.png,\np0/2.png,yes\n")
	r := testcli.Run(t, 0, "study", photos, "--models", "network")
	requireIn(t, r, "report.html", "We had excluded 1 other photo beforehand.", "Excluded photos", "RGB levels from 0 to 255.")
	for _, wrong := range []string{"1 skipped", "could not be used", "minus [0]"} {
		if strings.Contains(r.Stdout+r.Stderr+r.File("report.html"), wrong) {
			t.Errorf("it says %q", wrong)
		}
	}
}
