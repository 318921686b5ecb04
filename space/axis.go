package space

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Axis is the line through a space along which faces differ in a trait.
type Axis struct {
	AxisDescription
	// Measures has the trait, and then each of the controls.
	Measures []Measure

	taught []fingerprint
}

// AxisDescription is what an axis's file says of it in JSON.
type AxisDescription struct {
	LearntBy string `json:"learnt_by"`
	// Space is the Digest of the space that it belongs to, and Components counts those of each part that it uses.
	Space      string `json:"space"`
	Components [2]int `json:"components"`
	// Trait and Controls are the names of columns, or COLUMN=VALUE where the column has labels.
	Trait    string   `json:"trait"`
	Controls []string `json:"controls"`
	// Steady names the Circumstances that the trait's step leaves as they are.
	Steady []string `json:"steady"`
	Photos int      `json:"photos"`
	// R is cross-validated, and Low and High are its 95% interval. P is from shuffling.
	R    float64 `json:"r"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	P    float64 `json:"p"`
}

// AxisLevel is the highest p of an axis that beats chance. It is strict, since stimuli from a false axis waste an experiment.
const AxisLevel = 0.01

// BeatsChance reports whether the axis predicted its trait in faces that it had not seen.
func (d AxisDescription) BeatsChance() bool { return d.P <= AxisLevel && d.Low > 0 }

// Measure reads a trait from standardised scores, in standard deviations from the mean of the faces that taught it.
type Measure struct {
	Weights []float64
	Offset  float64
	// Step is the change of standardised scores that adds 1 to this measure, and nothing to the others of its axis.
	Step []float64
}

// Digest tells this space from any whose scores would mean something else.
func (s *Space) Digest() string {
	hash := sha256.New()
	for _, m := range s.Models {
		for _, values := range slices.Concat([][]float32{m.Mean, m.Variances}, m.Axes) {
			_ = binary.Write(hash, binary.LittleEndian, values) // a hash takes anything
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// SetTaught notes the originals that the axis was learnt from, each by its history.ID.
func (a *Axis) SetTaught(originals []string) {
	a.taught = nil
	for _, id := range originals {
		a.taught = append(a.taught, fingerprintOf(id))
	}
	a.taught = sortedSet(a.taught)
}

// WasTaught reports whether the axis was learnt from any of some originals.
func (a *Axis) WasTaught(originals []string) bool {
	return slices.ContainsFunc(originals, func(id string) bool { return holds(a.taught, id) })
}

// Read gives a face's place on each of the Measures.
func (a *Axis) Read(s *Space, scores Scores) []float64 {
	standardised := s.Standardised(scores, a.Components)
	places := make([]float64, len(a.Measures))
	for k, m := range a.Measures {
		places[k] = floats.Dot(m.Weights, standardised) + m.Offset
	}
	return places
}

// Moved returns the scores after so many steps along the first few Measures. Scores that are left off are zero.
func (a *Axis) Moved(s *Space, from Scores, steps ...float64) Scores {
	change := make([]float64, len(a.Measures[0].Step))
	for k, count := range steps {
		floats.AddScaled(change, count, a.Measures[k].Step)
	}
	var moved Scores
	for part, model := range s.Models {
		moved[part] = make([]float32, model.Components())
		copy(moved[part], from[part])
		for k := range a.Components[part] {
			moved[part][k] += model.SD(k) * float32(change[k])
		}
		change = change[a.Components[part]:]
	}
	return moved
}

// Circumstance is something in which photos of one face differ, and which an altered photo should keep.
type Circumstance struct {
	Name   string
	Values []float64
}

// Circumstances has a value for each face. A photo cannot show the inside of a closed mouth, nor the far side of a head.
func (s *Space) Circumstances(faces []Projection) []Circumstance {
	measured := func(name string, measure func(Projection) float64) Circumstance {
		c := Circumstance{Name: name}
		for _, f := range faces {
			c.Values = append(c.Values, measure(f))
		}
		return c
	}
	light := []Circumstance{
		measured("the face's mean lightness", func(f Projection) float64 { return f.Light.Luminance }),
		measured("light from the side", func(f Projection) float64 { return f.Light.Right * f.Light.Luminance }),
	}
	if !s.Layout.IsBuiltIn() {
		return light
	}
	gauge := s.gaugeOf(nil)
	return slices.Concat([]Circumstance{
		measured("the gap between the lips", func(f Projection) float64 { return gauge.read(f.Scores[Shape]).gap }),
		measured("the head's turn", func(f Projection) float64 { return gauge.read(f.Scores[Shape]).turn }),
	}, light)
}
