package studycmd

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/study"
)

// within is an estimate whose interval reaches 0.2 to either side.
func within(dPrime float64) study.Estimate {
	return study.Estimate{AUC: 0.7, DPrime: dPrime, Interval: stats.Interval{Low: dPrime - 0.2, High: dPrime + 0.2}}
}

func differenceOf(dPrime float64) study.Difference {
	return study.Difference{DPrime: dPrime, Interval: within(dPrime).Interval}
}

// sweepOf is a part whose cut removes one component, and whose last step two.
func sweepOf(all, cut, last, whitened float64) study.PartResult {
	return study.PartResult{
		Sweep:    []study.Estimate{within(all), within(cut), within(last)},
		Cut:      study.Cut{Estimate: within(cut), Removed: 1, Source: study.FromBuiltIn},
		Whitened: within(whitened),
		Rise:     differenceOf(cut - all),
		Fall:     differenceOf(cut - last),
		Control:  differenceOf(whitened - cut),
	}
}

// resultsOf has a photo of a person for each letter, with a space for one who is not named.
func resultsOf(letters string) *results {
	var people []string
	var pictures []int
	for i, letter := range letters {
		people = append(people, strings.TrimSpace(string(letter)))
		pictures = append(pictures, i)
	}
	return &results{
		collection: &collection.Collection{Layout: testfaces.Space().Layout},
		photos:     study.Photos{Space: testfaces.Space(), Names: people, People: people},
		design:     rsa.NewDesign(people, pictures, 0),
		ranSpace:   true,
		rsa:        &study.RSA{},
	}
}

func (r *results) withSweeps(shape, texture study.PartResult) *results {
	r.judge = study.NewJudge(r.design, 0)
	r.space = &study.SpaceResult{Parts: [2]study.PartResult{space.Shape: shape, space.Texture: texture}}
	r.space.Axes.Estimate = new(within(2))
	return r
}

const (
	tenSamePairs  = "aaaaab"
	nineSamePairs = "aaaabbb"
)

func requireTexts(t *testing.T, paragraphs []string, texts ...string) {
	t.Helper()
	all := strings.Join(paragraphs, "\n")
	for _, text := range texts {
		if !strings.Contains(all, text) {
			t.Errorf("%q is not in:\n%s", text, all)
		}
	}
}

func TestTheHeadlineClaimsOnlyWhatTheIntervalsShow(t *testing.T) {
	t.Parallel()
	rising := sweepOf(0.5, 1, 0.5, 1)
	flat := sweepOf(0.5, 0.6, 0.5, 1)
	chance := sweepOf(0, 0.1, 0, 0)
	risingToChance := sweepOf(-0.5, 0.1, 0, 0)
	for want, r := range map[string]*results{
		"the first shape component and the first texture component.": resultsOf(tenSamePairs).withSweeps(rising, rising),
		"clearer without the first texture component.":               resultsOf(tenSamePairs).withSweeps(flat, rising),
		"told apart by shape, but removing":                          resultsOf(tenSamePairs).withSweeps(flat, chance),
		"Neither shape nor texture":                                  resultsOf(tenSamePairs).withSweeps(chance, risingToChance),
		"With only 9 same-person pairs":                              resultsOf(nineSamePairs).withSweeps(rising, rising),
	} {
		requireTexts(t, r.findings()[:1], want)
	}
}

func TestAPartsFindingFollowsItsSweep(t *testing.T) {
	t.Parallel()
	peaked := sweepOf(0.5, 1, 0.3, 1.5)
	uncut := sweepOf(-0.1, -0.1, 0.15, -0.5)
	uncut.Cut.Removed = 0
	requireTexts(t, resultsOf(tenSamePairs).withSweeps(uncut, peaked).findings(),
		"With all texture components, d′ is 0.50 [0.30, 0.70]. Without the first component, a cut fixed beforehand, "+
			"it is 1.00 [0.80, 1.20], which is higher than d′ with all components. "+
			"Without the first 2 components it is 0.30 [0.10, 0.50], a clear fall; late components still carry some identity. "+
			"With equal weights and no component removed it is 1.50 [1.30, 1.70], which is better than the fixed cut.",
		"With all shape components, d′ is −0.10 [−0.30, 0.10]. The cut that was fixed beforehand removes none. "+
			"Without the first 2 components it is 0.15 [−0.05, 0.35], a clear rise. "+
			"With equal weights and no component removed it is −0.50 [−0.70, −0.30], which is worse than the fixed cut.")
	requireTexts(t, resultsOf(nineSamePairs).withSweeps(peaked, peaked).findings(),
		"not clearly different from d′ with all components. Without the first 2 components it is 0.30 [0.10, 0.50]. ",
		"not clearly different from the fixed cut.")
}

func TestThePeakAndTheCrossValidatedCutHaveTheirOwnNames(t *testing.T) {
	t.Parallel()
	part := sweepOf(0.5, 1.24, 0.3, 1)
	part.Cut = study.Cut{Estimate: within(1.05), Removed: 1, Source: study.CrossValidated}
	r := resultsOf(tenSamePairs).withSweeps(part, part)
	requireTexts(t, r.findings(),
		"The sweep peaks without the first component, where it is 1.24. Cross-validated, ", "it is 1.05 [0.85, 1.25]")
	bands := slices.DeleteFunc(r.models(), func(m model) bool { return m.band == nil })
	for _, m := range bands {
		summary := m.summary()
		if !strings.Contains(m.meaning, "cross-validated") || summary.DPrime != 1.05 || *summary.DPrimeAtRemoved != 1.24 {
			t.Errorf("%s: %+v", m.meaning, summary)
		}
	}
	if len(bands) != 2 {
		t.Errorf("there are %d bands", len(bands))
	}
}

func TestAReportLeadsWithTwoSentencesAndTheSweep(t *testing.T) {
	t.Parallel()
	part := sweepOf(0.5, 1, 0.3, 1)
	page := resultsOf(tenSamePairs).withSweeps(part, part).page()
	if opening := strings.Join(page.Opening(), " "); strings.Count(opening, ".") != 2 || strings.Contains(opening, "d′") {
		t.Errorf("it opens with %q", opening)
	}
	requireTexts(t, []string{page.Lead.Title}, "as early components are removed")
}

func TestAReportSaysWhyItHasNoFinding(t *testing.T) {
	t.Parallel()
	for people, want := range map[string]string{
		"   ": "Nobody is named",
		"abc": "No person has two different photos",
		"aa ": "Only one person is named",
	} {
		requireTexts(t, resultsOf(people).findings(), want, "scores.csv", "--person-from")
	}
}

func TestWhatLimitsAFindingIsSaid(t *testing.T) {
	t.Parallel()
	perfect := sweepOf(1, 2, 1, 1)
	perfect.Whitened.AUC = 1
	r := resultsOf(tenSamePairs).withSweeps(perfect, perfect)
	r.space.Axes.Trained = []string{"Ann", "Bo"}
	r.network = &networkResult{layers: []layerResult{{name: "fc7", missing: 2}}}
	r.unpredicted = []string{"age: it has one value"}
	requireTexts(t, r.cautions(),
		"repeated photos of 1 person, fewer than 10",
		"the cuts are the built-in space's",
		"scored without Ann and Bo",
		"The layer fc7 has no correlation for 2 pairs",
		"Not predicted: age: it has one value.",
		"A result at ceiling has no error")
	if cautions := resultsOf("abc").cautions(); len(cautions) > 0 {
		t.Errorf("got %q", cautions)
	}
}

func TestOnlyThePForTheSweepMakesACorrelationSignificant(t *testing.T) {
	t.Parallel()
	for want, s := range map[string]stats.Significance{
		"significant":                {Observed: 0.3, P: 0.001, PFamily: 0.049},
		"not significant":            {Observed: 0.3, P: 0.001, PFamily: 0.05},
		"significantly below chance": {Observed: 0.1, NullMean: 0.4, PFamily: 0.01},
	} {
		if got := significance(s); got != want {
			t.Errorf("%+v is %s, want %s", s, got, want)
		}
	}
	if got := significance(stats.Significance{PFamily: math.NaN()}); got != "not significant" {
		t.Errorf("a missing p is %s", got)
	}
}

func TestTheSectionsAreThoseOfWhatWasRun(t *testing.T) {
	t.Parallel()
	titles := func(r *results) []string {
		var titles []string
		for _, section := range r.page().Sections {
			titles = append(titles, section.Title)
		}
		return titles
	}
	sweep := sweepOf(1, 2, 1, 1)
	want := []string{"The sweep", "The bands", "Similarity", "The components", "A face with bands removed", "Check the photos", "Methods"}
	if got := titles(resultsOf(tenSamePairs).withSweeps(sweep, sweep)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	r := resultsOf("ab")
	r.ranSpace = false
	r.network = &networkResult{features: "clip.csv", layers: []layerResult{{name: "clip"}}}
	if got := titles(r); !slices.Equal(got, []string{"The network", "Check the photos", "Methods"}) {
		t.Errorf("got %q", got)
	}
}
