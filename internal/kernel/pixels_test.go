package kernel

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func noise(random *rand.Rand, n int) []uint8 {
	levels := make([]uint8, n)
	for i := range levels {
		levels[i] = uint8(random.Uint32())
	}
	return levels
}

func TestMomentsSumLevelsAndSquares(t *testing.T) {
	for _, levels := range [][]uint8{noise(rand.New(rand.NewPCG(1, 1)), 261), slices.Repeat([]uint8{255}, 200_003), {7}} {
		var want []uint32
		var wantSquares uint64
		for _, level := range levels {
			want, wantSquares = append(want, 1000+uint32(level)), wantSquares+uint64(level)*uint64(level)
		}
		EachPath(func(name string) {
			sums := slices.Repeat([]uint32{1000}, len(levels))
			if squares := Moments(sums, levels); squares != wantSquares || !slices.Equal(sums, want) {
				t.Errorf("%s, %d levels: the sums differ, or the squares: %d for %d", name, len(levels), squares, wantSquares)
			}
		})
	}
}

func TestBilinearBlendsFourPixels(t *testing.T) {
	const width, height, one = 37, 23, 1 << LineBits
	random := rand.New(rand.NewPCG(6, 6))
	pix, tried := noise(random, width*height), 0
	for range 2000 {
		l, want := Line{random.Int32N(width * one), random.Int32N(height * one), random.Int32N(2*one) - one, random.Int32N(one) - one/2}, make([]uint8, 1+random.IntN(30))
		if !Bilinear(want, pix, width, height, l) {
			continue
		}
		bilinearGo(want, pix, width, l)
		column, u := math.Modf(float64(l.X) / one)
		row, v := math.Modf(float64(l.Y) / one)
		p := pix[int(row)*width+int(column):]
		exact := (1-v)*((1-u)*float64(p[0])+u*float64(p[1])) + v*((1-u)*float64(p[width])+u*float64(p[width+1]))
		EachPath(func(name string) {
			got := make([]uint8, len(want))
			if Bilinear(got, pix, width, height, l); !slices.Equal(got, want) || math.Abs(float64(got[0])-exact) > 0.8 {
				t.Fatalf("%s, %v: got %v, want %v from %v", name, l, got, want, exact)
			}
		})
		tried++
	}
	if tried < 500 || tried == 2000 {
		t.Errorf("%d lines lay inside", tried)
	}
}

func TestSampleBlendsColoursAndRepeatsTheEdge(t *testing.T) {
	const one = 1 << FineBits
	random := rand.New(rand.NewPCG(7, 7))
	for range 1000 {
		width, height, n := 1+random.IntN(40), 1+random.IntN(30), 1+random.IntN(40)
		pix, twin := noise(random, 3*width*height), make([]uint8, 3*n+1)
		l := FineLine{random.Int64N(50*one) - 5*one, random.Int64N(40*one) - 5*one, random.Int64N(4*one) - 2*one, random.Int64N(2*one) - one}
		const rounding = 1 << (FineBits - shareBits - 1)
		sampleGo(twin[:3*n], pix, width, height, 3, FineLine{l.X + rounding, l.Y + rounding, l.StepX, l.StepY})
		for i, got := range twin[:3*n] {
			x, y := float64(l.from(i/3).X)/one, float64(l.from(i/3).Y)/one
			at := func(right, down int) float64 {
				return float64(pix[3*(min(max(int(math.Floor(y))+down, 0), height-1)*width+min(max(int(math.Floor(x))+right, 0), width-1))+i%3])
			}
			u, v := x-math.Floor(x), y-math.Floor(y)
			if exact := (1-v)*((1-u)*at(0, 0)+u*at(1, 0)) + v*((1-u)*at(0, 1)+u*at(1, 1)); math.Abs(float64(got)-exact) > 0.63 {
				t.Fatalf("%v: level %d is %d, want %v", l, i, got, exact)
			}
		}
		EachPath(func(name string) {
			got := make([]uint8, len(twin))
			if Sample(got[:3*n], pix, width, height, 3, l); !slices.Equal(got, twin) {
				t.Fatalf("%s, %v: got %v, want %v", name, l, got, twin)
			}
		})
	}
}

func TestColoursAreThoseOfJPEG(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for range 500 {
		// Chroma is shared by 1 to 4 pixels, and a row may start anywhere among them.
		width, sharing, start, black := 1+random.IntN(70), 1+random.IntN(4), random.IntN(12)-6, random.Int32N(2)*16
		chromaAt := make([]int, width)
		for x := range chromaAt {
			chromaAt[x] = (start+x)/sharing - start/sharing
		}
		luma, blues, reds := noise(random, width), noise(random, chromaAt[width-1]+1), noise(random, chromaAt[width-1]+1)
		for x := range luma {
			luma[x] = max(luma[x], uint8(black))
		}
		colours := NewColours(ColourFactors{black, 1 << 16, 91881, -22554, -46802, 116130}, chromaAt)
		var results [][]uint8
		EachPath(func(string) {
			out := make([]uint8, 3*width)
			colours.Row(out, luma, blues, reds)
			results = append(results, out)
		})
		for _, got := range results {
			if twin := results[len(results)-1]; !slices.Equal(got, twin) {
				t.Fatalf("chroma at %v: got %v, want %v", chromaAt, got, twin)
			}
		}
		for x, at := range chromaAt {
			r, g, b := color.YCbCrToRGB(luma[x]-uint8(black), blues[at], reds[at])
			if got := results[0][3*x:][:3]; !slices.EqualFunc(got, []uint8{r, g, b}, func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }) {
				t.Fatalf("pixel %d is %v, want %v", x, got, []uint8{r, g, b})
			}
		}
	}
}
