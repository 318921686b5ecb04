package heif

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

// boxes yields the kind and content of each box, as far as they are whole.
func boxes(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for len(data) >= 8 {
			size := int64(binary.BigEndian.Uint32(data))
			start := int64(8)
			if size == 1 && len(data) >= 16 {
				size = int64(binary.BigEndian.Uint64(data[8:]))
				start = 16
			}
			if size == 0 {
				size = int64(len(data))
			}
			if size < start || size > int64(len(data)) || !yield(string(data[4:8]), data[start:size]) {
				return
			}
			data = data[size:]
		}
	}
}

// findBox returns the content of the first box of a kind, or nil.
func findBox(data []byte, wanted string) []byte {
	for kind, content := range boxes(data) {
		if kind == wanted {
			return content
		}
	}
	return nil
}

func makeBox(kind string, parts ...[]byte) []byte {
	content := slices.Concat(parts...)
	return slices.Concat(words(8+len(content)), []byte(kind), content)
}

// words writes each value in 32 bits.
func words(values ...int) (data []byte) {
	for _, value := range values {
		data = binary.BigEndian.AppendUint32(data, uint32(value))
	}
	return data
}

// reader reads fields of bits in turn. Past the end they are zero, and short is set.
type reader struct {
	data  []byte
	at    int
	short bool
}

// fullBox starts to read a box that begins with a version and flags.
func fullBox(content []byte) (r *reader, version, flags int) {
	r = &reader{data: content}
	version = r.bits(8)
	flags = r.bits(24)
	return r, version, flags
}

func (r *reader) bits(count int) (value int) {
	for range count {
		value <<= 1
		if r.at >= 8*len(r.data) {
			r.short = true
			continue
		}
		value |= int(r.data[r.at/8] >> (7 - r.at%8) & 1)
		r.at++
	}
	return value
}

func (r *reader) flag() bool { return r.bits(1) == 1 }

func (r *reader) skip(count int) { r.bits(count) }

// skipIf passes over a flag, and over the bits that follow it when it is set.
func (r *reader) skipIf(count int) {
	if r.flag() {
		r.skip(count)
	}
}

// golomb reads an exponential Golomb code. A signed one has the same length.
func (r *reader) golomb() int {
	zeros := 0
	for !r.flag() && zeros < min(32, bits.UintSize-2) {
		zeros++
	}
	return 1<<zeros - 1 + r.bits(zeros)
}

func (r *reader) skipGolombs(count int) {
	for range r.times(count) {
		r.golomb()
	}
}

// times counts up to a number that the file gave, and stops when the data run out.
func (r *reader) times(count int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < count && !r.short; i++ {
			if !yield(i) {
				return
			}
		}
	}
}

// rest is the whole bytes that are still unread.
func (r *reader) rest() []byte { return r.data[(r.at+7)/8:] }

func (r *reader) bytes(count int) []byte {
	rest := r.rest()
	if count < 0 || count > len(rest) {
		r.short = true
		return nil
	}
	r.at += 8 * count
	return rest[:count]
}
