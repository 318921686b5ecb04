package workbench

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/photo"
)

// place is a path as the user typed it. A relative one starts at Base.
type place struct {
	Path string `json:"path"`
	Base string `json:"base"`
}

// listing is a folder in the chooser. It has names, and nothing of what the files hold.
type listing struct {
	Path   string `json:"path"`
	Parent string `json:"parent"`
	// File is set where the path that was asked for is that of a file in this folder.
	File    string `json:"file"`
	Folders []item `json:"folders"`
	Files   []item `json:"files"`
	// Photos counts those in the folders below too. AtLeast is true where the count was broken off.
	Photos  int  `json:"photos"`
	AtLeast bool `json:"atLeast"`
}

type item struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

func (b *bench) browse(_ *http.Request, in place) (listing, error) {
	found := listing{Path: resolvePath(in.Path, in.Base)}
	info, err := os.Stat(found.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return listing{}, fmt.Errorf("there is no folder or file at %s", found.Path)
	}
	if err == nil && !info.IsDir() {
		found.File = found.Path
		found.Path = filepath.Dir(found.File)
	}
	found.Parent = filepath.Dir(found.Path)
	found.Folders, found.Files, err = contents(found.Path)
	if err != nil {
		return listing{}, err
	}
	for _, items := range [][]item{found.Folders, found.Files} {
		slices.SortStableFunc(items, func(a, b item) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	}
	found.Photos, found.AtLeast = countPhotos(found.Path)
	return found, nil
}

// contents leaves out what a file manager hides. A link counts as what it leads to.
func contents(dir string) (folders, files []item, err error) {
	folders, files = []item{}, []item{}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		it := item{Name: entry.Name(), Path: filepath.Join(dir, entry.Name())}
		switch {
		case output.IsSystem(it.Name):
		case entry.IsDir() || !entry.Type().IsRegular() && isFolder(it.Path):
			folders = append(folders, it)
		default:
			files = append(files, it)
		}
	}
	return folders, files, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// countPhotos goes down level by level, and gives up early, since the folder may be a whole disk.
func countPhotos(root string) (photos int, atLeast bool) {
	const deepest, mostNames = 3, 20_000
	names := 0
	level := []item{{Path: root}}
	for depth := range deepest {
		var next []item
		for _, dir := range level {
			if names > mostNames {
				return photos, true
			}
			if depth > 0 && output.ReadRecord(dir.Path) != nil { // results are passed over
				continue
			}
			folders, files, _ := contents(dir.Path) // what cannot be listed is not counted
			next = append(next, folders...)
			names += len(folders) + len(files)
			for _, file := range files {
				if photo.Named(file.Name) {
					photos++
				}
			}
		}
		level = next
	}
	return photos, len(level) > 0
}

// choose opens a folder or a table of photos, and returns the path by which requests name it.
func (b *bench) choose(_ *http.Request, in place) (place, error) {
	path := resolvePath(in.Path, in.Base)
	return place{Path: path}, b.open(path)
}
