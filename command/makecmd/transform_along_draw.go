package makecmd

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stimulus"
)

// movingFace is one photo on a canvas, ready to be drawn at any place along an axis.
type movingFace struct {
	space     *space.Space
	axis      *space.Axis
	frame     stimulus.Frame
	own       stimulus.Placed
	scores    space.Scores
	skin      stimulus.Skin
	retoucher *space.Retoucher
}

// calibrate finds the steps along each of the axis's measures after which the face measures sd further on the trait, and
// the same on the controls. That makes up for what fading, clipping and the lips take away. It is nil for no move.
func (f movingFace) calibrate(sd float64) ([]float64, error) {
	const (
		tries      = 6
		negligible = 0.01
		// mostCorrection is a share of the move. More would deform the face.
		mostCorrection = 0.75
	)
	if sd == 0 {
		return nil, nil
	}
	wanted := make([]float64, len(f.axis.Measures))
	wanted[0] = sd
	steps, reach := slices.Clone(wanted), mostCorrection*math.Abs(sd)
	for range tries {
		_, moved, err := f.take(steps)
		if err != nil {
			return nil, err
		}
		if missed(moved, sd) < negligible*math.Abs(sd) {
			break
		}
		for k, aim := range wanted {
			steps[k] = min(max(steps[k]+aim-moved[k], aim-reach), aim+reach)
		}
	}
	return steps, nil
}

// missed is the most by which the moves along an axis's measures differ from sd for the trait, and 0 for the controls.
func missed(moved []float64, sd float64) float64 {
	return max(math.Abs(moved[0]-sd), floats.Norm(moved[1:], math.Inf(1)))
}

// take draws the face after some steps, projects the picture, and says how far it has moved on each of the axis's measures.
func (f movingFace) take(steps []float64) (made stimulus.Made, moved []float64, err error) {
	made, err = f.draw(steps)
	if err != nil {
		return made, nil, err
	}
	projection, err := f.space.Project(made.Face)
	if err != nil {
		return made, nil, err
	}
	moved = f.axis.Read(f.space, projection.Scores)
	floats.Sub(moved, f.axis.Read(f.space, f.scores))
	return made, moved, nil
}

func (f movingFace) draw(steps []float64) (stimulus.Made, error) {
	if steps == nil {
		return stimulus.Made{Face: f.frame.Draw(f.own)}, nil
	}
	change := f.axis.Moved(f.space, f.scores, steps...)
	f.space.HoldLips(f.scores[space.Shape], change[space.Shape], func(int) bool { return true })
	for part, scores := range f.scores {
		for k, score := range scores {
			change[part][k] -= score
		}
	}
	own := f.own
	points, err := f.space.Reshaped(own.Face.Points, change[space.Shape])
	if err != nil {
		return stimulus.Made{}, err
	}
	retouched, clipped := f.retoucher.Retouch(change[space.Texture])
	target := stimulus.Placed{Face: face.Face{Image: retouched, Points: own.Face.Points}, Into: own.Into, Points: own.Into.ApplyAll(points)}
	made := f.frame.MixOnSkin(f.skin, stimulus.Term{Placed: own}, stimulus.Term{Placed: target, Shape: 1, Colour: 1})
	made.Clipped = max(made.Clipped, clipped)
	return made, nil
}
