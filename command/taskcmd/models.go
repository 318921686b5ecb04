package taskcmd

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/faceband/faceband/detect"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/identity"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/likeness"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/routes"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stimulus"
	"github.com/faceband/faceband/study"
	"github.com/faceband/faceband/task"
	"github.com/faceband/faceband/work"
)

// model is an observer's eyes. It looks at each stimulus, and then says how alike every pair of them is.
type model struct {
	layout *landmark.Layout
	// look takes a stimulus's place, and is called from several goroutines.
	look       func(i int, f face.Face) error
	similarity func(context.Context, work.Pool) (rsa.Pairs, error)
}

func modelFor(o *SimulateOptions, t *task.Task) (model, error) {
	name, _, _ := strings.Cut(o.Observer, ":")
	switch name {
	case "network":
		return networkModel(t)
	case "component":
		return routesModel(t, func(both [2]rsa.Pairs) rsa.Pairs { return both[routes.Component] }), nil
	case "configural":
		return routesModel(t, func(both [2]rsa.Pairs) rsa.Pairs { return both[routes.Configural] }), nil
	case "routes":
		return routesModel(t, sumOfRoutes), nil
	case "shape":
		return spaceModel(o, t, space.Shape)
	case "texture":
		return spaceModel(o, t, space.Texture)
	}
	return model{}, option.Usagef("{observer} must be network, component, configural, routes, shape:FIRST-LAST or texture:FIRST-LAST")
}

// correlating is a model that correlates the values that it has for each face.
func correlating(t *task.Task, layout *landmark.Layout, values func(face.Face) ([]float32, error)) model {
	rows := make([][]float32, len(t.Stimuli))
	return model{
		layout: layout,
		look: func(i int, f face.Face) (err error) {
			rows[i], err = values(f)
			return err
		},
		similarity: func(context.Context, work.Pool) (rsa.Pairs, error) {
			return rsa.Correlate(make([]string, len(rows)), rows), nil
		},
	}
}

func networkModel(t *task.Task) (model, error) {
	network, err := identity.Embedder()
	if err != nil {
		return model{}, err
	}
	layout := landmark.BuiltIn()[0]
	return correlating(t, layout, func(f face.Face) ([]float32, error) { return network.Embed(f.Image, layout.Anatomy(f.Points)) }), nil
}

func spaceModel(o *SimulateOptions, t *task.Task, part space.Part) (model, error) {
	s, err := space.Open(o.Space)
	if err != nil {
		return model{}, err
	}
	band, ok := bandOf(o.Observer, s.Models[part].Components())
	if !ok || !s.Layout.IsBuiltIn() {
		return model{}, option.Usagef("{observer}: write a band of 3 or more of the space's components, as in texture:9-100; " +
			"its layout must be built in")
	}
	for _, shown := range t.Stimuli {
		if shown.History.Scrambled() {
			return model{}, option.Errorf("%s: it is scrambled, and a face space needs whole faces; "+
				"choose another observer, such as {observer routes}", t.Path(shown))
		}
	}
	return guarded(t, s, correlating(t, s.Layout, func(f face.Face) ([]float32, error) {
		projection, err := s.Project(f)
		if err != nil {
			return nil, err
		}
		return projection.Scores[part][band.First-1 : band.Last], nil
	})), nil
}

// guarded makes a model refuse stimuli that its space was fitted to, as a study does.
func guarded(t *task.Task, s *space.Space, inner model) model {
	pictures := make([]space.Clues, len(t.Stimuli))
	return model{
		layout: inner.layout,
		look: func(i int, f face.Face) error {
			sketches := likeness.NewSketches(f.Image, f.Points, s.Layout.Mean)
			pictures[i] = space.Clues{Originals: t.Stimuli[i].History.Originals, Sketches: &sketches}
			return inner.look(i, f)
		},
		similarity: func(ctx context.Context, pool work.Pool) (rsa.Pairs, error) {
			if overlap := s.Fitted.Overlap(pictures); s.Fitted.TooMany(overlap) {
				return rsa.Pairs{}, option.Errorf("the space was fitted to %d of the task's photos, over a tenth of its own, "+
					"so its bands would mislead; give {space} one that was fitted to other people's photos", overlap)
			}
			return inner.similarity(ctx, pool)
		},
	}
}

// bandOf reads what follows the colon. Without one, the band is all components. A correlation needs three.
func bandOf(observer string, components int) (band space.Band, ok bool) {
	band = space.Band{First: 1, Last: components}
	if _, text, given := strings.Cut(observer, ":"); given {
		if _, err := fmt.Sscanf(text, "%d-%d", &band.First, &band.Last); err != nil {
			return band, false
		}
	}
	return band, band.First >= 1 && band.Last >= band.First+2 && band.Last <= components
}

func routesModel(t *task.Task, choose func(both [2]rsa.Pairs) rsa.Pairs) model {
	settings := routes.DefaultSettings()
	layout := landmark.BuiltIn()[0]
	preparation := stimulus.Preparation{AsIs: t.Kind.About().Aligns}
	features := make([]*routes.Features, len(t.Stimuli))
	return model{
		layout: layout,
		look: func(i int, f face.Face) error {
			masked, _, err := preparation.Prepare(f, layout.Anatomy(f.Points))
			if err != nil {
				return err
			}
			features[i] = settings.Extract(masked.Over(0))
			return nil
		},
		similarity: func(ctx context.Context, pool work.Pool) (rsa.Pairs, error) {
			both, err := study.RoutePairs(ctx, pool, settings, make([]string, len(features)), features)
			if err != nil {
				return rsa.Pairs{}, err
			}
			return choose(both), nil
		},
	}
}

// sumOfRoutes weighs each route by its number of points.
func sumOfRoutes(both [2]rsa.Pairs) rsa.Pairs {
	scales := routes.DefaultSettings().Scales
	componentWeight := float32(scales[routes.Component].Points)
	configuralWeight := float32(scales[routes.Configural].Points)
	sum := both[routes.Component]
	for i, configural := range both[routes.Configural].Values {
		sum.Values[i] = sum.Values[i]*componentWeight + configural*configuralWeight
	}
	return sum
}

// lookAtStimuli counts the pictures in which a face was sought in vain.
func lookAtStimuli(ctx context.Context, pool work.Pool, t *task.Task, m model) (faceless int, err error) {
	aligned := t.Kind.About().Aligns
	var missed atomic.Int64
	look := func(i int) error {
		data, err := photo.ReadFile(t.Path(t.Stimuli[i]))
		if err != nil {
			return err
		}
		picture, err := photo.Decode(data)
		if err != nil {
			return err
		}
		if aligned {
			return m.look(i, typicalFace(picture, m.layout))
		}
		placed, err := detect.Place(output.Hash(data), func() (*photo.Image, error) { return picture, nil }, nil)
		if err != nil {
			missed.Add(1)
			return m.look(i, typicalFace(picture, m.layout))
		}
		points := m.layout.FromMesh(placed.Mesh)
		if m.layout.UpsideDown(points) { // the model aligns by the points, and must see the face as participants do
			points = geometry.Turn(-1, geometry.Centre(points).Times(2)).ApplyAll(points)
		}
		return m.look(i, face.Face{Image: picture, Points: points})
	}
	err = pool.Each(ctx, "Looking at the stimuli", len(t.Stimuli), func(i int) error {
		if err := look(i); err != nil {
			return fmt.Errorf("%s: %w", t.Stimuli[i].File, err)
		}
		return nil
	})
	return int(missed.Load()), err
}

// typicalFace puts the layout's mean in the middle of a picture, where an aligned face lies.
func typicalFace(picture *photo.Image, layout *landmark.Layout) face.Face {
	side := float64(min(picture.Width, picture.Height))
	centring := geometry.Shifting((float64(picture.Width)-side)/2, (float64(picture.Height)-side)/2)
	pupils := layout.Anatomy(layout.Mean).Pupils
	placing := geometry.Similarity(pupils[:], centring.ApplyAll(stimulus.StandardPupils(side)))
	return face.Face{Image: picture, Points: placing.ApplyAll(layout.Mean)}
}
