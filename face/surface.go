package face

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
)

// Surface is the skin of a face in three dimensions. A vertex's X and Y are its place in the photo, and Z grows away from the camera.
type Surface struct {
	Vertices []r3.Vec
	// Triangles run clockwise, seen from outside. They are the same for every face, so callers must not change them.
	Triangles []Triangle

	// loans has one for each vertex, or is nil.
	loans []loan
}

const (
	skinPoints = 468 // the irises, which follow, are no part of the skin
	// Each refinement cuts every triangle into four. After two, no facet shows in the line of a nose.
	refinements = 2
	// Where the camera sees the mesh's outer strip edge on, steepTrim of it is cut off, and the rest is drawn towards
	// the middle of the face by rimInset.
	steepTrim = 0.25
	rimInset  = 0.055
)

// meshRim runs clockwise around the mesh.
var meshRim = []int{
	10, 338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288, 397, 365, 379, 378, 400, 377,
	152, 148, 176, 149, 150, 136, 172, 58, 132, 93, 234, 127, 162, 21, 54, 103, 67, 109,
}

// insideRim has the next point inward from each of the rim's.
var insideRim = []int{
	151, 337, 299, 333, 298, 301, 368, 264, 447, 366, 401, 435, 367, 364, 394, 395, 369, 396,
	175, 171, 140, 170, 169, 135, 138, 215, 177, 137, 227, 34, 139, 71, 68, 104, 69, 108,
}

// NewSurface lays a smooth skin over a solid in mesh478.
func NewSurface(mesh landmark.Solid) Surface {
	vertices := make([]r3.Vec, skinPoints)
	for i := range vertices {
		vertices[i] = mesh.At(i)
	}
	trimRim(vertices, geometry.Centre(mesh.Points))
	steps := refining()
	for _, step := range steps {
		vertices = step.apply(vertices)
	}
	return Surface{Vertices: vertices, Triangles: steps[len(steps)-1].triangles}
}

// trimRim cuts off the skin that the photo shows too badly: a few pixels of it, or of the background, would fill a wide strip.
func trimRim(vertices []r3.Vec, centre geometry.Point) {
	for k, i := range meshRim {
		inward := r3.Sub(vertices[insideRim[k]], vertices[i])
		steepness := inward.Z * inward.Z / r3.Norm2(inward)
		vertices[i] = r3.Add(vertices[i], r3.Scale(steepTrim*steepness, inward))
		for _, v := range []*r3.Vec{&vertices[i], &vertices[insideRim[k]]} {
			v.X += rimInset * steepness * (centre.X - v.X)
			v.Y += rimInset * steepness * (centre.Y - v.Y)
		}
	}
}

// Mapped returns the surface with each vertex moved.
func (s Surface) Mapped(move func(r3.Vec) r3.Vec) Surface {
	s.Vertices = slices.Clone(s.Vertices)
	for i, v := range s.Vertices {
		s.Vertices[i] = move(v)
	}
	return s
}

// Under returns the place on the skin that a point of the photo shows. A point beside the face has the depth of the nearest vertex.
func (s Surface) Under(p geometry.Point) r3.Vec {
	depth := math.Inf(1)
	for _, t := range s.Triangles {
		if weights, inside := s.facet(t).weights(p); inside {
			depth = min(depth, s.blend(t, weights).Z)
		}
	}
	if math.IsInf(depth, 1) {
		depth = s.nearest(p).Z
	}
	return r3.Vec{X: p.X, Y: p.Y, Z: depth}
}

func (s Surface) nearest(p geometry.Point) (vertex r3.Vec) {
	least := math.Inf(1)
	for _, v := range s.Vertices {
		if distance := p.Distance(flat(v)); distance < least {
			least, vertex = distance, v
		}
	}
	return vertex
}

func flat(v r3.Vec) geometry.Point { return geometry.Point{X: v.X, Y: v.Y} }

// fixedMesh triangulates the typical face. That is first spread out as on a globe, so that its steep sides get their room.
func fixedMesh() []Triangle {
	typical := landmark.TypicalSolid()
	middle := geometry.Centre(typical.Points)
	back := 1.5 * slices.Max(typical.Depths)
	spread := make(landmark.Set, skinPoints)
	for i := range spread {
		ray := r3.Unit(r3.Sub(typical.At(i), r3.Vec{X: middle.X, Y: middle.Y, Z: back}))
		spread[i] = flat(ray).Times(1 / (1 - ray.Z))
	}
	// A triangle of rim points alone lies outside the face, where the rim is hollow.
	return slices.DeleteFunc(Delaunay(spread), func(t Triangle) bool {
		return slices.Contains(meshRim, t[0]) && slices.Contains(meshRim, t[1]) && slices.Contains(meshRim, t[2])
	})
}

var refining = sync.OnceValue(func() (steps []refinement) {
	triangles, vertices := fixedMesh(), skinPoints
	for range refinements {
		step := newRefinement(triangles, vertices)
		steps = append(steps, step)
		triangles, vertices = step.triangles, len(step.shares)
	}
	return steps
})
