package workbench

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/detect"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

type named struct {
	Name string `json:"name"`
}

// detail is a photo in the editor.
type detail struct {
	tile
	Width  int             `json:"width"`
	Height int             `json:"height"`
	Layout string          `json:"layout"`
	Points landmark.Set    `json:"points"`
	Lines  []landmark.Line `json:"lines"`
	File   string          `json:"file"`
	Rival  *geometry.Point `json:"rival"`
	// Saved says what an edit wrote.
	Saved string `json:"saved"`
}

// afresh lists the folder again, as it is on disk now, and finds a photo in it.
func (b *bench) afresh(f *folder, name string) (*collection.Collection, int, error) {
	c, err := b.list(f.path)
	if err != nil {
		return nil, 0, err
	}
	i := slices.IndexFunc(c.Photos, func(p collection.Photo) bool { return p.Name == name })
	if i < 0 {
		return nil, 0, errors.New("the photo is no longer in the folder")
	}
	return c, i, nil
}

func (b *bench) photo(r *http.Request, in named) (detail, error) {
	f, e, err := b.find(r, in.Name)
	if err == nil && !e.examined {
		e, err = b.reexamine(r.Context(), f, in.Name)
	}
	if err != nil {
		return detail{}, err
	}
	d := detail{tile: e.tile(), Layout: f.layout.Name, Points: e.Points, Lines: f.layout.Lines}
	if picture, err := b.decoded(f, e); err == nil {
		d.Width, d.Height = picture.Width, picture.Height
	}
	if e.PointsFile != "" {
		d.File = filepath.Base(e.PointsFile)
	}
	if e.Placement != nil && e.Placement.Rival != nil {
		d.Rival = &e.Placement.Rival.Centre
	}
	return d, nil
}

func (b *bench) reexamine(ctx context.Context, f *folder, name string) (*entry, error) {
	c, i, err := b.afresh(f, name)
	if err != nil {
		return nil, err
	}
	e := b.examine(context.WithoutCancel(ctx), c, i)
	b.store(f, e, true)
	return e, nil
}

// change has one of its three edits set.
type change struct {
	named
	Points  landmark.Set    `json:"points"`
	Face    *geometry.Point `json:"face"`
	Exclude *bool           `json:"exclude"`
}

func (b *bench) edit(r *http.Request, in change) (detail, error) {
	f, e, err := b.find(r, in.Name)
	if err != nil {
		return detail{}, err
	}
	picture, unreadable := b.decoded(f, e)
	if unreadable != nil && in.Exclude == nil {
		return detail{}, unreadable
	}
	saved, err := b.apply(f, e, picture, in)
	if err == nil {
		_, err = b.reexamine(r.Context(), f, in.Name)
	}
	if err != nil {
		return detail{}, err
	}
	d, err := b.photo(r, in.named)
	d.Saved = saved
	return d, err
}

func (b *bench) apply(f *folder, e *entry, picture *photo.Image, in change) (saved string, err error) {
	b.editing.Lock()
	defer b.editing.Unlock()
	c, i, err := b.afresh(f, in.Name)
	switch {
	case err != nil:
		return "", err
	case in.Exclude != nil:
		return collection.TableName, c.Exclude(i, *in.Exclude)
	case e.Excluded:
		return "", errors.New("the photo is excluded; include it first")
	case in.Face != nil: // nothing is written for a click that finds no face
		hash, err := output.HashFile(e.Path)
		if err == nil {
			_, err = detect.Place(hash, func() (*photo.Image, error) { return picture, nil }, in.Face)
		}
		if err != nil {
			return "", err
		}
		return collection.TableName, c.Choose(i, *in.Face)
	}
	return c.SavePoints(i, picture, in.Points)
}

// rough lays the typical face over three clicks: the pupils and the middle of the mouth.
func (b *bench) rough(r *http.Request, in change) (landmark.Set, error) {
	f, _, err := b.find(r, in.Name)
	if err != nil {
		return nil, err
	}
	if len(in.Points) == 3 && f.layout.IsBuiltIn() {
		parts := f.layout.Anatomy(f.layout.Mean)
		for range 2 { // the pupils may come in either order
			if fit := geometry.BestAffine(landmark.Set{parts.Pupils[0], parts.Pupils[1], geometry.Centre(parts.Mouth)}, in.Points); fit.Determinant() > 1e-9 {
				return fit.ApplyAll(f.layout.Mean), nil
			}
			in.Points[0], in.Points[1] = in.Points[1], in.Points[0]
		}
	}
	return nil, errors.New("it takes a click on each pupil and one on the mouth, in a built-in layout")
}

// warp shows the face in the mean shape, where a misplaced point distorts it.
func (b *bench) warp(r *http.Request, in change) (string, error) {
	f, e, err := b.find(r, in.Name)
	if err != nil {
		return "", err
	}
	picture, err := b.decoded(f, e)
	if err != nil || len(in.Points) != len(f.layout.Mean) || !(landmark.Size(in.Points) > 1 && landmark.Size(in.Points) < 1e5) {
		return "", cmp.Or(err, errors.New("the points do not fit the layout"))
	}
	const width, rim = 260, 4
	low, high := geometry.Bounds(f.layout.Mean)
	scale := (width - 2*rim) / (high.X - low.X)
	shape := geometry.Turn(complex(scale, 0), geometry.Point{X: rim, Y: rim}.Sub(low.Times(scale))).ApplyAll(f.layout.Mean)
	plan := face.NewWarp(shape, face.Delaunay(shape), width, min(4*width, int(scale*(high.Y-low.Y))+2*rim))
	canvas := photo.Filled(plan.Width, plan.Height, 255).WithChannels(picture.Channels)
	plan.Paint(canvas, plan.Sharp(face.Face{Image: picture, Points: in.Points}))
	return web.DataURL("image/jpeg", canvas.JPEG(90)), nil
}
