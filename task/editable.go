package task

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Editable names the files of a task in which the experimenter sets values by their keys.
var Editable = []string{SettingsFile, PhrasesFile}

// EditableTexts reads those of the Editable files that a task's folder has.
func EditableTexts(dir string) (map[string]string, error) {
	texts := map[string]string{}
	for _, name := range Editable {
		file, err := readTOML(filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		texts[name] = file.text
	}
	return texts, nil
}

// DecodeEditable gives the values in the text of an Editable file, by their keys in small letters. The path is for messages.
func DecodeEditable(path, text string) (map[string]any, error) {
	decoded, err := settingsFile{path: path, text: text}.values()
	values := map[string]any{}
	for key, value := range decoded {
		values[strings.ToLower(key)] = value
	}
	return values, err
}

// CheckEdits says, by key, what is wrong with some values for one of the Editable files of a task that is not yet built.
// Open finds the mistakes that depend on the stimuli.
func CheckEdits(kind, file string, edits map[string]any) map[string]string {
	if file == PhrasesFile {
		return checkPhraseEdits(edits)
	}
	wrong := map[string]string{}
	settings, _ := settingsFile{text: string(encodeSettings(kindNamed(kind), Settings{}))}.decode() // our own text is sound
	known := slices.Concat(settingsOf(kindNamed(kind)), allSettings())
	for key, value := range edits {
		setting := settingWithKey(known, key)
		if setting == nil || key == kindName.Key {
			wrong[key] = fmt.Sprintf("there is no setting %q; check its spelling", key)
			continue
		}
		if mustBe := setting.read(value, settings); mustBe != "" {
			wrong[key] = key + " must be " + mustBe
		}
	}
	for key := range edits {
		if wrong[key] != "" {
			continue
		}
		setting := settingWithKey(known, key)
		because := kindNamed(kind).About().whyLacks(key)
		mustBe := setting.check(settings)
		switch {
		case because != "" && !setting.isZero(settings):
			wrong[key] = key + " has no meaning in this kind of task, since " + because
		case because == "" && mustBe != "":
			wrong[key] = key + " must be " + mustBe
		}
	}
	return wrong
}

func checkPhraseEdits(edits map[string]any) map[string]string {
	wrong := map[string]string{}
	for key, value := range edits {
		if _, known := phrases[Phrase(key)]; !known {
			wrong[key] = fmt.Sprintf("there is no phrase %q; check its spelling", key)
			continue
		}
		text, _ := value.(string)
		if mustBe := checkPhrase(Phrase(key), text); mustBe != "" {
			wrong[key] = key + " must be " + mustBe
		}
	}
	return wrong
}

// WithEdits puts other values into the text of an Editable file. Its comments stay.
func WithEdits(text string, edits map[string]any) string {
	for _, key := range slices.Sorted(maps.Keys(edits)) {
		text = withValue(text, key, edits[key], "\n"+assignment(key, edits[key]))
	}
	return text
}
