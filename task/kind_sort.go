package task

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/option"
)

// sorting is the card sort: one trial, in which all photos are put into piles, a pile for each person.
type sorting struct{}

const (
	minCards = 3
	maxCards = 200
)

func (sorting) About() About {
	const instructions = "You will see photos of faces. Sort them into piles, so that each pile holds the photos of one person.\n\n" +
		"Make as many or as few piles as you think right. Drag a photo onto a pile, or choose the photo and then the pile.\n"
	return About{
		Name:           "sort",
		Title:          "card-sorting",
		PeopleOptional: true,
		Settings:       []AnySetting{Instructions.WithDefault(instructions), Background.WithDefault("#e4e7ea")},
		Lacks: []Lack{
			{
				Settings: slices.Concat(timingSettings, practiceSettings, blockSettings, []AnySetting{ExposureMS, excludeSecondLooks}),
				Because:  "a sort is one trial, in which all photos stay until it is done",
			},
			{Settings: faceSizeSettings, Because: "participants enlarge and shrink the cards as they need"},
			{
				Settings: []AnySetting{attentionChecks, excludeFailedChecks, excludeLostOver, excludeAccuracyBelow},
				Because:  "a sort is one trial, without one right answer",
			},
		},
	}
}

func (sorting) Build(ctx context.Context, b *Builder) error {
	if n := len(b.Photos.Usable()); n > maxCards {
		return option.Errorf("a sort takes up to %d photos, and there are %d; choose some with {where}", maxCards, n)
	}
	return b.CopyAll(ctx)
}

func (sorting) Load(t *Task) error {
	if n := len(t.Stimuli); n < minCards || n > maxCards {
		return t.errorf("a sort takes from %d to %d photos, and has %d", minCards, maxCards, n)
	}
	return nil
}

func (sorting) Lists(*Task) int { return 1 }

func (sorting) Plan(t *Task, seat Seat) []Trial {
	order := seat.Random.Perm(len(t.Stimuli))
	return []Trial{{Phase: Test, Stimuli: pick.At(t.Stimuli, order)}}
}

func (sorting) Script(t *Task, trial Trial) Script {
	return Script{
		Screens: []Screen{{Pictures: allPictures(trial), Timed: true}},
		Reply:   Reply{By: ByPiles, Question: t.Say("sort_by_person")},
	}
}

func (sorting) Simulate(sitting *Sitting, plan []Trial) []Decision {
	var piles []int
	cards := plan[0].Stimuli
	for _, card := range cards {
		piles = append(piles, pileFor(sitting, card, cards, piles))
	}
	return []Decision{{Response: Response{Piles: piles}, Margin: math.Inf(1)}}
}

// pileFor is the pile that a card is most like on average, or a new one. piles has those of the cards that are sorted already.
func pileFor(sitting *Sitting, card Stimulus, cards []Stimulus, piles []int) int {
	if len(piles) == 0 {
		return 1
	}
	fresh := slices.Max(piles) + 1
	sums := make([]float64, fresh)
	counts := make([]float64, fresh)
	for other, pile := range piles {
		sums[pile] += sitting.Sees(card, cards[other])
		counts[pile]++
	}
	chosen := fresh
	most := sitting.Criterion
	for pile := 1; pile < fresh; pile++ {
		if mean := sums[pile] / counts[pile]; mean > most {
			chosen = pile
			most = mean
		}
	}
	return chosen
}

// Score gives each card a row. What is said is its pile, which is correct if it holds nobody else.
func (sorting) Score(_ *Task, responses []Scored, _ *Names) []Scored {
	var cards []Scored
	for _, sort := range responses {
		for k, stimulus := range sort.Stimuli {
			card := sort
			card.Stimuli = []Stimulus{stimulus}
			card.Condition = stimulus.Condition
			card.Said = strconv.Itoa(sort.Piles[k])
			card.Correct = holdsOnly(sort, sort.Piles[k], stimulus.Person)
			cards = append(cards, card)
		}
	}
	return cards
}

func holdsOnly(sort Scored, pile int, person string) bool {
	for k, card := range sort.Stimuli {
		if sort.Piles[k] == pile && card.Person != person {
			return false
		}
	}
	return true
}

func (sorting) Analysis(t *Task) Analysis {
	return Analysis{
		Judges: InPiles,
		Methods: fmt.Sprintf("Each sorted %s, in a random order, into as many piles as they wished. "+
			"The two kinds of pair were compared by a paired t test over participants.", prose.Count(len(t.Stimuli), "photo")),
	}
}

func (sorting) Export(*Task) Export { return Export{Rounds: 1, PicturesPerRow: 1} }
