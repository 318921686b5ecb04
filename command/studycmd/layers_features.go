package studycmd

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/identity"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/work"
)

// featureSource is a layerSource that takes what some other model made of each photo from a file.
type featureSource struct {
	path     string
	features *identity.Features
}

// openFeatures keeps the layers that the options choose, or all.
func openFeatures(j *job.Job, path string, o identity.Options) (*layers, error) {
	features, err := identity.ReadFeatures(path)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, layer := range features.Layers {
		names = append(names, layer.Name)
	}
	chosen := append(slices.Clone(o.Layers), o.Target)
	for _, name := range chosen {
		if name != "" && !slices.Contains(names, name) {
			return nil, fmt.Errorf("%s has no layer %q; it has %s", path, name, prose.List(names))
		}
	}
	if o.Layers != nil {
		features.Layers = slices.DeleteFunc(features.Layers, func(l identity.FeatureLayer) bool { return !slices.Contains(chosen, l.Name) })
	}

	result := &networkResult{features: filepath.Base(path)}
	for k, layer := range features.Layers {
		result.layers = append(result.layers, layerResult{name: layer.Name, values: layer.Length})
		if o.Target == "" || o.Target == layer.Name {
			result.target = k
		}
	}
	return &layers{source: featureSource{path: path, features: features}, result: result}, j.RecordFiles(path)
}

func (featureSource) begin(_ *collection.Collection, pool work.Pool) work.Pool { return pool }

func (featureSource) see(*collection.Collection, int, face.Face, *rsa.Spill) error { return nil }

func (featureSource) unlikeOwnPhotos(*collection.Collection) []bool { return nil }

// noRow stands for the row of a photo that the file lacks.
const noRow = -1

// finish stores each photo's row. A photo without one is in no pair of the network.
func (s featureSource) finish(j *job.Job, c *collection.Collection, spill *rsa.Spill) error {
	rows, err := s.findRows(j, c)
	if err != nil {
		return err
	}
	for k, i := range c.Usable() {
		if rows[k] == noRow {
			j.Skipped = append(j.Skipped, fmt.Sprintf("%s in the network's results: it has no row in %s", c.Photos[i].Name, s.path))
		}
		if err := spill.Put(i, s.values(rows[k])); err != nil {
			return err
		}
	}
	return nil
}

// findRows returns each usable photo's row in the file.
func (s featureSource) findRows(j *job.Job, c *collection.Collection) ([]int, error) {
	usable := c.Usable()
	rows := slices.Repeat([]int{noRow}, len(usable))
	for row, match := range c.Find(s.features.Photos) {
		switch {
		case errors.Is(match.Err, collection.ErrNotUsed):
		case match.Err != nil:
			j.Skipped = append(j.Skipped, fmt.Sprintf("%s, row %d: %v", s.path, row+1, match.Err))
		case rows[match.Place] != noRow:
			name := c.Photos[usable[match.Place]].Name
			return nil, fmt.Errorf("%s: rows %d and %d are both of %s; keep one", s.path, rows[match.Place]+1, row+1, name)
		default:
			rows[match.Place] = row
		}
	}
	if slices.Max(rows) == noRow {
		return nil, fmt.Errorf("%s names none of the photos: it has %q, and they have %q",
			s.path, s.features.Photos[0], c.Photos[usable[0]].Name)
	}
	return rows, nil
}

// values returns a row of each layer, which for noRow is all NaN.
func (s featureSource) values(row int) [][]float32 {
	var values [][]float32
	for _, layer := range s.features.Layers {
		if row == noRow {
			values = append(values, slices.Repeat([]float32{float32(math.NaN())}, layer.Length))
		} else {
			values = append(values, layer.Values[row*layer.Length:][:layer.Length])
		}
	}
	return values
}
