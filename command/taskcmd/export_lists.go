package taskcmd

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/faceband/faceband/task"
)

// listWriter turns one plan into sheets. Each holds trials that the other program may shuffle among themselves.
type listWriter struct {
	*exporter
	task    *task.Task
	form    task.Export
	imageOf func(task.Stimulus) string
	name    string
}

// add has a sheet for the practice, for each phase, for each block and repetition, and last for the attention checks.
func (w listWriter) add(plan []task.Trial) {
	blocked := slices.ContainsFunc(plan, func(trial task.Trial) bool { return trial.Block > 0 })
	repeated := slices.ContainsFunc(plan, func(trial task.Trial) bool { return trial.Repetition > 0 })
	checks := sheet{name: w.name + "_attention", phase: "attention", columns: []string{"block", "instruction", "correct_key"}}
	for _, trial := range plan {
		if trial.Purpose == task.Attention {
			text, key := w.task.AttentionCheck(trial)
			checks.rows = append(checks.rows, []string{strconv.Itoa(trial.Block + 1), text, w.program.key(key)})
			continue
		}
		phase := trial.Phase
		if trial.Purpose == task.Practice {
			phase = "practice_" + phase
		}
		name := w.name + "_" + phase
		if blocked && phase == task.Test {
			name += fmt.Sprint("_block", trial.Block+1)
		}
		if repeated && phase == task.Test {
			name += fmt.Sprint("_repetition", trial.Repetition+1)
		}
		if len(w.sheets) == 0 || w.sheets[len(w.sheets)-1].name != name {
			w.sheets = append(w.sheets, sheet{name: name, phase: phase, columns: w.columns(trial)})
		}
		w.addTrial(&w.sheets[len(w.sheets)-1], trial)
	}
	if len(checks.rows) > 0 {
		w.sheets = append(w.sheets, checks)
	}
}

// columns tells several pictures apart as image_a, image_b and so on.
func (w listWriter) columns(trial task.Trial) []string {
	images := []string{w.program.imageColumn}
	scales := []string{"mm_per_pixel"}
	if w.form.PicturesPerRow > 1 {
		images, scales = nil, nil
		for k := range w.form.PicturesPerRow {
			images = append(images, fmt.Sprintf("image_%c", 'a'+k))
			scales = append(scales, fmt.Sprintf("mm_per_pixel_%c", 'a'+k))
		}
	}
	columns := append([]string{"condition", "answer", "correct_key"}, images...)
	if w.task.Script(trial).MMPerPixel != nil {
		columns = append(columns, scales...)
	}
	for _, duration := range w.task.Durations(trial) {
		columns = append(columns, duration.Key)
	}
	return columns
}

func (w listWriter) addTrial(to *sheet, trial task.Trial) {
	var answer, key string
	if w.form.Answer != nil {
		answer, key = w.form.Answer(trial)
	}
	scales := w.task.Script(trial).MMPerPixel // a trial that has them takes one row
	for stimuli := range slices.Chunk(trial.Stimuli, w.form.PicturesPerRow) {
		row := []string{trial.Condition, answer, w.program.key(key)}
		for _, s := range stimuli {
			row = append(row, w.imageOf(s))
			to.images = append(to.images, w.imageOf(s))
		}
		for _, scale := range scales {
			row = append(row, strconv.FormatFloat(scale, 'f', 5, 64))
		}
		for _, duration := range w.task.Durations(trial) {
			row = append(row, strconv.Itoa(duration.MS))
		}
		to.rows = append(to.rows, row)
	}
}
