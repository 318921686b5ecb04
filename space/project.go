package space

import (
	"errors"
	"slices"
	"sync"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/internal/kernel"
)

// Projection is a face in the space.
type Projection struct {
	Scores Scores
	// Unexplained is the share of the texture's own variance that the components cannot
	// express. It is high for misplaced points and for covered faces.
	Unexplained float64
	// Light is measured in the texture itself, and not in what the components keep of it.
	Light Light
}

// Project scores a face whose points are in the space's layout.
func (s *Space) Project(f face.Face) (projection Projection, err error) {
	p := s.Projector()
	err = p.Add(&projection, f)
	p.Flush()
	return projection, err
}

// Projector is Project for many faces, with the same results. It scores them in batches, since
// reading the components takes longer than using them. Several goroutines may use it at once.
type Projector struct {
	space   *Space
	mutex   sync.Mutex
	waiting []unscored
}

type unscored struct {
	into      *Projection
	shape     []float32 // less the mean
	texture   []uint8
	variation float64 // of the texture about its own mean level
	light     Light
}

// Projector returns an empty one.
func (s *Space) Projector() *Projector { return &Projector{space: s} }

// Add refuses a face at once, or has filled in its projection by the end of the next Flush.
func (p *Projector) Add(into *Projection, f face.Face) error {
	const batch = 12
	next, err := p.space.prepare(f)
	if err != nil {
		return err
	}
	next.into = into
	p.mutex.Lock()
	var full []unscored
	if p.waiting = append(p.waiting, next); len(p.waiting) == batch {
		full, p.waiting = p.waiting, nil
	}
	p.mutex.Unlock()
	p.space.score(full)
	return nil
}

// Flush scores the faces that wait. Call it when every Add has returned.
func (p *Projector) Flush() {
	p.space.score(p.waiting)
	p.waiting = nil
}

func (s *Space) prepare(f face.Face) (u unscored, err error) {
	aligning, err := s.align(f.Points)
	if err != nil {
		return u, err
	}
	for i, p := range aligning.ApplyAll(f.Points) {
		mean := s.Models[Shape].Mean[2*i:]
		u.shape = append(u.shape, float32(p.X-float64(mean[0])), float32(p.Y-float64(mean[1])))
	}
	var sum, squares int
	u.texture = s.texture(f)
	u.light = s.lightOf(u.texture)
	for _, level := range u.texture {
		sum, squares = sum+int(level), squares+int(level)*int(level)
	}
	if u.variation = float64(squares) - float64(sum)*float64(sum)/float64(len(u.texture)); u.variation < 0.5 {
		return u, errors.New("the photo is blank where its points lie")
	}
	return u, nil
}

func (s *Space) score(faces []unscored) {
	if len(faces) == 0 {
		return
	}
	mean, residuals := s.Models[Texture].Mean, make([]float64, len(faces))
	shapes := s.Models[Shape].project(len(faces), func(centred []float32, i, first int) { copy(centred, faces[i].shape[first:]) })
	textures := s.Models[Texture].project(len(faces), func(centred []float32, i, first int) {
		kernel.Widen(centred, kernel.Lanes, faces[i].texture[first:][:len(centred)], mean[first:])
		residual := residuals[i]
		for _, x := range centred {
			residual += float64(x * x)
		}
		residuals[i] = residual
	})
	for i, u := range faces {
		for _, score := range textures[i] {
			residuals[i] -= float64(score * score)
		}
		*u.into = Projection{Scores: Scores{shapes[i], textures[i]}, Unexplained: max(0, residuals[i]) / u.variation, Light: u.light}
	}
}

// stretchLength is how much of each vector is centred at a time.
const stretchLength = 1024

// project scores some vectors. centre gives a stretch of one, less the mean.
func (m *Model) project(count int, centre func(centred []float32, vector, first int)) (scores [][]float32) {
	m.packOnce.Do(func() {
		for first := 0; first < len(m.Mean); first += stretchLength {
			var packed kernel.Packed
			packed.Resize(min(stretchLength, len(m.Mean)-first), len(m.Axes))
			for k, axis := range m.Axes {
				packed.SetColumn(k, axis[first:])
			}
			m.packed = append(m.packed, packed)
		}
	})
	const centredStride = stretchLength + kernel.Lanes // keeps the rows out of each other's way in the cache
	stride := kernel.Padded(len(m.Axes))
	centred, sums := kernel.Floats(count*centredStride), make([]float32, count*stride)
	for k, packed := range m.packed {
		for i := range count {
			centre(centred[i*centredStride:][:packed.Depth], i, k*stretchLength)
		}
		kernel.MulAdd(sums, stride, centred, centredStride, count, &packed)
	}
	for row := range slices.Chunk(sums, stride) {
		scores = append(scores, slices.Clip(row[:len(m.Axes)]))
	}
	return scores
}
