package cutout

import (
	"fmt"
	"image"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/photo"
)

// The answers are those of OpenCV 5.0's reader of TensorFlow Lite, on the maker's own file. The drawing leaves the network
// in doubt, so its answers are far from 0 and 1, where any fault would hide.
func TestTheConvertedNetworkAnswersAsItsOriginal(t *testing.T) {
	t.Parallel()
	drawing := photo.Filled(side, side, 220, 220, 220)
	square := func(n int) int { return n * n }
	for i := range side * side {
		switch x, y := i%side-128, i/side; {
		case 3*square(x)+2*square(y-135) < 2*square(65):
			copy(drawing.Pix[3*i:], []uint8{200, 150, 125})
		case square(x)+square(y-105) < square(55):
			copy(drawing.Pix[3*i:], []uint8{50, 35, 25})
		case square(x)+4*square(y-256) < square(110):
			copy(drawing.Pix[3*i:], []uint8{40, 60, 120})
		}
	}
	person := segment(drawing)
	for p, want := range map[image.Point]float64{{96, 83}: 0.2215, {107, 119}: 0.4617, {98, 127}: 0.4683, {133, 196}: 0.2237} {
		testenv.Near(t, fmt.Sprint(p), person.Values[p.Y*side+p.X], want, 0.001)
	}
}
