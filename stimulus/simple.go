package stimulus

import (
	"image"
	"math"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/landmark"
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

// Composite joins the top of one face to the bottom of another, both on one canvas and masked. The bottom is stretched so that
// the noses and outlines meet. cut runs from the pupils (0) to the base of the nose (1); offset and gap are in pixels.
func Composite(top, bottom face.Face, topParts, bottomParts landmark.Anatomy, cut, offset, gap float64, width int) face.Face {
	seam := func(parts landmark.Anatomy) (y, left, nose, right float64) {
		eyes := geometry.Centre(parts.Pupils[:])
		at := eyes.Add(parts.NoseBase.Sub(eyes).Times(cut))
		left, right = at.X-1, at.X+1
		for k, p := range parts.Outline {
			if q := parts.Outline[(k+1)%len(parts.Outline)]; (p.Y <= at.Y) != (q.Y <= at.Y) {
				x := p.X + (q.X-p.X)*(at.Y-p.Y)/(q.Y-p.Y)
				left, right = min(left, x), max(right, x)
			}
		}
		return at.Y, left, at.X, right
	}
	y, left, nose, right := seam(topParts)
	fromY, fromLeft, fromNose, fromRight := seam(bottomParts)
	row, lower := int(math.Round(y)), int(math.Round(gap))
	margin := float64((width - top.Image.Width) / 2)
	topShift := math.Round(margin - offset/2)
	bottomShift, down := topShift+math.Round(offset), math.Round(y-fromY)+float64(lower)
	// Each side of the nose has its own stretch.
	stretch := func(x, nose, left, right, toNose, toLeft, toRight float64) float64 {
		if x < nose {
			return toNose + (x-nose)*(toLeft-toNose)/(left-nose)
		}
		return toNose + (x-nose)*(toRight-toNose)/(right-nose)
	}
	channels := max(top.Image.Channels, bottom.Image.Channels)
	top.Image = top.Image.WithChannels(channels)
	out := top.Moved(geometry.Shifting(topShift, 0), width, top.Image.Height+lower)
	source, xs, ys := bottom.Image.WithChannels(channels).Filled(), make([]float32, width), make([]float32, width)
	colours := photo.NewBicubic(source, source.Bounds())
	alphas := photo.NewBicubic(&photo.Image{Width: source.Width, Height: source.Height, Channels: 1, Pix: source.Alpha}, source.Bounds())
	defer colours.Release()
	defer alphas.Release()
	for x := range xs {
		xs[x] = float32(stretch(float64(x)-bottomShift, nose, left, right, fromNose, fromLeft, fromRight))
	}
	for line := max(0, row); line < out.Image.Height; line++ {
		if clear(out.Image.Alpha[line*width:][:width]); line >= row+lower {
			for x := range ys {
				ys[x] = float32(float64(line) - down)
			}
			colours.Sample(out.Image.Pix[line*width*channels:], xs, ys)
			alphas.Sample(out.Image.Alpha[line*width:], xs, ys)
		}
	}
	for i, p := range bottom.Points {
		if top.Points[i].Y >= y {
			out.Points[i] = geometry.Point{X: stretch(p.X, fromNose, fromLeft, fromRight, nose, left, right) + bottomShift, Y: p.Y + down}
		}
	}
	return out
}
