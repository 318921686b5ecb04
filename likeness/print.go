package likeness

import (
	"gonum.org/v1/gonum/floats"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

const printWidth, printHeight = 48, 60

// Print is a small grey crop of a face, turned and scaled but not warped, by which copies of a picture are known.
// Scores would not do: two studio photos of one person can score more alike than a picture and its copy.
type Print struct {
	Sketches
	levels []uint8
}

// NewPrint takes a face. mean is the mean shape of the points' layout.
func NewPrint(picture *photo.Image, points, mean landmark.Set) *Print {
	picture = picture.Opaque()
	low, high := geometry.Bounds(mean)
	scale := max((high.X-low.X)/printWidth, (high.Y-low.Y)/printHeight)
	toMean := geometry.Turn(complex(scale, 0), low)
	return &Print{
		Sketches: NewSketches(picture, points, mean),
		levels:   drawGrey(picture, printWidth, printHeight, toMean.Then(geometry.Similarity(mean, points))),
	}
}

// NewWholePrint takes all of a picture that shows no whole face.
func NewWholePrint(picture *photo.Image) *Print {
	picture = picture.Opaque()
	toPicture := geometry.Resizing(float64(picture.Width)/printWidth, float64(picture.Height)/printHeight)
	whole := SketchWhole(picture)
	return &Print{Sketches: Sketches{Face: whole, Whole: whole}, levels: drawGrey(picture, printWidth, printHeight, toPicture)}
}

const (
	printBorder               = 3
	detailWidth, detailHeight = printWidth - 2*printBorder, printHeight - 2*printBorder
)

// detail is the mean of 3 x 3 pixels minus that of 7 x 7, which leaves out both lighting and compression noise.
func (p *Print) detail() []float64 {
	var sums [printHeight + 1][printWidth + 1]int
	for i, level := range p.levels {
		x, y := i%printWidth, i/printWidth
		sums[y+1][x+1] = int(level) + sums[y][x+1] + sums[y+1][x] - sums[y][x]
	}
	mean := func(x, y, r int) float64 {
		return float64(sums[y+r+1][x+r+1]-sums[y-r][x+r+1]-sums[y+r+1][x-r]+sums[y-r][x-r]) / float64((2*r+1)*(2*r+1))
	}
	detail := make([]float64, detailWidth*detailHeight)
	for i := range detail {
		x, y := i%detailWidth+printBorder, i/detailWidth+printBorder
		detail[i] = mean(x, y, 1) - mean(x, y, printBorder)
	}
	return detail
}

// unlike is the share of one print's detail that the other does not explain, allowing
// for contrast and for the small misalignment that comes from placing landmarks twice.
func (p *Print) unlike(other *Print) float64 {
	a, b := p.detail(), other.detail()
	var terms [8][]float64 // the last is explained from the others
	for y := 1; y < detailHeight-1; y++ {
		for x := 1; x < detailWidth-1; x++ {
			i, u, v := y*detailWidth+x, float64(x), float64(y)
			across := a[i+1] - a[i-1] + b[i+1] - b[i-1]
			down := a[i+detailWidth] - a[i-detailWidth] + b[i+detailWidth] - b[i-detailWidth]
			for k, term := range [8]float64{a[i], across, down, u * across, v * across, u * down, v * down, b[i]} {
				terms[k] = append(terms[k], term)
			}
		}
	}
	residual := terms[7]
	whole := floats.Dot(residual, residual)
	geometry.ProjectOut(terms[:7], residual)
	return floats.Dot(residual, residual) / whole
}
