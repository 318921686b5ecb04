package routescmd

import (
	"image/color"
	"math"
	"slices"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/routes"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/stimulus"
)

func (e *experiment) page() *report.Page {
	page := &report.Page{
		Title:    "Components and configuration in an old/new task",
		Subtitle: prose.Count(len(e.people), "person"),
		Findings: e.findings(),
		Cautions: e.cautions(),
	}
	recognition := page.Section("Recognition")
	e.addChart(recognition)
	e.addRecognitionTable(recognition)
	recognition.Sheet("matches", "One person's matches in each condition", "As figure 5. "+colourKey, e.matchSheet)

	others := page.Section("The paper's other claims")
	e.addNonFaces(others)
	if !e.given {
		e.addParts(others)
	}
	e.addControls(others)
	page.LeadWith("oldnew")
	return page
}

func routeTitle(route routes.Route) string { return prose.Capital(route.String()) }

func (r *oldNewResults) addChart(section *report.Section) {
	panels := []report.Panel{r.modelBars()}
	caption := "As figure 4 of Schwaninger et al. (2004), with 95% intervals. A c marks a ceiling, where only the lower bound is known."
	if len(r.human) > 0 {
		panels = append(panels, r.humanBars())
		caption += " People's bars have one standard error."
	}
	section.Chart("oldnew", "Recognition by condition and route", caption, report.Row(panels...))
}

// emptyBars is a panel with a place for each condition.
func (r *oldNewResults) emptyBars(title string) report.Bars {
	panel := report.Bars{Title: title, YLabel: "Recognition (d′)"}
	for _, c := range r.conditions {
		panel.Names = append(panel.Names, c.title())
	}
	return panel
}

var routeColours = [3]color.NRGBA{routes.Component: style.Vermilion, routes.Configural: style.Blue, routes.Both: style.Green}

func (r *oldNewResults) modelBars() report.Bars {
	panel := r.emptyBars("The model")
	for _, route := range scoredRoutes {
		set := report.BarSet{Label: routeTitle(route), Colour: routeColours[route], Marks: make([]string, len(r.conditions))}
		for k, c := range r.conditions {
			s := c.model[route]
			set.Values = append(set.Values, s.DPrime)
			set.Low = append(set.Low, s.Low)
			set.High = append(set.High, s.High)
			if s.AtCeiling() {
				set.Marks[k] = "c"
			}
		}
		panel.Sets = append(panel.Sets, set)
	}
	return panel
}

var groupColours = []color.NRGBA{style.Grey, style.Purple, style.LightGrey}

// humanBars has a set for each group, with gaps for the conditions that it lacks.
func (r *oldNewResults) humanBars() report.Bars {
	panel := r.emptyBars("People")
	gaps := func() []float64 { return slices.Repeat([]float64{math.NaN()}, len(r.conditions)) }
	for _, h := range r.human {
		at := slices.IndexFunc(panel.Sets, func(set report.BarSet) bool { return set.Label == h.title })
		if at < 0 {
			at = len(panel.Sets)
			colour := groupColours[at%len(groupColours)]
			panel.Sets = append(panel.Sets, report.BarSet{Label: h.title, Colour: colour, Values: gaps(), Low: gaps(), High: gaps()})
		}
		k, drawn := r.placeOf(h.condition)
		if !drawn {
			continue
		}
		mean, standardError := stats.MeanAndError(h.dPrimes)
		set := &panel.Sets[at]
		set.Values[k] = mean
		set.Low[k] = mean - standardError
		set.High[k] = mean + standardError
	}
	return panel
}

func (r *oldNewResults) addRecognitionTable(section *report.Section) {
	table := section.Table("The same numbers are in oldnew.csv, where the column ceiling marks those that are capped.",
		"Condition", "Route", "AUC", "d′", "z(hits) − z(false alarms)")
	for _, c := range r.conditions {
		for _, route := range scoredRoutes {
			s := c.model[route]
			byCriterion := report.Decimal(s.Criterion, 2)
			if s.AtCeiling() { // the number is then set by the correction for rates of 0 and 1
				byCriterion = "at ceiling"
			}
			table.Add(c.title(), routeTitle(route), report.AUC(s.AUC), describeRecognition(s), byCriterion)
		}
	}
}

func (e *experiment) matchSheet() report.Sheet {
	const columns = 2
	var tiles []report.Tile
	for _, c := range e.conditions {
		tiles = append(tiles, c.example.tile(e.options.Model, c.title(), routes.Routes[:]...))
	}
	tiles = append(tiles, e.strangers.tile(e.options.Model, "Two people (figure 6)", routes.Routes[:]...))
	return slices.Collect(slices.Chunk(tiles, columns))
}

func (e *experiment) addNonFaces(section *report.Section) {
	nonFaces := "clouds with a face's outline, mean and contrast"
	if e.options.NonFaces != "" {
		nonFaces = "the pictures in " + e.options.NonFaces
	}
	component := e.betweenPeople[routes.Component]
	configural := e.betweenPeople[routes.Configural]
	section.Heading("Faces against non-faces")
	section.Text("Two people's faces share %s component and %s configural matches on average, "+
		"so %s%% of the matches are configural. %s",
		report.Decimal(component, 1), report.Decimal(configural, 1),
		percent(configural/(component+configural)), e.options.shareBesideThePaper())
	section.Text("A picture's mean count of matches with other people's faces tells faces from %s "+
		"with an AUC of %s on the configural route, and %s on the component route.",
		nonFaces,
		report.Decimal(e.nonFaceAUC[routes.Configural], 3), report.Decimal(e.nonFaceAUC[routes.Component], 3))
}

func (c claims) addParts(section *report.Section) {
	section.Heading("Where the matches fall")
	section.Text("The paper predicts that parts with little contrast, such as the forehead and cheeks, count least. "+
		"Of the matches with the scrambled face, %.0f%% land within %d pixels of where their part put them.",
		100*c.inPlace, inPlaceTolerance)
	table := section.Table("On average for a face. The same numbers are in parts.csv.",
		"Part", "Component features", "Matched in the scrambled face")
	for _, part := range c.parts {
		table.Add(prose.Capital(part.name), report.Decimal(part.features, 1), report.Decimal(part.matches, 1))
	}
}

func (b byRoute) auc(route routes.Route, decimals int) string {
	return report.Decimal(b[route].AUC, decimals)
}

func (r *oldNewResults) addControls(section *report.Section) {
	section.Heading("Without the embedding, and with turned patches")
	table := section.Table("AUC. The same numbers are in controls.csv.",
		"Condition", "Route", "The model", "No embedding", "Turned patches")
	largestChange := 0.0
	for _, c := range r.conditions {
		for _, route := range routes.Routes {
			table.Add(c.title(), routeTitle(route), c.model.auc(route, 3), c.noEmbedding.auc(route, 3), c.turned.auc(route, 3))
			largestChange = max(largestChange, math.Abs(c.model[route].AUC-c.noEmbedding[route].AUC))
		}
	}
	section.Text("Switching the embedding off changes no AUC by more than %s. "+
		"What survives that comes from the two scales, not from the distances between features.", report.Decimal(largestChange, 3))
	k, hasInverted := r.placeOf(stimulus.Inverted.Name)
	if !hasInverted {
		return
	}
	inverted := r.conditions[k]
	section.Text("People keep the component route for inverted faces, and lose the configural. "+
		"The model's AUCs there are %s and %s; with turned patches they are %s and %s.",
		inverted.model.auc(routes.Component, 2), inverted.model.auc(routes.Configural, 2),
		inverted.turned.auc(routes.Component, 2), inverted.turned.auc(routes.Configural, 2))
}
