package stats

import (
	"math"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

func TestDPrime(t *testing.T) {
	t.Parallel()
	testenv.Near(t, "d' at chance", DPrime(0.5, 100), 0, 1e-12)
	testenv.Near(t, "d' of two normals 1 apart", DPrime(0.7602499, 1e6), 1, 1e-6)
	testenv.Near(t, "d' with no error in 20 comparisons", DPrime(1, 20), math.Sqrt2*1.959964, 1e-6)
	testenv.Near(t, "d' with 20 errors in 20", DPrime(0, 20), -math.Sqrt2*1.959964, 1e-6)
}

func TestPercentiles(t *testing.T) {
	t.Parallel()
	values := []float64{math.NaN()}
	for i := range 1001 {
		values = append(values, float64(1000-i))
	}
	testenv.Near(t, "the plain lower end", Percentiles(values, 0).Low, 25, 1e-9)
	// Phi(-sqrt(10/9) x 2.262157) = 0.008551
	testenv.Near(t, "the upper end for ten units", Percentiles(values, 10).High, 991.449, 0.01)
}

func TestBetweenShare(t *testing.T) {
	t.Parallel()
	// Within: (2 + 2) / 2. Total: 20 / 3.
	testenv.Near(t, "the share", BetweenShare([]float64{1, 3, 99, 5, 7}, []int{0, 0, -1, 1, 1}), 0.7, 1e-12)
}
