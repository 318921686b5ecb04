package makecmd

import (
	"context"
	"strings"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/stimulus"
)

// MaskOptions are the options of Mask.
type MaskOptions struct {
	MakeOptions `background.main:"true"`
	Keep        []string `default:"outline" unless:"hide" unit:"regions" main:"true" help:"the regions that stay"`
	Hide        []string `unit:"regions" help:"the regions that go"`
	Margin      float64  `range:"[-40, 100]" unit:"percent" help:"widen the regions, in per cent of the face's width"`
	Feather     float64  `range:"[0, 25]" unit:"percent" main:"true" help:"soften their edge by a Gaussian, whose standard deviation is in per cent of the face's width"`
}

// Choices implements option.Chooser.
func (MaskOptions) Choices() map[string][]string {
	return map[string][]string{"keep": stimulus.Regions, "hide": stimulus.Regions}
}

// Mask keeps or hides regions of each face.
var Mask = declare(command.About{
	Name:     "make mask",
	Short:    "Keep or hide regions of faces",
	Examples: []string{"photos -o stimuli --keep oval --feather 2 --background grey"},
}, mask)

func mask(ctx context.Context, m *maker, o *MaskOptions) error {
	if err := m.open(ctx, nil); err != nil {
		return err
	}
	regions := o.regions()
	keepsWholeFace := regions == "outline" || regions == "oval"
	label := regions
	if keepsWholeFace {
		label = "masked"
	}
	m.plan.factors = []string{"mask"}
	return m.each(ctx, func(i int, f face.Face) error {
		parts, err := m.photos.Parts(i, f)
		if err != nil {
			return err
		}
		return m.save(picture{
			Made:    stimulus.Made{Face: o.apply(f, parts)},
			from:    i,
			label:   label,
			factors: []any{regions},
			with:    history.Parameters{"regions": regions, "margin": o.Margin, "feather": o.Feather},
			neutral: keepsWholeFace,
		})
	})
}

// regions names the mask, as in outline_no_eyes+mouth.
func (o MaskOptions) regions() string {
	kept := strings.Join(o.Keep, "+")
	if o.Hide == nil {
		return kept
	}
	return strings.TrimPrefix(kept+"_no_"+strings.Join(o.Hide, "+"), "_")
}

func (o MaskOptions) apply(f face.Face, parts landmark.Anatomy) face.Face {
	margin, feather := o.Margin/100, o.Feather/100
	if o.Keep != nil {
		f = stimulus.Mask{Regions: o.Keep, Margin: margin, Feather: feather}.Apply(f, parts)
	}
	if o.Hide != nil {
		f = stimulus.Mask{Regions: o.Hide, Margin: margin, Feather: feather, Hide: true}.Apply(f, parts)
	}
	return f
}
