package stimulus

import (
	"image"
	"math"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/photo"
)

// Mirror swaps left and right, and gives each point its partner's label.
func Mirror(f face.Face, partners []int) face.Face {
	return face.Face{Image: f.Image.Oriented(2), Points: pick.At(geometry.Mirroring(f.Image.Width).ApplyAll(f.Points), partners)}
}

// Invert turns a face by 180 degrees.
func Invert(f face.Face) face.Face {
	return face.Face{Image: f.Image.Oriented(3), Points: Inverting(f.Image.Bounds().Size()).ApplyAll(f.Points)}
}

// Inverting is the map that turns a picture of a size by 180 degrees.
func Inverting(size image.Point) geometry.Affine {
	return geometry.Turn(-1, geometry.Point{X: float64(size.X - 1), Y: float64(size.Y - 1)})
}

// Negate makes the photographic negative.
func Negate(f face.Face) face.Face {
	f.Image = f.Image.Clone()
	for i, level := range f.Image.Pix {
		f.Image.Pix[i] = 255 - level
	}
	return f
}

// MaxSigma is the widest blur, in pixels.
const MaxSigma = 500

// SigmaFor is the Gaussian that halves the amplitude at so many cycles across a face. It is its own inverse: given a sigma, it returns the cycles.
func SigmaFor(cycles, faceWidth float64) float64 {
	return faceWidth * math.Sqrt(math.Ln2/2) / (math.Pi * cycles)
}

// Blur applies a Gaussian. A transparent face comes out as if it had been blurred on its background.
func Blur(f face.Face, sigma float64) face.Face {
	in, out := f.Image, photo.New(f.Image.Width, f.Image.Height, f.Image.Channels)
	var alpha photo.Plane
	if in.Alpha != nil {
		alpha = (&photo.Image{Width: in.Width, Height: in.Height, Channels: 1, Pix: in.Alpha}).Plane(0).Blurred(sigma)
		out.Alpha = alpha.Levels()
	}
	for c := range in.Channels {
		plane := in.Plane(c)
		for i, a := range in.Alpha {
			plane.Values[i] *= float32(a)
		}
		for i, value := range plane.Blurred(sigma).Values {
			if in.Alpha != nil {
				value /= max(alpha.Values[i], 1e-6)
			}
			out.Pix[i*in.Channels+c] = photo.Level(value)
		}
	}
	return face.Face{Image: out, Points: f.Points}
}
