package task

import (
	"cmp"
	"slices"
	"strings"

	"github.com/faceband/faceband/stats"
)

// This file joins what is written once for all kinds. A kind plans one run of trials and says how each is played. The task
// adds practice, repetitions, blocks, attention checks, timing and sizes, each from a file of its own.

// general has the settings that follow a kind's own, unless it lacks them.
var general = slices.Concat(faceSizeSettings, timingSettings, practiceSettings, blockSettings,
	[]AnySetting{attentionChecks, openingQuestions}, exclusionSettings, []AnySetting{excludeSecondLooks})

// Lack is some settings that have no meaning for a kind.
type Lack struct {
	Settings []AnySetting
	// Because ends the sentence that refuses them.
	Because string
}

// Purpose marks a trial that is in no result.
type Purpose string

// The purposes. Once such a trial is scored, this is its phase.
const (
	Practice  Purpose = "practice"
	Attention Purpose = "attention"
)

// loadProcedure follows the kind's Load, and refuses settings that this design cannot honour.
func (t *Task) loadProcedure() error {
	_, tests, _ := aroundTests(t.Kind.Plan(t, t.sampleSeat()))
	t.sample = tests[0]
	if err := t.choosePractice(tests); err != nil {
		return err
	}
	tests = slices.DeleteFunc(tests, t.isSetAside)
	trials := len(tests) * atLeastOne(repetitions.In(t.Settings))
	if trials > MaxStimuli {
		return t.wrongNumberOfTrials()
	}
	return cmp.Or(t.checkTiming(), t.checkBlocks(tests, trials), t.checkAttention(trials), t.checkExclusions(tests), t.readFaceSizes())
}

// sampleSeat belongs to no participant.
func (t *Task) sampleSeat() Seat {
	return Seat{Random: stats.Random(Seed.In(t.Settings), "sample", 0)}
}

// atLeastOne reads a count that a file may lack.
func atLeastOne(count int) int { return max(1, count) }

func isTest(trial Trial) bool { return trial.Phase == Test }

func hasRightAnswer(trial Trial) bool { return trial.Right > 0 }

// aroundTests parts a kind's plan, whose test trials come in a row.
func aroundTests(plan []Trial) (before, tests, after []Trial) {
	first := slices.IndexFunc(plan, isTest)
	end := first
	for end < len(plan) && isTest(plan[end]) {
		end++
	}
	return plan[:first], plan[first:end:end], plan[end:]
}

// Plan gives the trials of a participant, by the number of their arrival and their Seat's list and round, all from 0.
func (t *Task) Plan(number, list, round int) []Trial {
	seat := Seat{List: list, Round: round, Random: stats.Random(Seed.In(t.Settings), "participant", number)}
	before, tests, after := aroundTests(t.oneRun(seat))
	tests = t.withAttentionChecks(t.inBlocks(t.repeated(tests, seat), seat), seat)
	return slices.Concat(t.practiceFor(seat), before, tests, after)
}

// oneRun is the kind's plan, without what has been set aside for practice.
func (t *Task) oneRun(seat Seat) []Trial {
	return slices.DeleteFunc(t.Kind.Plan(t, seat), t.isSetAside)
}

// Script says how a trial is played.
func (t *Task) Script(trial Trial) Script {
	if trial.Purpose == Attention {
		return t.attentionScript(trial)
	}
	script := t.withTiming(t.Kind.Script(t, trial), trial)
	script.MMPerPixel = t.mmPerPixel(trial)
	if trial.Purpose == Practice && isTest(trial) && practiceFeedback.In(t.Settings) {
		script.Right = trial.Right
	}
	return script
}

// Analysis is the kind's, with the methods of the whole procedure.
func (t *Task) Analysis() Analysis {
	plan := t.Kind.Analysis(t)
	plan.Factors = t.crossedFactors(plan.Factors)
	procedure := t.timingMethods() + t.practiceMethods() + t.blockMethods() + t.attentionMethods() + t.exclusionMethods()
	display := displayMethods(t.Settings)
	if strings.Contains(plan.Methods, display) { // so that it comes before the statistics
		plan.Methods = strings.Replace(plan.Methods, display, display+procedure, 1)
	} else {
		plan.Methods = strings.TrimSpace(plan.Methods + " " + procedure)
	}
	return plan
}

// crossedFactors is nil unless every condition has a level of each factor. Those of pairs.csv may have been edited.
func (t *Task) crossedFactors(names []string) []string {
	for _, condition := range t.Conditions {
		if strings.Count(condition, LevelSeparator)+1 < len(names) {
			return nil
		}
	}
	return names
}

// Export is the kind's, with enough rounds for every order of the blocks.
func (t *Task) Export() Export {
	export := t.Kind.Export(t)
	export.Rounds *= orders(len(t.blockLevels()))
	return export
}

// LeftToOtherPrograms names the settings in use that no table of trials can carry.
func (t *Task) LeftToOtherPrograms() []string {
	settings := append([]AnySetting{breakSeconds, openingQuestions}, exclusionSettings...)
	if t.practice != nil {
		settings = append(settings, practiceFeedback)
	}
	var keys []string
	for _, setting := range settings {
		if !setting.isZero(t.Settings) {
			keys = append(keys, setting.key())
		}
	}
	return keys
}
