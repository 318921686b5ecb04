package task

import (
	"cmp"
	"database/sql"
	"path/filepath"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/table"
)

// Doubt is a typed answer, as the reviewer sees it. Even one that the matcher has settled can be overruled.
type Doubt struct {
	Answer
	Aliases []string `json:"aliases"`
	Times   int      `json:"times"`
	// Verdict is the one that counts: the reviewer's if the answer is Decided, and otherwise the matcher's, which is Automatic.
	Verdict   Verdict `json:"verdict"`
	Automatic Verdict `json:"automatic"`
	Decided   bool    `json:"decided"`
}

// Doubts lists everyone's typed answers. It reads the aliases anew, since they may be added while the task is served.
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
	aliases, err := s.task.readAliases()
	if err != nil {
		return nil, err
	}
	return doubtsOf(participants, aliases, decisions), nil
}

// readAliases gives what Aliases would be if the task were opened now.
func (t *Task) readAliases() (map[string][]string, error) {
	rows, err := table.Read(filepath.Join(t.Dir, StimuliFile), table.WithColumns("person"))
	if err != nil {
		return nil, err
	}
	aliases := map[string][]string{}
	for _, row := range rows.Rows {
		person := rows.Cell(row, "person")
		aliases[person] = append(aliases[person], splitAliases(rows.Cell(row, "aliases"))...)
	}
	return aliases, nil
}

func splitAliases(cell string) []string {
	return strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(";|,", r) })
}

// Undecided lists the doubts that bear on the results and await the reviewer.
func (r *Results) Undecided() []Doubt {
	if !typedNames.In(r.Task.Settings) {
		return nil
	}
	finished := slices.DeleteFunc(slices.Clone(r.Participants), func(p *Participant) bool { return !p.Finished() })
	return slices.DeleteFunc(doubtsOf(finished, r.Task.Aliases, r.decisions), func(d Doubt) bool { return d.Verdict != Unsettled })
}

// doubtsOf orders the answers by person and text, so that their order says nothing of condition or participant.
func doubtsOf(participants []*Participant, aliases map[string][]string, decisions map[Answer]bool) []Doubt {
	times := map[Answer]int{}
	for _, p := range participants {
		for _, r := range p.Responses {
			if p.Plan[r.Trial].Purpose != "" {
				continue
			}
			s := p.Plan[r.Trial].Stimuli[0]
			if strings.TrimSpace(r.Text) != "" && !s.Foil {
				times[NewAnswer(s.Person, r.Text)]++
			}
		}
	}
	automatic := NewNames(aliases, nil)
	doubts := []Doubt{}
	for answer, count := range times {
		d := Doubt{
			Answer:    answer,
			Aliases:   slices.Compact(slices.Sorted(slices.Values(aliases[answer.Person]))),
			Times:     count,
			Automatic: automatic.Judge(answer.Person, answer.Text),
		}
		d.Verdict = d.Automatic
		if correct, decided := decisions[answer]; decided {
			d.Verdict = rightIf(correct)
			d.Decided = true
		}
		doubts = append(doubts, d)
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
