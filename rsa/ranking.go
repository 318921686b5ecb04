package rsa

import (
	"math"
	"slices"

	"github.com/faceband/faceband/stats"
)

// Tally counts the comparisons of a Same pair with a Different one, and those that the
// Different pair wins by being the more alike. A tie counts a half.
type Tally struct{ Losses, Comparisons float64 }

// Plus pools two tallies.
func (t Tally) Plus(other Tally) Tally {
	return Tally{t.Losses + other.Losses, t.Comparisons + other.Comparisons}
}

// AUC is the area under the ROC curve, or NaN without a comparison.
func (t Tally) AUC() float64 { return 1 - t.Losses/t.Comparisons }

// DPrime is the sensitivity that the AUC amounts to.
func (t Tally) DPrime() float64 { return stats.DPrime(t.AUC(), t.Comparisons) }

// Ranking places any similarity among those of the Same pairs. Only those are sorted, and they are few.
type Ranking struct {
	design *Design
	values []float32
	sorted []float32
	// bounded is sorted and then infinity. A value's bucket gives a place in it before which all are lower.
	bounded             []float32
	lowest, scale, last float32
	starts              []int32
}

// Rank takes similarities of the design's photos, in its order. Missing pairs are left out.
func (d *Design) Rank(similarity Pairs) *Ranking {
	r := &Ranking{design: d, values: similarity.Values, sorted: make([]float32, 0, d.Counts[Same]+1)}
	for index, kind := range d.kinds {
		if kind == Same && !missing(r.values[index]) {
			r.sorted = append(r.sorted, r.values[index])
		}
	}
	slices.Sort(r.sorted)
	r.bounded = r.sorted[:len(r.sorted)+1]
	r.bounded[len(r.sorted)] = float32(math.Inf(1))
	buckets := min(16*len(r.sorted), 1<<20) + 1
	r.starts = make([]int32, buckets+1)
	if n := len(r.sorted); n > 0 && r.sorted[n-1]-r.sorted[0] > 1e-30 {
		r.lowest, r.scale, r.last = r.sorted[0], float32(buckets)/(r.sorted[n-1]-r.sorted[0]), float32(buckets-1)
	}
	for _, value := range r.sorted {
		r.starts[r.bucket(value)+1]++
	}
	for b := range buckets {
		r.starts[b+1] += r.starts[b]
	}
	return r
}

func missing(value float32) bool { return math.IsNaN(float64(value)) }

func (r *Ranking) bucket(value float32) int {
	place := (value - r.lowest) * r.scale
	if place < 0 {
		return 0
	}
	if place < r.last {
		return int(place)
	}
	return int(r.last)
}

// rankBatch values are ranked together. Short passes over them let the processor look many up at once.
const rankBatch = 1024

// doubleRanks gives each of a batch of values the number of Same pairs below it plus the number not above it.
func (r *Ranking) doubleRanks(ranks []int32, values []float32) {
	ranks, starts, bounded := ranks[:len(values)], r.starts, r.bounded
	for k, value := range values {
		ranks[k] = starts[r.bucket(value)]
	}
	for k, value := range values {
		below, passed := ranks[k], int32(0)
		if bounded[below] < value { // in this form it compiles to no branch
			passed = 1
		}
		below += passed
		if ranks[k] = 2 * below; bounded[below] <= value { // few buckets hold more than one
			ranks[k] += r.searchBucket(below, value)
		}
	}
}

// searchBucket is the part of a double rank that the value's bucket holds from a place on.
func (r *Ranking) searchBucket(from int32, value float32) int32 {
	rest := r.sorted[from:r.starts[r.bucket(value)+1]]
	below, _ := slices.BinarySearch(rest, value)
	notAbove, _ := slices.BinarySearch(rest, math.Nextafter32(value, math.MaxFloat32))
	return int32(below + notAbove)
}

// Tally compares every Same pair with every Different one.
func (r *Ranking) Tally() Tally {
	var doubleLosses, different int
	var ranks [rankBatch]int32
	for first := 0; first < len(r.values); first += rankBatch {
		values := r.values[first:min(len(r.values), first+rankBatch)]
		r.doubleRanks(ranks[:], values)
		for k, kind := range r.design.kinds[first:][:len(values)] {
			if kind == Different && !missing(values[k]) {
				doubleLosses, different = doubleLosses+int(ranks[k]), different+1
			}
		}
	}
	return Tally{float64(doubleLosses) / 2, float64(different) * float64(len(r.sorted))}
}
