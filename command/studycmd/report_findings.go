package studycmd

import (
	"fmt"
	"strings"

	"github.com/faceband/faceband/internal/judged"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/routes"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

// findings words the result. It claims a difference only where that difference's interval leaves out zero.
func (r *results) findings() []string {
	var findings []string
	if r.judge != nil {
		findings = r.identityFindings()
	}
	for _, t := range r.rsa.Targets {
		if t.Judgements != nil {
			findings = append(findings, r.targetFinding(t), judged.Describe(t))
		}
	}
	if r.judge == nil {
		findings = append(findings, r.withoutPeople()...)
	}
	for _, t := range r.rsa.Targets {
		if isWholeNetwork(t) {
			findings = append(findings, r.targetFinding(t))
		}
	}
	return findings
}

// identityFindings say how well each model tells the people apart.
func (r *results) identityFindings() []string {
	var findings []string
	add := func(format string, arguments ...any) { findings = append(findings, fmt.Sprintf(format, arguments...)) }
	if r.space != nil {
		findings = append(findings, r.headline(), r.partFinding(space.Texture), r.partFinding(space.Shape))
		if axes := r.space.Axes.Estimate; axes != nil {
			add("Axes learnt from %s's identities, in shape and texture together, give d′ %s.", r.axesPeople(), dPrime(*axes))
		}
	}
	if r.network != nil {
		findings = append(findings, r.network.finding())
	}
	if r.routes != nil {
		add("The component route gives d′ %s, and the configural route %s.",
			dPrime(r.routes[routes.Component].Estimate), dPrime(r.routes[routes.Configural].Estimate))
	}
	add("d′ is sensitivity to identity, and 0 is chance. In brackets: the %s.", r.intervalLabel())
	return findings
}

// supportsClaims reports whether there are enough same-person pairs for resampling to show anything.
func (r *results) supportsClaims() bool {
	const leastPairs = 10
	return r.design.Counts[rsa.Same] >= leastPairs
}

func (r *results) headline() string {
	if !r.supportsClaims() {
		pairs := prose.Count(r.design.Counts[rsa.Same], "same-person pair")
		return fmt.Sprintf("With only %s, these photos cannot show which components carry identity.", pairs)
	}
	var rising, informative []string
	for _, part := range space.Parts {
		result := &r.space.Parts[part]
		if result.Rise.Low > 0 && result.Cut.Low > 0 {
			rising = append(rising, prose.Count(result.Cut.Removed, part.String()+" component"))
		}
		if result.Cut.Low > 0 || result.Sweep[0].Low > 0 {
			informative = append(informative, part.String())
		}
	}
	switch {
	case len(rising) > 0:
		return fmt.Sprintf("The largest differences between these photos hide who is in them: identity is clearer without the first %s.",
			strings.Join(rising, " and the first "))
	case len(informative) > 0:
		return fmt.Sprintf("These people can be told apart by %s, but removing the early components does not clearly help.",
			prose.List(informative))
	}
	return "Neither shape nor texture clearly tells these people apart, with or without the early components."
}

// verdicts are the words for a difference that is clearly above zero, clearly below it, or neither.
type verdicts struct{ above, below, unclear string }

func (r *results) verdict(d study.Difference, words verdicts) string {
	switch {
	case r.supportsClaims() && d.Low > 0:
		return words.above
	case r.supportsClaims() && d.High < 0:
		return words.below
	}
	return words.unclear
}

// partFinding follows one part's sweep from all components, over its cut, to its last step, and ends with the control.
func (r *results) partFinding(part space.Part) string {
	result := &r.space.Parts[part]
	cut := result.Cut
	text := fmt.Sprintf("%s: with all components, d′ is %s.", prose.Capital(part.String()), dPrime(result.Sweep[0]))
	if cut.Removed > 0 {
		rise := r.verdict(result.Rise, verdicts{above: "higher", below: "lower", unclear: "not clearly different"})
		text += fmt.Sprintf(" Without the first %d it is %s, which is %s.", cut.Removed, dPrime(cut.Estimate), rise)
	} else {
		text += " No cut does better."
	}
	if last := len(result.Sweep) - 1; cut.Removed < last {
		fall := r.verdict(result.Fall, verdicts{above: "falls to", below: "rises to", unclear: "is"})
		text += fmt.Sprintf(" Without the first %d it %s %s", last, fall, twoDecimals(result.Sweep[last].DPrime))
		if result.Sweep[last].Low > 0 && r.supportsClaims() {
			text += ", so late components still carry some identity"
		}
		text += "."
	}
	control := r.verdict(result.Control, verdicts{above: "better than", below: "worse than", unclear: "not clearly different from"})
	return text + fmt.Sprintf(" Giving every component equal weight, with none removed, gives %s: %s the cut.",
		twoDecimals(result.Whitened.DPrime), control)
}

// withoutPeople says why there is no finding on identity, what there is instead, and how to get one.
func (r *results) withoutPeople() []string {
	lack := "Only one person is named in these photos"
	switch {
	case r.design.People == 0:
		lack = "Nobody is named in these photos"
	case r.design.Counts[rsa.Same] == 0:
		lack = "No person has two different photos here"
	}
	instead := "The similarity table says how alike each pair is."
	if r.ranSpace {
		instead = "Each photo's scores are in scores.csv. " + instead
	}
	advice := option.Sprintf("With two or more named people, and several photos of each, " +
		"it adds the sweep, the bands that carry identity, and their controls. " +
		"Put each person's photos in a folder of their own, give a photos.csv with the columns photo and person, or use {person-from}.")
	return []string{lack + ", so this report cannot say what carries identity.", instead, advice}
}
