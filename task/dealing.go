package task

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/stats"
)

// This file serves designs with more pairs or triplets of pictures than one participant can judge.

// mostCombined is the most pictures of which every pair or triplet is a trial.
const mostCombined = 200

// mostExportedHands bounds the lists of an export.
const mostExportedHands = 100

// deck is all the sets of one size that can be made within some groups of stimuli. Each participant is dealt a hand of them.
type deck struct {
	groups [][]Stimulus
	size   int
	// most is the size of a hand, where there are that many sets.
	most int
}

func (d deck) setsIn(group []Stimulus) int {
	if len(group) < d.size {
		return 0
	}
	return combin.Binomial(len(group), d.size)
}

func (d deck) sets() int {
	n := 0
	for _, group := range d.groups {
		n += d.setsIn(group)
	}
	return n
}

func (d deck) hand() int { return min(d.most, d.sets()) }

// hands is how many participants it takes to see every set.
func (d deck) hands() int { return (d.sets() + d.hand() - 1) / d.hand() }

func (d deck) set(number int) []Stimulus {
	for _, group := range d.groups {
		if number < d.setsIn(group) {
			return pick.At(group, combin.IndexToCombination(nil, number, len(group), d.size))
		}
		number -= d.setsIn(group)
	}
	return nil
}

// deal gives successive participants successive hands, and shuffles the deck anew when it is used up. So no set comes twice
// in a hand, and all are judged about equally often.
func (d deck) deal(t *Task, seat Seat) []Trial {
	order := stats.Random(Seed.In(t.Settings), "deck", seat.Round/d.hands()).Perm(d.sets())
	first := seat.Round % d.hands() * d.hand()
	trials := make([]Trial, d.hand())
	for k := range trials {
		set := d.set(order[(first+k)%len(order)])
		trials[k] = Trial{Phase: Test, Stimuli: pick.At(set, seat.Random.Perm(d.size)), Condition: onlyCondition}
	}
	return seat.Shuffled(trials)
}

func (d deck) check(t *Task) error {
	if slices.ContainsFunc(d.groups, func(group []Stimulus) bool { return len(group) > mostCombined }) {
		return t.errorf("at most %d pictures can be combined with each other", mostCombined)
	}
	if d.sets() == 0 {
		return t.errorf("a trial needs %d pictures that can be shown together", d.size)
	}
	return nil
}

// checkCombinable refuses too many photos before they are copied.
func (b *Builder) checkCombinable() error {
	if n := len(b.Photos.Usable()); n > mostCombined {
		return option.Errorf("at most %d photos can be combined with each other, and there are %d; "+
			"choose some with {where}", mostCombined, n)
	}
	return nil
}

// methods takes the name of a set, such as "pair".
func (d deck) methods(noun string) string {
	if d.hands() == 1 {
		return fmt.Sprintf("Each participant saw every %s (%s in all), with positions at random. ", noun, prose.Number(d.sets()))
	}
	return fmt.Sprintf("Each participant saw %s of the %s, with positions at random. These were dealt out at random, "+
		"so that every %s covered them all. ",
		prose.Number(d.hand()), prose.Count(d.sets(), noun), prose.Count(d.hands(), "successive participant"))
}

func (d deck) export() Export {
	return Export{Rounds: min(d.hands(), mostExportedHands), PicturesPerRow: d.size}
}
