package studycmd

import (
	"path/filepath"
	"slices"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/judgement"
	"github.com/faceband/faceband/task"
)

// readJudgementsAt reads a task's folder, a file of responses inside one, or else files of the user's own.
func (j *studyJob) readJudgementsAt(path string) (*judgement.Data, error) {
	dir, file := path, task.ResponsesFile
	if filepath.Ext(path) == ".sqlite" {
		dir, file = filepath.Dir(path), filepath.Base(path)
	}
	if !task.Is(dir) {
		return judgement.Read(path, j.options.Columns)
	}
	t, err := task.Open(dir)
	if err != nil {
		return nil, err
	}
	responses, err := t.Results(file)
	if err != nil {
		return nil, err
	}
	if err := j.RecordFiles(responses.Files...); err != nil {
		return nil, err
	}
	if n := responses.Unfinished(); n > 0 {
		j.Note("%s: left out %s who did not finish.", path, prose.Count(n, "participant"))
	}
	if n := responses.Excluded(); n > 0 {
		j.Note("%s: left out %s by the task's rules of exclusion.", path, prose.Count(n, "participant"))
	}
	// A study of a task's own folder knows the pictures by their files there, and any other by their originals.
	name := func(s task.Stimulus) string { return s.Photo }
	if slices.ContainsFunc(j.options.Paths, task.Is) {
		name = func(s task.Stimulus) string { return s.File }
	}
	return responses.Judgements(path, name)
}
