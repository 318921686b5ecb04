package routescmd

import (
	"math"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/routes"
	"github.com/faceband/faceband/stats"
)

// viewResults is what Views found.
type viewResults struct {
	learnt string
	people int
	model  routes.Settings
	asIs   bool
	// rendered is true if make turn drew every probe from the very photo that gave the learnt view.
	rendered bool
	views    []TestedView
	// measured is true if the views' degrees come from the landmarks, and false if from their labels.
	measured   bool
	methodsRun []viewMethod
	outcomes   map[viewMethod][]outcome
	example    pair
	// exampleView is that of the example's probe.
	exampleView string
}

// outcome is what a method made of a probe.
type outcome struct {
	viewProbe
	// right is 1 for a right first choice, and less in a tie. matched is the share of features that matched its own person.
	right, matched float64
}

// paperTurn is the one, in degrees, for which the paper compares the equations.
const paperTurn = 30

func (v *viewTest) newResults(c *collection.Collection, learn string) *viewResults {
	r := &viewResults{
		learnt:   learn,
		people:   len(v.units),
		model:    v.options.Model,
		asIs:     v.options.AsIs,
		rendered: v.isRendered(c),
		outcomes: map[viewMethod][]outcome{},
	}
	var changes []ViewChange
	for _, probe := range v.probes {
		changes = append(changes, ViewChange{View: probe.view, Learnt: v.learnt[probe.owner][0], Probe: probe.photo})
	}
	r.views, r.measured = TurnsOfViews(c, learn, changes)
	shown := v.probes[slices.IndexFunc(v.probes, func(p viewProbe) bool { return r.headlineViews()[0].has(p.view) })]
	r.example = pair{a: v.inputs[v.learnt[shown.owner][0]].seen(), b: v.inputs[shown.photo].seen()}
	r.exampleView = shown.view
	return r
}

func (v *viewTest) isRendered(c *collection.Collection) bool {
	for _, probe := range v.probes {
		past := c.Photos[probe.photo].Past()
		sharesOriginal := func(i int) bool { return c.Photos[i].Past().Original() == past.Original() }
		if !past.Has(history.Turn) || !slices.ContainsFunc(v.learnt[probe.owner], sharesOriginal) {
			return false
		}
	}
	return true
}

// atPaperTurn lists the views that can stand beside the paper's figures.
func (r *viewResults) atPaperTurn() []TestedView { return r.turnedBy(paperTurn) }

// turnedBy lists the views that lie so many degrees to either side of the learnt one.
func (r *viewResults) turnedBy(degrees float64) (views []TestedView) {
	tolerance := 0.5
	if r.measured {
		tolerance = 5
	}
	for _, view := range r.views {
		if math.Abs(math.Abs(view.Degrees)-degrees) <= tolerance {
			views = append(views, view)
		}
	}
	return views
}

// headlineTurn is the paper's, or else the nearest to it. It is NaN if no view is known to be turned.
func (r *viewResults) headlineTurn() float64 {
	if r.atPaperTurn() != nil {
		return paperTurn
	}
	nearest, least := math.NaN(), math.Inf(1)
	for _, view := range r.views {
		turn := math.Abs(view.Degrees)
		if miss := math.Abs(turn - paperTurn); turn >= leastAngle && miss < least {
			nearest, least = turn, miss
		}
	}
	return nearest
}

// headlineViews are those at the headline's turn, or else all.
func (r *viewResults) headlineViews() []TestedView {
	if views := r.turnedBy(r.headlineTurn()); views != nil {
		return views
	}
	return r.views
}

// viewRate is how a method did in some views.
type viewRate struct {
	// named is the share of right first choices. Its interval counts each person as one observation.
	named float64
	stats.Interval
	matched float64
	photos  int
}

func (r *viewResults) rate(method viewMethod, views ...TestedView) (rate viewRate) {
	people := map[int]bool{}
	for _, o := range r.outcomes[method] {
		if slices.ContainsFunc(views, func(v TestedView) bool { return v.has(o.view) }) {
			rate.named += o.right
			rate.matched += o.matched
			rate.photos++
			people[o.owner] = true
		}
	}
	rate.named /= float64(rate.photos)
	rate.matched /= float64(rate.photos)
	rate.Interval = stats.Wilson(rate.named, len(people))
	return rate
}

func (r *viewResults) ran(method viewMethod) bool { return slices.Contains(r.methodsRun, method) }

func (r *viewResults) writeTable(j *job.Job) {
	j.Folder.Table("views.csv", []string{"view", "method", "accuracy", "n", "low", "high", "matched", "degrees"}, func(add table.AddRow) {
		for _, view := range r.views {
			for _, method := range r.methodsRun {
				rate := r.rate(method, view)
				add(view.Name, method.name, rate.named, rate.photos, rate.Low, rate.High, rate.matched, view.Degrees)
			}
		}
	})
}
