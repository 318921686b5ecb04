package studycmd

import (
	"fmt"
	"math"
	"slices"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/study"
)

// curve is a model, and the look of the line of its correlations.
type curve struct {
	model string
	line  report.Series
}

// correlationFigure has a panel for each choice of pairs, all on one scale. axes has the x axis that they share.
func (r *results) correlationFigure(t *study.Target, axes report.Lines, curves ...curve) report.Figure {
	var panels []report.Lines
	for _, c := range shownPairs(t) {
		panels = append(panels, r.correlationPanel(c, axes, curves))
	}
	return report.OnOneScale(panels...)
}

func (r *results) correlationPanel(c *study.Correlations, panel report.Lines, curves []curve) report.Lines {
	panel.Title = fmt.Sprintf("%s (%s)", pairsTitle(c.Among), prose.Number(c.Present))
	panel.YLabel = "Correlation (r)"
	var offCentre bool
	var nulls []report.Series
	for _, one := range curves {
		rows := r.rowsOf(c, one.model)
		panel.Series = append(panel.Series, correlationLine(one.line, rows))
		if len(rows) == 1 { // which would draw no line
			panel.Levels = append(panel.Levels, report.Level{Colour: one.line.Colour, Value: rows[0].R()})
		}
		if drawsNull(c) {
			nulls = append(nulls, nullLine(one.line, rows))
			offCentre = offCentre || slices.ContainsFunc(rows, func(row study.Correlation) bool { return isOffCentre(row.Significance) })
		}
	}
	panel.Series = append(panel.Series, nulls...)
	// The critical r is a distance from zero, so it would mislead where chance lies elsewhere.
	if !offCentre {
		critical := report.Level{Label: "Critical r", Colour: style.Grey, Dashes: report.Dotted, Value: stats.CriticalR(c.Present)}
		panel.Levels = append(panel.Levels, critical)
	}
	return panel
}

// drawsNull is false where the test is of another statistic than the r that is drawn. That null is centred on zero.
func drawsNull(c *study.Correlations) bool { return c.Permuted != rsa.PermutePeople }

func (r *results) rowsOf(c *study.Correlations, model string) []study.Correlation {
	var rows []study.Correlation
	for k, p := range r.rsa.Predictors {
		if p.Model == model {
			rows = append(rows, c.Rows[k])
		}
	}
	return rows
}

// correlationLine gives a line its correlations, and marks those that are significant.
func correlationLine(line report.Series, rows []study.Correlation) report.Series {
	for _, row := range rows {
		line.Values = append(line.Values, row.R())
		line.Marked = append(line.Marked, row.PFamily < alpha)
	}
	return line
}

// nullLine is the mean of the shuffles, shaded by the range that chance explains.
func nullLine(of report.Series, rows []study.Correlation) report.Series {
	line := report.Series{Label: of.Label + ", by chance", Colour: of.Colour, Dashes: of.Dashes, Thin: true}
	for _, row := range rows {
		line.Values = append(line.Values, row.NullMean)
		line.Low = append(line.Low, row.Null.Low)
		line.High = append(line.High, row.Null.High)
	}
	return line
}

// correlationCaption starts with words that name a figure of the paper.
func correlationCaption(t *study.Target, paperFigure string) string {
	caption := paperFigure + " of Andrews et al. (2023). A dot marks p < .05 after allowing for the search over all steps."
	shown := shownPairs(t)
	if slices.ContainsFunc(shown, drawsNull) {
		caption += " A thin line is the mean r of the shuffles, and its shading is the range that chance explains."
	}
	for _, c := range shown {
		switch {
		case !slices.ContainsFunc(c.Rows, func(row study.Correlation) bool { return !math.IsNaN(row.R()) }):
			caption += fmt.Sprintf(" Among %s nothing can be correlated, for lack of variation.", pairsName(c.Among))
		case !drawsNull(c):
			caption += fmt.Sprintf(" Among %s the test is on the mean of each pair of people, where chance is zero.", pairsName(c.Among))
		case c.Sampled:
			caption += fmt.Sprintf(" Among %s the test is on a sample of the people.", pairsName(c.Among))
		}
	}
	return caption + " The paper's critical r is drawn only where chance is zero. It allows neither for the search " +
		"nor for pairs that share a photo, so chance alone often crosses it."
}
