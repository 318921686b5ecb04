package studycmd

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

func (r *results) carriedSection(section *report.Section) {
	c := r.carried
	section.Text("Andrews et al. (2023) argue that the early components are pose and light, and that the band after them is identity. " +
		"Here each photo is measured, and each component's scores are predicted from those measures and from who is in the photo. " +
		"The measures come from the same landmarks and pixels as the scores, so a share near 100%% says what a component is, " +
		"and is no independent check of the measure.")
	if len(c.Sources) > 0 {
		caption := "Per cent of each component's variance in these photos, corrected so that chance is 0; less is shown as 0. " +
			"Each row is taken alone, so a column does not add up. Grey numbers are within chance (p ≥ .001)."
		if c.Place(study.MeasuresSource) >= 0 && c.Place(study.IdentitySource) >= 0 {
			caption += " The last row is what identity adds to all the measures."
		}
		figure := report.Grids(carriedGrid(c, space.Shape), carriedGrid(c, space.Texture))
		section.Chart("carries", "What each component carries", caption+" Every component is in carries.csv.", figure)
		addCarriedTable(section, c)
	}
	caption := fmt.Sprintf("The measures, over %s. Each photo's are in measures.csv. One that lies mostly between people may show "+
		"their build or colouring as much as the photo.", prose.Count(c.Photos, "photo"))
	table := section.Table(caption, "Measure", "Unit", "Mean", "SD", "Variance between people", "Used")
	for _, m := range study.AllMeasures {
		look, spread := measureLooks[m], c.Spreads[m]
		used := "no"
		if spread.Varies {
			used = "yes"
		}
		table.Add(prose.Capital(look.name), prose.Capital(look.unit), report.Decimal(spread.Mean, look.decimals),
			report.Decimal(spread.SD, look.decimals), percent(max(0, spread.BetweenPeople)), used)
	}
}

// carriedGrid shows the first components of a part.
func carriedGrid(c *study.Carried, part space.Part) report.Grid {
	const (
		shown = 24
		// chanceFrom is strict, since the chart has some hundred cells.
		chanceFrom = 0.001
	)
	components := c.Components[part][:min(shown, len(c.Components[part]))]
	grid := report.Grid{Title: prose.Capital(part.String()) + ": % of variance explained", XLabel: "Component"}
	for k := range components {
		grid.Columns = append(grid.Columns, fmt.Sprint(k+1))
	}
	add := func(source, label string, colour color.NRGBA, value func(study.ComponentShare) (share, p float64)) {
		place := c.Place(source)
		if place < 0 {
			return
		}
		row := report.GridRow{Label: label, Colour: colour}
		for _, shares := range components {
			share, p := value(shares[place])
			row.Shares = append(row.Shares, max(0, share))
			row.Faint = append(row.Faint, math.IsNaN(p) || p >= chanceFrom)
		}
		grid.Rows = append(grid.Rows, row)
	}
	alone := func(s study.ComponentShare) (share, p float64) { return s.Alone, s.P }
	unique := func(s study.ComponentShare) (share, p float64) { return s.Unique, s.PUnique }
	for _, m := range study.AllMeasures {
		add(m.String(), prose.Capital(measureLooks[m].name), measureLooks[m].colour, alone)
	}
	add(study.MeasuresSource, "These together", style.Grey, alone)
	add(study.IdentitySource, "Identity", style.Green, alone)
	if c.Place(study.MeasuresSource) >= 0 {
		add(study.IdentitySource, "Identity beyond them", style.Green, unique)
	}
	return grid
}

func addCarriedTable(section *report.Section, c *study.Carried) {
	sources := measuredGroups(c)
	if len(sources) > 1 {
		sources = append(sources, study.MeasuresSource)
	}
	identity := c.Place(study.IdentitySource)
	beyond := identity >= 0 && len(sources) > 0
	if identity >= 0 {
		sources = append(sources, study.IdentitySource)
	}
	columns := []string{"Part", "Components"}
	for _, source := range sources {
		columns = append(columns, strings.Replace(prose.Capital(source), "Measures", "These together", 1))
	}
	if beyond {
		columns = append(columns, "Identity beyond them")
	}
	caption := "The share of each band's variance, with its 95% interval"
	if !c.General {
		caption += thesePeopleOnly
	}
	table := section.Table(caption+". What is below zero in carries_bands.csv is shown as 0.", columns...)
	for _, part := range space.Parts {
		for _, band := range c.Bands[part] {
			cells := []string{prose.Capital(part.String()), band.String()}
			for _, source := range sources {
				cells = append(cells, shareText(band.Alone[c.Place(source)]))
			}
			if beyond {
				cells = append(cells, shareText(band.Unique[identity]))
			}
			table.Add(cells...)
		}
	}
}
