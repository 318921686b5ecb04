package landmark

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r3"
)

const degree = math.Pi / 180

// Pose is the direction of a head in degrees. All three are 0 for an upright face that looks into the camera, and NaN where
// they are unknown. The head first nods, then turns, and then the picture rolls, so turning a picture changes Roll alone.
type Pose struct {
	Yaw   float64 // positive where the nose points to the image's left, which is the person's right
	Pitch float64 // positive where the chin is raised
	Roll  float64 // positive where the face is tilted clockwise; from -180 to 180
}

// UnknownPose is NaN in each angle.
func UnknownPose() Pose { return Pose{Yaw: math.NaN(), Pitch: math.NaN(), Roll: math.NaN()} }

// Known is false for UnknownPose.
func (p Pose) Known() bool { return !math.IsNaN(p.Yaw) }

// Rotation takes a head that looks into the camera to the pose. Its axes are those of a Solid.
func (p Pose) Rotation() *r3.Mat {
	nod := r3.NewRotation(-p.Pitch*degree, r3.Vec{X: 1}).Mat()
	turn := r3.NewRotation(p.Yaw*degree, r3.Vec{Y: 1}).Mat()
	roll := r3.NewRotation(p.Roll*degree, r3.Vec{Z: 1}).Mat()
	var turned, rolled r3.Mat
	turned.Mul(turn, nod)
	rolled.Mul(roll, &turned)
	return &rolled
}

// poseFits has, for each built-in layout, the matrix that takes a face's points to the least-squares linear map from the
// typical solid onto them.
var poseFits = sync.OnceValue(func() map[string]*mat.Dense {
	fits := map[string]*mat.Dense{}
	for _, layout := range BuiltIn() {
		solid := TypicalSolid().In(layout)
		design := mat.NewDense(len(solid.Points), 4, nil)
		for i, p := range solid.Points {
			design.SetRow(i, []float64{p.X, p.Y, solid.Depths[i], 1})
		}
		var normal, fit mat.Dense
		normal.Mul(design.T(), design)
		if err := fit.Solve(&normal, design.T()); err != nil {
			panic(err) // the embedded solid is not flat
		}
		fits[layout.Name] = &fit
	}
	return fits
})

// Pose is the direction from which a typical face looks most like the points. It needs only the points, so it is the same
// whether they were placed or read. It is unknown in a user's own layout, and for points that do not lie as a face's do.
func (l *Layout) Pose(points Set) Pose {
	fit := poseFits()[l.Name]
	if fit == nil || !l.Fits(points) {
		return UnknownPose()
	}
	var right, down r3.Vec // the image's axes, as the head has them
	for i, p := range points {
		weights := r3.Vec{X: fit.At(0, i), Y: fit.At(1, i), Z: fit.At(2, i)}
		right = r3.Add(right, r3.Scale(p.X, weights))
		down = r3.Add(down, r3.Scale(p.Y, weights))
	}
	away := r3.Unit(r3.Cross(right, down))
	// A face that is wider or longer than the typical one leaves the axes askew. This is the nearest square pair.
	right = r3.Unit(r3.Add(right, r3.Cross(down, away)))
	down = r3.Cross(away, right)
	return Pose{
		Yaw:   math.Asin(-away.X) / degree,
		Pitch: math.Atan2(-away.Y, away.Z) / degree,
		Roll:  math.Atan2(down.X, right.X) / degree,
	}
}
