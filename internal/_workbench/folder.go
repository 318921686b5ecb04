package workbench

import (
	"context"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/identity"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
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
	print     study.Print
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

var embedder = sync.OnceValues(func() (*identity.Network, error) {
	return identity.Open(identity.Options{Layers: []string{identity.Embedding}})
})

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
	if b.folder != nil {
		b.folder.stop()
	}
	b.folder = f
	b.busy.Go(func() {
		if b.Pool.Each(ctx, "", len(c.Photos), func(i int) error {
			b.store(f, b.examine(ctx, c, i), false)
			return nil
		}) == nil {
			b.compare(f)
		}
	})
	return nil
}

// examine places a photo's landmarks, and keeps what the pages need of it.
func (b *bench) examine(ctx context.Context, c *collection.Collection, i int) *entry {
	e := &entry{examined: true}
	if c.Photos[i].Status != collection.Skipped {
		if err := c.Some(ctx, b.Pool, "", []int{i}, func(_ int, f face.Face) error {
			if e.thumbnail = thumbnail(f); c.Layout.Name == b.space.Layout.Name {
				projection, err := b.space.Project(f)
				if e.scores, e.print = projection.Scores, study.NewPrint(b.space, f); err != nil {
					return collection.Unusable{Err: err}
				}
			}
			network, err := embedder()
			if parts, errParts := c.Anatomy(i, f); err == nil && errParts == nil {
				e.embedding, err = network.Embed(f.Image, parts)
			}
			return err
		}); err != nil {
			c.Photos[i].Skip(err.Error())
		}
	}
	e.Photo = c.Photos[i]
	return e
}

// store keeps the later of two examinations: the work in the background may be behind an edit.
func (b *bench) store(f *folder, e *entry, edited bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if old := f.byName[e.Name]; old != nil && (edited || !old.examined) {
		at, _ := slices.BinarySearchFunc(f.entries, e.Name, func(other *entry, name string) int { return strings.Compare(other.Name, name) })
		f.entries[at], f.byName[e.Name] = e, e
		f.version++
	}
}

// compare finds copies of a picture, and faces that are unlike their person's others.
func (b *bench) compare(f *folder) {
	b.mutex.Lock()
	usable := slices.DeleteFunc(slices.Clone(f.entries), func(e *entry) bool { return e.Status == collection.Skipped || !e.examined })
	b.mutex.Unlock()
	photos := study.Photos{Space: b.space, Sources: make([]string, len(usable))}
	var embeddings [][]float32
	for _, e := range usable {
		photos.Names, photos.People, photos.Hashes = append(photos.Names, e.Name), append(photos.People, e.Person), append(photos.Hashes, e.Hash)
		photos.Scores, photos.Prints, embeddings = append(photos.Scores, e.scores), append(photos.Prints, e.print), append(embeddings, e.embedding)
	}
	doubts := make([]string, len(usable))
	for i, unlike := range study.Unlike(photos.People, embeddings) {
		if unlike {
			doubts[i] = "the face is unlike this person's others"
		}
	}
	if len(usable) > 1 && len(usable) <= study.MaxPhotos && usable[0].print != nil {
		for i, first := range photos.Pictures() {
			if first != i {
				doubts[i] = "the same picture as " + photos.Names[first]
			}
		}
	}
	for i, e := range usable {
		b.mutex.Lock()
		unchanged := f.byName[e.Name] == e
		b.mutex.Unlock()
		if changed := *e; unchanged && e.doubt != doubts[i] {
			changed.doubt = doubts[i]
			b.store(f, &changed, true)
		}
	}
}

var errNoFolder = web.Error{Status: http.StatusBadRequest, Text: "Choose a folder first."}

// find returns a photo of the open folder. No other file can be named.
func (b *bench) find(name string) (*folder, *entry, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.folder == nil {
		return nil, nil, errNoFolder
	}
	if e := b.folder.byName[name]; e != nil {
		return b.folder, e, nil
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
	t := tile{e.Name, e.Person, string(e.Status), strings.Trim(e.Note()+"; "+e.doubt, "; "), len(e.thumbnail)}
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
func (b *bench) photos(_ *http.Request, in struct{ Version int }) (map[string]any, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	f := b.folder
	if f == nil || f.version == in.Version {
		return map[string]any{"open": f != nil}, nil
	}
	tiles := make([]tile, len(f.entries))
	for i, e := range f.entries {
		tiles[i] = e.tile()
	}
	return map[string]any{"open": true, "path": f.path, "version": f.version, "tiles": tiles, "command": commandLine("landmarks", f.path, "--layout", f.layout.Name, "-o", "points")}, nil
}

const thumbnailSide = 160

func thumbnail(f face.Face) []byte {
	centre, side := geometry.Point{X: float64(f.Image.Width) / 2, Y: float64(f.Image.Height) / 2}, float64(min(f.Image.Width, f.Image.Height))
	if f.Points != nil {
		low, high := geometry.Bounds(f.Points)
		centre, side = low.Add(high).Times(0.5), 1.5*max(high.X-low.X, high.Y-low.Y)
	}
	toPhoto := geometry.Shifting(-thumbnailSide/2, -thumbnailSide/2).Then(geometry.Turn(complex(side/thumbnailSide, 0), centre))
	return f.Image.Over(225).Resample(thumbnailSide, thumbnailSide, toPhoto).JPEG(80)
}

// decoded returns a photo upright. One is decoded at a time, so that a screen of large photos cannot fill the memory.
func (b *bench) decoded(f *folder, e *entry) (*photo.Image, error) {
	b.editing.Lock()
	defer b.editing.Unlock()
	if f.lastPath == e.Path {
		return f.last, nil
	}
	picture, err := photo.Open(e.Path)
	if err != nil {
		return nil, err
	}
	f.lastPath, f.last = e.Path, picture.Over(225)
	return f.last, nil
}

func (b *bench) picture(w http.ResponseWriter, r *http.Request) {
	f, e, err := b.find(r.URL.Query().Get("name"))
	var data []byte
	if small := r.PathValue("kind") == "small"; err == nil && small && e.thumbnail != nil {
		data = e.thumbnail
	} else if err == nil {
		var picture *photo.Image
		if picture, err = b.decoded(f, e); err == nil && small {
			data = thumbnail(face.Face{Image: picture})
		} else if err == nil {
			data = report.Thumbnail(picture, 3000).JPEG(92)
		}
	}
	if err != nil {
		web.Fail(w, err)
		return
	}
	w.Header().Set("Content-Type", "image/jpeg")
	_, _ = w.Write(data)
}
