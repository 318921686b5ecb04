package faceband

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

// SpaceFitOptions are the options of SpaceFit. A setting that is zero takes its default.
type SpaceFitOptions struct {
	Run
	collection.Options
	space.Settings
}

// SpaceFit fits a face space to photos, and saves it as one file. It replaces no file but a space.
func SpaceFit(ctx context.Context, o SpaceFitOptions) (Summary, error) {
	defaults := space.DefaultSettings()
	o.Width, o.Components, o.Align = cmp.Or(o.Width, defaults.Width), cmp.Or(o.Components, defaults.Components), cmp.Or(o.Align, defaults.Align)
	if err := o.Settings.Check(); err != nil {
		return Summary{}, usageError{err}
	}
	if err := checkSpaceOutput(o.Output); err != nil {
		return Summary{}, err
	}
	c, err := collection.Open(o.Options, nil)
	if err == nil {
		err = c.Locate(ctx, o.Pool)
	}
	if err != nil {
		return Summary{}, err
	}
	s, err := fitSpace(ctx, o, c)
	if err == nil {
		err = checkSpaceOutput(o.Output)
	}
	if err == nil {
		err = output.ReplaceFile(o.Output, s.Write)
	}
	if err != nil {
		return Summary{}, err
	}
	summary := Summary{Command: "space fit", Output: o.Output, Notes: fitNotes(s, o.Components)}
	summary.addSpace(s)
	summary.addPhotos(c)
	return summary, nil
}

func checkSpaceOutput(path string) error {
	info, err := os.Stat(path)
	switch {
	case path == "":
		return usage("no output file was named")
	case errors.Is(err, fs.ErrNotExist):
		return output.CheckWritable(path)
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("%s is a folder; give -o a file name, such as space.npz", path)
	}
	if _, err := space.ReadFile(path); err != nil {
		return fmt.Errorf("%s exists and is no whole face space, so it is not replaced; move it, or choose another name with -o", path)
	}
	return output.CheckWritable(path)
}

func fitSpace(ctx context.Context, o SpaceFitOptions, c *collection.Collection) (*space.Space, error) {
	for _, i := range c.Usable() {
		_, err := landmark.Tangent(c.Photos[i].Points, c.Layout.Mean)
		if err = cmp.Or(checkWhole(c, i), err); err != nil {
			c.Photos[i].Skip(err.Error())
		}
	}
	if err := c.Require(); err != nil {
		return nil, err
	}
	usable := c.Usable()
	c.Grey = !o.Colour
	training := space.Training{Layout: c.Layout, Faces: func(visit func(int, face.Face) error) error {
		return c.Each(ctx, o.Pool, "Warping photos", func(i int, f face.Face) error {
			sample, _ := slices.BinarySearch(usable, i)
			return visit(sample, f)
		})
	}}
	for _, p := range study.Pick(c.Photos, usable) {
		training.Samples = append(training.Samples, space.Sample{Name: p.Name, Person: p.Person, Hash: p.Hash, Points: p.Points})
	}
	s, scores, err := space.Fit(ctx, o.Pool, training, o.Settings, o.Seed)
	if err != nil {
		return nil, err
	}
	s.Description.FittedBy = "faceband " + Version
	s.Description.Cuts, err = study.BestCuts(ctx, o.Pool, studyPhotos(c, s, scores), o.Seed)
	return s, err
}

func fitNotes(s *space.Space, wanted int) (notes []string) {
	for _, part := range space.Parts {
		if n := s.Models[part].Components(); n < wanted {
			notes = append(notes, fmt.Sprintf("Fitted %s, not %d: %s with %d points have no more.",
				prose.Count(n, part.String()+" component"), wanted, prose.Count(s.Description.Photos, "photo"), len(s.Layout.Mean)))
		}
	}
	if s.Identity == nil {
		notes = append(notes, "The space has no identity axes. They need at least 4 named people, with several photos each.")
	} else {
		notes = append(notes, fmt.Sprintf("The space has %s.", prose.Count(len(s.Identity.Axes), "identity axis")))
	}
	return notes
}
