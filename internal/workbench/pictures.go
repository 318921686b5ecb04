package workbench

import (
	"net/http"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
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

// decoded returns a photo upright. One is decoded at a time, so that a screen of large photos cannot fill the memory.
func (b *bench) decoded(f *folder, e *entry) (*photo.Image, error) {
	b.editing.Lock()
	defer b.editing.Unlock()
	if f.lastPath == e.Path {
		return f.last, nil
	}
	picture, err := photo.Open(e.Path)
	if err != nil {
		return nil, err
	}
	f.lastPath, f.last = e.Path, picture.Over(backdrop)
	return f.last, nil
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
	f, e, err := b.find(r, name)
	if err != nil {
		return nil, err
	}
	if small && e.thumbnail != nil {
		return e.thumbnail, nil
	}
	picture, err := b.decoded(f, e)
	switch {
	case err != nil:
		return nil, err
	case small:
		return thumbnail(face.Face{Image: picture}), nil
	}
	return report.Thumbnail(picture, largeSide).JPEG(92), nil
}
