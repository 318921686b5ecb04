package face

import (
	"math"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

func TestQuickLogIsTheLogarithm(t *testing.T) {
	t.Parallel()
	for x := 1e-300; x < 1e12; x *= 1.07 {
		testenv.Near(t, "the logarithm", quickLog(x), math.Log(x), 1e-12)
	}
}
