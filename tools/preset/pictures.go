package main

import (
	"context"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/stimulus"
	"github.com/faceband/faceband/work"
)

var (
	blurs = []float64{2, 3, 5}
	turns = []string{"30", "36"}
)

// conditions has an item for each person in each condition. Those with two levels go by blurs or by turns first.
type conditions[T any] struct {
	intact, scrambled, front          []T
	blurred, scrambledBlurred, turned [][]T
}

type pictures conditions[*photo.Image]

func load(photos, turned string) (*pictures, error) {
	arrangement := stimulus.Arrange(stats.Random(1, "arrangement", 0), 1)[0]
	p := &pictures{
		blurred:          make([][]*photo.Image, len(blurs)),
		scrambledBlurred: make([][]*photo.Image, len(blurs)),
		turned:           make([][]*photo.Image, len(turns)),
	}
	err := prepare(photos, func(_ string, masked *photo.Image, parts landmark.Anatomy) {
		moves := arrangement.Moves(parts, stimulus.StandardSide)
		p.intact = append(p.intact, masked.Over(0))
		p.scrambled = append(p.scrambled, stimulus.Scrambled.Apply(masked, moves, 0, 0))
		for k, sigma := range blurs {
			p.blurred[k] = append(p.blurred[k], stimulus.Blurred.Apply(masked, moves, sigma, 0))
			p.scrambledBlurred[k] = append(p.scrambledBlurred[k], stimulus.ScrambledBlurred.Apply(masked, moves, sigma, 0))
		}
	})
	if err != nil {
		return nil, err
	}
	return p, prepare(turned, func(view string, masked *photo.Image, _ landmark.Anatomy) {
		if view == "0" {
			p.front = append(p.front, masked.Over(0))
		}
		for k, turn := range turns {
			if view == turn {
				p.turned[k] = append(p.turned[k], masked.Over(0))
			}
		}
	})
}

// prepare visits a folder's faces in their order, as the model sees them.
func prepare(folder string, visit func(view string, masked *photo.Image, parts landmark.Anatomy)) error {
	c, err := collection.Open(collection.Options{Paths: []string{folder}}, nil)
	if err != nil {
		return err
	}
	return c.Each(context.Background(), work.Pool{Jobs: 1}, "", func(i int, f face.Face) error {
		parts, err := c.Parts(i, f)
		if err != nil {
			return err
		}
		masked, parts, err := stimulus.Preparation{Framing: stimulus.FramingIn(c.Photos[i].History)}.Prepare(f, parts)
		if err != nil {
			return err
		}
		visit(c.Cell(i, "view"), masked, parts)
		return nil
	})
}
