package routescmd

import (
	"context"
	"fmt"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/routed"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/routes"
)

// finish ends a report with the photos to check and the methods, of which the command may have a paragraph of its own.
// It writes the report and photos.csv.
func (o *RoutesOptions) finish(ctx context.Context, j *job.Job, c *collection.Collection, page *report.Page, ownMethods string) error {
	if o.AsIs {
		o.SizeBy, o.Margin = "", 0 // finished stimuli are neither sized nor masked, so run.json must not claim it
	}
	if err := j.FinishPhotos(c); err != nil {
		return err
	}
	page.Cautions = append(page.Cautions, job.PhotoCautions(c)...)
	job.AddPhotoSection(page, c, nil, nil)
	section := page.Section("Methods")
	section.Text("We used faceband %s (seed %d). %s %s %s",
		command.Version, o.Seed, c.Origins(), o.describeInput(), routed.Methods(o.Model))
	if o.Preset == PaperPreset {
		section.Text("%s", o.describePreset())
	}
	if ownMethods != "" {
		section.Text("%s", ownMethods)
	}
	section.Heading("Reference")
	section.Text("%s", routed.Reference)
	return j.WriteReport(ctx, page)
}

func (o RoutesOptions) describePreset() string {
	subject := "The configural level, the numbers of corners and the σs were"
	if o.Model != routes.PaperSettings() {
		subject = "The settings were adapted from ones that were"
	}
	return subject + " fitted to the paper's reported figures, on 30 people of the London Set. " +
		"Agreement with those figures shows that the model can give them, and not that it must."
}

// shareBesideThePaper follows the share of matches between two people that are configural.
func (o RoutesOptions) shareBesideThePaper() string {
	const open = "The paper has 95%, but that share depends on the pictures, and on σs and levels that it does not give. "
	if o.Preset == PaperPreset {
		return open + "The preset was fitted to it, on people of the London Set."
	}
	return open + option.Sprintf("Another share here does not refute it; {preset paper} has settings that were fitted to it.")
}

func (o RoutesOptions) describeInput() string {
	if o.AsIs {
		return "Pictures were only scaled to 256 × 256 pixels, in grey."
	}
	size := "with the pupils at (93, 108) and (163, 108)"
	if o.SizeBy == byHeight {
		size = "with the eyes centred on (128, 108) and the mouth 75 pixels below"
	}
	return fmt.Sprintf("Faces were drawn in grey on 256 × 256 pixels, %s, and black outside their outline (margin %g%%).", size, o.Margin)
}
