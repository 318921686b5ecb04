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

	"github.com/pelletier/go-toml/v2"

	"github.com/faceband/faceband/internal/table"
)

const (
	settingsHeader = `# Edit this file, and start the task with: faceband task serve THIS-FOLDER
# Once there are responses, only the settings down to the line of dashes can change.
# Text is shown as it is typed. An empty line starts a paragraph.
`
	lineOfDashes = "\n# ----------------------------------------------------------------------------\n"

	maxSettingsBytes = 1 << 20
)

// settingsOf lists what a kind's task.toml has, in order.
func settingsOf(kind Kind) []AnySetting {
	about := kind.About()
	lacking := func(setting AnySetting) bool { return about.whyLacks(setting.key()) != "" }
	return slices.Concat(everyKind, about.Settings, slices.DeleteFunc(slices.Clone(general), lacking))
}

// whyLacks is empty unless a setting has no meaning for the kind.
func (about About) whyLacks(key string) string {
	for _, lack := range about.Lacks {
		if settingWithKey(lack.Settings, key) != nil {
			return lack.Because
		}
	}
	return ""
}

// allSettings has each setting of any kind once. A file may add another kind's to its own, such as groups.
func allSettings() []AnySetting {
	var all []AnySetting
	for _, kind := range Kinds {
		for _, setting := range settingsOf(kind) {
			if settingWithKey(all, setting.key()) == nil {
				all = append(all, setting)
			}
		}
	}
	return all
}

func settingWithKey(settings []AnySetting, key string) AnySetting {
	for _, setting := range settings {
		if setting.key() == key {
			return setting
		}
	}
	return nil
}

// encodeSettings writes a commented task.toml, with the kind's defaults where there is no value.
func encodeSettings(kind Kind, values Settings) []byte {
	kindName.Set(values, kind.About().Name)
	var changeable, frozen strings.Builder
	for _, setting := range settingsOf(kind) {
		if setting.changeable() {
			changeable.WriteString(setting.text(values))
		} else {
			frozen.WriteString(setting.text(values))
		}
	}
	return []byte(settingsHeader + changeable.String() + lineOfDashes + frozen.String())
}

// settingsFile is a task.toml, or a file of phrases, that is being read. Its errors name the line of the mistake.
type settingsFile struct {
	path, text string
}

func readTOML(path string) (settingsFile, error) {
	text, err := table.ReadText(path, maxSettingsBytes)
	if err != nil {
		return settingsFile{}, fmt.Errorf("%s: %w", path, err)
	}
	return settingsFile{path: path, text: text}, nil
}

func readSettings(path string) (Settings, error) {
	file, err := readTOML(path)
	if err != nil {
		return nil, err
	}
	settings, err := file.decode()
	if err != nil {
		return nil, err
	}
	return settings, file.check(settings)
}

func (f settingsFile) values() (map[string]any, error) {
	var decoded map[string]any
	err := toml.Unmarshal([]byte(f.text), &decoded)
	if mistake, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := mistake.Position()
		return nil, fmt.Errorf(`%s, line %d: %w; text goes in straight quotes ("), and numbers have a decimal point`, f.path, line, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.path, err)
	}
	return decoded, nil
}

func (f settingsFile) decode() (Settings, error) {
	decoded, err := f.values()
	if err != nil {
		return nil, err
	}
	known := allSettings()
	settings := Settings{}
	for _, key := range slices.Sorted(maps.Keys(decoded)) {
		setting := settingWithKey(known, strings.ToLower(key))
		if setting == nil {
			return nil, fmt.Errorf("%s: there is no setting %q; check its spelling", f.placeOf(key), key)
		}
		if mustBe := setting.read(decoded[key], settings); mustBe != "" {
			return nil, fmt.Errorf("%s: %s must be %s", f.placeOf(key), key, mustBe)
		}
	}
	return settings, nil
}

// check holds the kind's own settings to their rules, and also any others that have a value.
func (f settingsFile) check(settings Settings) error {
	checked := slices.Clone(everyKind)
	if kind := kindNamed(kindName.In(settings)); kind != nil {
		if err := f.refuseMeaningless(kind.About(), settings); err != nil {
			return err
		}
		checked = settingsOf(kind)
	}
	for _, setting := range withOthersInUse(checked, settings) {
		mustBe := setting.check(settings)
		if mustBe == "" {
			continue
		}
		key := setting.key()
		if _, given := settings[key]; !given {
			return fmt.Errorf("%s lacks %s, which must be %s", f.path, key, mustBe)
		}
		return fmt.Errorf("%s: %s must be %s", f.placeOf(key), key, mustBe)
	}
	return nil
}

// refuseMeaningless spares a setting that responses of format 1 may have frozen, since that could not be taken out again.
func (f settingsFile) refuseMeaningless(about About, settings Settings) error {
	_, err := os.Stat(filepath.Join(filepath.Dir(f.path), ResponsesFile))
	served := err == nil
	for _, lack := range about.Lacks {
		for _, setting := range lack.Settings {
			key := setting.key()
			_, old := settings1[key]
			mayBeFrozen := old && served
			if !setting.isZero(settings) && !mayBeFrozen {
				return fmt.Errorf("%s: %s has no meaning in this kind of task, since %s; delete that line",
					f.placeOf(key), key, lack.Because)
			}
		}
	}
	return nil
}

// placeOf names the file, and the line that sets a key or opens a table of that name.
func (f settingsFile) placeOf(key string) string {
	line, err := regexp.Compile(`(?im)^[ \t\["']*` + regexp.QuoteMeta(key) + `["']?\s*[=.\]]`)
	if err != nil {
		return f.path
	}
	at := line.FindStringIndex(f.text)
	if at == nil {
		return f.path
	}
	return fmt.Sprintf("%s, line %d", f.path, 1+strings.Count(f.text[:at[0]], "\n"))
}

// PageSettings has the settings that a participant's page needs, by their keys.
func (t *Task) PageSettings() map[string]any {
	values := map[string]any{}
	for _, setting := range allSettings() {
		if setting.onPage() {
			values[setting.key()] = setting.value(t.Settings)
		}
	}
	values[openingQuestions.Key] = t.Questions()
	return values
}
