package replicatecmd

import (
	"cmp"
	"context"
	"fmt"

	"github.com/faceband/faceband/command/routescmd"
	"github.com/faceband/faceband/routes"
	"github.com/faceband/faceband/stimulus"
)

// modelRuns are the model's old/new experiments.
type modelRuns struct {
	// samePhoto probes with the picture that was learnt, and otherPhoto with another of its person.
	samePhoto  *analysis
	otherPhoto *analysis
	// fitted is a smaller samePhoto, with the preset that was fitted to the paper's figures.
	fitted *analysis
	people int
}

func (r *replication) runModel(ctx context.Context) (modelRuns, error) {
	single := r.sample.first(peopleIn.oldNew).each(1)
	paired := r.named().with(2).first(peopleIn.oldNew).each(2)
	m := modelRuns{
		samePhoto:  r.plan("routes_same_photo", single.String(), r.needPeople(single, peopleIn.split, "people")),
		otherPhoto: r.plan("routes_other_photo", paired.String(), r.needPeople(paired, peopleIn.split, "named people with two photos each")),
		people:     len(single),
	}
	same := r.oldNewOptions(m.samePhoto, single)
	same.SamePhoto = true
	if err := perform(ctx, r, m.samePhoto, routescmd.OldNew, same); err != nil {
		return m, err
	}
	few := single.first(peopleIn.split)
	m.fitted = r.plan("routes_paper_preset", few.String(), m.samePhoto.blocked)
	fitted := r.oldNewOptions(m.fitted, few)
	fitted.SamePhoto = true
	fitted.Preset = routescmd.PaperPreset
	if err := perform(ctx, r, m.fitted, routescmd.OldNew, fitted); err != nil {
		return m, err
	}
	return m, perform(ctx, r, m.otherPhoto, routescmd.OldNew, r.oldNewOptions(m.otherPhoto, paired))
}

func (r *replication) oldNewOptions(a *analysis, people sample) routescmd.OldNewOptions {
	return routescmd.OldNewOptions{RoutesOptions: r.routesOptions(a, r.only(people)), Targets: peopleIn.split / 2}
}

func recognised(a *analysis, condition string, route routes.Route) estimate {
	return a.row("oldnew.csv", where{"condition": condition, "route": route.String()}).estimate("dprime")
}

// byBothRoutes words a condition's d′ on each route.
func byBothRoutes(a *analysis, condition string) string {
	return fmt.Sprintf("%s by components and %s by configuration",
		dPrime.words(recognised(a, condition, routes.Component)), dPrime.words(recognised(a, condition, routes.Configural)))
}

const recognitionCaption = "Error bars: 95% intervals. A c marks a ceiling, where there was no error."

func (m modelRuns) recognitionChart() picture {
	return picture{from: m.samePhoto, name: "oldnew", title: "Probes made from the learnt picture", caption: recognitionCaption}
}

// specialities are the two halves of the dissociation: the route that recognises a condition, and the one that does not.
var specialities = []speciality{
	{condition: scrambled, route: routes.Component, other: routes.Configural},
	{condition: blurred, route: routes.Configural, other: routes.Component},
}

type speciality struct {
	condition    string
	route, other routes.Route
}

func (s speciality) judge(c claim, a *analysis) claim {
	own := recognised(a, s.condition, s.route)
	return c.judged(a.blocked,
		dPrime.effect("d′", own),
		dPrime.effect(fmt.Sprintf("lead† over the %v route", s.other), own.minus(recognised(a, s.condition, s.other))))
}

func (m modelRuns) recognition() topic {
	t := topic{
		figure: "Figure 4",
		title:  "the model recognises scrambled and blurred pictures",
		text: "The model learns 10 pictures and tells them from 10 others, in 200 draws. Each probe is made from the picture that was " +
			"learnt, since the paper mentions no second photo of anyone. So these claims are about pictures, and do not depend on " +
			"who is named in them. The paper gives its d′ only as a chart.",
		pictures: []picture{m.recognitionChart()},
	}
	a := m.samePhoto
	for _, s := range specialities {
		c := claim{
			text:      fmt.Sprintf("The %v route is the one that matches a learnt picture with its %s copy", s.route, s.condition),
			published: fmt.Sprintf("the %v route was the active one for %s faces.", s.route, s.condition),
			point:     point{clause: "one route matches scrambled pictures and the other blurred ones", scope: "for " + s.condition + " ones"},
		}
		control := a.row("controls.csv", where{"variant": "no_embedding", "condition": s.condition, "route": s.route.String()})
		t.claims = append(t.claims, s.judge(c, a).
			remark("With the distances between features left out, d′ is %s.", dPrime.words(control.estimate("dprime"))))
	}
	neither := claim{
		text:      "Neither route matches a copy that is both scrambled and blurred",
		published: "both routes broke down, under a blur that was set on people.",
	}
	t.claims = append(t.claims, neither.judged(cmp.Or(a.blocked, untestable(
		"d′ is %s. Not counted: the blur here (σ %s pixels) is chosen to put this very cell at chance.",
		byBothRoutes(a, scrambledBlurred), a.row("claims.csv", where{"measure": "blur_sigma"}).text("value")))), m.advantage())
	return t
}

func (m modelRuns) otherPhotos() topic {
	a := m.otherPhoto
	t := topic{
		figure: "Beyond figure 4",
		title:  "the model recognises people in another photo",
		text: "Matching a picture with its own copy shows nothing about identity. Here each probe is made from another photo of " +
			"the person. That is a harder test than the paper's, and a failure does not contradict it.",
		pictures: []picture{{from: a, name: "oldnew", title: "Probes made from another photo", caption: recognitionCaption}},
	}
	for _, s := range specialities {
		c := claim{
			text:      fmt.Sprintf("The %v route is the one that recognises a person in another photo, %s", s.route, s.condition),
			published: "not tested.",
		}
		t.claims = append(t.claims, s.judge(c, a).
			remark("Unaltered, the other photo gives %s.", dPrime.words(recognised(a, stimulus.Intact.Name, s.route))))
	}
	return t
}

// advantage also reports other photos, since copies often leave no room for a difference.
func (m modelRuns) advantage() claim {
	c := claim{
		text:      "Configuration recognises blurred faces better than components recognise scrambled ones",
		published: "a significant advantage of configural over component processing.",
	}
	sides := func(a *analysis) (configural, component estimate) {
		return recognised(a, blurred, routes.Configural), recognised(a, scrambled, routes.Component)
	}
	configural, component := sides(m.samePhoto)
	words := fmt.Sprintf("d′ is %s against %s", dPrime.words(configural), dPrime.words(component))
	if configural.atCeiling && component.atCeiling {
		c = c.judged(m.samePhoto.blocked, test{words: "both are at ceiling, which hides any difference", verdict: unclear})
	} else {
		c = c.judged(m.samePhoto.blocked, dPrime.effect(words+", a lead† of", configural.minus(component)))
	}
	if m.otherPhoto.blocked != nil {
		return c
	}
	configural, component = sides(m.otherPhoto)
	return c.remark("In another photo, the lead† is %s.", dPrime.words(configural.minus(component)))
}

// settingsOpen keeps a published figure from being called refuted by one choice of the settings that the paper omits.
const settingsOpen = "That misses the published figure, but it depends on settings that the paper does not give."

// withPreset starts a remark. A figure that a setting was fitted to is given, but decides no verdict.
const withPreset = "With the preset that was fitted to the paper's figures,"

func measured(a *analysis, measure string, route routes.Route) float64 {
	return a.row("claims.csv", where{"measure": measure, "route": route.String()}).number("value")
}

// configuralShare is of the matches between two people.
func configuralShare(a *analysis) float64 {
	configural := measured(a, "matches_between_people", routes.Configural)
	return configural / (configural + measured(a, "matches_between_people", routes.Component))
}

func (m modelRuns) matches() topic {
	a := m.samePhoto
	mostlyConfigural := claim{
		text:      "Between two people's faces, 95% of the matches are configural",
		published: "on average 95% of the matches, in a test with 20 faces.",
	}
	mostlyConfigural = mostlyConfigural.judged(a.blocked, about("the configural share is", percentOver(configuralShare(a), m.people), 95))
	mostlyConfigural = mostlyConfigural.excused(settingsOpen)
	if m.fitted.blocked == nil {
		mostlyConfigural = mostlyConfigural.remark("%s it is %s%%.", withPreset, percent.format(100*configuralShare(m.fitted)))
	}
	faces := claim{
		text:      "The configural route tells faces from non-faces",
		published: "it is said to allow a coarse labelling of faces and non-faces. No test is reported.",
	}
	auc := func(route routes.Route) estimate {
		return percentOver(measured(a, "face_against_non_face_auc", route), m.people)
	}
	const chance = 50
	againstClouds := fmt.Sprintf("against clouds in a face's outline its AUC is %s%%, above chance by", percent.format(auc(routes.Configural).value))
	return topic{
		figure: "Figures 5 and 6",
		title:  "where the matches fall",
		text:   "These claims are about pictures, and do not depend on who is named in them.",
		pictures: []picture{{
			from: a, name: "matches", title: "One face's matches in each condition, and those between two people",
			caption: routeColours,
		}},
		claims: []claim{
			m.contrast(),
			mostlyConfigural,
			faces.judged(a.blocked, points.effect(againstClouds, auc(routes.Configural).minus(exactly(chance)))).
				remark("The component route's AUC is %s.", percent.words(auc(routes.Component))),
		},
	}
}

const routeColours = "Orange is the component route, and blue the configural."

func (m modelRuns) contrast() claim {
	c := claim{
		text:      "Most component matches fall on eyes, brows, nose and mouth, and not on forehead, cheeks or chin",
		published: "most matching features lay in regions of high contrast. No count is given.",
	}
	var contrasting, plain float64
	for _, part := range m.samePhoto.rows("parts.csv", nil) {
		switch part.text("part") {
		case "eyes", "brows", "nose", "mouth":
			contrasting += part.number("matches")
		case "forehead", "cheeks", "chin":
			plain += part.number("matches")
		}
	}
	share := percentOver(contrasting/(contrasting+plain), m.people)
	return c.judged(m.samePhoto.blocked, percent.between("of the matches within these parts, the first four have", share, 50, 100))
}
