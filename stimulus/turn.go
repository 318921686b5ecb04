package stimulus

import (
	"image"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// Places among the mesh's points.
const (
	leftEar    = 234 // just before it
	rightEar   = 454
	leftPupil  = 468
	rightPupil = 473
)

// softEdge is the standard deviation by which a turned face fades out, in distances between the ears.
const softEdge = 0.004

// Head is a face that can be seen from other directions, as a laser scan can: one texture and one light serve all views.
// It turns about the middle between its ears, before a camera that stays where it is.
type Head struct {
	picture *photo.Image
	pose    landmark.Pose
	surface face.Surface
	points  []r3.Vec
	pupils  []r3.Vec
	pivot   r3.Vec
	width   float64
}

// NewHead gives a face the depths of its mesh. pose is the direction that it has in the photo.
func NewHead(f face.Face, layout *landmark.Layout, mesh landmark.Solid, pose landmark.Pose) *Head {
	h := &Head{
		picture: f.Image,
		pose:    pose,
		surface: face.NewSurface(mesh),
		pupils:  []r3.Vec{mesh.At(leftPupil), mesh.At(rightPupil)},
		pivot:   r3.Scale(0.5, r3.Add(mesh.At(leftEar), mesh.At(rightEar))),
		width:   r3.Norm(r3.Sub(mesh.At(leftEar), mesh.At(rightEar))),
	}
	h.surface = h.surface.Borrowing(face.NewSurface(otherSide(mesh)), pose.Yaw)
	if layout.IsBuiltIn() {
		solid := landmark.Solid{Points: f.Points, Depths: mesh.In(layout).Depths}
		for i := range f.Points {
			h.points = append(h.points, solid.At(i))
		}
		return h
	}
	for _, p := range f.Points {
		h.points = append(h.points, h.surface.Under(p))
	}
	return h
}

// otherSide gives each point of a mesh the place of its partner across the midline.
func otherSide(mesh landmark.Solid) landmark.Solid {
	layout, _ := landmark.Named("mesh478")
	partners, _ := layout.Partners()
	return landmark.Solid{Points: pick.At(mesh.Points, partners), Depths: pick.At(mesh.Depths, partners)}
}

// turning is the move that gives the head a pose.
func (h *Head) turning(to landmark.Pose) func(r3.Vec) r3.Vec {
	var turn r3.Mat
	turn.Mul(to.Rotation(), h.pose.Rotation().T())
	return func(v r3.Vec) r3.Vec { return r3.Add(h.pivot, turn.MulVec(r3.Sub(v, h.pivot))) }
}

func (h *Head) project(places []r3.Vec, pose landmark.Pose) (points landmark.Set) {
	move := h.turning(pose)
	for _, place := range places {
		moved := move(place)
		points = append(points, geometry.Point{X: moved.X, Y: moved.Y})
	}
	return points
}

// Pupils is where the pupils lie in a pose.
func (h *Head) Pupils(pose landmark.Pose) [2]geometry.Point {
	return [2]geometry.Point(h.project(h.pupils, pose))
}

// Seen draws the head in a pose, on a transparent canvas of the photo's size. Points that the turn hides keep their
// true places, behind the skin. whole is false if the canvas cuts off a part of the face.
func (h *Head) Seen(pose landmark.Pose) (f face.Face, whole bool) {
	moved := h.surface.Mapped(h.turning(pose))
	sigma := max(0.9, softEdge*h.width)
	canvas := photo.New(h.picture.Width, h.picture.Height, h.picture.Channels)
	canvas.Alpha = make([]uint8, canvas.Width*canvas.Height)
	bounds := moved.Bounds()
	if box := bounds.Inset(-int(4*sigma) - 1).Intersect(canvas.Bounds()); !box.Empty() {
		skin := h.surface.Render(h.picture, moved, box)
		fadeInward(skin, sigma)
		pasteWithAlpha(canvas, skin, box.Min)
	}
	return face.Face{Image: canvas, Points: h.project(h.points, pose)}, bounds.In(canvas.Bounds())
}

// fadeInward softens a picture's edge, and leaves transparent all that was.
func fadeInward(picture *photo.Image, sigma float64) {
	mask := photo.Image{Width: picture.Width, Height: picture.Height, Channels: 1, Pix: picture.Alpha}
	for i, blurred := range mask.Plane(0).Blurred(sigma).Values {
		picture.Alpha[i] = min(picture.Alpha[i], photo.Level(2*blurred-255))
	}
}

func pasteWithAlpha(canvas, part *photo.Image, at image.Point) {
	canvas.Paste(part, at.X, at.Y)
	for y := range part.Height {
		copy(canvas.Alpha[(at.Y+y)*canvas.Width+at.X:], part.Alpha[y*part.Width:][:part.Width])
	}
}
