// Package study holds the analyses of Andrews et al. (2023), as values.
package study

import (
	"math"
	"slices"

	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/stats"
)

const (
	// Resamples is the number of bootstrap resamples behind an interval.
	Resamples = 1000
	// Splits is how often the people are halved to choose a cut on one half and score it on the other.
	Splits = 25
	// ManyPeople is the number of people with repeated photos from which results speak of people in general.
	ManyPeople = 10
)

// Estimate is how well similarities tell same-person pairs from different-person pairs.
type Estimate struct {
	AUC, DPrime    float64
	stats.Interval // of d'; High is infinite where it reaches the ceiling

	replicates []float64   // d' in each resample
	halves     []rsa.Tally // of each split in turn
}

// Difference is one d' minus another, with its interval over the same resamples.
type Difference struct {
	DPrime float64
	stats.Interval
}

// Judge scores any similarities of one set of photos, always on the same resamples.
type Judge struct {
	*rsa.Design
	// General is true where there are ManyPeople. Intervals then resample people, and otherwise each person's photos.
	General bool

	ceiling       ceiling
	halves, draws [][]uint8
	weightings    *rsa.Weightings // all ones, then the halves, then the draws
}

// NewJudge needs a design that is Comparable.
func NewJudge(design *rsa.Design, seed uint64) *Judge {
	j := &Judge{Design: design, General: design.PairedPeople() >= ManyPeople}
	j.ceiling = j.findCeiling()
	units, weigh, strata := len(j.Person), design.WeighPhotos, make([][]int, j.People)
	if j.General {
		units, weigh, strata = j.People, design.WeighPeople, j.peopleByPairing()
		j.halves = halves(strata, units, seed)
	} else {
		for i, person := range j.Person {
			if person >= 0 {
				strata[person] = append(strata[person], i)
			}
		}
	}
	for b := range Resamples {
		random, counts := stats.Random(seed, "resample", b), make([]uint8, units)
		for _, members := range strata {
			for range members {
				counts[members[random.IntN(len(members))]]++
			}
		}
		j.draws = append(j.draws, counts)
	}
	j.weightings = weigh(slices.Concat([][]uint8{slices.Repeat([]uint8{1}, units)}, j.halves, j.draws))
	return j
}

// peopleByPairing parts the people who have repeated photos from the rest, so that every half and resample has its share of them.
func (j *Judge) peopleByPairing() [][]int {
	strata := make([][]int, 2)
	for person, paired := range j.Paired {
		if paired {
			strata[0] = append(strata[0], person)
		} else {
			strata[1] = append(strata[1], person)
		}
	}
	return strata
}

// halves returns, for each split, the weights of one half and then of the other.
func halves(strata [][]int, units int, seed uint64) (weights [][]uint8) {
	for split := range Splits {
		random, both := stats.Random(seed, "split", split), [][]uint8{make([]uint8, units), make([]uint8, units)}
		for _, members := range strata {
			for k, m := range random.Perm(len(members)) {
				both[k%2][members[m]] = 1
			}
		}
		weights = append(weights, both...)
	}
	return weights
}

// Estimate gives d' with its 95% interval.
func (j *Judge) Estimate(similarity rsa.Pairs) Estimate {
	ranking := j.Rank(similarity)
	tallies, whole := ranking.Tallies(j.weightings)
	if j.Sampled() {
		whole = ranking.Tally()
	}
	e := Estimate{AUC: whole.AUC(), DPrime: whole.DPrime(), halves: tallies[1 : 1+len(j.halves)]}
	shift := 0.0
	if j.Sampled() {
		shift = e.DPrime - stats.DPrime(tallies[0].AUC(), whole.Comparisons)
	}
	for _, tally := range tallies[1+len(j.halves):] {
		e.replicates = append(e.replicates, stats.DPrime(tally.AUC(), whole.Comparisons)+shift)
	}
	limits := ceiling{comparisons: whole.Comparisons, bound: j.ceiling.bound}
	e.Interval = limits.open(e.AUC, j.interval(e.replicates))
	return e
}

func (j *Judge) interval(replicates []float64) stats.Interval {
	if j.Counts[rsa.Same] < 2 { // every resample has the same pair
		return stats.Interval{Low: math.NaN(), High: math.NaN()}
	}
	if j.General {
		return stats.Percentiles(replicates, j.PairedPeople())
	}
	return stats.Percentiles(replicates, 0)
}

// Minus compares two of this judge's estimates.
func (j *Judge) Minus(a, b Estimate) Difference {
	differences := make([]float64, len(a.replicates))
	for i := range differences {
		differences[i] = a.replicates[i] - b.replicates[i]
	}
	d := Difference{DPrime: a.DPrime - b.DPrime, Interval: j.interval(differences)}
	// Resamples cannot show how far beyond the ceiling a d' lies, so the ends then come from those of the two intervals.
	if math.IsInf(a.High, 1) || math.IsInf(b.High, 1) {
		d.Low = min(d.Low, a.Low-b.High)
		d.High = max(d.High, a.High-b.Low)
	}
	return d
}

// best is the place of the first largest value. NaN is the smallest.
func best(n int, value func(int) float64) (at int) {
	for i := range n {
		if value(i) > value(at) || math.IsNaN(value(at)) {
			at = i
		}
	}
	return at
}
