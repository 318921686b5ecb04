package space

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/stats"
)

// Portraits is Fictional for a sitting in a studio. Each photo lies near its person's average. It is then changed, in the
// way that photos of one person differ, until it has closed lips, a front view and even light.
func (s *Space) Portraits(seed uint64, photosEach int) (func(i int) Scores, error) {
	const variation = 0.15 // of that between everyday photos
	population, err := s.Population()
	if err != nil {
		return nil, err
	}
	demands := population.studioDemands()
	return func(i int) Scores {
		person := population.Person(stats.Random(seed, "person", i/photosEach))
		everyday := population.Photo(person, stats.Random(seed, "photo", i))
		for part, scores := range person {
			for k := range scores {
				scores[k] += variation * (everyday[part][k] - scores[k])
			}
		}
		return population.meeting(person, demands)
	}, nil
}

// demand is a linear measure of standardised scores, and the value that it is to have.
type demand struct {
	slopes []float64
	value  float64
}

// studioDemands is empty for a user's own layout, which does not name the parts of a face.
func (p *Population) studioDemands() []demand {
	const lipGap = 0.012
	s := p.space
	if !s.Layout.IsBuiltIn() || p.within == nil {
		return nil
	}
	gauge := s.gaugeOf(nil)
	sideLight := func(scores []float32) float64 {
		light := s.lightOf(s.rebuiltTexture(scores))
		return light.Right * light.Luminance
	}
	return []demand{
		p.demand(Shape, lipGap, func(scores []float32) float64 { return gauge.read(scores).gap }),
		p.demand(Shape, 0, func(scores []float32) float64 { return gauge.read(scores).turn }),
		p.demand(Texture, 0, sideLight),
	}
}

func (p *Population) demand(part Part, value float64, measure func(scores []float32) float64) demand {
	counts := p.space.Identity.Scores
	mean := measure(nil)
	slopes := make([]float64, counts[Shape]+counts[Texture])
	first := int(part) * counts[Shape]
	for k := range counts[part] {
		slopes[first+k] = measure(p.space.Models[part].step(k)) - mean
	}
	return demand{slopes: slopes, value: value - mean}
}

// meeting changes scores by the likeliest difference between photos of one person that meets the demands.
func (p *Population) meeting(scores Scores, demands []demand) Scores {
	const rounds = 6 // meeting one demand disturbs the others a little
	vector := p.space.Standardised(scores, p.space.Identity.Scores)
	for _, d := range slices.Repeat(demands, rounds) {
		var half, direction mat.VecDense
		half.MulVec(p.within, mat.NewVecDense(len(d.slopes), d.slopes))
		direction.MulVec(p.within, &half)
		if variance := mat.Dot(&half, &half); variance > 0 {
			floats.AddScaled(vector, (d.value-floats.Dot(d.slopes, vector))/variance, direction.RawVector().Data)
		}
	}
	for part := range scores {
		for k := range scores[part] {
			scores[part][k] = p.space.Models[part].SD(k) * float32(vector[k])
		}
		vector = vector[len(scores[part]):]
	}
	return scores
}

// Sharpened strengthens the finest detail of a drawn face, which averaging has weakened. It changes the face's scores.
func (s *Space) Sharpened(f face.Face) *photo.Image {
	const (
		sigma  = 0.06 // of the face's size
		amount = 0.9
	)
	sharp := f.Image.Clone()
	grey := f.Image.Luma()
	for i, blurred := range grey.Blurred(sigma * landmark.Size(f.Points)).Values {
		for at := i * sharp.Channels; at < (i+1)*sharp.Channels; at++ {
			sharp.Pix[at] = photo.Level(float32(sharp.Pix[at]) + amount*(grey.Values[i]-blurred))
		}
	}
	return sharp
}
