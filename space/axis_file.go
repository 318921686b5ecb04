package space

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/faceband/faceband/internal/npz"
	"github.com/faceband/faceband/internal/table"
)

// AxisFormatVersion is the version of the file format that Axis.Write uses.
const AxisFormatVersion = 1

const (
	axisFormatName = "faceband axis"
	maxAxisBytes   = 64 << 20
)

// ErrOtherSpace is an axis that is used with another space than its own.
var ErrOtherSpace = errors.New("it was learnt in another face space")

type storedAxis struct {
	Format        string `json:"format"`
	FormatVersion int    `json:"format_version"`
	AxisDescription
}

// Write stores the axis as a NumPy .npz file, which docs/traits.md describes. It holds no picture, and no name of a photo or person.
func (a *Axis) Write(w io.Writer) error {
	description, err := json.Marshal(storedAxis{Format: axisFormatName, FormatVersion: AxisFormatVersion, AxisDescription: a.AxisDescription})
	if err != nil {
		return err
	}
	var weights, offsets, steps []float32
	for _, m := range a.Measures {
		offsets = append(offsets, float32(m.Offset))
		for k, weight := range m.Weights {
			weights = append(weights, float32(weight))
			steps = append(steps, float32(m.Step[k]))
		}
	}
	var hashes []uint8
	for _, photo := range a.taught {
		hashes = append(hashes, photo[:]...)
	}
	count, length := len(a.Measures), len(a.Measures[0].Weights)
	return npz.Write(w,
		npz.New("format_version", []int32{AxisFormatVersion}, 1),
		npz.New("description", description, len(description)),
		npz.New("weights", weights, count, length),
		npz.New("offsets", offsets, count),
		npz.New("steps", steps, count, length),
		npz.New("photo_hashes", hashes, len(a.taught), len(fingerprint{})))
}

// ReadAxis opens the file of an axis that was learnt in this space.
func (s *Space) ReadAxis(path string) (*Axis, error) {
	const advice = "give the axis.npz that faceband space axis wrote"
	data, err := table.ReadBytes(path, maxAxisBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; %s", path, err, advice)
	}
	a, err := ParseAxis(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a usable axis: %w; %s", path, err, advice)
	}
	tooMany := func(part Part) bool { return a.Components[part] > s.Models[part].Components() }
	if a.Space != s.Digest() || slices.ContainsFunc(Parts[:], tooMany) {
		return nil, fmt.Errorf("%s: %w", path, ErrOtherSpace)
	}
	return a, nil
}

// ParseAxis reads what Axis.Write wrote, and checks that its parts agree.
func ParseAxis(data []byte) (*Axis, error) {
	arrays, err := npz.Read(data, maxAxisBytes)
	if err != nil {
		return nil, err
	}
	r := &reader{arrays: arrays}
	var stored storedAxis
	err = json.Unmarshal(read[uint8](r, "description", anyLength), &stored)
	r.require(stored.Format != formatName, "it is a face space")
	r.require(stored.Format != axisFormatName || stored.FormatVersion <= AxisFormatVersion,
		"it has format version %d, and this faceband reads up to %d, so it may need an update", stored.FormatVersion, AxisFormatVersion)
	r.require(err == nil && stored.Format == axisFormatName, "its description cannot be read")
	r.require(slices.Min(stored.Components[:]) > 0 && slices.Max(stored.Components[:]) <= MaxComponents, "its description is out of range")

	count, length := 1+len(stored.Controls), stored.Components[Shape]+stored.Components[Texture]
	weights := widened(read[float32](r, "weights", count, length))
	offsets := widened(read[float32](r, "offsets", count))
	steps := widened(read[float32](r, "steps", count, length))
	a := &Axis{AxisDescription: stored.AxisDescription, taught: r.fingerprints("photo_hashes")}
	if r.err != nil {
		return nil, r.err
	}
	for k, offset := range offsets {
		m := Measure{Weights: weights[k*length:][:length], Offset: offset, Step: steps[k*length:][:length]}
		if math.Abs(floats.Dot(m.Weights, m.Step)-1) > 0.01 {
			return nil, errors.New("its steps are not one standard deviation long")
		}
		a.Measures = append(a.Measures, m)
	}
	return a, nil
}

func widened(values []float32) []float64 {
	wide := make([]float64, len(values))
	for i, value := range values {
		wide[i] = float64(value)
	}
	return wide
}
