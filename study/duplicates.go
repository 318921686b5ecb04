package study

import (
	"github.com/faceband/faceband/likeness"
	"github.com/faceband/faceband/space"
)

// Pictures gives each photo the place of the first that shows the same picture: the same file, a copy
// that was resized or saved again, or another image from the same source.
func (p Photos) Pictures() []int {
	items := make([]likeness.Item, len(p.Names))
	for i := range items {
		items[i] = likeness.Item{Keys: []string{p.Hashes[i], p.Names[i], p.Sources[i], p.past(i).Original()}, Print: p.Prints[i]}
	}
	return likeness.FirstCopies(items)
}

// clues is what the space could know a photo by.
func (p Photos) clues(i int) space.Clues {
	clues := space.Clues{Hash: p.Hashes[i], Originals: p.past(i).Originals}
	if p.Prints[i] != nil {
		clues.Sketches = &p.Prints[i].Sketches
	}
	return clues
}
