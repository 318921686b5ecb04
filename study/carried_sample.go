package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stats"
)

// Spread is how much a measure varies over the photos that are analysed.
type Spread struct {
	Mean, SD float64 // NaN if it is known for under half of them
	// BetweenPeople is the share of its variance that identity explains. It is NaN with too few repeated photos.
	BetweenPeople float64
	// Varies is false for a measure that is unknown or nearly constant, and so explains nothing.
	Varies bool
}

// sample is the columns of the regressions, with a row for each photo that is analysed.
type sample struct {
	terms   [][]float64
	termsOf [measureCount][]int
	// scores has those of shape, and then those of texture.
	scores [][]float64
	// person is nil where identity cannot be told from the photo.
	person []int
}

// leastFreedom is the fewest degrees of freedom that a fit must leave for its share to mean anything.
const leastFreedom = 5

// repeats counts the photos after each person's first. They are the degrees of freedom that identity leaves.
func repeats(people []int) int {
	return len(people) - len(slices.Compact(slices.Sorted(slices.Values(people))))
}

// distinctPhotos chooses the photos to analyse. Where people have repeated photos they are those of the identity shares:
// the first of each picture of a named person. Otherwise they are all different files, so that versions of one picture,
// such as turned or relit ones, can be studied.
func distinctPhotos(photos Photos, design *rsa.Design) []int {
	var places []int
	seen := map[string]bool{}
	for i, person := range firstOfEachPicture(design) {
		if !seen[photos.Hashes[i]] && (person >= 0 || !design.Comparable()) {
			places = append(places, i)
			seen[photos.Hashes[i]] = true
		}
	}
	return places
}

// spreadOf takes the places of some of a design's photos.
func spreadOf(m Measure, measures []Measures, places []int, design *rsa.Design) Spread {
	var values []float64
	var faces []int
	for _, i := range places {
		if value := measures[i][m]; !math.IsNaN(value) {
			values = append(values, value)
			faces = append(faces, faceOf(design, i))
		}
	}
	spread := Spread{Mean: math.NaN(), SD: math.NaN(), BetweenPeople: math.NaN()}
	if len(values) < 2 || 2*len(values) < len(places) {
		return spread
	}
	spread.Mean, spread.SD = stat.MeanStdDev(values, nil)
	if repeats(faces) >= leastFreedom {
		spread.BetweenPeople = stats.BetweenShare(values, faces)
	}
	within := stats.NewRegression(nil, [][]float64{values}, faces).Fit(nil).Variance(0, 1)
	spread.Varies = spread.SD >= leastSpread[m].overall || math.Sqrt(within) >= leastSpread[m].withinPeople
	return spread
}

// faceOf is a number that photos share if they are known to show one person: by name, or as versions of one picture.
func faceOf(design *rsa.Design, photo int) int {
	if person := design.Person[photo]; person >= 0 {
		return person
	}
	return design.People + design.Picture[photo]
}

func newSample(scores []space.Scores, measures []Measures, used []Measure) *sample {
	s := &sample{}
	for _, m := range used {
		for t := range m.terms(0) {
			column := make([]float64, len(measures))
			for i := range column {
				column[i] = m.terms(measures[i][m])[t]
			}
			s.termsOf[m] = append(s.termsOf[m], len(s.terms))
			s.terms = append(s.terms, column)
		}
	}
	for _, part := range space.Parts {
		for k := range scores[0][part] {
			column := make([]float64, len(scores))
			for i := range column {
				column[i] = float64(scores[i][part][k])
			}
			s.scores = append(s.scores, column)
		}
	}
	return s
}

// sourcesOf lists the measures that vary, the groups that have any, and identity if it can be measured.
func sourcesOf(used []Measure, identity bool) []Source {
	var sources []Source
	for _, m := range used {
		sources = append(sources, Source{Name: m.String(), Measures: []Measure{m}})
	}
	for _, group := range measureGroups {
		members := slices.DeleteFunc(slices.Clone(group.Measures), func(m Measure) bool { return !slices.Contains(used, m) })
		if len(members) > 0 {
			sources = append(sources, Source{Name: group.Name, Measures: members})
		}
	}
	if identity {
		sources = append(sources, Source{Name: IdentitySource})
	}
	return sources
}

// fits is the regressions that the shares of some sources come from.
type fits struct {
	nothing, everything stats.Residual
	// only has the fit of each source by itself, and without that of all else.
	only, without []stats.Residual
}

// fit uses the rows that keep accepts.
func (s *sample) fit(sources []Source, keep func(row int) bool) fits {
	regression := func(groupOf func(row int) int) *stats.Regression {
		groups := make([]int, len(s.scores[0]))
		for row := range groups {
			groups[row] = -1
			if keep(row) {
				groups[row] = groupOf(row)
			}
		}
		return stats.NewRegression(s.terms, s.scores, groups)
	}
	pooled := regression(func(int) int { return 0 })
	byPerson := pooled
	if s.person != nil {
		byPerson = regression(func(row int) int { return s.person[row] })
	}
	all := slices.Concat(s.termsOf[:]...)
	f := fits{nothing: pooled.Fit(nil), everything: byPerson.Fit(all)}
	for _, source := range sources {
		if source.Measures == nil {
			f.only = append(f.only, byPerson.Fit(nil))
			f.without = append(f.without, pooled.Fit(all))
			continue
		}
		var own []int
		for _, m := range source.Measures {
			own = append(own, s.termsOf[m]...)
		}
		others := slices.DeleteFunc(slices.Clone(all), func(t int) bool { return slices.Contains(own, t) })
		f.only = append(f.only, pooled.Fit(own))
		f.without = append(f.without, byPerson.Fit(others))
	}
	return f
}

// shares are those of one source in the scores from one place up to another. Each variance is divided by its own
// degrees of freedom, so a source that explains nothing gets about zero, however many terms or people it has.
func (f fits) shares(source, from, to int) (alone, unique float64) {
	total := f.nothing.Variance(from, to)
	alone = 1 - f.only[source].Variance(from, to)/total
	if f.everything.Freedom < leastFreedom {
		return alone, math.NaN()
	}
	return alone, (f.without[source].Variance(from, to) - f.everything.Variance(from, to)) / total
}

// jackknifeGroups deals the rows into groups, of whole people if there are ManyPeople.
func jackknifeGroups(people []string, places []int, seed uint64) (group []int, groups int, ofPeople bool) {
	const mostGroups = 20
	unit, units := rsa.Numbered(pick.At(people, places))
	ofPeople = units >= ManyPeople
	if !ofPeople {
		units = 0
	}
	for row := range unit {
		if !ofPeople || unit[row] < 0 {
			unit[row] = units
			units++
		}
	}
	groups = min(mostGroups, units)
	order := stats.Random(seed, "jackknife", 0).Perm(units)
	for _, u := range unit {
		group = append(group, order[u]%groups)
	}
	return group, groups, ofPeople
}
