package landmarkscmd_test

import (
	"path/filepath"
	"testing"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/landmark"
)

func TestMain(m *testing.M) { testcli.Main(m) }

func TestEveryFormatIsReadBack(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 2, 2)
	want := testcli.Run(t, 0, "landmarks", photos, "--layout", "ibug68").File("p1/0.tem")
	for _, format := range landmark.Formats {
		written := testcli.Run(t, 0, "landmarks", photos, "--layout", "ibug68", "--format", format.Name)
		sources := []string{written.Dir}
		if format.Many {
			sources = append(sources, written.Path("all_landmarks."+format.Name))
		}
		for _, source := range sources {
			read := testcli.Run(t, 0, "landmarks", photos, "--points", source).Says("(ibug68)", "files for 4")
			if read.File("p1/0.tem") != want {
				t.Errorf("%s gives other points", source)
			}
		}
	}
	fromBottom := testenv.Write(t, t.TempDir(), "dig.tps", "LM=3\n50 169\n150 169\n100 69\nIMAGE=C:\\faces\\p0\\0.png\n")
	p := testcli.Run(t, 0, "landmarks", filepath.Join(photos, "p0/0.png"), "--points", fromBottom).Points("0.tem")
	if p[0].Y != 50 || p[2].Y != 150 {
		t.Errorf("got %v", p)
	}
}

func TestPointsFromAListOfPeople(t *testing.T) {
	t.Parallel()
	photos, list := testenv.Shared(t, "data/london-front"), testenv.Shared(t, "data/landmark-files/london_first5.tps")
	r := testcli.Run(t, 3, "landmarks", photos, "--layout", "own132", "--points", list).Says("files for 5")
	if r.Points("001_03.tem")[0] != (geometry.Point{X: 565, Y: 632}) {
		t.Error("the first point is elsewhere")
	}
}

func TestShardsAddUpToTheWhole(t *testing.T) {
	t.Parallel()
	photos, points := testfaces.Folder(t, 0, 3, 2), t.TempDir()
	testcli.Run(t, 0, "landmarks", photos, "--points", "auto", "--shard", "2/2", "-o", points)
	testcli.Run(t, 1, "space", "project", photos, "--points", points).Says("--shard 1/2")
	testcli.Run(t, 0, "landmarks", photos, "--points", "auto", "--shard", "1/2", "-o", points)
	testcli.Run(t, 2, "landmarks", photos, "--shard", "0/2", "-o", points)
	scores := func(points string) string {
		return testcli.Run(t, 0, "space", "project", photos, "--points", points).File("scores.csv")
	}
	if scores(points) != scores("auto") {
		t.Error("the shards give other scores")
	}
}

// Version 0.1.0 wrote the folder, in two shards.
func TestALandmarkFolderOfFormat1OpensWhole(t *testing.T) {
	t.Parallel()
	stored := testcli.In(t, filepath.Join(testenv.Root(t), "testdata", "format1"))
	read := testcli.Run(t, 0, "landmarks", stored.Path("people"), "--points", stored.Path("points"), "--layout", "ibug68", "--format", "pts")
	read.Says("files for 2")
	for shard, name := range map[string]string{"shard-1": "fictional01/1.pts", "shard-2": "fictional02/1.pts"} {
		if read.File(name) != stored.File("points/"+shard+"/"+name) {
			t.Errorf("%s has other points", name)
		}
	}
}
