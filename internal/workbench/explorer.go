package workbench

import (
	"cmp"
	"errors"
	"fmt"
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
func (b *bench) scoresOf(r *http.Request, name string) (space.Scores, error) {
	if name == "" {
		return space.Scores{}, nil
	}
	e, err := b.current(r, name)
	if err != nil {
		return space.Scores{}, err
	}
	if e.scores[space.Shape] == nil {
		return e.scores, fmt.Errorf("%s has no scores: %s", name, cmp.Or(e.note(), "it has no points in the space's layout"))
	}
	return e.scores, nil
}

// describeSpace gives each component's share of the variance, and a face's score on it in standard deviations.
// For a photo that has no scores it gives the problem, and the mean face's.
func (b *bench) describeSpace(r *http.Request, in named) (map[string]any, error) {
	var shares [2][]float64
	for part, model := range b.space.Models {
		for k := range model.Components() {
			shares[part] = append(shares[part], model.Share(space.Band{First: k + 1, Last: k + 1}))
		}
	}
	scores, err := b.scoresOf(r, in.Name)
	described := map[string]any{"description": scored.Describe(b.space), "shares": shares, "scores": b.inDeviations(scores)}
	if err != nil {
		described["problem"] = err.Error()
	}
	return described, nil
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
		if e.scores[space.Shape] == nil {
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
	scores, err := b.scoresOf(r, in.Name)
	if err != nil {
		return nil, err
	}
	drawn, err := in.Draw(b.space, scores, faceWidth)
	if err != nil {
		return nil, errors.New(option.Reword(err, asLabel))
	}
	o := spacecmd.DrawOptions{Run: command.Run{Output: "face"}, Drawing: in.Drawing, Space: b.Space, FaceWidth: faceWidth}
	if in.Name != "" {
		o.Options = collection.Options{Paths: []string{r.URL.Query().Get("folder")}, Where: []string{"photo=" + in.Name}}
	}
	return map[string]string{"picture": web.DataURL("image/png", drawn.Image.PNG()), "command": lineFor(spacecmd.Draw, o)}, nil
}
