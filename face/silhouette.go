package face

import (
	"image"
	"math"
	"slices"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
)

// Silhouette moves each point of an outline away from its middle, to where the picture becomes transparent.
// A point stays if it lies on no skin, or if no such edge is near.
func (f Face) Silhouette(outline landmark.Set) landmark.Set {
	if f.Image == nil || f.Image.Alpha == nil {
		return outline
	}
	low, high := geometry.Bounds(outline)
	reach := 0.3 * low.Distance(high)
	middle := geometry.Centre(outline)
	moved := slices.Clone(outline)
	for i, p := range outline {
		outward := p.Sub(middle).Times(1 / max(1, p.Distance(middle)))
		for distance := 0.0; distance < reach; distance++ {
			if at := p.Add(outward.Times(distance)); !f.shows(at) {
				moved[i] = at
				break
			}
		}
	}
	return moved
}

func (f Face) shows(p geometry.Point) bool {
	at := image.Pt(int(math.Round(p.X)), int(math.Round(p.Y)))
	return at.In(f.Image.Bounds()) && f.Image.Alpha[at.Y*f.Image.Width+at.X] > 0
}
