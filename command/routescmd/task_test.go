package routescmd_test

import (
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testfaces"
)

func oldNewTask(t *testing.T) string {
	t.Helper()
	return testcli.Run(t, 0, "task", "new", "oldnew", testfaces.Folder(t, 0, 4, 2), "--targets", "2").Dir
}

func TestATasksLearntPictureIsNoIntactProbeBesideOtherPhotos(t *testing.T) {
	t.Parallel()
	r := testcli.Run(t, 0, "routes", "oldnew", oldNewTask(t), "--targets", "2").Says("no intact result")
	requireConditions(t, r, "blurred", "scrambled", "scrambled_blurred")
}

func TestTheRecordHasTheValuesThatATaskOverrides(t *testing.T) {
	t.Parallel()
	r := testcli.Run(t, 0, "routes", "oldnew", oldNewTask(t), "--targets", "7", "--splits", "4")
	if o := r.Options(); o["as_is"] != true || o["targets"] != 2.0 {
		t.Errorf("got %v", o)
	}
	reportSays(t, r, "2 of the 4 people were learnt", "only scaled to 256")
}
