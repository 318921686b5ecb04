package stimulus

import (
	"math"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/history"
)

// Framing says where the pupils of a turned head lay in its front view, so that all its views can be framed alike.
// It is measured from the pupils that the picture shows, and so outlasts any aligning or resizing.
type Framing struct {
	// Shift leads to the middle between the front view's pupils, and Span is their distance. Both are in distances between
	// the picture's own pupils, with x along the line through them.
	Shift geometry.Point
	Span  float64
}

// The parameters of a turn in a history.
const (
	frontX    = "front_x"
	frontY    = "front_y"
	frontSpan = "front_span"
)

// fromPupils maps a face whose pupils lie at x = -0.5 and 0.5 onto a picture.
func fromPupils(pupils [2]geometry.Point) geometry.Affine {
	return geometry.Turn(pupils[1].Sub(pupils[0]).Complex(), geometry.Centre(pupils[:]))
}

// FramingOf takes the pupils of a turned view and of the front view.
func FramingOf(turned, front [2]geometry.Point) Framing {
	pupils := fromPupils(turned).Inverse().ApplyAll(front[:])
	return Framing{Shift: geometry.Centre(pupils), Span: pupils[0].Distance(pupils[1])}
}

// Record adds the framing to the parameters of a turn.
func (f Framing) Record(with history.Parameters) {
	rounded := func(x float64) float64 { return math.Round(1e4*x)/1e4 + 0 } // adding 0 makes -0 into 0
	with[frontX] = rounded(f.Shift.X)
	with[frontY] = rounded(f.Shift.Y)
	with[frontSpan] = rounded(f.Span)
}

// FramingIn reads a picture's framing from its past. It is nil if the picture was not turned, or is a blend of unlike heads.
func FramingIn(past history.History) (framing *Framing) {
	for _, step := range past.Steps {
		switch {
		case step.Operation == history.Turn:
			framing = recordedFraming(step)
		case step.Operation == history.Mirror && !step.Partial && framing != nil:
			framing.Shift.X = -framing.Shift.X
		}
	}
	return framing
}

func recordedFraming(turn history.Step) *Framing {
	x, hasX := turn.Number(frontX)
	y, hasY := turn.Number(frontY)
	span, _ := turn.Number(frontSpan)
	if !hasX || !hasY || !(span > 0) {
		return nil
	}
	return &Framing{Shift: geometry.Point{X: x, Y: y}, Span: span}
}

// Front gives the front view's pupils, from those that the picture shows.
func (f Framing) Front(pupils [2]geometry.Point) [2]geometry.Point {
	half := geometry.Point{X: f.Span / 2}
	onto := fromPupils(pupils)
	return [2]geometry.Point{onto.Apply(f.Shift.Sub(half)), onto.Apply(f.Shift.Add(half))}
}
