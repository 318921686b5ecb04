package taskcmd

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/task"
)

// addPhotos saves any photos anew, and makes one sheet of them, with all their columns that name nobody.
func (e *exporter) addPhotos(ctx context.Context, dir string) error {
	c, err := collection.Open(collection.Options{Paths: []string{dir}, Points: collection.AutomaticPoints}, nil)
	if err != nil {
		return err
	}
	names := make([]string, len(c.Photos))
	err = c.Pictures(ctx, e.Pool, "Saving pictures", func(i int, picture *photo.Image) error {
		content, extension := task.SavedAnew(c.Photos[i].Name, picture)
		names[i] = e.imageName(c.Photos[i].Path, i, extension)
		return e.Folder.Bytes(imageFolder+names[i], content)
	})
	if err != nil {
		return err
	}
	if err := c.Require(); err != nil {
		return err
	}

	s := sheet{name: "conditions", phase: "conditions", columns: []string{e.program.imageColumn}}
	shown, withheld := partColumns(c)
	for _, column := range pick.At(c.Columns, shown) {
		s.columns = append(s.columns, e.program.variableName(column, s.columns))
	}
	e.key.columns = append(e.key.columns, pick.At(c.Columns, withheld)...)
	for _, i := range c.Usable() {
		p := &c.Photos[i]
		image := e.program.imageFolder + names[i]
		s.images = append(s.images, image)
		s.rows = append(s.rows, append([]string{image}, pick.At(p.Attributes, shown)...))
		e.key.rows = append(e.key.rows, append([]string{imageFolder + names[i], p.Person, p.Name}, pick.At(p.Attributes, withheld)...))
	}
	e.sheets = []sheet{s}
	if len(withheld) > 0 {
		e.Note("These columns may name people, and are only in %s.csv: %s.", keyName, prose.List(pick.At(c.Columns, withheld)))
	}
	job.SummarisePhotos(&e.Summary, c)
	return nil
}

// namingHeads are words in the head of a column that holds names.
var namingHeads = []string{"name", "names", "surname", "aliases", "source", "original", "person", "caption", "note", "notes"}

// partColumns tells the columns that participants may see from those that are headed as names, or mention a person or a file.
func partColumns(c *collection.Collection) (shown, withheld []int) {
	people := map[string]bool{}
	for _, p := range c.Photos {
		if strings.ContainsFunc(p.Person, unicode.IsLetter) { // a mere number names nobody, and could be any level
			people[strings.Join(wordsOf(p.Person), "")] = true
		}
	}
	for at, column := range c.Columns {
		headedAsNames := slices.ContainsFunc(wordsOf(column), func(word string) bool { return slices.Contains(namingHeads, word) })
		tells := func(p collection.Photo) bool {
			return photo.Named(p.Attributes[at]) || mentions(p.Attributes[at], people)
		}
		switch {
		case table.Key(column) == "mask_file":
		case headedAsNames || slices.ContainsFunc(c.Photos, tells):
			withheld = append(withheld, at)
		default:
			shown = append(shown, at)
		}
	}
	return shown, withheld
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(table.Key(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// mentions reports whether some successive words of a text, when joined, are one of the names.
func mentions(text string, names map[string]bool) bool {
	const longestName = 8 // words
	words := wordsOf(text)
	for first := range words {
		joined := ""
		for _, word := range words[first:min(len(words), first+longestName)] {
			joined += word
			if names[joined] {
				return true
			}
		}
	}
	return false
}
