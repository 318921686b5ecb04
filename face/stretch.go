package face

import (
	"math"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// Overstretched is a texture that is 255 where the warp stretches a face, and the other side of it has more pixels to give.
// It fades to 0 elsewhere. opposite has the place of each point's partner across the midline.
func (w *Warp) Overstretched(own, opposite landmark.Set) []uint8 {
	const (
		unseen, plain = 1.5, 2.1 // factors by which an area grows
		seam          = 0.06     // in sizes of the face
	)
	scale := math.Pow(landmark.Size(own)/landmark.Size(w.Shape), 2)
	levels := make([]uint8, len(w.Triangles))
	for k, t := range w.Triangles {
		has := max(t.area(own), 1e-9)
		wanted, offered := scale*t.area(w.Shape), -t.area(opposite) // a mirror image runs the other way round
		levels[k] = photo.Level(255 * geometry.Ramp(min(wanted, offered)/has, unseen, plain))
	}
	canvas := w.Face(w.byTriangle(levels))
	for i, level := range canvas.Image.Plane(0).Blurred(seam * landmark.Size(w.Shape)).Values {
		canvas.Image.Pix[i] = photo.Level(2 * level) // so that the seam lies outside what is stretched
	}
	return w.Texture(canvas)
}

// byTriangle is a texture in which each triangle has one level.
func (w *Warp) byTriangle(levels []uint8) []uint8 {
	texture := make([]uint8, 0, w.pixels)
	for _, s := range w.spans {
		for range s.length {
			texture = append(texture, levels[s.triangle])
		}
	}
	return texture
}

// area is negative where the triangle is folded over.
func (t Triangle) area(points landmark.Set) float64 {
	a, b := points[t[1]].Sub(points[t[0]]), points[t[2]].Sub(points[t[0]])
	return (a.X*b.Y - a.Y*b.X) / 2
}
