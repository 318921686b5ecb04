package studycmd

import (
	"context"

	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

// explainComponents measures the photos, and asks how much of each component that and identity explain.
func (j *studyJob) explainComponents(ctx context.Context) (err error) {
	r := j.results
	if !r.ranSpace {
		return nil
	}
	c := r.collection
	for _, i := range c.Usable() {
		p := &c.Photos[i]
		j.measures = append(j.measures, study.MeasureFace(c.Layout, p.Points, p.Pose, j.scored.Projections[i].Light))
	}
	r.carried, err = study.Explain(ctx, j.Pool, r.photos, r.design, j.measures, j.Seed)
	return err
}

func (j *studyJob) writeMeasures() {
	photos := j.results.photos
	columns := []string{"photo", "person"}
	for _, m := range study.AllMeasures {
		columns = append(columns, m.String())
	}
	j.Folder.Table("measures.csv", columns, func(add table.AddRow) {
		for i, measures := range j.measures {
			cells := []any{photos.Names[i], photos.People[i]}
			for _, value := range measures {
				cells = append(cells, value)
			}
			add(cells...)
		}
	})
}

func (j *studyJob) writeCarried() {
	c := j.results.carried
	j.Folder.Table("carries.csv", []string{"model", "component", "measure", "alone", "unique", "p", "n"}, func(add table.AddRow) {
		for _, part := range space.Parts {
			for k, shares := range c.Components[part] {
				for s, share := range shares {
					add(part, k+1, c.Sources[s].Name, share.Alone, share.Unique, share.P, c.Photos)
				}
			}
		}
	})
	columns := []string{"model", "first", "last", "measure", "alone", "low", "high", "unique", "unique_low", "unique_high", "n", "resampled"}
	j.Folder.Table("carries_bands.csv", columns, func(add table.AddRow) {
		for _, part := range space.Parts {
			for _, band := range c.Bands[part] {
				for s, source := range c.Sources {
					alone, unique := band.Alone[s], band.Unique[s]
					add(part, band.First, band.Last, source.Name, alone.Value, alone.Low, alone.High,
						unique.Value, unique.Low, unique.High, c.Photos, resampledUnit(c.General))
				}
			}
		}
	})
}
