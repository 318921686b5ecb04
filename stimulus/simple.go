package stimulus

import (
	"image"
	"math"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/pick"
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
	return face.Face{Image: f.Image.Blurred(sigma), Points: f.Points}
}
