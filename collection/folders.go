package collection

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/identity"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/work"
)

// This file tells folders of people from folders of groups, such as female and male.

// folderColumn has the name of each photo's first folder.
const folderColumn = "folder"

// folders is empty for a photo that is in none.
func (c *Collection) folders() []string {
	folders := make([]string, len(c.Photos))
	for i, p := range c.Photos {
		if folder, _, nested := strings.Cut(p.Name, "/"); nested && folder != ".." {
			folders[i] = strings.TrimSpace(folder)
		}
	}
	return folders
}

func (c *Collection) addFolderColumn(folders []string) {
	if table.Find(c.Columns, folderColumn) >= 0 {
		return
	}
	c.Columns = append(c.Columns, folderColumn)
	for i, folder := range folders {
		c.Photos[i].Attributes = append(c.Photos[i].Attributes, folder)
	}
}

func (c *Collection) foldersHoldSeveralPeople() bool {
	personIn := map[string]string{}
	for i, folder := range c.folders() {
		person := c.Photos[i].Person
		if folder == "" || person == "" {
			continue
		}
		if other, seen := personIn[folder]; seen && other != person {
			return true
		}
		personIn[folder] = person
	}
	return false
}

// inheritsFolders reports whether a table's people are only the names of folders, which an earlier run wrote into it.
func inheritsFolders(t *table.Table, record *output.Record) bool {
	if record == nil || !record.PeopleFromFolders {
		return false
	}
	hash, err := output.HashFile(t.Path)
	return err == nil && hash == record.Files[TableName]
}

// GroupsError says that the folders hold groups of people.
type GroupsError struct{ error }

func (g GroupsError) Unwrap() error { return g.error }

// CheckPeople returns a GroupsError if only folders name the people, and most photos in a folder show different faces.
// The verdict is on the whole collection, so the network that gives it chooses no photo. Call it before reading any.
func (c *Collection) CheckPeople(ctx context.Context, pool work.Pool) error {
	if !c.PeopleFromFolders {
		return nil
	}
	// A small sample clears most collections. A larger one must confirm a doubt.
	var sample [][]int
	for _, size := range []struct{ each, all int }{{each: 5, all: 20}, {each: 12, all: 96}} {
		sample = c.sampleFolders(size.each, size.all)
		groups, err := c.showStrangers(ctx, pool, sample)
		if err != nil || !groups {
			return err
		}
	}
	names := map[string]bool{}
	for _, i := range c.Usable() {
		names[c.Photos[i].Person] = true
	}
	delete(names, "")
	return GroupsError{option.Errorf("the folders (%s) look like groups, not people: most photos in a folder show different faces. "+
		"Say who is who in a photos.csv with the columns photo and person, which is always believed, or with {person-from}; "+
		"the folder's name is then the attribute %s", prose.List(slices.Sorted(maps.Keys(names))), folderColumn)}
}

// ForgetGroups is CheckPeople for work that can go on without people. If the folders are groups, nobody is named, and the
// folder becomes an attribute. It then returns a caution for the user.
func (c *Collection) ForgetGroups(ctx context.Context, pool work.Pool) (caution string, err error) {
	err = c.CheckPeople(ctx, pool)
	if !errors.As(err, new(GroupsError)) {
		return "", err
	}
	folders := make([]string, len(c.Photos))
	for i := range c.Photos {
		folders[i] = c.Photos[i].Person
		c.Photos[i].Person = ""
	}
	c.addFolderColumn(folders)
	c.PeopleFromFolders = false
	return option.Sprintf("Nobody is named, since %w.", err), nil
}

// sampleFolders spreads some photos over each of the largest folders. It takes one version of each picture.
func (c *Collection) sampleFolders(each, all int) (sample [][]int) {
	sources := c.Sources()
	seen := map[string]bool{}
	var folders [][]int
	for _, photos := range c.partition(func(i int) string { return c.Photos[i].Person }) {
		photos = slices.DeleteFunc(photos, func(i int) bool {
			p := &c.Photos[i]
			again := sources[i] != "" && seen[sources[i]]
			unfit := again || p.Person == "" || !showsWholeFace(p.History)
			seen[sources[i]] = seen[sources[i]] || !unfit
			return unfit
		})
		if len(photos) > 1 {
			folders = append(folders, photos)
		}
	}
	slices.SortStableFunc(folders, func(a, b []int) int { return len(b) - len(a) })
	for _, photos := range folders {
		if all < 2 {
			break
		}
		chosen := make([]int, min(each, all, len(photos)))
		for k := range chosen {
			chosen[k] = photos[k*len(photos)/len(chosen)]
		}
		sample = append(sample, chosen)
		all -= len(chosen)
	}
	return sample
}

// showStrangers reports whether over half of the pairs within some folders are of different people.
func (c *Collection) showStrangers(ctx context.Context, pool work.Pool, folders [][]int) (bool, error) {
	const leastPairs = 2
	places := slices.Concat(folders...)
	if len(places) == 0 {
		return false, nil
	}
	network, err := identity.Embedder()
	if err != nil {
		return false, err
	}
	embeddings := make([][]float32, len(places))
	err = pool.Each(ctx, "Checking the folders", len(places), func(k int) (err error) {
		embeddings[k], err = c.embed(ctx, network, c.Photos[places[k]])
		return err
	})
	if err != nil {
		return false, err
	}
	pairs, strangers := 0, 0
	for _, photos := range folders {
		own := slices.DeleteFunc(embeddings[:len(photos)], func(e []float32) bool { return e == nil })
		embeddings = embeddings[len(photos):]
		for k, a := range own {
			for _, b := range own[:k] {
				pairs++
				if identity.Strangers(a, b) {
					strangers++
				}
			}
		}
	}
	return pairs >= leastPairs && 2*strangers > pairs, nil
}

// embed is nil for a photo that shows no face. It works on a copy, so that the check leaves no trace on the photo.
func (c *Collection) embed(ctx context.Context, network *identity.Network, p Photo) (embedding []float32, err error) {
	p.Notes = nil
	alone := &Collection{Photos: []Photo{p}, Layout: c.Layout}
	err = alone.Some(ctx, work.Pool{}, "", []int{0}, func(i int, f face.Face) error {
		parts, err := alone.Anatomy(i, f)
		if err != nil {
			return err
		}
		embedding, err = network.Embed(f.Image, parts)
		return err
	})
	return embedding, err
}
