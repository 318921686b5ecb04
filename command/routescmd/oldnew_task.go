package routescmd

import (
	"errors"

	"github.com/faceband/faceband/task"
)

// takeTask gives the model the very pictures that a task's participants saw, and takes their results unless the user
// has a table of others. It does nothing for a path that is no task.
func (e *experiment) takeTask() error {
	o := e.options
	if len(o.Paths) != 1 || !task.Is(o.Paths[0]) {
		return nil
	}
	t, err := task.Open(o.Paths[0])
	if err != nil {
		return err
	}
	e.isTask = true
	o.AsIs = true
	o.Targets, err = t.OldNewTargets()
	if err != nil {
		return err
	}
	results, err := t.Results(task.ResponsesFile)
	if errors.Is(err, task.ErrNoResponses) || o.Human != "" {
		return nil
	}
	if err != nil {
		return err
	}
	for _, s := range results.Sensitivities() {
		e.addHuman(humanRow{condition: s.Condition, group: s.Group, dPrime: s.DPrime})
	}
	return e.RecordFiles(results.Files...)
}
