package task

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/stats"
)

// naming shows each person once, in one condition, and asks who they are, as Andrews et al. (2023) did.
// A familiarity check may follow, with other photos.
type naming struct{}

var familiarOrNot = question{yes: "familiar", no: "unfamiliar", yesLabel: "Familiar", noLabel: "Unfamiliar"}

const (
	namingInstructions = "You will see faces, one at a time. Some have been altered. " +
		"Decide whether you know the person, as quickly and as accurately as you can.\n"
	typingInstructions = "\nIf you do, you will be asked for their name. " +
		"If it escapes you, describe them so that nobody else could be meant.\n"
	checkInstructions = "Now you will see other photos, which have not been altered. " +
		"Again, say whether you know each person. There is no hurry.\n"
)

func (naming) About() About {
	own := []AnySetting{
		Intact,
		Instructions.WithDefault(namingInstructions),
		NextInstructions.WithComment("Before the familiarity check, if there is one.").WithDefault(checkInstructions),
		typedNames,
		factors,
	}
	return About{Name: "naming", Settings: append(own, familiarOrNot.settings()...), NeedsPeople: true, Condition: crossedLevels}
}

func crossedLevels(settings Settings, cell func(column string) string) string {
	return cmp.Or(strings.Join(levelsOf(factors.In(settings), cell), LevelSeparator), onlyCondition)
}

func (naming) Build(ctx context.Context, b *Builder) error {
	columns := b.Recipe.By
	if columns == nil && table.Find(b.Photos.Columns, "condition") >= 0 {
		columns = []string{"condition"}
	}
	typedNames.Set(b.Settings, !b.Recipe.NoTyping)
	if !b.Recipe.NoTyping {
		Instructions.Set(b.Settings, namingInstructions+typingInstructions)
	}
	people, err := b.addCrossed(ctx, columns)
	if err != nil || b.Recipe.Check == "" {
		return err
	}
	return b.addFamiliarityCheck(ctx, people)
}

func (naming) Load(t *Task) error {
	if len(t.people) < len(t.Conditions) {
		return t.tooFewPeople()
	}
	checked := t.hasPhase(Check)
	return t.checkRotation(Check, func(person string) bool { return checked && !t.isFoil(person) })
}

// isFoil takes a person who has every condition.
func (t *Task) isFoil(person string) bool {
	first := t.shelves[testShelf(person, t.Conditions[0])][0]
	return t.Stimuli[first].Foil
}

func (naming) Lists(t *Task) int { return len(t.Conditions) }

func (naming) Plan(t *Task, seat Seat) []Trial {
	var test, check []Trial
	for k, person := range famousThenFoils(t) {
		condition := t.Conditions[(k+seat.List)%len(t.Conditions)]
		test = append(test, t.trialFrom(testShelf(person, condition), seat.Round, true))
		if other := phaseShelf(person, Check); t.shelves[other] != nil {
			check = append(check, t.trialFrom(other, seat.Round, true))
		}
	}
	return append(seat.Shuffled(test), seat.Shuffled(check)...)
}

// famousThenFoils orders the people so that dealing conditions out in turn spreads both evenly.
func famousThenFoils(t *Task) []string {
	order := stats.Random(Seed.In(t.Settings), "rotation", 0).Perm(len(t.people))
	var famous, foils []string
	for _, person := range pick.At(t.people, order) {
		if t.isFoil(person) {
			foils = append(foils, person)
		} else {
			famous = append(famous, person)
		}
	}
	return append(famous, foils...)
}

func (naming) Script(t *Task, trial Trial) Script { return familiarOrNot.script(t, trial) }

func (naming) Simulate(sitting *Sitting, plan []Trial) []Decision {
	known := knownPictures(sitting.Task)
	var decisions []Decision
	for _, trial := range plan {
		person, likeness := sitting.closest(trial.Stimuli[0], known)
		decision := decide(likeness, sitting.Criterion)
		if decision.Choice == Yes && typedNames.In(sitting.Task.Settings) {
			decision.Text = person
		}
		decisions = append(decisions, decision)
	}
	return decisions
}

// knownPictures are those by which an observer knows the famous: their check photos, or else their intact ones.
func knownPictures(t *Task) []Stimulus {
	intact := cmp.Or(Intact.In(t.Settings), t.Conditions[0])
	var known []Stimulus
	for _, person := range t.people {
		places := t.shelves[phaseShelf(person, Check)]
		if places == nil {
			places = t.shelves[testShelf(person, intact)]
		}
		known = append(known, pick.At(t.Stimuli, places)...)
	}
	return slices.DeleteFunc(known, func(s Stimulus) bool { return s.Foil })
}

// Score leaves out the test trials of people whom the participant did not know in the check.
func (naming) Score(t *Task, responses []Scored, names *Names) []Scored {
	responses = familiarOrNot.score(t, responses, names)
	unknown := map[string]bool{}
	for _, s := range responses {
		if s.Phase == Check && !s.Correct {
			unknown[s.Stimuli[0].Person] = true
		}
	}
	for i, s := range responses {
		if s.Phase == Test && unknown[s.Stimuli[0].Person] {
			responses[i].Excluded = "not known in the familiarity check"
		}
	}
	return responses
}

func (naming) Analysis(t *Task) Analysis {
	measures := []Measure{accuracy, speed}
	if slices.ContainsFunc(t.Stimuli, func(s Stimulus) bool { return s.Foil }) {
		measures = append(measures, sensitivity)
	}
	return Analysis{
		Measures: measures,
		Columns:  yesNoColumns,
		Factors:  factors.In(t.Settings),
		Model:    "figure 8 of Andrews et al. (2023)",
		Methods:  displayMethods(t.Settings) + namingMethods(t) + timingMethods + testingMethods,
	}
}

func namingMethods(t *Task) string {
	text := fmt.Sprintf("Each participant saw each person once, with conditions rotated over %s. ", prose.Count(t.Lists(), "list"))
	if typedNames.In(t.Settings) {
		text += `A trial was correct if they answered "familiar" and then named the person. ` +
			"Names were matched forgiving case, accents and small slips; other answers were reviewed blind to condition. "
	}
	if t.hasPhase(Check) {
		text += "People whom a participant did not know in another, unaltered photo were left out for that participant. "
	}
	return text
}

func (naming) Export(t *Task) Export { return familiarOrNot.export(t) }
