package cutout

import (
	"math"
	"slices"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
)

// headRegion gives polygons around all that lies above the cut.
func (v *view) headRegion(neck bool) []landmark.Set {
	_, size := v.parts.Box()
	outline := geometry.ClosedCurve(v.parts.Outline)
	whole := geometry.Hull(slices.Concat(outline, v.parts.Features()), 0)
	left, right := v.flank(whole, -1), v.flank(whole, 1)
	lower := landmark.Set{left.jaw, right.jaw}
	if neck {
		lower = neckBetween(left.notch, right.notch, v.parts.Chin.Y+0.28*size.Y)
	}
	outwards := sweep(left.notch, -size.X)
	slices.Reverse(outwards)
	above := landmark.Set{{X: side, Y: -1}, {X: -1, Y: -1}}
	return []landmark.Set{outline, whole, slices.Concat(outwards, lower, sweep(right.notch, size.X), above)}
}

// flank is how the cut leaves the face on one side. It follows the jaw, and slants up from there to the notch.
type flank struct {
	jaw geometry.Point
	// notch is where the head is narrowest below the ear. Hair that hangs down has no such place, and is cut at the mouth's height.
	notch geometry.Point
}

// flank takes a direction of -1 for the left, and 1 for the right.
func (v *view) flank(outline landmark.Set, direction float64) flank {
	const (
		preferLow    = 0.3 // in pixels of width for each pixel of height
		mostOverhang = 0.2 // in widths of the face
	)
	_, size := v.parts.Box()
	mouth := geometry.Centre(v.parts.MouthCorners[:])
	outwards := geometry.Point{X: direction}
	cheek := func(y float64) geometry.Point {
		outside := geometry.Point{X: mouth.X + 2*direction*size.X, Y: y}
		return outside.Sub(outwards.Times(min(3*size.X, geometry.Reach(outline, outside, outwards.Times(-1)))))
	}
	highest := v.parts.NoseBase.Y - 0.12*size.Y // a head that is bent down has its ears high
	var f flank
	least := math.Inf(1)
	for y := mouth.Y; y >= min(mouth.Y, highest); y -= 0.5 {
		start := cheek(y)
		edge := start.Add(outwards)
		for edge.Distance(start) < mostOverhang*size.X && v.person.At(edge) > 0.5 {
			edge = edge.Add(outwards.Times(0.25))
		}
		width := direction*edge.X - preferLow*y
		if v.person.At(edge) > 0.5 { // a collar or hair goes on, so any true notch is better
			width += mostOverhang * size.X
		}
		if width < least {
			f.notch, least = edge, width
		}
	}
	f.jaw = cheek(f.notch.Y + 0.3*(v.parts.Chin.Y-mouth.Y))
	return f
}

// neckBetween is a U that hangs from two points down to a height.
func neckBetween(left, right geometry.Point, bottom float64) landmark.Set {
	const steps, squareness = 60, 0.7
	middle := geometry.Centre(landmark.Set{left, right})
	half := right.Sub(middle)
	var curve landmark.Set
	for k := range steps + 1 {
		down, across := math.Sincos(math.Pi * (1 - float64(k)/steps))
		across = math.Copysign(math.Pow(math.Abs(across), squareness), across)
		curve = append(curve, middle.Add(half.Times(across)).Add(geometry.Point{Y: down * (bottom - middle.Y)}))
	}
	return curve
}

// sweep leads from a notch outwards and then up, past the view's edge, so that hair ends in a round bob.
func sweep(from geometry.Point, width float64) landmark.Set {
	var curve landmark.Set
	for out := 0.0; out < 1.5; out += 0.05 {
		curve = append(curve, from.Add(geometry.Point{X: out * width, Y: -(0.3*out + 2*out*out*out) * math.Abs(width)}))
	}
	return curve
}
