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
		Cut:      study.Cut{Estimate: within(cut), Removed: 1},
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
		"the first 1 shape component and the first 1 texture component.": resultsOf(tenSamePairs).withSweeps(rising, rising),
		"clearer without the first 1 texture component.":                 resultsOf(tenSamePairs).withSweeps(flat, rising),
		"told apart by shape, but removing":                              resultsOf(tenSamePairs).withSweeps(flat, chance),
		"Neither shape nor texture":                                      resultsOf(tenSamePairs).withSweeps(chance, risingToChance),
		"With only 9 same-person pairs":                                  resultsOf(nineSamePairs).withSweeps(rising, rising),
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
		"Texture: with all components, d′ is 0.50 [0.30, 0.70]. Without the first 1 it is 1.00 [0.80, 1.20], which is higher. "+
			"Without the first 2 it falls to 0.30, so late components still carry some identity. "+
			"Giving every component equal weight, with none removed, gives 1.50: better than the cut.",
		"Shape: with all components, d′ is −0.10 [−0.30, 0.10]. No cut does better. Without the first 2 it rises to 0.15. "+
			"Giving every component equal weight, with none removed, gives −0.50: worse than the cut.")
	requireTexts(t, resultsOf(nineSamePairs).withSweeps(peaked, peaked).findings(),
		"which is not clearly different. Without the first 2 it is 0.30. ", "not clearly different from the cut.")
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
		"(ceiling) made no error")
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
