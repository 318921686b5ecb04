package studycmd

import (
	"fmt"
	"math"

	"github.com/faceband/faceband/internal/judged"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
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
		findings = append(findings, r.carriedFindings()...)
	}
	for _, t := range r.rsa.Targets {
		if isWholeNetwork(t) {
			findings = append(findings, r.targetFinding(t))
		}
	}
	return findings
}

// identityFindings say how well each model tells the people apart. The first two are for a reader who stops there.
func (r *results) identityFindings() []string {
	var findings []string
	add := func(format string, arguments ...any) { findings = append(findings, fmt.Sprintf(format, arguments...)) }
	if r.space != nil {
		findings = append(findings, r.headline(), r.summary())
		findings = append(findings, r.carriedFindings()...)
		findings = append(findings, r.partFinding(space.Texture), r.partFinding(space.Shape))
		if axes := r.space.Axes.Estimate; axes != nil {
			add("On axes learnt from %s's identities, in shape and texture together, d′ is %s.", r.axesPeople(), dPrime(*axes))
		}
	}
	if r.network != nil {
		findings = append(findings, r.network.finding())
	}
	if r.routes != nil {
		add("On the component route d′ is %s, and on the configural route it is %s.",
			dPrime(r.routes[routes.Component].Estimate), dPrime(r.routes[routes.Configural].Estimate))
	}
	add("Sensitivity to identity is given as d′, for which 0 is chance; brackets hold the %s.", r.intervalLabel())
	return findings
}

// summary puts the sweep in one plain sentence. Its percentages are the AUCs of models.csv.
func (r *results) summary() string {
	part := r.leadingPart()
	result := &r.space.Parts[part]
	text := fmt.Sprintf("By %s, two photos of one person are more alike than photos of two people %s of the time with all components, "+
		"and %s without the early ones (", part, percentRight(result.Sweep[0]), percentRight(result.Cut.Estimate))
	if result.Cut.Source == study.CrossValidated {
		text += "cross-validated; "
	}
	return text + "chance is 50%)."
}

// leadingPart is the one part that rises, or else the one that does better after its cut.
func (r *results) leadingPart() space.Part {
	shape, texture := &r.space.Parts[space.Shape], &r.space.Parts[space.Texture]
	shapeLeads := shape.Cut.AUC > texture.Cut.AUC
	if rises(shape) != rises(texture) {
		shapeLeads = rises(shape)
	}
	if shapeLeads {
		return space.Shape
	}
	return space.Texture
}

// rises reports whether a part's cut is clearly above chance, and above all its components.
func rises(result *study.PartResult) bool {
	return result.Cut.Removed > 0 && result.Rise.Low > 0 && result.Cut.Low > 0
}

// percentRight never rounds an AUC up to 100%.
func percentRight(e study.Estimate) string {
	if e.AUC > 0.99 && !e.AtCeiling() {
		return "over 99%"
	}
	return percent(e.AUC)
}

func percent(share float64) string {
	if math.IsNaN(share) {
		return report.Decimal(share, 0)
	}
	return report.Decimal(100*share, 0) + "%"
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
		if rises(result) {
			rising = append(rising, firstComponents(result.Cut.Removed, part.String()+" component"))
		}
		if result.Cut.Low > 0 || result.Sweep[0].Low > 0 {
			informative = append(informative, part.String())
		}
	}
	switch {
	case len(rising) > 0:
		return fmt.Sprintf("The largest differences between these photos hide who is in them: identity is clearer without %s.",
			prose.List(rising))
	case len(informative) > 0:
		return fmt.Sprintf("These people can be told apart by %s, but removing the early components does not clearly help.",
			prose.List(informative))
	}
	return "Neither shape nor texture clearly tells these people apart, with or without the early components."
}

// firstComponents is "the first 4 components", or "the first component".
func firstComponents(count int, noun string) string {
	if count == 1 {
		return "the first " + noun
	}
	return "the first " + prose.Count(count, noun)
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
	text := fmt.Sprintf("With all %s components, d′ is %s. %s", part, dPrime(result.Sweep[0]), r.cutFinding(result))
	if last := len(result.Sweep) - 1; result.Cut.Removed < last {
		end := result.Sweep[last]
		text += fmt.Sprintf(" Without %s it is %s", firstComponents(last, "component"), dPrime(end))
		text += r.verdict(result.Fall, verdicts{above: ", a clear fall", below: ", a clear rise"})
		if end.Low > 0 && r.supportsClaims() {
			text += "; late components still carry some identity"
		}
		text += "."
	}
	control := r.verdict(result.Control, verdicts{above: "better than", below: "worse than", unclear: "not clearly different from"})
	return text + fmt.Sprintf(" With equal weights and no component removed it is %s, which is %s the %s cut.",
		dPrime(result.Whitened), control, cutName(result.Cut))
}

// cutFinding gives the number that the chart shows at the cut, and then the cross-validated one, if there is one.
func (r *results) cutFinding(result *study.PartResult) string {
	cut := result.Cut
	rise := r.verdict(result.Rise, verdicts{above: "higher than", below: "lower than", unclear: "not clearly different from"})
	scored := fmt.Sprintf("%s, which is %s d′ with all components", dPrime(cut.Estimate), rise)
	without := firstComponents(cut.Removed, "component")
	if cut.Source != study.CrossValidated {
		if cut.Removed == 0 {
			return "The cut that was fixed beforehand removes none."
		}
		return fmt.Sprintf("Without %s, a cut fixed beforehand, it is %s.", without, scored)
	}
	peak := "No step of the sweep is higher."
	if cut.Removed > 0 {
		peak = fmt.Sprintf("The sweep peaks without %s, where it is %s.", without, bareDPrime(result.AtCut().DPrime, result.AtCut().AtCeiling()))
	}
	return fmt.Sprintf("%s Cross-validated, with the cut chosen on half of the people and scored on the others, it is %s.", peak, scored)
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
