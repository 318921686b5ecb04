package routescmd

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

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
	views    []testedView
	// measured is true if the views' degrees come from the landmarks, and false if from their labels.
	measured   bool
	methodsRun []viewMethod
	outcomes   map[viewMethod][]outcome
	example    pair
	// exampleView is that of the example's probe.
	exampleView string
}

// testedView is a view of the probes.
type testedView struct {
	name string
	// degrees is its turn from the learnt view, or NaN.
	degrees float64
}

func (v testedView) has(p viewProbe) bool { return table.ValueKey(p.view) == table.ValueKey(v.name) }

// outcome is what a method made of a probe.
type outcome struct {
	viewProbe
	// right is 1 for a right first choice, and less in a tie. matched is the share of features that matched its own person.
	right, matched float64
}

// In degrees.
const (
	// paperTurn is the one for which the paper compares the equations.
	paperTurn = 30
	// leastAngle counts as a turn. Labels that differ by less are codes.
	leastAngle = 10
)

func (v *viewTest) newResults(c *collection.Collection, learn string) *viewResults {
	r := &viewResults{
		learnt:   learn,
		people:   len(v.units),
		model:    v.options.Model,
		asIs:     v.options.AsIs,
		rendered: v.isRendered(c),
		outcomes: map[viewMethod][]outcome{},
	}
	var labels []string
	for _, probe := range v.probes {
		labels = append(labels, probe.view)
	}
	names := table.SortedLevels(labels)
	degrees := degreesByLabel(learn, names)
	r.measured = degrees == nil
	for k, name := range names {
		view := testedView{name: name}
		if r.measured {
			view.degrees = v.measureTurn(c, view)
		} else {
			view.degrees = degrees[k]
		}
		r.views = append(r.views, view)
	}
	shown := v.probes[slices.IndexFunc(v.probes, r.headlineViews()[0].has)]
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

// degreesByLabel gives each view's turn from the learnt one. It is nil unless the labels are angles of yaw.
func degreesByLabel(learn string, views []string) (degrees []float64) {
	column, learnt := splitView(learn)
	column = table.Key(column)
	if column != "view" && column != "angle" && !strings.Contains(column, "yaw") {
		return nil
	}
	var angles []float64
	for _, label := range append([]string{learnt}, views...) {
		angle, err := strconv.ParseFloat(table.ValueKey(label), 64)
		if err != nil {
			return nil
		}
		angles = append(angles, angle)
	}
	if slices.Max(angles)-slices.Min(angles) < leastAngle {
		return nil
	}
	for _, angle := range angles[1:] {
		degrees = append(degrees, math.Remainder(angle-angles[0], 360))
	}
	return degrees
}

// measureTurn is how far the yaw of a view's photos lies, on average, from that of their people's learnt ones.
// A view may hold turns to both sides, so the size is the mean of the sizes.
func (v *viewTest) measureTurn(c *collection.Collection, view testedView) float64 {
	var turns, sizes []float64
	for _, probe := range v.probes {
		turn := c.Photos[probe.photo].Pose.Yaw - c.Photos[v.learnt[probe.owner][0]].Pose.Yaw
		if view.has(probe) && !math.IsNaN(turn) {
			turns = append(turns, turn)
			sizes = append(sizes, math.Abs(turn))
		}
	}
	return math.Copysign(stat.Mean(sizes, nil), stat.Mean(turns, nil))
}

// atPaperTurn lists the views that can stand beside the paper's figures.
func (r *viewResults) atPaperTurn() []testedView { return r.turnedBy(paperTurn) }

// turnedBy lists the views that lie so many degrees to either side of the learnt one.
func (r *viewResults) turnedBy(degrees float64) (views []testedView) {
	tolerance := 0.5
	if r.measured {
		tolerance = 5
	}
	for _, view := range r.views {
		if math.Abs(math.Abs(view.degrees)-degrees) <= tolerance {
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
		turn := math.Abs(view.degrees)
		if miss := math.Abs(turn - paperTurn); turn >= leastAngle && miss < least {
			nearest, least = turn, miss
		}
	}
	return nearest
}

// headlineViews are those at the headline's turn, or else all.
func (r *viewResults) headlineViews() []testedView {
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

func (r *viewResults) rate(method viewMethod, views ...testedView) (rate viewRate) {
	people := map[int]bool{}
	for _, o := range r.outcomes[method] {
		if slices.ContainsFunc(views, func(v testedView) bool { return v.has(o.viewProbe) }) {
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
				add(view.name, method.name, rate.named, rate.photos, rate.Low, rate.High, rate.matched, view.degrees)
			}
		}
	})
}
