package recipecmd

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/task"
)

// This file has what is particular to tasks, whose folders are edited and filled after they are made.

// The commands and options of tasks that recipes must know by name.
const (
	newTask         = "task new"
	simulateTask    = "task simulate"
	importTask      = "task import"
	taskOption      = "task"
	simulatedOption = "simulated"
)

// writtenInTask has the file of a task's folder that a command without an output writes.
var writtenInTask = map[string]string{simulateTask: task.SimulatedFile, importTask: task.ResponsesFile}

// tableOf names the table of a step that holds the edits to a file.
var tableOf = map[string]string{task.SettingsFile: "settings", task.PhrasesFile: "phrases"}

// edits has values by their keys, for each of task.Editable.
type edits map[string]map[string]any

func isResponses(path string) bool { return strings.Contains(filepath.Base(path), ".sqlite") }

func (c call) isSimulated() bool {
	on, _ := strconv.ParseBool(c.first(simulatedOption)) // it is off unless it is given
	return on
}

// responsesOf names the file of responses that a call reads if an input is a task's folder. It is empty if it reads none.
func (c call) responsesOf(in input) string {
	switch {
	case isResponses(in.text):
		return ""
	case c.isSimulated():
		return task.SimulatedFile
	case c.has(simulatedOption) || in.Role == option.File:
		return task.ResponsesFile
	}
	return ""
}

// valuesIn reads each of a task's editable files.
func valuesIn(dir string) (edits, error) {
	texts, err := task.EditableTexts(dir)
	values := edits{}
	for name, text := range texts {
		var errDecode error
		values[name], errDecode = task.DecodeEditable(filepath.Join(dir, name), text)
		err = errors.Join(err, errDecode)
	}
	return values, err
}

// editsOf has the values in a task's files that are not as they were written.
// A record of release 0.1.0 lacks the originals, so an edited file then gives all its values.
func (d *disk) editsOf(r *result) (edits, error) {
	all, err := valuesIn(r.path)
	if err != nil {
		return nil, err
	}
	for name, values := range all {
		if d.hash(r.pathOf(name)) == r.Files[name] {
			delete(all, name)
			continue
		}
		original, _ := task.DecodeEditable(name, r.Originals[name]) // without it, every value counts as edited
		for key, was := range original {
			if _, has := values[key]; !has && was != nil && name == task.SettingsFile {
				values[key] = reflect.Zero(reflect.TypeOf(was)).Interface() // as a setting that was deleted is read
			}
			if literal(values[key]) == literal(was) {
				delete(values, key)
			}
		}
		delete(values, "kind")
		delete(values, "format")
	}
	return all, nil
}

// isHeld reports whether a step's task has responses or the user's edits. It is then never replaced.
func (r *Recipe) isHeld(s *Step) bool {
	if s.call.name() != newTask {
		return false
	}
	edited, _ := r.usersChanges(s)
	return edited != nil || exists(filepath.Join(s.path, task.ResponsesFile))
}

// refuseHeld is the mistake of a step that asks for another task than the one that is held.
func (r *Recipe) refuseHeld(s *Step, why string) Mistake {
	return r.mistake(s, "", "%s has responses or your edits, so it is never replaced, but %s; "+
		"undo that change, or give the step another output", s.Output, why)
}

// checkHeld compares a task that is held with its step's options and settings.
func (r *Recipe) checkHeld(s *Step) Mistakes {
	made := r.resultAt(s.path)
	if made == nil || !r.book.madeBy(made, s.call) {
		return Mistakes{r.refuseHeld(s, "it was made with other options than these")}
	}
	values, err := valuesIn(s.path)
	if err != nil {
		return Mistakes{r.mistake(s, "", "%s", err)}
	}
	var mistakes Mistakes
	for name, wanted := range s.edits {
		for key, value := range wanted {
			if literal(values[name][key]) != literal(value) {
				mistakes = append(mistakes, r.mistake(s, tableOf[name]+"."+key, "%s/%s has another %s, and a task with responses or "+
					"your edits is never replaced; make the two agree, or give the step another output", s.Output, name, key))
			}
		}
	}
	return mistakes
}

// keepTask leaves a task that is held as it is, if its pictures are still those that the step would take.
func (r *running) keepTask(s *Step, files []file) error {
	made := r.resultAt(s.path)
	if c := r.compare(made, files); c.changes != nil {
		return Mistakes{r.refuseHeld(s, "its input has changed ("+c.names(r.base)+")")}
	}
	if _, err := task.Open(s.path); err != nil {
		return err
	}
	edited, err := r.editsOf(made)
	for _, name := range task.Editable {
		lacking := slices.DeleteFunc(slices.Sorted(maps.Keys(edited[name])), func(key string) bool { return s.edits[name][key] != nil })
		if len(lacking) > 0 {
			r.note("%s/%s has edits that the recipe lacks (%s). To have them in it, save the recipe again.", s.Output, name, some(lacking))
		}
	}
	return err
}

// makeTask runs task new, and puts the step's settings in.
func (r *running) makeTask(ctx context.Context, s *Step) error {
	restore, err := r.clearTask(s)
	if err == nil {
		err = r.execute(ctx, s)
	}
	if err != nil {
		return errors.Join(err, restore())
	}
	_ = os.Remove(filepath.Join(s.path, earlierPilot)) // if there was one
	originals, err := task.EditableTexts(s.path)
	if err != nil {
		return err
	}
	edited := map[string]string{}
	for name, values := range s.edits {
		edited[name] = task.WithEdits(originals[name], values)
	}
	if err := writeTexts(s.path, edited); err != nil {
		return err
	}
	if _, err := task.Open(s.path); err != nil {
		return errors.Join(fmt.Errorf("its settings do not suit the task: %w", err), writeTexts(s.path, originals))
	}
	return nil
}

// earlierPilot is where a simulation waits while its task is made again.
const earlierPilot = ".earlier-" + task.SimulatedFile

// clearTask takes out of an earlier task what the recipe itself put in, which task new would take for the user's.
func (r *running) clearTask(s *Step) (restore func() error, err error) {
	made := r.resultAt(s.path)
	if made == nil {
		return func() error { return nil }, nil
	}
	pilot := filepath.Join(s.path, task.SimulatedFile)
	aside := filepath.Join(s.path, earlierPilot)
	texts, err := task.EditableTexts(s.path)
	restore = func() error {
		_ = os.Rename(aside, pilot) // if there was one
		return writeTexts(s.path, texts)
	}
	if err == nil && exists(pilot) && slices.ContainsFunc(r.Steps, func(other *Step) bool { return other.path == pilot }) {
		err = os.Rename(pilot, aside)
	}
	if err != nil {
		return restore, err
	}
	return restore, writeTexts(s.path, made.Originals)
}

// writeTexts replaces those of a task's editable files for which there is a text.
func writeTexts(dir string, texts map[string]string) error {
	var err error
	for _, name := range task.Editable {
		if text, has := texts[name]; has {
			err = errors.Join(err, output.ReplaceBytes(filepath.Join(dir, name), []byte(text)))
		}
	}
	return err
}
