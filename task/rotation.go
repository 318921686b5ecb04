package task

import "slices"

// This file serves the kinds that have every person in every condition, and show each in only one.

// checkRotation refuses a person who lacks a test picture in some condition, or a picture for a phase in which they are needed.
func (t *Task) checkRotation(phase string, needed func(person string) bool) error {
	for _, person := range t.people {
		for _, condition := range t.Conditions {
			if t.shelves[testShelf(person, condition)] == nil {
				return t.errorf("%s has no picture in the condition %s", person, condition)
			}
		}
		if needed(person) && t.shelves[phaseShelf(person, phase)] == nil {
			return t.errorf("%s has no picture for the phase %s", person, phase)
		}
	}
	return nil
}

func (t *Task) tooFewPeople() error {
	return t.errorf("there are too few people to show each participant all %d conditions", len(t.Conditions))
}

// trialFrom shows one picture of a shelf, a different one in each round. known is whether the person should be recognised.
func (t *Task) trialFrom(from shelf, round int, known bool) Trial {
	places := t.shelves[from]
	s := t.Stimuli[places[round%len(places)]]
	return Trial{Phase: s.Phase, Stimuli: []Stimulus{s}, Condition: s.Condition, Right: yesIf(known)}
}

func (t *Task) hasPhase(phase string) bool {
	return slices.ContainsFunc(t.Stimuli, func(s Stimulus) bool { return s.Phase == phase })
}
