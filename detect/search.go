package detect

import (
	"image"
	"math"
	"math/cmplx"
	"slices"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/photo"
)

const (
	// angleStep parts the angles at which a photo is searched. The detectors find faces up to about that far from upright.
	angleStep = 45
	// finestTile is the side of a tile in which the far detector finds the smallest faces that can take points.
	finestTile = 560
	// mostZoom is the greatest ratio of the sides of two searches, so that no size of face falls between them.
	mostZoom = 3
	// leastZoom is the ratio from which a closer look is worth its time.
	leastZoom = 2
)

// search is one look at a photo: a part of it, drawn at some share of the detector's input.
type search struct {
	detector *detector
	part     image.Rectangle
	fill     float64
	// degrees is the angle of the faces that are sought, clockwise.
	degrees int
}

// view is a small picture of a part of a photo.
type view struct {
	picture *photo.Image
	toPhoto geometry.Affine
}

// looker carries out searches of one photo. Those that differ only in angle share the work of shrinking it.
type looker struct {
	last   search
	shrunk view
}

func (l *looker) find(s search, picture *photo.Image, memory *scratch) []Box {
	upright := s
	upright.degrees = 0
	if upright != l.last {
		l.last = upright
		l.shrunk = s.shrink(picture)
	}
	if s.degrees != 0 {
		return s.detector.find(l.shrunk.turned(s.degrees, s.detector.side), 0, memory)
	}
	return s.detector.find(l.shrunk, int((1-s.fill)/2*float64(s.detector.side)), memory)
}

func (s search) shrink(picture *photo.Image) view {
	factor := float64(max(s.part.Dx(), s.part.Dy())) / (s.fill * float64(s.detector.side))
	if factor >= 1 {
		small, toSmall := picture.Shrink(s.part, factor)
		return view{picture: small, toPhoto: toSmall.Inverse()}
	}
	toPhoto := geometry.Resizing(factor, factor).Then(geometry.Shifting(float64(s.part.Min.X), float64(s.part.Min.Y)))
	width := max(1, int(math.Round(float64(s.part.Dx())/factor)))
	height := max(1, int(math.Round(float64(s.part.Dy())/factor)))
	return view{picture: picture.Resample(width, height, toPhoto), toPhoto: toPhoto}
}

// turned draws all of a view in a square, so that a face at an angle is upright.
func (v view) turned(degrees, side int) view {
	turn := cmplx.Rect(1, float64(degrees)*math.Pi/180)
	width, height := float64(v.picture.Width), float64(v.picture.Height)
	_, extent := geometry.TurnedBounds([]geometry.Point{{}, {X: width}, {Y: height}, {X: width, Y: height}}, turn)
	scale := max(extent.X, extent.Y) / float64(side)
	half := float64(side-1) / 2
	middle := geometry.Point{X: (width - 1) / 2, Y: (height - 1) / 2}
	toView := geometry.Shifting(-half, -half).Then(geometry.Turn(turn*complex(scale, 0), middle))
	return view{picture: v.picture.Resample(side, side, toView), toPhoto: toView.Then(v.toPhoto)}
}

// everyAngle searches a part of a photo for faces at each multiple of an angle.
func everyAngle(d *detector, part image.Rectangle, step int) []search {
	var searches []search
	for degrees := 0; degrees < 360; degrees += step {
		searches = append(searches, search{detector: d, part: part, fill: 1, degrees: degrees})
	}
	return searches
}

// squareAround is as much of a square as lies in the photo.
func squareAround(centre geometry.Point, side float64, whole image.Rectangle) image.Rectangle {
	corner := image.Pt(int(centre.X-side/2), int(centre.Y-side/2))
	return image.Rect(0, 0, int(side)+1, int(side)+1).Add(corner).Intersect(whole)
}

// closerSides lists the sides of ever smaller squares, down to the finest. In them the far detector sees faces that it
// misses in a whole photo.
func closerSides(whole image.Rectangle, finest float64) []float64 {
	longer := float64(max(whole.Dx(), whole.Dy()))
	if longer <= finest {
		return nil
	}
	span := max(leastZoom, longer/finest)
	steps := math.Ceil(math.Log(span) / math.Log(mostZoom))
	var sides []float64
	for k := range int(steps) {
		sides = append(sides, longer/math.Pow(span, float64(k+1)/steps))
	}
	return sides
}

// tiles covers a photo with squares. They overlap by more than a face that larger squares would miss.
func tiles(whole image.Rectangle, side float64) []image.Rectangle {
	const overlap = 0.2
	centres := func(length int) []float64 {
		spare := max(0, float64(length)-side)
		steps := math.Ceil(spare / ((1 - overlap) * side))
		var all []float64
		for k := range int(steps) + 1 {
			all = append(all, side/2+spare*float64(k)/max(1, steps))
		}
		return all
	}
	var squares []image.Rectangle
	for _, y := range centres(whole.Dy()) {
		for _, x := range centres(whole.Dx()) {
			squares = append(squares, squareAround(geometry.Point{X: x, Y: y}, side, whole))
		}
	}
	return squares
}

// Boxes takes a quick look for the upright faces in a small picture. It finds those that are wider than about a tenth of it.
func Boxes(picture *photo.Image) []Box {
	memory := scratches.Get().(*scratch)
	defer scratches.Put(memory)
	var l looker
	whole := picture.Bounds()
	return distinct(slices.Concat(
		l.find(search{detector: near, part: whole, fill: 1}, picture, memory),
		l.find(search{detector: far, part: whole, fill: 1}, picture, memory)))
}
