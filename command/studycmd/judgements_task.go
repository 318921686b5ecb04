package studycmd

import (
	"github.com/faceband/faceband/internal/judged"
	"github.com/faceband/faceband/judgement"
)

// readJudgementsAt reads a task's folder, a file of responses inside one, or else files of the user's own.
func (j *studyJob) readJudgementsAt(path string) (*judgement.Data, error) {
	responses, err := judged.TaskResults(j.Job, path)
	if err != nil {
		return nil, err
	}
	if responses == nil {
		return judgement.Read(path, j.options.Columns)
	}
	return responses.Judgements(path, judged.StimulusName(j.options.Paths))
}
