package stats

import "math"

// Wilson is the 95% score interval of a share of n independent observations. It has a width at 0 and at 1 too.
func Wilson(share float64, n int) Interval {
	const z = 1.959964
	count := float64(n)
	middle := (share + z*z/(2*count)) / (1 + z*z/count)
	half := z * math.Sqrt(share*(1-share)/count+z*z/(4*count*count)) / (1 + z*z/count)
	return Interval{Low: max(0, middle-half), High: min(1, middle+half)}
}
