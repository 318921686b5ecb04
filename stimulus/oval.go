package stimulus

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/faceband/faceband/cutout"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// Oval is an ellipse in a picture.
type Oval struct {
	Centre geometry.Point
	// Half is half of its width and of its height.
	Half geometry.Point
	// Tilt is the direction of its width, as a complex number of length 1.
	Tilt complex128
}

// OvalOf lies just inside the box around a face.
func OvalOf(parts landmark.Anatomy) Oval {
	centre, size := parts.Box()
	return Oval{Centre: centre, Half: size.Times(0.5), Tilt: parts.Tilt()}.Widened(-inset)
}

// Widened moves the edge out by a share of the width.
func (o Oval) Widened(margin float64) Oval {
	distance := 2 * margin * o.Half.X
	o.Half = o.Half.Add(geometry.Point{X: distance, Y: distance})
	return o
}

// Mapped is the oval where a map takes it. The map may only shift, turn and scale.
func (o Oval) Mapped(m geometry.Affine) Oval {
	turn := cmplx.Rect(1, cmplx.Phase(m.Across.Complex()))
	return Oval{Centre: m.Apply(o.Centre), Half: o.Half.Times(m.Scale()), Tilt: o.Tilt * turn}
}

func (o Oval) fromCircle() geometry.Affine {
	stretch := geometry.Affine{Across: geometry.Point{X: o.Half.X}, Down: geometry.Point{Y: o.Half.Y}}
	return stretch.Then(geometry.Turn(o.Tilt, o.Centre))
}

// Polygon is the oval's edge.
func (o Oval) Polygon() landmark.Set { return o.fromCircle().ApplyAll(geometry.Circle(spokes)) }

// Room is the space around a face that is free of backdrop.
type Room struct {
	centre geometry.Point
	edge   landmark.Set
}

// RoomAround measures it as far as an oval may reach. What an earlier mask took from around the face counts as backdrop.
// The figure may be nil.
func RoomAround(picture *photo.Image, parts landmark.Anatomy, figure *cutout.Figure) Room {
	if figure == nil && picture.Alpha == nil {
		return Room{}
	}
	around := box(parts, 1)
	room := Room{centre: around.Shift}
	for _, far := range around.ApplyAll(geometry.Circle(spokes)) {
		share := visibleShare(picture, room.centre, far)
		if figure != nil {
			share = min(share, figure.Clearance(room.centre, far))
		}
		room.edge = append(room.edge, room.centre.Add(far.Sub(room.centre).Times(share)))
	}
	return room
}

// visibleShare is how much of a line is left without its transparent end. A hole, such as a hidden eye, does not end it.
func visibleShare(picture *photo.Image, from, to geometry.Point) float64 {
	if picture.Alpha == nil {
		return 1
	}
	steps := int(from.Distance(to)) + 1
	for step := steps; step > 0; step-- {
		share := float64(step) / float64(steps)
		if alphaNear(picture, from.Add(to.Sub(from).Times(share))) > 127 {
			return share
		}
	}
	return 0
}

// Holds reports whether an oval shows no backdrop.
func (r Room) Holds(o Oval) bool {
	return r.edge == nil || !slices.ContainsFunc(o.Polygon(), func(p geometry.Point) bool {
		distance := math.Max(p.Distance(r.centre), 1e-9)
		return geometry.Reach(r.edge, r.centre, p.Sub(r.centre).Times(1/distance)) < distance
	})
}
