package landmark_test

import (
	"testing"

	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/landmark"
)

func TestMappedPointsKeepTheFacesParts(t *testing.T) {
	t.Parallel()
	target := landmark.BuiltIn()[0]
	for _, source := range landmark.BuiltIn()[1:] {
		want := source.Anatomy(source.Mean)
		got := target.Anatomy(landmark.Mapping(source.Name, target.Name)(source.Mean))
		span := want.Pupils[0].Distance(want.Pupils[1])
		for side := range 2 {
			testenv.Near(t, source.Name+" pupil", got.Pupils[side].Distance(want.Pupils[side])/span, 0, 0.04)
			testenv.Near(t, source.Name+" mouth", got.MouthCorners[side].Distance(want.MouthCorners[side])/span, 0, 0.04)
		}
	}
	if landmark.Mapping("own106", target.Name) != nil || landmark.Mapping(target.Name, "frl189") != nil {
		t.Error("a mapping was made up")
	}
}
