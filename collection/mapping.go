package collection

import (
	"fmt"
	"path/filepath"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/space"
)

// mapFiles puts the faces that are on file in a layout into the job's layout, in place of any others that their photos have.
func (c *Collection) mapFiles(name string, onFile [][]pointFile) error {
	if landmark.Mapping(name, c.Layout.Name) == nil {
		return option.Errorf("{layout} %s: the space has the layout %s; leave the option out, or fit a space in that layout",
			name, c.Layout.Name)
	}
	photos := 0
	for i, faces := range onFile {
		mapped, err := mappedFaces(faces, name, c.Layout.Name)
		if err != nil {
			c.Photos[i].Skip(err.Error())
		} else if mapped != nil {
			onFile[i] = mapped
			photos++
		}
	}
	if photos == 0 {
		return option.Errorf("{layout} %s: the space has the layout %s, and no photo has a landmark file to map to that; leave the option out",
			name, c.Layout.Name)
	}
	c.note("The points of %s were mapped from the layout %s to %s.", prose.Count(photos, "photo"), name, c.Layout.Name)
	if !holdsDefault(name) {
		c.note("Mapping keeps only the broader features of a shape, so late shape components mean little for those photos.")
	}
	return nil
}

// holdsDefault reports whether the default layout's points are among a layout's own, so that mapping loses nothing.
func holdsDefault(layout string) bool { return layout == "mesh478" }

// mappedFaces has those of some faces that are in the layout from, with their points in the layout to.
func mappedFaces(faces []pointFile, from, to string) (mapped []pointFile, err error) {
	typical, err := space.BuiltIn()
	if err != nil {
		return nil, err
	}
	for _, f := range faces {
		if f.layout != from {
			continue
		}
		f.Points = landmark.Mapping(from, to)(f.Points)
		if !holdsDefault(from) {
			f.Points, err = typical.Damped(f.Points)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Base(f.path), err)
		}
		f.layout, f.mapped = to, true
		mapped = append(mapped, f)
	}
	return mapped, nil
}
