package routescmd

import (
	"fmt"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/routes"
	"github.com/faceband/faceband/stimulus"
	"github.com/faceband/faceband/study"
)

func (c conditionResult) title() string { return prose.Capital(strings.ReplaceAll(c.name, "_", " ")) }

// placeOf returns a condition's place among the results, and whether it has one.
func (r *oldNewResults) placeOf(condition string) (int, bool) {
	for k, c := range r.conditions {
		if c.name == condition {
			return k, true
		}
	}
	return 0, false
}

func describeRecognition(s study.Recognition) string {
	return report.Sensitivity(s.DPrime, s.Low, s.High, s.AtCeiling())
}

func (e *experiment) findings() []string {
	findings := append(e.headline(), e.probeSentence())
	atCeiling := false
	for _, c := range e.conditions {
		findings = append(findings, fmt.Sprintf("%s: d′ is %s by components, and %s by configuration.",
			c.title(), describeRecognition(c.model[routes.Component]), describeRecognition(c.model[routes.Configural])))
		atCeiling = atCeiling || c.model[routes.Component].AtCeiling() || c.model[routes.Configural].AtCeiling()
	}
	key := "Brackets hold the 95% interval over people."
	if atCeiling {
		key += " At ceiling there was no error, so d′ has only a lower bound."
	}
	return append(findings, key)
}

// headline says whether the routes come apart. It is empty without both of the conditions that can show it.
func (r *oldNewResults) headline() []string {
	scrambled, hasScrambled := r.placeOf(stimulus.Scrambled.Name)
	blurred, hasBlurred := r.placeOf(stimulus.Blurred.Name)
	if !hasScrambled || !hasBlurred {
		return nil
	}
	byComponents := r.conditions[scrambled].model.isAhead(routes.Component, routes.Configural)
	byConfiguration := r.conditions[blurred].model.isAhead(routes.Configural, routes.Component)
	if byComponents && byConfiguration {
		return []string{"The two routes come apart: components recognise scrambled faces, and configuration recognises blurred ones."}
	}
	return []string{"The two routes do not come apart clearly in these faces."}
}

// isAhead reports whether a route's interval lies above chance, and above the other's.
func (b byRoute) isAhead(route, other routes.Route) bool { return b[route].Low > max(0, b[other].High) }

func (e *experiment) probeSentence() string {
	switch {
	case e.given:
		return "The probes were the stimuli as given."
	case e.samePhoto == len(e.people):
		return "Each probe was made from the very photo that was learnt; the paper mentions no second photo."
	case e.samePhoto == 0:
		return "Each probe was made from another photo than was learnt."
	}
	return fmt.Sprintf("For %d of %d people the probe was made from the very photo that was learnt, which is far easier; "+
		"for the rest, from another.", e.samePhoto, len(e.people))
}

func (b blurLevel) sentence() string {
	return fmt.Sprintf("The blur was a Gaussian of σ %g pixels, which halves the amplitude at %.1f cycles per face width.",
		b.sigma, b.cycles())
}

func (r *oldNewResults) cautions() []string {
	var cautions []string
	switch {
	case r.blur.calibrated && r.blur.auc <= chanceAUC:
		cautions = append(cautions, r.blur.sentence()+" It is the least that brings the model to chance on scrambled faces, "+
			"so that cell is at chance by construction. The paper set it on people.")
	case r.blur.calibrated:
		cautions = append(cautions, fmt.Sprintf("%s No blur brought both routes to an AUC of %s on scrambled faces; "+
			"this one came nearest, at %s.", r.blur.sentence(), report.Correlation(chanceAUC), report.Correlation(r.blur.auc)))
	}
	var names []string
	for _, c := range r.conditions {
		names = append(names, c.name)
	}
	for _, h := range r.human {
		if _, drawn := r.placeOf(h.condition); !drawn {
			cautions = append(cautions,
				fmt.Sprintf("The human results for %q are not drawn: the model's conditions are %s.", h.condition, prose.List(names)))
		}
	}
	return cautions
}

func (e *experiment) methods() string {
	o := e.options
	sentences := []string{
		fmt.Sprintf("In each of %d splits, %d of the %d people were learnt and %[2]d others were new.", o.Splits, o.Targets, len(e.people)),
		"A probe's evidence was its most matches with any learnt person; for both routes, their counts were added.",
		e.probeSentence(),
		fmt.Sprintf("d′ is √2 × probit of the mean AUC, with intervals from %d resamples of people.", study.Resamples),
		"For z(hits) − z(false alarms), each half of the splits used the criterion that was best in the other, " +
			"with the log-linear correction.",
	}
	if !e.given {
		sentences = append(sentences, "Scrambled faces had ten parts rearranged, and inverted ones were turned by 180 degrees.")
		sentences = append(sentences, e.blur.sentence())
	}
	if o.Shift != 0 {
		sentences = append(sentences, fmt.Sprintf("Probes were shifted by %d pixels in x and y.", o.Shift))
	}
	return strings.Join(sentences, " ")
}
