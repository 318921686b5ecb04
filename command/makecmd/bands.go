package makecmd

import (
	"cmp"
	"context"
	"math"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stimulus"
)

// BandsOptions are the options of Bands.
type BandsOptions struct {
	MakeOptions
	Space string `role:"file" help:"a file from faceband space fit (default: the built-in space)"`
	// Each entry of Remove and Keep is a condition: "none", a band such as "5-8", or bands joined by "+".
	Remove []string `unit:"bands" main:"true" help:"the bands to remove, a condition each: none, 3, 5-8, or 1-4+9-12"`
	Keep   []string `unit:"bands" main:"true" help:"the bands to keep alone, a condition each"`
	Preset string   `choices:"experiment1,experiment2" main:"true" help:"remove the bands that Andrews et al. (2023) did"`
	Part   string   `choices:"shape,texture,both" default:"both" unit:"part" help:"the part to change"`
	// KeepDetail alters the photo itself, in place of rebuilding it from its scores.
	KeepDetail bool `main:"true" help:"keep what the components cannot express, at the photo's own resolution"`
	Colour     bool `help:"with {keep-detail}, keep colour even in a grey space"`
	FaceWidth  int  `range:"[16, 3000]" unit:"pixels" help:"the face's width (default: the space's but at least 256, or each photo's own with {keep-detail})"`
}

// Check implements option.Checker.
func (o BandsOptions) Check() error {
	_, err := o.conditions()
	return err
}

// Bands rebuilds each face with bands of components set to zero.
var Bands = declare(command.About{
	Name:     "make bands",
	Short:    "Rebuild faces with bands of components removed",
	Long:     "As in Andrews et al. (2023), the intact condition is a reconstruction too.",
	Examples: []string{"photos -o stimuli --remove none,1-4,5-8"},
}, bands)

const (
	// bandTolerance is the score error past which a photo is flagged. A turned head hides part of its own texture, so no
	// picture can have all of it.
	bandTolerance = 0.2
	// leastRebuiltWidth is the face's width in a reconstruction, unless the space's is larger.
	leastRebuiltWidth = 256
)

// rebuilder is Bands under way.
type rebuilder struct {
	*BandsOptions
	maker      *maker
	space      *space.Space
	conditions []bandCondition
}

func bands(ctx context.Context, m *maker, o *BandsOptions) error {
	s, err := m.OpenSpace(o.Space)
	if err != nil {
		return err
	}
	if o.Colour && s.Description.Channels == 1 && !o.KeepDetail {
		return option.Errorf("a grey space cannot rebuild colour; add {keep-detail}, or give a {space} that was fitted in colour")
	}
	if o.FaceWidth == 0 && !o.KeepDetail {
		o.FaceWidth = max(leastRebuiltWidth, s.Description.Width)
	}
	conditions, err := o.conditions()
	if err != nil {
		return err
	}
	for k := range conditions {
		if err := conditions[k].weigh(s); err != nil {
			return err
		}
	}
	m.Findings = append(m.Findings, varianceTable(conditions))
	if err := m.open(ctx, s.Layout); err != nil {
		return err
	}
	m.plan = plan{
		variants:   len(conditions),
		factors:    []string{"removed", "kept", "bands_of", "shape_variance_removed", "texture_variance_removed", "score_error"},
		background: "grey",
	}
	return m.each(ctx, rebuilder{BandsOptions: o, maker: m, space: s, conditions: conditions}.rebuildOne)
}

func (r rebuilder) rebuildOne(i int, f face.Face) error {
	p := &r.maker.photos.Photos[i]
	if err := p.CheckWhole(); err != nil {
		return collection.Skipping(err)
	}
	projection, err := r.space.Project(f)
	if err != nil {
		return collection.Skipping(err)
	}
	for variant, c := range r.conditions {
		wanted, change := c.apply(projection.Scores)
		made, err := r.draw(f, wanted, change)
		if err != nil {
			return collection.Skipping(err)
		}
		miss, err := r.scoreError(made, wanted)
		if err != nil {
			return collection.Skipping(err)
		}
		if miss > bandTolerance {
			p.Flag("its stimuli do not quite have the wanted scores (see score_error); its head may be turned too far")
		}
		removed, kept := c.text, ""
		if c.keep {
			removed, kept = "", c.text
		}
		err = r.maker.save(picture{
			Made:    made,
			from:    i,
			variant: variant,
			label:   c.label(),
			factors: []any{removed, kept, r.Part, c.shares[space.Shape], c.shares[space.Texture], float32(miss)},
			with:    r.parameters(c),
			neutral: c.isIntact(),

			straightened: r.maker.photos.UpsideDown(i),
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (r rebuilder) parameters(c bandCondition) history.Parameters {
	with := history.Parameters{c.verb(): c.text, "part": r.Part, "keep_detail": r.KeepDetail}
	if r.FaceWidth != 0 {
		with["face_width"] = float64(r.FaceWidth)
	}
	return with
}

// draw rebuilds a face from the wanted scores or, to keep its detail, adds the change to the photo itself.
func (r rebuilder) draw(f face.Face, wanted, change space.Scores) (made stimulus.Made, err error) {
	s := r.space
	if !r.KeepDetail {
		made.Face, made.Clipped = s.Draw(wanted, s.Canvas(r.FaceWidth))
		return made, nil
	}
	if !r.Colour {
		f.Image = f.Image.WithChannels(s.Description.Channels)
	}
	ownWidth := min(space.MaxFaceWidth, int(math.Round(s.FaceWidth(f.Points))))
	made.Face, made.Clipped, err = s.Alter(f, change, s.Canvas(cmp.Or(r.FaceWidth, ownWidth)))
	return made, err
}

// scoreError is how far a picture's own texture scores are from those that it was drawn with, in standard deviations:
// the largest among the components that were set to zero, or the root mean square over the others.
func (r rebuilder) scoreError(made stimulus.Made, wanted space.Scores) (float64, error) {
	seen, err := r.space.Project(face.Face{Image: made.Image.Over(128), Points: made.Points})
	if err != nil {
		return 0, err
	}
	var largest, squares, others float64
	for k, target := range wanted[space.Texture] {
		z := float64((seen.Scores[space.Texture][k] - target) / r.space.Models[space.Texture].SD(k))
		if target == 0 {
			largest = max(largest, math.Abs(z))
		} else {
			squares += z * z
			others++
		}
	}
	return max(largest, math.Sqrt(squares/max(1, others))), nil
}
