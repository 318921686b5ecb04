package photo

import (
	"bytes"
	"image/color"
	"image/png"
	"math/rand/v2"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

func noise(width, height, channels int) *Image {
	m := New(width, height, channels)
	random := rand.New(rand.NewPCG(uint64(width), uint64(channels)))
	for i := range m.Pix {
		m.Pix[i] = uint8(random.Uint32())
	}
	return m
}

func TestTheStandardDecoderReadsEveryPixelOfAPNG(t *testing.T) {
	t.Parallel()
	for _, width := range []int{1, 8, 37} {
		for _, channels := range []int{1, 3} {
			for _, alpha := range [][]uint8{nil, Filled(width, 5, 255).Pix, noise(5, width, 1).Pix} {
				m := noise(width, 5, channels)
				m.Alpha = alpha
				decoded := testenv.Must(png.Decode(bytes.NewReader(m.PNG())))(t)
				rgb := m.WithChannels(3).Pix
				for i := range m.Width * m.Height {
					want := color.NRGBA{R: rgb[3*i], G: rgb[3*i+1], B: rgb[3*i+2], A: 255}
					if alpha != nil {
						want.A = alpha[i]
					}
					if got := color.NRGBAModel.Convert(decoded.At(i%width, i/width)); got != want {
						t.Fatalf("%d wide with %d channels: pixel %d is %v, not %v", width, channels, i, got, want)
					}
				}
			}
		}
	}
}
