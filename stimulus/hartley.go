package stimulus

import (
	"math"

	"github.com/faceband/faceband/internal/kernel"
)

// stripWidth is the number of columns that are transformed at once. A strip of them stays in the processor's cache.
const stripWidth = 2 * kernel.Lanes

// hartley is a plan for the fast Hartley transform, H(k) = sum of x(t) (cos + sin)(2 pi k t / length), down the
// columns of a strip. It is the Fourier transform in real numbers: H(k) and H(-k) together have the power of the
// frequencies k and -k. Done twice, it gives the values back, times the length.
type hartley struct {
	stages [][]butterfly
}

// butterfly makes some frequencies of longer transforms as weighted sums of rows of shorter ones.
type butterfly struct {
	plan    *kernel.Plan
	factors []float32
	columns int
}

// newHartley takes a power of two.
func newHartley(length int) hartley {
	const widestRadix = 16
	var h hartley
	for short := 1; short < length; {
		radix := min(widestRadix, length/short)
		var stage []butterfly
		for k := range short/2 + 1 {
			stage = append(stage, newButterfly(k, short, radix, length/(short*radix)*stripWidth))
		}
		h.stages = append(h.stages, stage)
		short *= radix
	}
	return h
}

// newButterfly joins radix transforms of a short length, at the frequencies k and -k. Frequency f of the j-th
// lies in row f*radix+j, and frequency f of the result in row f. A row holds all the transforms of its stage side by side.
func newButterfly(k, short, radix, columns int) butterfly {
	frequencies := []int{k}
	if 2*k%short != 0 {
		frequencies = append(frequencies, short-k)
	}
	var taps []kernel.Tap
	for _, f := range frequencies {
		for j := range radix {
			taps = append(taps, kernel.Tap{In: int32(len(taps)), Weight: int32((f*radix + j) * columns)})
		}
	}
	var rows []kernel.Row
	factors := make([]float32, len(taps)*len(taps))
	for own, f := range frequencies {
		opposite := len(frequencies) - 1 - own
		for long := f; long < short*radix; long += short {
			first := len(rows) * len(taps)
			rows = append(rows, kernel.Row{In: int32(first), Out: int32(long * columns)})
			for j := range radix {
				sin, cos := math.Sincos(2 * math.Pi * float64(j*long) / float64(short*radix))
				factors[first+own*radix+j] += float32(cos)
				factors[first+opposite*radix+j] += float32(sin)
			}
		}
	}
	return butterfly{plan: kernel.NewPlan(kernel.Product, rows, taps, 1), factors: factors, columns: columns}
}

// transform works in place. spare is as long as the strip, and is overwritten.
func (h hartley) transform(strip, spare []float32) {
	from, to := strip, spare
	for _, stage := range h.stages {
		for _, b := range stage {
			b.plan.Run(&kernel.Operands{In: b.factors, Weights: from, PanelStride: kernel.Lanes, Out: to, Columns: b.columns})
		}
		from, to = to, from
	}
	if len(h.stages)%2 == 1 {
		copy(strip, spare)
	}
}
