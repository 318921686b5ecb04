package study

import (
	"context"
	"math"
	"slices"

	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/work"
)

// LeastToExplain is the fewest photos in which components are explained. All measures together take eight terms.
const LeastToExplain = 15

// Carried is how much of each component the measures and identity explain.
type Carried struct {
	// Photos counts those analysed.
	Photos  int
	Spreads [measureCount]Spread
	// Sources leaves out what cannot be measured, and what does not vary. It may be empty.
	Sources []Source
	// Components and Bands have, for each part, a share for each of the Sources.
	Components [2][][]ComponentShare
	Bands      [2][]BandShares
	// General is true where the intervals come from leaving out people, and not photos.
	General bool
}

// ComponentShare is how much of one component's variance in these photos a source explains, as adjusted R².
type ComponentShare struct {
	// Alone is the source by itself. Sources overlap, so these do not add up.
	Alone float64
	// Unique is what it adds to all other measures and identity. It is NaN with too few photos.
	Unique float64
	// P and PUnique are the F tests of the two, which take the photos to be independent.
	P, PUnique float64
}

// BandShares has each source's share of the summed variance of a band.
type BandShares struct {
	space.Band
	Alone, Unique []Share
}

// Share is a share of variance with its interval.
type Share struct {
	Value float64
	stats.Interval
}

// Place is that of a source among the Sources, or -1.
func (c *Carried) Place(name string) int {
	return slices.IndexFunc(c.Sources, func(s Source) bool { return s.Name == name })
}

// Alone is a source's share of a band, if both were analysed.
func (c *Carried) Alone(part space.Part, band space.Band, source string) (share Share, found bool) {
	at := slices.IndexFunc(c.Bands[part], func(b BandShares) bool { return b.Band == band })
	place := c.Place(source)
	if at < 0 || place < 0 {
		return Share{}, false
	}
	return c.Bands[part][at].Alone[place], true
}

// Explain regresses every component on the photos' measures, and on their people. It returns nil for too few photos.
func Explain(ctx context.Context, pool work.Pool, photos Photos, design *rsa.Design, measures []Measures, seed uint64) (*Carried, error) {
	places := distinctPhotos(photos, design)
	c := &Carried{}
	var used []Measure
	for _, m := range AllMeasures {
		c.Spreads[m] = spreadOf(m, measures, places, design)
		if c.Spreads[m].Varies {
			used = append(used, m)
		}
	}
	places = slices.DeleteFunc(places, func(i int) bool {
		return slices.ContainsFunc(used, func(m Measure) bool { return math.IsNaN(measures[i][m]) })
	})
	c.Photos = len(places)
	if c.Photos < LeastToExplain {
		return nil, nil
	}

	data := newSample(pick.At(photos.Scores, places), pick.At(measures, places), used)
	people := pick.At(design.Person, places)
	if design.Comparable() && repeats(people) >= leastFreedom {
		data.person = people
	}
	c.Sources = sourcesOf(used, data.person != nil)
	group, groups, general := jackknifeGroups(photos.People, places, seed)
	c.General = general
	all := make([]fits, groups+1) // the last leaves out no group
	err := pool.Each(ctx, "", len(all), func(leftOut int) error {
		all[leftOut] = data.fit(c.Sources, func(row int) bool { return group[row] != leftOut })
		return nil
	})
	if err != nil {
		return nil, err
	}

	first := 0
	for _, part := range space.Parts {
		components := photos.Space.Models[part].Components()
		for k := range components {
			c.Components[part] = append(c.Components[part], componentShares(all[groups], first+k))
		}
		for _, band := range bandsOf(components) {
			c.Bands[part] = append(c.Bands[part], bandShares(all[groups], all[:groups], band, first))
		}
		first += components
	}
	return c, nil
}

func componentShares(whole fits, score int) []ComponentShare {
	var shares []ComponentShare
	for source, fit := range whole.only {
		alone, unique := whole.shares(source, score, score+1)
		shares = append(shares, ComponentShare{
			Alone:   alone,
			Unique:  unique,
			P:       fit.PAgainst(whole.nothing, score),
			PUnique: whole.everything.PAgainst(whole.without[source], score),
		})
	}
	return shares
}

// bandShares takes the place among the scores at which the band's part starts.
func bandShares(whole fits, jackknife []fits, band space.Band, first int) BandShares {
	from, to := first+band.First-1, first+band.Last
	shares := BandShares{Band: band}
	for source := range whole.only {
		alones := make([]float64, len(jackknife))
		uniques := make([]float64, len(jackknife))
		for g, f := range jackknife {
			alones[g], uniques[g] = f.shares(source, from, to)
		}
		alone, unique := whole.shares(source, from, to)
		shares.Alone = append(shares.Alone, shareOf(alone, alones))
		shares.Unique = append(shares.Unique, shareOf(unique, uniques))
	}
	return shares
}

func shareOf(value float64, jackknife []float64) Share {
	interval := stats.Jackknife(value, jackknife)
	interval.High = min(1, interval.High)
	return Share{Value: value, Interval: interval}
}
