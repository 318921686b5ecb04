package landmark

import (
	"math"
	"slices"
	"testing"

	"github.com/faceband/faceband/geometry"
)

// seenFrom nods, turns and rolls the typical solid, by the textbook's three rotations.
func seenFrom(pose Pose) (points Set) {
	solid := TypicalSolid()
	for i, p := range solid.Points {
		x, y, z := p.X, p.Y, solid.Depths[i]
		sin, cos := math.Sincos(pose.Pitch * degree)
		y, z = y*cos+z*sin, z*cos-y*sin // the nose, at negative z, rises
		sin, cos = math.Sincos(pose.Yaw * degree)
		x = x*cos + z*sin // the nose goes left
		sin, cos = math.Sincos(pose.Roll * degree)
		points = append(points, geometry.Point{X: 300 + 80*(x*cos-y*sin), Y: 200 + 80*(x*sin+y*cos)})
	}
	return points
}

func TestPoseIsTheSameInEveryLayout(t *testing.T) {
	t.Parallel()
	for _, want := range []Pose{{}, {Yaw: 30}, {Pitch: 20}, {Roll: 15}, {Yaw: -40, Pitch: -15, Roll: 170}} {
		for _, layout := range BuiltIn() {
			got := layout.Pose(layout.FromMesh(seenFrom(want)))
			if !(math.Abs(got.Yaw-want.Yaw)+math.Abs(got.Pitch-want.Pitch)+math.Abs(got.Roll-want.Roll) < 0.01) {
				t.Errorf("%s: got %+v, want %+v", layout.Name, got, want)
			}
		}
	}
}

func TestPoseIsUnknownWithoutAFace(t *testing.T) {
	t.Parallel()
	layout := BuiltIn()[0]
	if pose := Own([]File{{Points: layout.Mean}}).Pose(layout.Mean); pose.Known() {
		t.Errorf("an own layout has the pose %+v", pose)
	}
	backwards := slices.Clone(layout.Mean)
	slices.Reverse(backwards)
	for _, points := range []Set{backwards, make(Set, len(layout.Mean)), nil} {
		if pose := layout.Pose(points); pose.Known() {
			t.Errorf("points that are no face have the pose %+v", pose)
		}
	}
}
