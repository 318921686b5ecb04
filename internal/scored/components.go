package scored

import (
	"fmt"
	"image/color"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/space"
)

// IdentityShares has, for each part, the share of each component's variance that lies between people.
// Both lists are nil where too few people are named.
type IdentityShares [2][]float32

// WriteComponents writes components.csv.
func WriteComponents(folder *output.Folder, s *space.Space, shares IdentityShares) {
	columns := []string{"model", "component", "variance_share", "identity_share"}
	folder.Table("components.csv", columns, func(add table.AddRow) {
		for _, part := range space.Parts {
			model := s.Models[part]
			for k := range model.Components() {
				var identity any
				if shares[part] != nil {
					identity = shares[part][k]
				}
				add(part, k+1, model.Share(space.Band{First: k + 1, Last: k + 1}), identity)
			}
		}
	})
}

// PartColours are those of shape and texture in every chart.
var PartColours = [2]color.NRGBA{space.Shape: style.Blue, space.Texture: style.Vermilion}

// PartSeries is an empty line for a chart that shows both parts. They differ in print without colour too.
func PartSeries(part space.Part) report.Series {
	line := report.Series{Label: prose.Capital(part.String()), Colour: PartColours[part]}
	if part == space.Shape {
		line.Dashes = report.Dashed
	}
	return line
}

// AddShareChart draws the components' share of the variance, and the share of it that lies between some people.
func AddShareChart(section *report.Section, s *space.Space, shares IdentityShares, people string) {
	if shares[space.Shape] == nil {
		section.Chart("variance", "Variance of the components", "Of the photos that the space was fitted to.", report.Row(variancePanel(s)))
		return
	}
	caption := "Left: how much of the variation in the space's own photos the components explain. " +
		"Right: how much of each component's variation lies between " + people + ", and not between photos of one person."
	section.Chart("variance", "Variance and identity, component by component", caption, report.Row(variancePanel(s), identityPanel(shares)))
}

func variancePanel(s *space.Space) report.Lines {
	panel := report.Lines{Title: "Variance explained", XLabel: "Components kept", YLabel: "% of all variance", LegendBelow: true}
	for _, part := range space.Parts {
		line := PartSeries(part)
		line.First = 1
		for k := range s.Models[part].Components() {
			line.Values = append(line.Values, 100*s.Models[part].Share(space.Band{First: 1, Last: k + 1}))
		}
		panel.Series = append(panel.Series, line)
	}
	return panel
}

func identityPanel(shares IdentityShares) report.Lines {
	panel := report.Lines{Title: "Identity share", XLabel: "Component", YLabel: "% of its variance between people"}
	for _, part := range space.Parts {
		dots := PartSeries(part)
		dots.First = 1
		dots.NoLine = true
		for _, share := range shares[part] {
			dots.Values = append(dots.Values, 100*float64(share))
		}
		panel.Series = append(panel.Series, dots)
	}
	return panel
}

// ComponentTile shows the mean face moved along one component, counted from 0, by some standard deviations.
func ComponentTile(s *space.Space, part space.Part, k, deviations, faceWidth int) report.Tile {
	var scores space.Scores
	scores[part] = make([]float32, k+1)
	scores[part][k] = float32(deviations) * s.Models[part].SD(k)
	step := prose.Decimal(float64(deviations), 0)
	if deviations > 0 {
		step = "+" + step
	}
	return report.Tile{
		Image:  s.Render(scores, s.Canvas(faceWidth)).Image,
		Labels: []string{fmt.Sprintf("%d: %s SD", k+1, step)},
	}
}

// AddComponentSection shows the first components of each part.
func AddComponentSection(page *report.Page, s *space.Space) {
	const shown = 16
	section := page.Section("The components")
	section.Text("A component is one way in which faces differ. They are numbered by how much of the variation between photos " +
		"they explain. The first ones usually show the turn of the head and the lighting.")
	for _, part := range space.Parts {
		count := min(shown, s.Models[part].Components())
		title := fmt.Sprintf("%s components %v", prose.Capital(part.String()), space.Band{First: 1, Last: count})
		caption := "The mean face, moved by 3 standard deviations down (above) and up (below) along each."
		section.Sheet("components_"+part.String(), title, caption, func() report.Sheet { return componentSheet(s, part, count) })
	}
}

func componentSheet(s *space.Space, part space.Part, count int) report.Sheet {
	const (
		perRow    = 8
		faceWidth = 80
	)
	var sheet report.Sheet
	for first := 0; first < count; first += perRow {
		var down, up []report.Tile
		for k := first; k < min(count, first+perRow); k++ {
			down = append(down, ComponentTile(s, part, k, -3, faceWidth))
			up = append(up, ComponentTile(s, part, k, 3, faceWidth))
		}
		sheet = append(sheet, down, up)
	}
	return sheet
}
