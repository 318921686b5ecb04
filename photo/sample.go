package photo

import (
	"image"
	"math"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/kernel"
)

// SampleLine fills out with bilinear samples at start, start+step and so on. Past an edge, the edge repeats.
func (m *Image) SampleLine(out []uint8, start, step geometry.Point) {
	if m.Channels == 1 && math.Abs(start.X)+math.Abs(start.Y)+math.Abs(step.X)+math.Abs(step.Y) < 30_000 {
		fixed := func(v float64) int32 { return int32(math.Floor(v*(1<<kernel.LineBits) + 0.5)) }
		if kernel.Bilinear(out, m.Pix, m.Width, m.Height, kernel.Line{X: fixed(start.X), Y: fixed(start.Y), StepX: fixed(step.X), StepY: fixed(step.Y)}) {
			return
		}
	}
	fixed := func(v float64) int64 { return int64(math.Round(max(-1e7, min(1e7, v)) * (1 << kernel.FineBits))) }
	kernel.Sample(out, m.Pix, m.Width, m.Height, m.Channels, kernel.FineLine{X: fixed(start.X), Y: fixed(start.Y), StepX: fixed(step.X), StepY: fixed(step.Y)})
}

// Resample makes an image whose pixel p shows toSource(p). It filters first where that shrinks. Alpha is dropped.
func (m *Image) Resample(width, height int, toSource geometry.Affine) *Image {
	right, bottom := float64(width-1), float64(height-1)
	corners := toSource.ApplyAll([]geometry.Point{{}, {X: right}, {Y: bottom}, {X: right, Y: bottom}})
	source, toFiltered := m.Filtered(corners, toSource.Scale())
	toSource = toSource.Then(toFiltered)
	out := New(width, height, m.Channels)
	for y := range height {
		source.SampleLine(out.Pix[y*width*m.Channels:][:width*m.Channels], toSource.Apply(geometry.Point{Y: float64(y)}), toSource.Across)
	}
	return out
}

// Filtered prepares the part of the image around some points for samples that lie spacing pixels apart,
// so that finer detail does not alias. It returns the image to sample and the map from m into it.
func (m *Image) Filtered(around []geometry.Point, spacing float64) (*Image, geometry.Affine) {
	// Bilinear sampling blurs too, so the averaged pixels may be this much closer than the samples.
	const oversampling = 1.25
	if !(spacing > oversampling) {
		return m, geometry.Resizing(1, 1)
	}
	low, high := geometry.Bounds(around)
	margin := 2 * spacing
	reach := func(low, high float64, size int) (first, end int) {
		first = int(max(0, min(float64(size-1), low-margin)))
		return first, int(max(float64(first+1), min(float64(size), high+margin+1)))
	}
	var part image.Rectangle
	part.Min.X, part.Max.X = reach(low.X, high.X, m.Width)
	part.Min.Y, part.Max.Y = reach(low.Y, high.Y, m.Height)
	return m.Shrink(part, spacing/oversampling)
}

// Shrink averages a part of the image over squares of factor pixels, at least 1. It returns the
// result, whose last row and column may cover less, and the map from m into it. Alpha is dropped.
func (m *Image) Shrink(part image.Rectangle, factor float64) (*Image, geometry.Affine) {
	across, down := coverings(part.Dx(), factor), coverings(part.Dy(), factor)
	out, channels := New(len(across), len(down), m.Channels), m.Channels
	n, next, axpy := part.Dx()*channels, out.Pix, blas32.Implementation().Saxpy
	sums, row, zeros := make([]float32, n), make([]float32, n), make([]float32, n)
	for _, rows := range down {
		clear(sums)
		for j, weight := range rows.weights {
			kernel.Widen(row, kernel.Lanes, m.Pix[((part.Min.Y+rows.first+j)*m.Width+part.Min.X)*channels:][:n], zeros)
			axpy(n, weight, row, 1, sums, 1)
		}
		if channels == 1 {
			shrinkGreys(next, sums, across)
		} else {
			shrinkColours(next, sums, across)
		}
		next = next[len(across)*channels:]
	}
	toPart := geometry.Turn(1, geometry.Point{X: -float64(part.Min.X), Y: -float64(part.Min.Y)})
	return out, toPart.Then(geometry.Resizing(1/factor, 1/factor))
}

func shrinkGreys(out []uint8, row []float32, across []covering) {
	for x, columns := range across {
		grey := float32(0.5)
		for i, weight := range columns.weights {
			grey += weight * row[columns.first+i]
		}
		out[x] = uint8(grey)
	}
}

func shrinkColours(out []uint8, row []float32, across []covering) {
	for x, columns := range across {
		red, green, blue, at := float32(0.5), float32(0.5), float32(0.5), 3*columns.first
		for _, weight := range columns.weights {
			rgb := row[at : at+3 : at+3]
			red, green, blue, at = red+weight*rgb[0], green+weight*rgb[1], blue+weight*rgb[2], at+3
		}
		rgb := out[3*x : 3*x+3 : 3*x+3]
		rgb[0], rgb[1], rgb[2] = uint8(red), uint8(green), uint8(blue)
	}
}

// covering is the share that each of a run of pixels has in one larger pixel.
type covering struct {
	first   int
	weights []float32
}

func coverings(size int, factor float64) []covering {
	all := make([]covering, max(1, int(math.Round(float64(size)/factor))))
	weights := make([]float32, 0, size+len(all))
	for i := range all {
		from, to, start := float64(i)*factor, min(float64(size), float64(i+1)*factor), len(weights)
		for p := math.Floor(from); p < to; p++ {
			weights = append(weights, float32((min(to, p+1)-max(from, p))/(to-from)))
		}
		all[i] = covering{int(from), weights[start:]}
	}
	return all
}
