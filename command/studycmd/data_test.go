package studycmd_test

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
)

// These tests hold the program to the reference pipeline, on real photos. Those of one set of photos run in turn,
// so that its landmarks are placed once.

func TestNewsPhotosFollowTheReference(t *testing.T) {
	t.Parallel()
	people := testenv.Shared(t, "data/lfw-people")
	results := testcli.Run(t, 0, "study", people, "--models", "space,network,routes").Dir
	t.Run("the sweep", func(t *testing.T) { checkSweep(t, testcli.In(t, results)) })
	t.Run("the layers", func(t *testing.T) { checkLayers(t, testcli.In(t, results)) })
	t.Run("what is carried", func(t *testing.T) { checkCarried(t, testcli.In(t, results)) })
	t.Run("the routes", func(t *testing.T) {
		r := testcli.In(t, results)
		testenv.Near(t, "the component route", r.Row("models.csv", "model=component_route").Number("dprime"), 0.31, 0.1)
		testenv.Near(t, "the configural route", r.Row("models.csv", "model=configural_route").Number("dprime"), 0.54, 0.1)
	})
	t.Run("shuffled names", func(t *testing.T) { checkShuffled(t, people, testcli.In(t, results).Table("photos.csv")) })
}

func checkSweep(t *testing.T, r testcli.Folder) {
	sweep := r.Table("sweep.csv")
	for i, want := range testcli.Shared(t, "reference").Table("lfw-people-sweep.csv") {
		testenv.Near(t, want["model"]+" without "+want["removed"], sweep[i].Number("dprime"), want.Number("dprime"), 0.03)
	}
	for model, want := range map[string]float64{
		"shape_whitened": 1.33, "texture_whitened": 1.74, "identity_axes": 2.51, "shape_band": 1.14, "texture_band": 1.60,
	} {
		testenv.Near(t, model, r.Row("models.csv", "model="+model).Number("dprime"), want, 0.06)
	}
	band := r.Row("bands.csv", "model=texture", "first=9", "last=16")
	testenv.Near(t, "texture 9-16 alone", band.Number("dprime_only"), 0.93, 0.02)
	component := r.Row("components.csv", "model=texture", "component=9")
	testenv.Near(t, "texture 9's identity share", component.Number("identity_share"), 0.57, 0.02)
}

// checkCarried holds the first components to what their pictures show, and a band's share to NumPy's least squares.
func checkCarried(t *testing.T, r testcli.Folder) {
	for _, conditions := range []string{
		"model=shape component=1 measure=yaw",
		"model=shape component=2 measure=pitch",
		"model=shape component=4 measure=expression",
		"model=texture component=1 measure=luminance",
		"model=texture component=2 measure=light_right",
	} {
		const mostly = 2.0 / 3
		if row := r.Row("carries.csv", strings.Fields(conditions)...); row.Number("alone") < mostly {
			t.Errorf("got %v", row)
		}
	}
	identity := r.Row("carries.csv", "model=texture", "component=9", "measure=identity").Number("alone")
	testenv.Near(t, "identity", identity, r.Row("components.csv", "model=texture", "component=9").Number("identity_share"), 1e-5)

	const script = `import sys, numpy as np, pandas as pd
photos, scores, measures = (pd.read_csv(f"{sys.argv[1]}/{name}.csv", index_col="photo") for name in ["photos", "scores", "measures"])
first = photos.index[~photos.same_picture_as.fillna(photos.index.to_series()).duplicated()]
y = scores.loc[first, [f"texture{k}" for k in range(5, 9)]].to_numpy()
x = measures.loc[first].drop(columns="person").assign(one=1, square=lambda m: m.yaw**2).to_numpy()
print(1 - np.linalg.lstsq(x, y, rcond=None)[1].sum() / (len(x) - x.shape[1]) / y.var(axis=0, ddof=1).sum())`
	want := testenv.Must(strconv.ParseFloat(python(t, script, r.Dir), 64))(t)
	testenv.Near(t, "all measures", r.Row("carries_bands.csv", "model=texture", "first=5", "measure=measures").Number("alone"), want, 1e-5)
}

func checkLayers(t *testing.T, r testcli.Folder) {
	for _, want := range testcli.Shared(t, "reference").Table("lfw-people-layers.csv") {
		testenv.Near(t, want["layer"], r.Row("layers.csv", "layer="+want["layer"]).Number("dprime"), want.Number("dprime"), 0.05)
	}
	for conditions, want := range map[string]float64{
		"pairs=within model=shape removed=0":    0.23,
		"pairs=within model=shape removed=4":    0.40,
		"pairs=within model=texture removed=0":  0.25,
		"pairs=within model=texture removed=12": 0.53,
		"pairs=between model=shape removed=0":   0.04,
		"pairs=between model=shape removed=4":   0.17,
		"pairs=between model=texture removed=0": 0.07,
		"pairs=between model=texture removed=8": 0.22,
	} {
		testenv.Near(t, conditions, r.Row("rsa.csv", strings.Fields(conditions)...).Number("r"), want, 0.015)
	}
}

// checkShuffled gives the photos each other's names, after which no model can tell the people apart.
func checkShuffled(t *testing.T, dir string, photos []testcli.Record) {
	table := "photo,person\n"
	for i, other := range rand.New(rand.NewPCG(1, 1)).Perm(len(photos)) {
		table += filepath.Join(dir, photos[i]["photo"]) + "," + photos[other]["person"] + "\n"
	}
	shuffled := testcli.Run(t, 0, "study", testenv.Write(t, t.TempDir(), "shuffled.csv", table)).Says("Neither shape nor texture")
	for _, model := range shuffled.Table("models.csv") {
		testenv.Near(t, "shuffled "+model["model"], model.Number("dprime"), 0, 0.08)
	}
}

func TestAttributesOfStudioPhotos(t *testing.T) {
	t.Parallel()
	r := testcli.Run(t, 0, "study", testenv.Shared(t, "data/london-front"), "--models", "space")
	least := map[string]float64{"gender": 0.8, "attractiveness": 0.25}
	for _, row := range r.Table("attributes.csv", "first=1", "last=100") {
		oneIsMissing := row["missing"] == "1"
		if row.Number("value") < least[row["attribute"]] || oneIsMissing != (row["attribute"] == "age") {
			t.Errorf("got %v", row)
		}
	}
	chance := map[string]float64{"auc": 0.55, "r": 0.05}
	for _, row := range r.Table("attributes.csv") {
		if row.Number("chance") > chance[row["measure"]] {
			t.Errorf("the mean of the shuffles is above chance: %v", row)
		}
	}
}

func TestStudioPhotosOfOnePersonAreNoCopies(t *testing.T) {
	t.Parallel()
	checkNoCopies(t, testenv.Shared(t, "data/london-views"))
}

func checkNoCopies(t *testing.T, photos string) {
	r := testcli.Run(t, 0, "study", photos, "--models", "space")
	if len(r.Table("similarity.csv", "pair=duplicate")) > 0 {
		t.Errorf("%s: %s", photos, r.Stdout)
	}
}

func TestTheFirstShapeComponentIsTheView(t *testing.T) {
	t.Parallel()
	turnedHeads := testenv.Shared(t, "data/pointing04")
	r := testcli.Run(t, 0, "space", "project", turnedHeads)
	photos := r.Table("photos.csv")
	var views, scores []float64
	for i, row := range r.Table("scores.csv") {
		views = append(views, photos[i].Number("view"))
		scores = append(scores, row.Number("shape1"))
	}
	testenv.Near(t, "|r|", math.Abs(stat.Correlation(views, scores, nil)), 1, 0.05)
	checkNoCopies(t, turnedHeads)
}
