// Command layouts fits the regressions that place frl189 and ibug68 from the mesh, and those that map each of them to face82.
// It prints their cross-validated errors.
//
//	go run ./tools/layouts LONDON LFPW
//
// Run it at the top of the checkout. Each folder holds photos with their landmark files; NOTICE credits them.
package main

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/detect"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/work"
)

// sample is a face's mesh and the points that people placed, centred and in distances between the pupils.
// For a mapping, mesh holds the points that are mapped from.
type sample struct{ mesh, points landmark.Set }

func span(first, last int) (indices []int) {
	for i := first; i <= last; i++ {
		indices = append(indices, i)
	}
	return indices
}

var defaultRegions = map[string][]int{"eyes, brows, nose and mouth": span(18, 81), "outline": span(0, 17)}

var regions = map[string]map[string][]int{
	"frl189":        {"eyes, brows, nose and mouth": span(0, 108), "jaw": span(125, 133), "ears, hairline, head and neck": slices.Concat(span(109, 124), span(134, 157))},
	"ibug68":        {"eyes, brows, nose and mouth": span(17, 67), "jaw": span(0, 16)},
	"frl189_face82": defaultRegions,
	"ibug68_face82": defaultRegions,
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: go run ./tools/layouts LONDON LFPW")
	}
	names := []string{"frl189", "ibug68"}
	var sets [2][]sample
	for i, name := range names {
		samples, err := load(os.Args[i+1], name)
		if err != nil {
			log.Fatal(err)
		}
		sets[i] = samples
	}
	for i, name := range names {
		learn(name, sets[i], nil)
		placed, derived := towardsDefault(name, sets[i], sets[1-i])
		learn(name+"_"+landmark.Default, placed, derived)
	}
}

// learn tests a regression on some samples, and saves it. It is fitted to the extra ones too.
func learn(name string, samples, extra []sample) {
	crossValidate(name, samples, extra)
	data, _ := binary.Append(nil, binary.LittleEndian, []float32(fit(slices.Concat(samples, extra))))
	if err := os.WriteFile("landmark/layouts/"+name+".f32", data, 0o644); err != nil {
		log.Fatal(err)
	}
}

// towardsDefault turns samples round, so that the default layout is fitted from another. The other set's faces add their
// expressions and views, with points that are derived from their meshes.
func towardsDefault(name string, own, others []sample) (placed, derived []sample) {
	from, _ := landmark.Named(name)
	to := landmark.BuiltIn()[0]
	for _, s := range own {
		placed = append(placed, sample{mesh: s.points, points: to.FromMesh(s.mesh)})
	}
	for _, s := range others {
		derived = append(derived, sample{mesh: from.FromMesh(s.mesh), points: to.FromMesh(s.mesh)})
	}
	return placed, derived
}

// load gives each face and then its mirror image.
func load(folder, name string) ([]sample, error) {
	c, err := collection.Open(collection.Options{Paths: []string{folder}, Layout: name}, nil)
	if err != nil {
		return nil, err
	}
	meshLayout, _ := landmark.Named("mesh478")
	meshPartners, errMesh := meshLayout.Partners()
	partners, err := c.Layout.Partners()
	if err = cmp.Or(err, errMesh); err != nil {
		return nil, err
	}
	var samples []sample
	err = c.Each(context.Background(), work.Pool{Jobs: 1}, "", func(i int, f face.Face) error {
		found, err := detect.Place(c.Photos[i].Hash, func() (*photo.Image, error) { return f.Image, nil }, new(geometry.Centre(f.Points)))
		if err != nil || c.Photos[i].PointsFile == "" {
			return collection.Unusable{Err: errors.New("it lacks a mesh or a file")}
		}
		pupils := meshLayout.Anatomy(found.Mesh).Pupils
		into := geometry.Turn(1, geometry.Centre(found.Mesh).Times(-1)).Then(geometry.Turn(complex(1/pupils[0].Distance(pupils[1]), 0), geometry.Point{}))
		mirrored := into.Then(geometry.Affine{Across: geometry.Point{X: -1}, Down: geometry.Point{Y: 1}})
		samples = append(samples, sample{into.ApplyAll(found.Mesh), into.ApplyAll(f.Points)},
			sample{pick.At(mirrored.ApplyAll(found.Mesh), meshPartners), pick.At(mirrored.ApplyAll(f.Points), partners)})
		return nil
	})
	return samples, err
}

// fit solves a ridge regression for each point. The penalty grows with a mesh point's distance, so that a
// point follows its neighbours in expressions and views that the samples lack.
func fit(samples []sample) (weights landmark.Regression) {
	const penalty, reach = 3.0, 0.15
	n := len(samples[0].mesh)
	for t := range samples[0].points {
		// With weights that add up to 1, the residual is the weighted sum of the offsets from the point.
		offsets, distances := mat.NewDense(2*len(samples), n, nil), make([]float64, n)
		for s, sample := range samples {
			for k, p := range sample.mesh {
				d := p.Sub(sample.points[t])
				offsets.Set(2*s, k, d.X)
				offsets.Set(2*s+1, k, d.Y)
				distances[k] += math.Hypot(d.X, d.Y) / float64(len(samples))
			}
		}
		var normal mat.SymDense
		normal.SymOuterK(1, offsets.T())
		nearest := slices.Min(distances)
		for k, distance := range distances {
			normal.SetSym(k, k, normal.At(k, k)+penalty*reach*reach*math.Pow((reach+distance)/(reach+nearest), 2))
		}
		var cholesky mat.Cholesky
		var w mat.VecDense
		if !cholesky.Factorize(&normal) || cholesky.SolveVecTo(&w, mat.NewVecDense(n, slices.Repeat([]float64{1}, n))) != nil {
			log.Fatal("the regression has no solution")
		}
		for k := range n {
			weights = append(weights, float32(w.AtVec(k)/mat.Sum(&w)))
		}
	}
	return weights
}

func crossValidate(name string, samples, extra []sample) {
	const folds = 5
	misses := make([]float64, len(samples[0].points))
	for fold := range folds {
		var sides [2][]sample
		for s, sample := range samples {
			side := min(1, (s/2+fold)%folds)
			sides[side] = append(sides[side], sample)
		}
		weights := fit(slices.Concat(sides[1], extra))
		for _, sample := range sides[0] {
			for t, p := range weights.Apply(sample.mesh) {
				misses[t] += 100 * p.Distance(sample.points[t]) / float64(len(samples))
			}
		}
	}
	for _, region := range slices.Sorted(maps.Keys(regions[name])) {
		sum := 0.0
		for _, t := range regions[name][region] {
			sum += misses[t]
		}
		fmt.Printf("%s from %d photos, %s: off by %.1f%% of the distance between the pupils\n", name, len(samples)/2, region, sum/float64(len(regions[name][region])))
	}
}
