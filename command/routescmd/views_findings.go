package routescmd

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/routed"
	"github.com/faceband/faceband/routes"
)

// percent writes a share in whole per cent, and 100 only for one without an error.
func percent(share float64) string {
	if share > 0.99 && share < 1 {
		share = 0.99
	}
	return report.Decimal(100*share, 0)
}

// describe gives the rate with its interval, each number followed by a unit.
func (rate viewRate) describe(unit string) string {
	if rate.named == 1 {
		return fmt.Sprintf("100%s (at ceiling; at least %s%[1]s)", unit, percent(rate.Low))
	}
	return fmt.Sprintf("%s%s [%s, %s]", percent(rate.named), unit, percent(rate.Low), percent(rate.High))
}

func (r *viewResults) findings() []string {
	findings := []string{r.headline(), r.besideThePaper(), r.comparison("With the model's settings", equation1, equation3)}
	if r.ran(equation1.tuned()) {
		findings = append(findings, r.comparison("With settings tuned for views", equation1.tuned(), equation3.tuned()))
	}
	if r.ran(withRotation) && r.ran(withRotation.tuned()) {
		views := r.headlineViews()
		findings = append(findings, fmt.Sprintf("Told to which side each face was turned, equation 1 named %s, and %s when tuned.",
			r.rate(withRotation, views...).describe("%"), r.rate(withRotation.tuned(), views...).describe("%")))
	}
	return append(findings, r.meaning(), r.scope()+" In brackets: the 95% interval over people.")
}

func (r *viewResults) headline() string {
	views := r.headlineViews()
	faces := "faces"
	if r.rendered {
		faces = "rendered faces"
	}
	where := "in other views"
	if !math.IsNaN(r.headlineTurn()) {
		where = "turned by " + r.turnInWords()
	}
	return fmt.Sprintf("Of %s %s, equation 1 named %s%% correctly and equation 3 named %s%%, where chance is %s%%.",
		faces, where, percent(r.rate(equation1, views...).named), percent(r.rate(equation3, views...).named), percent(1/float64(r.people)))
}

func (r *viewResults) turnInWords() string {
	if r.measured {
		return fmt.Sprintf("about %.0f°", r.headlineTurn())
	}
	return fmt.Sprintf("%g°", r.headlineTurn())
}

func (r *viewResults) besideThePaper() string {
	if r.atPaperTurn() != nil {
		return "At that angle Schwaninger et al. (2004) report 100% and 57%, for laser scans of 30 people."
	}
	return "No view is known to lie 30° from the learnt one, so these rates cannot be compared with those of Schwaninger et al. (2004)."
}

// comparison says which equation is ahead. Intervals that overlap leave that open.
func (r *viewResults) comparison(settings string, first, third viewMethod) string {
	one, three := r.rate(first, r.headlineViews()...), r.rate(third, r.headlineViews()...)
	order := "The two did equally well, where the paper has equation 1 far ahead"
	switch {
	case one.named-three.named >= 0.005:
		order = "Equation 1 was ahead, as in the paper"
	case three.named-one.named >= 0.005:
		order = "Equation 3 was ahead, which reverses the paper's order"
	}
	if math.Abs(one.named-three.named) >= 0.005 && one.Low <= three.High && three.Low <= one.High {
		order += ", though the intervals overlap"
	}
	return fmt.Sprintf("%s, equation 1 named %s and equation 3 named %s. %s.", settings, one.describe("%"), three.describe("%"), order)
}

func (r *viewResults) meaning() string {
	if !r.rendered {
		return "The paper turned laser scans, so one texture and one light served all views. " +
			"Separate photographs differ in more than the view, and are a harder test; faceband make turn gives the paper's conditions."
	}
	meaning := fmt.Sprintf("Each person's views were rendered from one photo, so they share one texture, as those of a laser scan do. "+
		"Equation 3 compares places in the picture. Its rate therefore depends on how far a turn moves the face, "+
		"and on its σ (%g pixels), and the paper gives neither.", r.model.SigmaPosition)
	if !r.asIs {
		meaning += " The tuned methods centre each face on its eyes, which removes most of that move."
	}
	return meaning
}

// scope says which views the findings are about.
func (r *viewResults) scope() string {
	views := r.headlineViews()
	var names []string
	for _, view := range views {
		names = append(names, r.viewTitle(view))
	}
	photos := prose.Count(r.rate(equation1, views...).photos, "picture")
	if len(views) == 1 {
		return fmt.Sprintf("These rates are for the %s in the view %s.", photos, names[0])
	}
	return fmt.Sprintf("These rates are for the %s in the views %s.", photos, prose.List(names))
}

func (r *viewResults) viewTitle(view TestedView) string {
	name := cmp.Or(view.Name, "without a label")
	if !r.measured || math.IsNaN(view.Degrees) {
		return name
	}
	return fmt.Sprintf("%s (%.0f°)", name, math.Abs(view.Degrees))
}

func (r *viewResults) methods() string {
	sentences := []string{
		"Each person's unit held all their photos in the learnt view, and answered with its best count of matches.",
		"A probe went to the most active unit; ties shared the credit.",
		"Intervals are Wilson's, with each person counted as one observation.",
	}
	if r.measured && slices.ContainsFunc(r.views, func(v TestedView) bool { return !math.IsNaN(v.Degrees) }) {
		sentences = append(sentences, "A view's angle is the mean difference in yaw from the learnt photos, as measured from the landmarks.")
	}
	if r.rendered {
		sentences = append(sentences, "Views were rendered from one photo of each person, with depths estimated by a network.")
	}
	if r.rendered && !r.asIs {
		sentences = append(sentences, "Where the pupils set the frame, it was that of a head's front view, so a turn moved the face within it.")
	}
	sentences = append(sentences, fmt.Sprintf("Equation 3 had a σ of %g pixels.", r.model.SigmaPosition))
	if r.ran(withRotation) {
		sentences = append(sentences, fmt.Sprintf("With the rotation known, a match that moved vertically or against the turn of the nose "+
			"was weighted by a Gaussian of that move, exp(−d²/σ²), with a σ of %g pixels.", r.model.SigmaBias))
	}
	if r.ran(equation1.tuned()) {
		sentences = append(sentences, r.tunedMethods())
	}
	return strings.Join(sentences, " ")
}

func (r *viewResults) tunedMethods() string {
	tuned := routes.ViewSettings()
	text := "The tuned methods had settings that were chosen on the three-quarter views of the London Set"
	if !r.asIs {
		text += ", and sized faces by the distance between eyes and mouth"
	}
	return fmt.Sprintf("%s. There, %s; equation 3 had a σ of %g pixels, and a known rotation one of %g. Patches were %d × %[5]d.",
		text, routed.Routes(tuned), tuned.SigmaPosition, tuned.SigmaBias, tuned.Patch)
}
