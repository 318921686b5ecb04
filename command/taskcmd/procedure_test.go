package taskcmd_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/task"
)

func opened(t *testing.T, folder testcli.Folder) *task.Task {
	t.Helper()
	return testenv.Must(task.Open(folder.Dir))(t)
}

// takePart answers every trial rightly in 500 ms. alter may change the response to the kth test trial or attention check.
func takePart(t *testing.T, folder testcli.Folder, arrival task.Arrival, alter func(k int, trial task.Trial, r *task.Response)) {
	t.Helper()
	store := testenv.Must(opened(t, folder).BeginStore(task.ResponsesFile))(t)
	defer store.Close()
	arrival.Token = fmt.Sprintf("%32s", arrival.ID)
	counts := map[task.Purpose]int{}
	var responses []task.Response
	for number, trial := range testenv.Must(store.Start(arrival, time.Now()))(t).Plan {
		r := task.Response{Trial: number, Choice: max(1, trial.Right), RT: 500}
		if alter != nil && trial.Purpose != task.Practice {
			alter(counts[trial.Purpose], trial, &r)
		}
		counts[trial.Purpose]++
		responses = append(responses, r)
	}
	testenv.Must(store.Respond(arrival.Token, time.Now(), responses...))(t)
}

func hasRows(t *testing.T, folder testcli.Folder, file string, counts map[string]int) {
	t.Helper()
	for conditions, want := range counts {
		if got := len(folder.Table(file, strings.Split(conditions, ";")...)); got != want {
			t.Errorf("%s has %d rows with %s, want %d", file, got, conditions, want)
		}
	}
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing", part)
		}
	}
}

func TestPracticeBlocksChecksAndRulesFromThePlanToTheMethods(t *testing.T) {
	t.Parallel()
	folder := newTask(t, "match", testfaces.Folder(t, 0, 7, 2), "--pairs", "12", "--foils", "random", "--repetitions", "2")
	edit(t, folder, "practice_trials = 2", "blocks = 4", "break_seconds = 5", "attention_checks = 2", "deadline_ms = 2000",
		"exposure_ms = 200", "interval_ms = 50", "mask_ms = 100", "between_trials_ms = 300",
		`opening_questions = ["age: How old? | 18 to 99", "group: Which? | A | B"]`,
		"exclude_faster_ms = 200", "exclude_lost_over = 25", "exclude_accuracy_below = 60", "exclude_failed_checks = 2")
	aged := func(id, age string) task.Arrival {
		return task.Arrival{ID: id, Answers: map[string]string{"age": age, "group": "B"}}
	}
	takePart(t, folder, aged("ann", "20"), func(k int, trial task.Trial, r *task.Response) {
		switch {
		case k == 0:
			r.Choice = 3 - trial.Right // one test trial, and one check
		case k == 2:
			*r = task.Response{Trial: r.Trial, TimedOut: true}
		case k < 7 && k > 2: // with that, exactly 25%
			r.RT = 199
		}
	})
	takePart(t, folder, aged("bob", "30"), nil)
	wrongIn := func(purpose task.Purpose, count int) func(int, task.Trial, *task.Response) {
		return func(k int, trial task.Trial, r *task.Response) {
			if trial.Purpose == purpose && k < count {
				r.Choice = 3 - trial.Right
			}
		}
	}
	takePart(t, folder, aged("absent", "90"), wrongIn(task.Attention, 2))
	takePart(t, folder, aged("guessing", "90"), wrongIn("", 9))
	takePart(t, folder, aged("hasty", "90"), func(k int, _ task.Trial, r *task.Response) { r.RT = float64(194 + k) })

	results := analyse(t, folder).Says("5 of 5", "excluded 3 participants, which left 2; 5 of their 40 trials (12.5%)")
	hasRows(t, results.Folder, "trials.csv", map[string]int{
		"analysed=1": 35, "phase=practice": 10, "phase=attention;correct=0": 3, "participant=bob;block=4": 5,
		"participant=bob;repetition=2": 10, "timed_out=1;response=;correct=;rt_ms=;analysed=0": 1, "excluded=": 35,
	})
	testenv.Near(t, "14 of 15", results.Row("cells.csv", "participant=ann").Number("accuracy"), 14.0/15, 1e-6)
	results.Row("participants.csv", "participant=ann", "age=20", "answer_group=B", "failed_checks=1", "excluded=")
	results.Row("exclusions.csv", "participant=guessing", "reason=only 55.0% of trials were right")
	holds(t, results.File("report.html"), "M = 25.0, SD = 7.1", "2 practice trials with feedback", "left 10 different", "4 blocks",
		"a blank of 50 ms and a noise mask of 100 ms", "within 2000 ms", "responses faster than 200 ms")
	tested := results.Table("trials.csv", "phase=test")
	for _, practised := range results.Table("trials.csv", "phase=practice") {
		pair := []string{practised["photo"], practised["photo_b"]}
		again := func(row testcli.Record) bool {
			return slices.Contains(pair, row["photo"]) && slices.Contains(pair, row["photo_b"])
		}
		if slices.ContainsFunc(tested, again) {
			t.Errorf("feedback gave away the answer to %v", pair)
		}
	}

	made := opened(t, folder)
	for k, part := range made.Parts(made.Plan(0, 0, 0)) {
		for _, run := range part.Runs {
			if (run.Right > 0) != (k == 0) || (part.Rest != nil) != (k > 1) {
				t.Errorf("part %d is %+v", k, part)
			}
		}
	}
	exported := testcli.Run(t, 0, "task", "export", folder.Dir, "--for", "psychopy").Says("exclude_faster_ms")
	hasRows(t, exported.Folder, "list1_test_block3_repetition2.csv", map[string]int{"mask_ms=100;deadline_ms=2000": 5})
	hasRows(t, exported.Folder, "list1_practice_test.csv", map[string]int{"answer=same": 1, "answer=different": 1})
	holds(t, exported.File("list1_attention.csv"), "paying attention")

	edit(t, folder, "exclude_accuracy_below = 50")
	testcli.Run(t, 1, "task", "analyse", folder.Dir).Says("exclude_accuracy_below in task.toml")
}

func TestObserversTakeEveryKindWithItsWholeProcedure(t *testing.T) {
	t.Parallel()
	people := testfaces.Folder(t, 0, 6, 2)
	for _, c := range []struct {
		arguments []string
		tests     int
	}{
		{arguments: []string{"naming", people}, tests: 4},
		{arguments: []string{"oldnew", people, "--targets", "2", "--conditions", "blurred"}, tests: 4},
		{arguments: []string{"rate", people, "--question", "Kind?", "--pairs", "5", "--repetitions", "2"}, tests: 10},
		{arguments: []string{"categorise", people, "--labels", "a,b"}, tests: 12},
		{arguments: []string{"choose", people, "--question", "Kinder?", "--trials", "6"}, tests: 6},
		{arguments: []string{"choose", people, "--odd-one-out", "--trials", "6"}, tests: 6},
		{arguments: []string{"choose", people, "--lineup", "3", "--absent"}, tests: 4},
	} {
		folder := newTask(t, c.arguments...)
		edit(t, folder, "practice_trials = 2", "blocks = 2", "attention_checks = 1", "deadline_ms = 700", `face_size = "5 degrees high"`)
		testcli.Ask(t, 0, "task", "simulate", folder.Dir, "--observer", "shape", "--participants", "6")
		results := testcli.Run(t, 0, "task", "analyse", folder.Dir, "--simulated")
		hasRows(t, results.Folder, "trials.csv", map[string]int{
			"phase=test": 6 * c.tests, "block=2": 3 * c.tests, "phase=attention;correct=1": 6, "timed_out=1;analysed=1": 0,
		})
		if len(results.Table("trials.csv", "timed_out=1")) == 0 {
			t.Errorf("nobody missed a deadline in %v", c.arguments)
		}
	}
}

func TestSettingsThatCannotBeHonouredAreRefusedWithTheReason(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, file, line, reason string }{
		{name: "task-sort", line: "deadline_ms = 900", reason: "a sort is one trial"},
		{name: "task-sort", line: `face_size = "5 mm high"`, reason: "enlarge and shrink"},
		{name: "task-naming", line: "repetitions = 2", reason: "known from its first trial"},
		{name: "task-oldnew", line: `block_by = "condition"`, reason: "only one condition"},
		{name: "task-oldnew", line: "practice_trials = 9", reason: "beside those for practice_trials"},
		{name: "task", line: "mask_ms = 100", reason: "needs an exposure_ms"},
		{name: "task", line: "interval_ms = 100", reason: "between_trials_ms"},
		{name: "task", line: "blocks = 99", reason: "99 blocks"},
		{name: "task", line: "exclude_accuracy_below = 0.6", reason: "a percentage"},
		{name: "task", line: "exclude_failed_checks = 1", reason: "attention_checks"},
		{name: "task", line: `opening_questions = ["How old are you?"]`, reason: "a name of one word"},
		{name: "task", line: `face_size = "6 degrees"`, reason: "6 degrees high"},
		{name: "task", file: task.PhrasesFile, line: `agre = "Ja"`, reason: "no phrase"},
		{name: "task", file: task.PhrasesFile, line: `pile = "Stapel {Nummer}"`, reason: "{number}"},
	} {
		folder := storedTask(t, c.name)
		if c.file == "" {
			testenv.Write(t, folder.Dir, task.SettingsFile, folder.File(task.SettingsFile)+c.line)
		} else {
			testenv.Write(t, folder.Dir, c.file, c.line)
		}
		_, err := task.Open(folder.Dir)
		testenv.Fails(t, err, c.reason)
	}
}

// withColumn gives each of some people's one photo a value in a column.
func withColumn(t *testing.T, column string, values ...string) string {
	t.Helper()
	dir := testfaces.Folder(t, 0, len(values), 1)
	rows := "photo,person," + column + "\n"
	for k, value := range values {
		rows += fmt.Sprintf("p%d/0.png,p%[1]d,%s\n", k, value)
	}
	testenv.Write(t, dir, "photos.csv", rows)
	return dir
}

func TestAFactorMayLieBetweenFaces(t *testing.T) {
	t.Parallel()
	photos := withColumn(t, "familiar", "yes", "yes", "yes", "yes", "no", "no", "no", "no")
	blurred := testcli.Run(t, 0, "make", "blur", photos, "--sigma", "0,3").Dir
	for _, arguments := range [][]string{
		{"naming", blurred, "--by", "familiar,condition", "--no-typing"},
		{"oldnew", photos, "--by", "familiar", "--targets", "4", "--conditions", "intact,blurred"},
	} {
		folder := newTask(t, arguments...)
		edit(t, folder, `block_by = "condition"`)
		testcli.Ask(t, 0, "task", "simulate", folder.Dir, "--observer", "shape", "--participants", "8", "--noise", "2")
		results := testcli.Run(t, 0, "task", "analyse", folder.Dir, "--simulated").Says("familiar × condition")
		hasRows(t, results.Folder, "cells.csv", map[string]int{"trials=2": 8 * 4})
		for _, condition := range opened(t, folder).Conditions {
			hasRows(t, results.Folder, "trials.csv", map[string]int{"block=1;condition=" + condition: 8})
		}
	}
}

func TestColumnsThatTheDesignRestsOnAreFrozen(t *testing.T) {
	t.Parallel()
	photos := withColumn(t, "level", "101", "101", "202", "303")
	for _, arguments := range [][]string{
		{"categorise", photos, "--labels", "a,b", "--along", "level"},
		{"choose", photos, "--question", "Kinder?", "--paired-by", "level"},
	} {
		folder := newTask(t, arguments...)
		takePart(t, folder, task.Arrival{ID: "ann"}, nil)
		testenv.Write(t, folder.Dir, "photos.csv", strings.Replace(folder.File("photos.csv"), ",303,", ",404,", 1))
		testcli.Run(t, 1, "task", "analyse", folder.Dir).Says("the column level of photos.csv")
	}
}

func TestTheCompositeTaskFromOneFolder(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 4, 1)
	composites := testcli.Run(t, 0, "make", "composite", photos, "--bottoms", "2")
	folder := newTask(t, "match", composites.Dir, "--sequential")
	for _, pair := range folder.Table("pairs.csv") {
		a, b := composites.Row("photos.csv", "photo="+pair["photo_a"]), composites.Row("photos.csv", "photo="+pair["photo_b"])
		if a["bottom_person"] == b["bottom_person"] || a["condition"] != pair["condition"] || b["condition"] != pair["condition"] {
			t.Errorf("%v is paired with %v", a, b)
		}
	}
	edit(t, folder, `face_size = "40 mm wide"`) // which a misaligned face has only by sharing the scale
	for fooled, id := range []string{"ann", "bob", "cy"} {
		left := fooled + 1
		takePart(t, folder, task.Arrival{ID: id}, func(_ int, trial task.Trial, r *task.Response) {
			if trial.Right == task.Yes && trial.Condition == "composite_aligned" && left > 0 {
				r.Choice = task.No
				left--
			}
		})
	}
	// The differences are 25, 50 and 75, so t is 50 / (25 / √3).
	results := analyse(t, folder).Says("Same tops (% right)", "t(2) = ", "3.46")
	results.Row("cells.csv", "participant=ann", "condition=composite_aligned", "percent_right_same=75", "percent_right_different=100")
	hasRows(t, results.Folder, "trials.csv", map[string]int{"participant=ann;answer=same": 8, "participant=ann;answer=different": 8})
}
