package heif

import (
	"bytes"
	"errors"
	"image"
)

// sequence is what an HEVC stream's sequence parameter set says of its pictures.
type sequence struct {
	size image.Point
	grey bool
	// chromaStep is how many pixels share one sample of colour, across and down.
	chromaStep image.Point
	depth      int
	colours    Colours
}

var errSequence = errors.New("its HEVC header cannot be read")

// readSequence takes the content of an hvcC box.
func readSequence(configuration []byte) (sequence, error) {
	const fixedBytes, sequenceParameterSet = 22, 33
	r := &reader{data: configuration}
	r.bytes(fixedBytes)
	for range r.times(r.bits(8)) {
		kind := r.bits(8) & 63
		for range r.times(r.bits(16)) {
			unit := r.bytes(r.bits(16))
			if kind == sequenceParameterSet {
				unescaped := bytes.ReplaceAll(unit, []byte{0, 0, 3}, []byte{0, 0})
				return readParameterSet(&reader{data: unescaped})
			}
		}
	}
	return sequence{}, errSequence
}

// readParameterSet follows section 7.3.2.2 of ITU-T H.265 as far as the colours.
func readParameterSet(r *reader) (sequence, error) {
	r.skip(20) // the unit's header, and the number of its video parameter set
	subLayers := r.bits(3)
	r.skip(1)
	skipProfiles(r, subLayers)
	r.golomb() // its own number
	s := readSampling(r)
	orderBits := 4 + min(r.golomb(), 12)
	if r.flag() { // buffer sizes for every layer
		r.skipGolombs(3 * subLayers)
	}
	r.skipGolombs(3 + 6) // those for the last layer, and the sizes of blocks
	skipScalingLists(r)
	r.skip(2)
	if r.flag() { // uncompressed blocks
		r.skip(8)
		r.skipGolombs(2)
		r.skip(1)
	}
	skipReferenceSets(r)
	if r.flag() { // long-term references
		for range r.times(r.golomb()) {
			r.skip(orderBits + 1)
		}
	}
	r.skip(2)
	s.colours = readUsability(r)
	if r.short || min(s.size.X, s.size.Y) < 1 || s.depth > 16 {
		return sequence{}, errSequence
	}
	return s, nil
}

func skipProfiles(r *reader, subLayers int) {
	const profileBits, levelBits = 88, 8
	length := 0
	r.skip(profileBits + levelBits)
	for range subLayers {
		length += profileBits * r.bits(1)
		length += levelBits * r.bits(1)
	}
	if subLayers > 0 {
		r.skip(2 * (8 - subLayers))
	}
	r.skip(length)
}

func readSampling(r *reader) sequence {
	s := sequence{chromaStep: image.Pt(1, 1)}
	switch r.golomb() {
	case 0:
		s.grey = true
	case 1:
		s.chromaStep = image.Pt(2, 2)
	case 2:
		s.chromaStep = image.Pt(2, 1)
	default:
		r.skip(1) // separate planes
	}
	s.size = image.Pt(r.golomb(), r.golomb())
	if r.flag() { // margins that the decoder removes
		s.size.X -= s.chromaStep.X * (r.golomb() + r.golomb())
		s.size.Y -= s.chromaStep.Y * (r.golomb() + r.golomb())
	}
	s.depth = 8 + r.golomb()
	r.golomb() // the depth of chroma: the decoder refuses one that differs
	return s
}

func skipScalingLists(r *reader) {
	enabled := r.flag()
	if !enabled || !r.flag() {
		return
	}
	// For each size of block: the number of its lists, and the codes in a list that is written out.
	for _, size := range [][2]int{{6, 16}, {6, 64}, {6, 65}, {2, 65}} {
		for range size[0] {
			if r.flag() {
				r.skipGolombs(size[1])
			} else {
				r.golomb()
			}
		}
	}
}

func skipReferenceSets(r *reader) {
	pictures := 0
	for set := range r.times(r.golomb()) {
		if set > 0 && r.flag() {
			pictures = skipPredictedSet(r, pictures)
			continue
		}
		pictures = r.golomb() + r.golomb()
		for range r.times(pictures) {
			r.golomb()
			r.skip(1)
		}
	}
}

// skipPredictedSet passes over a set that is coded by the one before it, and counts its pictures.
func skipPredictedSet(r *reader, before int) (pictures int) {
	r.skip(1)
	r.golomb()
	for range r.times(before + 1) {
		used := r.flag()
		if used || r.flag() {
			pictures++
		}
	}
	return pictures
}

// readUsability reads the start of the video usability information.
func readUsability(r *reader) Colours {
	const ownAspectRatio = 255
	colours := unspecified
	if !r.flag() {
		return colours
	}
	if r.flag() && r.bits(8) == ownAspectRatio {
		r.skip(32)
	}
	r.skipIf(1) // overscan
	if !r.flag() {
		return colours
	}
	r.skip(3) // the television system
	colours.FullRange = r.flag()
	if r.flag() {
		colours.readCodes(r, 8)
	}
	return colours
}
