package recipecmd

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/task"
)

// use says how a command comes to read a file, and so whether its record would have that.
type use int

const (
	asPhoto  use = iota // a photo that it takes, which it always records
	asPoints            // such a photo's landmarks, which it records if it needs points
	asNamed             // a file that an option names, or one at the top of a folder that an option names
	asInside            // any other in such a folder
	asNearby            // a photo that is not chosen, or a file that is named after another
)

// file is something on which a result may depend.
type file struct {
	path string
	// name is a photo's in its collection, and otherwise the path's last part.
	name string
	use  use
}

// reading gathers the files of one call.
type reading struct {
	call
	files []file
	seen  map[string]bool
	// stems has, for a folder, its entries by what stands before their first dot.
	stems map[string]map[string][]string
	// folders has each folder's resolved path.
	folders map[string]string
}

// reads lists all that a call may read, as the disk now is. It errs towards too much.
func (c call) reads() []file {
	r := &reading{call: c.resolved(), seen: map[string]bool{}, stems: map[string]map[string][]string{}, folders: map[string]string{}}
	for _, o := range c.Declaration().Options {
		if o.Role == option.Photos && c.options[o.Name] != nil {
			r.addPhotos(o.Name)
		}
	}
	for _, in := range r.inputs() {
		if in.Role != option.Photos && in.Name != pointsOption && filepath.IsAbs(in.text) {
			r.addInput(in)
		}
	}
	r.addKeptResponses()
	for _, f := range slices.Clone(r.files) {
		r.addNearby(f.path)
	}
	return r.files
}

func (r *reading) add(f file) {
	if f.path == "" {
		return
	}
	dir, base := filepath.Split(f.path)
	if r.folders[dir] == "" {
		r.folders[dir] = output.Resolve(dir)
	}
	f.path = filepath.Join(r.folders[dir], base)
	if f.name == "" {
		f.name = base
	}
	if !r.seen[f.path] || f.use == asPhoto { // two names may lead to one photo
		r.seen[f.path] = true
		r.files = append(r.files, f)
	}
}

// photoOptions says which photos an option of the role option.Photos means.
func (c call) photoOptions(name string) collection.Options {
	if name != photosOption {
		return collection.Options{Paths: c.options[name], Points: collection.AutomaticPoints}
	}
	return collection.Options{
		Paths:      c.options[name],
		Points:     c.first(pointsOption),
		Layout:     c.first("layout"),
		Where:      c.options["where"],
		PersonFrom: c.first("person-from"),
	}
}

// withoutPoints can be listed whatever layout the command needs.
func withoutPoints(o collection.Options) collection.Options {
	o.Points = collection.AutomaticPoints
	o.Layout = ""
	return o
}

func (r *reading) addPhotos(name string) {
	options := r.photoOptions(name)
	photos, err := collection.List(options, nil)
	if err != nil { // the command may know which of several layouts it wants
		r.addFolder(options.Points, asInside, nil)
		options = withoutPoints(options)
		photos, err = collection.List(options, nil)
	}
	if err != nil { // the command will say so
		return
	}
	r.add(file{path: photos.TablePath, use: asNamed})
	for _, path := range photos.EditsFiles {
		r.add(file{path: path, use: asNamed})
	}
	if isFile(options.Points) {
		r.add(file{path: options.Points, use: asNamed})
	}
	for _, p := range photos.Photos {
		if p.Status != collection.Skipped && name == photosOption && r.shardFolder() == "" {
			r.add(file{path: p.Path, name: p.Name, use: asPhoto})
			r.add(file{path: p.PointsFile, use: asPoints})
		}
	}

	// An average that a face stands for is of all the photos, whichever are chosen.
	unchosen := asNearby
	if slices.ContainsFunc(r.Declaration().Options, func(o *option.Option) bool { return o.Role == option.Face }) {
		unchosen = asInside
	}
	if whole, err := photos.Unfiltered(); err == nil {
		photos = whole
	}
	for _, p := range photos.Photos {
		r.add(file{path: p.Path, name: p.Name, use: unchosen})
		r.add(file{path: p.PointsFile, use: unchosen})
	}
	for _, path := range options.Paths {
		r.addFolder(filepath.Join(path, collection.MaskFolder), asInside, nil)
	}
}

func (r *reading) addInput(in input) {
	dir := in.text
	if !isDir(in.text) {
		r.add(file{path: in.text, use: asNamed})
		dir = filepath.Dir(in.text)
		if !isResponses(in.text) {
			return
		}
	}
	if responses := r.responsesOf(in); task.Is(dir) && responses != "" {
		r.addResponses(filepath.Join(dir, responses))
	}
	r.addFolder(dir, asNamed, nil)
}

func (r *reading) addResponses(path string) {
	if exists(path) {
		r.add(file{path: path, use: asNamed})
	}
}

// addKeptResponses is for a command that analyses the experiments in its own folder.
func (r *reading) addKeptResponses() {
	dir := r.first(outputOption)
	for _, kept := range r.kept() {
		entries, _ := os.ReadDir(filepath.Join(dir, kept)) // there are none before the first run
		for _, entry := range entries {
			experiment := filepath.Join(dir, kept, entry.Name())
			if exists(filepath.Join(experiment, task.ResponsesFile)) {
				r.addResponses(filepath.Join(experiment, task.ResponsesFile))
				r.addFolder(experiment, asInside, nil)
			}
		}
	}
}

// kept names the folders in its output that a command leaves to the user.
func (c call) kept() []string {
	if keeping, keeps := c.Declaration().New().Struct().(job.Keeping); keeps {
		return keeping.Kept()
	}
	return nil
}

// addFolder follows links, but not back into a folder above. It passes over records, responses and other results.
func (r *reading) addFolder(dir string, top use, above []fs.FileInfo) {
	info, err := os.Stat(dir)
	if err != nil || slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return
	}
	entries, _ := os.ReadDir(dir) // the command will say what it cannot read
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case output.IsSystem(entry.Name()) || isResponses(path) || path == output.RecordIn(dir):
		case !isDir(path):
			r.add(file{path: path, use: top})
		case !exists(output.RecordIn(path)):
			r.addFolder(path, asInside, append(above, info))
		}
	}
}

// addNearby finds the files that share a stem with one: landmarks, a space's private file, a network's weights.
func (r *reading) addNearby(path string) {
	stemOf := func(name string) string {
		stem, _, _ := strings.Cut(strings.ToLower(name), ".")
		return stem
	}
	dir := filepath.Dir(path)
	if r.stems[dir] == nil {
		r.stems[dir] = map[string][]string{}
		entries, _ := os.ReadDir(dir) // a folder that is gone has none
		for _, entry := range entries {
			name := entry.Name()
			if !entry.IsDir() && !isResponses(name) && filepath.Ext(name) != ".toml" {
				r.stems[dir][stemOf(name)] = append(r.stems[dir][stemOf(name)], name)
			}
		}
	}
	stem := stemOf(filepath.Base(path))
	for _, name := range r.stems[dir][stem] {
		r.add(file{path: filepath.Join(dir, name), use: asNearby})
	}
	delete(r.stems[dir], stem)
}
