package studycmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/faceband/faceband/internal/scored"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/study"
)

// notAttributes are columns that steer a run, or say where a picture came from.
var notAttributes = []string{"x", "y", "exclude", "source", "input_note"}

// predictAttributes asks how well each band of the space predicts each column of the photos' table.
func (j *studyJob) predictAttributes(ctx context.Context) error {
	r := j.results
	if !r.ranSpace {
		return nil
	}
	for _, column := range r.collection.Columns {
		if table.Find(notAttributes, column) >= 0 {
			continue
		}
		attribute, err := scored.Attribute(r.collection, column)
		if err != nil {
			r.unpredicted = append(r.unpredicted, fmt.Sprintf("%s: %v", column, err))
			continue
		}
		prediction, err := study.Predict(ctx, j.Pool, r.photos, r.design, attribute, j.Seed)
		_, unsuitable := errors.AsType[study.Unsuitable](err)
		switch {
		case unsuitable:
			r.unpredicted = append(r.unpredicted, fmt.Sprintf("%s: %v", column, err))
		case err != nil:
			return err
		default:
			r.predictions = append(r.predictions, prediction)
		}
	}
	return nil
}
