package landmark

import (
	"math"
	"math/cmplx"

	"github.com/faceband/faceband/geometry"
)

// upsideDownFrom lies between a face on its side and one at 135 degrees, so that neither is a borderline case.
const upsideDownFrom = 112.5 * math.Pi / 180

func upsideDown(turn complex128) bool { return math.Abs(cmplx.Phase(turn)) > upsideDownFrom }

// UpsideDown reports whether a face is turned clearly more than a quarter from the layout's mean. A user's own layout
// does not say where the top is, so its mean lies as most of its faces do.
func (l *Layout) UpsideDown(points Set) bool {
	return upsideDown(geometry.Similarity(l.Mean, points).Across.Complex())
}

// UpsideDown reports whether the face is turned clearly more than a quarter from upright.
func (a Anatomy) UpsideDown() bool { return upsideDown(a.Tilt()) }

// meanTilt is the mean of directions, each a complex number of length 1. Those that point against the majority count as
// turned by 180 degrees, since the plain mean of upright and inverted faces could lie in any direction.
func meanTilt(tilts []complex128) float64 {
	var sum, doubled complex128
	for _, tilt := range tilts {
		sum += tilt
		doubled += tilt * tilt
	}
	axis := cmplx.Sqrt(doubled)
	if real(sum*cmplx.Conj(axis)) < -0.5*cmplx.Abs(axis) {
		axis = -axis
	}
	sum = 0
	for _, tilt := range tilts {
		if real(tilt*cmplx.Conj(axis)) < 0 {
			tilt = -tilt
		}
		sum += tilt
	}
	return cmplx.Phase(sum)
}
