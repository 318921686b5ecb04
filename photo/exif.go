package photo

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// directory is a list of tags in a TIFF file or an EXIF block. Only the tags that are asked for are read:
// a full parser would give up on faults in other tags, which are common, and leave a photo on its side.
type directory struct {
	file    []byte
	order   binary.ByteOrder
	entries []byte
}

const entryBytes = 12

// The tags of EXIF.
const (
	tagInteropIndex     = 1
	tagOrientation      = 274
	tagExifDirectory    = 34665
	tagColourSpace      = 40961
	tagInteropDirectory = 40965
)

// firstDirectory has no tags if the data are not TIFF or EXIF.
func firstDirectory(data []byte) directory {
	d := directory{file: bytes.TrimPrefix(data, []byte(exifPrefix)), order: binary.LittleEndian}
	if len(d.file) < 8 {
		return d
	}
	if d.file[0] == 'M' {
		d.order = binary.BigEndian
	}
	return d.at(int64(d.order.Uint32(d.file[4:])))
}

const exifPrefix = "Exif\x00\x00"

func (d directory) at(offset int64) directory {
	d.entries = nil
	if count := part(d.file, offset, 2); count != nil && offset > 0 {
		entries := d.file[offset+2:]
		whole := min(int(d.order.Uint16(count)), len(entries)/entryBytes)
		d.entries = entries[:whole*entryBytes]
	}
	return d
}

// part is nil unless all of it lies in the data.
func part(data []byte, start, length int64) []byte {
	if start < 0 || length < 0 || start+length > int64(len(data)) {
		return nil
	}
	return data[start : start+length]
}

func (d directory) child(tag uint16) directory { return d.at(int64(d.number(tag))) }

// valueBytes is the size of a value of each type. Those of 8 bytes are fractions.
var valueBytes = map[uint16]int{1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 7: 1, 8: 2, 9: 4, 13: 4}

// values returns a tag's bytes and the size of each value, which is 0 if there is no such tag.
func (d directory) values(tag uint16) (data []byte, size int) {
	for entry := range slices.Chunk(d.entries, entryBytes) {
		if d.order.Uint16(entry) != tag {
			continue
		}
		size = valueBytes[d.order.Uint16(entry[2:])]
		length := int64(size) * int64(d.order.Uint32(entry[4:]))
		if length <= 4 {
			return entry[8:][:length], size
		}
		return part(d.file, int64(d.order.Uint32(entry[8:])), length), size
	}
	return nil, 0
}

// numbers is nil unless the tag has exactly so many.
func (d directory) numbers(tag uint16, count int) []float64 {
	data, size := d.values(tag)
	if size == 0 || len(data) != count*size {
		return nil
	}
	var numbers []float64
	for value := range slices.Chunk(data, size) {
		numbers = append(numbers, d.decode(value))
	}
	return numbers
}

// number is a tag's first value, or 0.
func (d directory) number(tag uint16) int {
	data, size := d.values(tag)
	if len(data) == 0 {
		return 0
	}
	return int(d.decode(data[:size]))
}

func (d directory) decode(value []byte) float64 {
	switch len(value) {
	case 1:
		return float64(value[0])
	case 2:
		return float64(d.order.Uint16(value))
	case 4:
		return float64(d.order.Uint32(value))
	}
	return d.decode(value[:4]) / max(1, d.decode(value[4:]))
}

// exifMetadata reads the orientation, and the mark that cameras set to Adobe RGB leave in place of a profile.
func exifMetadata(exif []byte) metadata {
	const markedSRGB, markedAdobeRGB = 1, 2
	first := firstDirectory(exif)
	m := metadata{orientation: first.number(tagOrientation)}
	camera := first.child(tagExifDirectory)
	mark := camera.number(tagColourSpace)
	rules, _ := camera.child(tagInteropDirectory).values(tagInteropIndex)
	if mark == markedAdobeRGB || mark != markedSRGB && bytes.HasPrefix(rules, []byte("R03")) {
		m.space = adobeRGB
	}
	return m
}
