package cutout

import (
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/photo"
)

// cutsTheHead reports whether the photo's edge passes where hair may be. The view repeats that edge in long streaks, which the
// network takes for a backdrop, and the hair that they start from with them.
func (v *view) cutsTheHead() bool {
	const reach = 0.95 // from the middle of the face, in its widths and heights
	centre, size := v.parts.Box()
	for _, direction := range geometry.Circle(32) {
		x, y := int(centre.X+reach*direction.X*size.X), int(centre.Y+reach*direction.Y*size.Y)
		inView := min(x, y) >= 0 && max(x, y) < side
		if inView && float64(y) < v.parts.Chin.Y && v.inPhoto[y*side+x] == 0 {
			return true
		}
	}
	return false
}

// onBackdrop is the view with the backdrop's mean colour past the photo's edge.
func (v *view) onBackdrop() *photo.Image {
	sums, total := colour{128, 128, 128}, float32(1)
	for i, person := range segment(v.picture).Values {
		if person < 0.02 && v.inPhoto[i] > 0 {
			for c, level := range v.guide.of(i) {
				sums[c] += level
			}
			total++
		}
	}
	framed := *v.picture
	framed.Alpha = v.inPhoto
	return framed.Over(photo.Level(sums[0]/total), photo.Level(sums[1]/total), photo.Level(sums[2]/total))
}

// extended carries values from just inside the photo's edge out past it, so that a person does not fade there.
func (v *view) extended(values photo.Plane, picture *photo.Image) photo.Plane {
	const depth = 3 // in the view's pixels
	inset := depth * v.toPhoto.Scale()
	fromPhoto := v.toPhoto.Inverse()
	return plane(func(i int) float32 {
		p := v.toPhoto.Apply(place(i))
		p.X = min(max(p.X, inset), float64(picture.Width-1)-inset)
		p.Y = min(max(p.Y, inset), float64(picture.Height-1)-inset)
		return values.At(fromPhoto.Apply(p))
	})
}
