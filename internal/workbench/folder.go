package workbench

import (
	"context"
	"hash/crc32"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/command/landmarkscmd"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/likeness"
	"github.com/faceband/faceband/space"
)

// folder is some photos that the user chose.
type folder struct {
	path string
	// forSpace is true if the user edits the space's layout, and not the folder's own.
	forSpace atomic.Bool

	// listing is held while the folder is read from the disk, which is not due again before nextListing.
	listing     sync.Mutex
	nextListing time.Time

	// The rest is used under the bench's mutex.
	layout  *landmark.Layout
	entries []*entry
	byName  map[string]*entry
	// notes say how the folder was read, and problem why it cannot be read just now.
	notes   []string
	problem string
	// version grows with every change.
	version int
	// stop ends the work in the background, and is nil without any. settled is true if none is left to do.
	stop    context.CancelFunc
	settled bool
}

// entry is what is known of one photo. It is replaced, never changed, once it is in a folder.
type entry struct {
	collection.Photo
	layout *landmark.Layout
	// lines are its landmark file's, or else the layout's.
	lines []landmark.Line
	// inSpace is the photo as it is listed in the space's layout, if that is another.
	inSpace *collection.Photo
	// unlisted is true if the folder's table has no row for it.
	unlisted bool
	// files changes when one of its files does, and state when anything does that its examination rests on.
	files, state string

	examined  bool
	scores    space.Scores
	print     *likeness.Print
	embedding []float32
	thumbnail []byte
	// doubt is what only a comparison with the other photos shows.
	doubt string
}

// open makes a folder or a table of photos known to the pages, and lets the work on any other rest until it is asked for.
func (b *bench) open(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	b.mutex.Lock()
	f := b.folders[path]
	b.mutex.Unlock()
	if f == nil {
		f = &folder{path: path, version: int(time.Now().UnixMilli())}
	}
	if err := b.follow(f); err != nil {
		return err
	}

	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, other := range b.folders {
		if other != f && other.stop != nil {
			other.stop()
		}
	}
	b.folder = f
	b.folders[path] = f
	return nil
}

var (
	errNoFolder = web.Error{Status: http.StatusBadRequest, Text: "Choose a folder first."}
	errNoPhoto  = web.Error{Status: http.StatusNotFound, Text: "The folder has no such photo."}
)

// folderOf returns the open folder that a request names, since each tab may work in another. The mutex must be held.
func (b *bench) folderOf(r *http.Request) (*folder, error) {
	f := b.folders[r.URL.Query().Get("folder")]
	if f == nil {
		return nil, errNoFolder
	}
	return f, nil
}

// find returns a photo of the request's folder. No other file can be named.
func (b *bench) find(r *http.Request, name string) (*folder, *entry, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	f, err := b.folderOf(r)
	if err != nil {
		return nil, nil, err
	}
	if e := f.byName[name]; e != nil {
		return f, e, nil
	}
	return f, nil, errNoPhoto
}

// tile is a photo in the grid.
type tile struct {
	Name   string `json:"name"`
	Person string `json:"person"`
	// Status is also waiting or excluded.
	Status string `json:"status"`
	Note   string `json:"note"`
	// Stamp changes when the thumbnail, the photo or its points do.
	Stamp    uint32 `json:"stamp"`
	Unlisted bool   `json:"unlisted,omitempty"`
	// Unscored is true for a photo that the face space cannot show.
	Unscored bool `json:"unscored,omitempty"`
}

func (e *entry) tile() tile {
	t := tile{
		Name:     e.Name,
		Person:   e.Person,
		Status:   string(e.Status),
		Note:     e.note(),
		Stamp:    crc32.ChecksumIEEE([]byte(e.state)) + uint32(len(e.thumbnail)),
		Unlisted: e.unlisted,
		Unscored: e.Excluded || e.examined && e.scores[space.Shape] == nil,
	}
	switch {
	case e.Excluded:
		t.Status = "excluded"
	case !e.examined:
		t.Status = "waiting"
	case e.doubt != "":
		t.Status = string(collection.Flagged)
	}
	return t
}

// note leaves out the advice to edit a table, where the pages have a button.
func (e *entry) note() string {
	if e.unlisted {
		return "it has no row in " + collection.TableName
	}
	notes := slices.Clone(e.Notes)
	for k, note := range notes {
		if strings.Contains(note, "could be meant") {
			notes[k] = "another face could be meant"
		}
	}
	if e.doubt != "" {
		notes = append(notes, e.doubt)
	}
	return strings.Join(notes, "; ")
}

// overview is a folder for the pages. It has only Open if the page has this version already.
type overview struct {
	Open    bool     `json:"open"`
	Path    string   `json:"path"`
	Version int      `json:"version"`
	Tiles   []tile   `json:"tiles"`
	Notes   []string `json:"notes"`
	Problem string   `json:"problem"`
	Command string   `json:"command"`
	// Layouts has the one that is edited, and the space's.
	Layouts  [2]string `json:"layouts"`
	ForSpace bool      `json:"forSpace"`
}

// photos is asked again and again by a page that shows the folder, and so keeps it in step with the disk.
func (b *bench) photos(r *http.Request, in struct{ Version int }) (overview, error) {
	b.mutex.Lock()
	f, err := b.folderOf(r)
	if err != nil { // a new tab starts in the folder that was opened last
		f = b.folder
	}
	b.mutex.Unlock()
	if f == nil {
		return overview{}, nil
	}
	b.followIfDue(f)

	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.wake(f)
	if f.version == in.Version {
		return overview{Open: true}, nil
	}
	o := overview{Open: true, Path: f.path, Version: f.version, Notes: f.notes, Problem: f.problem}
	o.Layouts = [2]string{f.layout.Name, b.space.Layout.Name}
	o.ForSpace = f.forSpace.Load()
	for _, e := range f.entries {
		o.Tiles = append(o.Tiles, e.tile())
	}
	o.Command = lineFor(landmarkscmd.Landmarks, landmarkscmd.Options{
		Run:     command.Run{Output: "points"},
		Options: collection.Options{Paths: []string{f.path}, Layout: f.layout.Name},
	})
	return o, nil
}

// switchLayout has the editor show the space's layout, or the folder's own again.
func (b *bench) switchLayout(r *http.Request, in struct{ ForSpace bool }) (struct{}, error) {
	b.mutex.Lock()
	f, err := b.folderOf(r)
	b.mutex.Unlock()
	if err != nil {
		return struct{}{}, err
	}
	f.forSpace.Store(in.ForSpace)
	return struct{}{}, b.follow(f)
}
