package taskcmd_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/task"
)

func TestASecondLookIsLeftOutOnlyWhereLookingIsLimited(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 3, 1)
	for _, c := range []struct {
		settings []string
		analysed int
	}{
		{analysed: 3},
		{settings: []string{"exposure_ms = 100"}, analysed: 2},
		{settings: []string{"deadline_ms = 900"}, analysed: 2},
		{settings: []string{"exposure_ms = 100", "exclude_second_looks = false"}, analysed: 3},
	} {
		folder := newTask(t, "categorise", photos, "--labels", "young,old")
		edit(t, folder, c.settings...)
		takePart(t, folder, task.Arrival{ID: "ann"}, func(k int, _ task.Trial, r *task.Response) { r.Repeated = k == 1 })
		results := analyse(t, folder)
		hasRows(t, results.Folder, "trials.csv", map[string]int{"analysed=1": c.analysed, "trial=2;repeated=1": 1})
		if c.analysed == 2 {
			results.Row("exclusions.csv", "reason=the pictures were shown again after a reload")
			holds(t, results.File("report.html"), "We left out 1 trial whose pictures a reload")
		}
	}
}

func TestAFaceThatWasStudiedAgainIsNotScored(t *testing.T) {
	t.Parallel()
	folder := newTask(t, "oldnew", testfaces.Folder(t, 0, 4, 1), "--targets", "2", "--conditions", "intact")
	var again string
	takePart(t, folder, task.Arrival{ID: "ann"}, func(k int, trial task.Trial, r *task.Response) {
		if trial.Phase == task.Study {
			*r = task.Response{Trial: r.Trial, Repeated: k == 0, LostFocus: k == 1}
		}
		if k == 0 {
			again = trial.Stimuli[0].Person
		}
	})
	results := analyse(t, folder)
	results.Row("trials.csv", "phase=test", "person="+again, "analysed=0", "excluded=the face was studied again after a reload")
	results.Row("cells.csv", "hits=1", "misses=0", "correct_rejections=2")
	holds(t, results.File("exclusions.csv"), "its test trial is left out", "its test trial still counts")
}

func TestAReloadNeitherEndsABreakNorStartsItAnew(t *testing.T) {
	t.Parallel()
	folder := newTask(t, "rate", testfaces.Folder(t, 0, 3, 1), "--question", "Kind?")
	edit(t, folder, "fixation_ms = 0", "blocks = 3", "break_seconds = 3600")
	links, _ := serve(t, folder)
	b := testbrowser.Visit(t, links["participants"]+"?participant=ann", testbrowser.Phone)
	tap(b, "I agree", "Start")
	awaitStimulus(b)
	b.Tap(testbrowser.Button("4"))
	awaitScreen(b, "resting")
	b.Do(chromedp.Reload())
	awaitScreen(b, "resting")

	beforeEachPage(b, "const now = Date.now; Date.now = () => now() + 3600_000")
	b.Do(chromedp.Reload())
	tap(b, "Continue")
	awaitStimulus(b)
	b.Tap(testbrowser.Button("4"))
	awaitScreen(b, "resting")
}
