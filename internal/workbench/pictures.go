package workbench

import (
	"errors"
	"io/fs"
	"net/http"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/photo"
)

const (
	thumbnailSide = 160
	largeSide     = 3000
	// backdrop is the grey level behind what is transparent.
	backdrop = 225
)

// thumbnail shows a face's surroundings or, without points, the middle of the photo.
func thumbnail(f face.Face) []byte {
	centre := geometry.Point{X: float64(f.Image.Width) / 2, Y: float64(f.Image.Height) / 2}
	side := float64(min(f.Image.Width, f.Image.Height))
	if f.Points != nil {
		low, high := geometry.Bounds(f.Points)
		centre = low.Add(high).Times(0.5)
		side = 1.5 * max(high.X-low.X, high.Y-low.Y)
	}
	toPhoto := geometry.Shifting(-thumbnailSide/2, -thumbnailSide/2).Then(geometry.Turn(complex(side/thumbnailSide, 0), centre))
	return f.Image.Over(backdrop).Resample(thumbnailSide, thumbnailSide, toPhoto).JPEG(80)
}

// decodedPhoto is a photo upright, with the hash and the stamp of the file that it came from.
type decodedPhoto struct {
	*photo.Image
	hash, stamp string
}

func decode(path string) (decodedPhoto, error) {
	stamp := stampOf(path)
	data, err := photo.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return decodedPhoto{}, errGone
	}
	if err != nil {
		return decodedPhoto{}, err
	}
	picture, err := photo.Decode(data)
	if err != nil {
		return decodedPhoto{}, err
	}
	return decodedPhoto{Image: picture.Over(backdrop), hash: output.Hash(data), stamp: stamp}, nil
}

// decoded keeps the last photo, which the editor asks for again and again. One is decoded at a time, so that a screen of
// large photos cannot fill the memory.
func (b *bench) decoded(e *entry) (decodedPhoto, error) {
	b.editing.Lock()
	defer b.editing.Unlock()
	var err error
	if b.last.Image == nil || b.last.stamp != stampOf(e.Path) {
		b.last, err = decode(e.Path)
	}
	return b.last, err
}

func (b *bench) picture(w http.ResponseWriter, r *http.Request) {
	data, err := b.jpeg(r, r.URL.Query().Get("name"), r.PathValue("kind") == "small")
	if err != nil {
		web.Fail(w, err)
		return
	}
	w.Header().Set("Content-Type", "image/jpeg")
	_, _ = w.Write(data)
}

func (b *bench) jpeg(r *http.Request, name string, small bool) ([]byte, error) {
	_, e, err := b.find(r, name)
	if err != nil {
		return nil, err
	}
	if small && e.thumbnail != nil {
		return e.thumbnail, nil
	}
	picture, err := b.decoded(e)
	switch {
	case err != nil:
		return nil, err
	case small:
		return thumbnail(face.Face{Image: picture.Image}), nil
	case r.URL.Query().Has("content") && r.URL.Query().Get("content") != picture.hash:
		return nil, errChanged
	}
	return report.Thumbnail(picture.Image, largeSide).JPEG(92), nil
}
