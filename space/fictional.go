package space

import (
	"errors"

	"github.com/faceband/faceband/stats"
)

// Fictional returns a function that draws the scores of photo i, where each fictional person has so many photos in turn.
func (s *Space) Fictional(seed uint64, photosEach int) (func(i int) Scores, error) {
	if s.Identity == nil {
		return nil, errors.New("the space does not know how people vary; fit it to named people with several photos each")
	}
	population, err := s.Population()
	if err != nil {
		return nil, err
	}
	return func(i int) Scores {
		person := population.Person(stats.Random(seed, "person", i/photosEach))
		return population.Photo(person, stats.Random(seed, "photo", i))
	}, nil
}
