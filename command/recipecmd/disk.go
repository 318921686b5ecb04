package recipecmd

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/output"
)

// disk reads files and records once.
type disk struct {
	hashes  map[string]string
	folders map[string]*result
	owners  map[string]*result
}

func newDisk() *disk {
	return &disk{hashes: map[string]string{}, folders: map[string]*result{}, owners: map[string]*result{}}
}

// forget drops what is known of a path that has been written.
func (d *disk) forget(written string) {
	maps.DeleteFunc(d.hashes, func(path, _ string) bool { return within(path, written) })
	delete(d.hashes, output.RecordBeside(written))
	clear(d.folders)
	clear(d.owners)
}

// hash is empty for anything but a file that can be read.
func (d *disk) hash(path string) string {
	hash, known := d.hashes[path]
	if !known && isFile(path) {
		hash, _ = output.HashFile(path)
	}
	d.hashes[path] = hash
	return hash
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// result is a folder or a file that has a record. Its paths are resolved.
type result struct {
	*output.Record
	path       string
	recordFile string
}

// dir is the folder from which the record's names start.
func (r *result) dir() string { return filepath.Dir(r.recordFile) }

func (r *result) isFolder() bool { return r.path == r.dir() }

// nameOf gives a path as the record would list it.
func (r *result) nameOf(path string) string {
	name, _ := filepath.Rel(r.dir(), path) // no record lists the empty name
	return filepath.ToSlash(name)
}

func (r *result) pathOf(name string) string { return filepath.Join(r.dir(), filepath.FromSlash(name)) }

// keeps reports whether a path lies in a folder that the command leaves to the user.
func (r *result) keeps(path string) bool {
	top, _, _ := strings.Cut(r.nameOf(path), "/")
	return slices.Contains(r.Kept, top)
}

// resultAt returns nil unless the path itself is a result. A file that differs from its record is none.
func (d *disk) resultAt(path string) *result {
	if isFile(path) {
		r := &result{path: path, recordFile: output.RecordBeside(path)}
		r.Record = output.ReadRecordFile(r.recordFile)
		if r.Record == nil || r.Files[filepath.Base(path)] != d.hash(path) {
			return nil
		}
		return r
	}
	r, known := d.folders[path]
	if !known {
		if record := output.ReadRecord(path); record != nil {
			r = &result{Record: record, path: path, recordFile: output.RecordIn(path)}
		}
		d.folders[path] = r
	}
	return r
}

// owner returns the result that a resolved path is, or lies in, or nil.
func (d *disk) owner(path string) *result {
	if isDir(path) {
		return d.ownerOfFolder(path)
	}
	if r := d.resultAt(path); r != nil {
		return r
	}
	return d.ownerOfFolder(filepath.Dir(path))
}

// ownerOfFolder prefers a command to the others that it ran inside its own folder.
func (d *disk) ownerOfFolder(dir string) *result {
	if r, known := d.owners[dir]; known {
		return r
	}
	var outer *result
	if filepath.Dir(dir) != dir {
		outer = d.ownerOfFolder(filepath.Dir(dir))
	}
	r := d.resultAt(dir)
	if r == nil || outer != nil && (outer.Files[outer.nameOf(r.recordFile)] != "" || outer.keeps(dir)) {
		r = outer
	}
	d.owners[dir] = r
	return r
}

// isAsMade reports whether a command wrote a file, and nobody has changed it.
func (d *disk) isAsMade(path string) bool {
	r := d.owner(path)
	return r != nil && d.hash(path) != "" && r.Files[r.nameOf(path)] == d.hash(path)
}

// altered lists the files of a result that are not as its record has them.
func (d *disk) altered(r *result) (edited, missing []string) {
	for _, name := range slices.Sorted(maps.Keys(r.Files)) {
		if !filepath.IsLocal(name) {
			continue
		}
		switch d.hash(r.pathOf(name)) {
		case r.Files[name]:
		case "":
			missing = append(missing, name)
		default:
			edited = append(edited, name)
		}
	}
	return edited, missing
}
