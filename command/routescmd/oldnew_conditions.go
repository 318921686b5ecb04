package routescmd

import (
	"maps"
	"slices"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/stimulus"
)

// intact is the condition of the pictures that are learnt.
var intact = stimulus.Intact.Name

// conditions sorts finished stimuli into groups. A picture's history says whether it is intact, and its label only
// names the group of one that is not.
type conditions struct {
	// byPhoto is empty for a photo that is skipped.
	byPhoto []string
	// unalteredLabels are those of the pictures whose history shows them to be intact.
	unalteredLabels []string
}

// conditionsOf takes a task's conditions by their names, which are part of its design.
func conditionsOf(c *collection.Collection, isTask bool) conditions {
	all := conditions{byPhoto: make([]string, len(c.Photos))}
	shared := sharedAlterations(c)
	for _, i := range c.Usable() {
		past := c.Photos[i].History
		label := tidyLabel(c.Cell(i, "condition"))
		byLabel := isTask || past.IsOriginal() // a lab's own stimulus has nothing else to go by
		switch {
		case byLabel && saysIntact(label):
			all.byPhoto[i] = intact
		case byLabel:
			all.byPhoto[i] = label
		case maps.Equal(past.Alterations(), shared):
			all.byPhoto[i] = intact
			if label != "" && !slices.Contains(all.unalteredLabels, label) {
				all.unalteredLabels = append(all.unalteredLabels, label)
			}
		case saysIntact(label):
			all.byPhoto[i] = labelFor(past)
		default:
			all.byPhoto[i] = label
		}
	}
	return all
}

// sharedAlterations counts those that every picture has, such as a mask of the eyes. They make no condition.
func sharedAlterations(c *collection.Collection) map[history.Operation]int {
	usable := c.Usable()
	shared := c.Photos[usable[0]].History.Alterations()
	for _, i := range usable[1:] {
		own := c.Photos[i].History.Alterations()
		for operation, count := range shared {
			shared[operation] = min(count, own[operation])
		}
	}
	maps.DeleteFunc(shared, func(_ history.Operation, count int) bool { return count == 0 })
	return shared
}

func saysIntact(label string) bool { return label == "" || label == intact || label == "original" }

// tidyLabel spells a label as the model's own conditions are spelt.
func tidyLabel(label string) string {
	label = strings.ReplaceAll(table.Key(label), "+", "_")
	return strings.Replace(label, "blurred_scrambled", stimulus.ScrambledBlurred.Name, 1)
}

var alterationNames = map[history.Operation]string{
	history.Scramble: stimulus.Scrambled.Name,
	history.Blur:     stimulus.Blurred.Name,
	history.Invert:   stimulus.Inverted.Name,
}

// labelFor names an altered picture whose label does not, by what was done to it.
func labelFor(past history.History) string {
	var words []string
	for _, step := range past.Steps {
		if step.Neutral {
			continue
		}
		word, known := alterationNames[step.Operation]
		if !known {
			word = string(step.Operation)
		}
		words = append(words, word)
	}
	return tidyLabel(strings.Join(words, "+"))
}

// hasBothKinds reports whether there are intact pictures to learn, and others to probe with.
func (c conditions) hasBothKinds() bool {
	isOther := func(name string) bool { return name != intact && name != "" }
	return slices.Contains(c.byPhoto, intact) && slices.ContainsFunc(c.byPhoto, isOther)
}

// preparedLabels are those that make gives to pictures which it has only prepared.
var preparedLabels = []string{"aligned", "masked", "equated", "average"}

// ofHumanLabel returns the model's condition for one in people's results.
func (c conditions) ofHumanLabel(label string) string {
	label = tidyLabel(label)
	isPrepared := slices.Contains(c.unalteredLabels, label) || slices.Contains(preparedLabels, label)
	if saysIntact(label) || isPrepared && !slices.Contains(c.byPhoto, label) {
		return intact
	}
	return label
}
