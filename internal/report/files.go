package report

import (
	"image"
	"net/url"
	"slices"
)

// File is a picture in the page's own folder. A browser loads it only once the reader comes near it.
type File struct {
	// Name is its path from the page, with /.
	Name string
	// Size holds its place until it is loaded.
	Size    image.Point
	Caption string
	Warning string
}

// Address is the Name as a link, whatever characters it has.
func (f File) Address() string { return (&url.URL{Path: f.Name}).String() }

// Files adds a gallery of pictures that stay in their files.
func (s *Section) Files(files []File) { s.Blocks = append(s.Blocks, Block{Files: files}) }

// LinksFiles reports whether the page needs more than itself.
func (p *Page) LinksFiles() bool {
	return slices.ContainsFunc(p.Sections, func(s *Section) bool {
		return slices.ContainsFunc(s.Blocks, func(b Block) bool { return b.Files != nil })
	})
}
