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

// The answers are from SciPy's bounded search for a minimum, over the hit rate.
func TestTheBoundOfFaultlessAnswersAsInSciPy(t *testing.T) {
	t.Parallel()
	testenv.Near(t, "20 and 20", stats.Outcomes{Hits: 20, CorrectRejections: 20}.CeilingBound(), 2.705130, 1e-4)
	testenv.Near(t, "10 and 30", stats.Outcomes{Hits: 10, CorrectRejections: 30}.CeilingBound(), 2.509731, 1e-4)
}
