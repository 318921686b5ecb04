package detect

import "github.com/faceband/faceband/landmark"

// eyelids are the middles of the upper and the lower lid of each eye.
var eyelids = [2][2]int{{159, 145}, {386, 374}}

// irisPoints is how many points each iris has.
const irisPoints = 5

// depths is the third coordinate of each point that the trunk last placed, in pixels of the photo.
func (s *scratch) depths(scale float64) []float32 {
	coordinates := s.outputs[trunk()][0]
	depths := make([]float32, surfacePoints)
	for i := range depths {
		depths[i] = coordinates[3*i+2] * float32(scale)
	}
	return depths
}

// Solid is the mesh with its depths. The network gives none for the irises, so each lies between its lids.
func (p *Placement) Solid() landmark.Solid {
	solid := landmark.Solid{Points: p.Mesh}
	for _, depth := range p.Depths {
		solid.Depths = append(solid.Depths, float64(depth))
	}
	for _, lids := range eyelids {
		depth := (solid.Depths[lids[0]] + solid.Depths[lids[1]]) / 2
		for range irisPoints {
			solid.Depths = append(solid.Depths, depth)
		}
	}
	return solid
}
