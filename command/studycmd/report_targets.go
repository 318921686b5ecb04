package studycmd

import (
	"fmt"
	"math"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/scored"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/study"
)

// pairsName words a choice of pairs.
func pairsName(among rsa.Among) string {
	switch among {
	case rsa.Within:
		return "same-person pairs"
	case rsa.Between:
		return "different-person pairs"
	}
	return "all pairs"
}

func pairsTitle(among rsa.Among) string { return prose.Capital(pairsName(among)) }

// pCell is a p for a table.
func pCell(p float64) string {
	if math.IsNaN(p) {
		return report.Decimal(p, 0)
	}
	return strings.TrimPrefix(strings.TrimPrefix(stats.PValue(p), "p "), "= ")
}

func predictorName(p study.Predictor) string {
	switch {
	case p.Layer != "":
		return "the layer “" + p.Layer + "”"
	case p.Removed == notSwept:
		return "the " + strings.ReplaceAll(p.Model, "_", " ")
	case p.Removed == 0:
		return p.Model + " with all components"
	}
	return p.Model + " without " + firstComponents(p.Removed, "component")
}

func (r *results) targetName(t *study.Target) string {
	if t.Judgements != nil {
		return "the judgements in " + t.Name
	}
	return "the network's layer “" + r.network.targetLayer().name + "”"
}

// testedName is targetName, and tells a network on some trials from the whole.
func (r *results) testedName(t *study.Target) string {
	if t.TrialsOf != nil {
		return r.targetName(t) + " on the pairs that people judged"
	}
	return r.targetName(t)
}

// isWholeNetwork reports whether a target is the network on every pair, with enough of them to correlate.
func isWholeNetwork(t *study.Target) bool {
	return t.Judgements == nil && t.TrialsOf == nil && len(t.Results) > 0
}

// targetFinding speaks of the pairs in which identity itself is no help, and goes by the p for the sweep alone.
func (r *results) targetFinding(t *study.Target) string {
	name := r.targetName(t)
	if len(t.Results) == 0 {
		return fmt.Sprintf("There are under %d usable pairs for %s, too few to correlate.", rsa.LeastPairs, name)
	}
	c := t.Results[0]
	var phrases []string
	var offCentre bool
	for _, family := range r.rsa.Families() {
		best := c.Best(family)
		row := c.Rows[best]
		if row.N == 0 || math.IsNaN(row.R()) {
			continue
		}
		offCentre = offCentre || isOffCentre(row.Significance)
		phrases = append(phrases, fmt.Sprintf("r = %s for %s (%s)",
			report.Correlation(row.R()), predictorName(r.rsa.Predictors[best]), testText(c, family)))
	}
	if len(phrases) == 0 {
		return fmt.Sprintf("Among %s, nothing can be correlated with %s, for lack of variation.", pairsName(c.Among), name)
	}
	text := fmt.Sprintf("Among %s, the highest correlations with %s are %s. Each p allows for the search over steps.",
		pairsName(c.Among), name, prose.List(phrases))
	if offCentre {
		text += fmt.Sprintf(" Chance is the mean r when %s are shuffled%s.", c.Permuted, whatShufflingKeeps[c.Permuted])
	}
	return text
}

// whatShufflingKeeps says why a scheme's null need not lie at zero.
var whatShufflingKeeps = map[rsa.Scheme]string{
	rsa.PermuteWithinPeople: ", which keeps the differences between people and so need not be zero",
	rsa.PermuteTrials:       ", which keeps the difference between the types of trial and so need not be zero",
}

// isOffCentre reports whether the null lies further from zero than the luck of the shuffles would put it.
func isOffCentre(s stats.Significance) bool {
	const (
		leastShown   = 0.005 // which rounds to .01
		shareOfReach = 0.1
	)
	return math.Abs(s.NullMean) > max(leastShown, shareOfReach*(s.Null.High-s.NullMean))
}

// testText words the test of a family's best step, with all that a reader needs to square it with the chart.
func testText(c *study.Correlations, family []int) string {
	row := c.Rows[c.Best(family)]
	if math.IsNaN(row.PFamily) {
		return "not testable"
	}
	var facts []string
	if c.Permuted == rsa.PermutePeople {
		facts = append(facts, report.Correlation(row.Observed)+" on the means of pairs of people")
	}
	if isOffCentre(row.Significance) {
		facts = append(facts, "chance is "+report.Correlation(row.NullMean))
	}
	facts = append(facts, significance(row.Significance)+", "+stats.PValue(row.PFamily))
	others := 0
	for _, k := range family {
		if c.Rows[k].N > 0 && c.Rows[k].PFamily < alpha {
			others++
		}
	}
	if row.PFamily >= alpha && others > 0 {
		facts = append(facts, "r differs from chance at "+prose.Count(others, "other step"))
	}
	return strings.Join(facts, "; ")
}

func significance(s stats.Significance) string {
	switch {
	case s.PFamily < alpha && s.Observed > s.NullMean:
		return "significant"
	case s.PFamily < alpha:
		return "significantly below chance"
	}
	return "not significant"
}

// addTargetSections adds one for the network, and one for each source of judgements.
func (r *results) addTargetSections(page *report.Page) {
	sources := 0
	for _, t := range r.rsa.Targets {
		switch {
		case t.Judgements != nil:
			sources++
			r.judgementSection(page.Section("Judgements: "+t.Name), t, fmt.Sprint("judgements", sources))
		case isWholeNetwork(t):
			section := page.Section("The face space and the network")
			section.Text("Pairs that are alike in %s may also be alike in shape or texture.", r.targetName(t))
			r.addSweepChart(section, t, "network_sweep", "As figure 5")
			r.addBestTable(section, t)
		}
	}
}

// shownPairs leaves out the pooled pairs where they are just those of another panel.
func shownPairs(t *study.Target) []*study.Correlations {
	if len(t.Results) == 2 && t.Results[0].Present == t.Results[1].Present {
		return t.Results[:1]
	}
	return t.Results
}

func (r *results) addSweepChart(section *report.Section, t *study.Target, name, paperFigure string) {
	if !r.ranSpace || len(t.Results) == 0 {
		return
	}
	caption := correlationCaption(t, paperFigure)
	poolsBothKinds := len(t.Results) == 3
	if poolsBothKinds {
		caption += " The correlation over all pairs includes the effect of identity itself; its test asks what is left beyond that."
	}
	var curves []curve
	for _, part := range space.Parts {
		curves = append(curves, curve{model: part.String(), line: scored.PartSeries(part)})
	}
	figure := r.correlationFigure(t, report.Lines{XLabel: removedLabel}, curves...)
	section.Chart(name, "Shape and texture against "+r.targetName(t), caption, figure)
}

func (r *results) addBestTable(section *report.Section, t *study.Target) {
	columns := []string{"Pairs", "Best step", "r", "Shuffled", "r as tested", "Its mean when shuffled", "p for the sweep"}
	if t.Judgements != nil {
		columns = append(columns, "Participants' mean r", "Noise ceiling")
	}
	caption := "The best step of each model. A best r flatters itself, but its p does not. " +
		"Where people are shuffled, the test is of the mean of each pair of people; with very many pairs, of a sample. Every step is in rsa.csv."
	table := section.Table(caption, columns...)
	for _, c := range shownPairs(t) {
		for _, family := range r.rsa.Families() {
			best := c.Best(family)
			row := c.Rows[best]
			if row.N == 0 {
				continue
			}
			step := prose.Capital(predictorName(r.rsa.Predictors[best]))
			cells := []string{
				pairsTitle(c.Among), step, report.Correlation(row.R()),
				string(c.Permuted), report.Correlation(row.Observed), report.Correlation(row.NullMean), pCell(row.PFamily),
			}
			if t.Judgements != nil {
				ceiling := report.Correlation(c.Ceiling.Lower) + " to " + report.Correlation(c.Ceiling.Upper)
				cells = append(cells, report.Correlation(c.MeanOwn(best)), ceiling)
			}
			table.Add(cells...)
		}
	}
}
