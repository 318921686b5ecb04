// Package landmark has the points on a face, the layouts that give them meaning, and their files.
// Coordinates follow package geometry, and "left" is the image's left.
package landmark

import (
	"errors"
	"math"
	"math/cmplx"

	"github.com/faceband/faceband/geometry"
)

// Set is the points of one face, in the order of a layout.
type Set = []geometry.Point

// Size is the root mean square distance of the points from their centre.
func Size(points Set) float64 {
	centre, sum := geometry.Centre(points), 0.0
	for _, p := range points {
		d := p.Sub(centre)
		sum += d.X*d.X + d.Y*d.Y
	}
	return math.Sqrt(sum / float64(len(points)))
}

// ErrUnalignable is returned for points that no turn brings near the mean, such as its mirror image.
var ErrUnalignable = errors.New("its points are too unlike the mean shape to be aligned; check their order")

// Tangent returns the turn, scale and shift that take a shape into the tangent space at mean, where
// shapes add linearly: mean plus any sum of aligned differences is left where it is. It never reflects.
func Tangent(shape, mean Set) (geometry.Affine, error) {
	back := geometry.Similarity(mean, shape)
	const leastLikeness = 0.2 // the cosine between the two shapes
	if !(cmplx.Abs(back.Across.Complex())*Size(mean) > leastLikeness*Size(shape)) {
		return geometry.Affine{}, ErrUnalignable
	}
	return back.Inverse(), nil
}

// Average is the mean of each point.
func Average(shapes []Set) Set {
	mean := make(Set, len(shapes[0]))
	for _, shape := range shapes {
		for i, p := range shape {
			mean[i] = mean[i].Add(p)
		}
	}
	for i, p := range mean {
		mean[i] = p.Times(1 / float64(len(shapes)))
	}
	return mean
}

// ProcrustesMean is the generalised Procrustes mean: centred on the origin, with the size and the
// tilt that the shapes have on average. Shapes that cannot be aligned have no part in it.
func ProcrustesMean(shapes []Set) Set {
	mean, size := shapes[0], 0.0
	for _, shape := range shapes {
		size += Size(shape) / float64(len(shapes))
	}
	for range 6 {
		var aligned []Set
		var tilts []complex128
		for _, shape := range shapes {
			if into, err := Tangent(shape, mean); err == nil {
				aligned = append(aligned, into.ApplyAll(shape))
				tilts = append(tilts, cmplx.Rect(1, -cmplx.Phase(into.Across.Complex())))
			}
		}
		if len(aligned) == 0 {
			break
		}
		mean = Average(aligned)
		centred := geometry.Turn(1, geometry.Centre(mean).Times(-1))
		mean = centred.Then(geometry.Turn(cmplx.Rect(size/Size(mean), meanTilt(tilts)), geometry.Point{})).ApplyAll(mean)
	}
	return mean
}
