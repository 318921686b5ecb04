package task

import (
	"fmt"

	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/judgement"
)

// Ratings is what the included participants made of single faces, which are named by name. A rater's repeats are averaged.
func (r *Results) Ratings(name func(Stimulus) string) (*judgement.Ratings, error) {
	t := r.Task
	scale := t.Kind.Analysis(t).Scale
	if scale == nil || scale.OfPairs {
		return nil, fmt.Errorf("%s is a %s task in which no single faces are rated", t.Dir, t.Kind.About().Name)
	}
	ratings := &judgement.Ratings{Notes: []string{fmt.Sprintf("The ratings answer %s.", t.quotedQuestion())}}
	faces := table.Levels{AsIDs: true}
	for _, s := range t.Stimuli {
		faces.Of(name(s))
	}
	ratings.Faces = faces.Names
	ratings.Values = make([][]float64, len(faces.Names))
	for _, row := range r.Rows() {
		ratings.Raters = append(ratings.Raters, row.Participant.ID)
		ofFace := make([]Cell, len(faces.Names))
		for _, cell := range row.Cells {
			for _, s := range cell {
				face := faces.Of(name(s.Stimuli[0]))
				ofFace[face] = append(ofFace[face], s)
			}
		}
		for face, trials := range ofFace {
			ratings.Values[face] = append(ratings.Values[face], meanRating.Of(trials))
		}
	}
	if ratings.Raters == nil {
		return nil, fmt.Errorf("%s: no participant has finished and is included", t.Dir)
	}
	return ratings, nil
}
