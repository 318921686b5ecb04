package workbench

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/cache"
	"github.com/faceband/faceband/internal/output"
)

// project is where a tab works.
type project struct {
	// photos is the open folder or table, or empty.
	photos string
	// base is where relative paths start, and where results and their history lie.
	base string
}

// projectOf puts results beside the photos' folder, and never into it. Without photos, they go to ~/faceband.
func (b *bench) projectOf(r *http.Request) project {
	b.mutex.Lock()
	f, err := b.folderOf(r)
	b.mutex.Unlock()
	if err != nil {
		return project{base: resolvePath("faceband", "")}
	}
	base := filepath.Dir(photosFolder(f.path))
	if output.ReadRecord(base) != nil { // the photos are part of a result, as the demo's are
		base = filepath.Dir(base)
	}
	return project{photos: f.path, base: base}
}

// photosFolder takes a folder's own table for that folder.
func photosFolder(path string) string {
	if strings.EqualFold(filepath.Base(path), collection.TableName) {
		return filepath.Dir(path)
	}
	return path
}

func (p project) whole(typed string) string { return resolvePath(typed, p.base) }

// short is the reverse of whole, for a path inside the project. So a project that is moved keeps its history.
func (p project) short(path string) string {
	inside, err := filepath.Rel(p.base, path)
	if err != nil || !filepath.IsLocal(inside) || p.whole(inside) != path {
		return path
	}
	return filepath.ToSlash(inside)
}

// subfolders lists the folders at the top of the project.
func (p project) subfolders() []string {
	entries, _ := os.ReadDir(p.base) // a project that has no folder yet has no results
	var paths []string
	for _, entry := range entries {
		if entry.IsDir() && !output.IsSystem(entry.Name()) {
			paths = append(paths, filepath.Join(p.base, entry.Name()))
		}
	}
	return paths
}

// whereabouts is what every view knows of the project.
type whereabouts struct {
	Base string `json:"base"`
	// Recent has the folders of photos that were used last, the latest first.
	Recent []string `json:"recent"`
}

// home also notes the open folder among the recent ones.
func (b *bench) home(r *http.Request, _ struct{}) (whereabouts, error) {
	const remembered = 6
	p := b.projectOf(r)
	kept := cache.Open("workbench")
	key := output.Hash([]byte("recent folders"))
	recent := []string{}
	kept.Load(key, &recent)
	if p.photos != "" && slices.Index(recent, p.photos) != 0 {
		recent = slices.DeleteFunc(recent, func(path string) bool { return path == p.photos })
		recent = slices.Insert(recent[:min(len(recent), remembered-1)], 0, p.photos)
		kept.Store(key, recent)
	}
	return whereabouts{Base: p.base, Recent: slices.DeleteFunc(recent, func(path string) bool { return !output.Exists(path) })}, nil
}
