package taskcmd_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

func TestASimulatedExperimentFromPhotosToItsANOVA(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 10, 2)
	task := newTask(t, "naming", testcli.Run(t, 0, "make", "bands", photos, "--preset", "experiment2").Dir, "--check", photos)
	for _, row := range task.Table("photos.csv", "phase=check") {
		if !strings.HasSuffix(row["original"], "/1.png") {
			t.Errorf("the check shows %s, from which the stimuli were made", row["original"])
		}
	}
	testcli.Ask(t, 0, "task", "simulate", task.Dir, "--participants", "15")
	testcli.Run(t, 1, "task", "analyse", task.Dir).Says("no responses yet")
	results := testcli.Run(t, 0, "task", "analyse", task.Dir, "--simulated").
		Says("simulated", "The effect of condition", "remove_13-16 (M =", "remove_none (M =")

	for value, measure := range map[string]string{"correct": "accuracy", "rt_ms": "rt_ms"} {
		again := testcli.Ask(t, 0, "stats", "anova", results.Path("trials.csv"), "--json", "--value", value,
			"--within", "condition", "--subject", "participant")
		var summary struct{ Effects []struct{ F float64 } }
		testenv.Must(0, json.Unmarshal([]byte(again.Stdout), &summary))(t)
		reported := results.Row("statistics.csv", "measure="+measure, "test=condition").Number("statistic")
		testenv.Near(t, "F from trials.csv", summary.Effects[0].F, reported, 1e-4)
	}

	exported := testcli.Run(t, 0, "task", "export", task.Dir, "--for", "psychopy")
	if rows := exported.Table("list5_test.csv", "condition=remove_5-8"); len(rows) != 2 || exported.File(rows[0]["image_file"]) == "" {
		t.Errorf("got %v", rows)
	}
	testcli.Run(t, 0, "task", "export", task.Dir, "--for", "jspsych").File("list1_check.js")
	testcli.Run(t, 0, "task", "export", photos, "--for", "gorilla").Row("key.csv", "exported_from=p3/1.png", "person=p3")
}

func TestASpaceObserverRefusesScrambledPictures(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 3, 1)
	scrambled := testcli.Run(t, 0, "make", "scramble", photos)
	testenv.Write(t, scrambled.Dir, "photos.csv", strings.ReplaceAll(scrambled.File("photos.csv"), ",scrambled,", ",parts,"))
	oldNew := newTask(t, "oldnew", photos, "--targets=1", "--conditions=scrambled")
	for _, task := range []testcli.Folder{oldNew, newTask(t, "sort", scrambled.Dir), storedTask(t, "task-oldnew")} {
		for _, observer := range []string{"texture:9-100", "shape"} {
			testcli.Ask(t, 1, "task", "simulate", task.Dir, "--observer", observer).Says("it is scrambled", "needs whole faces")
		}
	}
	testcli.Ask(t, 0, "task", "simulate", oldNew.Dir, "--observer", "routes", "--participants", "2")

	onlyCalledSo := newTask(t, "naming", relabelled(t, "whole", "scrambled"))
	testcli.Ask(t, 0, "task", "simulate", onlyCalledSo.Dir, "--observer", "texture:9-100", "--participants", "2")
}
