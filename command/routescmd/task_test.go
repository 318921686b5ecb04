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

func TestWhatAllStimuliShareMakesNoCondition(t *testing.T) {
	t.Parallel()
	mirrored := testcli.Run(t, 0, "make", "mirror", testfaces.Folder(t, 0, 4, 1)).Dir
	task := testcli.Run(t, 0, "task", "new", "oldnew", mirrored, "--targets", "2").Dir
	r := testcli.Run(t, 0, "routes", "oldnew", task, "--splits", "4", "--soft", "4", "--margin", "20").Says("as given")
	requireConditions(t, r, "blurred", "intact", "scrambled", "scrambled_blurred")
	if o := r.Options(); o["soft"] != 0.0 || o["margin"] != 0.0 {
		t.Errorf("run.json claims %v and %v", o["soft"], o["margin"])
	}

	blurred := testcli.Run(t, 0, "make", "blur", mirrored, "--sigma", "0,4").Dir
	r = testcli.Run(t, 0, "routes", "oldnew", blurred, "--as-is", "--targets", "2", "--splits", "4")
	requireConditions(t, r, "intact", "mirrored_blurred4")
}
