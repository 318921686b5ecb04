package taskcmd

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/task"
)

// ownCurve is one participant's psychometric curve in one condition.
type ownCurve struct {
	stats.Curve
	participant *task.Participant
	tallies     []stats.Tally
}

// curveSet is the curves of one group in one condition.
type curveSet struct {
	// name is empty for a task's only set.
	name, condition string
	curves          []ownCurve
}

// mostCurvePanels is the most sets that are drawn, and worded.
const mostCurvePanels = 12

func (a *analysis) addCurves() {
	sets := a.fitCurves()
	a.writeCurves(sets)
	p := part{title: "The curves", lead: "curves"}
	var panels []report.Panel
	for _, set := range sets[:min(len(sets), mostCurvePanels)] {
		p.findings = append(p.findings, set.sentences(a.plan.Continuum)...)
		panels = append(panels, set.panel(a.plan.Continuum))
	}
	if len(sets) > mostCurvePanels {
		p.cautions = []string{fmt.Sprintf("The report has the first %d sets of curves. The file curves.csv has all %d.",
			mostCurvePanels, len(sets))}
	}
	p.show = func(section *report.Section) {
		section.Chart("curves", "Psychometric curves", "A grey line is one participant's fitted curve, or their answers (dashed) "+
			"where that is a step or has no midpoint. Dots are means over participants, with their 95% interval.", inRows(panels))
		a.listCurves(section, sets)
	}
	a.addPart(p)
}

func (a *analysis) fitCurves() []curveSet {
	var sets []curveSet
	for _, group := range groupsOf(a.task) {
		for c, condition := range a.task.Conditions {
			set := curveSet{name: group, condition: condition}
			if len(a.task.Conditions) > 1 {
				set.name = strings.TrimSpace(condition + " " + group)
			}
			for _, row := range a.finished {
				if row.Participant.Group == group && len(row.Cells[c]) > 0 {
					tallies := a.plan.Continuum.Tallies(row.Cells[c])
					curve := ownCurve{Curve: stats.FitCurve(tallies), participant: row.Participant, tallies: tallies}
					set.curves = append(set.curves, curve)
				}
			}
			if len(set.curves) > 0 {
				sets = append(sets, set)
			}
		}
	}
	return sets
}

// finiteSlope is NaN for a step.
func (c ownCurve) finiteSlope() float64 {
	if math.IsInf(c.Slope, 0) {
		return math.NaN()
	}
	return c.Slope
}

func (a *analysis) writeCurves(sets []curveSet) {
	columns := []string{"participant", "group", "condition", "curve", "midpoint", "midpoint_se", "slope", "slope_se", "p"}
	a.Folder.Table("curves.csv", columns, func(add table.AddRow) {
		for _, set := range sets {
			for _, c := range set.curves {
				p := c.participant
				add(p.ID, p.Group, set.condition, string(c.Shape), c.Midpoint, c.MidpointSE, c.finiteSlope(), c.SlopeSE, c.P)
			}
		}
	})
	columns = []string{"participant", "group", "condition", "level", "label", "answers", "trials", "share"}
	a.Folder.Table("levels.csv", columns, func(add table.AddRow) {
		for _, set := range sets {
			for _, c := range set.curves {
				for _, t := range c.tallies {
					p := c.participant
					add(p.ID, p.Group, set.condition, t.Level, a.plan.Continuum.Label, t.Yes, t.Trials, percentYes(t)/100)
				}
			}
		}
	})
}

func percentYes(t stats.Tally) float64 { return 100 * float64(t.Yes) / float64(t.Trials) }

func (a *analysis) listCurves(section *report.Section, sets []curveSet) {
	decimals := a.plan.Continuum.Decimals()
	list := section.Table("Each participant's curve, as in curves.csv. A step is too steep to have a slope.",
		"Participant", "Condition", "Curve", "Midpoint", "Slope")
	for _, set := range sets {
		for _, c := range set.curves[:min(len(set.curves), mostListed/len(sets))] {
			list.Add(c.participant.ID, set.condition, string(c.Shape), report.Decimal(c.Midpoint, decimals), slopeText(c.finiteSlope()))
		}
	}
}

// slopeText has three significant digits.
func slopeText(slope float64) string {
	if math.IsNaN(slope) || math.Abs(slope) < 1e-9 {
		return report.Decimal(slope, 0)
	}
	return prose.Decimal(slope, max(0, 2-int(math.Floor(math.Log10(math.Abs(slope))))))
}

// whyNoMidpoint ends the sentence "So many have no midpoint, since ...".
var whyNoMidpoint = []struct {
	shape  stats.CurveShape
	reason string
}{
	{shape: stats.OneAnswer, reason: "every answer was the same"},
	{shape: stats.Flat, reason: "the answers did not change reliably with the level"},
	{shape: stats.OffCentre, reason: "the curve did not cross 50% within the levels shown"},
}

func (set curveSet) sentences(continuum *task.Continuum) []string {
	var midpoints, slopes []float64
	var rising, falling []string
	byShape := map[stats.CurveShape][]string{}
	for _, c := range set.curves {
		id := c.participant.ID
		byShape[c.Shape] = append(byShape[c.Shape], id)
		if math.IsNaN(c.Midpoint) {
			continue
		}
		midpoints = append(midpoints, c.Midpoint)
		slopes = append(slopes, c.Slope)
		if c.Slope > 0 {
			rising = append(rising, id)
		} else {
			falling = append(falling, id)
		}
	}
	sentences := []string{"No participant's curve has a midpoint."}
	if len(midpoints) > 0 {
		sentences[0] = midpointSentence(continuum, estimateFrom(midpoints), len(set.curves)) + " " + slopeSentence(slopes)
	}
	if steps := len(byShape[stats.Step]); steps > 0 {
		sentences[0] += fmt.Sprintf(" In %s the answers changed in one step, which is too steep to measure.", prose.Count(steps, "curve"))
	}
	for _, why := range whyNoMidpoint {
		if ids := byShape[why.shape]; ids != nil {
			sentences = append(sentences, fmt.Sprintf("There is no midpoint for %s (%s), since %s.",
				prose.Count(len(ids), "participant"), prose.List(ids), why.reason))
		}
	}
	if rising != nil && falling != nil {
		fewer := slices.MinFunc([][]string{falling, rising}, func(a, b []string) int { return len(a) - len(b) })
		sentences = append(sentences, "The curve runs the other way for "+prose.List(fewer)+", who may have swapped the keys. "+
			"They are in the results.")
	}
	if set.name != "" {
		for k := range sentences {
			sentences[k] = set.name + ": " + sentences[k]
		}
	}
	return sentences
}

func midpointSentence(continuum *task.Continuum, e estimate, participants int) string {
	number := func(x float64) string { return prose.Decimal(x, continuum.Decimals()) }
	place := number(e.mean)
	if e.n > 1 {
		place = fmt.Sprintf("M = %s, SD = %s, 95%% CI [%s, %s]", place, number(e.sd), number(e.Low), number(e.High))
	}
	return fmt.Sprintf("Along %s, answers of “%s” crossed 50%% at %s, in %s of %s.",
		continuum.Column, continuum.Label, place, prose.Number(e.n), prose.Count(participants, "participant"))
}

// slopeSentence gives the median, in which a step can count as the steepest. A mean would have to leave those out.
func slopeSentence(slopes []float64) string {
	slices.Sort(slopes)
	median := (slopes[(len(slopes)-1)/2] + slopes[len(slopes)/2]) / 2
	if math.IsInf(median, 0) || math.IsNaN(median) {
		return "The median slope cannot be measured; that takes finer levels or more repetitions."
	}
	return "The median slope was " + slopeText(median) + " log odds per unit."
}

func (set curveSet) panel(continuum *task.Continuum) report.Lines {
	const mostDrawn = 100
	panel := report.Lines{Title: set.name, XLabel: continuum.Column, YLabel: "“" + continuum.Label + "” (%)", Span: []float64{100}}
	byLevel := map[float64][]float64{}
	mean := report.Series{Colour: style.Blue, Dots: true}
	for k, c := range set.curves {
		if k < mostDrawn {
			panel.Series = append(panel.Series, c.series())
		}
		for _, t := range c.tallies {
			byLevel[t.Level] = append(byLevel[t.Level], percentYes(t))
			mean.X = append(mean.X, t.Level)
		}
	}
	slices.Sort(mean.X)
	mean.X = slices.Compact(mean.X)
	for _, level := range mean.X {
		e := estimateFrom(byLevel[level])
		mean.Values = append(mean.Values, e.mean)
		mean.Low = append(mean.Low, max(0, e.Low))
		mean.High = append(mean.High, min(100, e.High))
	}
	panel.Series = append(panel.Series, mean)
	panel.Levels = []report.Level{{Colour: style.Grey, Dashes: report.Dotted, Value: 50}}
	return panel
}

func (c ownCurve) series() report.Series {
	const steps = 100
	series := report.Series{Colour: style.MidGrey, Thin: true}
	if c.Shape != stats.Sloping {
		series.Dashes = report.Dashed
		for _, t := range c.tallies {
			series.X = append(series.X, t.Level)
			series.Values = append(series.Values, percentYes(t))
		}
		return series
	}
	first, last := c.tallies[0].Level, c.tallies[len(c.tallies)-1].Level
	for step := range steps + 1 {
		level := first + (last-first)*float64(step)/steps
		series.X = append(series.X, level)
		series.Values = append(series.Values, 100*c.At(level))
	}
	return series
}
