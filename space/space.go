// Package space is the face space of Andrews et al. (2023): principal components of shape and of texture.
package space

import (
	"fmt"
	"sync"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
)

// The ways in which shapes are aligned.
const (
	AlignProcrustes = "procrustes"
	AlignNone       = "none" // coordinates as they lie in the photo
)

// Description is what a space's file says of it in JSON.
type Description struct {
	FittedBy string `json:"fitted_by"`
	Layout   string `json:"layout"`
	Align    string `json:"align"`
	Width    int    `json:"width"`
	Height   int    `json:"height"`
	Channels int    `json:"channels"`
	Photos   int    `json:"photos"`
	People   int    `json:"people"`
	Seed     uint64 `json:"seed"`
	// Cuts is how many early shape and texture components are best removed to tell the
	// fitted people apart. It is nil where they were too few to say.
	Cuts *[2]int `json:"cuts"`
}

// Space is safe for use by several goroutines.
type Space struct {
	Description Description
	Layout      *landmark.Layout // its Mean is what shapes are aligned to
	Frame       *face.Warp       // the mean shape on the texture's canvas
	Models      [2]*Model
	Identity    *IdentityAxes // nil where too few people were named
	Fitted      Fitted

	meterOnce sync.Once
	meter     *lightMeter
}

// align maps a face's points to where the shape model describes them.
func (s *Space) align(points landmark.Set) (geometry.Affine, error) {
	if len(points) != len(s.Layout.Mean) {
		return geometry.Affine{}, fmt.Errorf("it has %d points, and the space's layout %s has %d", len(points), s.Layout.Name, len(s.Layout.Mean))
	}
	if s.Description.Align == AlignNone {
		return geometry.Resizing(1, 1), nil
	}
	return landmark.Tangent(points, s.Layout.Mean)
}

func (s *Space) texture(f face.Face) []uint8 {
	f.Image = f.Image.Opaque().WithChannels(s.Description.Channels)
	return s.Frame.Texture(f)
}

// Points rebuilds a shape, aligned as the space's are.
func (s *Space) Points(scores []float32) landmark.Set {
	return pointsOf(s.Models[Shape].rebuild(scores))
}

func pointsOf(coordinates []float32) landmark.Set {
	points := make(landmark.Set, len(coordinates)/2)
	for i := range points {
		points[i] = geometry.Point{X: float64(coordinates[2*i]), Y: float64(coordinates[2*i+1])}
	}
	return points
}
