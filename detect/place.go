// Package detect finds the faces in a photo at any angle, chooses one, places 478 points on it, and checks their fit.
package detect

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// RivalShare is the share of the chosen face's prominence from which another face could be the one that is meant.
const RivalShare = 0.4

// Placement is the chosen face.
type Placement struct {
	Mesh       landmark.Set // in the layout mesh478
	Depths     []float32    // of the first 468 points, in pixels; they grow away from the camera
	Confidence float64      // the mesh's own estimate that this is a face, from 0.5 to 1
	Size       image.Point  // of the photo
	Faces      int          // found in the photo, this one included
	// Rival is the most prominent other face, if it has RivalShare and no point said which face is meant.
	Rival *Box
	// Doubts says in plain words why the points may be off, such as a covered mouth. It is empty for a good fit.
	Doubts []string
}

// Place chooses the face at a point or, if that is nil, the most prominent. hash is the SHA-256 of the photo's
// file in hexadecimal, under which findings are cached; decode is called only if the cache does not suffice.
// A fit that is certainly wrong is an error.
func Place(hash string, decode func() (*photo.Image, error), at *geometry.Point) (*Placement, error) {
	c := &choice{memo: openMemo(hash, decode), at: at}
	defer c.close()
	if c.err != nil {
		return nil, c.err
	}
	if at != nil && !image.Pt(int(math.Round(at.X)), int(math.Round(at.Y))).In(c.whole()) {
		return nil, fmt.Errorf("x %g, y %g is outside the photo's %d x %d pixels", at.X, at.Y, c.Width, c.Height)
	}
	chosen := c.choose()
	if chosen != nil {
		placement := c.placement(chosen)
		if c.err == nil {
			return placement, nil
		}
	}
	switch {
	case c.err != nil:
		return nil, c.err
	case c.sawAFace():
		return nil, errors.New("points could not be placed on the face; it may be in profile, covered or blurred")
	case at != nil:
		return nil, fmt.Errorf("no face was found at x %g, y %g", at.X, at.Y)
	}
	return nil, errors.New("no face was found")
}

func (c *choice) placement(chosen *sighting) *Placement {
	size := c.whole().Size()
	placement := &Placement{Mesh: chosen.fit.points(), Confidence: chosen.fit.Confidence, Size: size, Doubts: chosen.fit.doubts(size)}
	placement.Depths = chosen.fit.Depths
	for _, other := range c.faces {
		if other != chosen && !c.isAnother(other, chosen) {
			continue
		}
		placement.Faces++
		if other != chosen && c.at == nil && placement.Rival == nil && c.prominence(other) >= RivalShare*c.prominence(chosen) {
			placement.Rival = new(other.box())
		}
	}
	return placement
}
