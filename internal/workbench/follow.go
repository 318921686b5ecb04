package workbench

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"time"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/geometry"
)

// This file keeps an open folder in step with the disk. An edit is only a change to the disk, like any other.

// list opens the photos in the layout of their own landmark files, as make does. Without such files it takes the space's.
func (b *bench) list(path string) (*collection.Collection, error) {
	c, err := collection.List(collection.Options{Paths: []string{path}, Layout: b.Layout}, nil)
	if err != nil || b.Layout != "" || c.Layout.Name == b.space.Layout.Name {
		return c, err
	}
	if _, fromFiles := c.CountOrigins(); fromFiles > 0 {
		return c, nil
	}
	return b.listInSpace(path)
}

// listInSpace opens the photos as a study does.
func (b *bench) listInSpace(path string) (*collection.Collection, error) {
	return collection.List(collection.Options{Paths: []string{path}}, b.space.Layout)
}

func (b *bench) listToEdit(f *folder) (*collection.Collection, error) {
	if f.forSpace.Load() {
		return b.listInSpace(f.path)
	}
	return b.list(f.path)
}

// follow reads the folder again, and has each photo that changed examined anew.
func (b *bench) follow(f *folder) error {
	f.listing.Lock()
	defer f.listing.Unlock()
	return b.relist(f)
}

// followIfDue is follow for a page that only looks. A failure shows as the folder's problem.
func (b *bench) followIfDue(f *folder) {
	if !f.listing.TryLock() {
		return
	}
	defer f.listing.Unlock()
	if time.Now().After(f.nextListing) {
		_ = b.relist(f)
	}
}

func (b *bench) relist(f *folder) error {
	const restPerWork = 15 // so that watching a large folder takes little of a core
	start := time.Now()
	c, entries, err := b.listEntries(f)
	f.nextListing = time.Now().Add(restPerWork * time.Since(start))

	b.mutex.Lock()
	defer b.mutex.Unlock()
	if err != nil {
		f.tell(f.notes, err.Error())
		return err
	}
	f.tell(c.Notes, "")
	f.layout = c.Layout
	f.adopt(entries)
	b.wake(f)
	return nil
}

func (b *bench) listEntries(f *folder) (*collection.Collection, []*entry, error) {
	c, err := b.listToEdit(f)
	if err != nil {
		return nil, nil, err
	}
	inSpace := map[string]*collection.Photo{}
	if c.Layout.Name != b.space.Layout.Name {
		other, err := b.listInSpace(f.path)
		if err != nil {
			return nil, nil, err
		}
		for _, p := range other.Photos {
			inSpace[p.Name] = &p
		}
	}
	entries := make([]*entry, len(c.Photos))
	for i, p := range c.Photos {
		e := &entry{Photo: p, layout: c.Layout, lines: p.OwnLines(), inSpace: inSpace[p.Name]}
		if e.lines == nil {
			e.lines = c.Layout.Lines
		}
		e.unlisted = c.TablePath != "" && p.Line == 0 && !p.Excluded
		e.files = stampOf(p.Files()...)
		e.state = fmt.Sprintln(e.files, c.Layout.Name, p.Person, p.At, p.Status, p.Notes, geometry.Centre(p.Points))
		entries[i] = e
	}
	return c, entries, nil
}

// stampOf changes when one of the files does.
func stampOf(paths ...string) string {
	var stamp []byte
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			stamp = fmt.Appendln(stamp, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return string(stamp)
}

func (f *folder) tell(notes []string, problem string) {
	if problem != f.problem || !slices.Equal(notes, f.notes) {
		f.notes = notes
		f.problem = problem
		f.version++
	}
}

// adopt takes a new list, but keeps what is known of the photos that have not changed.
func (f *folder) adopt(entries []*entry) {
	byName := make(map[string]*entry, len(entries))
	for i, e := range entries {
		switch old := f.byName[e.Name]; {
		case old == nil:
		case old.state == e.state:
			entries[i] = old
		case old.files == e.files:
			e.thumbnail = old.thumbnail // an excluded photo gets no new one
		}
		byName[e.Name] = entries[i]
	}
	if !slices.Equal(entries, f.entries) {
		f.entries = entries
		f.byName = byName
		f.settled = false
		f.version++
	}
}

// current is find for a photo that is wanted now: examined, and as its files are on the disk.
func (b *bench) current(r *http.Request, name string) (*entry, error) {
	f, e, err := b.find(r, name)
	if f != nil && (e == nil || stampOf(e.Files()...) != e.files) {
		if err := b.follow(f); err != nil {
			return nil, err
		}
		_, e, err = b.find(r, name)
	}
	if err != nil || e.examined {
		return e, err
	}
	return b.examine(b.ctx, f, e)
}
