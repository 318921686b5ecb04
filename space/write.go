package space

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/faceband/faceband/internal/npz"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/likeness"
)

// FormatVersion is the version of the file format that Write uses.
const FormatVersion = 2

// storedDescription adds to the description what needs no array.
type storedDescription struct {
	Format        string `json:"format"`
	FormatVersion int    `json:"format_version"`
	Description
	TotalVariance  [2]float64      `json:"total_variance"`
	IdentityScores *[2]int         `json:"identity_scores"`
	Lines          []landmark.Line `json:"lines"`
}

const formatName = "faceband space"

// Write stores the space as a NumPy .npz file, which docs/space.md describes. Nothing in it tells who its people were.
func (s *Space) Write(w io.Writer) error {
	stored := storedDescription{Format: formatName, FormatVersion: FormatVersion, Description: s.Description, Lines: s.Layout.Lines}
	var corners []int32
	for _, t := range s.Frame.Triangles {
		corners = append(corners, int32(t[0]), int32(t[1]), int32(t[2]))
	}
	points := len(s.Layout.Mean)
	arrays := []npz.Array{
		npz.New("format_version", []int32{FormatVersion}, 1),
		npz.New("reference_shape", coordinatesOf(s.Layout.Mean), points, 2),
		npz.New("frame_shape", coordinatesOf(s.Frame.Shape), points, 2),
		npz.New("triangles", corners, len(corners)/3, 3),
		npz.New("texture_mask", s.Frame.Mask(), s.Frame.Height, s.Frame.Width),
	}
	arrays = append(arrays, s.Fitted.arrays()...)
	for _, part := range Parts {
		m := s.Models[part]
		stored.TotalVariance[part] = m.TotalVariance
		arrays = append(arrays,
			npz.New(part.String()+"_mean", m.Mean, len(m.Mean)),
			npz.New(part.String()+"_axes", slices.Concat(m.Axes...), len(m.Axes), len(m.Mean)),
			npz.New(part.String()+"_variance", m.Variances, len(m.Axes)),
			npz.New(part.String()+"_identity_share", m.IdentityShares, len(m.IdentityShares)))
	}
	if id := s.Identity; id != nil {
		size := len(id.Axes[0])
		stored.IdentityScores = &id.Scores
		arrays = append(arrays,
			npz.New("identity_axes", slices.Concat(id.Axes...), len(id.Axes), size),
			npz.New("identity_within", id.Within, size, size),
			npz.New("identity_total", id.Total, size, size))
	}
	description, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	return npz.Write(w, append(arrays, npz.New("description", description, len(description)))...)
}

func (f Fitted) arrays() []npz.Array {
	var photos, marks []uint8
	for _, photo := range f.photos {
		photos = append(photos, photo[:]...)
	}
	for _, mark := range f.marks {
		marks = append(append(marks, mark.face[:]...), mark.whole[:]...)
	}
	return []npz.Array{
		npz.New("photo_hashes", photos, len(f.photos), len(fingerprint{})),
		npz.New("photo_marks", marks, len(f.marks), 2, len(likeness.Mark{})),
		npz.New("mark_centre", f.centre[:], len(f.centre)),
	}
}
