package space

import (
	"bytes"
	"encoding/hex"
	"slices"

	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/likeness"
)

// A face must agree this well with its mark, or loosely where the whole picture is the same too.
// Another shot of one person in the same pose can come near the first.
const (
	closeAgreement = 0.96
	looseAgreement = 0.5
)

// marks are those of a fitted photo's face and of all its picture.
type marks struct{ face, whole likeness.Mark }

// Fitted lets a study tell whether it would score what trained the space.
type Fitted struct {
	// photos has the history.ID of each original, and marks an item for each picture. Both are sorted. Format 1 has no marks.
	photos []fingerprint
	marks  []marks
	// centre is the mean sketch of the faces, which was taken from each before it was marked.
	centre likeness.Sketch
	// people is sorted too. lacksPeople is true where the space had some, but came without its private file.
	people      []fingerprint
	lacksPeople bool
}

type fingerprint [8]byte

// fingerprintOf reads a history.ID. Any other text gives zeros.
func fingerprintOf(id string) (f fingerprint) {
	decoded, err := hex.DecodeString(id)
	if err == nil && len(decoded) == len(f) {
		copy(f[:], decoded)
	}
	return f
}

func compareFingerprints(a, b fingerprint) int { return bytes.Compare(a[:], b[:]) }

func sortedSet(all []fingerprint) []fingerprint {
	slices.SortFunc(all, compareFingerprints)
	return slices.Compact(all)
}

func holds(sorted []fingerprint, id string) bool {
	_, found := slices.BinarySearchFunc(sorted, fingerprintOf(id), compareFingerprints)
	return found
}

// newFitted takes the sketches of each sample.
func newFitted(samples []Sample, sketches []likeness.Sketches) (f Fitted) {
	for i, sample := range samples {
		for _, id := range (history.History{Originals: sample.Originals}).Of(sample.Hash).Originals {
			f.photos = append(f.photos, fingerprintOf(id))
		}
		if sample.Person != "" {
			f.people = append(f.people, fingerprintOf(personID(sample.Person)))
		}
		for k, x := range sketches[i].Face {
			f.centre[k] += x / float32(len(samples))
		}
	}
	for i := range sketches {
		centred := sketches[i].Face.Minus(&f.centre)
		f.marks = append(f.marks, marks{face: centred.Mark(), whole: sketches[i].Whole.Mark()})
	}
	slices.SortStableFunc(f.marks, func(a, b marks) int { return bytes.Compare(a.face[:], b.face[:]) })
	f.marks = slices.Compact(f.marks)
	f.photos = sortedSet(f.photos)
	f.people = sortedSet(f.people)
	return f
}

// Clues is what a picture could be known by.
type Clues struct {
	// Hash is its file's SHA-256 in hexadecimal, and Originals are those of its history.
	Hash      string
	Originals []string
	// Sketches are made with the mean shape of the space's layout. They may be nil.
	Sketches *likeness.Sketches
}

// Photo reports whether the space was fitted to the file with this SHA-256, in hexadecimal.
func (f Fitted) Photo(hash string) bool { return holds(f.photos, history.ID(hash)) }

// Photos counts the different originals that the space was fitted to.
func (f Fitted) Photos() int { return len(f.photos) }

// Shows reports whether a picture is one that the space was fitted to, a copy of one, or made from one.
func (f Fitted) Shows(picture Clues) bool {
	return f.among(picture) != nil || f.markOf(picture) >= 0
}

// Overlap counts the space's photos that some pictures show.
func (f Fitted) Overlap(pictures []Clues) int {
	ids := map[string]bool{}
	counted := map[int]bool{} // for each mark that was found, whether its photo is among the ids
	for _, picture := range pictures {
		known := f.among(picture)
		for _, id := range known {
			ids[id] = true
		}
		if mark := f.markOf(picture); mark >= 0 {
			counted[mark] = counted[mark] || known != nil
		}
	}
	overlap := len(ids)
	for _, already := range counted {
		if !already {
			overlap++
		}
	}
	return min(overlap, f.Photos())
}

// TooMany reports whether an Overlap is over a tenth of the space's photos. The first components then describe
// the very differences between the pictures that are scored.
func (f Fitted) TooMany(overlap int) bool { return 10*overlap > f.Photos() }

// among lists the IDs of a picture and its originals that are the space's.
func (f Fitted) among(picture Clues) (known []string) {
	for _, id := range append([]string{history.ID(picture.Hash)}, picture.Originals...) {
		if holds(f.photos, id) {
			known = append(known, id)
		}
	}
	return known
}

// markOf returns the place of the marks that a picture has, or -1.
func (f Fitted) markOf(picture Clues) int {
	if picture.Sketches == nil {
		return -1
	}
	centred := picture.Sketches.Face.Minus(&f.centre)
	own := centred.Mark()
	best, most := -1, looseAgreement
	for i, stored := range f.marks {
		if !own.Near(stored.face) {
			continue
		}
		agreement := centred.Agreement(stored.face)
		if agreement > most && (agreement >= closeAgreement || picture.Sketches.Whole.Shows(stored.whole)) {
			best, most = i, agreement
		}
	}
	return best
}
