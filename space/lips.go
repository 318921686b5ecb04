package space

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

const (
	// closedGap is the widest gap between lips that count as closed, in distances between the pupils.
	closedGap = 0.04
	// mostLipShift is the farthest that scores are moved for the lips' sake, in standard deviations. More deforms the face.
	mostLipShift = 6
)

// mouthTint colours a grey mouth, which would look blue among skin.
var mouthTint = [3]float64{1.2, 0.93, 0.85}

// Lips says what HoldLips did.
type Lips struct {
	// Shift is the root mean square change of the free scores, in standard deviations.
	Shift float64
	// Parted is true where the free components could not keep the lips together. The scores are then as they were.
	Parted bool
}

// HoldLips adjusts shape scores that were made from a face's own, since a photo cannot show more of the mouth than it has.
// Closed lips keep their gap. Open ones stay open, and at most twice as wide. Only the components that are free move,
// each counted from 0, and by the fewest standard deviations. A user's own layout does not say where the lips are.
func (s *Space) HoldLips(own, scores []float32, free func(k int) bool) Lips {
	if !s.Layout.IsBuiltIn() {
		return Lips{}
	}
	gauge := s.gaugeOf(own)
	before, after := gauge.read(own).gap, gauge.read(scores).gap
	wanted := min(max(after, min(before, closedGap)), before+max(0, before-closedGap))
	if wanted == after {
		return Lips{}
	}
	model := s.Models[Shape]
	slopes, others, count := gauge.slopes(len(scores), free)
	apart := slices.Clone(slopes)
	geometry.ProjectOut(others, apart)
	// If it can, the mouth closes without a change of expression.
	for _, direction := range [][]float64{apart, slopes} {
		length := floats.Norm(direction, 2)
		distance := (wanted - after) / length
		if math.Abs(distance) <= mostLipShift {
			for k, share := range direction {
				scores[k] += model.SD(k) * float32(distance*share/length)
			}
			return Lips{Shift: math.Abs(distance) / math.Sqrt(float64(count))}
		}
	}
	return Lips{Parted: after > max(wanted, closedGap)}
}

// gauge measures shapes along and across one face's line of pupils, and in its length. The gap is linear in the scores.
type gauge struct {
	space  *Space
	across complex128
}

// reading has the gap between the lips, the mouth's width, how far its corners are raised, the eyes' height,
// and how far the nose points aside.
type reading struct{ gap, width, smile, eyes, turn float64 }

func (s *Space) gaugeOf(scores []float32) gauge {
	pupils := s.Layout.Anatomy(s.Points(scores)).Pupils
	return gauge{space: s, across: pupils[1].Sub(pupils[0]).Complex()}
}

func (g gauge) read(scores []float32) reading {
	parts := g.space.Layout.Anatomy(g.space.Points(scores))
	between := func(from, to geometry.Point) complex128 { return to.Sub(from).Complex() / g.across }
	_, left := geometry.TurnedBounds(parts.Eyes[0], parts.Tilt())
	_, right := geometry.TurnedBounds(parts.Eyes[1], parts.Tilt())
	return reading{
		eyes:  (left.Y + right.Y) / 2 / cmplx.Abs(g.across),
		gap:   imag(between(parts.InnerLips[0], parts.InnerLips[1])),
		width: real(between(parts.MouthCorners[0], parts.MouthCorners[1])),
		smile: imag(between(geometry.Centre(parts.MouthCorners[:]), geometry.Centre(parts.InnerLips[:]))),
		turn:  real(between(geometry.Centre(parts.Outline), parts.NoseTip)),
	}
}

// slopes gives what a standard deviation of each free component adds to the gap, and to the readings of the expression.
func (g gauge) slopes(components int, free func(k int) bool) (gap []float64, others [][]float64, count int) {
	gap = make([]float64, components)
	width := make([]float64, components)
	smile := make([]float64, components)
	eyes := make([]float64, components)
	mean := g.read(nil)
	for k := range components {
		if free(k) {
			moved := g.read(g.space.Models[Shape].step(k))
			gap[k] = moved.gap - mean.gap
			width[k] = moved.width - mean.width
			smile[k] = moved.smile - mean.smile
			eyes[k] = moved.eyes - mean.eyes
			count++
		}
	}
	return gap, [][]float64{width, smile, eyes}, count
}

// Without sets a band to zero in both parts, and holds the lips with the other components.
func (s *Space) Without(own Scores, band Band) Scores {
	scores := own.Zeroed(band)
	s.HoldLips(own[Shape], scores[Shape], func(k int) bool { return k+1 < band.First || k+1 > band.Last })
	return scores
}

// PaintMouth gives a drawn face whose lips were Parted the inside of the mean face's mouth, in place of a stretched line.
func (s *Space) PaintMouth(f face.Face) {
	picture := f.Image
	warp := face.NewWarp(f.Points, s.Frame.Triangles, picture.Width, picture.Height)
	mean := photo.New(picture.Width, picture.Height, s.Description.Channels)
	warp.Paint(mean, warp.Sharp(s.Frame.Face(s.rebuiltTexture(nil))))
	if mean.Channels < picture.Channels {
		mean = mean.WithChannels(picture.Channels)
		for i, level := range mean.Pix {
			mean.Pix[i] = photo.Level(float64(level) * mouthTint[i%len(mouthTint)])
		}
	}
	for i, share := range photo.Polygons(picture.Width, picture.Height, betweenLips(s.Layout.Anatomy(f.Points))) {
		for at := i * picture.Channels; at < (i+1)*picture.Channels; at++ {
			picture.Pix[at] = uint8((int(mean.Pix[at])*int(share) + int(picture.Pix[at])*int(255-share)) / 255)
		}
	}
}

// betweenLips joins the mouth's corners by a parabola through each lip's inner edge.
func betweenLips(parts landmark.Anatomy) (polygon landmark.Set) {
	const steps = 16
	for side, lip := range parts.InnerLips {
		from, to := parts.MouthCorners[side], parts.MouthCorners[1-side]
		bulge := lip.Sub(geometry.Centre(parts.MouthCorners[:]))
		for step := range steps {
			t := float64(step) / steps
			polygon = append(polygon, from.Add(to.Sub(from).Times(t)).Add(bulge.Times(4*t*(1-t))))
		}
	}
	return polygon
}
