// Package testfaces draws fictional faces for tests, so that they need no photo of a real person.
package testfaces

import (
	"fmt"
	"sync"
	"testing"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stats"
)

var population = sync.OnceValues(func() (*space.Population, error) { return Space().Population() })

// Space is the built-in space.
func Space() *space.Space {
	s, err := space.BuiltIn()
	if err != nil {
		panic(err)
	}
	return s
}

// Scores draws one photo of one person.
func Scores(t testing.TB, person, photo int) space.Scores {
	p := testenv.Must(population())(t)
	scores := p.Photo(p.Person(stats.Random(1, "test person", person)), stats.Random(1, "test photo", 1000*person+photo))
	scores[space.Shape][0] /= 3 // towards a front view, which every test can rely on being found
	return scores
}

// Face draws Scores on a 200 x 220 canvas.
func Face(t testing.TB, person, photo int) face.Face {
	return Drawn(Scores(t, person, photo), space.Canvas{Width: 200, Height: 220, FaceWidth: 110, Background: 90})
}

// Drawn renders a face that ends at its points, so that tests know where its edge is.
func Drawn(scores space.Scores, canvas space.Canvas) face.Face {
	s := Space()
	f, _ := s.Draw(scores, canvas)
	mesh := face.NewWarp(f.Points, s.Frame.Triangles, canvas.Width, canvas.Height)
	f.Image.Alpha = mesh.Coverage(landmark.Size(f.Points) / landmark.Size(s.Frame.Shape))
	f.Image = f.Image.Over(canvas.Background)
	return f
}

// Folder saves photos as pN/K.png in a new folder, for people numbered from first.
func Folder(t testing.TB, first, people, each int) string {
	dir := t.TempDir()
	for i := range people * each {
		person := first + i/each
		testenv.Write(t, dir, fmt.Sprintf("p%d/%d.png", person, i%each), Face(t, person, i%each).Image.PNG())
	}
	return dir
}

// Resized is a picture at another scale.
func Resized(picture *photo.Image, scale float64) *photo.Image {
	width := int(scale * float64(picture.Width))
	height := int(scale * float64(picture.Height))
	return picture.Resample(width, height, geometry.Resizing(1/scale, 1/scale))
}
