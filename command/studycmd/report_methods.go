package studycmd

import (
	"fmt"
	"strings"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/routed"
	"github.com/faceband/faceband/internal/scored"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

const andrews = "Andrews, T. J., Rogers, D., Mileva, M., Watson, D. M., Wang, A., & Burton, A. M. (2023). " +
	"A narrow band of image dimensions is critical for face recognition. Vision Research, 108297. doi:10.1016/j.visres.2023.108297"

// methodsSection has a paragraph for each analysis that was run, ready for a paper.
func (r *results) methodsSection(section *report.Section) {
	section.Text("%s", r.photoMethods())
	if r.network != nil {
		section.Text("%s", r.network.methods())
	}
	if r.routeSettings != nil {
		section.Text("%s Faces were aligned by their pupils and masked. "+
			"A pair's similarity on a route was the share of features that matched.", routed.Methods(*r.routeSettings))
	}
	if r.judge != nil {
		section.Text("%s", r.sensitivityMethods())
	}
	if r.carried != nil {
		section.Text("%s", r.carriedMethods())
	}
	if len(r.rsa.Targets) > 0 {
		section.Text("%s", r.rsaMethods())
	}
	if len(r.predictions) > 0 {
		section.Text("%s", r.attributeMethods())
	}
	section.Heading("Reference")
	section.Text("%s", andrews)
	if r.routeSettings != nil {
		section.Text("%s", routed.Reference)
	}
}

func (r *results) photoMethods() string {
	c := r.collection
	text := fmt.Sprintf("We analysed %s with faceband %s (seed %d)", prose.Count(len(r.photos.Names), "photo"), command.Version, r.seed)
	text += ". "
	skipped, excluded := job.UnusedPhotos(c)
	if len(excluded) > 0 {
		text += fmt.Sprintf("We had excluded %s beforehand. ", prose.Count(len(excluded), "other photo"))
	}
	if len(skipped) > 0 {
		text += fmt.Sprintf("%s could not be used. ", prose.Count(len(skipped), "further photo"))
	}
	text += c.Origins()
	if automatic, _ := c.CountOrigins(); automatic > 0 {
		text += " Automatic landmarks came from MediaPipe's BlazeFace detectors (Bazarevsky et al., 2019) " +
			"and attention mesh (Grishchenko et al., 2020)."
	}
	if r.ranSpace {
		text += " " + scored.Methods(r.photos.Space) + " The similarity of two photos was the Pearson correlation of their scores."
	}
	return text
}

func (r *results) sensitivityMethods() string {
	counts := r.design.Counts
	text := fmt.Sprintf("Sensitivity to identity was d′ = √2 × probit(AUC), for %s against %s among %s. "+
		"Ties counted a half, and AUC was kept half a comparison away from 0 and 1.",
		prose.Count(counts[rsa.Same], "same-person pair"),
		prose.Count(counts[rsa.Different], "different-person pair"),
		prose.Count(r.design.People, "person"))
	if counts[rsa.Duplicate] > 0 {
		text += fmt.Sprintf(" We left out %s showing one picture twice.", prose.Count(counts[rsa.Duplicate], "pair"))
	}
	if counts[rsa.Unnamed] > 0 {
		text += fmt.Sprintf(" We left out %s with an unnamed person.", prose.Count(counts[rsa.Unnamed], "pair"))
	}
	text += " " + r.intervalMethods()
	if r.space != nil {
		text += " " + r.sweepMethods()
	}
	return text
}

func (r *results) intervalMethods() string {
	resamples := prose.Number(study.Resamples)
	text := fmt.Sprintf("95%% intervals are percentiles of %s bootstrap resamples of each person's photos, "+
		"and hold for these people only.", resamples)
	if r.judge.General {
		text = fmt.Sprintf("95%% intervals are expanded percentiles (Hesterberg, 2015) of %s bootstrap resamples of people, "+
			"in which a person's own pairs were weighted by their draw count and two people's pairs by the product.", resamples)
	}
	if r.design.Sampled() {
		text += " Resampling used a random sample of 500,000 pairs of a kind, and was centred on the result from all pairs."
	}
	if r.reachesCeiling() {
		text += " At ceiling (AUC = 1), the lower bound is the d′ at which independent, normally distributed similarities would show " +
			"no error in 2.5% of samples, counting only pairs that share no " + independentUnit(r.judge.General) + "."
	}
	return text
}

func independentUnit(general bool) string {
	if general {
		return "person"
	}
	return "photo"
}

// riseText words the change that a cut makes, which cannot be measured from or to the ceiling.
func riseText(result *study.PartResult) string {
	if result.Cut.AtCeiling() || result.Sweep[0].AtCeiling() {
		return "an amount that the ceiling hides"
	}
	return report.WithInterval(result.Rise.DPrime, result.Rise.Low, result.Rise.High)
}

func (r *results) sweepMethods() string {
	shape, texture := &r.space.Parts[space.Shape], &r.space.Parts[space.Texture]
	text := fmt.Sprintf("The numbers of early components to remove, %d for shape and %d for texture, "+
		"were fixed beforehand on other people's photos.", shape.Cut.Removed, texture.Cut.Removed)
	if r.judge.General {
		text = fmt.Sprintf("The number of early components to remove was cross-validated: in each of %d random splits of the people, "+
			"each half chose the number with the highest AUC, and the other half scored it. "+
			"On all people the best numbers were %d for shape and %d for texture.", study.Splits, shape.Cut.Removed, texture.Cut.Removed)
	}
	text += fmt.Sprintf(" The %s cut changed d′ by %s for shape and by %s for texture.",
		cutName(shape.Cut), riseText(shape), riseText(texture))
	text += " As a control, every score was divided by its standard deviation in the space. " +
		"A component's identity share is 1 − within-person variance / total variance."
	if r.space.Axes.Estimate != nil {
		axes := r.photos.Space.Identity
		text += fmt.Sprintf(" The identity axes are %d linear discriminants of %d shape and %d texture scores, "+
			"fitted to the space's people and scored only on others.", len(axes.Axes), axes.Scores[space.Shape], axes.Scores[space.Texture])
	}
	return text
}

func (r *results) rsaMethods() string {
	text := fmt.Sprintf("Similarities were compared by Pearson's r over the pairs that both had. "+
		"Correlations were Fisher-transformed first; proportions and ratings were averaged over participants, "+
		"with dissimilarities negated. Each p comes from %d permutations, with both tails counted around their mean; "+
		"the p for a sweep comes from each permutation's largest deviation over all steps of one model.", rsa.Permutations)
	for _, t := range r.rsa.Targets {
		if len(t.Results) > 0 {
			text += fmt.Sprintf(" Against %s we permuted %s.", r.testedName(t), permutationSchemes(t))
		}
	}
	return text
}

// permutationSchemes names each scheme once, with the pairs that it was used for.
func permutationSchemes(t *study.Target) string {
	var schemes []rsa.Scheme
	pairs := map[rsa.Scheme][]string{}
	for _, c := range t.Results {
		if pairs[c.Permuted] == nil {
			schemes = append(schemes, c.Permuted)
		}
		pairs[c.Permuted] = append(pairs[c.Permuted], permutedPairs(c))
	}
	var phrases []string
	for _, scheme := range schemes {
		phrases = append(phrases, fmt.Sprintf("%s for %s", scheme, prose.List(pairs[scheme])))
	}
	return strings.Join(phrases, ", and ")
}

func permutedPairs(c *study.Correlations) string {
	text := pairsName(c.Among)
	switch {
	case c.Permuted == rsa.PermutePeople:
		text += " (on the mean of each pair of people)"
	case c.Permuted == rsa.PermuteWithinPeople && c.Among == rsa.Between:
		text += " (there being too few people, or too few judged pairs, to permute people)"
	}
	if c.Sampled {
		text += " (in a random sample of the people)"
	}
	return text
}
