// Package likeness tells whether two files show the same picture, after it was saved again, resized or renamed.
// It compares pixels, and knows nothing of who is shown.
package likeness

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"math"
	"math/bits"
	"sync"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

const (
	// SketchLength is the number of values in a Sketch, and of bits in a Mark.
	SketchLength = 128
	// A sketch mixes the lowest frequencies of a picture that is drawn sketchSide pixels square.
	sketchSide  = 32
	frequencies = 16
)

// Sketch is the coarse pattern of light in a part of a picture, whatever its size, brightness and contrast.
// Each value is another mix of the whole part. Marks are stored in files, so the recipe must never change.
type Sketch [SketchLength]float32

// Mark is the signs of a sketch. It is enough to know the picture again, and too little to draw it.
type Mark [SketchLength / 8]byte

// SketchFace sketches a face, wherever it lies in its picture. mean is the mean shape of the points' layout.
func SketchFace(picture *photo.Image, points, mean landmark.Set) Sketch {
	low, high := geometry.Bounds(mean)
	return sketch(picture, overBox(low, high).Then(geometry.Similarity(mean, points)))
}

// SketchWhole sketches all of a picture.
func SketchWhole(picture *photo.Image) Sketch {
	picture = thinned(picture.Opaque())
	return sketch(picture, geometry.Resizing(float64(picture.Width)/sketchSide, float64(picture.Height)/sketchSide))
}

// thinned samples a large picture without reading all of it. A sketch averages so many samples that they do not alias.
func thinned(picture *photo.Image) *photo.Image {
	const side = 8 * sketchSide
	if picture.Width*picture.Height <= 4*side*side {
		return picture
	}
	toPicture := geometry.Resizing(float64(picture.Width)/side, float64(picture.Height)/side)
	out := photo.New(side, side, picture.Channels)
	for y := range side {
		row := out.Pix[y*side*out.Channels:][:side*out.Channels]
		picture.SampleLine(row, toPicture.Apply(geometry.Point{Y: float64(y)}), toPicture.Across)
	}
	return out
}

// Shows reports whether a sketch of a whole picture is of the one that had this mark.
func (s *Sketch) Shows(m Mark) bool {
	const least = 0.995
	return s.Agreement(m) >= least
}

// overBox maps a sketch's pixels onto a rectangle.
func overBox(low, high geometry.Point) geometry.Affine {
	side := high.Sub(low).Times(1.0 / sketchSide)
	return geometry.Resizing(side.X, side.Y).Then(geometry.Shifting(low.X+0.5, low.Y+0.5))
}

// drawGrey draws twice as large and averages down, since any aliasing would differ between copies.
func drawGrey(picture *photo.Image, width, height int, toPicture geometry.Affine) []uint8 {
	const fine = 2
	toPicture = geometry.Resizing(1.0/fine, 1.0/fine).Then(toPicture)
	large := picture.Opaque().Resample(fine*width, fine*height, toPicture).WithChannels(1)
	small, _ := large.Shrink(large.Bounds(), fine)
	return small.Pix
}

func sketch(picture *photo.Image, toPicture geometry.Affine) Sketch {
	values := spectrum(drawGrey(picture, sketchSide, sketchSide, toPicture))
	mix(&values)
	s := Sketch(values[:SketchLength])
	if length := float32(math.Sqrt(s.dot(&s))); length > 0 {
		for i := range s {
			s[i] /= length
		}
	}
	return s
}

var cosines = sync.OnceValue(func() *[frequencies][sketchSide]float32 {
	var table [frequencies][sketchSide]float32
	for f := range table {
		for x := range table[f] {
			table[f][x] = float32(math.Cos(math.Pi * float64(f) * (float64(x) + 0.5) / sketchSide))
		}
	}
	return &table
})

// spectrum is the cosine transform, weighted by frequency so that lighting does not outweigh the rest.
func spectrum(levels []uint8) (values [frequencies * frequencies]float32) {
	table := cosines()
	for v, down := range table {
		var row [sketchSide]float32
		for y, weight := range down {
			for x, level := range levels[y*sketchSide:][:sketchSide] {
				row[x] += weight * float32(level)
			}
		}
		for u, across := range table {
			var sum float32
			for x, weight := range across {
				sum += weight * row[x]
			}
			values[v*frequencies+u] = sum * float32(math.Sqrt(float64(u*u+v*v)))
		}
	}
	return values
}

// mix spreads every value over all, by two rounds of fixed changes of sign and Hadamard's transform.
func mix(values *[frequencies * frequencies]float32) {
	state := uint32(1)
	for range 2 {
		for i := range values {
			state = 1664525*state + 1013904223
			if state>>31 == 1 {
				values[i] = -values[i]
			}
		}
		for half := 1; half < len(values); half *= 2 {
			for i := range values {
				if i&half == 0 {
					values[i], values[i+half] = values[i]+values[i+half], values[i]-values[i+half]
				}
			}
		}
	}
}

func (s *Sketch) dot(other *Sketch) float64 {
	var sum float32
	for i, x := range s {
		sum += x * other[i]
	}
	return float64(sum)
}

// Minus takes away what all the faces of a set share, so that their marks differ the more.
func (s Sketch) Minus(centre *Sketch) Sketch {
	for i := range s {
		s[i] -= centre[i]
	}
	return s
}

// Mark returns the sketch's signs.
func (s *Sketch) Mark() (m Mark) {
	for i, x := range s {
		if x > 0 {
			m[i/8] |= 1 << (i % 8)
		}
	}
	return m
}

// Agreement is 1 for the sketch's own mark, and about 0 for that of an unrelated picture.
// Values near zero count little, since saving a picture again can change their signs.
func (s *Sketch) Agreement(m Mark) float64 {
	var agreed, whole float64
	for i, x := range s {
		whole += math.Abs(float64(x))
		if m[i/8]>>(i%8)&1 == 1 {
			agreed += float64(x)
		} else {
			agreed -= float64(x)
		}
	}
	if whole == 0 {
		return 0
	}
	return agreed / whole
}

// Near is a quick first test, which the marks of copies pass and few others do.
func (m Mark) Near(other Mark) bool {
	first := binary.LittleEndian.Uint64(m[:8]) ^ binary.LittleEndian.Uint64(other[:8])
	second := binary.LittleEndian.Uint64(m[8:]) ^ binary.LittleEndian.Uint64(other[8:])
	return bits.OnesCount64(first)+bits.OnesCount64(second) <= SketchLength/4
}

// String is the mark in hexadecimal.
func (m Mark) String() string { return hex.EncodeToString(m[:]) }

// ParseMark is the reverse of String.
func ParseMark(text string) (Mark, error) {
	decoded, err := hex.DecodeString(text)
	if err != nil || len(decoded) != len(Mark{}) {
		return Mark{}, errors.New("it is not the mark of a picture")
	}
	return Mark(decoded), nil
}
