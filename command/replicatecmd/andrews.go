package replicatecmd

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command/studycmd"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

// bandStudy is the study of all the photos.
type bandStudy struct {
	*analysis
	// unnamed is nil where the photos can show what carries identity.
	unnamed *obstacle
	space   *space.Space
}

func (r *replication) followAndrews(ctx context.Context) error {
	s, err := r.studyPhotos(ctx)
	if err != nil {
		return err
	}
	sorts, err := r.pairJudgements(ctx, r.sortDesign())
	if err != nil {
		return err
	}
	matches, err := r.pairJudgements(ctx, r.matchDesign())
	if err != nil {
		return err
	}
	naming, err := r.namingTopic(ctx)
	if err != nil {
		return err
	}
	r.fewPeople = s.unnamed == nil && s.hasFewPeople()
	given := r.givenJudgements(s.analysis)
	sorts, matches = given.beside(sorts), given.beside(matches)
	r.papers = append(r.papers, paper{
		key:      andrews,
		citation: "Andrews et al. (2023)",
		reference: "Andrews, T. J., Rogers, D., Mileva, M., Watson, D. M., Wang, A., & Burton, A. M. (2023). " +
			"A narrow band of image dimensions is critical for face recognition. Vision Research, 108297. " +
			"doi:10.1016/j.visres.2023.108297",
		summary: "A face space describes each photo by components of shape and of texture, numbered by how much of the variation " +
			"between photos they explain. The paper argues that the early ones are pose and light, and that a narrow band after " +
			"them carries identity. Its photos and its space are not public, so component numbers need not agree with these." + r.turnedRemark(),
		topics: slices.Concat(
			[]topic{s.components(), sorts.sortTopic(), s.sweep(), s.layers(sorts), s.network()},
			[]topic{matches.sweepTopic(), matches.layerTopic(), naming, s.meaning()},
			given.ratingTopics(),
		),
		mainChart: s.sweepChart(),
	})
	return nil
}

// turnedRemark is empty unless many of the faces are turned further than the paper's.
func (r *replication) turnedRemark() string {
	const far, many = 30, 0.25
	usable := r.photos.Usable()
	turned := 0
	for _, i := range usable {
		if math.Abs(r.photos.Photos[i].Pose.Yaw) > far {
			turned++
		}
	}
	if float64(turned) < many*float64(len(usable)) {
		return ""
	}
	return fmt.Sprintf(" Its tasks showed everyday photos of roughly frontal faces, but %d of these %d are turned by over %d°. "+
		"A claim that fails here may fail for that reason.", turned, len(usable), far)
}

func (r *replication) studyOptions(a *analysis, photos collection.Options) studycmd.Options {
	return studycmd.Options{Run: r.Inside(a.folder), Options: photos, Space: r.options.Space, Network: r.options.Network}
}

func (r *replication) studyPhotos(ctx context.Context) (bandStudy, error) {
	a := r.plan("study", "All "+prose.Count(len(r.photos.Usable()), "photo"), nil)
	options := r.studyOptions(a, r.options.Options)
	options.Judgements = r.outsideJudgements()
	options.Columns = r.options.Columns
	if err := perform(ctx, r, a, studycmd.Study, options); err != nil {
		return bandStudy{}, err
	}
	if a.refusal != nil && r.options.steersStudy() { // the user can mend what they gave
		return bandStudy{}, a.refusal
	}
	if err := r.recordInputsOf(a); err != nil {
		return bandStudy{}, err
	}
	return bandStudy{analysis: a, unnamed: cmp.Or(a.blocked, r.needPairs()), space: r.space}, nil
}

// needPairs is nil if there are enough pairs of photos of one person for resampling to show anything.
func (r *replication) needPairs() *obstacle {
	const leastPairs = 10
	people := r.named()
	pairs := 0
	for _, p := range people {
		pairs += len(p) * (len(p) - 1) / 2
	}
	if blocked := r.needPeople(people, 2, "named people"); blocked != nil || pairs >= leastPairs {
		return blocked
	}
	return untestable("It takes %d pairs of different photos of one person, and these photos have %d.", leastPairs, pairs)
}

func (s bandStudy) model(name string) row { return s.row("models.csv", where{"model": name}) }

func (s bandStudy) step(part space.Part, removed int) estimate {
	return s.row("sweep.csv", where{"model": part.String(), "removed": strconv.Itoa(removed)}).estimate("dprime")
}

func (s bandStudy) band(part space.Part) row { return s.model(part.String() + "_band") }

func (s bandStudy) difference(model, comparison string) estimate {
	return s.row("differences.csv", where{"model": model, "comparison": comparison}).estimate("difference")
}

func (s bandStudy) hasFewPeople() bool {
	return s.model(space.Shape.String()).text("resampled") == "photos"
}

// cutName says how the cut came about: a study of few people does not search for it.
func (s bandStudy) cutName() string {
	if s.hasFewPeople() {
		return "the fixed cut"
	}
	return "the best cut"
}

// judge is for a claim that needs names. It says so where the intervals do not speak of people in general.
func (s bandStudy) judge(c claim, blocked *obstacle, tests ...test) claim {
	c = c.judged(cmp.Or(s.unnamed, blocked), tests...)
	if s.hasFewPeople() {
		return c.remark("This holds for these people only.")
	}
	return c
}

func (s bandStudy) components() topic {
	early := func(part space.Part) test {
		share := s.space.Models[part].Share(earlyBand)
		return percent.between(part.String(), exactly(100*share), 50, math.Inf(1))
	}
	variance := claim{
		text:      "The first four components hold most of the variance in shape and in texture",
		published: "96.55% of shape and 63.67% of texture.",
	}
	return topic{
		figure: "Table 1 and Figure 1",
		title:  "the components",
		pictures: []picture{{
			from: s.analysis, name: "bands_removed", title: "One photo, rebuilt without each band",
			caption: "Each band is set to zero in both shape and texture.",
		}},
		claims: []claim{
			variance.judged(nil, early(space.Shape), early(space.Texture)).
				remark("This is exact for the photos that the space was fitted to, and does not depend on these."),
		},
	}
}

func (s bandStudy) sweepChart() picture {
	return picture{
		from: s.analysis, name: "sweep", title: "Sensitivity to identity, as in figure 3 of Andrews et al. (2023)",
		caption: "Shading: the 95% interval. The dashed line is a control of ours, which removes nothing and weights all components equally.",
	}
}

func (s bandStudy) sweep() topic {
	t := topic{
		figure: "Figure 3",
		title:  "sensitivity to identity as early components are removed",
		text: "Two photos are compared by correlating their scores. d′ says how well that tells two photos of one person from photos " +
			"of two people, and 0 is chance. The paper had 40 photos of two people. The best cut is the number of early components " +
			"to remove. With 10 people or more it is chosen on some and scored on the others, so its d′ lies a little under the peak. " +
			"With fewer it is fixed beforehand.",
		pictures: []picture{s.sweepChart()},
	}
	whole := claim{
		text:      "With all components, shape and texture both tell people apart",
		published: "within-person correlations were higher than between-person ones for both.",
	}
	t.claims = append(t.claims, s.judge(whole, nil,
		dPrime.effect("d′ for shape", s.step(space.Shape, 0)),
		dPrime.effect("for texture", s.step(space.Texture, 0))))
	for _, part := range space.Parts {
		t.claims = append(t.claims, s.rise(part), s.fall(part))
	}
	t.claims = append(t.claims, s.peak())
	return t
}

func (s bandStudy) rise(part space.Part) claim {
	c := claim{
		text:      fmt.Sprintf("Removing the early %s components makes identity clearer", part),
		published: "d′ rose as the first components were removed.",
		point:     point{clause: "removing the early components makes identity clearer", scope: "in " + part.String()},
	}
	return s.judge(c, nil,
		dPrime.effect("d′ at "+s.cutName(), s.band(part).estimate("dprime")),
		dPrime.effect("gain over all components", s.difference(part.String(), "rise")))
}

func (s bandStudy) fall(part space.Part) claim {
	c := claim{
		text:      fmt.Sprintf("Removing yet more %s components makes identity less clear again", part),
		published: "past the peak, removing more components reduced d′.",
	}
	last := len(s.rows("sweep.csv", where{"model": part.String()})) - 1
	return s.judge(c, nil,
		dPrime.effect("d′ at "+s.cutName(), s.band(part).estimate("dprime")),
		dPrime.effect(fmt.Sprintf("loss with %d removed", last), s.difference(part.String(), "fall")))
}

func (s bandStudy) peak() claim {
	c := claim{
		text:      "The best cut removes 3 shape and 6 texture components",
		published: "d′ was greatest with the first 3 removed for shape, and the first 6 for texture.",
	}
	reason := "Component numbers belong to one space, and the paper's is not public."
	if !s.hasFewPeople() {
		reason += fmt.Sprintf(" The cuts here are %s for shape and %s for texture.",
			s.band(space.Shape).text("removed"), s.band(space.Texture).text("removed"))
	}
	return c.judged(cmp.Or(s.unnamed, untestable("%s", reason)))
}

func (s bandStudy) layers(sorts sources) topic {
	c := claim{
		text:      "A face network tells people apart better in its last layers than in its first",
		published: "d′ rose from the convolutional layers of VGG-Face to the fully connected ones.",
	}
	depth := s.difference(study.NetworkModel, "depth")
	var blocked *obstacle
	if len(s.rows("layers.csv", nil)) < 2 {
		blocked = untestable("It takes two layers or more.")
	}
	t := topic{
		figure: "Figure 4",
		title:  "the layers of a network",
		text:   "The paper used VGG-Face. Unless another network was given, this is dlib's face recognition ResNet.",
		pictures: []picture{
			{from: s.analysis, name: "layer_similarity", title: "How alike each pair of photos is in each layer", caption: lighterIsAlike},
			{from: s.analysis, name: "layers", title: "Sensitivity to identity, layer by layer", caption: "Shading: the 95% interval."},
		},
		claims: []claim{s.judge(c, blocked,
			dPrime.effect("d′ of the network", s.model(study.NetworkModel).estimate("dprime")),
			dPrime.effect("gain over its first layer", depth))},
	}
	sorts.addLayerClaims(&t, "the fully connected layers agreed best with the card sorts.")
	return t
}

const (
	lighterIsAlike   = "Lighter is more alike. Each person's photos lie together."
	dotIsSignificant = "A dot marks p < .05 by a permutation test that allows for the search over steps. " +
		"The paper's critical r does not allow for that."
)

// networkCourse describes how a part's agreement with the network rises and falls. The fall has no interval, and is not judged.
func (s bandStudy) networkCourse(part space.Part) string {
	steps := s.rows("rsa.csv", where{"target": study.NetworkModel, "model": part.String(), "pairs": "within"})
	if len(steps) == 0 {
		return ""
	}
	peak := slices.MaxFunc(steps, func(a, b row) int { return cmp.Compare(a.number("r"), b.number("r")) })
	at := func(step row) string { return correlation.format(step.number("r")) + " with " + step.text("removed") }
	return fmt.Sprintf("For %s, r starts at %s, peaks at %s removed, and is %s.",
		part, correlation.format(steps[0].number("r")), at(peak), at(steps[len(steps)-1]))
}

func (s bandStudy) network() topic {
	t := topic{
		figure: "Figure 5",
		title:  "the network against shape and texture",
		text:   fixedCutText,
		pictures: []picture{
			{from: s.analysis, name: "network_sweep", title: "Shape and texture against the network", caption: dotIsSignificant},
		},
	}
	var blocked *obstacle
	if named := dPrime.effect("its d′ is", s.model(study.NetworkModel).estimate("dprime")); named.verdict != replicates {
		blocked = untestable("The network does not tell the named people apart (%s), so the two kinds of pair mean nothing.", named.words)
	}
	gain := func(part space.Part, pairs string) test {
		return correlation.effect("gain in r for "+part.String(), s.difference(part.String(), "network_"+pairs))
	}
	within := claim{
		text:      "Among photos of one person, the network agrees better with shape and texture without their early components",
		published: "within-person correlations with layer Fc7 rose for both when the first components were removed, and fell with more.",
	}
	between := claim{
		text:      "Among photos of different people, the network agrees better with shape without its early components",
		published: "between people the pattern was similar for shape, and less clear for texture.",
	}
	t.claims = []claim{
		s.judge(within, blocked, gain(space.Shape, "within"), gain(space.Texture, "within")).
			remark("%s %s", s.networkCourse(space.Shape), s.networkCourse(space.Texture)),
		s.judge(between, blocked, gain(space.Shape, "between")).
			remark("The %s is not part of the claim.", gain(space.Texture, "between").words),
	}
	return t
}
