package heif

import (
	"fmt"
	"image"
)

// frame is a decoded HEVC picture. Its planes are all of one size.
type frame struct {
	sequence
	luma, blue, red plane
}

// plane has one sample in a byte, or in two with the low byte first.
type plane struct {
	data                []byte
	depth, stride, rows int
}

// newPlane lays rows out as libheif does: an even number of samples, 64 or more, in a multiple of 16 bytes.
func newPlane(size image.Point, depth int) plane {
	samples := max(64, (size.X+1)&^1)
	length := samples * ((depth + 7) / 8)
	return plane{depth: depth, stride: (length + 15) &^ 15, rows: size.Y}
}

func (p *plane) at(x, y int) int {
	if p.depth <= 8 {
		return int(p.data[y*p.stride+x])
	}
	i := y*p.stride + 2*x
	return int(p.data[i]) | int(p.data[i+1])<<8
}

func newFrame(s sequence) *frame {
	p := newPlane(s.size, s.depth)
	return &frame{sequence: s, luma: p, blue: p, red: p}
}

func (f *frame) length() int { return 3 * f.luma.stride * f.luma.rows }

func (f *frame) fill(samples []byte) {
	for _, p := range []*plane{&f.luma, &f.blue, &f.red} {
		p.data = samples[:p.stride*p.rows]
		samples = samples[len(p.data):]
	}
}

// scale turns samples into levels, of which 255 are the whole range.
type scale struct{ zero, factor float64 }

// apply's conversion keeps processors that fuse a product with a sum from rounding differently.
func (s scale) apply(sample int) float64 { return float64((float64(sample) - s.zero) * s.factor) }

// In 8 bits of limited range, luma runs from 16 to 235 and chroma from 16 to 240.
func lumaScale(depth int, fullRange bool) scale {
	unit := float64(int(1) << (depth - 8))
	if fullRange {
		return scale{factor: 255 / (256*unit - 1)}
	}
	return scale{zero: 16 * unit, factor: 255 / (219 * unit)}
}

func chromaScale(depth int, fullRange bool) scale {
	unit := float64(int(1) << (depth - 8))
	if fullRange {
		return scale{zero: 128 * unit, factor: 255 / (256*unit - 1)}
	}
	return scale{zero: 128 * unit, factor: 255 / (224 * unit)}
}

// The matrices of ITU-T H.273 that are not given by shares of luma.
const identityMatrix, yCgCoMatrix = 0, 8

// lumaShares has the shares of red and blue. A file that names no matrix (2) has JPEG's.
var lumaShares = map[int][2]float64{
	1: {0.2126, 0.0722},
	2: {0.299, 0.114},
	4: {0.30, 0.11},
	5: {0.299, 0.114},
	6: {0.299, 0.114},
	7: {0.212, 0.087},
	9: {0.2627, 0.0593},
}

// toRGB has a row for each of red, green and blue, and a column for each plane.
func toRGB(matrix int) ([3][3]float64, error) {
	switch matrix {
	case identityMatrix:
		return [3][3]float64{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}, nil
	case yCgCoMatrix:
		return [3][3]float64{{1, -1, 1}, {1, 1, 0}, {1, -1, -1}}, nil
	}
	shares, known := lumaShares[matrix]
	if !known {
		return [3][3]float64{}, fmt.Errorf("its colours are stored by matrix %d", matrix)
	}
	red, blue := shares[0], shares[1]
	green := 1 - red - blue
	return [3][3]float64{
		{1, 0, 2 * (1 - red)},
		{1, -2 * (1 - blue) * blue / green, -2 * (1 - red) * red / green},
		{1, 2 * (1 - blue), 0},
	}, nil
}

// converter returns a function that fills out with the start of row y, as grey or RGB.
func (f *frame) converter(channels int, colours Colours) (func(out []uint8, y int), error) {
	luma := lumaScale(f.depth, colours.FullRange)
	if channels == 1 || f.grey {
		return func(out []uint8, y int) {
			for i := range out {
				out[i] = level(luma.apply(f.luma.at(i/channels, y)))
			}
		}, nil
	}
	chroma := chromaScale(f.depth, colours.FullRange)
	if colours.Matrix == identityMatrix {
		chroma = lumaScale(f.depth, colours.FullRange)
	}
	weights, err := toRGB(colours.Matrix)
	// The decoder enlarges chroma wrongly at a tile's very edge, so the edge takes its neighbour's.
	margin := f.chromaStep.Sub(image.Pt(1, 1))
	return func(out []uint8, y int) {
		chromaY := inset(y, f.size.Y, margin.Y)
		for x := range len(out) / 3 {
			chromaX := inset(x, f.size.X, margin.X)
			l := luma.apply(f.luma.at(x, y))
			b := chroma.apply(f.blue.at(chromaX, chromaY))
			r := chroma.apply(f.red.at(chromaX, chromaY))
			for c := range weights {
				w := &weights[c]
				out[3*x+c] = level(float64(w[0]*l) + float64(w[1]*b) + float64(w[2]*r))
			}
		}
	}, err
}

func inset(at, length, margin int) int { return max(0, min(max(at, margin), length-1-margin)) }

func level(x float64) uint8 { return uint8(min(max(int(x+0.5), 0), 255)) }
