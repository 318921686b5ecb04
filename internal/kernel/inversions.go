package kernel

import "math"

const (
	// MaxWeight is the largest weight of a unit.
	MaxWeight = math.MaxInt8
	// weightings is the number that Inversions works through at once.
	weightings = 128
)

// Weights gives each of some units a whole weight under each of many weightings.
type Weights struct {
	// One and Zero are two further units, which weigh that throughout.
	One, Zero int32

	count   int
	blocks  [][][weightings]uint8 // by unit
	couples int32                 // of events, whose summed weight fits in 16 bits
}

// NewWeights takes at least one weighting, each with a weight for every unit.
func NewWeights(all [][]uint8) *Weights {
	units, largest := len(all[0]), 1
	w := &Weights{One: int32(units), Zero: int32(units + 1), count: len(all)}
	for k, weighting := range all {
		if k%weightings == 0 {
			w.blocks = append(w.blocks, make([][weightings]uint8, units+2))
		}
		block := w.blocks[k/weightings]
		for unit, weight := range weighting[:units] {
			block[unit][k%weightings], largest = weight, max(largest, int(weight))
		}
		block[w.One][k%weightings] = 1
	}
	if largest > MaxWeight {
		panic("kernel: a weight is over MaxWeight")
	}
	w.couples = int32(math.MaxUint16 / (2 * largest * largest))
	return w
}

// Event is two units. Its weight is the product of theirs.
type Event struct{ A, B int32 }

// Run is a number of marked events and then of plain ones, both counted in couples. An event of Zero fills a couple up.
type Run struct{ Marked, Plain int32 }

// inversionSums has the weight of the marked events so far, and the result.
type inversionSums struct{ marked, total [weightings]float32 }

// Inversions returns, under each weighting, the sum over all plain events of their weight times that of the marked ones before them.
func (w *Weights) Inversions(events []Event, runs []Run) []float32 {
	short, couples, last := make([]Run, 0, len(runs)), 0, uint32(0)
	for _, r := range runs {
		if r.Marked < 0 || r.Plain < 0 {
			panic("kernel: a run has a negative length")
		}
		for couples += int(r.Marked) + int(r.Plain); r.Marked > w.couples; r.Marked -= w.couples {
			short = append(short, Run{Marked: w.couples})
		}
		for ; r.Plain > w.couples; r = (Run{Plain: r.Plain - w.couples}) {
			short = append(short, Run{r.Marked, w.couples})
		}
		short = append(short, r)
	}
	for _, e := range events[:2*couples] {
		last = max(last, uint32(e.A), uint32(e.B))
	}
	var totals []float32
	for _, block := range w.blocks {
		var sums inversionSums
		if _ = block[last]; active.inversions != nil && couples > 0 {
			active.inversions(&sums, &block[0][0], &events[0], &short[0], len(short))
		} else {
			inversionsGo(&sums, block, events, short)
		}
		totals = append(totals, sums.total[:]...)
	}
	return totals[:w.count]
}

func inversionsGo(sums *inversionSums, block [][weightings]uint8, events []Event, runs []Run) {
	next := func(couples int32) (sum [weightings]uint16) {
		for _, e := range events[:2*couples] {
			a, b := &block[e.A], &block[e.B]
			for j := range sum {
				sum[j] += uint16(a[j]) * uint16(b[j])
			}
		}
		events = events[2*couples:]
		return sum
	}
	for _, r := range runs {
		marked, plain := next(r.Marked), next(r.Plain)
		for j := range marked {
			sums.marked[j] += float32(marked[j])
			sums.total[j] += sums.marked[j] * float32(plain[j])
		}
	}
}
