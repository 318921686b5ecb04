package landmarkscmd_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

func TestYawFollowsTheNominalView(t *testing.T) {
	t.Parallel()
	r := testcli.Run(t, 0, "landmarks", testenv.Shared(t, "data/pointing04"), "--where", "series=1")
	var yaws, views []float64
	miss := 0.0
	rows := r.Table("photos.csv")
	for _, row := range rows {
		yaws = append(yaws, row.Number("yaw"))
		views = append(views, row.Number("view"))
		miss += math.Abs(row.Number("yaw")-row.Number("view")) / float64(len(rows))
	}
	if correlation := stat.Correlation(yaws, views, nil); !(correlation >= 0.95 && miss < 7) {
		t.Errorf("r = %.3f, and yaw misses by %.1f degrees", correlation, miss)
	}
}

func TestPoseComesFromFilesAndSparesTheUsersColumns(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 1, 2)
	placed := testcli.Run(t, 0, "landmarks", photos)
	want := placed.Row("photos.csv", "photo=p0/0.png")
	if math.IsNaN(want.Number("yaw")) {
		t.Fatalf("no yaw in %v", want)
	}
	testenv.Write(t, photos, "photos.csv", []byte("photo,yaw\np0/0.png,left\np0/1.png,right\n"))
	read := testcli.Run(t, 0, "landmarks", photos, "--points", placed.Dir, "--where", "yaw=left")
	read.Row("photos.csv", "points_from=0.tem", "yaw=left", "measured_yaw="+want["yaw"], "pitch="+want["pitch"], "roll="+want["roll"])

	// A run's table, read again, keeps the user's column and gains no second set of angles.
	testenv.Write(t, photos, "again.csv", []byte(read.File("photos.csv")))
	again := testcli.Run(t, 0, "landmarks", testcli.In(t, photos).Path("again.csv"), "--where", "yaw=left")
	if row := again.Row("photos.csv", "yaw=left"); len(row) != len(read.Row("photos.csv")) {
		t.Errorf("the columns changed: %v", row)
	}
}
