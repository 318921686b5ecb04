package photo

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/faceband/faceband/geometry"
)

// Plane is one channel as floats, for filtering.
type Plane struct {
	Width, Height int
	Values        []float32
}

// NewPlane returns zeros.
func NewPlane(width, height int) Plane { return Plane{width, height, make([]float32, width*height)} }

// Plane returns a channel's levels.
func (m *Image) Plane(channel int) Plane {
	p := NewPlane(m.Width, m.Height)
	for i := range p.Values {
		p.Values[i] = float32(m.Pix[i*m.Channels+channel])
	}
	return p
}

// Luma is the grey level of BT.601, not rounded.
func (m *Image) Luma() Plane {
	if m.Channels == 1 {
		return m.Plane(0)
	}
	p := NewPlane(m.Width, m.Height)
	for i := range p.Values {
		p.Values[i] = 0.299*float32(m.Pix[3*i]) + 0.587*float32(m.Pix[3*i+1]) + 0.114*float32(m.Pix[3*i+2])
	}
	return p
}

// Levels rounds the values to 0 to 255.
func (p Plane) Levels() []uint8 {
	levels := make([]uint8, len(p.Values))
	for i, value := range p.Values {
		levels[i] = Level(value)
	}
	return levels
}

// mirrored folds an index back at the first and last of n pixels, which are not repeated.
func mirrored(i, n int) int {
	if uint(i) < uint(n) {
		return i
	}
	period := max(1, 2*n-2)
	i = (i%period + period) % period
	return min(i, period-i)
}

// Filtered correlates the rows with one odd list of taps and the columns with another, the taps lying step pixels apart. Borders are mirrored.
func (p Plane) Filtered(across, down []float32, step int) Plane {
	out, axpy := NewPlane(p.Width, p.Height), blas32.Implementation().Saxpy
	reach := len(across) / 2 * step
	padded := make([]float32, p.Width+2*reach)
	for y := range p.Height {
		row := padded[reach:][:p.Width]
		clear(row)
		for k, tap := range down {
			axpy(p.Width, tap, p.Values[mirrored(y+(k-len(down)/2)*step, p.Height)*p.Width:], 1, row, 1)
		}
		for k := 1; k <= reach; k++ {
			padded[reach-k], padded[reach+p.Width-1+k] = row[mirrored(-k, p.Width)], row[mirrored(p.Width-1+k, p.Width)]
		}
		for k, tap := range across {
			axpy(p.Width, tap, padded[k*step:], 1, out.Values[y*p.Width:], 1)
		}
	}
	return out
}

// Blurred applies a Gaussian of a standard deviation in pixels, cut off at four of them.
func (p Plane) Blurred(sigma float64) Plane {
	if sigma <= 0 {
		return Plane{p.Width, p.Height, slices.Clone(p.Values)}
	}
	reach, sum := int(4*sigma+0.5), float32(0)
	taps := make([]float32, 2*reach+1)
	for k := range taps {
		taps[k] = float32(math.Exp(-math.Pow(float64(k-reach)/sigma, 2) / 2))
		sum += taps[k]
	}
	for k := range taps {
		taps[k] /= sum
	}
	return p.Filtered(taps, taps, 1)
}

// At interpolates between the four pixels around a point. Past the border, the border repeats.
func (p Plane) At(point geometry.Point) float32 {
	x := min(max(point.X, 0), float64(p.Width-1))
	y := min(max(point.Y, 0), float64(p.Height-1))
	left, top := int(x), int(y)
	right, bottom := min(left+1, p.Width-1), min(top+1, p.Height-1)
	across, down := float32(x)-float32(left), float32(y)-float32(top)
	above, below := p.Values[top*p.Width:], p.Values[bottom*p.Width:]
	upper := above[left] + across*(above[right]-above[left])
	lower := below[left] + across*(below[right]-below[left])
	return upper + down*(lower-upper)
}
