package task

import (
	"slices"
	"testing"
)

// onALine has photos of different people, whose faces lie at some points of a line.
func onALine(points []float32, pairs ...Pair) *exchange {
	l := &looks{embeddings: map[int][]float32{}, sex: make([]string, len(points))}
	for i, point := range points {
		l.firstCopy = append(l.firstCopy, i)
		l.person = append(l.person, string(rune('a'+i)))
		l.embeddings[i] = []float32{point}
	}
	return &exchange{looks: l, pairs: pairs, taken: map[Pair]bool{}, personUses: map[string]int{}}
}

func TestFoilsAreExchangedForThoseWhoLookAlike(t *testing.T) {
	t.Parallel()
	points := []float32{0, 0.9, 0.1, 0.8, 0.2}
	for name, c := range map[string]struct {
		prepare func(*exchange)
		want    Pair
	}{
		"by likeness":        {prepare: func(*exchange) {}, want: ordered(0, 2)},
		"sex comes first":    {prepare: func(e *exchange) { e.sex = []string{"f", "m", "m", "f", ""} }, want: ordered(0, 3)},
		"never one person":   {prepare: func(e *exchange) { e.person[2] = "a" }, want: ordered(0, 3)},
		"never with a copy":  {prepare: func(e *exchange) { e.firstCopy[2] = 0 }, want: ordered(0, 1)},
		"never a pair twice": {prepare: func(e *exchange) { e.taken[ordered(1, 3)] = true }, want: ordered(0, 3)},
	} {
		e := onALine(points, ordered(0, 1), ordered(2, 3))
		c.prepare(e)
		e.swapPartners()
		if !slices.Contains(e.pairs, c.want) || len(photosIn(e.pairs)) != 4 {
			t.Errorf("%s: got %v", name, e.pairs)
		}
	}

	e := onALine(points, ordered(0, 1))
	e.spares = []int{2, 4}
	e.personUses = map[string]int{"a": 1, "b": 1, "c": 1}
	e.mostUses = 1
	e.improve(t.Context())
	if e.pairs[0] != ordered(0, 4) {
		t.Errorf("the closest spare whose person is not yet shown is 4; got %v", e.pairs)
	}
}
