package main

import (
	"fmt"
	"math"

	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/routes"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/study"
)

// candidate is one route's setting, and what it does. The routes are independent, so each is measured alone.
type candidate struct {
	route    routes.Route
	settings routes.Settings
	features *conditions[*routes.Features]

	matched       float64
	betweenPeople float64
	turned        []counts
	// These are AUCs, the last two for each of blurs.
	scrambled                 float64
	blurred, scrambledBlurred []float64
}

// counts has each probe's matches with each person.
type counts [][]int

// candidates lists the settings of a route that match about the paper's share of features across 30 degrees.
func (p *pictures) candidates(route routes.Route, points int) (found []candidate) {
	for _, level := range levels[route] {
		c := candidate{route: route, settings: routes.DefaultSettings()}
		c.settings.Scales[route].Level = level
		c.settings.Scales[route].Points = points
		c.features = p.extract(c.settings, route)
		for _, sigma := range sigmasEmb {
			c.settings.Scales[route].SigmaEmb = sigma
			if !c.fitAppearance() {
				continue
			}
			for _, slack := range slacks[route] {
				looser := c
				looser.settings.Scales[route].SigmaApp += slack
				found = append(found, looser.measured())
			}
		}
	}
	return found
}

func (p *pictures) extract(settings routes.Settings, route routes.Route) *conditions[*routes.Features] {
	settings.Scales[1-route] = routes.Scale{Points: 1, MaximaOnly: true} // the cheapest, since it is not used
	one := func(pictures []*photo.Image) (features []*routes.Features) {
		for _, picture := range pictures {
			features = append(features, settings.Extract(picture))
		}
		return features
	}
	each := func(sets [][]*photo.Image) (features [][]*routes.Features) {
		for _, set := range sets {
			features = append(features, one(set))
		}
		return features
	}
	return &conditions[*routes.Features]{
		intact:           one(p.intact),
		scrambled:        one(p.scrambled),
		front:            one(p.front),
		blurred:          each(p.blurred),
		scrambledBlurred: each(p.scrambledBlurred),
		turned:           each(p.turned),
	}
}

// fitAppearance sets σ app, to two decimals. It fails if none matches enough features.
func (c *candidate) fitAppearance() bool {
	scale := &c.settings.Scales[c.route]
	best, least := 0.0, math.Inf(1)
	for hundredths := 5; hundredths <= 100; hundredths++ {
		scale.SigmaApp = float64(hundredths) / 100
		excess := c.matchedShare() - paperMatched[c.route]
		if math.Abs(excess) < least {
			best, least = scale.SigmaApp, math.Abs(excess)
		}
		if excess >= 0 {
			scale.SigmaApp = best
			return true
		}
	}
	return false
}

func (c candidate) matchedShare() float64 {
	matcher := routes.Matcher{Settings: c.settings}
	matches := 0
	for i, front := range c.features.front {
		matches += len(matcher.Match(front, c.features.turned[0][i], c.route))
	}
	return float64(matches) / float64(len(c.features.front)*c.settings.Scales[c.route].Points)
}

func (c candidate) measured() candidate {
	f := c.features
	c.matched = c.matchedShare()
	_, others := c.count(f.intact, f.intact).split()
	for _, count := range others {
		c.betweenPeople += count / float64(len(others))
	}
	for _, turned := range f.turned {
		c.turned = append(c.turned, c.count(f.front, turned))
	}
	auc := func(probes []*routes.Features) float64 { return c.count(f.intact, probes).oldNewAUC() }
	c.scrambled = auc(f.scrambled)
	for k := range blurs {
		c.blurred = append(c.blurred, auc(f.blurred[k]))
		c.scrambledBlurred = append(c.scrambledBlurred, auc(f.scrambledBlurred[k]))
	}
	return c
}

func (c candidate) count(learnt, probes []*routes.Features) counts {
	matcher := routes.Matcher{Settings: c.settings}
	all := make(counts, len(probes))
	for p, probe := range probes {
		for _, person := range learnt {
			all[p] = append(all[p], len(matcher.Match(person, probe, c.route)))
		}
	}
	return all
}

// byPosition counts the matches across 30 degrees by equation 3.
func (c candidate) byPosition(sigma float64) counts {
	c.settings.Embedding = routes.ByPosition
	c.settings.SigmaPosition = sigma
	return c.count(c.features.front, c.features.turned[0])
}

func (c candidate) String() string {
	s := c.settings.Scales[c.route]
	return fmt.Sprintf("%d at level %d, σ app %.2f, σ emb %g, matched %.3f", s.Points, s.Level, s.SigmaApp, s.SigmaEmb, c.matched)
}

func (c counts) split() (own, others []float64) {
	for probe, row := range c {
		for person, count := range row {
			if person == probe {
				own = append(own, float64(count))
			} else {
				others = append(others, float64(count))
			}
		}
	}
	return own, others
}

// oldNewAUC is that of an old/new experiment with 10 targets, in which a probe scores its best match.
func (c counts) oldNewAUC() (auc float64) {
	const targets, splits = 10, 100
	for split := range splits {
		people := stats.Random(1, "targets", split).Perm(len(c))[:2*targets]
		evidence := make([]float64, len(people))
		for k, probe := range people {
			for _, target := range people[:targets] {
				evidence[k] = max(evidence[k], float64(c[probe][target]))
			}
		}
		auc += stats.AUC(evidence[:targets], evidence[targets:]) / splits
	}
	return auc
}

// named is the share of right first choices by both routes.
func named(component, configural counts) (share float64) {
	for probe := range component {
		row := make([]routes.Counts, len(component))
		for person := range row {
			row[person][routes.Both] = component[probe][person] + configural[probe][person]
		}
		share += study.FirstChoice(row, probe, routes.Both) / float64(len(component))
	}
	return share
}
