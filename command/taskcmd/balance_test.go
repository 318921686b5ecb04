package taskcmd_test

import (
	"fmt"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/task"
)

func TestANewcomerTakesThePlaceOfSomeoneWhoIsExcluded(t *testing.T) {
	t.Parallel()
	folder := unansweredTask(t, "task-naming")
	testenv.Write(t, folder.Dir, "task.toml", folder.File("task.toml")+"\nattention_checks = 1\nexclude_failed_checks = 1\n")
	for k := range 4 {
		takePart(t, folder, task.Arrival{ID: fmt.Sprint("s", k+1)}, func(_ int, trial task.Trial, r *task.Response) {
			if k == 1 && trial.Purpose == task.Attention {
				r.Choice = 3 - trial.Right
			}
		})
	}
	hasRows(t, analyse(t, folder).Folder, "participants.csv", map[string]int{
		"participant=s2;list=2;failed_checks=1": 1, "participant=s3;list=2": 1, "participant=s4;list=1": 1,
	})
}

func TestPracticeLeavesTheTargetInHalfOfTheLineUps(t *testing.T) {
	t.Parallel()
	folder := newTask(t, "choose", testfaces.Folder(t, 0, 8, 2), "--lineup", "4", "--absent")
	edit(t, folder, "practice_trials = 4")
	takePart(t, folder, task.Arrival{ID: "ann"}, nil)
	takePart(t, folder, task.Arrival{ID: "bob"}, nil)
	results := analyse(t, folder)
	hasRows(t, results.Folder, "trials.csv", map[string]int{
		"phase=test": 8, "participant=ann;phase=test;answer=absent": 2, "participant=bob;phase=test;answer=absent": 2,
	})
	holds(t, results.File("report.html"), "Each of 4 trials")
}
