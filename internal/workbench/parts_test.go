package workbench

import (
	"slices"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/landmark"
)

func TestAnEyeIsOnePart(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		layout      string
		eye, others []int
	}{
		{layout: "face82", eye: []int{34, 36, 40, 50}, others: []int{51, 24, 62, 14}},
		{layout: "frl189", eye: []int{20, 29, 0, 2, 6}, others: []int{1, 83, 50}},
		{layout: "mesh478", eye: []int{159, 145, 468, 469, 470}, others: []int{473, 52, 4}},
		{layout: "ibug68", eye: []int{36, 38, 41}, others: []int{42, 19, 27}},
	} {
		parts := partsOf(testenv.Must(landmark.Named(c.layout))(t))
		part := parts[slices.IndexFunc(parts, func(part []int) bool { return slices.Contains(part, c.eye[0]) })]
		for _, point := range slices.Concat(c.eye, c.others) {
			if slices.Contains(part, point) != slices.Contains(c.eye, point) {
				t.Errorf("%s: point %d, and the eye %v", c.layout, point, part)
			}
		}
	}
}
