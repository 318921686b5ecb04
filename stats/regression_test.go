package stats_test

import (
	"testing"

	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/stats"
)

// The answers are from NumPy's lstsq, and SciPy's linregress and f_oneway, on the first ten rows.
func TestRegressionAsInSciPy(t *testing.T) {
	t.Parallel()
	x := []float64{1, 4, 2, 8, 5, 7, 3, 9, 6, 2, 50}
	z := []float64{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 50}
	y := [][]float64{{2, 7, 1, 8, 2, 8, 1, 8, 4, 5, -50}}
	terms := [][]float64{x, z, x}
	pooled := stats.NewRegression(terms, y, []int{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1})
	grouped := stats.NewRegression(terms, y, []int{0, 0, 0, 1, 1, 1, 2, 2, 2, 2, -1})
	for name, c := range map[string]struct {
		fit  stats.Residual
		want float64
	}{
		"nothing":         {fit: pooled.Fit(nil), want: 80.4 / 9},
		"x":               {fit: pooled.Fit([]int{0}), want: 36.302496 / 8},
		"x twice, and z":  {fit: pooled.Fit([]int{0, 2, 1}), want: 35.404816 / 7},
		"groups":          {fit: grouped.Fit(nil), want: 69.666667 / 7},
		"groups, x and z": {fit: grouped.Fit([]int{0, 1}), want: 33.115131 / 5},
	} {
		testenv.Near(t, name, c.fit.Variance(0, 1), c.want, 1e-6)
	}
	testenv.Near(t, "p for x", pooled.Fit([]int{0}).PAgainst(pooled.Fit(nil), 0), 0.0142861, 1e-6)
	testenv.Near(t, "p for groups", grouped.Fit(nil).PAgainst(pooled.Fit(nil), 0), 0.6056078, 1e-6)
}

// The answer is from SciPy's ttest_1samp.
func TestTheJackknifeOfAMeanIsStudentsInterval(t *testing.T) {
	t.Parallel()
	var without []float64
	for _, value := range []float64{2, 7, 1, 8, 2, 8, 1, 8, 4, 5} {
		without = append(without, (46-value)/9)
	}
	interval := stats.Jackknife(4.6, without)
	testenv.Near(t, "low", interval.Low, 2.461892, 1e-6)
	testenv.Near(t, "high", interval.High, 6.738108, 1e-6)
}
