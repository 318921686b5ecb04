package study

import (
	"math"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/space"
)

// Measure is something that differs between photos of one person, and that a photo shows.
type Measure int

// The measures. Yaw and Pitch are a landmark.Pose's, and the last three a space.Light's.
const (
	Yaw Measure = iota
	Pitch
	// MouthOpening is the gap between the lips, as a share of the height from the pupils to the upper lip.
	// Both are upright lengths, so a turn or a nod shortens them alike.
	MouthOpening
	// Smile is the width of the mouth, as a share of the distance between the pupils.
	Smile
	Luminance
	LightRight
	LightAbove
	measureCount
)

// AllMeasures lists them in order.
var AllMeasures = []Measure{Yaw, Pitch, MouthOpening, Smile, Luminance, LightRight, LightAbove}

var measureNames = [measureCount]string{"yaw", "pitch", "mouth_opening", "smile", "luminance", "light_right", "light_above"}

func (m Measure) String() string { return measureNames[m] }

// leastSpread has the standard deviations below which a measure is taken not to vary. Among photos of one person that is
// about its error. Among different people it is what their build and colouring give in front views from one studio.
var leastSpread = [measureCount]struct{ withinPeople, overall float64 }{
	Yaw:          {withinPeople: 2, overall: 4},
	Pitch:        {withinPeople: 2, overall: 5},
	MouthOpening: {withinPeople: 0.02, overall: 0.02},
	Smile:        {withinPeople: 0.02, overall: 0.06},
	Luminance:    {withinPeople: 2, overall: 3},
	LightRight:   {withinPeople: 0.03, overall: 0.08},
	LightAbove:   {withinPeople: 0.03, overall: 0.18},
}

// Measures has one photo's value of each Measure, or NaN.
type Measures [measureCount]float64

// MeasureFace takes a face's points. The mouth is measured only where the pose is known, since that needs named parts too.
func MeasureFace(layout *landmark.Layout, points landmark.Set, pose landmark.Pose, light space.Light) Measures {
	m := Measures{
		Yaw:          pose.Yaw,
		Pitch:        pose.Pitch,
		MouthOpening: math.NaN(),
		Smile:        math.NaN(),
		Luminance:    light.Luminance,
		LightRight:   light.Right,
		LightAbove:   light.Above,
	}
	if !pose.Known() {
		return m
	}
	parts := layout.Anatomy(points)
	level := parts.Mapped(geometry.Turn(1/parts.Tilt(), geometry.Point{}))
	upper, lower := level.InnerLips[0].Y, level.InnerLips[1].Y
	if height := upper - level.Pupils[0].Y; height > 0 {
		m[MouthOpening] = max(0, lower-upper) / height
	}
	m[Smile] = parts.MouthCorners[0].Distance(parts.MouthCorners[1]) / parts.Pupils[0].Distance(parts.Pupils[1])
	return m
}

// terms are what a regression takes of a value. Yaw has its square too, since a turn to either side narrows a face.
func (m Measure) terms(value float64) []float64 {
	if m == Yaw {
		return []float64{value, value * value}
	}
	return []float64{value}
}

// Source is what may explain a component: a measure, a group of them, or identity.
type Source struct {
	Name string
	// Measures is nil for identity.
	Measures []Measure
}

// The names of the sources that are no single measure.
const (
	PoseSource         = "pose"
	ExpressionSource   = "expression"
	LightSource        = "light"
	PoseAndLightSource = "pose_and_light"
	MeasuresSource     = "measures"
	IdentitySource     = "identity"
)

var measureGroups = []Source{
	{Name: PoseSource, Measures: []Measure{Yaw, Pitch}},
	{Name: ExpressionSource, Measures: []Measure{MouthOpening, Smile}},
	{Name: LightSource, Measures: []Measure{Luminance, LightRight, LightAbove}},
	{Name: PoseAndLightSource, Measures: []Measure{Yaw, Pitch, Luminance, LightRight, LightAbove}},
	{Name: MeasuresSource, Measures: AllMeasures},
}
