package spacecmd

import (
	"fmt"
	"strings"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/scored"
	"github.com/faceband/faceband/space"
)

// varianceBands are the cumulative bands of Andrews et al. (2023) that a space has, and then all its components.
func varianceBands(s *space.Space) []space.Band {
	most := max(s.Models[space.Shape].Components(), s.Models[space.Texture].Components())
	var bands []space.Band
	for _, last := range []int{4, 8, 12, 16} {
		if last < most {
			bands = append(bands, space.Band{First: 1, Last: last})
		}
	}
	return append(bands, space.Band{First: 1, Last: most})
}

// summariseSpace adds a space's description and the variance of its bands.
func summariseSpace(summary *command.Summary, s *space.Space) {
	shape, texture := s.Models[space.Shape], s.Models[space.Texture]
	described := &command.SpaceSummary{
		Description:       s.Description,
		ShapeComponents:   shape.Components(),
		TextureComponents: texture.Components(),
	}
	if s.Identity != nil {
		described.IdentityAxes = len(s.Identity.Axes)
	}
	for _, band := range varianceBands(s) {
		described.Variance = append(described.Variance, command.BandVariance{
			First:   band.First,
			Last:    band.Last,
			Shape:   command.Number(shape.Share(band)),
			Texture: command.Number(texture.Share(band)),
		})
	}
	summary.Space = described
	summary.Findings = append(summary.Findings, scored.Describe(s), varianceText(s))
}

// varianceText is a small table in fixed columns.
func varianceText(s *space.Space) string {
	bands := varianceBands(s)
	var text strings.Builder
	text.WriteString("% of variance in")
	for _, band := range bands {
		fmt.Fprintf(&text, "%8v", band)
	}
	for _, part := range space.Parts {
		fmt.Fprintf(&text, "\n  %-14v", part)
		for _, band := range bands {
			fmt.Fprintf(&text, "%8.2f", 100*s.Models[part].Share(band))
		}
	}
	return text.String()
}
