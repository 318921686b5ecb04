package face

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/faceband/faceband/geometry"
)

// loan is the share of a vertex's colour that comes from another place of the photo.
type loan struct {
	from  geometry.Point
	share float64
}

// Borrowing returns the surface with the skin that a turned photo hides taken from the other side of the face.
// other has each vertex at its partner's place. yaw is the photo's, in degrees; a front view borrows nothing.
func (s Surface) Borrowing(other Surface, yaw float64) Surface {
	// These are cosines between the skin's normal and the way to the camera.
	const (
		wellSeen   = 0.6
		edgeOn     = 0.25
		betterSeen = 0.2
	)
	if yaw == 0 {
		return s
	}
	own, others := s.facing(), other.facing()
	shares := make([]float64, len(s.Vertices))
	for i := range shares {
		partners := -others[i] // its triangles run the other way round
		shares[i] = geometry.Ramp(own[i], wellSeen, edgeOn) * geometry.Ramp(partners-own[i], 0, betterSeen)
	}
	s.loans = make([]loan, len(shares))
	for i, share := range s.smoothed(shares) {
		s.loans[i] = loan{from: flat(other.Vertices[i]), share: share}
	}
	return s
}

// facing is 1 for a vertex whose skin faces the camera, 0 where it is seen edge on, and negative where it faces away.
func (s Surface) facing() []float64 {
	normals := make([]r3.Vec, len(s.Vertices))
	for _, t := range s.Triangles {
		a, b, c := s.Vertices[t[0]], s.Vertices[t[1]], s.Vertices[t[2]]
		normal := r3.Cross(r3.Sub(b, a), r3.Sub(c, a))
		for _, i := range t {
			normals[i] = r3.Add(normals[i], normal)
		}
	}
	cosines := make([]float64, len(normals))
	for i, normal := range normals {
		cosines[i] = normal.Z / math.Max(r3.Norm(normal), math.SmallestNonzeroFloat64)
	}
	return cosines
}

// smoothed spreads the vertices' values over their neighbours, so that no seam shows.
func (s Surface) smoothed(values []float64) []float64 {
	const passes = 12
	for range passes {
		sums, counts := make([]float64, len(values)), make([]float64, len(values))
		for _, t := range s.Triangles {
			for _, i := range t {
				sums[i] += values[t[0]] + values[t[1]] + values[t[2]]
				counts[i] += 3
			}
		}
		for i := range sums {
			sums[i] /= max(1, counts[i])
		}
		values = sums
	}
	return values
}

func (s Surface) loanAt(t Triangle, weights [3]float64) (at loan) {
	for k, weight := range weights {
		at.from = at.from.Add(s.loans[t[k]].from.Times(weight))
		at.share += weight * s.loans[t[k]].share
	}
	return at
}
