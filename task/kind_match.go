package task

import (
	"context"
	"slices"

	"github.com/faceband/faceband/option"
)

// matching shows two photos, and asks whether they are of one person.
type matching struct{}

var sameOrDifferent = question{yes: "same", no: "different", yesLabel: "Same", noLabel: "Different"}

func (matching) About() About {
	const instructions = "You will see two faces at a time. Decide whether they show the same person or two different people.\n\n" +
		"Take the time that you need, and be as accurate as you can.\n"
	own := []AnySetting{Intact, Instructions.WithDefault(instructions)}
	return About{Name: "match", Title: "face-matching", Settings: append(own, sameOrDifferent.settings()...)}
}

func (matching) Build(ctx context.Context, b *Builder) error {
	if b.Recipe.Pairs%2 == 1 {
		return option.Usagef("{pairs} must be even, since half of them are same")
	}
	if err := b.skipUnreadable(ctx, b.Photos); err != nil {
		return err
	}
	choose := b.drawnPairs
	if b.Recipe.List != "" {
		choose = b.listedPairs
	}
	pairs, err := choose(ctx)
	if err != nil {
		return err
	}
	return b.addPairs(ctx, pairs)
}

func (matching) Load(t *Task) error {
	if err := t.readPairs(); err != nil {
		return err
	}
	t.Conditions = nil
	for _, pair := range t.Pairs {
		if !slices.Contains(t.Conditions, pair.Condition) {
			t.Conditions = append(t.Conditions, pair.Condition)
		}
	}
	return nil
}

func (matching) Lists(*Task) int { return 1 }

func (matching) Plan(t *Task, seat Seat) []Trial {
	var plan []Trial
	for _, pair := range t.Pairs {
		left, right := t.Stimuli[pair.A], t.Stimuli[pair.B]
		if seat.Random.IntN(2) == 1 {
			left, right = right, left
		}
		plan = append(plan, Trial{
			Phase:     Test,
			Stimuli:   []Stimulus{left, right},
			Condition: pair.Condition,
			Right:     yesIf(left.Person == right.Person),
		})
	}
	return seat.Shuffled(plan)
}

func (matching) Script(t *Task, trial Trial) Script { return sameOrDifferent.script(t, trial) }

func (matching) Simulate(sitting *Sitting, plan []Trial) []Decision {
	var decisions []Decision
	for _, trial := range plan {
		likeness := sitting.Sees(trial.Stimuli[0], trial.Stimuli[1])
		decisions = append(decisions, decide(likeness, sitting.Criterion))
	}
	return decisions
}

func (matching) Score(t *Task, responses []Scored, names *Names) []Scored {
	return sameOrDifferent.score(t, responses, names)
}

func (matching) Analysis(t *Task) Analysis {
	return Analysis{
		Measures: []Measure{accuracy, speed, sensitivity},
		Columns:  yesNoColumns,
		Judges:   PairByPair,
		Items:    true,
		Methods:  foilMethods(t.Pairs) + displayMethods(t.Settings) + timingMethods + testingMethods,
	}
}

func (matching) Export(t *Task) Export {
	export := sameOrDifferent.export(t)
	export.PicturesPerRow = 2
	return export
}
