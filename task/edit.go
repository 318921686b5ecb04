package task

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/faceband/faceband/internal/output"
)

// Field is a setting as a form shows it.
type Field struct {
	Key     string `json:"key"`
	Comment string `json:"comment"`
	// Type is text, switch, number or list.
	Type string `json:"type"`
	// Text is the value as Edit takes it. A list has an item on each line.
	Text string `json:"text"`
	// Changeable is true for one that may be edited once there are responses.
	Changeable bool `json:"changeable"`
}

// Fields returns the name of a task's kind, and the settings that can be edited. It does not hold them to their rules,
// so that a form can mend a wrong one.
func Fields(dir string) (kind string, fields []Field, err error) {
	file, err := readTOML(filepath.Join(dir, SettingsFile))
	if err != nil {
		return "", nil, err
	}
	settings, err := file.decode()
	if err != nil {
		return "", nil, err
	}
	kind = kindName.In(settings)
	if kindNamed(kind) == nil {
		return "", nil, file.check(settings)
	}
	for _, setting := range withOthersInUse(settingsOf(kindNamed(kind)), settings) {
		if setting.key() != format.Key && setting.key() != kindName.Key {
			fields = append(fields, fieldOf(setting, settings))
		}
	}
	return kind, fields, nil
}

// withOthersInUse adds any setting of another kind that has a value.
func withOthersInUse(own []AnySetting, settings Settings) []AnySetting {
	all := slices.Clone(own)
	for _, setting := range allSettings() {
		if !setting.isZero(settings) && settingWithKey(all, setting.key()) == nil {
			all = append(all, setting)
		}
	}
	return all
}

func fieldOf(setting AnySetting, settings Settings) Field {
	field := Field{Key: setting.key(), Comment: setting.comment(), Changeable: setting.changeable()}
	switch value := setting.value(settings).(type) {
	case string:
		field.Type = "text"
		field.Text = value
	case bool:
		field.Type = "switch"
		field.Text = strconv.FormatBool(value)
	case []string:
		field.Type = "list"
		field.Text = strings.Join(value, "\n")
	default:
		field.Type = "number"
		field.Text = fmt.Sprint(value)
	}
	return field
}

// Edit gives some settings of a task's folder new values, written as in a Field. The rest of task.toml stays as it is.
// Nothing is written unless the task still opens, and still fits its responses.
func Edit(dir string, changes map[string]string) error {
	file, err := readTOML(filepath.Join(dir, SettingsFile))
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		setting := settingWithKey(allSettings(), key)
		if setting == nil {
			return fmt.Errorf("there is no setting %q", key)
		}
		changed := Settings{}
		if mustBe := setting.read(asDecoded(changes[key], setting.value(changed)), changed); mustBe != "" {
			return fmt.Errorf("%s must be %s", key, strings.TrimSuffix(mustBe, ", without quotes"))
		}
		file.text = withValue(file.text, setting.key(), setting.value(changed), setting.text(changed))
	}
	if err := file.checkAsTask(); err != nil {
		return err
	}
	return output.ReplaceBytes(file.path, []byte(file.text))
}

// asDecoded turns a Field's text into what the TOML decoder would give for a value of the type of like.
// A text that is no such value stays a text.
func asDecoded(text string, like any) any {
	switch like.(type) {
	case string:
		return text
	case bool:
		return text == "true"
	case []string:
		items := []any{}
		for line := range strings.Lines(text) {
			if item := strings.TrimSpace(line); item != "" {
				items = append(items, item)
			}
		}
		return items
	}
	if whole, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err == nil {
		return whole
	}
	if number, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil {
		return number
	}
	return text
}

// withValue replaces the lines of a TOML text that give a key its value. If there are none, it adds another text at the end.
func withValue(text, key string, value any, otherwise string) string {
	start, end := 0, 0
	for line := range strings.Lines(text) {
		end += len(line)
		var statement map[string]any
		if toml.Unmarshal([]byte(text[start:end]), &statement) != nil { // its value runs on
			continue
		}
		for written := range statement {
			if strings.EqualFold(written, key) {
				return text[:start] + assignment(key, value) + text[end:]
			}
		}
		start = end
	}
	return strings.TrimSuffix(text, "\n") + "\n" + otherwise
}

func assignment(key string, value any) string { return key + " = " + asTOML(value) + "\n" }

// checkAsTask finds what serving the task would, if its settings were this file.
func (f settingsFile) checkAsTask() error {
	settings, err := f.decode()
	if err != nil {
		return err
	}
	if err := f.check(settings); err != nil {
		return err
	}
	dir := filepath.Dir(f.path)
	t, err := openWith(dir, settings)
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, ResponsesFile)); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	store, err := t.OpenStore(ResponsesFile)
	if err != nil {
		return err
	}
	store.Close()
	return nil
}
