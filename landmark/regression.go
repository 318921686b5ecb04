package landmark

import (
	"encoding/binary"
	"slices"

	"github.com/faceband/faceband/geometry"
)

// Regression places a layout from the mesh: each point is a weighted sum of the mesh's points. The weights
// of a point add up to 1, so it follows any move, turn or stretch of the face.
type Regression []float32 // a row of weights for each point

// Apply takes the 478 points of a mesh.
func (r Regression) Apply(mesh Set) (points Set) {
	centre := geometry.Centre(mesh)
	for weights := range slices.Chunk(r, len(mesh)) {
		p := centre
		for k, weight := range weights {
			p = p.Add(mesh[k].Sub(centre).Times(float64(weight)))
		}
		points = append(points, p)
	}
	return points
}

// embeddedRegression reads what tools/layouts wrote.
func embeddedRegression(name string) func(Set) Set {
	data, _ := layoutFiles.ReadFile("layouts/" + name + ".f32")
	weights := make(Regression, len(data)/4)
	_, _ = binary.Decode(data, binary.LittleEndian, []float32(weights)) // the length fits
	return weights.Apply
}

// Mapping returns a function that places one layout's points from those of another, or nil if there is none.
// Every other built-in layout can be mapped to the Default.
func Mapping(from, to string) func(Set) Set {
	source, err := Named(from)
	switch {
	case err != nil || to != Default || source.Name == Default:
		return nil
	case source.Name == "mesh478":
		return BuiltIn()[0].fromMesh
	}
	return embeddedRegression(source.Name + "_" + Default)
}
