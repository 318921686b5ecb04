package faceband_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/faceband/faceband"
	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/work"
)

// fictionalPhotos stands in for your own: a new folder with a folder for each of four people, who have three photos each.
func fictionalPhotos() (photos string, remove func()) {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	people := faceband.MakePeopleOptions{People: 4, Photos: 3}
	people.Output = filepath.Join(dir, "photos")
	if _, err := faceband.MakePeople(context.Background(), people); err != nil {
		log.Fatal(err)
	}
	return people.Output, func() { _ = os.RemoveAll(dir) }
}

// This goes from a photo file to its scores as values, and writes nothing. SpaceProject saves those of many photos as a table.
func Example_photoToScores() {
	photos, remove := fictionalPhotos()
	defer remove()
	file := filepath.Join(photos, "fictional01", "1.png")

	s, err := space.BuiltIn()
	if err != nil {
		log.Panic(err)
	}
	// A collection reads each photo, and places the points of the space's layout on its face.
	c, err := collection.Open(collection.Options{Paths: []string{file}, Points: collection.AutomaticPoints}, s.Layout)
	if err != nil {
		log.Panic(err)
	}
	var projection space.Projection
	err = c.Each(context.Background(), work.Pool{}, "", func(_ int, f face.Face) (err error) {
		projection, err = s.Project(f)
		return err
	})
	if err != nil {
		log.Panic(err)
	}

	for _, part := range space.Parts {
		scores := projection.Scores[part]
		fmt.Printf("%v: %d scores; the first is %.0f SD from the mean\n", part, len(scores), scores[0]/s.Models[part].SD(0))
	}
	// Output:
	// shape: 100 scores; the first is 1 SD from the mean
	// texture: 100 scores; the first is -1 SD from the mean
}

func ExampleStudy() {
	photos, remove := fictionalPhotos()
	defer remove()

	o := faceband.StudyOptions{Models: []string{"space"}}
	o.Paths = []string{photos}
	o.Output = photos + "-results"
	summary, err := faceband.Study(context.Background(), o)
	if err != nil {
		log.Panic(err)
	}

	fmt.Println(summary.Photos.Used, "photos of", summary.Photos.People, "people")
	for _, model := range summary.Models[:2] {
		fmt.Printf("%s: d′ %.1f\n", model.Model, model.DPrime)
	}
	fmt.Println("Open", filepath.Base(summary.Open))
	// Output:
	// 12 photos of 4 people
	// shape: d′ 0.3
	// texture: d′ 0.7
	// Open report.html
}

// The output of one command for stimuli is the input of the next, and each picture's history goes with it.
func ExampleMakeScramble() {
	photos, remove := fictionalPhotos()
	defer remove()
	ctx := context.Background()

	scramble := faceband.MakeScrambleOptions{Side: 256}
	scramble.Paths = []string{photos}
	scramble.Output = photos + "-scrambled"
	if _, err := faceband.MakeScramble(ctx, scramble); err != nil {
		log.Panic(err)
	}
	blur := faceband.MakeBlurOptions{Sigma: []float64{4}}
	blur.Paths = []string{scramble.Output}
	blur.Output = photos + "-blurred"
	summary, err := faceband.MakeBlur(ctx, blur)
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(summary.Findings[0])

	stimuli, err := collection.Open(collection.Options{Paths: []string{blur.Output}}, nil)
	if err != nil {
		log.Panic(err)
	}
	first := stimuli.Photos[0]
	blurring, _ := first.History.Last(history.Blur)
	fmt.Println(first.Name, "is scrambled:", first.History.Scrambled(), "with a blur of", blurring.With["sigma"])
	// Output:
	// Made 12 images, listed in photos.csv.
	// fictional01/1.png is scrambled: true with a blur of 4
}
