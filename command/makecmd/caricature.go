package makecmd

import (
	"context"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/stimulus"
)

// CaricatureOptions are the options of Caricature.
type CaricatureOptions struct {
	MakeOptions
	FrameOptions
	Amounts `shape.default:"50" shape.main:"true" colour.main:"true"`
	By      []string `role:"column" excludes:"against" main:"true" help:"use the average of the photos that share these columns (default: of all)"`
	Against string   `role:"face" help:"use this face in place of that average: a file, a photo's name, or COLUMN=VALUE for another average"`
}

// Caricature moves each face away from an average.
var Caricature = declare(command.About{
	Name:     "make caricature",
	Short:    "Move faces away from their average",
	Long:     "-100 per cent is the average, and -200 the anti-face.",
	Examples: []string{"photos -o stimuli --by gender --shape=-200,-50,50"},
}, caricature)

func caricature(ctx context.Context, m *maker, o *CaricatureOptions) error {
	f, err := m.openFramed(ctx, &o.FrameOptions)
	if err != nil {
		return err
	}
	groups, err := f.groups(o.By)
	if err != nil {
		return err
	}
	amounts := f.planAmounts(o.Amounts)
	for _, group := range groups {
		norm, members, err := f.norm(ctx, group, o.Against)
		if err != nil {
			return err
		}
		err = f.read(ctx, "Making stimuli", f.photos, members, f.placing(func(i int, own stimulus.Placed) error {
			shift, err := f.shifting(i, own, norm.Placed, own, amounts)
			if err != nil {
				return err
			}
			return f.eachAmount(ctx, amounts, func(variant int, a amount) error {
				p := f.amountPicture(i, variant, a, history.Parameters{"against": norm.name})
				p.Made = shift(a)
				return f.save(p)
			})
		}))
		if err != nil {
			return err
		}
	}
	return f.photos.Require()
}

// norm returns the face that a group is moved away from, and the members that can be moved.
func (f *framer) norm(ctx context.Context, group collection.Group, against string) (reference, []int, error) {
	if against != "" {
		norm, err := f.reference(ctx, "against", against)
		return norm, group.Members, err
	}
	mean, err := f.average(ctx, group.Members, false)
	if err != nil || len(mean.members) == 0 {
		return reference{}, nil, err
	}
	if len(mean.members) == 1 {
		reason := option.Sprintf("it is alone in its average, so it cannot differ from it; give more photos, or {against}")
		f.photos.Photos[mean.members[0]].Skip(reason)
		return reference{}, nil, nil
	}
	name := "the average of " + prose.Count(len(mean.members), "photo")
	return reference{Placed: stimulus.OnCanvas(mean.Face), name: name}, mean.members, nil
}
