package task

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
)

// addFamiliarityCheck takes, for each person but the foils, a photo that their stimuli were not made from.
func (b *Builder) addFamiliarityCheck(ctx context.Context, people []versions) error {
	others, err := b.openCheckPhotos(ctx)
	if err != nil {
		return option.Errorf("{check}: %w", err)
	}
	photosOf := map[string][]int{}
	for _, i := range others.Usable() {
		key := personKey(others.Photos[i].Person)
		photosOf[key] = append(photosOf[key], i)
	}
	var inputs map[string]string // the hashes of the photos that a make command was given
	if record := output.ReadRecord(b.Recipe.Paths[0]); record != nil {
		inputs = record.Inputs
	}

	personOf := map[int]string{}
	var lacking []string
	byName := func(x, y versions) int { return strings.Compare(x.person, y.person) }
	for _, own := range slices.SortedFunc(slices.Values(people), byName) {
		if own.showAFoil(b.Photos) {
			continue
		}
		i := firstUnused(others, photosOf[personKey(own.person)], own.sources(b.Photos, inputs))
		if i == noPhoto {
			lacking = append(lacking, own.person)
		} else {
			personOf[i] = own.person
		}
	}
	if lacking != nil {
		return option.Errorf("{check} %s has no photo of %s, other than the one that their stimuli were made from",
			b.Recipe.Check, prose.List(lacking))
	}
	return b.copyIn(ctx, others, slices.Sorted(maps.Keys(personOf)), Check, personOf)
}

func (b *Builder) openCheckPhotos(ctx context.Context) (*collection.Collection, error) {
	options := collection.Options{Paths: []string{b.Recipe.Check}, Points: collection.AutomaticPoints, PersonFrom: b.Recipe.PersonFrom}
	c, err := collection.Open(options, nil)
	if err != nil {
		return nil, err
	}
	return c, b.skipUnreadable(ctx, c)
}

var nameSeparators = strings.NewReplacer(" ", "", "_", "", "-", "")

// personKey is the same for "Ann Lee" and "ann_lee".
func personKey(person string) string { return nameSeparators.Replace(table.Key(person)) }

// showAFoil leaves a cell that cannot be read for Open to report.
func (own versions) showAFoil(c *collection.Collection) bool {
	return slices.ContainsFunc(own.places, func(i int) bool {
		foil, _ := isFoil(c.Cell(i, "familiar"))
		return foil
	})
}

// sources has the names and hashes of the pictures that the versions are, or were made from.
func (own versions) sources(c *collection.Collection, inputs map[string]string) []string {
	var sources []string
	for _, i := range own.places {
		sources = append(sources, c.Photos[i].Hash, c.Source(i), inputs[c.Source(i)])
	}
	return sources
}

// firstUnused returns the first of a person's photos that is none of the sources, or noPhoto.
// A source is also known by its name, unless that is the person's only photo: a folder of its own may well repeat names.
func firstUnused(c *collection.Collection, photos []int, sources []string) int {
	for _, i := range photos {
		p := &c.Photos[i]
		used := slices.Contains(sources, p.Hash) || len(photos) > 1 && slices.Contains(sources, p.Name)
		if !used {
			return i
		}
	}
	return noPhoto
}
