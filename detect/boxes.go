package detect

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/network"
	"github.com/faceband/faceband/photo"
)

// Box is a square around a face, from the brows to the chin.
type Box struct {
	Centre geometry.Point
	Side   float64
	Eyes   [2]geometry.Point // left, right
	Score  float64
}

// overlaps reports whether two boxes are taken for one face.
func (b Box) overlaps(other Box) bool {
	shared := func(distance float64) float64 {
		return max(0, min(b.Side, other.Side, (b.Side+other.Side)/2-math.Abs(distance)))
	}
	both := shared(b.Centre.X-other.Centre.X) * shared(b.Centre.Y-other.Centre.Y)
	return both > 0.3*(b.Side*b.Side+other.Side*other.Side-both)
}

// detector is one of the two BlazeFace networks. Each layer is a grid's side and its anchors for each cell.
type detector struct {
	program func() *network.Program
	side    int
	layers  [][2]int
}

var (
	near = &detector{embedded("near"), 128, [][2]int{{16, 2}, {8, 6}}}
	far  = &detector{embedded("far"), 192, [][2]int{{48, 1}}}
)

// search is one look at a photo: a part of it, drawn at some share of the detector's input.
type search struct {
	detector *detector
	part     image.Rectangle
	fill     float64
}

func sigmoid(x float32) float64 { return 1 / (1 + math.Exp(-float64(x))) }

// find returns a box for each face that scores over 0.5.
func (s search) find(picture *photo.Image, memory *scratch) []Box {
	side := s.detector.side
	factor := float64(max(s.part.Dx(), s.part.Dy())) / (s.fill * float64(side))
	var small *photo.Image
	var toPhoto geometry.Affine
	if factor >= 1 {
		small, toPhoto = picture.Shrink(s.part, factor)
		toPhoto = toPhoto.Inverse()
	} else {
		toPhoto = geometry.Resizing(factor, factor).Then(geometry.Turn(1, geometry.Point{X: float64(s.part.Min.X), Y: float64(s.part.Min.Y)}))
		small = picture.Resample(int(math.Round(float64(s.part.Dx())/factor)), int(math.Round(float64(s.part.Dy())/factor)), toPhoto)
	}
	input, margin := memory.input[:3*side*side], int((1-s.fill)/2*float64(side))
	for i := range input {
		input[i] = -1
	}
	small.WithChannels(3).Interleaved(input[3*(margin*side+margin):], side, [3]float32{127.5, 127.5, 127.5}, [3]float32{1 / 127.5, 1 / 127.5, 1 / 127.5})
	outputs := memory.run(s.detector.program(), input)
	// The network counts from the corner of the first pixel.
	toPhoto = geometry.Turn(1, geometry.Point{X: -0.5 - float64(margin), Y: -0.5 - float64(margin)}).Then(toPhoto)

	var boxes []Box
	offsets, logits := outputs[0], outputs[1]
	for _, layer := range s.detector.layers {
		cells, anchors := layer[0], layer[1]
		for i := range cells * cells * anchors {
			if logits[0] > 0 && min(offsets[2], offsets[3]) > 0 {
				anchor := geometry.Point{X: float64(i/anchors%cells) + 0.5, Y: float64(i/anchors/cells) + 0.5}.Times(float64(side / cells))
				at := func(k int) geometry.Point {
					return toPhoto.Apply(anchor.Add(geometry.Point{X: float64(offsets[k]), Y: float64(offsets[k+1])}))
				}
				boxes = append(boxes, Box{at(0), float64(max(offsets[2], offsets[3])) * factor, [2]geometry.Point{at(4), at(6)}, sigmoid(logits[0])})
			}
			offsets, logits = offsets[16:], logits[1:]
		}
	}
	slices.SortStableFunc(boxes, func(a, b Box) int { return cmp.Compare(b.Score, a.Score) })
	var kept []Box
	for _, box := range boxes {
		if !slices.ContainsFunc(kept, box.overlaps) {
			kept = append(kept, box)
		}
	}
	return kept
}
