package face

import (
	"image"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// Smooth is a plan for drawing whole pictures so that their points land on one shape, with hair and background carried along.
//
// A thin-plate spline does nearly all of it. It is stiff, because an exact one swings wildly where close points
// part, as lips do. What it leaves at each point is spread over the triangles around it.
type Smooth struct {
	Width, Height int
	Shape         landmark.Set

	prepare sync.Once
	knots   landmark.Set // the shape, then pins around the canvas; in sizes of the shape
	solver  mat.LU
	xs, ys  []int     // the grid on which the spline is computed
	basis   []float64 // for each node of the grid, a value for each coefficient
	mesh    *Warp
}

const (
	stiffness = 0.02
	pinsASide = 4
	// The grid has this many steps to the shape's size, and wider ones away from it.
	stepsToSize = 32
	maxBasis    = 12 << 20
)

// NewSmooth plans a shape on a canvas. Several goroutines may use the plan at once.
func NewSmooth(shape landmark.Set, width, height int) *Smooth {
	return &Smooth{Width: width, Height: height, Shape: shape}
}

func (s *Smooth) plan() {
	size, centre := max(landmark.Size(s.Shape), 1), geometry.Centre(s.Shape)
	low, high := geometry.Bounds(s.Shape)
	from := geometry.Point{X: min(-1, low.X-size), Y: min(-1, low.Y-size)}
	span := geometry.Point{X: max(float64(s.Width), high.X+size), Y: max(float64(s.Height), high.Y+size)}.Sub(from)
	pinned := slices.Clone(s.Shape)
	for i := range (pinsASide + 1) * (pinsASide + 1) {
		if x, y := i%(pinsASide+1), i/(pinsASide+1); x%pinsASide == 0 || y%pinsASide == 0 {
			pinned = append(pinned, from.Add(geometry.Point{X: span.X * float64(x) / pinsASide, Y: span.Y * float64(y) / pinsASide}))
		}
	}
	normalise := geometry.Turn(complex(1/size, 0), centre.Times(-1/size))
	s.knots, s.mesh = normalise.ApplyAll(pinned), NewWarp(pinned, Delaunay(pinned), s.Width, s.Height)
	n := len(s.knots) + 3
	system := mat.NewDense(n, n, nil)
	for i, p := range s.knots {
		row := system.RawRowView(i)
		s.fillBasis(row, p)
		row[i] = stiffness
		for k := n - 3; k < n; k++ {
			system.Set(k, i, row[k])
		}
	}
	s.solver.Factorize(system)
	for step := max(2, size/stepsToSize); s.xs == nil || len(s.xs)*len(s.ys)*n > maxBasis; step *= 1.2 {
		s.xs, s.ys = gridLines(s.Width, low.X, high.X, step), gridLines(s.Height, low.Y, high.Y, step)
	}
	s.basis = make([]float64, len(s.xs)*len(s.ys)*n)
	for node := range len(s.xs) * len(s.ys) {
		s.fillBasis(s.basis[node*n:][:n], normalise.Apply(geometry.Point{X: float64(s.xs[node%len(s.xs)]), Y: float64(s.ys[node/len(s.xs)])}))
	}
}

func gridLines(length int, low, high, step float64) []int {
	lines := []int{0}
	for at := 0; at < length; lines = append(lines, at) {
		at += int(step + max(0, low-float64(at), float64(at)-high)/10)
	}
	return lines
}

func (s *Smooth) fillBasis(row []float64, p geometry.Point) {
	for k, knot := range s.knots {
		d := p.Sub(knot)
		square := d.X*d.X + d.Y*d.Y
		row[k] = square * quickLog(square+1e-300)
	}
	copy(row[len(s.knots):], []float64{1, p.X, p.Y})
}

// field is how far each pixel of the canvas reaches for its colour.
type field struct {
	nodes     [2][]float32      // x and y on the grid
	remainder []geometry.Affine // in each triangle
	longest   float64
}

// solve is nil where the points are on the shape already.
func (s *Smooth) solve(points landmark.Set) *field {
	f := &field{}
	for i, p := range points {
		f.longest = max(f.longest, p.Distance(s.Shape[i]))
	}
	if f.longest < 1e-6 {
		return nil
	}
	s.prepare.Do(s.plan)
	n := len(s.knots) + 3
	moves, coefficients := mat.NewDense(n, 2, nil), new(mat.Dense)
	for i, p := range points {
		moves.SetRow(i, []float64{p.X - s.Shape[i].X, p.Y - s.Shape[i].Y})
	}
	_ = s.solver.SolveTo(coefficients, false, moves) // the stiffness and the pins keep it solvable
	columns := [2][]float64{mat.Col(nil, 0, coefficients), mat.Col(nil, 1, coefficients)}
	for row := range slices.Chunk(s.basis, n) {
		for axis, column := range columns {
			f.nodes[axis] = append(f.nodes[axis], float32(floats.Dot(row, column)))
		}
	}
	for _, t := range s.mesh.Triangles {
		var left landmark.Set
		for _, k := range t {
			left = append(left, geometry.Point{X: columns[0][k], Y: columns[1][k]}.Times(stiffness))
		}
		f.remainder = append(f.remainder, geometry.BestAffine(pick.At(s.mesh.Shape, t[:]), left))
	}
	return f
}

// Draw returns the face in the shape. into maps its photo onto the canvas, before the warp.
// Where the warp reaches past the photo's edge, it finds the photo mirrored. Without a warp the edge repeats there.
func (s *Smooth) Draw(f Face, into geometry.Affine) *photo.Image {
	return s.DrawPart(f, into, image.Rect(0, 0, s.Width, s.Height))
}

// DrawPart is Draw where only a part of the canvas is needed. The rest is black, and transparent if the face has alpha.
func (s *Smooth) DrawPart(f Face, into geometry.Affine, part image.Rectangle) *photo.Image {
	moves, toPhoto := s.solve(into.ApplyAll(f.Points)), into.Inverse()
	out := s.draw(f.Image.Filled(), moves, toPhoto, part)
	if f.Image.Alpha != nil {
		alpha := &photo.Image{Width: f.Image.Width, Height: f.Image.Height, Channels: 1, Pix: f.Image.Alpha}
		out.Alpha = s.draw(alpha, moves, toPhoto, part).Pix
	}
	return out
}

func (s *Smooth) draw(picture *photo.Image, moves *field, toPhoto geometry.Affine, part image.Rectangle) *photo.Image {
	margin := 3.0
	if moves != nil {
		margin += 2 * moves.longest
	}
	right, bottom := float64(s.Width)+margin, float64(s.Height)+margin
	sampler, toSampler := bicubic(picture, toPhoto.ApplyAll(landmark.Set{{X: -margin, Y: -margin}, {X: right, Y: -margin}, {X: -margin, Y: bottom}, {X: right, Y: bottom}}), toPhoto.Scale())
	defer sampler.Release()
	a, out := toPhoto.Then(toSampler), photo.New(s.Width, s.Height, picture.Channels)
	xs, ys := make([]float32, s.Width), make([]float32, s.Width)
	first := toSampler.Apply(geometry.Point{X: -0.5, Y: -0.5})
	last := toSampler.Apply(geometry.Point{X: float64(picture.Width) - 0.5, Y: float64(picture.Height) - 0.5})
	var spans []span
	if moves != nil {
		spans = s.mesh.spans
	}
	for len(spans) > 0 && spans[0].y < part.Min.Y {
		spans = spans[1:]
	}
	for y, line := part.Min.Y, 0; y < part.Max.Y; y++ {
		clear(xs)
		clear(ys)
		if moves != nil {
			for y >= s.ys[line+1] {
				line++
			}
			s.interpolate(xs, moves.nodes[0], line, y)
			s.interpolate(ys, moves.nodes[1], line, y)
		}
		for ; len(spans) > 0 && spans[0].y == y; spans = spans[1:] {
			r := moves.remainder[spans[0].triangle]
			at := r.Apply(geometry.Point{X: float64(spans[0].x), Y: float64(y)})
			for x := spans[0].x; x < spans[0].x+spans[0].length; x, at = x+1, at.Add(r.Across) {
				xs[x], ys[x] = xs[x]+float32(at.X), ys[x]+float32(at.Y)
			}
		}
		for x, across := 0, 0.0; x < len(xs); x, across = x+1, across+1 {
			p := a.Apply(geometry.Point{X: across + float64(xs[x]), Y: float64(y) + float64(ys[x])})
			xs[x], ys[x] = float32(p.X), float32(p.Y)
		}
		if moves != nil {
			mirrorInto(xs, float32(first.X), float32(last.X))
			mirrorInto(ys, float32(first.Y), float32(last.Y))
		}
		sampler.Sample(out.Pix[(y*s.Width+part.Min.X)*out.Channels:], xs[part.Min.X:part.Max.X], ys[part.Min.X:])
	}
	return out
}

// mirrorInto folds the places that lie past either end back inside.
func mirrorInto(places []float32, low, high float32) {
	for i, place := range places {
		if place < low {
			places[i] = 2*low - place
		} else if place > high {
			places[i] = 2*high - place
		}
	}
}

func (s *Smooth) interpolate(row, nodes []float32, line, y int) {
	above, below, share := nodes[line*len(s.xs):], nodes[(line+1)*len(s.xs):], float32(y-s.ys[line])/float32(s.ys[line+1]-s.ys[line])
	for k, end := range s.xs[1:] {
		value, next := above[k]+share*(below[k]-above[k]), above[k+1]+share*(below[k+1]-above[k+1])
		slope := (next - value) / float32(end-s.xs[k])
		for x := s.xs[k]; x < min(end, len(row)); x, value = x+1, value+slope {
			row[x] = value
		}
	}
}

// bicubic prepares the part of a picture around some points for samples that lie spacing pixels apart, and returns the map into it.
func bicubic(picture *photo.Image, around landmark.Set, spacing float64) (*photo.Bicubic, geometry.Affine) {
	source, toSource := picture.Filtered(around, spacing)
	low, high := geometry.Bounds(toSource.ApplyAll(around))
	sampler := photo.NewBicubic(source, image.Rect(int(low.X)-3, int(low.Y)-3, int(high.X)+4, int(high.Y)+4))
	return sampler, toSource.Then(geometry.Turn(1, sampler.Origin.Times(-1)))
}

// Moved draws the face on a new canvas, with no warp.
func (f Face) Moved(into geometry.Affine, width, height int) Face {
	points := into.ApplyAll(f.Points)
	return Face{NewSmooth(points, width, height).Draw(f, into), points}
}
