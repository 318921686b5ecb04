package scored

import (
	"fmt"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/space"
)

// IsBuiltIn reports whether a space is the one that comes with the program.
func IsBuiltIn(s *space.Space) bool {
	builtIn, err := space.BuiltIn()
	return err == nil && s == builtIn
}

// Describe says in a sentence what a space was fitted to.
func Describe(s *space.Space) string {
	source := prose.Count(s.Description.Photos, "photo")
	if people := s.Description.People; people > 0 {
		source += " of " + prose.Count(people, "person")
	}
	if IsBuiltIn(s) {
		source += " in Labeled Faces in the Wild (Huang et al., 2007), mostly white men in news photos"
	}
	return fmt.Sprintf("The space has %d shape and %d texture components, fitted to %s.",
		s.Models[space.Shape].Components(), s.Models[space.Texture].Components(), source)
}

// Methods says how a space was made, for a paper.
func Methods(s *space.Space) string {
	d := s.Description
	aligned := "after generalised Procrustes alignment into the tangent space"
	if d.Align == space.AlignNone {
		aligned = "as they lay in the photo, without alignment"
	}
	levels := "grey"
	if d.Channels == 3 {
		levels = "RGB"
	}
	text := fmt.Sprintf("Shape was the coordinates of %d points (layout %s), %s. ", len(s.Layout.Mean), d.Layout, aligned)
	text += fmt.Sprintf("Texture was the %s levels, not normalised, of the %s inside the mean shape drawn %d pixels wide, "+
		"after a piecewise-affine warp. ", levels, prose.Count(s.Frame.Pixels(), "pixel"), d.Width)
	return text + "Each had its own principal components analysis (Andrews et al., 2023). " + Describe(s)
}
