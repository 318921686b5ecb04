package routescmd

import (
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

func conditionsOf(c *collection.Collection) conditions {
	all := conditions{byPhoto: make([]string, len(c.Photos))}
	for _, i := range c.Usable() {
		past := c.Photos[i].History
		label := tidyLabel(c.Cell(i, "condition"))
		all.byPhoto[i] = conditionOf(past, label)
		unaltered := !past.IsOriginal() && !past.Altered()
		if unaltered && label != "" && !slices.Contains(all.unalteredLabels, label) {
			all.unalteredLabels = append(all.unalteredLabels, label)
		}
	}
	return all
}

// conditionOf has only the label to go by for a picture without a history, such as a lab's own stimulus.
func conditionOf(past history.History, label string) string {
	switch {
	case past.IsOriginal() && saysIntact(label):
		return intact
	case past.IsOriginal():
		return label
	case !past.Altered():
		return intact
	case saysIntact(label):
		return labelFor(past)
	}
	return label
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
