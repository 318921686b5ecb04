package collection

import (
	"fmt"

	"github.com/faceband/faceband/detect"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// sureConfidence is the mesh's confidence below which a photo is flagged.
const sureConfidence = 0.9

func (c *Collection) place(p *Photo, decode func() (*photo.Image, error)) error {
	placement, err := detect.Place(p.Hash, decode, p.At)
	if err != nil {
		return err
	}
	p.Points, p.Placement = landmark.Rounded(c.Layout.FromMesh(placement.Mesh)), placement
	p.Size, placement.Mesh = placement.Size, nil
	if rival, chosen := placement.Rival, geometry.Centre(p.Points); rival != nil {
		p.Flag(fmt.Sprintf("the face at x %.0f, y %.0f was taken, but the one at x %.0f, y %.0f could be meant; give x and y in photos.csv",
			chosen.X, chosen.Y, rival.Centre.X, rival.Centre.Y))
	}
	if placement.Confidence < sureConfidence {
		p.Flag(fmt.Sprintf("the points are doubtful (confidence %.2f)", placement.Confidence))
	}
	return nil
}
