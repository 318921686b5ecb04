package workbench

import (
	"context"
	"slices"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/identity"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/likeness"
	"github.com/faceband/faceband/study"
)

// wake starts the work in the background, if there is any and it is not under way. The mutex must be held.
func (b *bench) wake(f *folder) {
	if f.settled || f.stop != nil {
		return
	}
	ctx, stop := context.WithCancel(b.ctx)
	f.stop = stop
	b.busy.Go(func() {
		defer stop()
		for b.workOn(ctx, f) {
		}
	})
}

// workOn examines the photos that wait, or else compares all. It reports whether to go on, as the folder may change meanwhile.
func (b *bench) workOn(ctx context.Context, f *folder) bool {
	b.mutex.Lock()
	if f.settled || ctx.Err() != nil {
		f.stop = nil
		b.mutex.Unlock()
		return false
	}
	waiting := slices.DeleteFunc(slices.Clone(f.entries), func(e *entry) bool { return e.examined })
	f.settled = len(waiting) == 0
	b.mutex.Unlock()

	if len(waiting) == 0 {
		b.compare(f)
		return true
	}
	_ = b.Pool.Each(ctx, "", len(waiting), func(k int) error { // it fails only when the context has ended
		b.mutex.Lock()
		stillWaits := f.byName[waiting[k].Name] == waiting[k]
		b.mutex.Unlock()
		if !stillWaits {
			return nil
		}
		_, err := b.examine(ctx, f, waiting[k])
		return err
	})
	return true
}

// examine places a photo's landmarks, and keeps in the folder what the pages need of it.
func (b *bench) examine(ctx context.Context, f *folder, listed *entry) (*entry, error) {
	e := *listed
	e.examined = true
	e.Photo = b.visit(ctx, listed.Photo, e.layout, func(alone *collection.Collection, shown face.Face) error {
		e.thumbnail = thumbnail(shown)
		if err := alone.Photos[0].CheckWhole(); err != nil {
			return err
		}
		if e.layout.Name == b.space.Layout.Name {
			if err := b.score(&e, shown); err != nil {
				return err
			}
		}
		return e.embed(alone, shown)
	})
	if e.inSpace != nil {
		b.visit(ctx, *e.inSpace, b.space.Layout, func(alone *collection.Collection, shown face.Face) error {
			if err := alone.Photos[0].CheckWhole(); err != nil {
				return err
			}
			return b.score(&e, shown)
		})
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}

	b.mutex.Lock()
	defer b.mutex.Unlock()
	if f.byName[e.Name] == listed { // otherwise it has changed, or was examined meanwhile
		f.replace(&e)
	}
	return &e, nil
}

// visit reads a copy of a photo, and returns it. It is skipped if use fails.
func (b *bench) visit(
	ctx context.Context, p collection.Photo, layout *landmark.Layout, use func(*collection.Collection, face.Face) error,
) collection.Photo {
	p.Notes = slices.Clone(p.Notes)
	alone := &collection.Collection{Photos: []collection.Photo{p}, Layout: layout}
	err := alone.Some(ctx, b.Pool, "", alone.Usable(), func(_ int, shown face.Face) error { return use(alone, shown) })
	if err != nil {
		alone.Photos[0].Skip(err.Error())
	}
	return alone.Photos[0]
}

// score takes a face in the space's layout.
func (b *bench) score(e *entry, f face.Face) error {
	projection, err := b.space.Project(f)
	if err != nil {
		return err
	}
	e.scores = projection.Scores
	e.print = likeness.NewPrint(f.Image, f.Points, b.space.Layout.Mean)
	return nil
}

// embed gives an entry its place in the network.
func (e *entry) embed(alone *collection.Collection, f face.Face) error {
	parts, err := alone.Anatomy(0, f)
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
		photos.Prints = append(photos.Prints, e.print)
		embeddings = append(embeddings, e.embedding)
	}
	doubts := make([]string, len(entries))
	for i, unlike := range study.Unlike(photos.People, embeddings) {
		if unlike {
			doubts[i] = "the face is unlike this person's others"
		}
	}
	if len(entries) < 2 || len(entries) > study.MaxPhotos {
		return doubts
	}
	for i, first := range photos.Pictures() {
		if first != i {
			doubts[i] = "the same picture as " + photos.Names[first]
		}
	}
	return doubts
}
