package routescmd

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/routed"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/routes"
)

func (r *viewResults) page() *report.Page {
	page := &report.Page{
		Title:    "Recognition across views",
		Subtitle: fmt.Sprintf("%s, learnt in the view %s", prose.Count(r.people, "person"), r.learnt),
		Findings: r.findings(),
	}
	section := page.Section("First choices")
	section.Chart("views", "Recognition by view", "Both routes together. The same numbers are in views.csv.", report.Row(r.bars()))
	r.addTable(section)
	section.Sheet("matches", "Matches across a change of view", "As figure 7 of Schwaninger et al. (2004). "+colourKey, r.matchSheet)
	return page
}

func (r *viewResults) findings() []string {
	var overall []string
	for _, s := range r.scores {
		if s.charted {
			overall = append(overall, fmt.Sprintf("%s: %.0f%%", s.title, r.percentRight(s)))
		}
	}
	chance := 100 / float64(r.people)
	return []string{
		fmt.Sprintf("Photos in other views that were named correctly, where chance is %.0f%%. %s.", chance, strings.Join(overall, ". ")),
		"On laser scans, the paper reports 100% at 30 degrees for equation 1, and 57% for equation 3.",
	}
}

// percentRight is over all photos, so a view counts by their number.
func (r *viewResults) percentRight(s viewScores) float64 {
	var right, all float64
	for k, share := range s.accuracy {
		right += share * float64(r.probes[k])
		all += float64(r.probes[k])
	}
	return 100 * right / all
}

func (r *viewResults) bars() report.Bars {
	colours := []color.NRGBA{style.Green, style.Grey, style.Blue, style.Purple}
	panel := report.Bars{YLabel: "% named correctly", Names: r.views}
	for _, s := range r.scores {
		if !s.charted {
			continue
		}
		set := report.BarSet{Label: s.title, Colour: colours[len(panel.Sets)]}
		for _, share := range s.accuracy {
			set.Values = append(set.Values, 100*share)
		}
		panel.Sets = append(panel.Sets, set)
	}
	return panel
}

func (r *viewResults) addTable(section *report.Section) {
	columns := []string{"View", "Photos"}
	for _, s := range r.scores {
		columns = append(columns, s.title)
	}
	table := section.Table("Per cent of first choices that were right.", columns...)
	for k, view := range r.views {
		cells := []string{view, prose.Number(r.probes[k])}
		for _, s := range r.scores {
			cells = append(cells, report.Decimal(100*s.accuracy[k], 0))
		}
		table.Add(cells...)
	}
}

func (r *viewResults) matchSheet() report.Sheet {
	return report.Sheet{
		{r.example.tile(r.model, "Equation 1", routes.Routes[:]...)},
		{r.example.tile(byEquation3(r.model), "Equation 3", routes.Routes[:]...)},
	}
}

func (r *viewResults) methods() string {
	return fmt.Sprintf("Each person's unit held all their photos in the learnt view, and answered with its best count of matches. "+
		"A probe went to the most active unit; ties shared the credit. Equation 3 had a σ of %g pixels. "+
		"With the rotation known, a vertical move, or one against the turn of the nose, cost its square over (%g pixels)². "+
		"The tuned methods sized faces by the distance between eyes and mouth, with settings that were chosen on the London Set. %s",
		r.model.SigmaPosition, r.model.SigmaBias, routed.Methods(routes.ViewSettings()))
}
