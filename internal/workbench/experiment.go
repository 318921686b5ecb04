package workbench

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/task"
)

// experiment is a task's folder. Problem says why its settings cannot be read.
type experiment struct {
	Path    string       `json:"path"`
	Kind    string       `json:"kind"`
	Fields  []task.Field `json:"fields"`
	Problem string       `json:"problem"`
}

func experimentAt(dir string) experiment {
	kind, fields, err := task.Fields(dir)
	if err != nil {
		return experiment{Path: dir, Fields: []task.Field{}, Problem: err.Error()}
	}
	return experiment{Path: dir, Kind: kind, Fields: fields}
}

// experiments lists the tasks at the top of the project, and those elsewhere that its history has made or used.
func (b *bench) experiments(r *http.Request, _ struct{}) ([]experiment, error) {
	p := b.projectOf(r)
	dirs := p.subfolders()
	for _, d := range p.remembered() {
		for _, path := range append(d.Inputs, d.Output) {
			dirs = append(dirs, p.whole(path))
		}
	}
	slices.Sort(dirs)
	found := []experiment{}
	for _, dir := range slices.Compact(dirs) {
		if task.Is(dir) {
			found = append(found, experimentAt(dir))
		}
	}
	return found, nil
}

func (b *bench) settings(r *http.Request, in struct{ Path string }) (experiment, error) {
	dir := b.projectOf(r).whole(in.Path)
	if !task.Is(dir) {
		text := dir + " holds no experiment, since it has no " + task.SettingsFile + "."
		return experiment{}, web.Error{Status: http.StatusNotFound, Text: text}
	}
	return experimentAt(dir), nil
}

type settingChanges struct {
	Path    string            `json:"path"`
	Changes map[string]string `json:"changes"`
}

// changeSettings refuses a task that is being served, since its participants would go on under the old settings.
// For the same reason it ends a try.
func (b *bench) changeSettings(r *http.Request, in settingChanges) (experiment, error) {
	dir := b.projectOf(r).whole(in.Path)
	running, _ := b.activity(r, struct{}{})
	for _, other := range running {
		if other.Command == "task serve" && slices.Contains(other.Inputs, dir) {
			return experiment{}, web.Error{Status: http.StatusConflict, Text: "the experiment is being served. Stop that first."}
		}
	}
	if err := task.Edit(dir, in.Changes); err != nil {
		return experiment{}, err
	}
	for _, other := range running {
		if other.Command == "task try" && slices.Contains(other.Inputs, dir) {
			other.cancel()
		}
	}
	return experimentAt(dir), nil
}

type attendanceWanted struct {
	Path string `json:"path"`
	// Since is Changed in the last answer.
	Since time.Time `json:"since"`
}

// attendance is who has come how far. Participants is nil if the responses have not changed.
type attendance struct {
	Changed      time.Time       `json:"changed"`
	Participants []task.Progress `json:"participants"`
	Problem      string          `json:"problem"`
}

func (b *bench) attendance(r *http.Request, in attendanceWanted) (attendance, error) {
	dir := b.projectOf(r).whole(in.Path)
	info, err := os.Stat(filepath.Join(dir, task.ResponsesFile))
	if errors.Is(err, os.ErrNotExist) {
		return attendance{Participants: []task.Progress{}}, nil
	}
	if err != nil {
		return attendance{}, err
	}
	found := attendance{Changed: info.ModTime()}
	if found.Changed.Equal(in.Since) {
		return found, nil
	}
	found.Participants, err = progressIn(dir)
	if err != nil {
		return attendance{Problem: err.Error()}, nil //nolint:nilerr // it is shown in place of the list
	}
	return found, nil
}

func progressIn(dir string) ([]task.Progress, error) {
	t, err := task.Open(dir)
	if err != nil {
		return nil, err
	}
	store, err := t.OpenStore(task.ResponsesFile)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	return store.Progress()
}
