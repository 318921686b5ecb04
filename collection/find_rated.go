package collection

import (
	"errors"
	"strings"

	"github.com/faceband/faceband/internal/table"
)

// FindRated is Find for the faces in a table of ratings. Such a face may also be named by its person, if they have one photo
// in use, and with the X that R puts before a column's name which starts with a digit.
func (c *Collection) FindRated(names []string) []Match {
	bare := make([]string, len(names))
	for i, name := range names {
		bare[i] = name
		if len(name) > 1 && name[0] == 'X' && strings.ContainsAny(name[1:2], "0123456789") {
			bare[i] = name[1:]
		}
	}
	placesOf := map[string][]int{}
	for _, p := range c.Photos {
		placesOf[table.Key(p.Person)] = nil
	}
	for place, i := range c.Usable() {
		person := table.Key(c.Photos[i].Person)
		placesOf[person] = append(placesOf[person], place)
	}
	delete(placesOf, "")

	isKnown := func(m Match) bool { return m.Err == nil || errors.Is(m.Err, ErrNotUsed) }
	matches := c.Find(names)
	for i, other := range c.Find(bare) {
		places, isPerson := placesOf[table.Key(names[i])]
		if !isPerson {
			places, isPerson = placesOf[table.Key(bare[i])]
		}
		switch {
		case isKnown(matches[i]):
		case isKnown(other):
			matches[i] = other
		case len(places) == 1:
			matches[i] = Match{Place: places[0]}
		case len(places) > 1:
			usable := c.Usable()
			matches[i].Err = ambiguousName{written: names[i], photos: []string{c.Photos[usable[places[0]]].Name, c.Photos[usable[places[1]]].Name}}
		case isPerson || c.hasUnchosen(bare[i]):
			matches[i].Err = ErrNotUsed
		}
	}
	return matches
}

// hasUnchosen reports whether a photo that Options.Where left out is filed or named after a person.
func (c *Collection) hasUnchosen(person string) bool {
	for _, name := range c.unchosen {
		rest, found := strings.CutPrefix(table.Key(name), table.Key(person))
		if found && strings.IndexAny(rest, "/_- ") == 0 {
			return true
		}
	}
	return false
}
