package routescmd_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

type bounds struct{ low, high float64 }

var (
	high   = bounds{low: 0.97, high: 1}
	chance = bounds{low: 0.44, high: 0.58}
)

// requireAUCs takes bounds for cells that are named by condition and route.
func requireAUCs(t *testing.T, r testcli.Result, wanted map[string]bounds) {
	t.Helper()
	for cell, want := range wanted {
		condition, route, _ := strings.Cut(cell, " ")
		auc := r.Row("oldnew.csv", "condition="+condition, "route="+route).Number("auc")
		if auc < want.low || auc > want.high {
			t.Errorf("%s: the AUC is %v, want %v", cell, auc, want)
		}
	}
}

func requireConditions(t *testing.T, r testcli.Result, want ...string) {
	t.Helper()
	var got []string
	for _, row := range r.Table("oldnew.csv", "route=both") {
		got = append(got, row["condition"])
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("the conditions are %q, want %q", got, want)
	}
}

func TestTheRoutesComeApart(t *testing.T) {
	t.Parallel()
	human := testenv.Write(t, t.TempDir(), "human.csv", "Condition;d'\nScrambled and blurred;0,1\nupside down;1\n")
	r := testcli.Run(t, 0, "routes", "oldnew", testenv.Shared(t, "data/london-front"), "--blur", "2", "--human", human)
	r.Says("routes come apart", "very photo", `"upside_down" are not drawn`)
	requireAUCs(t, r, map[string]bounds{
		"scrambled component":          high,
		"blurred configural":           high,
		"scrambled configural":         chance,
		"blurred component":            chance,
		"scrambled_blurred component":  chance,
		"scrambled_blurred configural": chance,
	})
	between := r.Row("claims.csv", "measure=matches_between_people", "route=component")
	testenv.Near(t, "the matches between people", between.Number("value"), 5, 1)
	testenv.Near(t, "the matches in place", r.Row("claims.csv", "measure=scrambled_matches_in_place").Number("value"), 1, 0.05)
}

func TestTheConfiguralRouteSurvivesAShift(t *testing.T) {
	t.Parallel()
	r := testcli.Run(t, 0, "routes", "oldnew", testenv.Shared(t, "data/london-front"), "--blur", "2", "--shift", "4")
	requireAUCs(t, r, map[string]bounds{"blurred configural": high})
}

func TestTheRoutesRecogniseAnotherPhoto(t *testing.T) {
	t.Parallel()
	r := testcli.Run(t, 0, "routes", "oldnew", testenv.Shared(t, "data/london-views"), "--learn", "front", "--probe", "smiling")
	r.Says("another photo", "by construction")
	requireAUCs(t, r, map[string]bounds{"scrambled component": {low: 0.82, high: 1}, "blurred configural": {low: 0.93, high: 1}})
}

func TestOldNewOnFictionalPeople(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 4, 2)
	testcli.Run(t, 1, "routes", "oldnew", photos).Says("need 20 people, and 4 are usable")
	human := testenv.Write(t, t.TempDir(), "human.csv", "condition,group,dprime\nblurred,Familiar,1\nblurred,familiar,2\n")
	r := testcli.Run(t, 0, "routes", "oldnew", photos, "--targets", "2", "--blur", "3", "--same-photo", "--human", human)
	requireAUCs(t, r, map[string]bounds{"intact both": {low: 1, high: 1}})
	reportSays(t, r,
		"In each of 200 splits, 2 of the 4 people were learnt", "the very photo that was learnt", "a Gaussian of σ 3 pixels",
		"at ceiling (at least ",
		"Where the matches fall", "People's bars", fmt.Sprintf("%.1f", r.Row("parts.csv", "part=elsewhere").Number("features")))
	lead, _, _ := strings.Cut(r.File("report.html"), "<figure>")
	if strings.Count(lead, "<p>") != 2 || r.Row("oldnew.csv", "condition=intact", "route=both")["high"] != "Inf" {
		t.Error("the chart does not follow two sentences, or an interval at ceiling has an upper end")
	}
	if !strings.Contains(r.File("figures/oldnew.svg"), "<svg") {
		t.Error("there is no chart")
	}
}

// stimulusRow is the label and the history of each person's picture in one condition.
type stimulusRow struct {
	label string
	steps []history.Step
}

// finishedStimuli has four people with a picture for each row. Each row shows another photo of them.
func finishedStimuli(t *testing.T, rows ...stimulusRow) string {
	t.Helper()
	dir := testfaces.Folder(t, 0, 4, len(rows))
	table := "photo,condition,history\n"
	for person := range 4 {
		for k, row := range rows {
			past := strings.ReplaceAll(history.History{Steps: row.steps}.String(), `"`, `""`)
			table += fmt.Sprintf("p%d/%d.png,%s,\"%s\"\n", person, k, row.label, past)
		}
	}
	testenv.Write(t, dir, "photos.csv", table)
	return dir
}

func TestTheHistorySaysWhichStimuliAreLearnt(t *testing.T) {
	t.Parallel()
	control := []history.Step{{Operation: history.Blur, Neutral: true}}
	blurred := []history.Step{{Operation: history.Align, Neutral: true}, {Operation: history.Blur}}
	for name, test := range map[string]struct {
		learnt, other stimulusRow
		want          []string
	}{
		"a control with any label": {
			learnt: stimulusRow{label: "sharp", steps: control},
			other:  stimulusRow{label: "soft", steps: blurred},
			want:   []string{"intact", "soft"},
		},
		"labels that are swapped": {
			learnt: stimulusRow{label: "blurred", steps: control},
			other:  stimulusRow{label: "intact", steps: blurred},
			want:   []string{"blurred", "intact"},
		},
		"a lab's own stimuli": {
			learnt: stimulusRow{label: "Intact"},
			other:  stimulusRow{label: "masked"},
			want:   []string{"intact", "masked"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stimuli := finishedStimuli(t, test.other, test.learnt)
			r := testcli.Run(t, 0, "routes", "oldnew", stimuli, "--as-is", "--targets", "2", "--splits", "4")
			r.Says("stimuli as given")
			requireConditions(t, r, test.want...)
			requireAUCs(t, r, map[string]bounds{"intact both": {low: 1, high: 1}})
		})
	}
}

func TestStimuliThatHaveTheirConditionsTakeNoBlur(t *testing.T) {
	t.Parallel()
	stimuli := finishedStimuli(t, stimulusRow{}, stimulusRow{label: "noisy"})
	testcli.Run(t, 2, "routes", "oldnew", filepath.Join(stimuli, "photos.csv"), "--as-is", "--blur", "2").Says("do not apply")
}

func TestLabelsThatTheHistoryOverrulesAreNamed(t *testing.T) {
	t.Parallel()
	equated := []history.Step{{Operation: history.Equate, Neutral: true}}
	stimuli := finishedStimuli(t,
		stimulusRow{label: "happy", steps: equated},
		stimulusRow{label: "sad", steps: equated},
		stimulusRow{steps: []history.Step{{Operation: history.Negate}}})
	human := testenv.Write(t, t.TempDir(), "human.csv", "condition,dprime\nhappy,2\n")
	r := testcli.Run(t, 0, "routes", "oldnew", stimuli, "--as-is", "--targets", "2", "--splits", "4", "--human", human)
	r.Says("happy and sad all count as intact")
	requireConditions(t, r, "intact", "negate")
	if strings.Contains(r.Stdout+r.Stderr, "not drawn") {
		t.Error("people's results for an intact picture's label are not drawn")
	}
}
