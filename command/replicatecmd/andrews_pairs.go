package replicatecmd

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command/studycmd"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/judgement"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/study"
)

// This file has the claims about people's judgements of pairs: card sorts and matching.

// source is one set of judgements, as a target of a study.
type source struct {
	kind    judgement.Kind
	study   *analysis
	blocked *obstacle
	// target names its rows in the study's tables, and stem starts the names of its figures.
	target string
	stem   string
	// origin is a sentence on who judged.
	origin string
}

// sources each get their own claims.
type sources []source

// pairJudgements studies an experiment's own pictures, so that its responses keep their meaning whatever photos this run has.
func (r *replication) pairJudgements(ctx context.Context, d design) (sources, error) {
	e, err := r.conduct(ctx, d)
	if err != nil {
		return nil, err
	}
	a := r.plan(d.name+"_study", "The pictures and responses in "+e.folder, e.results.blocked)
	options := r.studyOptions(a, collection.Options{Paths: []string{e.dir}})
	options.Judgements = []string{e.dir}
	if err := perform(ctx, r, a, studycmd.Study, options); err != nil {
		return nil, err
	}
	target := a.row("participants.csv", nil).text("target")
	return sources{{kind: d.judges, study: a, blocked: a.blocked, target: target, stem: "judgements1", origin: e.origin()}}, nil
}

// outsideJudgements leaves out the folder's own experiments, which are read in any case.
func (r *replication) outsideJudgements() []string {
	return slices.DeleteFunc(slices.Clone(r.options.Judgements), func(path string) bool {
		given, err := os.Stat(path)
		return err == nil && slices.ContainsFunc([]string{sortName, matchName}, func(name string) bool {
			own, err := os.Stat(r.Folder.Final(experimentFolder(name)))
			return err == nil && os.SameFile(given, own)
		})
	})
}

// recordInputsOf puts the files that a study read beside the photos, such as judgements, into run.json.
func (r *replication) recordInputsOf(a *analysis) error {
	record := output.ReadRecord(a.dir)
	if record == nil {
		return nil
	}
	for _, p := range r.photos.Photos {
		delete(record.Inputs, p.Name)
	}
	return r.RecordFiles(slices.Collect(maps.Keys(record.Inputs))...)
}

// givenJudgements are those that the user gave to the study of all the photos.
func (r *replication) givenJudgements(a *analysis) sources {
	var all sources
	for k, target := range levels(a.rows("participants.csv", nil), "target") {
		s := source{study: a, target: target, stem: fmt.Sprint("judgements", k+1)}
		rows := s.participants()
		s.kind = judgement.Kind(rows[0].text("kind"))
		s.origin = fmt.Sprintf("From %s in %s.", prose.Count(len(rows), "participant"), target)
		s.blocked = r.refuseSimulated(target, levels(rows, "participant"))
		all = append(all, s)
	}
	return all
}

func (all sources) of(kind judgement.Kind) sources {
	return slices.DeleteFunc(slices.Clone(all), func(s source) bool { return s.kind != kind })
}

// beside adds an experiment to the given sources of its kind, unless they have data and it has none.
func (all sources) beside(own sources) sources {
	given := slices.DeleteFunc(all.of(own[0].kind), func(s source) bool { return s.blocked != nil })
	if len(given) > 0 && own[0].blocked != nil {
		return given
	}
	return slices.Concat(own, given)
}

func (s source) participants() []row {
	return s.study.rows("participants.csv", where{"target": s.target})
}

// pairs is those of one person for a sort, as in the paper, and otherwise all.
func (s source) pairs() string {
	if s.kind == judgement.Sort && s.study.row("rsa.csv", where{"target": s.target, "pairs": "within"}).exists() {
		return "within"
	}
	return "all"
}

func (s source) judge(c claim, blocked *obstacle, tests ...test) claim {
	return c.judged(cmp.Or(s.blocked, blocked), tests...).remark("%s", s.origin)
}

func (s source) picture(name, title, caption string) []picture {
	if s.blocked != nil {
		return nil
	}
	return []picture{{from: s.study, name: s.stem + "_" + name, title: title, caption: caption + " " + s.origin}}
}

// gain compares two predictors of one model, by each participant's own correlations.
// It also needs the better one to beat shuffled photos, since participants' intervals take the photos as given.
func (s source) gain(model, column, before, after string) []test {
	at := func(step string) where {
		return where{"target": s.target, "pairs": s.pairs(), "model": model, column: step}
	}
	own := func(step string) []float64 { return numbers(s.study.rows("participant_rsa.csv", at(step)), "r") }
	from, to := s.study.row("rsa.csv", at(before)), s.study.row("rsa.csv", at(after))

	const alpha = 0.05
	p := to.number("p_sweep")
	beatsShuffles := test{verdict: unclear, words: fmt.Sprintf("r with all participants together goes from %s to %s, permutation p = %s",
		correlation.format(from.number("r")), correlation.format(to.number("r")), report.Decimal(p, 3))}
	if p < alpha && to.number("r_tested") > to.number("r_null") {
		beatsShuffles.verdict = replicates
	}
	gains := overParticipants(stats.PairedT(own(after), own(before), stats.TwoSided))
	return []test{beatsShuffles, correlation.effect("each participant's r gains", gains)}
}

var judgedAs = map[judgement.Kind]string{
	judgement.Sort:      "people's card sorts",
	judgement.Matching:  "people's same/different answers",
	judgement.Rating:    "people's ratings of similarity",
	judgement.OddOneOut: "people's choices of the odd one out",
	judgement.Trait:     "the closeness of people's ratings of a trait",
}

// addSweepClaims has the same claim for shape and for texture.
func (s source) addSweepClaims(t *topic, published string) {
	t.pictures = append(t.pictures, s.picture("sweep", "Shape and texture against "+judgedAs[s.kind], dotIsSignificant)...)
	for _, part := range space.Parts {
		c := claim{
			text:      fmt.Sprintf("%s predicts %s better without its early components", prose.Capital(part.String()), judgedAs[s.kind]),
			published: published,
		}
		t.claims = append(t.claims, s.judge(c, nil, s.gain(part.String(), "removed", "0", strconv.Itoa(study.EarlyComponents))...))
	}
}

func (all sources) addLayerClaims(t *topic, published string) {
	for _, s := range all {
		c := claim{text: fmt.Sprintf("A network's last layer predicts %s better than its first", judgedAs[s.kind]), published: published}
		layers := levels(s.study.rows("rsa.csv", where{"target": s.target, "model": study.NetworkModel}), "layer")
		t.pictures = append(t.pictures, s.picture("layers", "The network's layers against "+judgedAs[s.kind], dotIsSignificant)...)
		if len(layers) < 2 {
			t.claims = append(t.claims, s.judge(c, untestable("It takes two layers or more.")))
			continue
		}
		t.claims = append(t.claims, s.judge(c, nil, s.gain(study.NetworkModel, "layer", layers[0], layers[len(layers)-1])...))
	}
}

var fixedCutText = fmt.Sprintf("The tests remove the first %d components, a number that was fixed beforehand.", study.EarlyComponents)

func (all sources) sortTopic() topic {
	t := topic{
		figure: "Figure 2",
		title:  "sorting photos of unfamiliar people",
		text: "Sixty participants sorted 40 photos into a pile for each person, and were not told that there were only two. " +
			fixedCutText + " They take the pairs that show one person, where the paper's correlations were highest.",
	}
	for _, s := range all {
		t.pictures = append(t.pictures, s.picture("matrix", "How often each pair was put in one pile", lighterIsAlike)...)
		t.claims = append(t.claims, s.pileClaims()...)
		s.addSweepClaims(&t, "within-person correlations rose, and peaked with 5 removed for shape and 4 for texture.")
	}
	return t
}

func (s source) pileClaims() []claim {
	split := claim{
		text:      "People sort unfamiliar faces into more piles than there are people",
		published: "7.8 piles (SEM 0.4) for two people.",
	}
	together := claim{
		text:      "Photos of one person share a pile more often than photos of two people",
		published: ".41 of within-person pairs, against .02 of between-person pairs.",
	}
	rows := s.participants()
	hits, falseAlarms := numbers(rows, "hits"), numbers(rows, "false_alarms")
	var blocked *obstacle
	if len(stats.Known(hits)) == 0 || len(stats.Known(falseAlarms)) == 0 {
		blocked = untestable("It takes named people, with several cards each.")
	}
	people := s.peopleJudged()
	extra := overParticipants(stats.OneSampleT(numbers(rows, "piles"), float64(people), stats.TwoSided))
	lead := overParticipants(stats.PairedT(hits, falseAlarms, stats.TwoSided)).times(100)
	return []claim{
		s.judge(split, blocked, piles.effect(fmt.Sprintf("the piles outnumber the %d people by", people), extra)),
		s.judge(together, blocked, points.effect("they do so by", lead)),
	}
}

// peopleJudged counts the named people on the cards.
func (s source) peopleJudged() int {
	judged := map[string]bool{}
	for _, pair := range s.study.rows("judged_pairs.csv", where{"target": s.target}) {
		judged[pair.text("photo_a")] = true
		judged[pair.text("photo_b")] = true
	}
	cards := slices.DeleteFunc(s.study.rows(collection.TableName, nil), func(p row) bool {
		return !judged[p.text("photo")] || p.text("person") == ""
	})
	return len(levels(cards, "person"))
}

func (all sources) sweepTopic() topic {
	t := topic{
		figure: "Figure 6",
		title:  "matching photos of unfamiliar people",
		text: "Seventy participants said of 90 pairs whether they showed one person, and were right in 76.2%. " + fixedCutText +
			" The correlations pool both kinds of pair, as the paper's do. Their permutation test asks for more than the paper did: " +
			"agreement beyond what knowing the right answers gives.",
	}
	for _, s := range all {
		s.addSweepClaims(&t, "not significant with all components, and significant once the first were removed.")
	}
	return t
}

func (all sources) layerTopic() topic {
	t := topic{
		figure: "Figure 7",
		title:  "matching against the network",
		text: "Its last panel repeats figure 5 on the pairs of the matching task. That claim is judged above, on all pairs of these photos; " +
			"its chart for the task's own pairs appears here once there are responses.",
	}
	for _, s := range all {
		t.pictures = append(t.pictures, s.picture("trials", "How alike the trials' pairs are in each layer", "Shading: one standard deviation.")...)
	}
	all.addLayerClaims(&t, "early layers did not predict the answers, and the fully connected layers did.")
	for _, s := range all {
		t.pictures = append(t.pictures, s.picture("network_sweep", "Shape and texture against the network, on the trials", dotIsSignificant)...)
	}
	return t
}

// ratingTopics is empty unless the user gave ratings.
func (all sources) ratingTopics() []topic {
	t := topic{figure: "Beyond the paper", title: "ratings of similarity", text: fixedCutText}
	for _, s := range slices.Concat(all.of(judgement.Rating), all.of(judgement.OddOneOut), all.of(judgement.Trait)) {
		s.addSweepClaims(&t, "the paper found this for sorting and matching, and collected no ratings.")
	}
	if t.claims == nil {
		return nil
	}
	return []topic{t}
}

// leastParticipants could all agree by chance in under one try of twenty.
const leastParticipants = 6

func overParticipants(t stats.TTest) estimate {
	return ofParticipants(t.N[0], estimate{value: t.Difference, low: t.Low, high: t.High})
}

// ofParticipants drops an interval that rests on too few of them.
func ofParticipants(n int, e estimate) estimate {
	if n < leastParticipants {
		e.low = math.NaN()
		e.high = math.NaN()
	}
	return e
}
