package workbench

import (
	"net/http"
	"slices"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/raw"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/photo"
)

// offering is what a form's controls can offer of the command's photos or table.
type offering struct {
	Columns []column `json:"columns"`
	Photos  []string `json:"photos"`
	// Key is that of the photos' thumbnails, at face/KEY?name=NAME.
	Key string `json:"key"`
}

type column struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

func columnOf(name string, cells []string) column {
	const mostOffered = 300
	levels := table.SortedLevels(slices.DeleteFunc(cells, func(cell string) bool { return cell == "" }))
	return column{Name: name, Values: levels[:min(len(levels), mostOffered)]}
}

// columns offers nothing for input that cannot be read. It may be half typed, and the run says what is wrong with it.
func (b *bench) columns(r *http.Request, in order) (offering, error) {
	f, err := b.fill(b.projectOf(r), in)
	if err != nil {
		return offering{}, nil //nolint:nilerr // see above
	}
	var tables []string
	for _, o := range f.values.Options {
		switch {
		case o.Argument != "" && o.Role == option.Photos:
			return b.photoOffering(f), nil
		case o.Argument != "" && o.Role == option.File:
			tables = append(tables, f.values.Texts(o)...)
		}
	}
	return tableOffering(tables), nil
}

func (b *bench) photoOffering(f filled) (found offering) {
	options, err := f.photoOptions()
	if err != nil {
		return found
	}
	photos, err := collection.List(options, nil)
	if err != nil {
		return found
	}
	for _, name := range slices.Concat([]string{"person"}, photos.Columns, []string{"photo"}) {
		cells, _ := photos.Column(name) // these are its own columns
		if c := columnOf(name, cells); len(c.Values) > 0 {
			found.Columns = append(found.Columns, c)
		}
	}
	paths := map[string]string{}
	for _, i := range photos.Usable() {
		p := &photos.Photos[i]
		found.Photos = append(found.Photos, p.Name)
		paths[p.Name] = p.Path
	}
	found.Key = output.Hash([]byte(strings.Join(options.Paths, "\n")))
	b.change(func() { b.faces[found.Key] = paths })
	return found
}

func tableOffering(paths []string) (found offering) {
	if paths == nil {
		return found
	}
	data, err := raw.Read(paths, table.Header{Wanted: "several columns", Matches: func(cells []string) bool { return len(cells) > 1 }})
	if err != nil {
		return found
	}
	for _, name := range data.Columns() {
		var cells []string
		for _, sheet := range data.Sheets {
			if at := table.Find(sheet.Columns, name); at >= 0 {
				cells = append(cells, sheet.Cells(at)...)
			}
		}
		if name != "" {
			found.Columns = append(found.Columns, columnOf(name, cells))
		}
	}
	return found
}

// offeredFace serves the thumbnail of a photo that a form reads. One is decoded at a time.
func (b *bench) offeredFace(w http.ResponseWriter, r *http.Request) {
	var path string
	b.change(func() { path = b.faces[r.PathValue("key")][r.URL.Query().Get("name")] })
	if path == "" {
		http.NotFound(w, r)
		return
	}
	b.editing.Lock()
	defer b.editing.Unlock()
	picture, err := photo.Open(path)
	if err != nil {
		web.Fail(w, err)
		return
	}
	w.Header().Set("Content-Type", "image/jpeg")
	_, _ = w.Write(thumbnail(face.Face{Image: picture}))
}
