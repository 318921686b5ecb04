package space

import (
	"github.com/faceband/faceband/stats"
)

// Fictional returns a function that draws the scores of photo i, where each fictional person has so many photos in turn.
func (s *Space) Fictional(seed uint64, photosEach int) (func(i int) Scores, error) {
	population, err := s.Population()
	if err != nil {
		return nil, err
	}
	return func(i int) Scores {
		person := population.Person(stats.Random(seed, "person", i/photosEach))
		return population.Photo(person, stats.Random(seed, "photo", i))
	}, nil
}
