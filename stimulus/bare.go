package stimulus

import (
	"slices"

	"github.com/faceband/faceband/cutout"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// Bare makes all but the face itself transparent: the backdrop, and the hair that reaches a little way over its outline.
// The figure may be nil. The pixels that are hidden keep their colours.
func Bare(f face.Face, parts landmark.Anatomy, figure *cutout.Figure) face.Face {
	centre, size := parts.Box()
	outline := Outline(parts, figure)
	grey := f.Image.WithChannels(1)
	down := parts.Chin.Sub(centre)
	shares := make([]float64, len(outline))
	for k, edge := range outline {
		spoke := edge.Sub(centre)
		nearChin := real(spoke.Complex()/down.Complex()) > 0.6 // dark hair there is a beard
		shares[k] = skinShare(grey, centre, spoke, nearChin)
	}
	for k, share := range smoothed(least(shares, 3), 2) {
		outline[k] = centre.Add(outline[k].Sub(centre).Times(share - 2*inset))
	}
	polygons := []landmark.Set{outline}
	for _, part := range slices.Concat(parts.Eyes[:], parts.Brows[:], []landmark.Set{parts.Nose, parts.Mouth}) {
		polygons = append(polygons, geometry.Hull(part, inset*size.X)) // in a turned head they reach the outline
	}
	return within(f, photo.Polygons(grey.Width, grey.Height, polygons...))
}

// skinShare is the part of a spoke that is left without a run at its end that is much darker or lighter than the skin.
// A long run is a fringe or a shadow, and stays.
func skinShare(grey *photo.Image, centre, spoke geometry.Point, mayBeDark bool) float64 {
	const (
		samples    = 100
		longestRun = 14
	)
	levels := make([]uint8, samples)
	grey.SampleLine(levels, centre, spoke.Times(1.0/samples))
	inner := slices.Sorted(slices.Values(levels[samples/2 : samples-longestRun]))
	skin := float64(inner[len(inner)/2])
	for run := range longestRun {
		level := float64(levels[samples-1-run])
		isDark := level < 0.6*skin && !mayBeDark
		isLight := level > skin+60
		if !isDark && !isLight {
			return 1 - float64(run)/samples
		}
	}
	return 1
}
