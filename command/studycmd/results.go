package studycmd

import (
	"fmt"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/scored"
	"github.com/faceband/faceband/routes"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

// results is all that a study's tables and report show.
type results struct {
	seed       uint64
	fictional  bool
	collection *collection.Collection
	// groupsCaution is empty unless the folders were found to be groups.
	groupsCaution string
	photos        study.Photos
	design        *rsa.Design
	judge         *study.Judge // nil without pairs of both kinds

	ranSpace      bool
	space         *study.SpaceResult // nil if the space was not run, or without a judge
	carried       *study.Carried     // nil if the space was not run, or there are too few photos
	network       *networkResult     // nil if none was run
	routeSettings *routes.Settings   // nil if the routes were not run
	routes        []model            // by route; nil without a judge
	rsa           *study.RSA
	predictions   []*study.Prediction
	unpredicted   []string // each attribute that does not suit, with the reason

	matrices    []*report.Matrix // shape and texture with all components, and then with their cuts
	worstFits   []job.Fit
	flaggedFits []job.Fit // the first few
	example     example
}

// example is a photo that is shown rebuilt.
type example struct {
	name   string
	face   face.Face
	scores space.Scores
}

// networkResult is what a network's layers, or a file's features, say about the photos.
type networkResult struct {
	// file and features are both empty for the built-in network.
	file     string
	features string
	input    string // how photos were prepared, as a sentence
	crops    []report.Tile
	layers   []layerResult
	target   int // among layers
}

type layerResult struct {
	name     string
	values   int            // for each photo
	missing  int            // pairs without a correlation
	estimate study.Estimate // zero without a judge
	matrix   *report.Matrix // nil without pairs
}

func (n *networkResult) targetLayer() layerResult { return n.layers[n.target] }

// model is a row of models.csv.
type model struct {
	name    string
	meaning string
	study.Estimate
	// general is true where the interval speaks of people in general.
	general bool
	// band is nil for any other model.
	band *study.PartResult
}

// models lists every model that could be scored, in the order of models.csv.
func (r *results) models() []model {
	var models []model
	if r.space != nil {
		models = r.spaceModels()
	}
	if r.network != nil && r.judge != nil {
		layer := r.network.targetLayer()
		models = append(models, model{
			name:     study.NetworkModel,
			meaning:  fmt.Sprintf("The %s values of the layer %s", prose.Number(layer.values), layer.name),
			Estimate: layer.estimate,
			general:  r.judge.General,
		})
	}
	return append(models, r.routes...)
}

func (r *results) spaceModels() []model {
	var whole, bands, whitened []model
	for _, part := range space.Parts {
		result := &r.space.Parts[part]
		components := r.photos.Space.Models[part].Components()
		whole = append(whole, model{
			name:     part.String(),
			meaning:  fmt.Sprintf("All %d %s scores", components, part),
			Estimate: result.Sweep[0],
			general:  r.judge.General,
		})
		bands = append(bands, model{
			name:     part.String() + "_band",
			meaning:  bandMeaning(part, result.Cut, components),
			Estimate: result.Cut.Estimate,
			general:  r.judge.General,
			band:     result,
		})
		whitened = append(whitened, model{
			name:     part.String() + "_whitened",
			meaning:  fmt.Sprintf("All %s scores, each divided by its SD", part),
			Estimate: result.Whitened,
			general:  r.judge.General,
		})
	}
	models := slices.Concat(whole, bands, whitened)
	if axes := r.space.Axes; axes.Estimate != nil {
		models = append(models, model{
			name:     "identity_axes",
			meaning:  fmt.Sprintf("%d axes of shape and texture, learnt from %s", len(r.photos.Space.Identity.Axes), r.axesPeople()),
			Estimate: *axes.Estimate,
			general:  axes.General,
		})
	}
	return models
}

func bandMeaning(part space.Part, cut study.Cut, components int) string {
	if cut.Source == study.CrossValidated {
		return prose.Capital(part.String()) + " scores after a cut that other people chose (cross-validated)"
	}
	return fmt.Sprintf("%s scores %d to %d", prose.Capital(part.String()), cut.Removed+1, components)
}

// identityShares are those among the study's own people.
func (r *results) identityShares() scored.IdentityShares {
	if r.space == nil {
		return scored.IdentityShares{}
	}
	return scored.IdentityShares{r.space.Parts[space.Shape].IdentityShares, r.space.Parts[space.Texture].IdentityShares}
}
