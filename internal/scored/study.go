package scored

import (
	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

// ForStudy joins a collection's usable photos with their scores. It may add a note to the collection.
func ForStudy(c *collection.Collection, s *space.Space, scores []space.Scores) study.Photos {
	usable := c.Usable()
	photos := study.Photos{Space: s, Scores: scores, Sources: pick.At(c.Sources(), usable)}
	for _, i := range usable {
		p := &c.Photos[i]
		photos.Names = append(photos.Names, p.Name)
		photos.People = append(photos.People, p.Person)
		photos.Hashes = append(photos.Hashes, p.Hash)
		photos.Histories = append(photos.Histories, p.History)
		photos.Prints = append(photos.Prints, p.Print)
	}
	return photos
}
