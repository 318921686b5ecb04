package workbench

import (
	"cmp"
	"slices"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/landmark"
)

// partsOf divides a layout's points into those that move together: all that lines connect, with what lies within them, as
// a pupil does in its eye. A part as large as the face's outline takes in no other.
func partsOf(layout *landmark.Layout) [][]int {
	const largestFeature = 0.4 // of the face's span
	span := func(part []int) float64 {
		low, high := geometry.Bounds(pick.At(layout.Mean, part))
		return low.Distance(high)
	}
	low, high := geometry.Bounds(layout.Mean)
	surrounds := func(outer, inner []int) bool {
		from, to := geometry.Bounds(pick.At(layout.Mean, outer))
		centre := geometry.Centre(pick.At(layout.Mean, inner))
		beyond := max(from.X-centre.X, centre.X-to.X, from.Y-centre.Y, centre.Y-to.Y)
		return beyond <= 0 && span(outer) < largestFeature*low.Distance(high)
	}

	pieces := connected(layout)
	slices.SortStableFunc(pieces, func(a, b []int) int { return cmp.Compare(span(b), span(a)) })
	var parts [][]int
	for _, piece := range pieces {
		at := slices.IndexFunc(parts, func(part []int) bool { return surrounds(part, piece) })
		if at < 0 {
			parts = append(parts, piece)
		} else {
			parts[at] = append(parts[at], piece...)
		}
	}
	return parts
}

// connected groups the points that a layout's lines join. A point on no line is a group of its own.
func connected(layout *landmark.Layout) (groups [][]int) {
	for point := range layout.Mean {
		groups = append(groups, []int{point})
	}
	for _, line := range slices.Concat(layout.Lines, irises(layout)) {
		var joined []int
		groups = slices.DeleteFunc(groups, func(group []int) bool {
			touches := slices.ContainsFunc(group, func(point int) bool { return slices.Contains(line.Indices, point) })
			if touches {
				joined = append(joined, group...)
			}
			return touches
		})
		if joined != nil {
			groups = append(groups, joined)
		}
	}
	return groups
}

// irises joins the points around each pupil of a built-in layout, since an iris reaches under the lids.
func irises(layout *landmark.Layout) (lines []landmark.Line) {
	const reach = 0.3 // of the eye's width
	if !layout.IsBuiltIn() {
		return nil
	}
	parts := layout.Anatomy(layout.Mean)
	radius := reach * parts.EyeCorners[0].Distance(parts.EyeCorners[1])
	for _, pupil := range parts.Pupils {
		var line landmark.Line
		for k, point := range layout.Mean {
			if point.Distance(pupil) < radius {
				line.Indices = append(line.Indices, k)
			}
		}
		lines = append(lines, line)
	}
	return lines
}
