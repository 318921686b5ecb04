package task

import (
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

func TestThoseUnknownInTheCheckAreDropped(t *testing.T) {
	t.Parallel()
	task := &Task{Kind: naming{}, Settings: Settings{}, Aliases: map[string][]string{"Ann": nil, "Bob": nil}, Conditions: []string{"c"}}
	typedNames.Set(task.Settings, true)
	p := &Participant{Done: 4}
	for k, trial := range []struct{ phase, person, typed string }{
		{Test, "Ann", "ann"},
		{Test, "Bob", "bob"},
		{Check, "Ann", "ann"},
		{Check, "Bob", "ann"},
	} {
		p.Plan = append(p.Plan, Trial{Phase: trial.phase, Stimuli: []Stimulus{{Person: trial.person}}, Condition: "c", Right: Yes})
		p.Responses = append(p.Responses, Response{Trial: k, Choice: Yes, Text: trial.typed, RT: float64(100 * (k + 1))})
	}
	results := Results{Task: task, Scored: task.score([]*Participant{p}, nil)}
	if cell := results.Rows()[0].Cells[0]; len(cell) != 1 || cell.Accuracy() != 1 || cell.RT() != 100 {
		t.Errorf("got %+v", cell)
	}
}

func TestAnOldNewTaskGivesItsTargetsAndSensitivities(t *testing.T) {
	t.Parallel()
	task := openStored(t, "task-oldnew")
	if got := testenv.Must(task.OldNewTargets())(t); got != 2 {
		t.Errorf("%d targets", got)
	}
	results := testenv.Must(task.Results(ResponsesFile))(t)
	all := results.Sensitivities()
	if len(all) != 12*2 || results.Unfinished() != 1 || all[0].Group != "unfamiliar" || all[1].Condition != "scrambled_blurred" {
		t.Errorf("got %v, and %d unfinished", all, results.Unfinished())
	}
	_, err := results.Judgements("it", func(s Stimulus) string { return s.Photo })
	testenv.Fails(t, err, "judges no pairs")
	_, err = openStored(t, "task-naming").OldNewTargets()
	testenv.Fails(t, err, "is a naming task")
}
