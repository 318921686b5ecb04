package stimulus

import (
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// Preparation says how a face becomes the grey picture of Schwaninger et al. (2004). The zero value is the paper's way.
type Preparation struct {
	// Side is the picture's, in pixels. It defaults to StandardSide.
	Side int
	// AsIs takes a finished stimulus, which is only fitted into StandardSide.
	AsIs bool
	// ByHeight sizes the face by the distance between eyes and mouth, in place of that between the pupils.
	ByHeight bool
	// Margin widens the mask, as a share of the face's width.
	Margin float64
	// Framing is that of a turned head, or nil. Unless ByHeight is set, the head is then framed as its front view is, so
	// that it turns before a camera that stays where it is.
	Framing *Framing
}

// Prepare aligns a face, and makes all outside its outline transparent. It also returns where its parts then lie.
func (p Preparation) Prepare(f face.Face, parts landmark.Anatomy) (*photo.Image, landmark.Anatomy, error) {
	f.Image = f.Image.WithChannels(1)
	if p.AsIs {
		fitted, into := Fitted(f.Image)
		return fitted, parts.Mapped(into), nil
	}
	side := p.Side
	if side == 0 {
		side = StandardSide
	}
	// A turned head has its silhouette. Its outline lies behind the far cheek, and would cut that off.
	isCutOut := p.Framing != nil && f.Image.Alpha != nil && p.Margin == 0
	f, parts, err := p.standardise(f, parts, side)
	if err != nil {
		return nil, parts, err
	}
	if isCutOut {
		return f.Image, parts, nil
	}
	whole := WithForehead(parts, side)
	outline := grown(geometry.ClosedCurve(whole.Outline), whole, p.Margin-inset)
	return within(f, photo.Polygons(f.Image.Width, f.Image.Height, outline)).Image, parts, nil
}

func (p Preparation) standardise(f face.Face, parts landmark.Anatomy, side int) (face.Face, landmark.Anatomy, error) {
	switch {
	case p.ByHeight:
		return StandardiseByHeight(f, parts, side)
	case p.Framing != nil:
		return standardise(f, parts, side, p.Framing.Front(parts.Pupils))
	}
	return Standardise(f, parts, side)
}

// Alteration is a condition of the paper's old/new experiment. The zero value leaves a face intact.
type Alteration struct {
	Name      string
	Scrambled bool
	Blurred   bool
	Inverted  bool
}

// The paper's conditions.
var (
	Intact           = Alteration{Name: "intact"}
	Scrambled        = Alteration{Name: "scrambled", Scrambled: true}
	Blurred          = Alteration{Name: "blurred", Blurred: true}
	ScrambledBlurred = Alteration{Name: "scrambled_blurred", Scrambled: true, Blurred: true}
	Inverted         = Alteration{Name: "inverted", Inverted: true}
)

// Alterations lists them in the order of the tables.
var Alterations = []Alteration{Intact, Scrambled, Blurred, ScrambledBlurred, Inverted}

// Apply makes the condition's picture, on black, of a prepared face. sigma is the blur's, and soft the width over which
// the edges of scrambled parts fade, in pixels.
func (a Alteration) Apply(masked *photo.Image, moves []Move, sigma, soft float64) *photo.Image {
	f := face.Face{Image: masked}
	if a.Scrambled {
		f = Scramble(f, moves, soft)
	}
	f.Image = f.Image.Over(0)
	if a.Blurred {
		f = Blur(f, sigma)
	}
	if a.Inverted {
		f = Invert(f)
	}
	return f.Image
}
