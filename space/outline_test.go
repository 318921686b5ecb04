package space

import (
	"math"
	"math/cmplx"
	"testing"

	"github.com/faceband/faceband/landmark"
)

func TestTheOutlineHoldsEveryPointAndHasNoCorner(t *testing.T) {
	t.Parallel()
	for _, layout := range landmark.BuiltIn() {
		outline := envelope(layout.Mean, 0.02*landmark.Size(layout.Mean))
		for i, p := range layout.Mean {
			if !encloses(outline, p) {
				t.Errorf("%s: point %d lies outside", layout.Name, i)
			}
		}
		for k, p := range outline {
			q, r := outline[(k+1)%len(outline)], outline[(k+2)%len(outline)]
			if bend := math.Abs(cmplx.Phase(r.Sub(q).Complex()/q.Sub(p).Complex())) * 180 / math.Pi; bend > 12 {
				t.Errorf("%s: it bends by %.0f° at corner %d", layout.Name, bend, k)
			}
		}
	}
}
