package replicatecmd

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

// The paper's early components and its band. middleBand is as wide, and follows the built-in space's cut.
var (
	earlyBand  = space.Band{First: 1, Last: study.EarlyComponents}
	paperBands = []space.Band{{First: 5, Last: 8}, {First: 9, Last: 12}}
	middleBand = space.Band{First: 9, Last: 16}
)

// meaning has the conclusions that the paper draws from all its figures, and tests in none.
func (s bandStudy) meaning() topic {
	t := topic{
		figure: "Discussion",
		title:  "what the components carry",
		text: "The paper infers these claims from its results, so the tests are ours. They ask what the photos hold; whether people " +
			"rely on a band is the question of figure 8. Pose is measured from the same points as shape, and light from the same " +
			"pixels as texture, so a share near 100% says what a component is, and is no independent check. " +
			"Shares overlap where people differ in their pose or light, so they can add up to more than 100%.",
		pictures: []picture{{
			from: s.analysis, name: "carries", title: "What each component carries",
			caption: "How much of each component's variance is explained by what was measured in each photo, and by who it shows.",
		}},
	}
	for _, part := range space.Parts {
		t.claims = append(t.claims, s.early(part), s.middle(part))
	}
	for _, part := range space.Parts {
		t.claims = append(t.claims, s.narrow(part))
	}
	return t
}

// The measures of carries_bands.csv that the claims compare.
const (
	poseAndLight = "pose_and_light"
	whoItShows   = "identity"
)

// carried is the per cent of a band's variance that a measure explains. An adjusted share below zero is none.
func (s bandStudy) carried(part space.Part, band space.Band, measure string) estimate {
	share := s.row("carries_bands.csv", where{
		"model": part.String(), "first": strconv.Itoa(band.First), "last": strconv.Itoa(band.Last), "measure": measure,
	}).estimate("alone")
	return estimate{value: max(0, share.value), low: max(0, share.low), high: max(0, share.high)}.times(100)
}

// needShares is nil if the study could measure them all.
func needShares(shares ...estimate) *obstacle {
	if slices.ContainsFunc(shares, func(e estimate) bool { return !e.isKnown() }) {
		return untestable("It takes %d photos or more, in which pose or light varies. For identity, several must repeat a person.",
			study.LeastToExplain)
	}
	return nil
}

// early needs no names.
func (s bandStudy) early(part space.Part) claim {
	c := claim{
		text:      fmt.Sprintf("The first four %s components are mostly pose and light", part),
		published: "early dimensions are said to reflect ambient changes such as viewpoint or lighting. No figure is given.",
		point:     point{clause: "the early components are mostly pose and light", scope: "in " + part.String()},
	}
	ambient, identity := s.carried(part, earlyBand, poseAndLight), s.carried(part, earlyBand, whoItShows)
	c = c.judged(cmp.Or(s.blocked, needShares(ambient)), percent.between("pose and light explain", ambient, 50, math.Inf(1)))
	if !identity.isKnown() {
		return c
	}
	return c.remark("Identity explains %s.", percent.words(identity))
}

func (s bandStudy) middle(part space.Part) claim {
	c := claim{
		text: fmt.Sprintf("The %s components %v carry identity more than pose and light", part, middleBand),
		published: "an intermediate band, 5-12 in its space, is said to hold the code for identity. " +
			"We test a band as wide, which starts after the built-in space's cut of 8.",
	}
	ambient, identity := s.carried(part, middleBand, poseAndLight), s.carried(part, middleBand, whoItShows)
	label := fmt.Sprintf("identity explains %s%% and pose and light %s%%, a lead† of",
		percent.format(identity.value), percent.format(ambient.value))
	c = s.judge(c, needShares(ambient, identity), points.effect(label, identity.minus(ambient)))
	for _, band := range paperBands {
		c = c.remark("In %v they explain %s%% and %s%%.", band,
			percent.format(s.carried(part, band, whoItShows).value), percent.format(s.carried(part, band, poseAndLight).value))
	}
	return c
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
	if !(best.low >= dPrime.least) { // a share of a d′ near zero has no bounds
		blocked = untestable("Too little identity is shown in %s (d′ at %s is %s) to measure a band.", part, s.cutName(), dPrime.words(best))
	}
	label := fmt.Sprintf("without the first %d, the share† of d′ that is left is", end)
	return s.judge(c, blocked, percent.between(label, s.step(part, end).percentOf(best), math.Inf(-1), 50)).
		remark("Weighting all components equally, in place of the cut, changes d′ by %s.", dPrime.words(s.difference(part.String(), "control")))
}
