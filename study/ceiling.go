package study

import (
	"math"

	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/stats"
)

// AtCeiling reports whether no different-person pair was as alike as any same-person pair. DPrime then only reflects
// the number of pairs, and Low is what can be said.
func (e Estimate) AtCeiling() bool { return e.AUC == 1 }

// ceiling is how far a design can measure d'.
type ceiling struct {
	// comparisons caps d', as stats.DPrime says.
	comparisons float64
	// bound is the least d' that a result without any error supports.
	bound float64
}

// open mends an interval that reaches the cap. That end is no limit. And resampling so few errors would claim more
// than even a result without any supports, so the other end goes no nearer than the bound.
func (c ceiling) open(auc float64, resampled stats.Interval) stats.Interval {
	const rounding = 1e-6
	switch auc {
	case 1:
		return stats.Interval{Low: c.bound, High: math.Inf(1)}
	case 0:
		return stats.Interval{Low: math.Inf(-1), High: -c.bound}
	}
	highest := stats.DPrime(1, c.comparisons) - rounding
	if resampled.High >= highest {
		return stats.Interval{Low: min(resampled.Low, c.bound), High: math.Inf(1)}
	}
	if resampled.Low <= -highest {
		return stats.Interval{Low: math.Inf(-1), High: max(resampled.High, -c.bound)}
	}
	return resampled
}

// independentPairs counts how many pairs of each kind can be chosen so that no two of a kind share what is resampled:
// a person if the judge is General, and otherwise a picture.
func (j *Judge) independentPairs() (same, different int) {
	if j.General {
		return j.PairedPeople(), j.People / 2
	}
	pictures := make([]int, j.People)
	for _, person := range firstOfEachPicture(j.Design) {
		if person >= 0 {
			pictures[person]++
		}
	}
	all, most := 0, 0
	for _, own := range pictures {
		same += own / 2
		all += own
		most = max(most, own)
	}
	return max(1, same), max(1, min(all/2, all-most))
}

func (j *Judge) findCeiling() ceiling {
	return ceiling{
		comparisons: float64(j.Counts[rsa.Same]) * float64(j.Counts[rsa.Different]),
		bound:       stats.CeilingBound(j.independentPairs()),
	}
}
