package replicatecmd

import (
	"fmt"
	"math"
	"strconv"

	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

// The paper's early components, and the band after them that its experiments reach.
var (
	earlyBand  = space.Band{First: 1, Last: study.EarlyComponents}
	middleBand = space.Band{First: 9, Last: 16}
)

// meaning has the conclusions that the paper draws from all its figures, and tests in none.
func (s bandStudy) meaning() topic {
	t := topic{
		figure: "Discussion",
		title:  "what the components carry",
		text:   "The paper infers these claims from its results, and does not measure them. The tests are ours.",
		pictures: []picture{{
			from: s.analysis, name: "carries", title: "What each component carries",
			caption: "How much of each component's variance is explained by what was measured in each photo, and by who it shows.",
		}},
	}
	for _, part := range space.Parts {
		t.claims = append(t.claims, s.ambient(part))
	}
	for _, part := range space.Parts {
		t.claims = append(t.claims, s.narrow(part))
	}
	return t
}

func (s bandStudy) carried(part space.Part, band space.Band, measure string) row {
	return s.row("carries_bands.csv", where{
		"model": part.String(), "first": strconv.Itoa(band.First), "last": strconv.Itoa(band.Last), "measure": measure,
	})
}

func (s bandStudy) ambient(part space.Part) claim {
	c := claim{
		text:      fmt.Sprintf("The early %s components carry pose and light, and those after them identity", part),
		published: "early dimensions are said to reflect ambient changes such as viewpoint or lighting. No figure is given.",
		point:     point{clause: "the early components carry pose and light", scope: "in " + part.String()},
	}
	const ambient, identity = "pose_and_light", "identity"
	var blocked *obstacle
	if !s.carried(part, middleBand, ambient).exists() || !s.carried(part, middleBand, identity).exists() {
		blocked = untestable("It takes 15 photos or more, in which pose or light varies.")
	}
	share := func(band space.Band, measure string) estimate {
		return s.carried(part, band, measure).estimate("alone").times(100)
	}
	lead := func(band space.Band, ahead, behind estimate, wording string) test {
		label := fmt.Sprintf(wording+", a lead† of", band, percent.format(ahead.value), percent.format(behind.value))
		return points.effect(label, ahead.minus(behind))
	}
	return s.judge(c, blocked,
		lead(earlyBand, share(earlyBand, ambient), share(earlyBand, identity), "in %v pose and light explain %s%% and identity %s%%"),
		lead(middleBand, share(middleBand, identity), share(middleBand, ambient), "in %v identity explains %s%% and pose and light %s%%"))
}

// narrow asks that at least half of the best d′ is lost with the band. Component numbers differ between spaces, so the band
// may end twice as late as the last that the paper removed.
func (s bandStudy) narrow(part space.Part) claim {
	end := 2 * middleBand.Last
	c := claim{
		text: fmt.Sprintf("In %s, identity lies in a narrow band", part),
		published: "naming suffered without components 5-12, and not without 13-16. " +
			fmt.Sprintf("Our test allows a later band: at least half of the best d′ must be lost without the first %d.", end),
		point: point{clause: "identity lies in a narrow band", scope: "in " + part.String()},
	}
	best := s.band(part).estimate("dprime")
	var blocked *obstacle
	if carried := dPrime.effect("d′ at the best cut is", best); carried.verdict != replicates {
		blocked = untestable("No identity is shown in %s (%s), so there is no band to measure.", part, carried.words)
	}
	label := fmt.Sprintf("without the first %d, the share† of d′ that is left is", end)
	return s.judge(c, blocked, percent.between(label, s.step(part, end).percentOf(best), math.Inf(-1), 50)).
		remark("Equal weights, with nothing removed, differ from the best cut by %s in d′.", dPrime.words(s.difference(part.String(), "control")))
}
