package stimulus

import (
	"testing"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/history"
)

func TestFramingOutlastsResizingAndMirroring(t *testing.T) {
	t.Parallel()
	with := history.Parameters{}
	FramingOf([2]geometry.Point{{X: 10, Y: 50}, {X: 50, Y: 50}}, [2]geometry.Point{{X: 30, Y: 54}, {X: 80, Y: 54}}).Record(with)
	past := history.History{}.Then(history.Step{Operation: history.Turn, With: with}, history.Step{Operation: history.Mirror})
	// The picture is twice the size, and mirrored about x = 100.
	got := FramingIn(past).Front([2]geometry.Point{{X: 100, Y: 100}, {X: 180, Y: 100}})
	for k, want := range []geometry.Point{{X: 40, Y: 108}, {X: 140, Y: 108}} {
		if got[k].Distance(want) > 0.01 {
			t.Errorf("pupil %d is at %v, want %v", k, got[k], want)
		}
	}
	if FramingIn(history.History{}) != nil {
		t.Error("an original has a framing")
	}
}
