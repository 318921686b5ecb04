package studycmd

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/judgement"
	"github.com/faceband/faceband/study"
)

// readJudgements reads each source. One whose name another target has too is called by its whole path.
func (j *studyJob) readJudgements() error {
	uses := map[string]int{study.NetworkModel: 1}
	for _, path := range j.options.Judgements {
		uses[filepath.Base(path)]++
	}
	for _, path := range j.options.Judgements {
		data, err := j.readJudgementsAt(path)
		if err != nil {
			return err
		}
		if err := j.RecordFiles(data.Files...); err != nil {
			return err
		}
		if uses[data.Name] > 1 {
			data.Name = filepath.ToSlash(path)
		}
		j.judgements = append(j.judgements, data)
		j.Skipped = append(j.Skipped, data.Skipped...)
		if len(data.Notes) > 0 {
			j.Note("%s: %s", data.Name, strings.Join(data.Notes, " "))
		}
	}
	return nil
}

// judgedTargets makes a target of each source of judgements.
func (j *studyJob) judgedTargets() ([]*study.Target, error) {
	r := j.results
	var targets []*study.Target
	for _, data := range j.judgements {
		places, unknown := findJudged(r.collection, data)
		j.Skipped = append(j.Skipped, unknown...)
		set := data.Join(places, r.design, r.photos.Names)
		if !slices.ContainsFunc(set.Judges, func(judges int32) bool { return judges > 0 }) {
			hint := ""
			if len(unknown) > 0 {
				hint = "; " + unknown[0]
			}
			return nil, fmt.Errorf("%s has no judgement of two of these photos, such as %s%s", data.Name, r.photos.Names[0], hint)
		}
		targets = append(targets, &study.Target{Name: data.Name, Pairs: set.Mean, Judgements: set})
	}
	return targets, nil
}

// findJudged gives each judged photo its place among the usable ones, or -1. It also says which names fit no photo.
func findJudged(c *collection.Collection, data *judgement.Data) (places []int, unknown []string) {
	find := c.Find
	if data.Kind == judgement.Trait {
		find = c.FindRated
	}
	for photo, match := range find(data.Photos) {
		if match.Err == nil {
			places = append(places, match.Place)
			continue
		}
		places = append(places, -1)
		if !errors.Is(match.Err, collection.ErrNotUsed) {
			unknown = append(unknown, fmt.Sprintf("%s: %v", data.Where(photo), match.Err))
		}
	}
	return places, unknown
}
