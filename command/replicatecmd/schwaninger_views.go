package replicatecmd

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command/makecmd"
	"github.com/faceband/faceband/command/routescmd"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/stats"
)

const (
	leastViewPeople = 10
	// The turns, in degrees, for which the paper has figures.
	paperTurn    = 30
	furthestTurn = 36
	viewColumn   = "view"
)

// viewRun is recognition across views.
type viewRun struct {
	*analysis
	people int
	// turned are the views that stand for the paper's 30 degrees, and turnedText describes them.
	turned     []string
	turnedText string
	degrees    float64
}

func (r *replication) viewTopics(ctx context.Context) ([]topic, error) {
	rendered, fitted, err := r.renderedViews(ctx)
	if err != nil {
		return nil, err
	}
	photographed, err := r.photographedViews(ctx)
	if err != nil {
		return nil, err
	}
	const caption = "Equation 1 is the paper's model, and equation 3 the simpler one that it is compared with. " +
		"The tuned settings are ours, and centre each face on its eyes. Error bars: 95% intervals."
	return []topic{{
		figure: "Figure 7",
		title:  "recognition across rendered views",
		text: "The paper turned laser scans of 30 heads, so one texture served all views. Its conditions are imitated by giving one photo " +
			"of each person its depth and turning it. That tests whether a picture survives a turn, and does not depend on who is named.",
		pictures: []picture{
			{from: rendered.analysis, name: "views", title: "Rendered heads", caption: caption},
			{from: rendered.analysis, name: "matches", title: "Matches between two views of a rendered head", caption: routeColours},
		},
		claims: rendered.renderedClaims(fitted),
	}, {
		figure: "Beyond figure 7",
		title:  "recognition across photographed views",
		text: "Photographs from another side also change the light and the expression. " +
			"They are a harder test than the paper's, and a failure does not contradict it.",
		pictures: []picture{{from: photographed.analysis, name: "views", title: "Photographed heads", caption: caption}},
		claims:   photographed.photographedClaims(),
	}}, nil
}

// renderedViews runs the model with its defaults, and with the preset that was fitted to the paper's figures.
func (r *replication) renderedViews(ctx context.Context) (plain, fitted viewRun, err error) {
	people := r.sample.first(peopleIn.views).each(1)
	heads := r.plan("turned_heads", people.String(), r.needPeople(people, leastViewPeople, "people"))
	turning := makecmd.TurnOptions{
		MakeOptions: makecmd.MakeOptions{Run: r.Inside(heads.folder), Options: r.only(people), Grey: true},
		Yaw:         []float64{0, paperTurn, furthestTurn, 45},
	}
	if err := perform(ctx, r, heads, makecmd.Turn, turning); err != nil {
		return plain, fitted, err
	}
	recognise := func(name, preset string, views ...string) (viewRun, error) {
		v := viewRun{
			analysis: r.plan(name, "The pictures in "+heads.folder, heads.blocked),
			people:   len(people),
			turned:   []string{strconv.Itoa(paperTurn)},
		}
		pictures := collection.Options{Paths: []string{heads.dir}, Where: views}
		options := routescmd.ViewsOptions{Learn: "0", RoutesOptions: r.routesOptions(v.analysis, pictures)}
		options.Preset = preset
		return v, perform(ctx, r, v.analysis, routescmd.Views, options)
	}
	plain, err = recognise("views_rendered", "")
	if err != nil {
		return plain, fitted, err
	}
	fitted, err = recognise("views_paper_preset", routescmd.PaperPreset, "view=0", fmt.Sprint("view=", paperTurn))
	return plain, fitted, err
}

// photographedViews learns the view that faces the camera most.
func (r *replication) photographedViews(ctx context.Context) (viewRun, error) {
	asides := r.asideInEachView()
	front := frontView(asides)
	learn := viewColumn + "=" + front
	views, measured := routescmd.TurnsOfViews(r.photos, learn, r.changesFrom(front))
	unit := "by their labels"
	if measured {
		unit = "as measured"
	}
	var v viewRun
	v.turned, v.degrees = viewsNearPaperTurn(views)
	v.turnedText = fmt.Sprintf("The view %s is learnt, and tested in %s (%.0f° away, %s).", front, prose.List(v.turned), v.degrees, unit)
	people := r.peopleInViews(front, v.turned).first(peopleIn.views)
	v.people = len(people)

	blocked := r.needPeople(people, leastViewPeople, "named people photographed from the front and turned by about 30°")
	if len(asides) == 0 {
		blocked = untestable("It takes named people, and a table of their photos with a column view.")
	}
	v.analysis = r.plan("views_photographed", people.String(), blocked)
	options := routescmd.ViewsOptions{Learn: learn, RoutesOptions: r.routesOptions(v.analysis, r.only(people))}
	return v, perform(ctx, r, v.analysis, routescmd.Views, options)
}

func (r *replication) viewOf(i int) string { return table.ValueKey(r.photos.Cell(i, viewColumn)) }

// asideInEachView is how many degrees a view's faces look to either side, on average. It is infinite where that is unknown.
func (r *replication) asideInEachView() map[string]float64 {
	sizes := map[string][]float64{}
	for _, i := range r.named().places() {
		if view := r.viewOf(i); view != "" {
			sizes[view] = append(sizes[view], math.Abs(r.photos.Photos[i].Pose.Yaw))
		}
	}
	asides := map[string]float64{}
	for view, own := range sizes {
		asides[view] = math.Inf(1)
		if known := stats.Known(own); len(known) > 0 {
			asides[view] = stat.Mean(known, nil)
		}
	}
	return asides
}

// frontView goes by the faces, since some sets label the front 90. Of views that face the camera alike, it takes one that is called so.
func frontView(asides map[string]float64) string {
	const alike = 5 // degrees
	if len(asides) == 0 {
		return ""
	}
	least := slices.MinFunc(slices.Sorted(maps.Keys(asides)), func(a, b string) int { return cmp.Compare(asides[a], asides[b]) })
	for _, view := range []string{"0", "front", "frontal", "neutral"} {
		degrees, found := asides[view]
		if found && degrees <= asides[least]+alike {
			return view
		}
	}
	return least
}

// changesFrom pairs each photo in another view with one of its person from the front.
func (r *replication) changesFrom(front string) []routescmd.ViewChange {
	var changes []routescmd.ViewChange
	for _, p := range r.named() {
		learnt := slices.IndexFunc(p, func(i int) bool { return r.viewOf(i) == front })
		if learnt < 0 {
			continue
		}
		for _, i := range p {
			if view := r.viewOf(i); view != "" && view != front {
				changes = append(changes, routescmd.ViewChange{View: view, Learnt: p[learnt], Probe: i})
			}
		}
	}
	return changes
}

// viewsNearPaperTurn lists the views that are nearest to the paper's turn, if any is near, and their mean turn.
func viewsNearPaperTurn(views []routescmd.TestedView) (names []string, turn float64) {
	const near, alike = 15, 7 // degrees
	miss := func(view routescmd.TestedView) float64 { return math.Abs(math.Abs(view.Degrees) - paperTurn) }
	least := math.Inf(1)
	for _, view := range views {
		if miss(view) < least {
			least = miss(view)
		}
	}
	var turns []float64
	for _, view := range views {
		if miss(view) <= min(near, least+alike) {
			names = append(names, view.Name)
			turns = append(turns, math.Abs(view.Degrees))
		}
	}
	slices.Sort(names)
	return names, stat.Mean(turns, nil)
}

// peopleInViews has those who show the front and a turned view, with up to two photos in each.
func (r *replication) peopleInViews(front string, turned []string) sample {
	const inEachView = 2
	var people sample
	for _, p := range r.named() {
		var chosen person
		counts := map[string]int{}
		for _, i := range p {
			view := r.viewOf(i)
			if counts[view] < inEachView && (view == front || slices.Contains(turned, view)) {
				counts[view]++
				chosen = append(chosen, i)
			}
		}
		if counts[front] > 0 && len(chosen) > counts[front] {
			people = append(people, chosen)
		}
	}
	return people
}

// mean is a column of views.csv in per cent, over the photos in some views.
func (v viewRun) mean(column, method string, views ...string) estimate {
	var sum, photos float64
	for _, result := range v.rows("views.csv", where{"method": method}) {
		if slices.Contains(views, table.ValueKey(result.text(viewColumn))) {
			sum += result.number(column) * result.number("n")
			photos += result.number("n")
		}
	}
	return percentOver(min(1, sum/photos), v.people)
}

// named is the per cent of the turned heads that a method named correctly.
func (v viewRun) named(method string) estimate { return v.mean("accuracy", method, v.turned...) }

func (v viewRun) judgeAllNamed(c claim, named estimate) claim {
	c = c.judged(v.blocked, about("it names", named, 100))
	if c.verdict == unclear && named.value == 100 {
		return c.remark("It made no error, but %d people are too few to show that errors are rare.", v.people)
	}
	return c
}

// judgeLead also gives the tuned settings, under which the order of the equations may differ.
func (v viewRun) judgeLead(c claim) claim {
	first, third := v.named("eq1"), v.named("eq3")
	label := fmt.Sprintf("%s%% against %s%%, a lead† of", percent.format(first.value), percent.format(third.value))
	c = c.judged(v.blocked, points.effect(label, first.minus(third)))
	if !v.named("eq3_tuned").isKnown() {
		return c
	}
	return c.remark("This depends on choices that the paper does not give: tuned, and with each face centred on its eyes, "+
		"they name %s%% and %s%%.", percent.format(v.named("eq1_tuned").value), percent.format(v.named("eq3_tuned").value))
}

// matchedFeatures has the figures that the paper gives for its one example.
func (v viewRun) matchedFeatures(fitted viewRun) claim {
	c := claim{
		text:      "At 30°, 3% of the component features still match, and 32% of the configural ones",
		published: "3% and 32%, in the one head that is shown.",
	}
	component := func(v viewRun) estimate { return v.mean("matched", "eq1_component", v.turned...) }
	configural := func(v viewRun) estimate { return v.mean("matched", "eq1_configural", v.turned...) }
	c = c.judged(v.blocked, about("component", component(v), 3), about("configural", configural(v), 32)).excused(settingsOpen)
	if fitted.blocked != nil {
		return c
	}
	return c.remark("%s they are %s%% and %s%%.", withPreset, percent.format(component(fitted).value), percent.format(configural(fitted).value))
}

func (v viewRun) renderedClaims(fitted viewRun) []claim {
	all := claim{
		text:      "Equation 1 names every rendered head that is turned by 30°",
		published: "100% of 30 laser-scanned heads.",
		point:     point{clause: "their model still matches a picture after a rendered turn of 30°"},
	}
	furthest := claim{text: "Equation 1 still names every rendered head at 36°", published: "36° was the limit of 100% recognition."}
	lead := claim{text: "Equation 1 names more rendered heads at 30° than equation 3 does", published: "100% against 57%."}
	lead = v.judgeLead(lead)
	if fitted.blocked == nil {
		lead = lead.remark("%s they name %s%% and %s%%.",
			withPreset, percent.format(fitted.named("eq1").value), percent.format(fitted.named("eq3").value))
	}
	return []claim{
		v.matchedFeatures(fitted),
		v.judgeAllNamed(all, v.named("eq1")),
		v.judgeAllNamed(furthest, v.mean("accuracy", "eq1", strconv.Itoa(furthestTurn))),
		lead,
	}
}

func (v viewRun) photographedClaims() []claim {
	all := claim{text: "Equation 1 names every photographed head that is turned by about 30°", published: "not tested; 100% on laser scans."}
	lead := claim{
		text:      "Equation 1 names more photographed heads than equation 3 does",
		published: "not tested; 100% against 57% on laser scans.",
	}
	all = v.judgeAllNamed(all, v.named("eq1")).remark("%s", v.turnedText)
	if math.Round(v.degrees) > furthestTurn {
		all = all.excused(fmt.Sprintf("That is past the %d° up to which the paper found 100%%.", furthestTurn))
	}
	return []claim{all, v.judgeLead(lead)}
}
