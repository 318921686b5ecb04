package recipecmd

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/photo"
)

// This file finds a recorded input again. The command may have been typed in any folder, and folders may have been moved.

// stated lists where the record's own words put an input, the likeliest first.
func (r *result) stated(in input) []string {
	text := slashed(in.text)
	var places []string
	if source, known := r.Sources[filepath.ToSlash(in.text)]; known {
		places = append(places, from(r.dir(), source))
	}
	for _, dir := range append(r.foldersAbove(), ".") {
		places = append(places, from(dir, text))
	}
	for k, place := range places {
		places[k] = output.Resolve(place)
	}
	return slices.Compact(places)
}

// from joins a path with / to a folder, unless it is absolute.
func from(dir, text string) string {
	if filepath.IsAbs(filepath.FromSlash(text)) {
		return filepath.Clean(filepath.FromSlash(text))
	}
	return filepath.Join(dir, filepath.FromSlash(text))
}

func (r *result) foldersAbove() []string {
	var dirs []string
	for dir := r.path; filepath.Dir(dir) != dir; {
		dir = filepath.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// wasPath is false for a face that was a photo's name or an average.
func (r *result) wasPath(in input) bool {
	key := filepath.ToSlash(in.text)
	if in.Role != option.Face {
		return true
	}
	if r.Sources != nil {
		return r.Sources[key] != ""
	}
	return slices.ContainsFunc(r.stated(in), isFile) || r.Inputs[key] != "" && r.Inputs[strings.TrimSuffix(key, path.Ext(key))+".tem"] != ""
}

// whereStated is the first of the stated places that exists, or else the first of all.
func (r *result) whereStated(in input) string {
	if !r.wasPath(in) {
		return in.text
	}
	places := r.stated(in)
	return places[max(0, slices.IndexFunc(places, exists))]
}

// guessed lists where an input would be if it was moved with the result, or renamed beside it.
func (r *result) guessed(in input) []string {
	var places []string
	parts := strings.Split(path.Clean(slashed(in.text)), "/")
	above := r.foldersAbove()
	for _, dir := range above {
		for k := 1; k < len(parts); k++ {
			places = append(places, filepath.Join(dir, filepath.Join(parts[k:]...)))
		}
	}
	for _, dir := range []string{filepath.Dir(r.stated(in)[0]), filepath.Dir(r.path)} {
		entries, _ := os.ReadDir(dir) // a folder that is gone has none
		for _, entry := range entries {
			if !output.IsSystem(entry.Name()) {
				places = append(places, filepath.Join(dir, entry.Name()), filepath.Join(dir, entry.Name(), parts[len(parts)-1]))
			}
		}
	}
	return places
}

// contents has the recorded hashes of an input's files, by their names inside it. That of a file has the empty name.
func (r *result) contents(c call, in input) map[string]string {
	text := path.Clean(slashed(in.text))
	isCollection := in.Name == photosOption && len(c.options[photosOption]) == 1
	hashes := map[string]string{}
	for key, hash := range r.Inputs {
		key = path.Clean(key)
		if key == text {
			return map[string]string{"": hash}
		}
		name, inside := strings.CutPrefix(key, text+"/")
		elsewhere := func(other input) bool { return within(key, path.Clean(slashed(other.text))) && other.text != "." }
		if inside || isCollection && photo.Named(key) && filepath.IsLocal(key) && !slices.ContainsFunc(c.inputs(), elsewhere) {
			hashes[name] = hash
		}
	}
	return hashes
}

// locate prefers a place that still holds what the command read. moved is true if the record does not state that place.
func (d *disk) locate(r *result, c call, in input) (place string, moved bool) {
	hashes := r.contents(c, in)
	if !r.wasPath(in) || len(hashes) == 0 {
		return r.whereStated(in), false
	}
	holdsAll := func(place string) bool {
		for name, hash := range hashes {
			if d.hash(filepath.Join(place, filepath.FromSlash(name))) != hash {
				return false
			}
		}
		return !within(place, r.path)
	}
	stated := r.stated(in)
	if k := slices.IndexFunc(stated, holdsAll); k >= 0 {
		return stated[k], false
	}
	// The user's own photos are meant where they were, even if a copy elsewhere has escaped a later edit.
	if place := r.whereStated(in); exists(place) && d.owner(place) == nil {
		return place, false
	}
	guessed := r.guessed(in)
	if k := slices.IndexFunc(guessed, holdsAll); k >= 0 {
		return output.Resolve(guessed[k]), true
	}
	return r.whereStated(in), false
}
