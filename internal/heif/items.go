package heif

import (
	"bytes"
	"errors"
	"slices"
)

// item is one thing in the file: a coded picture, a grid of them, or metadata.
type item struct {
	kind string
	// properties are in the order that they apply.
	properties []property
	// links has the items that this one refers to, by the kind of reference.
	links map[string][]*item
	// source is what the extents are parts of, or nil if they lie in another file.
	source  []byte
	extents []extent
}

type property struct {
	kind    string
	content []byte
}

type extent struct{ start, length int }

var errCutOff = errors.New("a part of its picture is missing")

// property returns the content of the first property of a kind, or nil.
func (it *item) property(kind string) []byte {
	for _, p := range it.properties {
		if p.kind == kind {
			return p.content
		}
	}
	return nil
}

func (it *item) content() ([]byte, error) {
	var content []byte
	for _, e := range it.extents {
		if e.length == 0 {
			e.length = len(it.source) - e.start
		}
		if min(e.start, e.length) < 0 || e.length > len(it.source)-max(e.start, len(content)) {
			return nil, errCutOff
		}
		content = append(content, it.source[e.start:][:e.length]...)
	}
	if len(content) == 0 {
		return nil, errCutOff
	}
	return content, nil
}

// catalogue has a file's items, by their numbers and in the file's order.
type catalogue struct {
	byNumber map[int]*item
	all      []*item
	main     *item
}

func readCatalogue(file []byte) (*catalogue, error) {
	r, _, _ := fullBox(findBox(file, "meta"))
	meta := r.rest()
	c := &catalogue{byNumber: map[int]*item{}}
	c.readKinds(findBox(meta, "iinf"))
	c.readLocations(findBox(meta, "iloc"), file, findBox(meta, "idat"))
	c.readLinks(findBox(meta, "iref"))
	c.readProperties(findBox(meta, "iprp"))
	r, version, _ := fullBox(findBox(meta, "pitm"))
	c.main = c.next(r, version > 0)
	if c.main.kind == "" {
		return nil, errors.New("it holds no still picture")
	}
	return c, nil
}

// number reads an item's number, or a count of items. Later versions of a box make them wide.
func (r *reader) number(wide bool) int {
	if wide {
		return r.bits(32)
	}
	return r.bits(16)
}

// next reads an item's number. One that the file does not list gives an item of no kind.
func (c *catalogue) next(r *reader, wide bool) *item {
	if it := c.byNumber[r.number(wide)]; it != nil {
		return it
	}
	return &item{links: map[string][]*item{}}
}

func (c *catalogue) readKinds(iinf []byte) {
	list, version, _ := fullBox(iinf)
	list.number(version > 0)
	for _, entry := range boxes(list.rest()) {
		r, version, _ := fullBox(entry)
		number := r.number(version > 2)
		r.skip(16) // its protection
		it := &item{kind: string(r.bytes(4)), links: map[string][]*item{}}
		c.byNumber[number] = it
		c.all = append(c.all, it)
	}
}

func (c *catalogue) readLocations(iloc, file, idat []byte) {
	r, version, _ := fullBox(iloc)
	startBits := 8 * r.bits(4)
	lengthBits := 8 * r.bits(4)
	baseBits := 8 * r.bits(4)
	indexBits := 8 * r.bits(4)
	if version == 0 {
		indexBits = 0
	}
	for range r.times(r.number(version > 1)) {
		it := c.next(r, version > 1)
		it.source = file
		if version > 0 && r.bits(16)&15 == 1 {
			it.source = idat
		}
		if r.bits(16) != 0 {
			it.source = nil
		}
		base := r.bits(baseBits)
		count := r.bits(16)
		if startBits+lengthBits == 0 { // extents that take no room could fill the memory
			count = min(count, 1)
		}
		for range r.times(count) {
			r.skip(indexBits)
			it.extents = append(it.extents, extent{start: base + r.bits(startBits), length: r.bits(lengthBits)})
		}
	}
}

func (c *catalogue) readLinks(iref []byte) {
	list, version, _ := fullBox(iref)
	for kind, content := range boxes(list.rest()) {
		r := &reader{data: content}
		from := c.next(r, version > 0)
		for range r.times(r.bits(16)) {
			from.links[kind] = append(from.links[kind], c.next(r, version > 0))
		}
	}
}

func (c *catalogue) readProperties(iprp []byte) {
	var all []property
	for kind, content := range boxes(findBox(iprp, "ipco")) {
		all = append(all, property{kind: kind, content: content})
	}
	for kind, content := range boxes(iprp) {
		if kind == "ipma" {
			c.assignProperties(content, all)
		}
	}
}

func (c *catalogue) assignProperties(ipma []byte, all []property) {
	r, version, flags := fullBox(ipma)
	for range r.times(r.bits(32)) {
		it := c.next(r, version > 0)
		for range r.times(r.bits(8)) {
			r.skip(1) // whether it is essential
			number := r.bits(7 + 8*(flags&1))
			if number >= 1 && number <= len(all) {
				it.properties = append(it.properties, all[number-1])
			}
		}
	}
}

// alpha finds the main picture's opacity among its companions, such as depth maps. It is nil for an opaque picture.
func (c *catalogue) alpha() *item {
	for _, it := range c.all {
		role := bytes.Trim(it.property("auxC"), "\x00")
		name, _, _ := bytes.Cut(role, []byte{0})
		isAlpha := string(name) == "urn:mpeg:hevc:2015:auxid:1" || string(name) == "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha"
		if isAlpha && slices.Contains(it.links["auxl"], c.main) {
			return it
		}
	}
	return nil
}
