package task

import (
	"fmt"

	"github.com/faceband/faceband/judgement"
)

// Likeness says how responses tell the similarity of pairs of pictures, in a kind that judges ByLikeness.
type Likeness struct {
	// Title says what a pair's mean is.
	Title string
	Of    func(Scored) []Alike
}

// Alike is one judgement of two pictures. A higher value is more alike.
type Alike struct {
	A, B  Stimulus
	Value float64
}

func (r *Results) likenesses(label string, name func(Stimulus) string) (*judgement.Data, error) {
	likeness := r.Task.Kind.Analysis(r.Task).Likeness
	var rows [][]string
	for _, s := range r.Included() {
		for _, pair := range likeness.Of(*s) {
			rows = append(rows, []string{s.Participant.ID, name(pair.A), name(pair.B), fmt.Sprint(pair.Value)})
		}
	}
	return judgement.FromRows(label, []string{"participant", "photo_a", "photo_b", "similarity"}, rows)
}

// Included has the test trials that count, participant by participant.
func (r *Results) Included() Cell {
	var included Cell
	for i := range r.Scored {
		if s := &r.Scored[i]; s.Analysed() {
			included = append(included, s)
		}
	}
	return included
}
