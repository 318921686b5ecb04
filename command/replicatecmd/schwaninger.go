package replicatecmd

import (
	"cmp"
	"context"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command/routescmd"
	"github.com/faceband/faceband/stimulus"
)

// oldNewPeople is the paper's 10 targets and 10 distractors.
const oldNewPeople = 20

// modelSamples are numbers of people for the two-route model, whose time grows with their square.
type modelSamples struct {
	// split is the targets and distractors of one draw, and oldNew the most that they are drawn from.
	split, oldNew int
	views         int
}

// peopleIn has a few more for views than the paper's 30, so that one error does not make its 100% unclear.
var peopleIn = modelSamples{split: oldNewPeople, oldNew: 60, views: 40}

// The paper's conditions.
var (
	scrambled        = stimulus.Scrambled.Name
	blurred          = stimulus.Blurred.Name
	scrambledBlurred = stimulus.ScrambledBlurred.Name
)

func (r *replication) followSchwaninger(ctx context.Context) error {
	people, err := r.oldNewTopic(ctx)
	if err != nil {
		return err
	}
	features, err := r.featureTopic(ctx)
	if err != nil {
		return err
	}
	model, err := r.runModel(ctx)
	if err != nil {
		return err
	}
	views, err := r.viewTopics(ctx)
	if err != nil {
		return err
	}
	summary := "The paper's model describes a face by small patches around its corners. Fine patches, with the distances to " +
		"their neighbours, are the component route; coarse ones, with all distances, are the configural route. " +
		"The paper leaves out most of the model's parameters, so those here are ours. Verdicts rest on the defaults. " +
		"A preset was fitted to the paper's figures, on people of the London Set: it shows that the model can give them, not that it must."
	if len(r.named()) == 0 {
		summary += " Nobody is named, so each photo was taken for another person."
	}
	r.papers = append(r.papers, paper{
		key:      schwaninger,
		citation: "Schwaninger et al. (2004)",
		reference: "Schwaninger, A., Wallraven, C., & Bülthoff, H. H. (2004). " +
			"Computational modeling of face recognition based on psychophysical experiments. Swiss Journal of Psychology.",
		summary:   summary,
		topics:    slices.Concat([]topic{people, features, model.recognition(), model.otherPhotos(), model.matches()}, views),
		mainChart: model.recognitionChart(),
	})
	return nil
}

func (r *replication) routesOptions(a *analysis, photos collection.Options) routescmd.RoutesOptions {
	return routescmd.RoutesOptions{Run: r.Inside(a.folder), Options: photos}
}

func (r *replication) oldNewTopic(ctx context.Context) (topic, error) {
	e, err := r.conduct(ctx, r.oldNewDesign())
	if err != nil {
		return topic{}, err
	}
	model := r.plan("oldnew_model", "The pictures and responses in "+e.folder, e.results.blocked)
	options := routescmd.OldNewOptions{RoutesOptions: r.routesOptions(model, collection.Options{Paths: []string{e.dir}})}
	return topic{
		figure: "Figure 1",
		title:  "people recognise scrambled and blurred faces",
		text: "These results are from Schwaninger, Lobmaier and Collishaw (2002), and the paper gives them only as a chart. " +
			"They chose the blur so that scrambled faces could not be recognised. Here it is fixed beforehand.",
		pictures: []picture{
			e.conditionsPicture(),
			{from: model, name: "oldnew", title: "The model on the very pictures that people saw", caption: e.origin()},
		},
		claims: oldNewClaims(e),
	}, perform(ctx, r, model, routescmd.OldNew, options)
}

func oldNewClaims(e *experiment) []claim {
	groups := levels(e.results.rows("cells.csv", nil), "group")
	inEachGroup := func(condition string, check func(string, estimate) test) []test {
		var tests []test
		for _, group := range groups {
			measure, label := "dprime", "d′"
			if group != "" {
				measure += " " + group
				label += " in the group " + group
			}
			tests = append(tests, check(label, e.difference(measure, "d′ in "+condition, "chance")))
		}
		return tests
	}
	parts := claim{text: "People recognise learnt faces from their scrambled parts", published: "scrambled faces were still recognised."}
	neither := claim{
		text:      "People do not recognise faces that are both scrambled and blurred",
		published: "the blur was chosen to make them impossible to recognise.",
	}
	whole := claim{
		text:      "People recognise whole faces under a blur that leaves nothing of the parts",
		published: "with that blur, whole faces were recognised well above chance.",
	}
	atChance := inEachGroup(scrambledBlurred, dPrime.none)
	whole = e.judge(whole, inEachGroup(blurred, dPrime.effect)...)
	neither = e.judge(neither, atChance...)
	if whole.verdict == replicates && neither.verdict != replicates {
		whole.verdict = unclear
		whole = whole.remark("But the blur is not shown to have removed the parts.")
	}
	return []claim{e.judge(parts, inEachGroup(scrambled, dPrime.effect)...), neither, whole, familiarity(e, groups)}
}

func familiarity(e *experiment, groups []string) claim {
	c := claim{
		text:      "People who know the faces recognise them better, scrambled or blurred",
		published: "with familiar targets performance rose, and the balance of the two conditions stayed the same.",
	}
	if !slices.Contains(groups, "familiar") || !slices.Contains(groups, "unfamiliar") {
		return c.judged(cmp.Or(e.results.blocked, &obstacle{
			verdict: needsParticipants,
			reason:  e.folder + " needs participants in the groups unfamiliar and familiar.",
		}))
	}
	var tests []test
	for _, condition := range []string{scrambled, blurred} {
		gain := e.difference("dprime", "In "+condition+", familiar", "unfamiliar")
		if loss := e.difference("dprime", "In "+condition+", unfamiliar", "familiar"); loss.isKnown() {
			gain = loss.times(-1)
		}
		tests = append(tests, dPrime.effect("gain in d′ when "+condition, gain))
	}
	return e.judge(c, tests...)
}

func (r *replication) featureTopic(ctx context.Context) (topic, error) {
	two := r.sample.first(2).each(1)
	a := r.plan("routes_match", two.String(), r.needPeople(two, 2, "people"))
	var photos collection.Options
	for _, i := range two.places() {
		photos.Paths = append(photos.Paths, r.photos.Photos[i].Path)
	}
	return topic{
		figure: "Figures 2 and 3",
		title:  "what the model keeps of a face",
		text:   "Figure 2 is a diagram of the two routes. Figure 3 is an illustration, whose claim is tested with figure 5.",
		pictures: []picture{{
			from: a, name: "rebuilt", title: "Two faces, rebuilt from their features",
			caption: "The blurred patches are the configural route's, and the sharp ones the component route's.",
		}},
	}, perform(ctx, r, a, routescmd.Match, routescmd.MatchOptions{RoutesOptions: r.routesOptions(a, photos)})
}
