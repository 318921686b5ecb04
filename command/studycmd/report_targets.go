package studycmd

import (
	"fmt"
	"math"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/scored"
	"github.com/faceband/faceband/internal/style"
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

func pValue(p float64) string { return strings.TrimPrefix(report.Decimal(p, 3), "0") }

func predictorName(p study.Predictor) string {
	switch {
	case p.Layer != "":
		return "the layer " + p.Layer
	case p.Removed == notSwept:
		return "the " + strings.ReplaceAll(p.Model, "_", " ")
	case p.Removed == 0:
		return p.Model + " with none removed"
	}
	return fmt.Sprintf("%s with %d removed", p.Model, p.Removed)
}

func (r *results) targetName(t *study.Target) string {
	if t.Judgements != nil {
		return "the judgements in " + t.Name
	}
	return "the network's layer " + r.network.targetLayer().name
}

// isWholeNetwork reports whether a target is the network on every pair, with enough of them to correlate.
func isWholeNetwork(t *study.Target) bool {
	return t.Judgements == nil && t.TrialsOf == nil && len(t.Results) > 0
}

// targetFinding speaks of the pairs in which identity itself is no help, and goes by the p for the sweep alone.
func (r *results) targetFinding(t *study.Target) string {
	name := r.targetName(t)
	if len(t.Results) == 0 {
		return fmt.Sprintf("%s have under %d usable pairs, too few to correlate.", prose.Capital(name), rsa.LeastPairs)
	}
	c := t.Results[0]
	var phrases []string
	for _, family := range r.rsa.Families() {
		best := c.Best(family)
		row := c.Rows[best]
		if row.N == 0 || math.IsNaN(row.R()) {
			continue
		}
		phrases = append(phrases, fmt.Sprintf("r = %s for %s (%s, p = %s)",
			report.Correlation(row.R()), predictorName(r.rsa.Predictors[best]), significance(row.Significance), pValue(row.PFamily)))
	}
	if len(phrases) == 0 {
		return fmt.Sprintf("%s do not vary among %s, so nothing can be correlated with them.", prose.Capital(name), pairsName(c.Among))
	}
	return fmt.Sprintf("Among %s, the highest correlations with %s are %s. Each p allows for the search over steps.",
		pairsName(c.Among), name, prose.List(phrases))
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

// correlationFigure has a panel for each choice of pairs, all on one scale. fill adds a panel's series.
func correlationFigure(t *study.Target, fill func(*study.Correlations, *report.Lines)) report.Figure {
	var panels []report.Lines
	var span []float64
	for _, c := range shownPairs(t) {
		panel := report.Lines{
			Title:  fmt.Sprintf("%s (%s)", pairsTitle(c.Among), prose.Number(c.Present)),
			YLabel: "Correlation (r)",
			Levels: []report.Level{{Label: "Critical r", Colour: style.Grey, Dashes: report.Dotted, Value: stats.CriticalR(c.Present)}},
		}
		fill(c, &panel)
		for _, line := range panel.Series {
			span = append(span, line.Values...)
		}
		panels = append(panels, panel)
	}
	return rowSpanning(span, panels)
}

// withCorrelations gives a line one model's correlations, and marks those that are significant.
func (r *results) withCorrelations(line report.Series, c *study.Correlations, model string) report.Series {
	for k, p := range r.rsa.Predictors {
		if p.Model == model {
			line.Values = append(line.Values, c.Rows[k].R())
			line.Marked = append(line.Marked, c.Rows[k].PFamily < alpha)
		}
	}
	return line
}

// correlationCaption follows words that name a figure of the paper.
const correlationCaption = " of Andrews et al. (2023). A dot marks p < .05 after allowing for the search over all steps. " +
	"The paper's critical r does not allow for that, and takes pairs to be independent: chance alone often crosses it."

func (r *results) addSweepChart(section *report.Section, t *study.Target, name, paperFigure string) {
	if !r.ranSpace || len(t.Results) == 0 {
		return
	}
	caption := paperFigure + correlationCaption
	poolsBothKinds := len(t.Results) == 3
	if poolsBothKinds {
		caption += " The correlation over all pairs includes the effect of identity itself; its test asks what is left beyond that."
	}
	figure := correlationFigure(t, func(c *study.Correlations, panel *report.Lines) {
		panel.XLabel = removedLabel
		for _, part := range space.Parts {
			panel.Series = append(panel.Series, r.withCorrelations(scored.PartSeries(part), c, part.String()))
		}
	})
	section.Chart(name, "Shape and texture against "+r.targetName(t), caption, figure)
}

func (r *results) addBestTable(section *report.Section, t *study.Target) {
	columns := []string{"Pairs", "Best step", "r", "p for the sweep", "Shuffled"}
	if t.Judgements != nil {
		columns = append(columns, "Participants' mean r", "Noise ceiling")
	}
	caption := "The best step of each model. A best r flatters itself, but its p does not. Every step is in rsa.csv."
	table := section.Table(caption, columns...)
	for _, c := range shownPairs(t) {
		for _, family := range r.rsa.Families() {
			best := c.Best(family)
			row := c.Rows[best]
			if row.N == 0 {
				continue
			}
			step := prose.Capital(predictorName(r.rsa.Predictors[best]))
			cells := []string{pairsTitle(c.Among), step, report.Correlation(row.R()), pValue(row.PFamily), string(c.Permuted)}
			if t.Judgements != nil {
				ceiling := report.Correlation(c.Ceiling.Lower) + " to " + report.Correlation(c.Ceiling.Upper)
				cells = append(cells, report.Correlation(c.MeanOwn(best)), ceiling)
			}
			table.Add(cells...)
		}
	}
}
