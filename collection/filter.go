package collection

import (
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/where"
	"github.com/faceband/faceband/option"
)

func (c *Collection) rows() where.Rows {
	return where.Rows{Noun: "photo", Column: c.Column, IDs: []string{"person"}}
}

// Matching says for each photo whether it meets a condition COLUMN=VALUE. It is an error if none does.
func (c *Collection) Matching(condition string) ([]bool, error) {
	parsed, err := where.Parse(condition)
	if err != nil {
		return nil, err
	}
	return c.rows().Meeting(parsed)
}

// filter keeps the photos that Options.Where chooses.
func (c *Collection) filter() error {
	conditions, err := where.ParseAll(c.options.Where)
	if err != nil || len(conditions) == 0 {
		return err
	}
	chosen, err := c.rows().Choose(conditions)
	if err != nil {
		return option.Errorf("{where}: %w", err)
	}
	var kept []Photo
	count := 0
	for i, p := range c.Photos {
		lacksRow := c.table != nil && p.Line == 0 // it might have been chosen, so it stays, as skipped
		if chosen[i] {
			count++
		}
		if chosen[i] || lacksRow {
			kept = append(kept, p)
		} else {
			c.unchosen = append(c.unchosen, p.Name)
		}
	}
	c.note("{where} chose %s of %s.", prose.Number(count), prose.Count(len(c.Photos), "photo"))
	c.Photos = kept
	return nil
}

// Unfiltered opens the collection again as it would be without Options.Where, in the same layout.
// It returns the collection itself if no photo was left out.
func (c *Collection) Unfiltered() (*Collection, error) {
	if len(c.unchosen) == 0 {
		return c, nil
	}
	options := c.options
	options.Where = nil
	return Open(options, c.Layout)
}
