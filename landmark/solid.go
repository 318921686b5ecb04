package landmark

import (
	"encoding/binary"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/faceband/faceband/geometry"
)

// Solid is the points of a face in three dimensions.
type Solid struct {
	Points Set
	// Depths have the unit of the points, and grow away from the camera. Only their differences have meaning.
	Depths []float64
}

// At is one of the points.
func (s Solid) At(i int) r3.Vec { return r3.Vec{X: s.Points[i].X, Y: s.Points[i].Y, Z: s.Depths[i]} }

// In derives the points of a built-in layout from a solid in mesh478.
func (s Solid) In(layout *Layout) Solid {
	alongX := make(Set, len(s.Depths))
	for i, depth := range s.Depths {
		alongX[i].X = depth
	}
	derived := Solid{Points: layout.FromMesh(s.Points)}
	for _, p := range layout.FromMesh(alongX) {
		derived.Depths = append(derived.Depths, p.X)
	}
	return derived
}

// TypicalSolid is the mean of faces that look into the camera, in mesh478, as tools/solid wrote it. It is symmetric about
// x = 0, and its pupils are 1 apart. Callers must not change it.
var TypicalSolid = sync.OnceValue(func() (solid Solid) {
	data, _ := layoutFiles.ReadFile("layouts/solid.f32")
	values := make([]float32, len(data)/4)
	_, _ = binary.Decode(data, binary.LittleEndian, values) // the length fits
	for xyz := range slices.Chunk(values, 3) {
		solid.Points = append(solid.Points, geometry.Point{X: float64(xyz[0]), Y: float64(xyz[1])})
		solid.Depths = append(solid.Depths, float64(xyz[2]))
	}
	return solid
})
