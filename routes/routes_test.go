package routes

import (
	"image"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/stats"
)

func standardFace(t testing.TB, person int) *photo.Image {
	f := testfaces.Face(t, person, 0)
	random := stats.Random(1, "skin", person)
	for i, level := range f.Image.Pix {
		f.Image.Pix[i] = photo.Level(float64(level) + 4*random.NormFloat64())
	}
	return f.Moved(geometry.Similarity(f.Points[50:52], landmark.Set{{X: 93, Y: 108}, {X: 163, Y: 108}}), 256, 256).Image
}

func TestTheCornersOfASquareAreFound(t *testing.T) {
	t.Parallel()
	picture := photo.New(64, 64, 1)
	picture.Paste(photo.Filled(24, 24, 200), 20, 20)
	points := DefaultSettings().Extract(picture)[Component].Points
	for _, corner := range []image.Point{{20, 20}, {43, 20}, {20, 43}, {43, 43}} {
		if len(points) != 4 || !slices.Contains(points, corner) {
			t.Fatalf("got %v", points)
		}
	}
}

// equation1 is the paper's formula with nothing left out for speed.
func equation1(a, b *Level, i, j int, scale Scale) float64 {
	var correlation, squares, sum float64
	for k := range 25 {
		correlation += float64(a.patches[25*i+k] * b.patches[25*j+k])
	}
	distances := func(l *Level, from int) (all []float64) {
		for _, p := range l.Points {
			all = append(all, math.Hypot(float64(p.X-l.Points[from].X), float64(p.Y-l.Points[from].Y)))
		}
		slices.Sort(all)
		if scale.Distances > 0 {
			return all[1 : 1+scale.Distances]
		}
		return all[len(all)-min(len(a.Points), len(b.Points))+1:]
	}
	other := distances(b, j)
	for k, d := range distances(a, i) {
		squares, sum = squares+(d-other[k])*(d-other[k]), sum+d+other[k]
	}
	return math.Exp(-(1-correlation)/(scale.SigmaApp*scale.SigmaApp)) * math.Exp(-squares/sum/(scale.SigmaEmb*scale.SigmaEmb))
}

func TestMatchesAreTheMutualMaximaOfEquation1(t *testing.T) {
	t.Parallel()
	s := DefaultSettings()
	s.Scales[Component].SigmaApp, s.Scales[Configural].SigmaApp = 0.5, 0.4
	a, b, matcher := s.Extract(standardFace(t, 0)), s.Extract(standardFace(t, 1)), Matcher{Settings: s}
	for _, route := range Routes {
		var want []Match
		similarity := mat.NewDense(len(a[route].Points), len(b[route].Points), nil)
		similarity.Apply(func(i, j int, _ float64) float64 { return equation1(&a[route], &b[route], i, j, s.Scales[route]) }, similarity)
		for i := range a[route].Points {
			if j := floats.MaxIdx(similarity.RawRowView(i)); floats.MaxIdx(mat.Col(nil, j, similarity)) == i && similarity.At(i, j) > 1/math.E {
				want = append(want, Match{i, j, similarity.At(i, j)})
			}
		}
		got := matcher.Match(a, b, route)
		if len(want) < 5 || !slices.EqualFunc(got, want, func(x, y Match) bool { return x.A == y.A && x.B == y.B && math.Abs(x.Similarity-y.Similarity) < 1e-4 }) {
			t.Errorf("%v: got %v, want %v", route, got, want)
		}
	}
}

func TestOnlyTurnedPatchesSurviveInversion(t *testing.T) {
	t.Parallel()
	s, upright := DefaultSettings(), standardFace(t, 0)
	a, b := s.Extract(upright), s.Extract(upright.Oriented(3))
	plain := (&Matcher{Settings: s}).Count(a, b)
	s.Turned = true
	if turned := (&Matcher{Settings: s}).Count(a, b); plain[Component] > 15 || turned[Component] < 110 || turned[Configural] != plain[Configural] {
		t.Errorf("got %v, and %v with turned patches", plain, turned)
	}
}

func BenchmarkComparison(b *testing.B) {
	matcher := Matcher{Settings: DefaultSettings()}
	first, second := matcher.Extract(standardFace(b, 0)), matcher.Extract(standardFace(b, 1))
	for b.Loop() {
		matcher.Count(first, second)
	}
}
