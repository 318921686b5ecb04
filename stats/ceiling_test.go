package stats_test

import (
	"fmt"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/stats"
)

// The first answer is √2 × probit(.025). The others are from SciPy's quad and brentq, over the place of the lowest signal.
func TestCeilingBoundAsInSciPy(t *testing.T) {
	t.Parallel()
	for counts, want := range map[[2]int]float64{{1, 1}: -2.771808, {5, 5}: 0.566638, {15, 7}: 1.568221, {77, 38}: 3.404519} {
		testenv.Near(t, fmt.Sprint(counts), stats.CeilingBound(counts[0], counts[1]), want, 1e-4)
	}
}
