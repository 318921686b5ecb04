package makecmd

import (
	"context"
	"image"
	"math"
	"math/cmplx"
	"slices"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/stimulus"
)

// ovalSet is one oval for a set of pictures, since an oval that differed between them would be a cue.
type ovalSet struct {
	// faces has an entry for each photo of the collection, and members lists those that are filled in.
	faces   []ovalFace
	members []int
	// oval lies around the mean face.
	oval stimulus.Oval
	// aligned is true where the faces lie in one place, so that the oval covers the same pixels in all.
	aligned bool
}

type ovalFace struct {
	parts landmark.Anatomy
	room  stimulus.Room
	// fromMean maps the mean face onto this one.
	fromMean geometry.Affine
}

// fitOval looks at every face. size is the oval's in pixels, or zero for the mean face's, narrowed to keep the backdrop out.
func (m *maker) fitOval(ctx context.Context, size image.Point) (*ovalSet, error) {
	set := &ovalSet{faces: make([]ovalFace, len(m.photos.Photos))}
	err := m.read(ctx, "Fitting the oval", m.photos, m.photos.Usable(), func(i int, f face.Face) error {
		parts, err := m.photos.Parts(i, f)
		if err == nil {
			set.faces[i] = ovalFace{parts: parts, room: stimulus.RoomAround(f.Image, parts, figureIfAny(f, parts))}
		}
		return err
	})
	if err == nil {
		err = m.photos.Require()
	}
	if err != nil {
		return nil, err
	}
	set.members = m.photos.Usable()
	set.aligned = m.lieInOnePlace(set)
	m.centreOval(set)
	if size == (image.Point{}) {
		set.narrow()
		return set, nil
	}
	set.oval.Half = geometry.Point{X: float64(size.X) / 2, Y: float64(size.Y) / 2}
	for _, i := range set.members { // a size in pixels holds whatever the face's own is
		own := &set.faces[i].fromMean
		*own = geometry.Turn(complex(1/own.Scale(), 0), set.oval.Centre.Times(1-1/own.Scale())).Then(*own)
	}
	return set, nil
}

// upright maps a picture onto itself with its face upright, and back.
func (m *maker) upright(i int, parts landmark.Anatomy) geometry.Affine {
	if parts.UpsideDown() {
		return stimulus.Inverting(m.photos.Photos[i].Size)
	}
	return geometry.Shifting(0, 0)
}

// lieInOnePlace reports whether the pictures share a canvas and were aligned on it, by faceband or by another program.
func (m *maker) lieInOnePlace(set *ovalSet) bool {
	const tolerance = 0.15 // in distances between the pupils
	var pupils []landmark.Set
	byHistory := true
	for _, i := range set.members {
		if m.photos.Photos[i].Size != m.photos.Photos[set.members[0]].Size {
			return false
		}
		byHistory = byHistory && slices.ContainsFunc(m.photos.Photos[i].History.Steps, aligns)
		pupils = append(pupils, m.upright(i, set.faces[i].parts).ApplyAll(set.faces[i].parts.Pupils[:]))
	}
	mean := landmark.Average(pupils)
	span := mean[0].Distance(mean[1])
	farthest := 0.0
	for _, own := range pupils {
		farthest = max(farthest, own[0].Distance(mean[0]), own[1].Distance(mean[1]))
	}
	// Caricatures move the pupils. But one folder may also hold pictures that were aligned in different runs.
	return farthest < tolerance*span || byHistory && farthest < 4*tolerance*span
}

func aligns(step history.Step) bool {
	way, framed := step.With["align"]
	return framed && way != stimulus.AsItLies
}

// centreOval puts the oval around the mean face, and maps that onto each picture.
func (m *maker) centreOval(set *ovalSet) {
	shapeOf := func(i int) landmark.Set {
		return slices.Concat(set.faces[i].parts.Pupils[:], set.faces[i].parts.Outline)
	}
	var shapes []landmark.Set
	for _, i := range set.members {
		set.faces[i].fromMean = m.upright(i, set.faces[i].parts)
		shapes = append(shapes, set.faces[i].fromMean.ApplyAll(shapeOf(i)))
	}
	mean := landmark.Average(shapes)
	if !set.aligned {
		mean = landmark.ProcrustesMean(shapes)
		for _, i := range set.members {
			set.faces[i].fromMean = geometry.Similarity(mean, shapeOf(i))
		}
	}
	set.oval = stimulus.OvalOf(landmark.Anatomy{Pupils: [2]geometry.Point(mean), Outline: mean[2:]})
	const nearlyLevel = 3 * math.Pi / 180
	if set.aligned && math.Abs(cmplx.Phase(set.oval.Tilt)) < nearlyLevel {
		set.oval.Tilt = 1
	}
}

// narrow takes the largest oval that shows backdrop in as few pictures as the smallest does.
func (s *ovalSet) narrow() {
	const steps, step = 20, 0.01
	full := s.oval.Half
	best, fewest := full, len(s.members)+1
	for k := 0; k <= steps && fewest > 0; k++ {
		less := step * float64(k)
		s.oval.Half = geometry.Point{X: (1 - less) * full.X, Y: (1 - less/2) * full.Y}
		leaking := 0
		for _, i := range s.members {
			if s.leaks(i) {
				leaking++
			}
		}
		if leaking < fewest {
			best, fewest = s.oval.Half, leaking
		}
	}
	s.oval.Half = best
}

func (s *ovalSet) of(i int) stimulus.Oval { return s.oval.Mapped(s.faces[i].fromMean) }

// leaks reports whether a picture's oval shows backdrop, or comes within a pixel of it.
func (s *ovalSet) leaks(i int) bool {
	oval := s.of(i)
	oval.Half = oval.Half.Add(geometry.Point{X: 1, Y: 1})
	return !s.faces[i].room.Holds(oval)
}
