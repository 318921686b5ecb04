package study

import (
	"cmp"
	"context"
	"slices"

	"github.com/faceband/faceband/routes"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/work"
)

// Activations has, for each probe, the activation of each person's identification unit.
type Activations [][]routes.Counts

// Activate shows every probe to every unit. A probe that is nil gets no row. rotations may be nil, or has each probe's.
func Activate(ctx context.Context, pool work.Pool, settings routes.Settings, units []routes.Unit, probes []*routes.Features, rotations []int) (Activations, error) {
	all := make(Activations, len(probes))
	return all, pool.Each(ctx, "Matching", len(probes), func(p int) error {
		matcher := routes.Matcher{Settings: settings}
		if rotations != nil {
			matcher.Rotation = rotations[p]
		}
		for u := 0; probes[p] != nil && u < len(units); u++ {
			all[p] = append(all[p], matcher.Activation(units[u], probes[p]))
		}
		return nil
	})
}

// FirstChoice is the share of a win that a person's unit gets: 1 if it is the most active, and less in a tie.
func FirstChoice(activations []routes.Counts, person int, route routes.Route) float64 {
	tied := 0.0
	for _, counts := range activations {
		if counts[route] > activations[person][route] {
			return 0
		} else if counts[route] == activations[person][route] {
			tied++
		}
	}
	return 1 / tied
}

// OldNew is an experiment in which some people are learnt, and as many others are new.
type OldNew struct {
	People, Targets int
	splits          [][]int // the targets, and then the distractors
	draws           [][]float64
	ceiling         ceiling
}

// NewOldNew draws the splits. There must be at least twice as many people as targets.
func NewOldNew(people, targets, splits int, seed uint64) *OldNew {
	e := &OldNew{People: people, Targets: targets}
	// Each person is once old and once new, however many splits there are.
	e.ceiling = ceiling{comparisons: float64(people * (people - 1)), bound: stats.CeilingBound(people, people)}
	for s := range splits {
		e.splits = append(e.splits, stats.Random(seed, "targets", s).Perm(people)[:2*targets])
	}
	for b := range Resamples {
		random, counts := stats.Random(seed, "resample", b), make([]float64, people)
		for range people {
			counts[random.IntN(people)]++
		}
		e.draws = append(e.draws, counts)
	}
	return e
}

// Recognition is how well a route tells old from new.
type Recognition struct {
	Estimate
	// Criterion is z(hits) - z(false alarms), with each half of the splits judged by the criterion that suits the other best.
	Criterion float64
}

// Score takes a probe of each person. A probe's evidence is the highest activation among the targets' units.
func (e *OldNew) Score(activations Activations, route routes.Route) (r Recognition) {
	type pair struct{ target, distractor int }
	type tally struct {
		pair
		wins, count float64
	}
	var tallies []tally
	places, evidence := map[pair]int{}, [2][2][]int{} // by half of the splits, then old and new
	for s, split := range e.splits {
		strengths := make([]int, len(split))
		for k, probe := range split {
			for _, target := range split[:e.Targets] {
				strengths[k] = max(strengths[k], activations[probe][target][route])
			}
			evidence[s%2][k/e.Targets] = append(evidence[s%2][k/e.Targets], strengths[k])
		}
		for k := range e.Targets * e.Targets {
			old, fresh := k/e.Targets, e.Targets+k%e.Targets
			p := pair{split[old], split[fresh]}
			if _, seen := places[p]; !seen {
				places[p], tallies = len(tallies), append(tallies, tally{pair: p})
			}
			tallies[places[p]].wins += float64(cmp.Compare(strengths[old], strengths[fresh])+1) / 2
			tallies[places[p]].count++
		}
	}
	auc := func(weights []float64) float64 {
		var wins, count float64
		for _, t := range tallies {
			weight := weights[t.target] * weights[t.distractor]
			wins, count = wins+weight*t.wins, count+weight*t.count
		}
		return wins / count
	}
	comparisons := e.ceiling.comparisons
	r.AUC = auc(slices.Repeat([]float64{1}, e.People))
	r.DPrime = stats.DPrime(r.AUC, comparisons)
	for _, draw := range e.draws {
		r.replicates = append(r.replicates, stats.DPrime(auc(draw), comparisons))
	}
	r.Interval = e.ceiling.open(r.AUC, stats.Percentiles(r.replicates, e.People))
	r.Criterion = e.criterion(evidence)
	return r
}

// criterion counts each person once as old and once as new in the log-linear correction, however many splits there are.
func (e *OldNew) criterion(evidence [2][2][]int) float64 {
	rate := func(strengths []int, least int) (share float64) {
		for _, strength := range strengths {
			if strength >= least {
				share++
			}
		}
		return share / float64(len(strengths))
	}
	var hits, falseAlarms float64
	for half, own := range evidence {
		other := evidence[1-half]
		// The middle of the criteria that do equally well.
		merit := func(least int) float64 { return rate(other[0], least) - rate(other[1], least) }
		first := best(slices.Max(other[0])+2, merit)
		last := first
		for last <= slices.Max(other[0]) && merit(last+1) == merit(first) {
			last++
		}
		hits, falseAlarms = hits+rate(own[0], (first+last)/2)/2, falseAlarms+rate(own[1], (first+last)/2)/2
	}
	n := float64(e.People)
	dPrime, _ := stats.YesNo(hits*n, n, falseAlarms*n, n)
	return dPrime
}

// RoutePairs gives each pair of pictures its score on each route.
func RoutePairs(ctx context.Context, pool work.Pool, settings routes.Settings, names []string, features []*routes.Features) (pairs [2]rsa.Pairs, err error) {
	n := len(names)
	for route := range pairs {
		pairs[route] = rsa.Pairs{Names: names, Values: make([]float32, rsa.Count(n))}
	}
	return pairs, pool.Each(ctx, "Matching", n, func(i int) error {
		matcher := routes.Matcher{Settings: settings}
		for j := i + 1; j < n; j++ {
			counts := matcher.Count(features[i], features[j])
			for _, route := range routes.Routes {
				pairs[route].Values[rsa.Index(n, i, j)] = float32(settings.Score(counts, route))
			}
		}
		return nil
	})
}
