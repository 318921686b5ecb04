package job

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/faceband/faceband/collection"
)

// Named is the photos that an option of the role option.Face stands for. Several stand for their average.
type Named struct {
	// In is the command's own collection, unless the name was that of a file outside it.
	In      *collection.Collection
	Members []int
}

// ErrNoneUsable says that all of a Named's photos are skipped.
var ErrNoneUsable = errors.New("none of its photos is usable")

// FindNamed takes a file, the name of one of the collection's photos, or COLUMN=VALUE.
func (j *Job) FindNamed(ctx context.Context, c *collection.Collection, name string) (Named, error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		return j.findFile(ctx, c, name, info)
	}
	match := c.Find([]string{name})[0]
	if match.Err == nil {
		return Named{In: c, Members: []int{c.Usable()[match.Place]}}, nil
	}
	if !strings.Contains(name, "=") {
		return Named{}, fmt.Errorf("%w; give a file, a photo's name, or COLUMN=VALUE for an average", match.Err)
	}
	matches, err := c.Matching(name)
	if err != nil {
		return Named{}, err
	}
	members := collection.Only(c.Usable(), matches)
	if len(members) == 0 {
		return Named{}, ErrNoneUsable
	}
	return Named{In: c, Members: members}, nil
}

func (j *Job) findFile(ctx context.Context, c *collection.Collection, path string, file fs.FileInfo) (Named, error) {
	for _, i := range c.Usable() {
		if own, err := os.Stat(c.Photos[i].Path); err == nil && os.SameFile(file, own) {
			return Named{In: c, Members: []int{i}}, nil
		}
	}
	other, err := collection.Open(collection.Options{Paths: []string{path}}, c.Layout)
	if err != nil {
		return Named{}, err
	}
	if err := other.Survey(ctx, j.Pool); err != nil {
		return Named{}, err
	}
	p := &other.Photos[0]
	for _, note := range slices.Concat(other.Notes, p.Notes) {
		j.Note("%s: %s", path, note)
	}
	files := []string{path}
	if p.PointsFile != "" {
		files = append(files, p.PointsFile)
	}
	return Named{In: other, Members: []int{0}}, j.RecordFiles(files...)
}
