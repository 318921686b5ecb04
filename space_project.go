package faceband

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/work"
)

// SpaceProjectOptions are the options of SpaceProject.
type SpaceProjectOptions struct {
	Run
	collection.Options
	// Space is a space's file; empty is the built-in space.
	Space string `json:"space"`
	// Axis names two faces, each a file, a photo's name, or COLUMN=VALUE for an average. Each photo gets its place from the first (0) to the second (1).
	Axis []string `json:"axis,omitempty"`
}

// SpaceProject writes each photo's scores in a space.
func SpaceProject(ctx context.Context, o SpaceProjectOptions) (Summary, error) {
	if len(o.Axis) != 0 && len(o.Axis) != 2 {
		return Summary{}, usage("--axis takes two faces")
	}
	return inFolder(ctx, "space project", o.Run, o, func(j *job) error {
		s, err := j.openSpace(o.Space)
		if err != nil {
			return err
		}
		c, err := collection.Open(o.Options, s.Layout)
		if err != nil {
			return err
		}
		projections, err := project(ctx, o.Pool, "Reading faces", c, s, nil)
		if err != nil {
			return err
		}
		axis, err := j.axis(ctx, c, s, projections, o.Axis)
		if err != nil {
			return err
		}
		j.writeScores(c, s, projections, axis...)
		j.Findings = []string{fmt.Sprintf("Scored %s on %d shape and %d texture components.",
			prose.Count(len(c.Usable()), "photo"), s.Models[space.Shape].Components(), s.Models[space.Texture].Components())}
		j.show("scores.csv")
		return j.finishPhotos(c, projections.column())
	})
}

// projections has a place for each photo of a collection.
type projections []space.Projection

// project scores a collection's faces. visit, unless nil, also gets each face that can be scored.
func project(ctx context.Context, pool work.Pool, stage string, c *collection.Collection, s *space.Space, visit func(i int, f face.Face) error) (projections, error) {
	p, projector := make(projections, len(c.Photos)), s.Projector()
	defer projector.Flush()
	return p, c.Each(ctx, pool, stage, func(i int, f face.Face) error {
		err := checkWhole(c, i)
		if err == nil {
			err = projector.Add(&p[i], f)
		}
		if err != nil {
			return unusable(err)
		}
		if visit == nil {
			return nil
		}
		return visit(i, f)
	})
}

var deniesScrambled = regexp.MustCompile(`(un|non|not)[^\pL]?` + scrambled)

// checkWhole refuses a picture whose condition says that it is scrambled. Its scores would mean nothing.
func checkWhole(c *collection.Collection, i int) error {
	if strings.Contains(deniesScrambled.ReplaceAllString(table.Key(cell(c, i, "condition")), ""), scrambled) {
		return errors.New("it is scrambled, and a face space needs whole faces")
	}
	return nil
}

func (p projections) column() photoColumn {
	return photoColumn{"unexplained", func(i int) any { return float32(p[i].Unexplained) }}
}

// axis gives the columns that place each photo on the line between two faces, in shape and in texture.
func (j *job) axis(ctx context.Context, c *collection.Collection, s *space.Space, p projections, names []string) (columns []photoColumn, err error) {
	var ends [2][2][]float64
	for end, name := range names {
		from, members, err := j.referenced(ctx, c, name)
		scored := p
		if err == nil && from != c {
			scored, err = project(ctx, j.Pool, "", from, s, nil)
		}
		if err != nil {
			return nil, fmt.Errorf("--axis %s: %w", name, err)
		}
		for _, part := range space.Parts {
			ends[end][part] = make([]float64, s.Models[part].Components())
			for _, i := range members {
				for k, score := range scored[i].Scores[part] {
					ends[end][part][k] += float64(score) / float64(len(members))
				}
			}
		}
	}
	for _, part := range space.Parts[:len(names)] {
		from, along := ends[0][part], ends[1][part]
		floats.Sub(along, from)
		if floats.Norm(along, 2) == 0 {
			return nil, fmt.Errorf("--axis: the two faces have the same %s", part)
		}
		columns = append(columns, photoColumn{"axis_" + part.String(), func(i int) any {
			sum := 0.0
			for k, score := range p[i].Scores[part] {
				sum += (float64(score) - from[k]) * along[k]
			}
			return sum / floats.Dot(along, along)
		}})
	}
	return columns, nil
}

func (j *job) writeScores(c *collection.Collection, s *space.Space, p projections, extra ...photoColumn) {
	columns := []string{"photo", "person"}
	for _, part := range space.Parts {
		for k := range s.Models[part].Components() {
			columns = append(columns, fmt.Sprint(part.String(), k+1))
		}
	}
	for _, column := range extra {
		columns = append(columns, column.name)
	}
	j.folder.Table("scores.csv", columns, func(add table.AddRow) {
		for _, i := range c.Usable() {
			cells := []any{c.Photos[i].Name, c.Photos[i].Person, p[i].Scores[space.Shape], p[i].Scores[space.Texture]}
			for _, column := range extra {
				cells = append(cells, column.cell(i))
			}
			add(cells...)
		}
	})
}
