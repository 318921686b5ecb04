package spacecmd

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/scored"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/study"
)

const impressions = "Ratings of a trait are impressions that raters share, stereotypes included, " +
	"and no facts about the people in the photos. Never use an axis to judge a person."

func (a *axisJob) page() *report.Page {
	c := a.photos.Collection
	page := &report.Page{
		Title:    "An axis of " + a.trait.Name,
		Subtitle: "faceband " + a.Command,
		Banner:   impressions,
		Findings: []string{a.headline()},
		Cautions: slices.Concat(a.cautions, job.PhotoCautions(c)),
	}
	if a.learnt.Axis.BeatsChance() {
		page.Findings = append(page.Findings, a.unit(), a.partsFinding(), a.bandsFinding())
		a.addMeanFaces(page.Section("The mean face along the axis"))
	}
	page.Findings = append(page.Findings, a.agreement())
	a.addControls(page)
	page.Section("Prediction").Chart("prediction", "Values against predictions",
		"Each dot is a photo, placed by an axis that was learnt without its person.", report.Row(a.scatter()))
	a.addBands(page.Section("Shape, texture and bands"))
	methods := page.Section("Methods")
	methods.Text("%s", a.methods())
	methods.Text("%s", scored.Methods(a.photos.Space))
	job.AddPhotoSection(page, c, nil, nil)
	return page
}

func correlation(a study.Accuracy) string {
	return fmt.Sprintf("%s, 95%% CI [%s, %s]", report.Correlation(a.R), report.Correlation(a.Low), report.Correlation(a.High))
}

// target names what is predicted.
func (a *axisJob) target() string {
	if len(a.trait.Controls) == 0 {
		return a.trait.Name
	}
	return a.trait.Name + " with " + prose.List(a.learnt.Axis.Controls) + " held constant"
}

func (a *axisJob) headline() string {
	axis := a.learnt.Axis
	evidence := scored.AxisAccuracy(axis.AxisDescription) + ", " + prose.Count(axis.Photos, "photo")
	if !axis.BeatsChance() {
		return fmt.Sprintf("The axis does not predict %s clearly better than chance (%s; %s). "+
			"It will make no stimuli. More faces or more raters may help.", a.target(), evidence, scored.AxisCriterion)
	}
	return fmt.Sprintf("The axis predicts %s in faces that it was not learnt from (%s).", a.target(), evidence)
}

// unit takes its slope from the held-out places, since the fitted ones flatter it.
func (a *axisJob) unit() string {
	_, slope := stat.LinearRegression(a.learnt.HeldOut, a.learnt.Target, nil, false)
	return fmt.Sprintf("A face that lies 1 SD further along the axis has a value that is %.3g higher on average. "+
		"The values themselves have an SD of %.3g.", slope, stat.StdDev(a.trait.Values, nil))
}

func (a *axisJob) partsFinding() string {
	l := a.learnt
	verdict := "Neither is clearly better"
	switch {
	case l.ShapeOverTexture.Low > 0:
		verdict = "Shape is better"
	case l.ShapeOverTexture.High < 0:
		verdict = "Texture is better"
	}
	return fmt.Sprintf("Shape alone gives r = %s, and texture alone r = %s. %s (shape minus texture: %s).",
		correlation(l.Parts[space.Shape]), correlation(l.Parts[space.Texture]), verdict, correlation(l.ShapeOverTexture))
}

func (a *axisJob) bandsOf(part space.Part) []study.BandAccuracy {
	return slices.DeleteFunc(slices.Clone(a.learnt.Bands), func(b study.BandAccuracy) bool { return b.Part != part })
}

// bandsFinding compares bands of one width, since a wider one predicts better for that reason alone.
func (a *axisJob) bandsFinding() string {
	const width = 4
	var clauses []string
	for _, part := range space.Parts {
		var bands []string
		for _, b := range a.bandsOf(part) {
			if b.Last-b.First+1 == width {
				bands = append(bands, fmt.Sprintf("%s (%v)", report.Correlation(b.R), b.Band))
			}
		}
		if bands != nil {
			clauses = append(clauses, prose.List(bands)+" in "+part.String())
		}
	}
	if clauses == nil {
		return "The space has too few components to compare bands."
	}
	return "Bands of four components alone give r = " + strings.Join(clauses, ", and ") + "."
}

func (a *axisJob) agreement() string {
	if a.ratings == nil {
		return "The photos' table has one value for each photo, so the reliability of any raters is not known here."
	}
	r, err := stats.NewReliability(pick.At(a.ratings, a.places))
	if err != nil {
		return "The raters' agreement cannot be measured: " + err.Error() + "."
	}
	if r.Missing > 0 {
		return r.APA("photo") + " " + stats.IncompleteRatings("photo")
	}
	return r.APA("photo")
}

func (a *axisJob) addControls(page *report.Page) {
	for k, accuracy := range a.learnt.Controls {
		control := a.trait.Controls[k]
		page.Findings = append(page.Findings, fmt.Sprintf(
			"The control %s correlates with the trait at r = %s, and with the held-out places on the axis at r = %s. "+
				"Its own axis, along which faces will not move, has a cross-validated r = %s.", control.Name,
			report.Correlation(stats.Pearson(control.Values, a.trait.Values)),
			report.Correlation(stats.Pearson(control.Values, a.learnt.HeldOut)), correlation(accuracy)))
		if !(accuracy.Low > 0) {
			page.Cautions = append(page.Cautions, "The faces do not predict "+control.Name+", so stimuli may still differ in it.")
		}
	}
}

func (a *axisJob) addMeanFaces(section *report.Section) {
	const faceWidth = 160
	s, axis := a.photos.Space, a.learnt.Axis
	var mean space.Scores
	for part, model := range s.Models {
		mean[part] = make([]float32, model.Components())
		for _, f := range a.trait.Faces {
			for k, score := range f.Scores[part] {
				mean[part][k] += score / float32(len(a.trait.Faces))
			}
		}
	}
	caption := "The mean of the photos, moved along the axis: in both parts, in shape alone, and in texture alone."
	if axis.Steady != nil {
		caption += " The move leaves out any change in " + prose.List(axis.Steady) + "."
	}
	section.Sheet("along", "From low to high "+a.trait.Name, caption, func() report.Sheet {
		sheet := make(report.Sheet, 3)
		for _, sd := range []float64{-3, -1.5, 0, 1.5, 3} {
			moved := axis.Moved(s, mean, sd)
			rows := []space.Scores{moved, {moved[space.Shape], mean[space.Texture]}, {mean[space.Shape], moved[space.Texture]}}
			for row, name := range []string{"Both", "Shape", "Texture"} {
				label := fmt.Sprintf("%s, %s SD", name, prose.Decimal(sd, -1))
				sheet[row] = append(sheet[row], report.Tile{Image: s.Render(rows[row], s.Canvas(faceWidth)).Image, Labels: []string{label}})
			}
		}
		return sheet
	})
}

func (a *axisJob) scatter() report.Lines {
	places := slices.Clone(a.learnt.HeldOut)
	order := make([]int, len(places))
	floats.Argsort(places, order)
	values := a.trait.Values
	if len(a.trait.Controls) > 0 {
		values = a.learnt.Target
	}
	dots := report.Series{Colour: style.Blue, X: places, Values: pick.At(values, order), NoLine: true}
	return report.Lines{XLabel: "Held-out place on the axis (SD)", YLabel: report.Shortened(a.target(), 48), Series: []report.Series{dots}}
}

func (a *axisJob) addBands(section *report.Section) {
	var panels []report.Panel
	for _, part := range space.Parts {
		panel := report.Bars{Title: prose.Capital(part.String()), XLabel: "Components", YLabel: "Cross-validated r", Span: []float64{0, 1}}
		set := report.BarSet{Colour: scored.PartColours[part]}
		all := study.BandAccuracy{Band: space.Band{First: 1, Last: a.learnt.Axis.Components[part]}, Accuracy: a.learnt.Parts[part]}
		for _, b := range append(a.bandsOf(part), all) {
			panel.Names = append(panel.Names, b.String())
			set.Values = append(set.Values, b.R)
			set.Low = append(set.Low, b.Low)
			set.High = append(set.High, b.High)
		}
		panel.Sets = []report.BarSet{set}
		panels = append(panels, panel)
	}
	section.Chart("bands", "Which components carry the trait", "Each bar is an axis that was learnt from those components alone, "+
		"with its 95% interval. Wider bands have more to work with. The numbers are in bands.csv.", report.Row(panels...))
}

func (a *axisJob) methods() string {
	l := a.learnt
	values := "The values of " + a.trait.Name
	if a.ratings != nil {
		values = "Mean ratings of " + a.trait.Name
	}
	text := fmt.Sprintf("%s were predicted for %s by ridge regression from %d shape and %d texture scores, each divided by its SD in "+
		"the space, with faceband %s (seed %d). ", values, prose.Count(l.Axis.Photos, "photo"),
		l.Axis.Components[space.Shape], l.Axis.Components[space.Texture], command.Version, a.Seed)
	if len(a.trait.Controls) > 0 {
		text += fmt.Sprintf("The values were first freed of %s by least squares, and the axis was made uncorrelated with axes "+
			"that were learnt for those in the same way. ", prose.List(l.Axis.Controls))
	}
	return text + fmt.Sprintf("Accuracy was cross-validated in %d folds. All photos of one person, and all copies and versions of "+
		"one photo, were one unit (%s), and lay in one fold. The penalty was chosen by a further cross-validation among the training folds; "+
		"for the final axis it was %s. Intervals came from %s resamples of the units' held-out predictions. "+
		"The one-sided p came from %d shuffles of the units' values, in a regression whose penalty was the scores' summed variance.",
		study.Folds, prose.Count(l.Groups, "unit"), prose.Number(int(l.Penalty+0.5)), prose.Number(study.TraitResamples), study.TraitShuffles)
}
