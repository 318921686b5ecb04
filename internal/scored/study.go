package scored

import (
	"fmt"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

// ForStudy joins a collection's usable photos with their scores. It may add a note to the collection.
func ForStudy(c *collection.Collection, s *space.Space, scores []space.Scores) study.Photos {
	usable := c.Usable()
	photos := study.Photos{Space: s, Scores: scores, Prints: make([]study.Print, len(usable))}
	for _, i := range usable {
		photos.Names = append(photos.Names, c.Photos[i].Name)
		photos.People = append(photos.People, c.Photos[i].Person)
		photos.Hashes = append(photos.Hashes, c.Photos[i].Hash)
	}
	photos.Sources = originals(c, photos.People)
	return photos
}

// originals names the picture that each usable photo was made from, as far as the column source tells.
func originals(c *collection.Collection, people []string) []string {
	unknown := make([]string, len(people))
	column, err := c.Column("source")
	if err != nil {
		return unknown
	}
	sources := pick.At(column, c.Usable())
	personOf := map[string]string{}
	for i, source := range sources {
		// A source such as "Flickr", which several people share and which names no file, is no original picture.
		person, seen := personOf[source]
		if seen && person != people[i] && source != "" && !photo.Named(source) {
			note := fmt.Sprintf("The column source is not taken for each photo's original, since several people share %q.", source)
			c.Notes = append(c.Notes, note)
			return unknown
		}
		personOf[source] = people[i]
	}
	return sources
}
