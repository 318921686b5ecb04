package photo

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/faceband/faceband/geometry"
)

// Bicubic samples an image anywhere with Catmull and Rom's filter, which keeps detail and returns whole pixels as they are.
// Past an edge, the edge repeats. Several goroutines may use it at once.
type Bicubic struct {
	// pixels has a border, and three channels of 21 bits in each word, so that one product weighs them all.
	pixels                  []uint64
	width, height, channels int
	// Origin is where the sampler's (0, 0) lies in the image.
	Origin geometry.Point
}

const (
	phases     = 64 // the places between two pixels that have their own weights
	weightBits = 12
	laneBits   = 21
	laneBias   = 96 // in levels; keeps the filter's undershoot from borrowing from the next lane
)

var bicubicWeights = sync.OnceValue(func() *[phases * phases][16]int16 {
	along := func(phase int) [4]float64 {
		t := float64(phase) / phases
		return [4]float64{t * (-0.5 + t*(1-0.5*t)), 1 + t*t*(-2.5+1.5*t), t * (0.5 + t*(2-1.5*t)), t * t * (-0.5 + 0.5*t)}
	}
	table := new([phases * phases][16]int16)
	for i := range table {
		across, down, rest := along(i%phases), along(i/phases), int16(1<<weightBits)
		for k := range table[i] {
			table[i][k] = int16(math.Round(across[k%4] * down[k/4] * (1 << weightBits)))
			rest -= table[i][k]
		}
		table[i][5+i%phases/(phases/2)+4*(i/phases/(phases/2))] += rest // so that a flat area stays as it is
	}
	return table
})

var bicubicMemory sync.Pool

// NewBicubic prepares a part of an image, or its nearest pixels. Alpha is dropped. Call Release when done.
func NewBicubic(m *Image, part image.Rectangle) *Bicubic {
	left, top := min(max(part.Min.X, 0), m.Width-1), min(max(part.Min.Y, 0), m.Height-1)
	b, _ := bicubicMemory.Get().(*Bicubic)
	if b == nil {
		b = new(Bicubic)
	}
	b.width, b.height, b.channels = max(1, min(part.Max.X, m.Width)-left), max(1, min(part.Max.Y, m.Height)-top), m.Channels
	b.Origin = geometry.Point{X: float64(left), Y: float64(top)}
	stride := b.width + 3
	b.pixels = slices.Grow(b.pixels[:0], stride*(b.height+3))[:stride*(b.height+3)]
	for y := range b.height + 3 {
		levels, row := m.Pix[((top+min(max(y-1, 0), b.height-1))*m.Width+left)*m.Channels:][:b.width*m.Channels], b.pixels[y*stride:][:stride]
		if m.Channels == 1 {
			for x, level := range levels {
				row[x+1] = uint64(level)
			}
		} else {
			for x := 1; len(levels) >= 3; x, levels = x+1, levels[3:] {
				row[x] = uint64(levels[0]) | uint64(levels[1])<<laneBits | uint64(levels[2])<<(2*laneBits)
			}
		}
		row[0], row[stride-2], row[stride-1] = row[1], row[stride-3], row[stride-3]
	}
	return b
}

// Release lets the memory be used again.
func (b *Bicubic) Release() { bicubicMemory.Put(b) }

// Sample fills out with a pixel for each place, counted from Origin.
func (b *Bicubic) Sample(out []uint8, xs, ys []float32) {
	const start = (laneBias<<weightBits + 1<<(weightBits-1)) * (1 + 1<<laneBits + 1<<(2*laneBits))
	const levels = 1<<(laneBits-weightBits) - 1
	weights, stride, pixels := bicubicWeights(), b.width+3, b.pixels
	right, bottom := (b.width-1)*phases, (b.height-1)*phases
	ys = ys[:len(xs)]
	for i, at := range xs {
		x, y := uint(min(right, max(0, int(at*phases+0.5)))), uint(min(bottom, max(0, int(ys[i]*phases+0.5))))
		w, first := &weights[y%phases*phases+x%phases], int(y/phases)*stride+int(x/phases)
		sum := uint64(start)
		for k := 0; k < len(w); k, first = k+4, first+stride { // a loop, since unrolled it runs out of registers
			p := (*[4]uint64)(pixels[first : first+4])
			sum += p[0]*uint64(w[k&12]) + p[1]*uint64(w[k&12+1]) + p[2]*uint64(w[k&12+2]) + p[3]*uint64(w[k&12+3])
		}
		if b.channels == 1 {
			out[i] = clamped[clampedZero-laneBias+int(sum>>weightBits)&levels]
			continue
		}
		rgb := (*[3]uint8)(out[3*i:])
		rgb[0], rgb[1], rgb[2] = clamped[clampedZero-laneBias+int(sum>>weightBits)&levels], clamped[clampedZero-laneBias+int(sum>>(laneBits+weightBits))&levels], clamped[clampedZero-laneBias+int(sum>>(2*laneBits+weightBits))&levels]
	}
}

// clamped has each level from -clampedZero upward, cut off at 0 and 255.
var clamped = func() (levels [1024]uint8) {
	for i := range levels {
		levels[i] = uint8(min(255, max(0, i-clampedZero)))
	}
	return levels
}()

const clampedZero = 384
