package replicatecmd

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command/makecmd"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/judgement"
	"github.com/faceband/faceband/task"
)

// design is how one of the papers' experiments is made from the photos.
type design struct {
	name string
	kind string
	// judges is empty unless the responses are judgements of pairs.
	judges judgement.Kind
	// who says whom to recruit.
	who string
	// blocked is nil if the photos allow the experiment.
	blocked *obstacle
	// recipe is without its Run and Kind.
	recipe func(context.Context) (task.Recipe, error)
}

const (
	sortName  = "sort"
	matchName = "match"
)

func ready(recipe task.Recipe) func(context.Context) (task.Recipe, error) {
	return func(context.Context) (task.Recipe, error) { return recipe, nil }
}

// sortDesign has the paper's two people with 20 cards each, or as few more people as fill the 40 cards.
func (r *replication) sortDesign() design {
	const cards, mostEach, leastEach, leastCards = 40, 20, 3, 12
	people := r.named().with(leastEach).each(mostEach)
	slices.SortStableFunc(people, func(a, b person) int { return len(b) - len(a) })
	chosen := people.first(2)
	for len(chosen) < len(people) && len(people.first(len(chosen)+1).places()) <= cards {
		chosen = people.first(len(chosen) + 1)
	}
	blocked := r.needPeople(chosen, 2, fmt.Sprintf("named people with %d photos each", leastEach))
	if n := len(chosen.places()); blocked == nil && n < leastCards {
		blocked = untestable("A sort takes %d photos, of people who have %d or more, and there are %d.", leastCards, leastEach, n)
	}
	return design{
		name:    sortName,
		kind:    "sort",
		judges:  judgement.Sort,
		who:     "People who do not know these faces. The paper had 60.",
		blocked: blocked,
		recipe:  ready(task.Recipe{Options: r.only(chosen)}),
	}
}

// matchDesign offers the task enough photos to draw the paper's 90 pairs without showing one twice.
func (r *replication) matchDesign() design {
	const offered, leastEach, leastPhotos = 240, 4, 24
	people := r.named().with(2).first(offered / 2)
	chosen := people.each(max(leastEach, offered/max(1, len(people))))
	blocked := r.needPeople(chosen, 2, "named people with two photos each")
	if n := len(chosen.places()); blocked == nil && n < leastPhotos {
		blocked = untestable("Matching takes %d photos, of people who have two or more, and there are %d.", leastPhotos, n)
	}
	return design{
		name:    matchName,
		kind:    "match",
		judges:  judgement.Matching,
		who:     "People who do not know these faces. The paper had 70.",
		blocked: blocked,
		recipe:  ready(task.Recipe{Options: r.only(chosen), Foils: task.RandomFoils}), // the network is judged on these pairs
	}
}

// namingDesigns share no face if the photos have enough people.
func (r *replication) namingDesigns() []design {
	const firstFaces, firstConditions, secondFaces = 24, 4, 20
	people := r.named().with(2)
	first := people.first(firstFaces)
	first = first.first(len(first) - len(first)%firstConditions)
	second := people[max(0, len(people)-secondFaces):]
	blocked := r.needPeople(people, secondFaces, "named people with two photos each")
	designOf := func(number int, faces sample, participants int) design {
		name := fmt.Sprint("naming", number)
		return design{
			name:    name,
			kind:    "naming",
			who:     fmt.Sprintf("People who know these faces by the names that the photos have. The paper had %d.", participants),
			blocked: blocked,
			recipe: func(ctx context.Context) (task.Recipe, error) {
				return r.namingRecipe(ctx, name, fmt.Sprint("experiment", number), faces)
			},
		}
	}
	return []design{designOf(1, first, 99), designOf(2, second, 103)}
}

// namingRecipe rebuilds each person's first photo, and takes the second for the familiarity check.
// The task copies both, so they are made in a folder that is then discarded.
func (r *replication) namingRecipe(ctx context.Context, name, preset string, faces sample) (task.Recipe, error) {
	stimuli := r.Inside(name + "_stimuli")
	options := makecmd.BandsOptions{
		MakeOptions: makecmd.MakeOptions{Run: stimuli, Options: r.only(faces.each(1))},
		Space:       r.options.Space,
		Preset:      preset,
	}
	summary, err := job.Call(ctx, r.Job, makecmd.Bands, options)
	if err != nil {
		return task.Recipe{}, err
	}
	r.reportSkipped(experimentFolder(name), summary)
	check := r.Folder.Aside(name + "_check.csv")
	recipe := task.Recipe{Options: collection.Options{Paths: []string{stimuli.Output}}, Check: check}
	return recipe, output.ReplaceFile(check, func(w io.Writer) error { return r.listSecondPhotos(w, faces) })
}

func (r *replication) listSecondPhotos(w io.Writer, faces sample) error {
	here, err := filepath.Abs(".")
	if err != nil {
		return err
	}
	return table.Write(w, []string{"photo", "person"}, func(add table.AddRow) {
		for _, own := range faces {
			p := &r.photos.Photos[own[1]]
			path := p.Path
			if !filepath.IsAbs(path) {
				path = filepath.Join(here, path)
			}
			add(path, p.Person)
		}
	})
}

// oldNewDesign tests with the picture that was studied.
func (r *replication) oldNewDesign() design {
	people := r.named().first(oldNewPeople).each(1)
	return design{
		name: "oldnew",
		kind: "oldnew",
		who: "People who do not know these faces; each sees one of three conditions. " +
			`To compare them with people who do, set groups = ["unfamiliar", "familiar"] in task.toml before you serve it.`,
		blocked: r.needPeople(people, oldNewPeople, "named people"),
		recipe:  ready(task.Recipe{Options: r.only(people), SamePhoto: true}),
	}
}
