package stats_test

import (
	"math"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/stats"
)

// Bliss's (1935) beetles, whose textbook fit is −60.72 + 34.27 × dose, with an SE of 2.91.
func TestACurveFitsTheBeetles(t *testing.T) {
	t.Parallel()
	killed := []int{6, 13, 18, 28, 52, 53, 61, 60}
	exposed := []int{59, 60, 62, 56, 63, 59, 62, 60}
	var tallies []stats.Tally
	for k, dose := range []float64{1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839} {
		tallies = append(tallies, stats.Tally{Level: dose, Yes: killed[k], Trials: exposed[k]})
	}
	c := stats.FitCurve(tallies)
	testenv.Near(t, "slope", c.Slope, 34.27, 0.005)
	testenv.Near(t, "its error", c.SlopeSE, 2.91, 0.005)
	testenv.Near(t, "midpoint", c.Midpoint, 60.72/34.27, 0.0005)
	testenv.Near(t, "the curve there", c.At(c.Midpoint), 0.5, 1e-9)
}

func TestACurveSaysWhatItLacks(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		yes      []int
		shape    stats.CurveShape
		midpoint float64 // 0 for none
	}{
		{yes: []int{0, 2, 5, 8, 10}, shape: stats.Sloping, midpoint: 2},
		{yes: []int{0, 0, 10, 10, 10}, shape: stats.Step, midpoint: 1.5},
		{yes: []int{10, 10, 10, 4, 0}, shape: stats.Step, midpoint: 2 + 5.0/6},
		{yes: []int{0, 0, 0, 0, 8}, shape: stats.Step, midpoint: 3.625},
		{yes: []int{0, 5, 10, 10, 10}, shape: stats.Step, midpoint: 1},
		{yes: []int{0, 0, 0, 0, 3}, shape: stats.OffCentre},
		{yes: []int{0, 0, 1, 2, 4}, shape: stats.OffCentre},
		{yes: []int{5, 4, 6, 4, 5}, shape: stats.Flat},
		{yes: []int{10, 10, 10, 10, 10}, shape: stats.OneAnswer},
	} {
		var tallies []stats.Tally
		for level, yes := range c.yes {
			tallies = append(tallies, stats.Tally{Level: float64(level), Yes: yes, Trials: 10})
		}
		got := stats.FitCurve(tallies)
		if got.Shape != c.shape || math.IsNaN(got.Midpoint) != (c.midpoint == 0) || math.Abs(got.Midpoint-c.midpoint) > 1e-6 {
			t.Errorf("%v gave %+v", c.yes, got)
		}
	}
}
