package stats

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/faceband/faceband/internal/testenv"
)

// The answers are NumPy's, from tools/oracle/ridge.py: for all rows, and then without each fold.
func TestTunedRidgeAgreesWithNumPy(t *testing.T) {
	t.Parallel()
	type answer struct{ penalty, first, last float64 }
	for _, c := range []struct {
		rows, columns int
		want          []answer
	}{
		{rows: 40, columns: 6, want: []answer{
			{penalty: 10, first: 0.407150142, last: -0.247011957},
			{penalty: 10, first: 0.390439363, last: -0.315960225},
			{penalty: 10, first: 0.26807328, last: -0.296747233},
			{penalty: 31.6227766, first: 0.206775312, last: -0.0837842149},
			{penalty: 10, first: 0.327123329, last: -0.123342387},
		}},
		{rows: 24, columns: 30, want: []answer{
			{penalty: 10, first: 0.0233920517, last: 0.231845303},
			{penalty: 10000, first: 0.000144904888, last: 0.000629387},
			{penalty: 10, first: 0.000665625806, last: 0.17080989},
			{penalty: 31.6227766, first: 0.0760867999, last: 0.118435488},
			{penalty: 1, first: -0.264426977, last: 0.240254329},
		}},
	} {
		x, y, folds := mat.NewDense(c.rows, c.columns, nil), mat.NewDense(c.rows, 2, nil), make([][]int, 4)
		x.Apply(func(i, k int, _ float64) float64 { return math.Sin(float64((i+1)*(i+1)*(k+2))*0.37) + 0.5 }, x)
		for i := range c.rows {
			y.SetRow(i, []float64{x.At(i, 2), 50 + x.At(i, 0) - x.At(i, 1) + 1.5*math.Cos(float64(i*i*i)*0.11)})
			folds[i%4] = append(folds[i%4], i)
		}
		tuned := testenv.Must(TuneRidge(x, y, folds))(t)
		for k, ridges := range append([][]Ridge{tuned.Whole}, tuned.Without...) {
			got := ridges[1]
			testenv.Near(t, "penalty", got.Penalty, c.want[k].penalty, 1e-4)
			testenv.Near(t, "first weight", got.Weights[0], c.want[k].first, 1e-7)
			testenv.Near(t, "last weight", got.Weights[c.columns-1], c.want[k].last, 1e-7)
		}
	}
}
