package judged

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/judgement"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/study"
)

// Describe says in a paragraph who judged what, how well they did, and what the correlations leave out.
func Describe(t *study.Target) string {
	set := t.Judgements
	photos := prose.Count(len(set.Mean.Photos), "photo")
	sentences := []string{fmt.Sprintf("The %s data in %s come from %s, on %s.", set.Kind, t.Name, participants(set), photos)}
	sentences = append(sentences, Performance(set), Pairs(t))
	if left := leftOut(t); len(left) > 0 {
		sentences = append(sentences, "The correlations leave out "+prose.List(left)+".")
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

// Pairs says how often each kind of pair was taken for one person. It is empty for ratings, and without both kinds.
func Pairs(t *study.Target) string {
	hasBothKindsOfPair := len(t.Results) == 3
	if !hasBothKindsOfPair || !t.Judgements.Kind.SaysSame() {
		return ""
	}
	return fmt.Sprintf("Averaged over pairs, the share of participants who took two photos for one person was %s for same-person pairs "+
		"and %s for different-person pairs.", report.Correlation(t.Results[rsa.Within].Mean), report.Correlation(t.Results[rsa.Between].Mean))
}

func participants(set *judgement.Set) string {
	all := set.Participants
	if len(all) == 1 {
		return "1 participant (" + all[0].Name + ")"
	}
	return fmt.Sprintf("%s (%s to %s)", prose.Count(len(all), "participant"), all[0].Name, all[len(all)-1].Name)
}

// spread is a measure over the participants who have it.
type spread struct {
	n        int
	mean, sd float64
}

func spreadOf(set *judgement.Set, measure func(judgement.Participant) float64) spread {
	var values []float64
	for _, p := range set.Participants {
		if x := measure(p); !math.IsNaN(x) {
			values = append(values, x)
		}
	}
	mean, sd := stat.MeanStdDev(values, nil)
	return spread{n: len(values), mean: mean, sd: sd}
}

// aside gives a measure of the spread in brackets. It is empty for one participant.
func (s spread) aside(name string, value float64) string {
	if s.n < 2 {
		return ""
	}
	return fmt.Sprintf(" (%s = %s)", name, report.Decimal(value, 1))
}

func (s spread) sem() string { return s.aside("SEM", s.sd/math.Sqrt(float64(s.n))) }

// Performance says how many piles the participants made, or how often they were right. It is empty for ratings.
func Performance(set *judgement.Set) string {
	piles := spreadOf(set, func(p judgement.Participant) float64 { return p.Piles })
	mixed := spreadOf(set, func(p judgement.Participant) float64 { return p.MixedPiles })
	accuracy := spreadOf(set, func(p judgement.Participant) float64 { return p.Accuracy })
	switch {
	case piles.n > 0:
		text := fmt.Sprintf("On average, participants made %s piles%s", report.Decimal(piles.mean, 1), piles.sem())
		if mixed.n > 0 {
			text += fmt.Sprintf(", of which %s%s held more than one person", report.Decimal(mixed.mean, 1), mixed.sem())
		}
		return text + "."
	case accuracy.n > 0:
		return fmt.Sprintf("On average, participants were right in %s%% of trials%s.",
			report.Decimal(100*accuracy.mean, 1), accuracy.aside("SD", 100*accuracy.sd))
	}
	return ""
}

func leftOut(t *study.Target) []string {
	var left []string
	add := func(count int, noun, which string) {
		if count > 0 {
			left = append(left, prose.Count(count, noun)+" "+which)
		}
	}
	if len(t.Results) > 0 {
		add(t.Results[len(t.Results)-1].Missing, "pair", "that nobody judged")
	}
	add(t.Judgements.Unanswered, "row", "without a response")
	add(t.Judgements.Unused, "judgement", "of photos that are not in the study")
	add(t.Judgements.Copies, "judgement", "of one picture against itself or a copy")
	return left
}
