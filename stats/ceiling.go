package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// lowerTail is what a 95% interval leaves below it.
const lowerTail = 0.025

// CeilingBound is the lower end of the 95% interval of d' where every one of some independent signals exceeded every
// one of some independent noises. It is the d' at which that happens in 2.5% of samples, if both are normal with one
// variance. Resampling cannot give it, since no resample of such data has an error either.
func CeilingBound(signals, noises int) float64 {
	const tolerance = 1e-6
	low, high := -10.0, 15.0
	for high-low > tolerance {
		middle := (low + high) / 2
		if chanceOfNoError(middle, float64(signals), float64(noises)) < lowerTail {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// chanceOfNoError integrates, over the place of the highest noise, the chance that all signals lie above it.
func chanceOfNoError(dPrime, signals, noises float64) float64 {
	const (
		reach = 8.0
		step  = 0.05
	)
	normal := distuv.UnitNormal
	sum := 0.0
	for x := -reach; x < reach; x += step {
		highestNoise := noises * normal.Prob(x) * math.Pow(normal.CDF(x), noises-1)
		sum += highestNoise * math.Pow(normal.CDF(dPrime-x), signals) * step
	}
	return sum
}

// AtCeiling reports whether there were trials of both kinds, and no error.
func (o Outcomes) AtCeiling() bool {
	return o.Hits > 0 && o.CorrectRejections > 0 && o.Misses == 0 && o.FalseAlarms == 0
}

// CeilingBound is the lower end of the 95% interval of d' for outcomes AtCeiling: the least d' at which, with the best
// criterion, so many trials show no error in 2.5% of samples.
func (o Outcomes) CeilingBound() float64 {
	const steps = 1000
	least := math.Inf(1)
	for step := 1.0; step < steps; step++ {
		// The rates' powers multiply to the tail, and share says how much of that falls to the signals.
		share := step / steps
		hitRate := math.Pow(lowerTail, share/float64(o.Hits))
		rejectionRate := math.Pow(lowerTail, (1-share)/float64(o.CorrectRejections))
		least = min(least, distuv.UnitNormal.Quantile(hitRate)+distuv.UnitNormal.Quantile(rejectionRate))
	}
	return least
}
