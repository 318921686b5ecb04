package makecmd

import (
	"math"
	"slices"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stimulus"
)

// bandSource is one photo, ready to be drawn in any condition.
type bandSource struct {
	space  *space.Space
	canvas space.Canvas
	own    space.Scores
	// photo has no Image where the face is drawn from its scores alone.
	photo face.Face
}

// bandPicture is one photo in one condition.
type bandPicture struct {
	stimulus.Made
	lips       space.Lips
	scoreError float64
}

func (r rebuilder) source(f face.Face) (bandSource, error) {
	s := r.space
	projection, err := s.Project(f)
	source := bandSource{space: s, canvas: s.Canvas(r.FaceWidth), own: projection.Scores}
	if err != nil || r.rebuilds() {
		return source, err
	}
	if r.Preset != "" && !r.Colour {
		f.Image = f.Image.WithChannels(s.Description.Channels)
	}
	source.photo = f
	if !s.Layout.IsBuiltIn() || s.Layout.Name == "frl189" { // hair, ears and neck may be meant
		return source, nil
	}
	parts := s.Layout.Anatomy(f.Points)
	source.photo = stimulus.Bare(f, parts, figureIfAny(f, parts))

	// The backdrop and the hair that are gone had a part in the photo's scores.
	intact, err := source.render(source.own)
	if err != nil {
		return source, err
	}
	source.own[space.Texture], err = source.textureScores(intact)
	return source, err
}

// draw projects its picture again, and draws anew to make up for what warping and clipping did to the scores.
func (b bandSource) draw(c bandCondition) (picture bandPicture, err error) {
	const (
		tries      = 3
		negligible = 0.05
	)
	wanted := c.apply(b.own)
	picture.lips = b.space.HoldLips(b.own[space.Shape], wanted[space.Shape], func(k int) bool { return !c.removes(space.Shape, k) })
	aim := wanted
	aim[space.Texture] = slices.Clone(wanted[space.Texture])
	for range tries {
		picture.Made, err = b.render(aim)
		if err != nil {
			return picture, err
		}
		if picture.lips.Parted {
			b.space.PaintMouth(picture.Face)
		}
		seen, err := b.textureScores(picture.Made)
		if err != nil {
			return picture, err
		}
		left, moved := b.textureErrors(c, seen, wanted[space.Texture])
		picture.scoreError = max(left, moved)
		if left < negligible && moved < 2*negligible {
			break
		}
		for k, score := range seen {
			aim[space.Texture][k] += wanted[space.Texture][k] - score
		}
	}
	return picture, nil
}

// render rebuilds a face from scores or, to keep its detail, adds their difference from its own to the photo.
func (b bandSource) render(scores space.Scores) (made stimulus.Made, err error) {
	if b.photo.Image == nil {
		made.Face, made.Clipped = b.space.Draw(scores, b.canvas)
		return made, nil
	}
	var change space.Scores
	for part := range change {
		for k, score := range scores[part] {
			change[part] = append(change[part], score-b.own[part][k])
		}
	}
	made.Face, made.Clipped, err = b.space.Alter(b.photo, change, b.canvas)
	return made, err
}

func (b bandSource) textureScores(made stimulus.Made) ([]float32, error) {
	seen, err := b.space.Project(face.Face{Image: made.Image.Over(b.canvas.Background), Points: made.Points})
	return seen.Scores[space.Texture], err
}

// textureErrors are in standard deviations: the largest score that is left in the removed components, and the root mean
// square by which the others have moved.
func (b bandSource) textureErrors(c bandCondition, seen, wanted []float32) (left, moved float64) {
	var squares, others float64
	for k, target := range wanted {
		z := float64((seen[k] - target) / b.space.Models[space.Texture].SD(k))
		if c.removes(space.Texture, k) {
			left = max(left, math.Abs(z))
		} else {
			squares += z * z
			others++
		}
	}
	return left, math.Sqrt(squares / max(1, others))
}
