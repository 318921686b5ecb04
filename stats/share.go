package stats

import "math"

// BetweenShare is 1 - within-group variance / total variance, the first divided by values minus groups and the
// second by values minus one. It is near 0, or below, when groups do not matter. A group below 0 is left out.
// It is NaN without two groups, one of them with two values.
func BetweenShare(values []float64, group []int) float64 {
	type members struct{ sum, count float64 }
	sums := make(map[int]members, len(group))
	var sum, count, within, total float64
	for i, g := range group {
		if g >= 0 {
			own := sums[g]
			sums[g], sum, count = members{own.sum + values[i], own.count + 1}, sum+values[i], count+1
		}
	}
	groups := float64(len(sums))
	if groups < 2 || count == groups {
		return math.NaN()
	}
	for i, g := range group {
		if g >= 0 {
			ofGroup := sums[g]
			own, all := values[i]-ofGroup.sum/ofGroup.count, values[i]-sum/count
			within, total = within+own*own, total+all*all
		}
	}
	return 1 - (within/(count-groups))/(total/(count-1))
}
