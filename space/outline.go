package space

import (
	"math"
	"slices"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// outlined puts a texture on the canvas, inside a smooth outline. That lies a pixel of the space's texture outside all the
// points, so that no background enters the texture when the face is projected again. Skin is spread out to it.
func (s *Space) outlined(warp *face.Warp, texture []uint8) face.Face {
	if warp.Pixels() == 0 {
		blank := photo.New(warp.Width, warp.Height, 1)
		blank.Alpha = make([]uint8, len(blank.Pix))
		return face.Face{Image: blank, Points: warp.Shape}
	}
	rim := landmark.Size(warp.Shape) / landmark.Size(s.Frame.Shape)
	f := warp.Face(texture)
	known := warp.Coverage(rim)
	for i, level := range known {
		known[i] = 255 * min(1, level)
	}
	spread(f.Image, known)
	f.Image.Alpha = photo.Polygons(warp.Width, warp.Height, envelope(warp.Shape, 1.25*rim))
	return f
}

// envelope is a round polygon that passes at least a margin outside all the points.
func envelope(points landmark.Set, margin float64) landmark.Set {
	const (
		spokes = 180
		rounds = 30 // more make it rounder, and less like the face
	)
	centre := geometry.Centre(points)
	directions := geometry.Circle(spokes)
	along := func(p, direction geometry.Point) float64 { return p.X*direction.X + p.Y*direction.Y }
	hull := slices.Repeat([]float64{math.Inf(1)}, spokes)
	for _, normal := range directions {
		farthest := 0.0
		for _, p := range points {
			farthest = max(farthest, along(p.Sub(centre), normal))
		}
		for k, direction := range directions {
			if cosine := along(direction, normal); cosine > 0 {
				hull[k] = min(hull[k], (farthest+margin)/cosine)
			}
		}
	}
	// What smoothing cuts off a corner is given back, spread to both sides of it.
	lengths := smoothRing(hull, rounds)
	lack := make([]float64, spokes)
	for range 12 {
		for k := range lack {
			lack[k] = max(0, hull[k]-lengths[k])
		}
		for k, extra := range smoothRing(lack, rounds) {
			lengths[k] += 2 * extra
		}
	}
	rest := slices.Max(lack)
	for k, direction := range directions {
		directions[k] = centre.Add(direction.Times(lengths[k] + rest))
	}
	return directions
}

// smoothRing blends each value of a ring with its neighbours, so many times.
func smoothRing(ring []float64, rounds int) []float64 {
	n := len(ring)
	ring, next := slices.Clone(ring), make([]float64, n)
	for range rounds {
		for k := range ring {
			next[k] = (ring[(k+n-1)%n] + ring[k] + ring[(k+1)%n]) / 3
		}
		ring, next = next, ring
	}
	return ring
}

// spread continues a picture's colours smoothly over its pixels, as far as they are not known, from 0 to 255.
// It takes them from a picture of half the size, which is filled in the same way.
func spread(picture *photo.Image, known []uint8) {
	if picture.Width == 1 && picture.Height == 1 {
		return
	}
	half, halfKnown := halved(picture, known)
	spread(half, halfKnown)
	channels := picture.Channels
	row := make([]uint8, picture.Width*channels)
	for y := range picture.Height {
		half.SampleLine(row, geometry.Point{X: -0.25, Y: float64(y)/2 - 0.25}, geometry.Point{X: 0.5})
		for x, share := range known[y*picture.Width:][:picture.Width] {
			own := picture.Pix[(y*picture.Width+x)*channels:][:channels]
			for c, level := range own {
				own[c] = uint8((int(level)*int(share) + int(row[x*channels+c])*int(255-share) + 127) / 255)
			}
		}
	}
}

// halved averages the known pixels in each square of four.
func halved(picture *photo.Image, known []uint8) (*photo.Image, []uint8) {
	channels := picture.Channels
	half := photo.New((picture.Width+1)/2, (picture.Height+1)/2, channels)
	sums, weights := make([]int32, len(half.Pix)), make([]int32, half.Width*half.Height)
	for y := range picture.Height {
		for x, share := range known[y*picture.Width:][:picture.Width] {
			to := y/2*half.Width + x/2
			weights[to] += int32(share)
			for c, level := range picture.Pix[(y*picture.Width+x)*channels:][:channels] {
				sums[to*channels+c] += int32(level) * int32(share)
			}
		}
	}
	halfKnown := make([]uint8, len(weights))
	for i, weight := range weights {
		halfKnown[i] = uint8(min(255, weight/2))
		for c := range channels {
			half.Pix[i*channels+c] = uint8((sums[i*channels+c] + weight/2) / max(1, weight))
		}
	}
	return half, halfKnown
}
