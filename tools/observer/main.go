// Command observer says how often the identity network names the people in folders of stimuli, condition by condition.
//
//	go run ./tools/observer PHOTOS STIMULI...
//
// PHOTOS has a folder for each person. The network names the person whose mean embedding is nearest, without the photo
// from which the stimulus was made.
package main

import (
	"context"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/identity"
	"github.com/faceband/faceband/work"
)

// seen is a picture as the network sees it.
type seen struct {
	source, person, condition string
	embedding                 []float32
}

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: go run ./tools/observer PHOTOS STIMULI...")
	}
	known, err := embed(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for _, folder := range os.Args[2:] {
		stimuli, err := embed(folder)
		if err != nil {
			log.Fatal(err)
		}
		shown, named := map[string]int{}, map[string]int{}
		for _, stimulus := range stimuli {
			shown[stimulus.condition]++
			if name(stimulus, known) == stimulus.person {
				named[stimulus.condition]++
			}
		}
		for _, condition := range slices.Sorted(maps.Keys(shown)) {
			fmt.Printf("%s\t%s\t%.2f of %d\n", folder, condition, float64(named[condition])/float64(shown[condition]), shown[condition])
		}
	}
}

func embed(folder string) ([]seen, error) {
	network, err := identity.Embedder()
	if err != nil {
		return nil, err
	}
	c, err := collection.Open(collection.Options{Paths: []string{folder}}, nil)
	if err != nil {
		return nil, err
	}
	pictures := make([]seen, len(c.Photos))
	err = c.Each(context.Background(), work.Pool{}, "", func(i int, f face.Face) error {
		embedding, err := network.Embed(f.Image, c.Layout.Anatomy(f.Points))
		pictures[i] = seen{source: c.Source(i), person: c.Photos[i].Person, condition: c.Cell(i, "condition"), embedding: embedding}
		return err
	})
	return slices.DeleteFunc(pictures, func(p seen) bool { return p.embedding == nil }), err
}

func name(stimulus seen, known []seen) (nearest string) {
	photos := map[string][]seen{}
	for _, p := range known {
		if p.source != stimulus.source {
			photos[p.person] = append(photos[p.person], p)
		}
	}
	least := math.Inf(1)
	for person, own := range photos {
		mean := make([]float32, len(stimulus.embedding))
		for _, p := range own {
			for k, value := range p.embedding {
				mean[k] += value / float32(len(own))
			}
		}
		if distance := identity.Distance(stimulus.embedding, mean); distance < least {
			least, nearest = distance, person
		}
	}
	return nearest
}
