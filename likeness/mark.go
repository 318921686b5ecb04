package likeness

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"math"
	"math/bits"
)

const markBits = SketchLength / 2

// Mark is enough to know a picture again, and too little to draw it. Each bit says whether two of a sketch's values have
// the same sign. The signs themselves would give away the face's pose and lighting.
type Mark [markBits / 8]byte

// Mark returns the sketch's own mark.
func (s *Sketch) Mark() (m Mark) {
	for i := range markBits {
		if s[2*i]*s[2*i+1] > 0 {
			m[i/8] |= 1 << (i % 8)
		}
	}
	return m
}

// Agreement is 1 for the sketch's own mark, and about 0 for that of an unrelated picture.
// A bit counts little if one of its values is near zero, since saving a picture again can change that one's sign.
func (s *Sketch) Agreement(m Mark) float64 {
	own := s.Mark()
	var against, whole float64
	for i := range markBits {
		weight := min(math.Abs(float64(s[2*i])), math.Abs(float64(s[2*i+1])))
		whole += weight
		if (m[i/8]^own[i/8])>>(i%8)&1 == 1 {
			against += weight
		}
	}
	if whole == 0 {
		return 0
	}
	return 1 - 2*against/whole
}

// Shows reports whether a sketch of a whole picture is of the one that had this mark.
func (s *Sketch) Shows(m Mark) bool {
	const least = 0.985
	return s.Agreement(m) >= least
}

// ShowsFace is Shows for the sketch of a face. It allows for points that were placed twice.
func (s *Sketch) ShowsFace(m Mark) bool {
	const least = 0.95
	return s.Agreement(m) >= least
}

// Near is a quick first test, which the marks of copies pass and few others do.
func (m Mark) Near(other Mark) bool {
	const most = 40
	first := binary.LittleEndian.Uint64(m[:8]) ^ binary.LittleEndian.Uint64(other[:8])
	second := binary.LittleEndian.Uint64(m[8:]) ^ binary.LittleEndian.Uint64(other[8:])
	return bits.OnesCount64(first)+bits.OnesCount64(second) <= most
}

// String is the mark in hexadecimal.
func (m Mark) String() string { return hex.EncodeToString(m[:]) }

// ParseMark is the reverse of String.
func ParseMark(text string) (Mark, error) {
	decoded, err := hex.DecodeString(text)
	if err != nil || len(decoded) != len(Mark{}) {
		return Mark{}, errors.New("it is not the mark of a picture")
	}
	return Mark(decoded), nil
}
