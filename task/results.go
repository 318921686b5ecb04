package task

import (
	"fmt"
	"path/filepath"

	"github.com/faceband/faceband/judgement"
)

// Results is all that a task's file of responses holds.
type Results struct {
	Task         *Task
	Participants []*Participant
	// Scored has the responses, participant by participant.
	Scored []Scored
	// Files are the paths from which the results follow.
	Files []string

	decisions map[Answer]bool
}

// Results reads and scores a file of the task's folder, such as ResponsesFile. With nothing to score, the error is ErrNoResponses.
func (t *Task) Results(file string) (*Results, error) {
	store, err := t.OpenStore(file)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	participants, err := store.Participants()
	if err != nil {
		return nil, err
	}
	decisions, err := store.decisions()
	if err != nil {
		return nil, err
	}
	scored := t.score(participants, decisions)
	if len(scored) == 0 {
		return nil, t.noResponses()
	}
	return &Results{
		Task:         t,
		Participants: participants,
		Scored:       scored,
		Files:        []string{filepath.Join(t.Dir, file), filepath.Join(t.Dir, SettingsFile), filepath.Join(t.Dir, StimuliFile)},
		decisions:    decisions,
	}, nil
}

// Unfinished counts the participants who stopped, and so are in no result.
func (r *Results) Unfinished() int {
	n := 0
	for _, p := range r.Participants {
		if !p.Finished() {
			n++
		}
	}
	return n
}

// Excluded counts the participants who finished, and whom a rule keeps out of every result.
func (r *Results) Excluded() int {
	n := 0
	for _, p := range r.Participants {
		if p.Excluded != "" {
			n++
		}
	}
	return n
}

// Judgements turns the included trials into judgements of pairs, with photos named by name. Errors start with the label.
func (r *Results) Judgements(label string, name func(Stimulus) string) (*judgement.Data, error) {
	t := r.Task
	var columns []string
	switch t.Kind.Analysis(t).Judges {
	case PairByPair:
		columns = []string{"participant", "photo_a", "photo_b", "response"}
	case InPiles:
		columns = []string{"participant", "photo", "card", "pile"}
	case ByLikeness:
		return r.likenesses(label, name)
	default:
		return nil, fmt.Errorf("%s is a %s task, which judges no pairs; give a sort or a match task, "+
			"ratings of pairs, or choices of the odd one out", t.Dir, t.Kind.About().Name)
	}
	var rows [][]string
	for _, s := range r.Scored {
		if !s.Analysed() {
			continue
		}
		first := s.Stimuli[0]
		last := s.Stimuli[len(s.Stimuli)-1]
		rows = append(rows, []string{s.Participant.ID, name(first), name(last), s.Said})
	}
	return judgement.FromRows(label, columns, rows)
}

// Sensitivity is one participant's d′ in one condition. It is NaN for a condition that they were not shown.
type Sensitivity struct {
	Group, Condition string
	DPrime           float64
}

// Sensitivities goes through those who finished, and for each through the conditions.
func (r *Results) Sensitivities() []Sensitivity {
	var all []Sensitivity
	for _, row := range r.Rows() {
		for c, cell := range row.Cells {
			all = append(all, Sensitivity{Group: row.Participant.Group, Condition: r.Task.Conditions[c], DPrime: cell.DPrime()})
		}
	}
	return all
}

// OldNewTargets is the number of people whom each participant studies. A task without a study phase gives an error.
func (t *Task) OldNewTargets() (int, error) {
	studied := len(studiedIn(t.oneRun(t.sampleSeat())))
	if studied == 0 {
		return 0, fmt.Errorf("%s is a %s task; the model takes the folder of an oldnew task", t.Dir, t.Kind.About().Name)
	}
	return studied, nil
}

func studiedIn(plan []Trial) []Stimulus {
	var studied []Stimulus
	for _, trial := range plan {
		if trial.Phase == Study {
			studied = append(studied, trial.Stimuli...)
		}
	}
	return studied
}
