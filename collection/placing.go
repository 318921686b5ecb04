package collection

import (
	"fmt"

	"github.com/faceband/faceband/detect"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// place gives a photo automatic points, and flags it for each reason to doubt them.
func (c *Collection) place(p *Photo, decode func() (*photo.Image, error)) error {
	placement, err := detect.Place(p.Hash, decode, p.At)
	if err != nil {
		return err
	}
	p.Points = landmark.Rounded(c.Layout.FromMesh(placement.Mesh))
	p.Size = placement.Size
	p.Placement = placement
	placement.Mesh = nil
	placement.Depths = nil
	if rival := placement.Rival; rival != nil {
		chosen := geometry.Centre(p.Points)
		p.Flag(fmt.Sprintf("the face at x %.0f, y %.0f was taken, but the one at x %.0f, y %.0f could be meant; give x and y in photos.csv",
			chosen.X, chosen.Y, rival.Centre.X, rival.Centre.Y))
	}
	for _, doubt := range placement.Doubts {
		p.Flag(doubt)
	}
	return nil
}
