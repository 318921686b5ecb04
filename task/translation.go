package task

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
)

// PhrasesFile has a task's own wording of the phrases. It may lack any of them, or be missing.
const PhrasesFile = "phrases.toml"

const phrasesHeader = `# All that participants read and that is not in task.toml. Reword or translate any line, at any time.
# Keep the words in braces, which are filled in. A line that you delete is shown in English.

# The language's code, such as "de" or "he", and its direction: "ltr", or "rtl" for right to left.
`

// encodePhrases writes the file for a new task.
func encodePhrases() []byte {
	first := []Phrase{"language", "direction"}
	line := func(key Phrase) string { return string(key) + " = " + asTOML(phrases[key]) + "\n" }
	var text strings.Builder
	text.WriteString(phrasesHeader + line(first[0]) + line(first[1]) + "\n")
	for _, key := range slices.Sorted(maps.Keys(phrases)) {
		if !slices.Contains(first, key) {
			text.WriteString(line(key))
		}
	}
	return []byte(text.String())
}

func (t *Task) readPhrases() error {
	file, err := readTOML(filepath.Join(t.Dir, PhrasesFile))
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	decoded, err := file.values()
	if err != nil {
		return err
	}
	t.phrases = map[Phrase]string{}
	for _, key := range slices.Sorted(maps.Keys(decoded)) {
		phrase := Phrase(strings.ToLower(key))
		if _, known := phrases[phrase]; !known {
			return fmt.Errorf("%s: there is no phrase %q; check its spelling", file.placeOf(key), key)
		}
		text, _ := decoded[key].(string)
		if mustBe := checkPhrase(phrase, text); mustBe != "" {
			return fmt.Errorf("%s: %s must be %s", file.placeOf(key), key, mustBe)
		}
		t.phrases[phrase] = text
	}
	return nil
}

var inBraces = regexp.MustCompile(`\{[^{}]*\}`)

func blanksIn(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(inBraces.FindAllString(text, -1))))
}

// checkPhrase returns what a wording must be, if it is not that.
func checkPhrase(phrase Phrase, text string) string {
	blanks := blanksIn(phrases[phrase])
	switch {
	case strings.TrimSpace(text) == "":
		return `some text in straight quotes (")`
	case phrase == "direction":
		return unless(text == "ltr" || text == "rtl", `"ltr" or "rtl"`)
	case len(blanks) == 0:
		return unless(len(blanksIn(text)) == 0, "text without braces")
	}
	return unless(slices.Equal(blanksIn(text), blanks), "text with "+prose.List(blanks)+", and nothing else in braces")
}

// Phrases is the table of all the texts that the task's participants may read, beside those of its settings.
func (t *Task) Phrases() map[Phrase]string {
	all := maps.Clone(phrases)
	maps.Copy(all, t.phrases)
	return all
}

// Say gives one of the Phrases.
func (t *Task) Say(phrase Phrase) string {
	if own, reworded := t.phrases[phrase]; reworded {
		return own
	}
	return phrases[phrase]
}

// sayWith fills in a phrase. It takes each name that stands in braces, and then its value.
func (t *Task) sayWith(phrase Phrase, namesAndValues ...string) string {
	var pairs []string
	for pair := range slices.Chunk(namesAndValues, 2) {
		pairs = append(pairs, "{"+pair[0]+"}", pair[1])
	}
	return strings.NewReplacer(pairs...).Replace(t.Say(phrase))
}
