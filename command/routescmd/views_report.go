package routescmd

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/routes"
)

func (r *viewResults) page() *report.Page {
	page := &report.Page{
		Title:    "Recognition across views",
		Subtitle: fmt.Sprintf("%s, learnt in the view %s", prose.Count(r.people, "person"), r.learnt),
		Findings: r.findings(),
	}
	if r.model.Embedding != routes.ByDistances {
		page.Cautions = append(page.Cautions,
			option.Sprintf("With {embedding} set to %s, what is called equation 1 here is not the paper's, unless it is tuned.", r.model.Embedding))
	}
	if r.atPaperTurn() != nil {
		r.addPaperTable(page.Section("Beside the paper"))
	}
	section := page.Section("Each view")
	section.Chart("views", "Recognition by view", "Both routes together, with 95% intervals. Equation 1 compares a feature's distances "+
		"to the others, and equation 3 its place in the picture. The same numbers are in views.csv.", r.chart())
	r.addTable(section, "With the model's settings", plainMethods)
	if r.ran(equation1.tuned()) {
		r.addTable(section, "With settings tuned for views", tunedMethods)
	}
	section.Sheet("matches", "Matches across a change of view",
		fmt.Sprintf("The learnt view and the view %s, as figure 7 of Schwaninger et al. (2004). %s", r.exampleView, colourKey), r.matchSheet)
	page.LeadWith("views")
	return page
}

// published has the paper's per cent named and matched at its turn.
var published = map[viewMethod]struct{ named, matched string }{
	equation1:       {named: "100"},
	componentAlone:  {matched: "3"},
	configuralAlone: {matched: "32"},
	equation3:       {named: "57", matched: "18"},
}

func (r *viewResults) addPaperTable(section *report.Section) {
	caption := fmt.Sprintf("Faces turned by %s. Features matched are those shared with the person's own learnt view; "+
		"the paper gives them for one face. Both depend on settings that the paper does not give.", r.turnInWords())
	table := section.Table(caption, "Method", "% named correctly", "In the paper", "% of features matched", "In the paper")
	for _, method := range r.methodsRun {
		rate := r.rate(method, r.atPaperTurn()...)
		table.Add(method.title, rate.describe(""), published[method].named, percent(rate.matched), published[method].matched)
	}
}

func (r *viewResults) chart() report.Figure {
	plain := r.bars("The model's settings", equation1, equation3, withRotation)
	if !r.ran(equation1.tuned()) {
		return report.Row(plain)
	}
	tuned := r.bars("Tuned for views", tunedMethods...)
	for k := range tuned.Sets {
		tuned.Sets[k].Label = plain.Sets[k].Label
	}
	return report.Row(plain, tuned)
}

func (r *viewResults) bars(title string, methods ...viewMethod) report.Bars {
	colours := []color.NRGBA{style.Green, style.Vermilion, style.Blue}
	panel := report.Bars{Title: title, YLabel: "% named correctly", Span: []float64{100}}
	for _, view := range r.views {
		name := view.Name
		if !r.measured {
			name += "°"
		}
		panel.Names = append(panel.Names, name)
	}
	for k, method := range methods {
		if !r.ran(method) {
			continue
		}
		set := report.BarSet{Label: method.title, Colour: colours[k]}
		for _, view := range r.views {
			rate := r.rate(method, view)
			set.Values = append(set.Values, 100*rate.named)
			set.Low = append(set.Low, 100*rate.Low)
			set.High = append(set.High, 100*rate.High)
		}
		panel.Sets = append(panel.Sets, set)
	}
	return panel
}

func (r *viewResults) addTable(section *report.Section, settings string, methods []viewMethod) {
	methods = slices.DeleteFunc(slices.Clone(methods), func(m viewMethod) bool { return !r.ran(m) })
	columns := []string{"View", "Pictures"}
	for _, method := range methods {
		columns = append(columns, method.title)
	}
	table := section.Table(settings+": per cent named correctly, with 95% intervals.", columns...)
	for _, view := range r.views {
		cells := []string{r.viewTitle(view), prose.Number(r.rate(methods[0], view).photos)}
		for _, method := range methods {
			cells = append(cells, r.rate(method, view).describe(""))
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
