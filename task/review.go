package task

import (
	"cmp"
	"database/sql"
	"slices"
	"strings"
)

// Doubt is a typed name that the matcher cannot settle.
type Doubt struct {
	Answer
	Aliases []string `json:"aliases"`
	Times   int      `json:"times"`
	Verdict Verdict  `json:"verdict"` // the reviewer's
}

// Doubts lists everyone's, decided or not.
func (s *Store) Doubts() ([]Doubt, error) {
	if !typedNames.In(s.task.Settings) {
		return []Doubt{}, nil
	}
	participants, err := s.Participants()
	if err != nil {
		return nil, err
	}
	decisions, err := s.decisions()
	if err != nil {
		return nil, err
	}
	return s.task.doubts(participants, decisions), nil
}

// Undecided lists the doubts that bear on the results and await the reviewer.
func (r *Results) Undecided() []Doubt {
	if !typedNames.In(r.Task.Settings) {
		return nil
	}
	finished := slices.DeleteFunc(slices.Clone(r.Participants), func(p *Participant) bool { return !p.Finished() })
	return slices.DeleteFunc(r.Task.doubts(finished, r.decisions), func(d Doubt) bool { return d.Verdict != Unsettled })
}

// doubts are ordered by person and text, so that their order says nothing of condition or participant.
func (t *Task) doubts(participants []*Participant, decisions map[Answer]bool) []Doubt {
	automatic := NewNames(t.Aliases, nil)
	times := map[Answer]int{}
	for _, p := range participants {
		for _, r := range p.Responses {
			s := p.Plan[r.Trial].Stimuli[0]
			if r.Text != "" && !s.Foil && automatic.Judge(s.Person, r.Text) == Unsettled {
				times[NewAnswer(s.Person, r.Text)]++
			}
		}
	}
	reviewed := NewNames(t.Aliases, decisions)
	doubts := []Doubt{}
	for answer, count := range times {
		doubts = append(doubts, Doubt{
			Answer:  answer,
			Aliases: slices.Compact(slices.Sorted(slices.Values(t.Aliases[answer.Person]))),
			Times:   count,
			Verdict: reviewed.Judge(answer.Person, answer.Text),
		})
	}
	slices.SortFunc(doubts, func(a, b Doubt) int {
		return cmp.Or(strings.Compare(a.Person, b.Person), strings.Compare(a.Text, b.Text))
	})
	return doubts
}

// Decide keeps a reviewer's decision, in place of any earlier one.
func (s *Store) Decide(answer Answer, correct bool) error {
	return s.change(func(tx *sql.Tx) error {
		return execute(tx, "INSERT OR REPLACE INTO decisions VALUES (?, ?, ?)", answer.Person, answer.Text, correct)
	})
}

func (s *Store) decisions() (map[Answer]bool, error) {
	decisions := map[Answer]bool{}
	err := eachRow(s.db, "SELECT person, answer, correct FROM decisions", nil, func(row *sql.Rows) error {
		var answer Answer
		var correct bool
		err := row.Scan(&answer.Person, &answer.Text, &correct)
		decisions[answer] = correct
		return err
	})
	return decisions, err
}
