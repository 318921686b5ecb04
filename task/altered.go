package task

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/stimulus"
)

// This file makes the pictures of Schwaninger et al. from ordinary photos: a person's first is studied, and the second is tested.

// The pictures are larger than the paper's, for today's screens.
const (
	enlargement = 2
	alteredSide = enlargement * stimulus.StandardSide
)

// altered is a condition. sigma is its blur, if it has one, in pixels of the stimulus.
type altered struct {
	stimulus.Alteration
	sigma float64
}

var intactFace = altered{Alteration: stimulus.Intact}

// alteredConditions gives a blurred condition once for each blur, which is in pixels of the paper's pictures.
func alteredConditions(names []string, blurs []float64) ([]altered, error) {
	if pick.Repeats(names) || pick.Repeats(blurs) {
		return nil, option.Usagef("give different {conditions}, and different values of {blur}")
	}
	var conditions []altered
	for _, name := range names {
		at := slices.IndexFunc(stimulus.Alterations, func(a stimulus.Alteration) bool { return a.Name == name })
		if at < 0 {
			return nil, option.Usagef("{conditions}: there is none called %q", name)
		}
		alteration := stimulus.Alterations[at]
		if !alteration.Blurred {
			conditions = append(conditions, altered{Alteration: alteration})
			continue
		}
		for _, blur := range blurs {
			condition := altered{Alteration: alteration, sigma: enlargement * blur}
			if len(blurs) > 1 {
				condition.Name += fmt.Sprint(blur)
			}
			conditions = append(conditions, condition)
		}
	}
	return conditions, nil
}

// steps is what the condition adds to a photo's history.
func (a altered) steps() []history.Step {
	steps := []history.Step{
		{Operation: history.Align, Neutral: true},
		{Operation: history.Mask, With: history.Parameters{"regions": "outline"}, Neutral: true},
	}
	if a.Scrambled {
		steps = append(steps, history.Step{Operation: history.Scramble})
	}
	if a.Blurred {
		steps = append(steps, history.Step{Operation: history.Blur, With: history.Parameters{"sigma": a.sigma}})
	}
	if a.Inverted {
		steps = append(steps, history.Step{Operation: history.Invert})
	}
	return steps
}

// wanted is a stimulus that is to be made of a photo.
type wanted struct {
	phase     string
	condition altered
}

// planLessons says what is to be made of each photo.
func (b *Builder) planLessons(conditions []altered) map[int][]wanted {
	lessons := b.Photos.Lessons(collection.LessonRule{SamePhoto: b.Recipe.SamePhoto})
	plan := map[int][]wanted{}
	same := 0
	for _, lesson := range lessons {
		plan[lesson.Learnt[0]] = []wanted{{phase: Study, condition: intactFace}}
		for _, condition := range conditions {
			plan[lesson.Probe] = append(plan[lesson.Probe], wanted{phase: Test, condition: condition})
		}
		if lesson.SamePicture {
			same++
		}
	}
	people := prose.Count(len(lessons), "person")
	b.Notes = append(b.Notes, fmt.Sprintf("For %d of %s, the test pictures are made from the very photo that is studied.", same, people))
	return plan
}

// addAltered takes photos that have been located.
func (b *Builder) addAltered(ctx context.Context, conditions []altered) error {
	c := b.Photos
	plan := b.planLessons(conditions)
	stems := c.Stems()
	arrangement := stimulus.Arrange(stats.Random(b.Recipe.Seed, "arrangement", 0), 1)[0]
	return c.Some(ctx, b.Recipe.Pool, "Making stimuli", slices.Sorted(maps.Keys(plan)), func(i int, f face.Face) error {
		parts, err := c.Parts(i, f)
		if err != nil {
			return collection.Skipping(err)
		}
		upsideDown := parts.UpsideDown()
		if upsideDown && slices.ContainsFunc(conditions, func(a altered) bool { return a.Inverted }) {
			return option.Errorf("%s is upside down already, so the condition inverted would show it upright; "+
				"give upright photos, or other {conditions}", c.Photos[i].Name)
		}
		masked, parts, err := stimulus.Preparation{Side: alteredSide}.Prepare(f, parts)
		if err != nil {
			return collection.Skipping(err)
		}
		moves := arrangement.Moves(parts, alteredSide)
		_, size := parts.Box()
		for _, w := range plan[i] {
			row := rowFor(c, i, w.phase, stems[i]+"_"+w.condition.Name+".png")
			row.Person = cmp.Or(row.Person, stems[i])
			row.Condition = w.condition.Name
			row.face = collection.FaceSize{Width: size.X, Height: size.Y} // scrambled parts keep the scale of the whole face
			row.History = row.History.Then(w.condition.steps()...)
			alteration := w.condition.Alteration
			alteration.Inverted = alteration.Inverted || upsideDown // preparing it turned it upright
			picture := alteration.Apply(masked, moves, w.condition.sigma, 0)
			if err := b.add(row, picture.PNG()); err != nil {
				return err
			}
		}
		return nil
	})
}
