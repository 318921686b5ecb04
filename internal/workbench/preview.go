package workbench

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/command/makecmd"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/option"
)

// A preview takes about previewPhotos, but two of each group, from at most previewGroups.
const (
	previewPhotos = 6
	previewGroups = 12
)

func hasPreview(c command.Command) bool {
	return slices.Contains(makecmd.Family.Commands, c) && c.Declaration().Find("where") != nil
}

// preview narrows a form to a few of the photos that it would use, and has the results written into the run's scratch.
func (b *bench) preview(r *run, in order, whole filled) (filled, error) {
	options, err := whole.photoOptions()
	if err != nil {
		return filled{}, err
	}
	photos, err := collection.Open(options, nil)
	if err != nil {
		return filled{}, err
	}
	groups, err := photos.Groups(whole.groupingColumns())
	if err != nil {
		return filled{}, option.Errorf("{by}: %w", err)
	}
	chosen := whole.namedPhotos(photos)
	shown := spread(groups, previewGroups)
	for _, group := range shown {
		chosen = append(chosen, sample(photos, group.Members, max(2, previewPhotos/len(shown)))...)
	}
	slices.Sort(chosen)
	chosen = slices.Compact(chosen)

	scratch, err := os.MkdirTemp("", "faceband-preview")
	if err != nil {
		return filled{}, err
	}
	basis := fmt.Sprintf("%d of %s", len(chosen), prose.Count(len(photos.Usable()), "photo"))
	if len(shown) < len(groups) {
		basis += fmt.Sprintf(", from %d of %s", len(shown), prose.Count(len(groups), "group"))
	}
	b.change(func() {
		r.scratch = scratch
		r.Basis = basis
	})

	// The user's own conditions go, since the chosen photos meet them, and one on the column photo would add to these.
	in.Values = maps.Clone(in.Values)
	in.Values["output"] = []string{filepath.Join(scratch, "preview")}
	in.Values["where"] = nil
	for _, i := range chosen {
		in.Values["where"] = append(in.Values["where"], "photo="+photos.Photos[i].Name)
	}
	return b.fill(r.project, in)
}

// groupingColumns are those of the option by.
func (f filled) groupingColumns() []string {
	columns, _ := f.values.Record()["by"].([]string)
	return columns
}

// namedPhotos lists the places of the photos that the options name as faces.
func (f filled) namedPhotos(photos *collection.Collection) []int {
	usable := photos.Usable()
	var places []int
	for _, o := range f.values.Options {
		if o.Role != option.Face {
			continue
		}
		for _, name := range f.values.Texts(o) {
			at := slices.IndexFunc(usable, func(i int) bool { return filepath.Clean(photos.Photos[i].Path) == name })
			if match := photos.Find([]string{name})[0]; at < 0 && match.Err == nil && !output.IsFile(name) {
				at = match.Place
			}
			if at >= 0 {
				places = append(places, usable[at])
			}
		}
	}
	return places
}

// sample takes some photos from all over a group, of different people as far as it has them.
func sample(photos *collection.Collection, members []int, count int) []int {
	var firsts, others []int
	seen := map[string]bool{}
	for _, i := range members {
		person := photos.Photos[i].Person
		if person != "" && seen[person] {
			others = append(others, i)
		} else {
			firsts = append(firsts, i)
		}
		seen[person] = true
	}
	chosen := spread(firsts, count)
	return append(chosen, spread(others, count-len(chosen))...)
}

// spread takes at most count items, evenly spaced.
func spread[T any](items []T, count int) []T {
	taken := make([]T, min(count, len(items)))
	for k := range taken {
		taken[k] = items[k*len(items)/len(taken)]
	}
	return taken
}
