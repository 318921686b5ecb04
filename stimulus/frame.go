// Package stimulus alters faces. Colours are mixed as 8-bit sRGB levels, as Psychomorph and WebMorph mix them.
package stimulus

import (
	"errors"
	"image"
	"slices"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// The ways to put a face on a canvas.
const (
	ByProcrustes = "procrustes"
	ByPupils     = "pupils"
	AsItLies     = "none"
)

// MaxSide is the longest side of a canvas.
const MaxSide = 12_000

// Made is a new face.
type Made struct {
	face.Face
	// Clipped counts the pixels whose level fell outside 0 to 255.
	Clipped int
}

// Frame is a canvas, and the place of a face on it.
type Frame struct {
	Width, Height int
	By            string
	Mean          landmark.Set      // for ByProcrustes
	Pupils        [2]geometry.Point // for ByPupils
	Fill          Fill
}

// NewFrame takes the photos' points and sizes, and the size of the canvas, which may be zero. Photos of one size keep it,
// with faces where they lie on average. Otherwise the face is upright in the middle, at the photos' median resolution or filling the canvas.
func NewFrame(shapes []landmark.Set, sizes []image.Point, canvas image.Point) Frame {
	mean := landmark.ProcrustesMean(shapes)
	f := Frame{Width: canvas.X, Height: canvas.Y, By: ByProcrustes}
	if canvas == (image.Point{}) && len(slices.Compact(slices.Clone(sizes))) == 1 {
		f.Width, f.Height, f.Mean = sizes[0].X, sizes[0].Y, geometry.Turn(1, geometry.Centre(landmark.Average(shapes))).ApplyAll(mean)
		return f
	}
	// With this much room, the hair fits around the face's outline. A layout that outlines the head needs less.
	const room, longest = 1.7, 2000
	low, high := geometry.Bounds(mean)
	extent := high.Sub(low).Times(room)
	if len(mean) == 189 {
		extent = high.Sub(low).Times(1.25)
	}
	scale := min(float64(f.Width)/extent.X, float64(f.Height)/extent.Y)
	if canvas == (image.Point{}) {
		var all []float64
		for _, shape := range shapes {
			all = append(all, landmark.Size(shape))
		}
		slices.Sort(all)
		scale = min(all[len(all)/2]/landmark.Size(mean), longest/max(extent.X, extent.Y))
		f.Width, f.Height = int(scale*extent.X)+1, int(scale*extent.Y)+1
	}
	middle := geometry.Point{X: float64(f.Width-1) / 2, Y: float64(f.Height-1) / 2}
	f.Mean = geometry.Turn(1, low.Add(high).Times(-0.5)).Then(geometry.Turn(complex(scale, 0), middle)).ApplyAll(mean)
	return f
}

// Placed is a face with its place on a frame.
type Placed struct {
	Face   face.Face
	Into   geometry.Affine // from its photo to the canvas
	Points landmark.Set    // on the canvas
}

// Place aligns a face. Its pupils are needed only ByPupils.
func (f Frame) Place(photo face.Face, pupils [2]geometry.Point) (p Placed, err error) {
	switch p.Face, p.Into = photo, geometry.Shifting(0, 0); f.By {
	case ByProcrustes:
		p.Into, err = landmark.Tangent(photo.Points, f.Mean)
	case ByPupils:
		if p.Into = geometry.Similarity(pupils[:], f.Pupils[:]); !(p.Into.Scale() < 100) {
			err = errors.New("its pupils are in one place")
		}
	}
	p.Points = p.Into.ApplyAll(photo.Points)
	return p, err
}

// OnCanvas takes a face that lies on the frame already.
func OnCanvas(f face.Face) Placed { return Placed{f, geometry.Shifting(0, 0), f.Points} }

// Draw returns the aligned face.
func (f Frame) Draw(p Placed) face.Face {
	points := p.Into.ApplyAll(p.Face.Points)
	return face.Face{Image: f.warped(face.NewSmooth(points, f.Width, f.Height), p), Points: points}
}

// Term is a face's weight in a mixture, in shape and in colour. The weights of each add up to 1.
type Term struct {
	Placed
	Shape, Colour float64
}

func mixedShape(terms []Term) landmark.Set {
	shape := slices.Clone(terms[0].Points)
	for _, t := range terms[1:] {
		for i, p := range t.Points {
			shape[i] = shape[i].Add(p.Sub(terms[0].Points[i]).Times(t.Shape))
		}
	}
	return shape
}

// Mix warps the faces to the weighted sum of their shapes, and adds up their weighted colours.
// Morphs and hybrids are such sums.
func (f Frame) Mix(terms ...Term) Made {
	shape, channels, transparent := mixedShape(terms), 1, false
	terms = slices.DeleteFunc(slices.Clone(terms), func(t Term) bool { return t.Colour == 0 })
	warp := face.NewSmooth(shape, f.Width, f.Height)
	if len(terms) == 1 {
		return Made{Face: face.Face{Image: f.warped(warp, terms[0].Placed), Points: shape}}
	}
	drawn := make([]*photo.Image, len(terms))
	for k, t := range terms {
		drawn[k] = f.warped(warp, t.Placed)
		channels = max(channels, drawn[k].Channels)
		transparent = transparent || drawn[k].Alpha != nil
	}
	levels := make([]float32, f.Width*f.Height*channels)
	var alphas []float32
	if transparent {
		alphas = slices.Repeat([]float32{255}, f.Width*f.Height)
	}
	for k, t := range terms {
		warped, weight := drawn[k].WithChannels(channels), float32(t.Colour)
		for i, level := range warped.Pix {
			levels[i] += weight * float32(level)
		}
		for i, alpha := range warped.Alpha {
			alphas[i] -= weight * float32(255-alpha)
		}
	}
	out := &photo.Image{Width: f.Width, Height: f.Height, Channels: channels, Pix: photo.Plane{Values: levels}.Levels()}
	if transparent {
		out.Alpha = photo.Plane{Values: alphas}.Levels()
	}
	return Made{face.Face{Image: out, Points: shape}, photo.Clipped(levels, channels)}
}

// Symmetric returns the frame with its face in the middle and its own mirror image.
func (f Frame) Symmetric(partners []int) Frame {
	mirror := geometry.Mirroring(f.Width)
	centred := geometry.Shifting(float64(f.Width-1)/2-geometry.Centre(f.Mean).X, 0).ApplyAll(f.Mean)
	f.Mean = landmark.Average([]landmark.Set{centred, pick.At(mirror.ApplyAll(centred), partners)})
	f.Pupils[0] = geometry.Point{X: (float64(f.Width-1) - f.Pupils[0].Distance(f.Pupils[1])) / 2, Y: (f.Pupils[0].Y + f.Pupils[1].Y) / 2}
	f.Pupils[1] = mirror.Apply(f.Pupils[0])
	return f
}
