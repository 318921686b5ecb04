package study_test

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"math"
	"slices"
	"testing"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/likeness"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/study"
	"github.com/faceband/faceband/work"
)

// simulated gives every component a share of identity, and the first five a large variance without any.
func simulated(seed uint64, people, each int, identity float64) study.Photos {
	n := people * each
	p := study.Photos{Space: testfaces.Space(), Sources: make([]string, n), Prints: make([]*likeness.Print, n)}
	for i := range n {
		person, own := stats.Random(seed, "person", i/each), stats.Random(seed, "photo", i)
		var scores space.Scores
		for k := range 200 {
			score := identity*person.NormFloat64() + own.NormFloat64()
			if k%100 < 5 {
				score = 8 * own.NormFloat64()
			}
			scores[k/100] = append(scores[k/100], float32(score))
		}
		p.Names, p.Hashes = append(p.Names, fmt.Sprint(i, ".jpg")), append(p.Hashes, fmt.Sprint("hash", i))
		p.People, p.Scores = append(p.People, fmt.Sprint("someone", i/each)), append(p.Scores, scores)
	}
	return p
}

func judge(p study.Photos) *study.Judge {
	return study.NewJudge(rsa.NewDesign(p.People, p.Pictures(), 0), 0)
}

func sweep(t *testing.T, p study.Photos) *study.SpaceResult {
	return testenv.Must(study.Sweep(t.Context(), work.Pool{}, p, judge(p), 0))(t)
}

func TestTheCutRemovesWhatHidesIdentity(t *testing.T) {
	r := sweep(t, simulated(1, 24, 6, 0.5)).Parts[space.Texture]
	if r.Cut.Removed < 5 || r.Cut.Removed > 12 || r.Cut.Source != study.CrossValidated || r.Rise.Low < 0.5 || r.Fall.Low <= 0 {
		t.Errorf("cut at %d, rise %+v, fall %+v", r.Cut.Removed, r.Rise, r.Fall)
	}
	testenv.Near(t, "d' without 1-4", r.Bands[0].Without, r.Sweep[4].DPrime, 0)
	testenv.Near(t, "the identity share of noise", r.IdentityShares[0], 0, 0.15)
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	large := simulated(0, 700, 4, 0.35) // with more pairs than resampling uses
	whole := judge(large).Estimate(large.Similarity(space.Shape, 5))
	testenv.Near(t, "the middle of a sampled interval", (whole.Low+whole.High)/2, whole.DPrime, 0.01)
	const runs = 100
	covered := 0
	for seed := range uint64(runs) {
		p := simulated(1+seed, 12, 4, 0.35)
		if e := judge(p).Estimate(p.Similarity(space.Shape, 5)); e.Low < whole.DPrime && whole.DPrime < e.High {
			covered++
		}
	}
	if t.Logf("%d of %d intervals from 12 people hold the truth", covered, runs); covered < 90 {
		t.Fail()
	}
}

func TestTheBestCutOfNoiseScoresChance(t *testing.T) {
	const runs = 12
	var peak, crossValidated float64
	for seed := range uint64(runs) {
		for _, r := range sweep(t, simulated(seed, 10, 3, 0)).Parts {
			peak, crossValidated = peak+r.Sweep[r.Cut.Removed].DPrime/(2*runs), crossValidated+r.Cut.DPrime/(2*runs)
		}
	}
	if peak < 0.12 || math.Abs(crossValidated) > 0.07 {
		t.Errorf("on average the peak is %.2f, and the reported band %.2f", peak, crossValidated)
	}
}

func TestFewPeopleGetTheSpacesCut(t *testing.T) {
	p := simulated(2, 9, 5, 0.5)
	for part, r := range sweep(t, p).Parts {
		if want := p.Space.Description.Cuts[part]; r.Cut.Removed != want || r.Cut.DPrime != r.Sweep[want].DPrime || !(r.Cut.Low < r.Cut.DPrime && r.Cut.DPrime < r.Cut.High) || judge(p).General {
			t.Errorf("got %+v", r.Cut)
		}
	}
}

func TestIdentityAxesScoreOnlyStrangers(t *testing.T) {
	p := simulated(3, 4, 3, 0.5)
	copy(p.People, slices.Repeat([]string{"george w. bush"}, 3))
	others := simulated(3, 4, 3, 0.5)
	clear(others.People[:3])
	if got := sweep(t, p).Axes; !slices.Equal(got.Trained, p.People[:1]) || got.Estimate.DPrime != sweep(t, others).Axes.Estimate.DPrime {
		t.Errorf("left out %v", got.Trained)
	}
}

func TestCopiesOfAPictureAreFound(t *testing.T) {
	original := testfaces.Face(t, 0, 0)
	shrink := geometry.Resizing(0.7, 0.7)
	var file bytes.Buffer
	testenv.Must(0, jpeg.Encode(&file, original.Image.Resample(140, 154, shrink.Inverse()).Standard(), nil))(t)
	misplaced := shrink.Then(geometry.Turn(1, geometry.Point{X: 0.3}))
	faces := []face.Face{original, testfaces.Face(t, 0, 1), {Image: testenv.Must(photo.Decode(file.Bytes()))(t), Points: misplaced.ApplyAll(original.Points)}}

	p := simulated(4, 2, 4, 0)
	for i := range p.Prints {
		f := testfaces.Face(t, i, 5)
		if i < len(faces) {
			f = faces[i]
		}
		p.Scores[i], p.Prints[i] = testenv.Must(p.Space.Project(f))(t).Scores, likeness.NewPrint(f.Image, f.Points, p.Space.Layout.Mean)
	}
	p.Hashes[4], p.Sources[5], p.Sources[6], p.Sources[7] = p.Hashes[3], "x.jpg", "x.jpg", p.Names[1]
	if got := p.Pictures(); !slices.Equal(got, []int{0, 1, 0, 3, 3, 5, 5, 1}) {
		t.Errorf("got %v", got)
	}
}

func TestADifferenceFromTheCeilingHasOnlyOneEnd(t *testing.T) {
	t.Parallel()
	plain, faint := simulated(1, 12, 3, 9), simulated(1, 12, 3, 0.3)
	j := judge(plain)
	perfect, poor := j.Estimate(plain.Similarity(space.Shape, 5)), j.Estimate(faint.Similarity(space.Shape, 5))
	if !perfect.AtCeiling() || perfect.Low != stats.CeilingBound(12, 6) {
		t.Errorf("twelve people make six independent pairs, but the interval is %v", perfect.Interval)
	}
	if d := j.Minus(perfect, poor); d.Low != perfect.Low-poor.High || !math.IsInf(d.High, 1) {
		t.Errorf("from the ceiling: %+v", d)
	}
	if d := j.Minus(perfect, perfect); !math.IsInf(d.Low, -1) || !math.IsInf(d.High, 1) {
		t.Errorf("between two ceilings: %+v", d)
	}
}

func TestOneSamePersonPairHasNoInterval(t *testing.T) {
	t.Parallel()
	p := simulated(5, 20, 1, 1)
	p.People[1] = p.People[0]
	if e := judge(p).Estimate(p.Similarity(space.Shape, 0)); math.IsNaN(e.DPrime) || !math.IsNaN(e.Low) {
		t.Errorf("d′ is %g, from %g to %g", e.DPrime, e.Low, e.High)
	}
}
