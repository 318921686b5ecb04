// Package space is the face space of Andrews et al. (2023): principal components of shape and of texture.
package space

import (
	"fmt"
	"math"
	"sync"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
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

// Canvas is where a face is drawn.
type Canvas struct {
	Width, Height int
	FaceWidth     float64 // of the mean face
	Background    uint8
}

// Canvas is a mid-grey canvas with room for any likely face, the mean one being so many pixels wide.
func (s *Space) Canvas(faceWidth int) Canvas {
	const room = 1.4
	w := float64(faceWidth)
	return Canvas{int(math.Round(room * w)), int(math.Round(room * w * float64(s.Frame.Height) / float64(s.Frame.Width))), w, 128}
}

// Render rebuilds the texture, and warps it to the rebuilt shape. Scores that are left off are zero.
func (s *Space) Render(scores Scores, canvas Canvas) face.Face {
	f, _ := s.Draw(scores, canvas)
	f.Image = f.Image.Over(canvas.Background)
	return f
}

// Draw is Render on a transparent background. It also counts the texture's pixels that were clipped.
func (s *Space) Draw(scores Scores, canvas Canvas) (f face.Face, clipped int) {
	levels := s.Models[Texture].rebuild(scores[Texture])
	texture := make([]uint8, len(levels))
	for i, level := range levels {
		texture[i] = photo.Level(level)
	}
	warp := s.onCanvas(s.Points(scores[Shape]), canvas)
	return s.outlined(warp, warp.Sharp(s.Frame.Face(texture))), photo.Clipped(levels, s.Description.Channels)
}

func (s *Space) onCanvas(points landmark.Set, canvas Canvas) *face.Warp {
	low, high := geometry.Bounds(s.Layout.Mean)
	scale := canvas.FaceWidth / (high.X - low.X)
	if s.Description.Align != AlignNone { // position is then no part of shape
		low, high = geometry.Bounds(points)
	}
	middle := geometry.Point{X: float64(canvas.Width-1) / 2, Y: float64(canvas.Height-1) / 2}
	points = geometry.Turn(1, low.Add(high).Times(-0.5)).Then(geometry.Turn(complex(scale, 0), middle)).ApplyAll(points)
	return face.NewWarp(points, s.Frame.Triangles, canvas.Width, canvas.Height)
}

// outlined leaves a rim of one pixel of the texture, so that no background enters the texture when the face is projected again.
func (s *Space) outlined(warp *face.Warp, texture []uint8) face.Face {
	f := face.Face{Image: photo.New(warp.Width, warp.Height, 1), Points: warp.Shape}
	if warp.Pixels() > 0 {
		f = warp.Face(texture)
	}
	f.Image.Alpha = warp.Coverage(landmark.Size(warp.Shape) / landmark.Size(s.Frame.Shape))
	return f
}

// FaceWidth is the Canvas.FaceWidth at which a face is drawn as large as in its photo.
func (s *Space) FaceWidth(points landmark.Set) float64 {
	low, high := geometry.Bounds(s.Layout.Mean)
	return (high.X - low.X) * landmark.Size(points) / landmark.Size(s.Layout.Mean)
}

// Alter adds a change of scores to the photo itself, and so keeps all that the components cannot express.
// A grey space changes the channels of a colour photo alike. It also counts the pixels that were clipped.
func (s *Space) Alter(f face.Face, change Scores, canvas Canvas) (_ face.Face, clipped int, err error) {
	into, err := s.align(f.Points)
	if err != nil {
		return f, 0, err
	}
	points, mean := into.ApplyAll(f.Points), s.Points(nil)
	for i, p := range s.Points(change[Shape]) {
		points[i] = points[i].Add(p.Sub(mean[i]))
	}
	levels := s.Models[Texture].rebuild(change[Texture])
	up, down := make([]uint8, len(levels)), make([]uint8, len(levels))
	for i, level := range levels {
		level -= s.Models[Texture].Mean[i]
		up[i], down[i] = photo.Level(level), photo.Level(-level)
	}
	f.Image = f.Image.Opaque().WithChannels(max(f.Image.Channels, s.Description.Channels))
	warp := s.onCanvas(points, canvas)
	texture, share := warp.Sharp(f), f.Image.Channels/s.Description.Channels
	up, down, levels = warp.Texture(s.Frame.Face(up)), warp.Texture(s.Frame.Face(down)), make([]float32, len(texture))
	for i, level := range texture {
		levels[i] = float32(int(level) + int(up[i/share]) - int(down[i/share]))
		texture[i] = photo.Level(levels[i])
	}
	return s.outlined(warp, texture), photo.Clipped(levels, f.Image.Channels), nil
}
