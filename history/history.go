// Package history says where a picture came from: the originals, known by their content, and the operations since.
//
// The commands that make pictures write it into the column history of photos.csv, and the next command reads it there.
// So "is it scrambled?" and "which blur was used?" never depend on a file's name or on a label that a user can edit.
package history

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
)

// Operation is a way to make a picture. Each has the name of its make command.
type Operation string

// The operations.
const (
	People     Operation = "people"
	Bands      Operation = "bands"
	Align      Operation = "align"
	Crop       Operation = "crop"
	Average    Operation = "average"
	Morph      Operation = "morph"
	Transform  Operation = "transform"
	Caricature Operation = "caricature"
	Symmetric  Operation = "symmetric"
	Hybrid     Operation = "hybrid"
	Composite  Operation = "composite"
	Turn       Operation = "turn"
	Mask       Operation = "mask"
	Scramble   Operation = "scramble"
	Blur       Operation = "blur"
	Equate     Operation = "equate"
	Mirror     Operation = "mirror"
	Invert     Operation = "invert"
	Negate     Operation = "negate"
)

// Parameters are a step's numbers (as float64), texts and switches, by name.
type Parameters map[string]any

// The values of the parameter points. A step has it, and the number of landmarks, if it was the first to use them.
const (
	PointsAutomatic = "automatic"
	PointsFromFile  = "file"
)

// Step is one operation on a picture.
type Step struct {
	Operation Operation  `json:"make"`
	With      Parameters `json:"with,omitempty"`
	// Neutral marks a step that only prepares a picture, as aligning does, or that is its operation's control, as a blur of 0 is.
	Neutral bool `json:"neutral,omitempty"`
	// Partial marks a step that only some of the faces in a blend went through.
	Partial bool `json:"partial,omitempty"`
}

// Number returns a parameter, and whether the step has it as a number.
func (s Step) Number(name string) (float64, bool) {
	x, ok := s.With[name].(float64)
	return x, ok
}

// MaxOriginals is the most originals that a history lists. It keeps the cell within what a spreadsheet holds.
const MaxOriginals = 200

// History is a picture's past. The zero value is that of an original. Methods return copies, and change nothing.
type History struct {
	// Originals has the ID of each file whose face the picture shows, its own first.
	Originals []string `json:"originals,omitempty"`
	// Unlisted counts the originals past MaxOriginals.
	Unlisted int `json:"unlisted,omitempty"`
	// Mark is the likeness.Mark of its own original, by which a resized copy of that is known. It may be empty.
	Mark string `json:"mark,omitempty"`
	// FaceMark is that of the original's face alone, by which a cropped copy is known. It may be empty.
	FaceMark string `json:"face_mark,omitempty"`
	// Steps are in the order in which they were taken.
	Steps []Step `json:"steps,omitempty"`
}

// ID takes a file's SHA-256 in hexadecimal, and gives the 16 digits by which histories and spaces know the file.
func ID(hash string) string {
	sum := sha256.Sum256([]byte(hash))
	return hex.EncodeToString(sum[:8])
}

// Of returns the history of the file that has a hash. Where no earlier original is known, that file is the original.
func (h History) Of(hash string) History {
	if len(h.Originals) == 0 && hash != "" {
		h.Originals = []string{ID(hash)}
	}
	return h
}

// Original is the ID of the picture's own original, or empty if none is known.
func (h History) Original() string {
	if len(h.Originals) == 0 {
		return ""
	}
	return h.Originals[0]
}

// Then returns the history after further steps.
func (h History) Then(steps ...Step) History {
	h.Steps = slices.Concat(h.Steps, steps)
	return h
}

// Including returns the history once other faces are mixed into the picture.
func (h History) Including(others ...History) History {
	h.Originals = slices.Clone(h.Originals)
	for _, other := range others {
		h.Unlisted += other.Unlisted
		for _, id := range other.Originals {
			switch {
			case slices.Contains(h.Originals, id):
			case len(h.Originals) < MaxOriginals:
				h.Originals = append(h.Originals, id)
			default:
				h.Unlisted++
			}
		}
		for _, step := range other.Steps {
			if !h.Has(step.Operation) {
				h = h.Then(Step{Operation: step.Operation, Neutral: step.Neutral, Partial: true})
			}
		}
	}
	return h
}

// Blend is the history of an even mix of pictures. It has the steps with which all of them began, with the parameters
// on which they agree, and any other operation as Partial.
func Blend(members ...History) History {
	shared := slices.Clone(members[0].Steps)
	for _, member := range members[1:] {
		agreed := 0
		for agreed < min(len(shared), len(member.Steps)) && shared[agreed].Operation == member.Steps[agreed].Operation {
			shared[agreed] = shared[agreed].sharedWith(member.Steps[agreed])
			agreed++
		}
		shared = shared[:agreed]
	}
	return History{Steps: shared}.Including(members...)
}

func (s Step) sharedWith(other Step) Step {
	s.With = maps.Clone(s.With)
	maps.DeleteFunc(s.With, func(name string, value any) bool { return !reflect.DeepEqual(other.With[name], value) })
	s.Neutral = s.Neutral && other.Neutral
	s.Partial = s.Partial || other.Partial
	return s
}

// IsOriginal reports whether nothing is known to have been done to the picture.
func (h History) IsOriginal() bool { return len(h.Steps) == 0 }

// IsSketchy reports whether the first step lacks some of its settings, as one that was read from format 1 does.
func (h History) IsSketchy() bool {
	if h.IsOriginal() {
		return false
	}
	first := h.Steps[0]
	_, recorded := first.Number("landmarks")
	return !recorded && !first.Partial && first.Operation != People
}

func (h History) isEmpty() bool { return h.IsOriginal() && len(h.Originals) == 0 }

// Last returns the latest step of an operation, and whether there is one.
func (h History) Last(operation Operation) (Step, bool) {
	for _, step := range slices.Backward(h.Steps) {
		if step.Operation == operation {
			return step, true
		}
	}
	return Step{}, false
}

// Has reports whether any part of the picture went through an operation.
func (h History) Has(operation Operation) bool {
	_, found := h.Last(operation)
	return found
}

// Averaged counts the originals of a picture that is an average, and was at most prepared since. It is 0 for any other.
func (h History) Averaged() int {
	for _, step := range slices.Backward(h.Steps) {
		if step.Operation == Average {
			return len(h.Originals) + h.Unlisted
		}
		if !step.Neutral {
			break
		}
	}
	return 0
}

// Scrambled reports whether the picture shows parts or tiles in place of a whole face.
func (h History) Scrambled() bool { return h.Has(Scramble) }

// Inverted reports whether the picture was turned upside down, and not back again.
func (h History) Inverted() bool {
	inverted := false
	for _, step := range h.Steps {
		if step.Operation == Invert && !step.Partial {
			inverted = !inverted
		}
	}
	return inverted
}

// Altered reports whether any step did more than prepare the picture. One that is not altered is an intact condition.
func (h History) Altered() bool {
	return len(h.Alterations()) > 0
}

// Alterations counts, for each operation, the steps that did more than prepare the picture.
func (h History) Alterations() map[Operation]int {
	counts := map[Operation]int{}
	for _, step := range h.Steps {
		if !step.Neutral {
			counts[step.Operation]++
		}
	}
	return counts
}

// String is the history as a cell of a table: JSON, or empty for the zero value.
func (h History) String() string {
	if h.isEmpty() {
		return ""
	}
	text, err := json.Marshal(h)
	if err != nil {
		panic(err) // only a parameter that is NaN or infinite can cause it
	}
	return string(text)
}
