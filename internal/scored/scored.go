// Package scored is what the commands that use a face space share: the scores of a collection's photos, their tables,
// and what a report says of the space.
package scored

import (
	"context"
	"fmt"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/work"
)

// ScoresName is the table of each photo's scores.
const ScoresName = "scores.csv"

// Photos is a collection whose usable photos have been scored in a space.
type Photos struct {
	Collection *collection.Collection
	Space      *space.Space
	// Projections has a place for each photo of the collection.
	Projections []space.Projection
}

// SkipScrambled takes the pictures that show no whole face out of use. It reads none of them.
func SkipScrambled(c *collection.Collection) {
	for _, i := range c.Usable() {
		if err := c.Photos[i].CheckWhole(); err != nil {
			c.Photos[i].Skip(err.Error())
		}
	}
}

// Visitor gets a face with its place in the collection, from several goroutines at once.
type Visitor func(i int, f face.Face) error

// Project scores a collection's faces, and skips those that cannot be scored. visit, unless nil, gets each of the others.
func Project(ctx context.Context, pool work.Pool, stage string, c *collection.Collection, s *space.Space, visit Visitor) (*Photos, error) {
	SkipScrambled(c)
	projections := make([]space.Projection, len(c.Photos))
	projector := s.Projector()
	err := c.Each(ctx, pool, stage, func(i int, f face.Face) error {
		if err := projector.Add(&projections[i], f); err != nil {
			return collection.Skipping(err)
		}
		c.FlagIfUpsideDown(i)
		if visit == nil {
			return nil
		}
		return visit(i, f)
	})
	if err != nil {
		return nil, err
	}
	projector.Flush()
	return &Photos{Collection: c, Space: s, Projections: projections}, nil
}

// Usable returns the scores of the usable photos, in their order.
func (p *Photos) Usable() []space.Scores {
	var scores []space.Scores
	for _, i := range p.Collection.Usable() {
		scores = append(scores, p.Projections[i].Scores)
	}
	return scores
}

// Unexplained is the column of photos.csv that says how much of each texture the space cannot express.
func (p *Photos) Unexplained() job.Column {
	return job.Column{Name: "unexplained", Cell: func(i int) any { return float32(p.Projections[i].Unexplained) }}
}

// WriteScores writes scores.csv.
func (p *Photos) WriteScores(folder *output.Folder, extra ...job.Column) {
	columns := []string{"photo", "person"}
	for _, part := range space.Parts {
		for k := range p.Space.Models[part].Components() {
			columns = append(columns, fmt.Sprint(part.String(), k+1))
		}
	}
	for _, column := range extra {
		columns = append(columns, column.Name)
	}
	folder.Table(ScoresName, columns, func(add table.AddRow) {
		for _, i := range p.Collection.Usable() {
			photo := &p.Collection.Photos[i]
			scores := p.Projections[i].Scores
			cells := []any{photo.Name, photo.Person, scores[space.Shape], scores[space.Texture]}
			for _, column := range extra {
				cells = append(cells, column.Cell(i))
			}
			add(cells...)
		}
	})
}
