package space

import (
	"gonum.org/v1/gonum/floats"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
)

// Light is the plane that best fits the grey levels of a face, once it is warped to the mean shape.
// A photo cannot tell light from skin, so a beard counts as light from above.
type Light struct {
	// Luminance is the mean grey level, from 0 to 255.
	Luminance float64
	// Right is how much the plane rises from the face's left edge in the image to its right edge, and Above from its
	// bottom to its top. Both are shares of the Luminance, so exposure does not change them.
	Right, Above float64
}

// lightMeter reads the Light of a space's textures.
type lightMeter struct {
	channels int
	// pixels are the places in a texture that are read. Each of the others has a weight for each of them.
	pixels             []int
	mean, right, above []float64
}

func (s *Space) lightOf(texture []uint8) Light {
	s.meterOnce.Do(func() { s.meter = s.newLightMeter() })
	return s.meter.read(texture)
}

// newLightMeter reads inside the face's outline, since some layouts hold hair and neck too. A user's own layout is read whole.
func (s *Space) newLightMeter() *lightMeter {
	var outline landmark.Set
	if s.Layout.IsBuiltIn() {
		outline = s.Layout.Anatomy(s.Frame.Shape).Outline
	}
	m := &lightMeter{channels: s.Description.Channels}
	pixel := 0
	for at, inTexture := range s.Frame.Mask() {
		if inTexture == 0 {
			continue
		}
		p := geometry.Point{X: float64(at % s.Frame.Width), Y: float64(at / s.Frame.Width)}
		if outline == nil || encloses(outline, p) {
			m.pixels = append(m.pixels, pixel)
			m.mean = append(m.mean, 1)
			m.right = append(m.right, p.X)
			m.above = append(m.above, -p.Y)
		}
		pixel++
	}
	if len(m.pixels) > 0 {
		floats.Scale(1/float64(len(m.pixels)), m.mean)
		m.right, m.above = riseWeights(m.right, m.above), riseWeights(m.above, m.right)
	}
	return m
}

// riseWeights turn levels into the least-squares rise over the range of one coordinate, with the other held fixed.
func riseWeights(along, other []float64) []float64 {
	weights, fixed := centred(along), centred(other)
	floats.AddScaled(weights, -floats.Dot(weights, fixed)/floats.Dot(fixed, fixed), fixed)
	floats.Scale((floats.Max(along)-floats.Min(along))/floats.Dot(weights, weights), weights)
	return weights
}

func centred(values []float64) []float64 {
	shifted := append([]float64(nil), values...)
	floats.AddConst(-floats.Sum(values)/float64(len(values)), shifted)
	return shifted
}

// encloses reports whether a polygon holds a point.
func encloses(polygon landmark.Set, p geometry.Point) bool {
	inside := false
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		crossesRow := (a.Y > p.Y) != (b.Y > p.Y)
		if crossesRow && p.X < a.X+(p.Y-a.Y)*(b.X-a.X)/(b.Y-a.Y) {
			inside = !inside
		}
	}
	return inside
}

func (m *lightMeter) read(texture []uint8) Light {
	var mean, right, above float64
	for k, pixel := range m.pixels {
		levels := texture[pixel*m.channels:]
		level := float64(levels[0])
		if m.channels == 3 {
			level = 0.299*level + 0.587*float64(levels[1]) + 0.114*float64(levels[2])
		}
		mean += m.mean[k] * level
		right += m.right[k] * level
		above += m.above[k] * level
	}
	return Light{Luminance: mean, Right: right / mean, Above: above / mean}
}
