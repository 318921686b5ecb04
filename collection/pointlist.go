package collection

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/option"
)

// joinPointList gives each photo its faces in Options.Points, a file.
func (c *Collection) joinPointList() error {
	faces, err := readPointFile(c.options.Points)
	if err != nil {
		return option.Errorf("{points}: %w", err)
	}
	usable := c.Usable()
	names := make([]string, len(faces))
	for k, f := range faces {
		faces[k].inList = f.Photo != ""
		names[k] = cmp.Or(f.Photo, stem(filepath.Base(f.path)))
		if f.Photo == "" && len(usable) == 1 {
			names[k] = c.Photos[usable[0]].Name
		}
	}
	onlyPhoto := c.onlyPhotos()
	matches := c.Find(names)
	var unjoined []int
	for k, match := range matches {
		i, isPerson := onlyPhoto[names[k]]
		switch {
		case match.Err == nil:
			i = usable[match.Place]
		case errors.Is(match.Err, ErrNotUsed):
			continue
		case !isPerson:
			unjoined = append(unjoined, k)
			continue
		}
		c.Photos[i].listed = append(c.Photos[i].listed, faces[k])
	}
	unjoined = c.joinRenamed(faces, unjoined)
	if len(unjoined) == 0 {
		return nil
	}
	reason := matches[unjoined[0]].Err
	if len(unjoined) == len(faces) {
		return option.Errorf("{points} %s fits none of the photos: %v", c.options.Points, reason)
	}
	c.note("Not used: %s in %s, of which the first since %v.", prose.Count(len(unjoined), "face"), filepath.Base(c.options.Points), reason)
	return nil
}

// onlyPhotos has the place of the photo of each person who has just one. An id in a list may name such a person.
func (c *Collection) onlyPhotos() map[string]int {
	only := map[string]int{}
	for _, photos := range c.partition(func(i int) string { return c.Photos[i].Person }) {
		if len(photos) == 1 {
			only[c.Photos[photos[0]].Person] = photos[0]
		}
	}
	return only
}

// joinRenamed gives some faces of a list to photos that have other names by now. It returns those that are left.
func (c *Collection) joinRenamed(faces []pointFile, unjoined []int) (left []int) {
	l := c.ledgers.around(filepath.Dir(c.options.Points))
	if l == nil || len(unjoined) == 0 {
		return unjoined
	}
	photoOf := map[*receipt]*Photo{}
	for _, i := range c.Usable() {
		if p := &c.Photos[i]; p.listed == nil {
			photoOf[renamed(p, []*ledger{l})] = p
		}
	}
	delete(photoOf, nil)
	for _, k := range unjoined {
		if p := photoOf[l.listed(faces[k].Photo)]; p != nil {
			p.listed = append(p.listed, faces[k])
		} else {
			left = append(left, k)
		}
	}
	return left
}
