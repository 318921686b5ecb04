package makecmd

import (
	"context"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/stimulus"
)

// TransformOptions are the options of Transform.
type TransformOptions struct {
	MakeOptions
	FrameOptions
	Amounts `percent.default:"-50,50" shape.main:"true" colour.main:"true"`
	From    string `role:"face" required:"true" main:"true" help:"where the difference starts: a file, a photo's name, or COLUMN=VALUE for an average"`
	To      string `role:"face" required:"true" main:"true" help:"where the difference ends: a file, a photo's name, or COLUMN=VALUE for an average"`
}

// Transform moves each face by shares of the difference between two others.
var Transform = declare(command.About{
	Name:     "make transform",
	Short:    "Move faces by a share of the difference between two others",
	Examples: []string{"photos -o stimuli --from gender=female --to gender=male --shape=-50,50 --colour 0"},
}, transform)

func transform(ctx context.Context, m *maker, o *TransformOptions) error {
	f, err := m.openFramed(ctx, &o.FrameOptions, o.From, o.To)
	if err != nil {
		return err
	}
	from, err := f.reference(ctx, "from", o.From)
	if err != nil {
		return err
	}
	to, err := f.reference(ctx, "to", o.To)
	if err != nil {
		return err
	}
	ends := to.record(from.record(history.Parameters{}, "from"), "to")
	amounts := f.planAmounts(o.Amounts)
	return f.eachPlaced(ctx, func(i int, own stimulus.Placed) error {
		shift, err := f.shifting(i, own, from.Placed, to.Placed, amounts)
		if err != nil {
			return err
		}
		return f.eachAmount(ctx, amounts, func(variant int, a amount) error {
			p := f.amountPicture(i, variant, a, ends)
			p.Made = shift(a)
			return f.save(p)
		})
	})
}
