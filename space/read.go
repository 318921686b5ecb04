package space

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/internal/npz"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/likeness"
)

//go:embed builtin.npz
var builtInFile []byte

// The people of Labeled Faces in the Wild are public, so this file is no secret.
//
//go:embed builtin.private.json
var builtInPeople []byte

// BuiltIn is the grey space fitted to 6,100 photos of Labeled Faces in the Wild. Callers must not change it.
var BuiltIn = sync.OnceValues(func() (*Space, error) {
	s, err := Parse(builtInFile)
	if err == nil {
		s.Fitted.learnPeople(builtInPeople)
	}
	return s, err
})

const maxFileBytes = 4*maxLoadings + 256<<20

// ReadFile opens a space's file, with the private file beside it if there is one.
func ReadFile(path string) (*Space, error) {
	data, err := table.ReadBytes(path, maxFileBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a usable face space: %w; copy it again, or make it with faceband space fit", path, err)
	}
	if private, err := table.ReadBytes(PrivatePath(path), table.MaxBytes); err == nil {
		s.Fitted.learnPeople(private)
	}
	return s, nil
}

// reader keeps the first error. After one, its results are empty.
type reader struct {
	arrays []npz.Array
	err    error
}

func (r *reader) require(ok bool, format string, arguments ...any) bool {
	if !ok && r.err == nil {
		r.err = fmt.Errorf(format, arguments...)
	}
	return r.err == nil
}

const anyLength = -1

// read returns the finite values of an array of the given shape.
func read[T npz.Element](r *reader, name string, shape ...int) []T {
	i := slices.IndexFunc(r.arrays, func(a npz.Array) bool { return a.Name == name })
	if !r.require(i >= 0, "it has no array %q", name) {
		return nil
	}
	fits := slices.EqualFunc(r.arrays[i].Shape, shape, func(side, want int) bool { return side == want || want == anyLength })
	if !r.require(fits, "array %q has the wrong shape, %v", name, r.arrays[i].Shape) {
		return nil
	}
	values, err := npz.Values[T](r.arrays[i])
	r.require(err == nil, "%w", err)
	r.require(!slices.ContainsFunc(values, func(x T) bool { return !(math.Abs(float64(x)) < 1e15) }), "array %q holds a value that is not a finite number", name)
	if r.err != nil {
		return nil
	}
	return values
}

// Parse reads what Write wrote, and checks that its parts agree.
func Parse(data []byte) (*Space, error) {
	arrays, err := npz.Read(data, maxFileBytes)
	if err != nil {
		return nil, err
	}
	r := &reader{arrays: arrays}
	version := read[int32](r, "format_version", 1)
	if r.err == nil && (version[0] < 1 || version[0] > FormatVersion) {
		return nil, fmt.Errorf("it has format version %d, and this faceband reads up to %d, so it may need an update",
			version[0], FormatVersion)
	}
	var stored storedDescription
	r.require(json.Unmarshal(read[uint8](r, "description", anyLength), &stored) == nil && stored.Format == formatName, "its description cannot be read")
	d := stored.Description
	r.require(d.Width >= MinWidth && d.Width <= MaxWidth && d.Height >= 1 && d.Height <= maxHeight && (d.Channels == 1 || d.Channels == 3) &&
		(d.Align == AlignProcrustes || d.Align == AlignNone) && (d.Cuts == nil || min(d.Cuts[0], d.Cuts[1]) >= 0), "its description is out of range")
	s := &Space{Description: d, Layout: r.layout(stored)}
	if s.Frame = r.frame(d, len(s.Layout.Mean)); r.err != nil {
		return nil, r.err
	}
	for part, length := range [2]int{2 * len(s.Layout.Mean), s.Frame.Pixels() * d.Channels} {
		s.Models[part] = r.model(Part(part), length, stored.TotalVariance[part])
	}
	s.Fitted = r.fitted(version[0], d)
	if counts := stored.IdentityScores; counts != nil {
		s.Identity = r.identity(*counts, s.Models)
	}
	if r.err != nil {
		return nil, r.err
	}
	return s, nil
}

func (r *reader) layout(stored storedDescription) *landmark.Layout {
	mean := pointsOf(read[float32](r, "reference_shape", anyLength, 2))
	r.require(len(mean) >= landmark.MinPoints && len(mean) <= landmark.MaxPoints && landmark.Size(mean) > 0, "its reference shape is no face")
	if known, err := landmark.Named(stored.Layout); err == nil {
		r.require(len(known.Mean) == len(mean), "it has %d points for the layout %s", len(mean), known.Name)
		return known.WithMean(mean)
	}
	for _, line := range stored.Lines {
		r.require(!slices.ContainsFunc(line.Indices, func(i int) bool { return i < 0 || i >= len(mean) }), "a line names a point that it lacks")
	}
	return &landmark.Layout{Name: stored.Layout, Mean: mean, Lines: stored.Lines}
}

func (r *reader) frame(d Description, points int) *face.Warp {
	shape, mask := pointsOf(read[float32](r, "frame_shape", points, 2)), read[uint8](r, "texture_mask", d.Height, d.Width)
	var triangles []face.Triangle
	for t := range slices.Chunk(read[int32](r, "triangles", anyLength, 3), 3) {
		if !r.require(slices.Min(t) >= 0 && int(slices.Max(t)) < points && len(triangles) < 2*points, "its triangles do not fit its points") {
			break
		}
		triangles = append(triangles, face.Triangle{int(t[0]), int(t[1]), int(t[2])})
	}
	if r.err != nil {
		return nil
	}
	frame := face.NewWarp(shape, triangles, d.Width, d.Height)
	r.require(frame.Pixels() > 0 && bytes.Equal(frame.Mask(), mask), "its triangles do not cover its texture")
	return frame
}

func (r *reader) model(part Part, length int, totalVariance float64) *Model {
	m := &Model{Mean: read[float32](r, part.String()+"_mean", length), Variances: read[float32](r, part.String()+"_variance", anyLength), TotalVariance: totalVariance}
	m.Axes = slices.Collect(slices.Chunk(read[float32](r, part.String()+"_axes", len(m.Variances), length), length))
	r.require(len(m.Axes) > 0 && len(m.Axes) <= MaxComponents && slices.Min(m.Variances) > 0 && totalVariance > 0, "its %s variances are missing or not positive", part)
	if shares := read[float32](r, part.String()+"_identity_share", anyLength); len(shares) > 0 {
		r.require(len(shares) == len(m.Axes), "its %s identity shares do not match its components", part)
		m.IdentityShares = shares
	}
	return m
}

func (r *reader) fingerprints(name string) (all []fingerprint) {
	for f := range slices.Chunk(read[uint8](r, name, anyLength, len(fingerprint{})), len(fingerprint{})) {
		all = append(all, fingerprint(f))
	}
	return sortedSet(all)
}

// fitted allows for format 1, which has the people in it, and no marks.
func (r *reader) fitted(version int32, d Description) Fitted {
	f := Fitted{photos: r.fingerprints("photo_hashes")}
	if version == 1 {
		f.people = r.fingerprints("person_hashes")
		return f
	}
	f.lacksPeople = d.People > 0
	copy(f.centre[:], read[float32](r, "mark_centre", likeness.SketchLength))
	const size = len(likeness.Mark{})
	for both := range slices.Chunk(read[uint8](r, "photo_marks", anyLength, 2, size), 2*size) {
		f.marks = append(f.marks, marks{face: likeness.Mark(both[:size]), whole: likeness.Mark(both[size:])})
	}
	return f
}

func (r *reader) identity(counts [2]int, models [2]*Model) *IdentityAxes {
	size := counts[Shape] + counts[Texture]
	fits := func(part Part) bool { return counts[part] >= 0 && counts[part] <= models[part].Components() }
	if !r.require(fits(Shape) && fits(Texture) && size > 0, "its identity axes use components that it lacks") {
		return nil
	}
	id := &IdentityAxes{
		Scores: counts, Axes: slices.Collect(slices.Chunk(read[float32](r, "identity_axes", anyLength, size), size)),
		Within: read[float32](r, "identity_within", size, size), Total: read[float32](r, "identity_total", size, size),
	}
	r.require(len(id.Axes) >= leastIdentityAxes, "it has too few identity axes")
	return id
}

// Open reads a space's file, or returns the built-in space for an empty path.
func Open(path string) (*Space, error) {
	if path == "" {
		return BuiltIn()
	}
	return ReadFile(path)
}
