// Package routed is what a study shares with the commands of the two-route model: a photo's features, and the model's methods.
package routed

import (
	"fmt"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/routes"
)

// Reference cites the model.
const Reference = "Schwaninger, A., Wallraven, C., & Bülthoff, H. H. (2004). " +
	"Computational modeling of face recognition based on psychophysical experiments."

// Extract finds the features of a prepared face, on black. It flags the photo if a route finds too few.
func Extract(s routes.Settings, p *collection.Photo, masked *photo.Image) *routes.Features {
	features := s.Extract(masked.Over(0))
	for _, route := range routes.Routes {
		if s.Sparse(features, route) {
			p.Flag(fmt.Sprintf("the %v route finds too few corners in it, and scores no matches", route))
		}
	}
	return features
}

// Methods says how the model was set, for a paper.
func Methods(s routes.Settings) string {
	sentences := []string{
		fmt.Sprintf("In the model of Schwaninger et al. (2004), %s.", Routes(s)),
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

// Routes says how the two routes were set, in two clauses.
func Routes(s routes.Settings) string {
	return describeRoute(s, routes.Component) + "; " + describeRoute(s, routes.Configural)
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
