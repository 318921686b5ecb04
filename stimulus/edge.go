package stimulus

import (
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// Fill is what lies past a photo's edge. The zero value is each photo's own backdrop.
// A masked picture is transparent there, whatever the fill.
type Fill struct {
	// Colour is one level or three.
	Colour      []uint8
	Transparent bool
}

// corners are the outer ones of a picture.
func corners(width, height int) landmark.Set {
	right, bottom := float64(width)-0.5, float64(height)-0.5
	return landmark.Set{{X: -0.5, Y: -0.5}, {X: right, Y: -0.5}, {X: right, Y: bottom}, {X: -0.5, Y: bottom}}
}

// cover is the alpha of the part of the canvas that a photo covers. It is nil if that is all of it.
func (f Frame) cover(p Placed) []uint8 {
	const slack = 0.51
	picture := p.Face.Image
	low, high := geometry.Bounds(p.Into.Inverse().ApplyAll(corners(f.Width, f.Height)))
	if min(low.X, low.Y) > -slack && high.X < float64(picture.Width-1)+slack && high.Y < float64(picture.Height-1)+slack {
		return nil
	}
	return photo.Polygons(f.Width, f.Height, p.Into.ApplyAll(corners(picture.Width, picture.Height)))
}

// warped draws a face in a shape, with the fill past its photo's edge. That edge stays where aligning puts it,
// since one that bent with the warp would tell the conditions apart.
func (f Frame) warped(warp *face.Smooth, p Placed) *photo.Image {
	drawn := warp.Draw(p.Face, p.Into)
	cover := f.cover(p)
	if cover == nil {
		return drawn
	}
	seeThrough := drawn.Alpha != nil || f.Fill.Transparent
	drawn = within(face.Face{Image: drawn}, cover).Image
	switch {
	case seeThrough:
		return drawn.Filled()
	case f.Fill.Colour != nil:
		return drawn.Over(f.Fill.Colour...)
	}
	backdrop := f.backdrop(p)
	for i, alpha := range cover {
		if alpha == 255 {
			continue
		}
		for at := i * drawn.Channels; at < (i+1)*drawn.Channels; at++ {
			drawn.Pix[at] = uint8((int(alpha)*int(drawn.Pix[at]) + (255-int(alpha))*int(backdrop.Pix[at]) + 127) / 255)
		}
	}
	drawn.Alpha = nil
	return drawn
}
