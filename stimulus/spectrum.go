package stimulus

import (
	"bytes"
	"image"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/faceband/faceband/internal/kernel"
	"github.com/faceband/faceband/photo"
)

// Rings of frequencies are a third of an octave wide, from one cycle in lowestPeriod pixels up.
const (
	ringsPerOctave = 3
	lowestPeriod   = 4096
	rings          = 12 * ringsPerOctave
)

// grid is what the spectra of one size share. Their cells lie in strips of stripWidth frequencies down, and each
// strip has a row for each frequency across.
type grid struct {
	side int
	hartley
	runs []run // cover all cells, in order
}

// run is some neighbouring cells of one ring.
type run struct {
	ring   int8
	length uint8
}

// noRing is the ring of the mean, and of the cells that only fill a strip up.
const noRing = -1

// grids has, for each n, the grid with a side of 2 to the n.
var grids = func() (all [32]func() *grid) {
	for n := range all {
		all[n] = sync.OnceValue(func() *grid { return newGrid(1 << n) })
	}
	return all
}()

func newGrid(side int) *grid {
	g := &grid{side: side, hartley: newHartley(side)}
	for top := 0; top < side; top += stripWidth {
		for x := range side {
			g.addRuns(x, top, stripWidth)
		}
	}
	return g
}

// addRuns halves some cells until each part lies in one ring. In either half of the side, the rings come in order.
func (g *grid) addRuns(x, top, length int) {
	ring := g.ring(x, top)
	if length == 1 || length <= g.side/2 && ring == g.ring(x, top+length-1) {
		g.runs = append(g.runs, run{ring: int8(ring), length: uint8(length)})
		return
	}
	g.addRuns(x, top, length/2)
	g.addRuns(x, top+length/2, length/2)
}

func (g *grid) ring(x, y int) int {
	if x+y == 0 || y >= g.side {
		return noRing
	}
	x, y = min(x, g.side-x), min(y, g.side-y)
	cycles := math.Sqrt(float64(x*x+y*y)) * lowestPeriod / float64(g.side)
	return min(rings-1, max(0, int(ringsPerOctave*math.Log2(cycles)+1e-9)))
}

// spectrum is the Hartley transform, down and across, of what lies inside a mask, minus its mean. A ring is the same
// when mirrored either way, so it has the power that it has in the Fourier transform, and scaling it has the same effect.
type spectrum struct {
	*grid
	luma   photo.Plane
	mask   []uint8
	box    image.Rectangle // around the mask
	own    Luminance
	values []float32
	// columns holds a strip of the box's columns while they are transformed.
	columns, spare []float32
}

func newSpectrum(luma photo.Plane, mask []uint8) *spectrum {
	s := &spectrum{luma: luma, mask: mask, box: maskBounds(mask, luma.Width)}
	s.grid = grids[bits.Len(uint(max(1, s.box.Dx(), s.box.Dy())-1))]()
	s.values = kernel.Floats(s.side * max(s.side, stripWidth))
	s.columns = kernel.Floats(s.side * stripWidth)
	s.spare = kernel.Floats(s.side * stripWidth)
	s.analyse()
	return s
}

// maskBounds bounds the pixels of a mask that are above 0.
func maskBounds(mask []uint8, width int) (box image.Rectangle) {
	for y := range len(mask) / width {
		row := bytes.TrimRight(mask[y*width:][:width], "\x00")
		left := len(row) - len(bytes.TrimLeft(row, "\x00"))
		box = box.Union(image.Rect(left, y, len(row), y+1))
	}
	return box
}

// strip is the cells of the frequencies down that start at top.
func (s *spectrum) strip(top int) []float32 { return s.values[top*s.side:][:stripWidth*s.side] }

// stretch gives the luma and the mask of one row of the strip of the box's columns that starts at left.
func (s *spectrum) stretch(left, y int) (luma []float32, mask []uint8) {
	first := (s.box.Min.Y+y)*s.luma.Width + s.box.Min.X + left
	end := first + min(stripWidth, s.box.Dx()-left)
	return s.luma.Values[first:end], s.mask[first:end]
}

// analyse makes the values those of the luma as it is now.
func (s *spectrum) analyse() {
	s.own = moments(s.luma, s.mask)
	mean := float32(s.own.Mean)
	square := min(stripWidth, s.side)
	for left := 0; left < s.box.Dx(); left += stripWidth {
		clear(s.columns)
		for y := range s.box.Dy() {
			luma, mask := s.stretch(left, y)
			row := s.columns[y*stripWidth:][:len(luma)]
			for x, value := range luma {
				row[x] = value - mean
				if mask[x] != 255 {
					row[x] *= float32(mask[x]) / 255
				}
			}
		}
		s.transform(s.columns, s.spare)
		for top := 0; top < s.side; top += stripWidth {
			transpose(s.strip(top)[left*stripWidth:], s.columns[top*stripWidth:], square)
		}
	}
	for top := 0; top < s.side; top += stripWidth {
		clear(s.strip(top)[s.box.Dx()*stripWidth:])
		s.transform(s.strip(top), s.spare)
	}
}

// addToLuma transforms the values back, which spoils them, and adds them to the luma inside the box.
func (s *spectrum) addToLuma() {
	for top := 0; top < s.side; top += stripWidth {
		s.transform(s.strip(top), s.spare)
	}
	square := min(stripWidth, s.side)
	for left := 0; left < s.box.Dx(); left += stripWidth {
		for top := 0; top < s.side; top += stripWidth {
			transpose(s.columns[top*stripWidth:], s.strip(top)[left*stripWidth:], square)
		}
		s.transform(s.columns, s.spare)
		for y := range s.box.Dy() {
			luma, _ := s.stretch(left, y)
			for x, extra := range s.columns[y*stripWidth:][:len(luma)] {
				luma[x] += extra
			}
		}
	}
}

// transpose copies the square at the start of one strip to the start of another.
func transpose(to, from []float32, side int) {
	for y := range side {
		row := (*[stripWidth]float32)(to[y*stripWidth:])
		column := from[y:]
		for x := range row[:side] {
			row[x] = column[x*stripWidth]
		}
	}
}

// eachRun visits all cells.
func (s *spectrum) eachRun(visit func(ring int, values []float32)) {
	rest := s.values
	for _, r := range s.runs {
		visit(int(r.ring), rest[:r.length])
		rest = rest[r.length:]
	}
}

// amplitudes gives each ring's root mean square amplitude, for each pixel of the mask.
// It is NaN for a ring that the picture is too small for.
func (s *spectrum) amplitudes() []float64 {
	var power, counts [rings]float64
	s.eachRun(func(ring int, values []float32) {
		if ring == noRing {
			return
		}
		var sum float32
		for _, value := range values {
			sum += value * value
		}
		power[ring] += float64(sum)
		counts[ring] += float64(len(values))
	})
	for ring := range power {
		power[ring] = math.Sqrt(power[ring] / counts[ring] / float64(s.own.Pixels))
	}
	return power[:]
}

// scaleRings changes the luma so that each ring has the target's amplitude. Phases, and differences between directions, stay.
func (s *spectrum) scaleRings(target []float64) {
	const strongest = 10
	var extras [rings]float32
	for ring, own := range s.amplitudes() {
		if own > 0 && target[ring] > 0 {
			extras[ring] = float32((min(strongest, target[ring]/own) - 1) / float64(s.side*s.side))
		}
	}
	s.eachRun(func(ring int, values []float32) {
		if ring == noRing {
			clear(values)
			return
		}
		extra := extras[ring]
		for i := range values {
			values[i] *= extra
		}
	})
	s.addToLuma()
}

// matchSpectrum returns the luma with the target's amplitudes.
func matchSpectrum(luma photo.Plane, mask []uint8, target []float64) photo.Plane {
	const rounds = 3 // the mask's edge smears the spectrum, so once is not enough
	luma.Values = slices.Clone(luma.Values)
	s := newSpectrum(luma, mask)
	s.scaleRings(target)
	for range rounds - 1 {
		s.analyse()
		s.scaleRings(target)
	}
	return luma
}

// Mismatch is how far a histogram or a spectrum is from the target's: the root mean square of the difference in grey levels, or in decibels.
func (l Luminance) Mismatch(target Luminance) float64 {
	var sum, count float64
	add := func(difference float64) {
		if !math.IsNaN(difference) {
			sum, count = sum+difference*difference, count+1
		}
	}
	for k, level := range l.Quantiles {
		add(level - target.Quantiles[k])
	}
	for k, amplitude := range l.Spectrum {
		add(20 * math.Log10(amplitude/target.Spectrum[k]))
	}
	return math.Sqrt(sum / count)
}
