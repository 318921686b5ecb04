// Command solid writes the typical face in three dimensions, against which the pose of a head is measured.
//
//	go run ./tools/solid LONDON
//
// Run it at the top of the checkout. The folder holds the London Set's front views; NOTICE credits them.
package main

import (
	"context"
	"encoding/binary"
	"log"
	"os"

	"gonum.org/v1/gonum/stat"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/detect"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/work"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./tools/solid LONDON")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(folder string) error {
	mesh, _ := landmark.Named("mesh478")
	partners, _ := mesh.Partners()
	solids, err := load(folder, mesh)
	if err != nil {
		return err
	}
	mean := make([]float32, 3*len(partners))
	weight := 1 / float64(2*len(solids))
	for _, solid := range solids {
		for i, partner := range partners { // each face counts with its mirror image
			mean[3*i] += float32(weight * (solid.Points[i].X - solid.Points[partner].X))
			mean[3*i+1] += float32(weight * (solid.Points[i].Y + solid.Points[partner].Y))
			mean[3*i+2] += float32(weight * (solid.Depths[i] + solid.Depths[partner]))
		}
	}
	data, _ := binary.Append(nil, binary.LittleEndian, mean)
	return os.WriteFile("landmark/layouts/solid.f32", data, 0o644)
}

// load gives each face with its pupils at x = -0.5 and 0.5, and a mean depth of 0.
func load(folder string, mesh *landmark.Layout) (solids []landmark.Solid, err error) {
	c, err := collection.Open(collection.Options{Paths: []string{folder}}, nil)
	if err != nil {
		return nil, err
	}
	err = c.Each(context.Background(), work.Pool{Jobs: 1}, "", func(i int, f face.Face) error {
		found, err := detect.Place(c.Photos[i].Hash, func() (*photo.Image, error) { return f.Image, nil }, nil)
		if err != nil {
			return err
		}
		solid := found.Solid()
		pupils := mesh.Anatomy(solid.Points).Pupils
		into := geometry.Similarity(pupils[:], landmark.Set{{X: -0.5}, {X: 0.5}})
		solid.Points = into.ApplyAll(solid.Points)
		middle := stat.Mean(solid.Depths, nil)
		for k, depth := range solid.Depths {
			solid.Depths[k] = (depth - middle) * into.Scale()
		}
		solids = append(solids, solid)
		return nil
	})
	return solids, err
}
