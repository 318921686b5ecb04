package stimulus

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/faceband/faceband/cutout"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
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

// RoomAround measures it as far as an oval may reach. Without a figure, nothing counts as backdrop.
func RoomAround(parts landmark.Anatomy, figure *cutout.Figure) Room {
	if figure == nil {
		return Room{}
	}
	around := box(parts, 1)
	room := Room{centre: around.Shift}
	for _, far := range around.ApplyAll(geometry.Circle(spokes)) {
		room.edge = append(room.edge, room.centre.Add(far.Sub(room.centre).Times(figure.Clearance(room.centre, far))))
	}
	return room
}

// Holds reports whether an oval shows no backdrop.
func (r Room) Holds(o Oval) bool {
	return r.edge == nil || !slices.ContainsFunc(o.Polygon(), func(p geometry.Point) bool {
		distance := math.Max(p.Distance(r.centre), 1e-9)
		return geometry.Reach(r.edge, r.centre, p.Sub(r.centre).Times(1/distance)) < distance
	})
}
