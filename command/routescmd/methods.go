package routescmd

import (
	"context"
	"fmt"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/routes"
)

const reference = "Schwaninger, A., Wallraven, C., & Bülthoff, H. H. (2004). " +
	"Computational modeling of face recognition based on psychophysical experiments."

// finish ends a report with the photos to check and the methods, of which the command may have a paragraph of its own.
// It writes the report and photos.csv.
func (o RoutesOptions) finish(ctx context.Context, j *job.Job, c *collection.Collection, page *report.Page, ownMethods string) error {
	if err := j.FinishPhotos(c); err != nil {
		return err
	}
	page.Cautions = append(page.Cautions, job.PhotoCautions(c)...)
	job.AddPhotoSection(page, c, nil, nil)
	section := page.Section("Methods")
	section.Text("We used faceband %s (seed %d). %s %s %s", command.Version, o.Seed, c.Origins(), o.describeInput(), describeModel(o.Model))
	if ownMethods != "" {
		section.Text("%s", ownMethods)
	}
	section.Heading("Reference")
	section.Text("%s", reference)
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

func describeModel(s routes.Settings) string {
	sentences := []string{
		fmt.Sprintf("In the model of Schwaninger et al. (2004), %s; %s.",
			describeRoute(s, routes.Component), describeRoute(s, routes.Configural)),
		fmt.Sprintf("Patches were %d × %[1]d, and app² was 1 minus their normalised cross-correlation.", s.Patch),
		fmt.Sprintf("Matches were mutual maxima of similarity above %.3g.", s.Threshold),
	}
	if s.Smoothing > 0 {
		sentences = append(sentences, fmt.Sprintf("The input was smoothed by a Gaussian of σ %g pixels.", s.Smoothing))
	}
	if !s.Decimate {
		sentences = append(sentences, "The pyramid was not decimated.")
	}
	if s.Turned {
		sentences = append(sentences, "Component patches could match in any quarter turn.")
	}
	switch s.Embedding {
	case routes.ByNothing:
		sentences = append(sentences, "The embedding was switched off.")
	case routes.ByPosition:
		sentences = append(sentences, fmt.Sprintf("Equation 3, with σ %g pixels, replaced the embedding.", s.SigmaPosition))
	}
	return strings.Join(sentences, " ")
}

func describeRoute(s routes.Settings, route routes.Route) string {
	scale := s.Scales[route]
	distances := "all its distances to the others"
	if scale.Distances > 0 {
		distances = fmt.Sprintf("its %d nearest distances", scale.Distances)
	}
	return fmt.Sprintf("the %v route took up to %d Harris corners at level %d of a Gaussian pyramid, each with %s (σ app %g, σ emb %g)",
		route, scale.Points, scale.Level, distances, scale.SigmaApp, scale.SigmaEmb)
}
