package workbench

import (
	"cmp"
	"net/http"
	"os"
	"path/filepath"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/photo"
)

type place struct {
	Path string `json:"path"`
}

// listing is a folder in the chooser.
type listing struct {
	Path   string `json:"path"`
	Parent string `json:"parent"`
	// Folders has the name and the whole path of each.
	Folders [][2]string `json:"folders"`
	Photos  int         `json:"photos"`
}

// browse names folders, and no files, so that the user can choose one.
func (b *bench) browse(_ *http.Request, in place) (listing, error) {
	home, _ := os.UserHomeDir() // without one, the working folder will do
	dir, err := filepath.Abs(cmp.Or(in.Path, home))
	if err != nil {
		return listing{}, err
	}
	found := listing{Path: dir, Parent: filepath.Dir(dir), Folders: [][2]string{}}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case output.IsSystem(name):
		case entry.IsDir():
			found.Folders = append(found.Folders, [2]string{name, filepath.Join(dir, name)})
		case photo.Named(name):
			found.Photos++
		}
	}
	return found, err
}

func (b *bench) choose(_ *http.Request, in place) (struct{}, error) {
	return struct{}{}, b.open(in.Path)
}
