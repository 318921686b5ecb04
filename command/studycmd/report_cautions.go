package studycmd

import (
	"fmt"
	"slices"

	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/scored"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

// cautions lists what limits the findings.
func (r *results) cautions() []string {
	var cautions []string
	add := func(format string, arguments ...any) { cautions = append(cautions, fmt.Sprintf(format, arguments...)) }
	if r.groupsCaution != "" {
		cautions = append(cautions, r.groupsCaution)
	}
	if r.space != nil && !r.judge.General {
		cautions = append(cautions, r.fewPeopleCaution())
	}
	if n := r.design.Counts[rsa.Duplicate]; n > 0 {
		add("Left out as the same picture twice: %s. The column same_picture_as in photos.csv names them.", prose.Count(n, "pair"))
	}
	if n := r.photos.Overlap(); n > 0 && r.ranSpace {
		add("The space was fitted to %s of these photos, among %s.", prose.Number(n), prose.Number(r.photos.Space.Fitted.Photos()))
	}
	if caution := r.axesCaution(); caution != "" {
		cautions = append(cautions, caution)
	}
	if r.axesUnchecked() {
		add("The space came without its private file (NAME.private.json), so its people's names cannot be checked. " +
			"Its own photos are recognised, but not other photos of its people: if any are here, the identity axes score too high.")
	}
	if r.network != nil {
		cautions = append(cautions, r.network.cautions()...)
	}
	for _, reason := range r.unpredicted {
		add("Not predicted: %s.", reason)
	}
	if r.reachesCeiling() {
		add("A result at ceiling has no error (AUC = 1), so its d′ has only a lower bound, which is a cautious one. " +
			"Charts and the column dprime put it at the highest value that this number of pairs can show.")
	}
	return append(cautions, job.PhotoCautions(r.collection)...)
}

// reachesCeiling reports whether any model, layer or step of the sweep is at ceiling.
func (r *results) reachesCeiling() bool {
	if r.network != nil && slices.ContainsFunc(r.network.layers, func(l layerResult) bool { return l.estimate.AtCeiling() }) {
		return true
	}
	if r.space != nil {
		steps := slices.Concat(r.space.Parts[space.Shape].Sweep, r.space.Parts[space.Texture].Sweep)
		if slices.ContainsFunc(steps, study.Estimate.AtCeiling) {
			return true
		}
	}
	return slices.ContainsFunc(r.models(), model.AtCeiling)
}

func (r *results) fewPeopleCaution() string {
	whose := "the space's own"
	if scored.IsBuiltIn(r.photos.Space) || r.space.Parts[space.Shape].Cut.Source == study.FromBuiltIn {
		whose = "the built-in space's"
	}
	return fmt.Sprintf("With repeated photos of %s, fewer than %d, the results hold for these people only. "+
		"The peak of so small a set is mostly chance, so the cuts are %s, fixed beforehand.",
		prose.Count(r.design.PairedPeople(), "person"), study.ManyPeople, whose)
}

// axesCaution is empty where the identity axes were scored on everyone, or there was no sweep.
func (r *results) axesCaution() string {
	if r.space == nil {
		return ""
	}
	axes := r.space.Axes
	trained := prose.List(axes.Trained)
	switch {
	case r.photos.Space.Identity == nil:
		return "The space has no identity axes: it was fitted to too few named people with repeated photos."
	case axes.Estimate == nil:
		return "The identity axes were not scored: too few of these people are new to them. " +
			"They were trained on " + trained + ", going by name or by photo."
	case len(axes.Trained) > 0:
		return "The identity axes were scored without " + trained + ", on whom they were trained, going by name or by photo."
	}
	return ""
}

// axesUnchecked is true where the identity axes were scored, and could have been trained on these people.
func (r *results) axesUnchecked() bool {
	return r.space != nil && r.space.Axes.Estimate != nil && r.photos.Space.Fitted.LacksPeople()
}

// axesPeople says whom the identity axes were learnt from, as far as that is known.
func (r *results) axesPeople() string {
	if r.axesUnchecked() {
		return "unknown people"
	}
	return "other people"
}
