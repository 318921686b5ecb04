package landmark

import (
	"cmp"
	"slices"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/option"
)

// frl189Partners is WebMorph's list. Its lips lie too close together to be paired by place.
var frl189Partners = []int{
	1, 0, 10, 17, 16, 15, 14, 13, 12, 11, 2, 9, 8, 7, 6, 5, 4, 3, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 33, 32,
	31, 30, 29, 28, 43, 42, 41, 40, 39, 38, 37, 36, 35, 34, 49, 48, 47, 46, 45, 44, 56, 57, 58, 59, 60, 55, 50, 51, 52, 53,
	54, 66, 67, 68, 69, 70, 61, 62, 63, 64, 65, 82, 81, 80, 79, 78, 77, 76, 75, 74, 73, 72, 71, 86, 85, 84, 83, 93, 92, 91,
	90, 89, 88, 87, 98, 97, 96, 95, 94, 103, 102, 101, 100, 99, 108, 107, 106, 105, 104, 112, 113, 114, 109, 110, 111, 120, 121, 122, 123, 124,
	115, 116, 117, 118, 119, 133, 132, 131, 130, 129, 128, 127, 126, 125, 144, 143, 142, 141, 140, 139, 138, 137, 136, 135, 134, 157, 156, 155, 154, 153,
	152, 151, 150, 149, 148, 147, 146, 145, 161, 162, 163, 158, 159, 160, 167, 168, 169, 164, 165, 166, 172, 173, 170, 171, 174, 175, 178, 177, 176, 182,
	181, 180, 179, 184, 183, 187, 188, 185, 186,
}

// meshPartners follows MediaPipe's order: the midline and the left side, then the right side in the same order, then the irises.
func meshPartners() []int {
	midline := slices.Concat(run(0, 2), run(4, 6), run(8, 19), []int{94, 151, 152, 164, 168, 175, 195, 197, 199, 200})
	partners, right := append(run(0, 467), 473, 476, 475, 474, 477, 468, 471, 470, 469, 472), 248
	for left := range 248 {
		if !slices.Contains(midline, left) {
			partners[left], partners[right] = right, left
			right++
		}
	}
	return partners
}

// Partners gives each point the one that takes its place in a mirror image.
func (l *Layout) Partners() ([]int, error) {
	switch l.Name {
	case "frl189":
		return frl189Partners, nil
	case "mesh478":
		return meshPartners(), nil
	case "face82", "ibug68": // a space's mean may be of one view, so the typical one is used
		l, _ = Named(l.Name)
	}
	n, centre := len(l.Mean), geometry.Centre(l.Mean)
	reflected := geometry.Affine{Across: geometry.Point{X: -1}, Down: geometry.Point{Y: 1}, Shift: geometry.Point{X: 2 * centre.X}}.ApplyAll(l.Mean)
	var pairs [][2]int
	for i := range n {
		for j := i; j < n; j++ {
			pairs = append(pairs, [2]int{i, j})
		}
	}
	var partners []int
	var worst float64
	for range 4 { // the nearest are paired first, and the pairs then correct the tilt of the mirror
		gap := func(p [2]int) float64 {
			return reflected[p[0]].Distance(l.Mean[p[1]]) + reflected[p[1]].Distance(l.Mean[p[0]])
		}
		slices.SortStableFunc(pairs, func(a, b [2]int) int { return cmp.Compare(gap(a), gap(b)) })
		partners = slices.Repeat([]int{-1}, n)
		for _, p := range pairs {
			if partners[p[0]] < 0 && partners[p[1]] < 0 {
				partners[p[0]], partners[p[1]], worst = p[1], p[0], gap(p)/2
			}
		}
		reflected = geometry.BestAffine(reflected, pick.At(l.Mean, partners)).ApplyAll(reflected)
	}
	if !(worst < 0.25*Size(l.Mean)) {
		return nil, option.Errorf("the points of the layout %s do not pair up left and right in these photos; "+
			"use {points auto}, or a built-in layout", l.Name)
	}
	return partners, nil
}
