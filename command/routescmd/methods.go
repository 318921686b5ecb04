package routescmd

import (
	"context"
	"fmt"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/routed"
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
	if ownMethods != "" {
		section.Text("%s", ownMethods)
	}
	section.Heading("Reference")
	section.Text("%s", routed.Reference)
	return j.WriteReport(ctx, page)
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
