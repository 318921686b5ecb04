package workbench

import (
	"errors"
	"net/http"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/command/spacecmd"
	"github.com/faceband/faceband/internal/scored"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/space"
)

func (b *bench) inDeviations(scores space.Scores) (deviations [2][]float32) {
	for part, model := range b.space.Models {
		deviations[part] = make([]float32, model.Components())
		for k, score := range scores[part] {
			deviations[part][k] = score / model.SD(k)
		}
	}
	return deviations
}

// scoresOf returns a photo's scores, or none for the mean face, whose name is empty.
func (b *bench) scoresOf(r *http.Request, name string) (*folder, space.Scores, error) {
	if name == "" {
		return nil, space.Scores{}, nil
	}
	f, e, err := b.find(r, name)
	if err != nil {
		return nil, space.Scores{}, err
	}
	if e.scores[space.Shape] == nil {
		return nil, e.scores, errors.New("that photo has no scores yet")
	}
	return f, e.scores, nil
}

// describeSpace gives each component's share of the variance, and a face's score on it in standard deviations.
func (b *bench) describeSpace(r *http.Request, in named) (map[string]any, error) {
	var shares [2][]float64
	for part, model := range b.space.Models {
		for k := range model.Components() {
			shares[part] = append(shares[part], model.Share(space.Band{First: k + 1, Last: k + 1}))
		}
	}
	_, scores, err := b.scoresOf(r, in.Name)
	return map[string]any{"description": scored.Describe(b.space), "shares": shares, "scores": b.inDeviations(scores)}, err
}

// dot is a photo in the scatter.
type dot struct {
	Name   string     `json:"name"`
	Person string     `json:"person"`
	At     [2]float32 `json:"at"`
}

// scatter takes two axes, each a part and a component from 0.
func (b *bench) scatter(r *http.Request, in struct{ Axes [2][2]uint }) ([]dot, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	dots := []dot{}
	f, _ := b.folderOf(r) // without a folder there are no dots
	for _, axis := range in.Axes {
		if f == nil || axis[0] > 1 || axis[1] >= uint(b.space.Models[axis[0]].Components()) {
			return dots, nil
		}
	}
	for _, e := range f.entries {
		if e.scores[space.Shape] == nil || e.Status == collection.Skipped {
			continue
		}
		d := dot{Name: e.Name, Person: e.Person}
		for k, axis := range in.Axes {
			part, component := axis[0], axis[1]
			d.At[k] = e.scores[part][component] / b.space.Models[part].SD(int(component))
		}
		dots = append(dots, d)
	}
	return dots, nil
}

type drawing struct {
	named
	spacecmd.Drawing
}

// draw returns the face, and the command that draws the same.
func (b *bench) draw(r *http.Request, in drawing) (map[string]string, error) {
	const faceWidth = 256
	f, scores, err := b.scoresOf(r, in.Name)
	if err != nil {
		return nil, err
	}
	drawn, err := in.Draw(b.space, scores, faceWidth)
	if err != nil {
		return nil, errors.New(option.Reword(err, asLabel))
	}
	o := spacecmd.DrawOptions{Run: command.Run{Output: "face"}, Drawing: in.Drawing, Space: b.Space, FaceWidth: faceWidth}
	if f != nil {
		o.Options = collection.Options{Paths: []string{f.path}, Where: []string{"photo=" + in.Name}}
	}
	return map[string]string{"picture": web.DataURL("image/png", drawn.Image.PNG()), "command": lineFor(spacecmd.Draw, o)}, nil
}
