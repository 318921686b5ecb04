package judgement

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/stats"
)

// Set is judgements of a study's photos. A high value is always more alike.
type Set struct {
	Name string
	Kind Kind
	// Mean has the mean over participants: the share of them who put a pair in one pile or called it the same, or their rating.
	// Of three photos, it is the share of trials in which the third was chosen. For a trait, it is minus the difference in ratings.
	Mean rsa.Target
	// Sums and Judges are the numerator and denominator of each mean.
	Sums         []float64
	Judges       []int32
	Participants []Participant
	// Unused counts the judgements that name a photo which is not in the study, Copies those of one picture
	// against itself or a copy, and Unanswered the rows without a response.
	Unused, Copies, Unanswered int
}

// Participant is one person's judgements. A measure that does not apply is NaN.
type Participant struct {
	Name   string
	Trials int // pairs judged, or photos sorted
	// Pairs has the mean of their responses to each pair, by its index in the set's Mean, in order.
	Pairs []Judged
	// Accuracy is the share of right answers; in a sort, each pair counts as one.
	Accuracy, Hits, FalseAlarms, DPrime, AUC float64
	Piles, MixedPiles                        float64
}

// Judged is the value of one pair.
type Judged struct {
	Pair  int
	Value float32
}

// Join takes the place of each of Photos among the design's photos, or -1, and the names of those.
func (d *Data) Join(places []int, design *rsa.Design, names []string) *Set {
	s := &Set{Name: d.Name, Kind: d.Kind, Unanswered: d.Unanswered}
	s.Mean.Photos = slices.Compact(slices.DeleteFunc(slices.Sorted(slices.Values(places)), func(place int) bool { return place < 0 }))
	n, local := len(s.Mean.Photos), make([]int, len(names))
	for i, place := range s.Mean.Photos {
		s.Mean.Names, local[place] = append(s.Mean.Names, names[place]), i
	}
	sums := make([]float64, rsa.Count(n))
	s.Sums, s.Judges, s.Mean.Values = sums, make([]int32, len(sums)), make([]float32, len(sums))
	for _, session := range d.sessions {
		p := Participant{Name: session.name, Piles: math.NaN(), MixedPiles: math.NaN()}
		var trials []trial
		for _, t := range session.trials {
			if t.a, t.b = int32(places[t.a]), int32(places[t.b]); min(t.a, t.b) >= 0 {
				trials = append(trials, t)
			}
		}
		if p.Trials = len(trials); d.Kind == Sort {
			trials = p.sorted(session.piles, places, design)
		}
		if s.Unused += len(session.trials) + len(session.piles) - p.Trials; p.Trials == 0 {
			continue
		}
		p.score(trials, d.Kind, design)
		for _, t := range trials {
			if design.Picture[t.a] == design.Picture[t.b] {
				s.Copies++
			} else {
				p.Pairs = append(p.Pairs, Judged{rsa.Index(n, local[t.a], local[t.b]), t.value})
			}
		}
		p.Pairs = averaged(p.Pairs)
		for _, j := range p.Pairs {
			sums[j.Pair], s.Judges[j.Pair] = sums[j.Pair]+float64(j.Value), s.Judges[j.Pair]+1
		}
		s.Participants = append(s.Participants, p)
	}
	for i, sum := range sums {
		s.Mean.Values[i] = float32(sum / float64(s.Judges[i]))
	}
	return s
}

// sorted counts the piles, and makes a trial of each pair of the sorted photos.
func (p *Participant) sorted(piles map[int]string, places []int, design *rsa.Design) (trials []trial) {
	photos := slices.DeleteFunc(slices.Sorted(maps.Keys(piles)), func(photo int) bool { return places[photo] < 0 })
	personIn, mixed := map[string]int{}, map[string]bool{}
	for i, a := range photos {
		pile, person := piles[a], design.Person[places[a]]
		if earlier, seen := personIn[pile]; !seen || earlier < 0 {
			personIn[pile] = person
		} else if person >= 0 && person != earlier {
			mixed[pile] = true
		}
		for _, b := range photos[i+1:] {
			t := trial{a: int32(places[a]), b: int32(places[b])}
			if piles[b] == pile {
				t.value = 1
			}
			trials = append(trials, t)
		}
	}
	if p.Trials, p.Piles = len(photos), float64(len(personIn)); design.People > 0 {
		p.MixedPiles = float64(len(mixed))
	}
	return trials
}

func (p *Participant) score(trials []trial, kind Kind, design *rsa.Design) {
	var values [2][]float64 // of same-person and of different-person trials
	var yes [2]float64
	for _, t := range trials {
		if a, b := design.Person[t.a], design.Person[t.b]; min(a, b) >= 0 {
			k := min(1, max(a, b)-min(a, b))
			values[k], yes[k] = append(values[k], float64(t.value)), yes[k]+float64(t.value)
		}
	}
	same, different := float64(len(values[0])), float64(len(values[1]))
	p.AUC, p.Accuracy, p.Hits, p.FalseAlarms, p.DPrime = stats.AUC(values[0], values[1]), math.NaN(), math.NaN(), math.NaN(), math.NaN()
	if kind.SaysSame() {
		p.Accuracy, p.Hits, p.FalseAlarms = (yes[0]+different-yes[1])/(same+different), yes[0]/same, yes[1]/different
		p.DPrime, _ = stats.YesNo(yes[0], same, yes[1], different)
	}
}

func averaged(all []Judged) []Judged {
	slices.SortStableFunc(all, func(a, b Judged) int { return cmp.Compare(a.Pair, b.Pair) })
	means := all[:0]
	for i := 0; i < len(all); {
		first, sum := i, 0.0
		for ; i < len(all) && all[i].Pair == all[first].Pair; i++ {
			sum += float64(all[i].Value)
		}
		means = append(means, Judged{all[first].Pair, float32(sum / float64(i-first))})
	}
	return means
}
