package stimulus

import (
	"image"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/stats"
)

// noiseInBox has a box of a size, away from the corner, as its mask.
func noiseInBox(size image.Point) (luma photo.Plane, mask []uint8) {
	luma = photo.NewPlane(size.X+5, size.Y+3)
	random := stats.Random(1, "spectrum", size.X)
	for i := range luma.Values {
		luma.Values[i] = float32(random.IntN(256))
	}
	canvas := photo.New(luma.Width, luma.Height, 1)
	canvas.Paste(photo.Filled(size.X, size.Y, 255), 3, 2)
	return luma, canvas.Pix
}

var boxSizes = []image.Point{{X: 4, Y: 4}, {X: 16, Y: 9}, {X: 20, Y: 32}, {X: 33, Y: 50}, {X: 300, Y: 70}}

func TestRingsHaveTheAmplitudesOfGonumsFourierTransform(t *testing.T) {
	t.Parallel()
	for _, size := range boxSizes {
		luma, mask := noiseInBox(size)
		s := newSpectrum(luma, mask)
		rows := make([][]complex128, s.side)
		for y := range rows {
			rows[y] = make([]complex128, s.side)
			for x := 0; x < size.X && y < size.Y; x++ {
				rows[y][x] = complex(float64(luma.Values[(y+2)*luma.Width+x+3])-s.own.Mean, 0)
			}
			fourier.CoefficientsRadix2(rows[y])
		}
		var power, counts [rings]float64
		column := make([]complex128, s.side)
		for x := range s.side {
			for y := range column {
				column[y] = rows[y][x]
			}
			for y, value := range fourier.CoefficientsRadix2(column) {
				if ring := s.ring(x, y); ring != noRing {
					power[ring] += math.Pow(cmplx.Abs(value), 2)
					counts[ring]++
				}
			}
		}
		for ring, got := range s.amplitudes() {
			if counts[ring] > 0 {
				testenv.Near(t, "an amplitude", got, math.Sqrt(power[ring]/counts[ring]/float64(size.X*size.Y)), 1e-3)
			} else if !math.IsNaN(got) {
				t.Errorf("%v: the empty ring %d has %v", size, ring, got)
			}
		}
	}
}

func TestDoublingEveryRingDoublesTheContrastInsideTheMask(t *testing.T) {
	t.Parallel()
	for _, size := range boxSizes {
		luma, mask := noiseInBox(size)
		before := slices.Clone(luma.Values)
		s := newSpectrum(luma, mask)
		target := s.amplitudes()
		for ring := range target {
			target[ring] *= 2
		}
		s.scaleRings(target)
		for i, got := range luma.Values {
			want := float64(before[i])
			if mask[i] > 0 {
				want = 2*want - s.own.Mean
			}
			testenv.Near(t, "a level", float64(got), want, 1e-2)
		}
	}
}
