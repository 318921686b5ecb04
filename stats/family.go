package stats

import "iter"

// MaxCompared is the most levels that are all compared with each other.
const MaxCompared = 12

// NoBaseline makes Pairwise compare all pairs.
const NoBaseline = -1

// Pairs yields each of so many levels with the baseline or, with NoBaseline, with every later one.
func Pairs(levels, baseline int) iter.Seq2[int, int] {
	return func(yield func(a, b int) bool) {
		for a := range levels {
			for b := range levels {
				wanted := baseline == NoBaseline && a < b || b == baseline && a != b
				if wanted && !yield(a, b) {
					return
				}
			}
		}
	}
}

// Pairwise tests the Pairs of some levels, and names each test.
func Pairwise(names []string, baseline int, test func(a, b int) TTest) []TTest {
	var family []TTest
	for a, b := range Pairs(len(names), baseline) {
		t := test(a, b)
		t.A, t.B = names[a], names[b]
		family = append(family, t)
	}
	return family
}

// Outcomes counts the answers to a question of yes or no.
type Outcomes struct {
	Hits              int
	Misses            int
	FalseAlarms       int
	CorrectRejections int
}

// Add counts one trial.
func (o *Outcomes) Add(signal, saidYes bool) {
	switch {
	case signal && saidYes:
		o.Hits++
	case signal:
		o.Misses++
	case saidYes:
		o.FalseAlarms++
	default:
		o.CorrectRejections++
	}
}

// Sensitivity is YesNo of the counts.
func (o Outcomes) Sensitivity() (dPrime, criterion float64) {
	return YesNo(float64(o.Hits), float64(o.Hits+o.Misses), float64(o.FalseAlarms), float64(o.FalseAlarms+o.CorrectRejections))
}
