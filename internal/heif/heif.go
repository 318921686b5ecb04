// Package heif reads the main picture of a HEIC or AVIF file.
//
// Its decoders are embedded WebAssembly, so every build gives the same pixels, whatever libraries a computer has.
package heif

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
)

// Colours names a colour space by the numbers of ITU-T H.273.
type Colours struct {
	Primaries, Transfer, Matrix int
	FullRange                   bool
}

// unspecified is what a stream means when it says nothing.
var unspecified = Colours{Primaries: 2, Transfer: 2, Matrix: 2}

// readCodes reads the three numbers, of so many bits each.
func (c *Colours) readCodes(r *reader, bits int) {
	c.Primaries = r.bits(bits)
	c.Transfer = r.bits(bits)
	c.Matrix = r.bits(bits)
}

// Picture is what a file says of its main picture.
type Picture struct {
	// Stored is the size that has to be decoded, and Crop the part of that to show.
	Stored image.Point
	Crop   image.Rectangle
	// Orientation is as in EXIF, and applies after the crop.
	Orientation int
	// Profile is an ICC profile, or nil. It overrules the primaries and transfer of Colours.
	Profile []byte
	Colours Colours

	file   []byte
	items  *catalogue
	mosaic *mosaic
}

// Read decodes no pixels.
func Read(file []byte) (*Picture, error) {
	items, err := readCatalogue(file)
	if err != nil {
		return nil, err
	}
	m, err := readMosaic(items.main)
	if err != nil {
		return nil, err
	}
	p := &Picture{Stored: m.size, Colours: m.colours, file: file, items: items, mosaic: m}
	p.readColours(m.tiles[0])
	p.readColours(items.main)
	p.Crop, p.Orientation, err = cropAndOrientation(m.size, items.main.properties)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// readColours lets an item overrule what is known so far.
func (p *Picture) readColours(it *item) {
	for _, property := range it.properties {
		if property.kind != "colr" || len(property.content) < 11 {
			continue
		}
		switch kind, content := property.content[:4], property.content[4:]; string(kind) {
		case "nclx":
			r := &reader{data: content}
			p.Colours.readCodes(r, 16)
			p.Colours.FullRange = r.flag()
		case "prof", "rICC":
			p.Profile = bytes.Clone(content)
		}
	}
}

// Decode gives the cropped picture as grey or RGB in the file's own colour space, not yet turned.
// The caller must first check that there is room for Stored.
func (p *Picture) Decode() (image.Image, error) {
	if p.mosaic.tiles[0].kind == "av01" {
		return p.decodeAVIF()
	}
	return p.decodeHEIC()
}

// mosaic is a picture as tiles of one size, row by row, which may overhang it. An untiled picture is one tile.
type mosaic struct {
	size     image.Point
	tiles    []*item
	tileSize image.Point
	columns  int
	// colours is what the first tile's stream says.
	colours Colours
}

func readMosaic(it *item) (*mosaic, error) {
	m := &mosaic{tiles: []*item{it}, columns: 1}
	if it.kind == "grid" {
		if err := m.readGrid(it); err != nil {
			return nil, err
		}
	}
	if err := m.readFirstTile(); err != nil {
		return nil, err
	}
	m.size = cmp.Or(m.size, m.tileSize)
	covered := image.Pt(m.columns*m.tileSize.X, len(m.tiles)/m.columns*m.tileSize.Y)
	if min(m.size.X, m.size.Y) < 1 || !fits(m.size, covered) || !fits(covered, withPadding(m.size)) {
		return nil, errors.New("its tiles do not match its size")
	}
	return m, nil
}

func fits(inner, outer image.Point) bool { return inner.X <= outer.X && inner.Y <= outer.Y }

// withPadding is the most that may be coded for a picture, so that a small one cannot hide a vast one.
func withPadding(size image.Point) image.Point { return size.Mul(2).Add(image.Pt(1024, 1024)) }

func (m *mosaic) readGrid(grid *item) error {
	content, err := grid.content()
	if err != nil {
		return err
	}
	r := &reader{data: content}
	wide := r.bits(16)&1 == 1
	rows := 1 + r.bits(8)
	m.columns = 1 + r.bits(8)
	m.size = image.Pt(r.number(wide), r.number(wide))
	m.tiles = grid.links["dimg"]
	if r.short || len(m.tiles) != rows*m.columns {
		return errCutOff
	}
	return nil
}

func (m *mosaic) readFirstTile() error {
	tile := m.tiles[0]
	r, _, _ := fullBox(tile.property("ispe"))
	m.tileSize = image.Pt(r.bits(32), r.bits(32))
	switch tile.kind {
	case "av01":
		content, err := tile.content()
		m.colours = av1Colours(content)
		return err
	case "hvc1":
		s, err := readSequence(tile.property("hvcC"))
		m.colours = s.colours
		// Some writers state the size that is left after their crop or turn.
		if tile.property("clap") != nil || !fits(m.tileSize, s.size) {
			m.tileSize = s.size
		}
		return err
	}
	return fmt.Errorf("its picture is of the kind %q", tile.kind)
}
