package judged

import (
	"fmt"
	"math"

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
	text := fmt.Sprintf("%s holds %s data from %s, on %s.", t.Name, set.Kind, participants(set), photos)
	text += performance(set)
	hasBothKindsOfPair := len(t.Results) == 3
	if hasBothKindsOfPair && set.Kind != judgement.Rating {
		text += fmt.Sprintf(" The share who took a pair for one person was %s for same-person pairs and %s for different-person pairs.",
			report.Correlation(t.Results[rsa.Within].Mean), report.Correlation(t.Results[rsa.Between].Mean))
	}
	if left := leftOut(t); len(left) > 0 {
		text += " The correlations leave out " + prose.List(left) + "."
	}
	return text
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

func (s spread) sem() string { return report.Decimal(s.sd/math.Sqrt(float64(s.n)), 1) }

func performance(set *judgement.Set) string {
	piles := spreadOf(set, func(p judgement.Participant) float64 { return p.Piles })
	mixed := spreadOf(set, func(p judgement.Participant) float64 { return p.MixedPiles })
	accuracy := spreadOf(set, func(p judgement.Participant) float64 { return p.Accuracy })
	switch {
	case piles.n > 0:
		text := fmt.Sprintf(" They made %s piles (SEM %s)", report.Decimal(piles.mean, 1), piles.sem())
		if mixed.n > 0 {
			text += fmt.Sprintf(", of which %s (SEM %s) held more than one person", report.Decimal(mixed.mean, 1), mixed.sem())
		}
		return text + "."
	case accuracy.n > 0:
		return fmt.Sprintf(" They were right in %s%% of trials (SD %s).",
			report.Decimal(100*accuracy.mean, 1), report.Decimal(100*accuracy.sd, 1))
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
