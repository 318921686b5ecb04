package faceband

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/space"
)

// Drawing is a change to a face's scores.
type Drawing struct {
	// Set has scores such as "shape3=-1.5", in standard deviations.
	Set []string `json:"set,omitempty"`
	// Remove or Keep is a band, as in MakeBands, which applies to shape and texture after Set.
	Remove string `json:"remove,omitempty"`
	Keep   string `json:"keep,omitempty"`
}

var settingOfScore = regexp.MustCompile(`^(shape|texture)(\d{1,4})=([-+]?\d{1,2}(?:\.\d*)?)$`)

// Draw renders the changed scores, which may be empty for the mean face.
func (d Drawing) Draw(s *space.Space, from space.Scores, faceWidth int) (face.Face, error) {
	var scores space.Scores
	for part, model := range s.Models {
		scores[part] = append(slices.Clone(from[part]), make([]float32, model.Components()-len(from[part]))...)
	}
	for _, text := range d.Set {
		match := append(settingOfScore.FindStringSubmatch(text), "", "", "", "")
		part := map[string]space.Part{"texture": space.Texture}[match[1]]
		k, _ := strconv.Atoi(match[2])
		if k < 1 || k > len(scores[part]) {
			return face.Face{}, usage("--set %s: name one of the space's components and its score in standard deviations, as in shape3=-1.5", text)
		}
		deviations, _ := strconv.ParseFloat(match[3], 32)
		scores[part][k-1] = float32(deviations) * s.Models[part].SD(k-1)
	}
	bands := MakeBandsOptions{Remove: append(strings.Fields(d.Remove), "none"), Keep: strings.Fields(d.Keep), Part: "both", FaceWidth: faceWidth}
	conditions, err := bands.conditions()
	if err != nil {
		return face.Face{}, usageError{err}
	}
	for part := range scores {
		for k := range scores[part] {
			if slices.ContainsFunc(conditions, func(c bandCondition) bool { return c.zeroes(k) }) {
				scores[part][k] = 0
			}
		}
	}
	return s.Render(scores, s.Canvas(faceWidth)), nil
}

// SpaceDrawOptions are the options of SpaceDraw. Without Paths, the mean face is changed.
type SpaceDrawOptions struct {
	Run
	collection.Options
	Drawing
	// Space is a space's file; empty is the built-in space.
	Space     string `json:"space"`
	FaceWidth int    `json:"face_width"` // zero is 256
}

// SpaceDraw saves one face with some of its scores changed, as face.png.
func SpaceDraw(ctx context.Context, o SpaceDrawOptions) (Summary, error) {
	return inFolder(ctx, "space draw", o.Run, o, func(j *job) error {
		s, err := j.openSpace(o.Space)
		if err != nil {
			return err
		}
		var from space.Scores
		if len(o.Paths) > 0 {
			if from, err = j.scoresOfOne(ctx, s, o.Options); err != nil {
				return err
			}
		}
		drawn, err := o.Draw(s, from, cmp.Or(o.FaceWidth, 256))
		if err != nil {
			return err
		}
		j.Findings = []string{"Drew one face."}
		j.show("face.png")
		return cmp.Or(j.folder.Bytes("face.png", drawn.Image.PNG()), j.folder.Bytes("face.tem", landmark.Formats[0].Encode(landmark.File{Points: drawn.Points, Lines: s.Layout.Lines})))
	})
}

func (j *job) scoresOfOne(ctx context.Context, s *space.Space, o collection.Options) (space.Scores, error) {
	c, err := collection.Open(o, s.Layout)
	if err != nil {
		return space.Scores{}, err
	}
	if n := len(c.Usable()); n > 1 {
		return space.Scores{}, fmt.Errorf("it takes one photo, not %d; choose it with --where photo=NAME", n)
	}
	scored, err := project(ctx, j.Pool, "", c, s, nil)
	if err != nil {
		return space.Scores{}, err
	}
	j.addPhotos(c)
	return scored[c.Usable()[0]].Scores, j.recordPhotos(c)
}
