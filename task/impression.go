package task

import (
	"math"

	"github.com/faceband/faceband/stats"
)

// This file lets an observer, who sees only how alike pictures are, answer questions about one picture.

// typical is how like some exemplars a picture is on average, without noise. It is as like itself as the most alike two are.
func (o *Observer) typical(s Stimulus, exemplars []Stimulus) float64 {
	sum := 0.0
	for _, exemplar := range exemplars {
		likeness := o.extremes().most
		if exemplar.File != s.File {
			likeness = float64(o.likeness.At(o.places[s.File], o.places[exemplar.File]))
		}
		if !math.IsNaN(likeness) {
			sum += likeness
		}
	}
	return sum / float64(len(exemplars))
}

// nearest is how like a picture is to the exemplar that it is most like.
func (o *Observer) nearest(s Stimulus, exemplars []Stimulus) float64 {
	most := math.Inf(-1)
	for k := range exemplars {
		most = max(most, o.typical(s, exemplars[k:k+1]))
	}
	return most
}

// extremes has the two pictures that are least alike, and the likeness of those that are most so.
type extremes struct {
	poles [2]Stimulus
	most  float64
}

func (o *Observer) findExtremes() extremes {
	stimuli := o.task.Stimuli
	found := extremes{poles: [2]Stimulus{stimuli[0], stimuli[0]}}
	least := math.Inf(1)
	for i, a := range stimuli {
		for j, b := range stimuli[:i] {
			likeness := float64(o.likeness.At(i, j))
			if likeness < least {
				least = likeness
				found.poles = [2]Stimulus{b, a}
			}
			if likeness > found.most {
				found.most = likeness
			}
		}
	}
	return found
}

// axis places each stimulus, by its file, between two sets of exemplars: at 0 if it is equally like both, and in standard
// deviations of the stimuli.
func (o *Observer) axis(low, high []Stimulus) map[string]float64 {
	places := map[string]float64{}
	var spread stats.Moments
	for _, s := range o.task.Stimuli {
		places[s.File] = o.nearest(s, high) - o.nearest(s, low)
		spread.Add(places[s.File], 0)
	}
	if _, sd := spread.X(); sd > 0 {
		for file := range places {
			places[file] /= sd
		}
	}
	return places
}

// trait stands in for whatever the question asks about. It is the axis between the two pictures that are least alike.
func (s *Sitting) trait() map[string]float64 {
	poles := s.observer.extremes().poles
	return s.observer.axis(poles[:1], poles[1:])
}

// noisy is a value as it is seen this time.
func (s *Sitting) noisy(value float64) float64 {
	return value + s.observer.noise*s.Random.NormFloat64()
}

// leaning draws a participant's own bias, which is half as large as the noise.
func (s *Sitting) leaning() float64 { return s.noisy(0) / 2 }

// strongest chooses by the most evidence, of two or more.
func strongest(evidence []float64) Decision {
	best := 0
	runnerUp := math.Inf(-1)
	for k := 1; k < len(evidence); k++ {
		runnerUp = max(runnerUp, min(evidence[k], evidence[best]))
		if evidence[k] > evidence[best] {
			best = k
		}
	}
	return Decision{Response: Response{Choice: best + 1}, Margin: evidence[best] - runnerUp}
}
