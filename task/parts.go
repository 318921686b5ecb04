package task

import (
	"reflect"
	"strconv"
	"strings"
)

// Part is trials in a row that follow one page of text. Like their scripts, it may go to the participant.
type Part struct {
	Instructions string `json:"instructions"`
	// Rest, if set, is shown in place of the instructions to someone who is at the part's first trial.
	Rest *Rest `json:"rest,omitempty"`
	Runs []Run `json:"runs"`
}

// Rest is the break between two blocks.
type Rest struct {
	Text string `json:"text"`
	// Seconds must pass before the participant can go on.
	Seconds int `json:"seconds"`
}

// Run is trials in a row that are played alike.
type Run struct {
	Script
	Trials int `json:"trials"`
}

// Parts is a plan as the participant's page gets it.
func (t *Task) Parts(plan []Trial) []Part {
	lastBlock := 0
	for _, trial := range plan {
		lastBlock = max(lastBlock, trial.Block)
	}
	var parts []Part
	for k, trial := range plan {
		switch {
		case k == 0 || trial.Phase != plan[k-1].Phase || isPractice(trial) != isPractice(plan[k-1]):
			parts = append(parts, Part{Instructions: t.instructionsAt(plan, k)})
		case trial.Block != plan[k-1].Block:
			text := t.sayWith("rest", "block", strconv.Itoa(trial.Block), "blocks", strconv.Itoa(lastBlock+1))
			rest := &Rest{Text: text, Seconds: breakSeconds.In(t.Settings)}
			parts = append(parts, Part{Instructions: t.instructionsAt(plan, k), Rest: rest})
		}
		parts[len(parts)-1].add(t.Script(trial))
	}
	return parts
}

// instructionsAt has the instructions of a trial's phase, and says where practice begins and ends.
func (t *Task) instructionsAt(plan []Trial, k int) string {
	text := Instructions.In(t.Settings)
	if plan[k].Phase != plan[0].Phase {
		text = NextInstructions.In(t.Settings)
	}
	switch {
	case isPractice(plan[k]):
		return strings.TrimSpace(text) + "\n\n" + t.Say("practice")
	case k > 0 && isPractice(plan[k-1]):
		return t.Say("practice_over") + "\n\n" + text
	}
	return text
}

func (p *Part) add(script Script) {
	if len(p.Runs) == 0 || !reflect.DeepEqual(p.Runs[len(p.Runs)-1].Script, script) {
		p.Runs = append(p.Runs, Run{Script: script})
	}
	p.Runs[len(p.Runs)-1].Trials++
}
