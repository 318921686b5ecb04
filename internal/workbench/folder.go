package workbench

import (
	"context"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/command/landmarkscmd"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/space"
)

// folder is the photos that the user chose. Its fields are used under the bench's mutex.
type folder struct {
	path    string
	layout  *landmark.Layout
	entries []*entry
	byName  map[string]*entry
	// version grows with every change, and stop ends the work in the background.
	version int
	stop    context.CancelFunc
	// last is the photo that was decoded last, which the editor asks for again and again. It is used while editing is held.
	lastPath string
	last     *photo.Image
}

// entry is what is known of one photo. It is replaced, never changed, once it is in a folder.
type entry struct {
	collection.Photo
	examined  bool
	scores    space.Scores
	embedding []float32
	thumbnail []byte
	// doubt is what only a comparison with the other photos shows.
	doubt string
}

// list opens the photos as a study would, unless another layout was asked for.
func (b *bench) list(path string) (*collection.Collection, error) {
	o, layout := collection.Options{Paths: []string{path}, Layout: b.Layout}, b.space.Layout
	if b.Layout != "" {
		layout = nil
	}
	return collection.List(o, layout)
}

func (b *bench) open(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	c, err := b.list(path)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(b.ctx)
	f := &folder{path: path, layout: c.Layout, byName: map[string]*entry{}, stop: stop, version: int(time.Now().UnixMilli())}
	for _, p := range c.Photos {
		f.entries = append(f.entries, &entry{Photo: p})
		f.byName[p.Name] = f.entries[len(f.entries)-1]
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if old := b.folders[path]; old != nil {
		old.stop()
	}
	b.folder = f
	b.folders[path] = f
	b.busy.Go(func() {
		err := b.Pool.Each(ctx, "", len(c.Photos), func(i int) error {
			b.store(f, b.examine(ctx, c, i), false)
			return nil
		})
		if err == nil {
			b.compare(f)
		}
	})
	return nil
}

var errNoFolder = web.Error{Status: http.StatusBadRequest, Text: "Choose a folder first."}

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
	return nil, nil, web.Error{Status: http.StatusNotFound, Text: "The folder has no such photo."}
}

// tile is a photo in the grid.
type tile struct {
	Name   string `json:"name"`
	Person string `json:"person"`
	// Status is also waiting or excluded.
	Status string `json:"status"`
	Note   string `json:"note"`
	// Stamp changes when the thumbnail does.
	Stamp int `json:"stamp"`
}

func (e *entry) tile() tile {
	t := tile{
		Name:   e.Name,
		Person: e.Person,
		Status: string(e.Status),
		Note:   strings.Trim(e.Note()+"; "+e.doubt, "; "),
		Stamp:  len(e.thumbnail),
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

// photos leaves the list out if the page has this version of it.
func (b *bench) photos(r *http.Request, in struct{ Version int }) (map[string]any, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	f, err := b.folderOf(r)
	if err != nil { // a new tab starts in the folder that was opened last
		f = b.folder
	}
	if f == nil || f.version == in.Version {
		return map[string]any{"open": f != nil}, nil
	}
	tiles := make([]tile, len(f.entries))
	for i, e := range f.entries {
		tiles[i] = e.tile()
	}
	line := lineFor(landmarkscmd.Landmarks, landmarkscmd.Options{
		Run:     command.Run{Output: "points"},
		Options: collection.Options{Paths: []string{f.path}, Layout: f.layout.Name},
	})
	return map[string]any{"open": true, "path": f.path, "version": f.version, "tiles": tiles, "command": line}, nil
}
