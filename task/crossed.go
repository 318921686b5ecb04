package task

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
)

// This file builds a design whose conditions cross some columns, with one picture of each person in every condition.

var factors = Setting[[]string]{Key: "factors", Comment: "The columns of photos.csv that are crossed to make the conditions."}

func levelsOf(columns []string, cell func(column string) string) []string {
	var levels []string
	for _, column := range columns {
		levels = append(levels, cell(column))
	}
	return levels
}

// versions is one person's photos, one for each condition.
type versions struct {
	person string
	places []int
}

// addCrossed chooses the photos, copies them in, and sets the factors and the intact condition.
func (b *Builder) addCrossed(ctx context.Context, columns []string) ([]versions, error) {
	c := b.Photos
	if err := b.skipUnreadable(ctx, c); err != nil {
		return nil, err
	}
	conditions, err := c.Groups(columns)
	if err != nil {
		return nil, option.Errorf("{by}: %w", err)
	}
	people, err := chooseVersions(c, conditions)
	if err != nil {
		return nil, err
	}
	var chosen []int
	for _, own := range people {
		chosen = append(chosen, own.places...)
	}
	spellLevelsAlike(c, columns, chosen)
	factors.Set(b.Settings, columns)
	Intact.Set(b.Settings, intactCondition(c, columns, people))
	return people, b.copyIn(ctx, c, chosen, Test, nil)
}

const noPhoto = -1

func chooseVersions(c *collection.Collection, conditions []collection.Group) ([]versions, error) {
	conditionOf := map[int]int{}
	for k, condition := range conditions {
		for _, i := range condition.Members {
			conditionOf[i] = k
		}
	}
	firstInEach := func(photos []int) []int {
		places := slices.Repeat([]int{noPhoto}, len(conditions))
		for _, i := range slices.Backward(photos) {
			places[conditionOf[i]] = i
		}
		return places
	}
	var people []versions
	for _, photos := range c.People() {
		first := &c.Photos[photos[0]]
		if first.Person == "" {
			return nil, option.Errorf("nobody is named in %s; give each person a folder, a column person, or {person-from}", first.Name)
		}
		places := preferOnePicture(c, photos, firstInEach)
		if lacking := slices.Index(places, noPhoto); lacking >= 0 {
			label := conditions[lacking].Label
			return nil, fmt.Errorf("%s has no photo in the condition %s; add one, or leave the person out", first.Person, label)
		}
		people = append(people, versions{person: first.Person, places: places})
	}
	return people, nil
}

// preferOnePicture chooses among faultless versions of a single picture if it can, so that conditions differ in nothing else.
func preferOnePicture(c *collection.Collection, photos []int, choose func(photos []int) []int) []int {
	for _, model := range photos {
		alike := slices.DeleteFunc(slices.Clone(photos), func(i int) bool {
			return c.Source(i) != c.Source(model) || c.Photos[i].Status != collection.OK || c.Cell(i, "input_note") != ""
		})
		if places := choose(alike); !slices.Contains(places, noPhoto) {
			return places
		}
	}
	return choose(photos)
}

// spellLevelsAlike rewrites the photos' cells, so that a level that differs only in letter case makes no condition of its own.
func spellLevelsAlike(c *collection.Collection, columns []string, places []int) {
	for _, column := range columns {
		at := table.Find(c.Columns, column)
		if at < 0 {
			continue
		}
		var seen table.Levels
		for _, i := range places {
			cells := c.Photos[i].Attributes
			level := seen.Of(cells[at])
			cells[at] = seen.Names[level]
		}
	}
}

var soundsIntact = regexp.MustCompile(`^(remove_none|none|intact|original|control|0|` +
	`(shape|morph|transform|caricature|blurred)0(_colour0)?)$`)

// intactCondition is the one condition whose pictures have not been altered. Where histories leave several or none,
// the levels' names suggest one, which the user sees in task.toml. It may be empty.
func intactCondition(c *collection.Collection, columns []string, people []versions) string {
	var all, unaltered [][]string // the levels of conditions
	for k, i := range people[0].places {
		levels := levelsOf(columns, func(column string) string { return c.Cell(i, column) })
		all = append(all, levels)
		if !slices.ContainsFunc(people, func(own versions) bool { return c.Photos[own.places[k]].History.Altered() }) {
			unaltered = append(unaltered, levels)
		}
	}
	if len(unaltered) == 1 && len(all) > 1 {
		return strings.Join(unaltered[0], LevelSeparator)
	}
	candidates := unaltered
	if len(unaltered) == 0 {
		candidates = all
	}
	for _, levels := range candidates {
		if !slices.ContainsFunc(levels, func(level string) bool { return !soundsIntact.MatchString(table.Key(level)) }) {
			return strings.Join(levels, LevelSeparator)
		}
	}
	return ""
}
