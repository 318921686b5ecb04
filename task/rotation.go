package task

import (
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
)

// This file serves the kinds that have every person in several conditions, and show each in only one.

// stratum is the people who share their conditions. There is one, unless a factor lies between faces.
type stratum struct {
	people, conditions []string
}

// loadRotation finds the strata. It refuses a person who lacks a test picture in some condition of theirs, or a picture for a phase
// in which they are needed.
func (t *Task) loadRotation(phase string, needed func(person string) bool) error {
	for _, person := range t.people {
		if err := t.addToStratum(person); err != nil {
			return err
		}
		if needed(person) && t.shelves[phaseShelf(person, phase)] == nil {
			return t.errorf("%s has no picture for the phase %s", person, phase)
		}
	}
	first := t.strata[0]
	for _, other := range t.strata {
		if len(other.conditions) != len(first.conditions) {
			return t.errorf("every person needs as many conditions, but %s has %s, and %s has %s",
				first.people[0], prose.List(first.conditions), other.people[0], prose.List(other.conditions))
		}
	}
	return nil
}

func (t *Task) addToStratum(person string) error {
	has := func(condition string) bool { return t.shelves[testShelf(person, condition)] != nil }
	lacks := func(who, condition string) error {
		return t.errorf("%s has no picture in the condition %s", who, condition)
	}
	own := slices.DeleteFunc(slices.Clone(t.Conditions), func(condition string) bool { return !has(condition) })
	if len(own) == 0 {
		return lacks(person, t.Conditions[0])
	}
	at := slices.IndexFunc(t.strata, func(s stratum) bool { return slices.ContainsFunc(s.conditions, has) })
	if at < 0 {
		t.strata = append(t.strata, stratum{people: []string{person}, conditions: own})
		return nil
	}
	s := &t.strata[at]
	for _, condition := range t.Conditions {
		switch usual := slices.Contains(s.conditions, condition); {
		case usual && !has(condition):
			return lacks(person, condition)
		case !usual && has(condition):
			return lacks(s.people[0], condition)
		}
	}
	s.people = append(s.people, person)
	return nil
}

func (t *Task) stratumOf(person string) *stratum {
	at := slices.IndexFunc(t.strata, func(s stratum) bool { return t.shelves[testShelf(person, s.conditions[0])] != nil })
	return &t.strata[at]
}

// rotations is the number of conditions that each person is in.
func (t *Task) rotations() int { return len(t.strata[0].conditions) }

// betweenFacesMethods is empty unless a factor lies between faces.
func (t *Task) betweenFacesMethods() string {
	if len(t.strata) == 1 {
		return ""
	}
	var sets []string
	for _, s := range t.strata {
		sets = append(sets, prose.Count(len(s.people), "person")+" in "+prose.Either(s.conditions))
	}
	return "The faces differed between some conditions: there were " + strings.Join(sets, "; ") + ". "
}

func (t *Task) tooFewPeople() error {
	return t.errorf("there are too few people to show each participant all %d conditions", len(t.Conditions))
}

// seenOnce is what these kinds lack.
var seenOnce = Lack{Settings: []AnySetting{repetitions}, Because: "a face that comes again is known from its first trial"}

// trialFrom shows one picture of a shelf, a different one in each round. known is whether the person should be recognised.
func (t *Task) trialFrom(from shelf, round int, known bool) Trial {
	places := t.shelves[from]
	s := t.Stimuli[places[round%len(places)]]
	return Trial{Phase: s.Phase, Stimuli: []Stimulus{s}, Condition: s.Condition, Right: yesIf(known)}
}

func (t *Task) hasPhase(phase string) bool {
	return slices.ContainsFunc(t.Stimuli, func(s Stimulus) bool { return s.Phase == phase })
}
