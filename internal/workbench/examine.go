package workbench

import (
	"context"
	"slices"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/identity"
	"github.com/faceband/faceband/likeness"
	"github.com/faceband/faceband/study"
)

// examine places a photo's landmarks, and keeps what the pages need of it.
func (b *bench) examine(ctx context.Context, c *collection.Collection, i int) *entry {
	e := &entry{examined: true}
	if c.Photos[i].Status != collection.Skipped {
		err := c.Some(ctx, b.Pool, "", []int{i}, func(_ int, f face.Face) error { return b.measure(e, c, i, f) })
		if err != nil {
			c.Photos[i].Skip(err.Error())
		}
	}
	e.Photo = c.Photos[i]
	return e
}

// measure gives an entry its thumbnail, its scores if the layout is the space's, and its place in the network.
func (b *bench) measure(e *entry, c *collection.Collection, i int, f face.Face) error {
	e.thumbnail = thumbnail(f)
	if err := c.Photos[i].CheckWhole(); err != nil {
		return collection.Skipping(err)
	}
	if c.Layout.Name == b.space.Layout.Name {
		projection, err := b.space.Project(f)
		if err != nil {
			return collection.Skipping(err)
		}
		e.scores = projection.Scores
		c.Photos[i].Print = likeness.NewPrint(f.Image, f.Points, b.space.Layout.Mean)
	}
	parts, err := c.Anatomy(i, f)
	if err != nil {
		return nil //nolint:nilerr // its points can be edited all the same
	}
	network, err := identity.Embedder()
	if err != nil {
		return err
	}
	e.embedding, err = network.Embed(f.Image, parts)
	return err
}

// store keeps the later of two examinations: the work in the background may be behind an edit.
func (b *bench) store(f *folder, e *entry, edited bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	old := f.byName[e.Name]
	if old != nil && (edited || !old.examined) {
		f.replace(e)
	}
}

func (f *folder) replace(e *entry) {
	at, _ := slices.BinarySearchFunc(f.entries, e.Name, func(other *entry, name string) int { return strings.Compare(other.Name, name) })
	f.entries[at] = e
	f.byName[e.Name] = e
	f.version++
}

// compare notes on each photo what only a comparison with the others shows.
func (b *bench) compare(f *folder) {
	b.mutex.Lock()
	usable := slices.DeleteFunc(slices.Clone(f.entries), func(e *entry) bool { return e.Status == collection.Skipped || !e.examined })
	b.mutex.Unlock()

	doubts := b.doubts(usable)

	b.mutex.Lock()
	defer b.mutex.Unlock()
	for i, e := range usable {
		editedSince := f.byName[e.Name] != e
		if !editedSince && e.doubt != doubts[i] {
			doubted := *e
			doubted.doubt = doubts[i]
			f.replace(&doubted)
		}
	}
}

// doubts finds copies of a picture, and faces that are unlike their person's others.
func (b *bench) doubts(entries []*entry) []string {
	photos := study.Photos{Space: b.space, Sources: make([]string, len(entries))}
	var embeddings [][]float32
	for _, e := range entries {
		photos.Names = append(photos.Names, e.Name)
		photos.People = append(photos.People, e.Person)
		photos.Hashes = append(photos.Hashes, e.Hash)
		photos.Scores = append(photos.Scores, e.scores)
		photos.Prints = append(photos.Prints, e.Print)
		embeddings = append(embeddings, e.embedding)
	}
	doubts := make([]string, len(entries))
	for i, unlike := range study.Unlike(photos.People, embeddings) {
		if unlike {
			doubts[i] = "the face is unlike this person's others"
		}
	}
	if len(entries) < 2 || len(entries) > study.MaxPhotos || entries[0].Print == nil {
		return doubts
	}
	for i, first := range photos.Pictures() {
		if first != i {
			doubts[i] = "the same picture as " + photos.Names[first]
		}
	}
	return doubts
}
