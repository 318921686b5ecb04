package recipecmd

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/prose"
)

// change is a file that is not as it was when a result was made. One that is gone has only a name.
type change struct{ name, path string }

// comparison sets the files that a call would now read against the inputs in a result's record.
type comparison struct {
	changes []change
	// unrecorded are the other files of which the record says nothing.
	unrecorded []file
}

func (d *disk) compare(r *result, files []file) comparison {
	now := map[string]bool{}
	for _, f := range files {
		now[d.hash(f.path)] = true
	}
	recorded := map[string]bool{}
	extensions := map[string]bool{}
	lost := map[string][]string{} // by their last parts
	for _, name := range slices.Sorted(maps.Keys(r.Inputs)) {
		hash := r.Inputs[name]
		recorded[output.Veil(path.Base(name), hash)] = true
		extensions[path.Ext(name)] = true
		if !now[hash] {
			lost[path.Base(name)] = append(lost[path.Base(name)], name)
		}
	}

	var c comparison
	for _, f := range files {
		hash := d.hash(f.path)
		veiled := output.Veil(f.name, hash)
		if r.Inputs[f.name] == hash || r.Inputs[veiled] == hash && hash != "" || f.use != asPhoto && recorded[veiled] {
			continue
		}
		takesPoints := f.use == asPoints && extensions[path.Ext(f.name)]
		wasOther := f.use == asNamed && (lost[f.name] != nil || f.name == collection.EditsName)
		if f.use == asPhoto || takesPoints || wasOther {
			c.changes = append(c.changes, change{name: f.name, path: f.path})
		} else {
			c.unrecorded = append(c.unrecorded, f)
		}
	}
	for _, changed := range c.changes {
		delete(lost, path.Base(changed.name))
	}
	for _, base := range slices.Sorted(maps.Keys(lost)) {
		name := lost[base][0]
		if !r.isFolder() {
			name = "a file that it read" // its record veils the names
		}
		c.changes = append(c.changes, change{name: name})
	}
	return c
}

// names has a few of the changes, for a message.
func (c comparison) names(base string) string {
	var names []string
	for _, changed := range c.changes {
		if changed.path == "" {
			names = append(names, changed.name)
		} else {
			names = append(names, output.Route(base, changed.path))
		}
		if len(names) > few {
			break
		}
	}
	return some(slices.Compact(names))
}

// few is how many names a message gives.
const few = 3

func some(names []string) string {
	if len(names) > few {
		names = append(slices.Clone(names[:few]), "more")
	}
	return prose.List(names)
}

// vouchesFor reports whether a record alone shows that some files are what its result was made from.
// A file of which it says nothing must be older than it, and must be either beside the point or as another command made it.
func (d *disk) vouchesFor(r *result, files []file) bool {
	made, err := os.Stat(r.recordFile)
	c := d.compare(r, files)
	if err != nil || c.changes != nil {
		return false
	}
	for _, f := range c.unrecorded {
		info, err := os.Stat(f.path)
		if err != nil || info.ModTime().After(made.ModTime()) || f.use != asNearby && !d.isAsMade(f.path) {
			return false
		}
	}
	return true
}

// fingerprint stands for the places and contents of some files, as they are reached from a folder.
func (d *disk) fingerprint(base string, files []file) string {
	var text []byte
	for _, f := range files {
		route, _ := filepath.Rel(base, f.path) // the name is enough for a file on another disk
		text = append(text, filepath.ToSlash(route)+"\x00"+f.name+"\x00"+d.hash(f.path)+"\n"...)
	}
	return output.Hash(text)
}
