package space

import (
	"math"

	"github.com/faceband/faceband/landmark"
)

// trustedComponents is how many of the built-in space's shape components survive a mapping from hand-placed points.
// Past about 30, the mapping's error is larger than the differences between faces.
const trustedComponents = 25

// Damped weakens the fine shape components of points that were mapped from another layout, by the square of their number.
// Left as they are, these would be mostly the jitter of the hand, which standardised scores magnify.
func (s *Space) Damped(points landmark.Set) (landmark.Set, error) {
	into, err := s.align(points)
	if err != nil {
		return nil, err
	}
	model := s.Models[Shape]
	aligned := coordinatesOf(into.ApplyAll(points))
	scores := make([]float32, model.Components())
	for k, axis := range model.Axes {
		for i, loading := range axis {
			scores[k] += loading * (aligned[i] - model.Mean[i])
		}
		scores[k] *= float32(min(1, math.Pow(trustedComponents/float64(k+1), 2)))
	}
	return into.Inverse().ApplyAll(s.Points(scores)), nil
}
