package judged

import (
	"path/filepath"
	"slices"

	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/task"
)

// TaskResults reads a task's folder, or a file of responses inside one, and records its files. It returns nil for any other path.
func TaskResults(j *job.Job, path string) (*task.Results, error) {
	dir, file := path, task.ResponsesFile
	if filepath.Ext(path) == ".sqlite" {
		dir, file = filepath.Dir(path), filepath.Base(path)
	}
	if !task.Is(dir) {
		return nil, nil
	}
	t, err := task.Open(dir)
	if err != nil {
		return nil, err
	}
	responses, err := t.Results(file)
	if err != nil {
		return nil, err
	}
	if n := responses.Unfinished(); n > 0 {
		j.Note("%s: left out %s who did not finish.", path, prose.Count(n, "participant"))
	}
	if n := responses.Excluded(); n > 0 {
		j.Note("%s: left out %s by the task's rules of exclusion.", path, prose.Count(n, "participant"))
	}
	return responses, j.RecordFiles(responses.Files...)
}

// StimulusName names a task's pictures as the photos at some paths have them. A task's own folder knows them by their files there,
// and any other by their originals.
func StimulusName(photoPaths []string) func(task.Stimulus) string {
	if slices.ContainsFunc(photoPaths, task.Is) {
		return func(s task.Stimulus) string { return s.File }
	}
	return func(s task.Stimulus) string { return s.Photo }
}
