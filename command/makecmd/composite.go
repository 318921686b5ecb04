package makecmd

import (
	"context"
	"fmt"
	"slices"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/stimulus"
)

// CompositeOptions are the options of Composite.
type CompositeOptions struct {
	MakeOptions
	FrameOptions
	Bottom  string    `role:"face" help:"the face that gives every bottom half: a file, a photo's name, or COLUMN=VALUE for an average"`
	Offsets []float64 `name:"offset" default:"0,50" range:"[-200, 200]" unit:"percent" main:"true" help:"shifts of the bottom half, in per cent of the face's width"`
	Gap     float64   `range:"[0, 100]" unit:"percent" main:"true" help:"the gap between the halves, in per cent of the face's width"`
	Cut     *float64  `default:"50" range:"[0, 150]" unit:"percent" help:"where to cut, in per cent of the way from the pupils to the base of the nose"`
}

// Check implements option.Checker.
func (o CompositeOptions) Check() error {
	if len(o.Offsets) > maxVariants || pick.Repeats(o.Offsets) {
		return option.Errorf("{offset} takes up to %d different values", maxVariants)
	}
	return nil
}

// Composite joins each face's top half to another's bottom half, aligned and misaligned.
var Composite = declare(command.About{
	Name:     "make composite",
	Short:    "Join the top of each face to the bottom of another",
	Long:     "By default the bottom is the next person's.",
	Examples: []string{"photos -o stimuli --offset 0,50 --gap 1"},
}, composite)

func composite(ctx context.Context, m *maker, o *CompositeOptions) error {
	f, err := m.openFramed(ctx, &o.FrameOptions)
	if err != nil {
		return err
	}
	layout := f.photos.Layout
	if !layout.IsBuiltIn() {
		return option.Errorf("the layout %s does not name the nose and the outline; use {points auto}", layout.Name)
	}
	f.plan = plan{variants: len(o.Offsets), factors: []string{"bottom", "bottom_person", "composite_offset"}, background: "grey"}

	_, meanSize := layout.Anatomy(f.Mean).Box()
	pixels := func(percent float64) float64 { return percent * meanSize.X / 100 }
	farthest := max(slices.Max(o.Offsets), -slices.Min(o.Offsets))
	width := f.Width + int(pixels(farthest))
	outline := stimulus.Mask{Regions: []string{"outline"}}

	return f.eachPair(ctx, "bottom", o.Bottom, func(i int, own stimulus.Placed, other reference) error {
		topParts, bottomParts := layout.Anatomy(own.Points), layout.Anatomy(other.Points)
		top := outline.Apply(f.Draw(own), topParts)
		bottom := outline.Apply(f.Draw(other.Placed), bottomParts)
		return f.Pool.Each(ctx, "", len(o.Offsets), func(variant int) error {
			offset := o.Offsets[variant]
			joined := stimulus.Composite(top, bottom, topParts, bottomParts, *o.Cut/100, pixels(offset), pixels(o.Gap), width)
			return f.save(picture{
				Made:    stimulus.Made{Face: joined},
				from:    i,
				variant: variant,
				label:   compositeLabel(offset),
				factors: []any{other.name, other.person, offset},
				with:    f.parameters(history.Parameters{"bottom": other.name, "offset": offset, "gap": o.Gap, "cut": *o.Cut}),
				past:    f.pastWith(i, other),
			})
		})
	})
}

func compositeLabel(offset float64) string {
	if offset == 0 {
		return "composite_aligned"
	}
	return fmt.Sprintf("composite_misaligned%g", offset)
}
