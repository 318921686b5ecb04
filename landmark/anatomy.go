package landmark

import (
	"math/cmplx"
	"slices"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/pick"
)

// Anatomy is the named parts of one face, whatever layout its points came in. Pairs run from left to right.
type Anatomy struct {
	Pupils, MouthCorners    [2]geometry.Point
	EyeCorners              [4]geometry.Point
	NoseTip, NoseBase, Chin geometry.Point
	// InnerLips are the middles of the lips' inner edges, the upper first.
	InnerLips [2]geometry.Point
	// The rest are polygons.
	Outline, Nose, Mouth Set
	Brows, Eyes          [2]Set
}

// anatomy has the indices of a layout's parts. A single place is the centre of its points.
type anatomy struct {
	pupils                   [2][]int
	eyeCorners, mouthCorners []int
	noseTip                  []int
	innerLips                []int
	noseBase, chin           int
	outline, nose, mouth     []int
	brows, eyes              [2][]int
	lacksForehead            bool
}

// run lists first to last, both included, in either direction.
func run(first, last int) (indices []int) {
	for i := min(first, last); i <= max(first, last); i++ {
		indices = append(indices, i)
	}
	if first > last {
		slices.Reverse(indices)
	}
	return indices
}

var (
	face82Anatomy = anatomy{
		pupils: [2][]int{{50}, {51}}, eyeCorners: []int{34, 38, 46, 42}, mouthCorners: []int{64, 70}, noseTip: []int{54}, noseBase: 55, chin: 9,
		outline: run(0, 17), nose: []int{52, 62, 60, 58, 56, 55, 57, 59, 61, 63}, mouth: run(64, 75),
		brows: [2][]int{run(18, 25), run(26, 33)}, eyes: [2][]int{run(34, 41), run(42, 49)},
		innerLips: []int{77, 80},
	}
	ibug68Anatomy = anatomy{
		pupils: [2][]int{{37, 38, 40, 41}, {43, 44, 46, 47}}, eyeCorners: []int{36, 39, 42, 45}, mouthCorners: []int{48, 54}, noseTip: []int{30}, noseBase: 33, chin: 8,
		outline: run(16, 0), lacksForehead: true, nose: append([]int{27}, run(31, 35)...), mouth: run(48, 59),
		brows: [2][]int{run(17, 21), run(22, 26)}, eyes: [2][]int{run(36, 41), run(42, 47)},
		innerLips: []int{62, 66},
	}
	frl189Anatomy = anatomy{
		pupils: [2][]int{{0}, {1}}, eyeCorners: []int{18, 22, 23, 27}, mouthCorners: []int{87, 93}, noseTip: []int{54, 60}, noseBase: 55, chin: 129,
		outline: slices.Concat([]int{109}, run(134, 144), []int{112, 187, 113, 188, 114}, run(133, 125), []int{111, 186, 110, 185}),
		nose:    []int{50, 51, 52, 61, 62, 63, 64, 55, 69, 68, 67, 66, 58, 57, 56}, mouth: append(run(87, 93), run(108, 104)...),
		brows: [2][]int{append(run(71, 76), 84, 83), append(run(77, 82), 86, 85)},
		eyes:  [2][]int{append(run(18, 22), 30, 29, 28), append(run(23, 27), 33, 32, 31)},

		innerLips: []int{96, 101},
	}
)

func (a anatomy) of(points Set) Anatomy {
	part := func(indices []int) Set { return pick.At(points, indices) }
	parts := Anatomy{
		Pupils:       [2]geometry.Point{geometry.Centre(part(a.pupils[0])), geometry.Centre(part(a.pupils[1]))},
		MouthCorners: [2]geometry.Point(part(a.mouthCorners)), EyeCorners: [4]geometry.Point(part(a.eyeCorners)),
		NoseTip: geometry.Centre(part(a.noseTip)), NoseBase: points[a.noseBase], Chin: points[a.chin],
		Outline: part(a.outline), Nose: part(a.nose), Mouth: part(a.mouth),
		Brows: [2]Set{part(a.brows[0]), part(a.brows[1])}, Eyes: [2]Set{part(a.eyes[0]), part(a.eyes[1])},
		InnerLips: [2]geometry.Point(part(a.innerLips)),
	}
	if a.lacksForehead { // the typical one is hung between the ends of the jaw
		typical := BuiltIn()[0].Mean
		toFace := geometry.BestAffine(pick.At(typical, []int{14, 4, 9}), Set{parts.Outline[len(parts.Outline)-1], parts.Outline[0], parts.Chin})
		parts.Outline = append(parts.Outline, toFace.ApplyAll(pick.At(typical, []int{16, 17, 0, 1, 2}))...)
	}
	return parts
}

// Anatomy names the parts of a face in this layout, which must be built in.
func (l *Layout) Anatomy(points Set) Anatomy {
	switch l.Name {
	case "ibug68":
		return ibug68Anatomy.of(points)
	case "frl189":
		return frl189Anatomy.of(points)
	case "mesh478":
		points = pick.At(points, face82Points)
	}
	return face82Anatomy.of(points)
}

// Mapped returns the parts where a map takes them.
func (a Anatomy) Mapped(m geometry.Affine) Anatomy {
	return Anatomy{
		Pupils: [2]geometry.Point(m.ApplyAll(a.Pupils[:])), MouthCorners: [2]geometry.Point(m.ApplyAll(a.MouthCorners[:])),
		EyeCorners: [4]geometry.Point(m.ApplyAll(a.EyeCorners[:])), NoseTip: m.Apply(a.NoseTip), NoseBase: m.Apply(a.NoseBase), Chin: m.Apply(a.Chin),
		Outline: m.ApplyAll(a.Outline), Nose: m.ApplyAll(a.Nose), Mouth: m.ApplyAll(a.Mouth),
		Brows: [2]Set{m.ApplyAll(a.Brows[0]), m.ApplyAll(a.Brows[1])}, Eyes: [2]Set{m.ApplyAll(a.Eyes[0]), m.ApplyAll(a.Eyes[1])},
		InnerLips: [2]geometry.Point(m.ApplyAll(a.InnerLips[:])),
	}
}

// Tilt is the direction from the left pupil to the right, as a complex number of length 1.
func (a Anatomy) Tilt() complex128 {
	return cmplx.Rect(1, cmplx.Phase(a.Pupils[1].Sub(a.Pupils[0]).Complex()))
}

// Box gives the centre and the size of the box around the outline whose sides follow the Tilt.
func (a Anatomy) Box() (centre, size geometry.Point) {
	return geometry.TurnedBounds(a.Outline, a.Tilt())
}

// Features is a polygon around the brows, eyes, nose and mouth, with some skin. In a head that is turned aside it reaches
// past the Outline, whose far points lie behind the cheek.
func (a Anatomy) Features() Set {
	const skin = 0.06 // in widths of the face
	_, size := a.Box()
	return geometry.Hull(slices.Concat(a.Brows[0], a.Brows[1], a.Eyes[0], a.Eyes[1], a.Nose, a.Mouth), skin*size.X)
}
