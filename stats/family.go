package stats

import (
	"math"
	"slices"
)

// MaxCompared is the most levels that are all compared with each other.
const MaxCompared = 12

// NoBaseline makes Pairwise compare all pairs.
const NoBaseline = -1

// Pairwise tests every level against the baseline's or, with NoBaseline, against every later one. It names each test.
func Pairwise(names []string, baseline int, test func(a, b int) TTest) []TTest {
	var family []TTest
	for a := range names {
		for b := range names {
			if baseline == NoBaseline && a < b || b == baseline && a != b {
				t := test(a, b)
				t.A, t.B = names[a], names[b]
				family = append(family, t)
			}
		}
	}
	return family
}

// Complete returns the measures of the subjects who have every cell, with their groups numbered anew, and the places
// of the other subjects. Every subject needs a Group.
func (m Measures) Complete() (complete Measures, dropped []int) {
	complete = Measures{Within: m.Within, Between: m.Between}
	numbers := map[int]int{}
	for subject, values := range m.Values {
		if slices.ContainsFunc(values, math.IsNaN) {
			dropped = append(dropped, subject)
			continue
		}
		if _, seen := numbers[m.Group[subject]]; !seen {
			numbers[m.Group[subject]] = len(numbers)
		}
		complete.Values = append(complete.Values, values)
		complete.Group = append(complete.Group, numbers[m.Group[subject]])
	}
	return complete, dropped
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
