package makecmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/space"
)

// bandPresets has the bands that Andrews et al. (2023) removed.
var bandPresets = map[string][]string{
	"experiment1": {"none", "1-4", "1-8", "1-12"},
	"experiment2": {"none", "1-4", "5-8", "9-12", "13-16"},
}

// paperShares has the per cent of shape and of texture variance in their Table 1.
var paperShares = map[string][2]float64{
	"1-4":   {96.55, 63.67},
	"1-8":   {98.48, 73.05},
	"1-12":  {99.15, 77.81},
	"5-8":   {1.93, 9.38},
	"9-12":  {0.67, 4.76},
	"13-16": {0.31, 2.62},
}

// bandCondition sets some components of some parts to zero: those in its bands or, with keep, all others.
type bandCondition struct {
	text  string
	bands space.Bands
	keep  bool
	parts []space.Part
	// shares has the share of each part's variance that is removed, once the condition is weighed.
	shares [2]float64
}

// conditions lists each once, those of the preset first.
func (o BandsOptions) conditions() ([]bandCondition, error) {
	removed := slices.Concat(bandPresets[o.Preset], o.Remove)
	texts := slices.Concat(removed, o.Keep)
	switch {
	case len(texts) == 0:
		return nil, option.Errorf("say which bands: {remove none,1-4,5-8}, {keep 5-16}, or {preset experiment1}")
	case len(texts) > maxVariants:
		return nil, fmt.Errorf("give at most %d conditions", maxVariants)
	}
	var conditions []bandCondition
	for k, text := range texts {
		bands, err := space.ParseBands(text)
		if err != nil {
			return nil, err
		}
		c := bandCondition{text: strings.ToLower(strings.TrimSpace(text)), bands: bands, keep: k >= len(removed), parts: o.parts()}
		if !slices.ContainsFunc(conditions, func(other bandCondition) bool { return other.label() == c.label() }) {
			conditions = append(conditions, c)
		}
	}
	return conditions, nil
}

func (o BandsOptions) parts() []space.Part {
	for _, part := range space.Parts {
		if o.Part == part.String() {
			return []space.Part{part}
		}
	}
	return space.Parts[:]
}

func (c bandCondition) verb() string {
	if c.keep {
		return "keep"
	}
	return "remove"
}

func (c bandCondition) label() string { return c.verb() + "_" + c.text }

func (c bandCondition) isIntact() bool { return !c.keep && len(c.bands) == 0 }

// zeroes takes a component's place, from 0.
func (c bandCondition) zeroes(k int) bool { return c.keep != c.bands.Hold(k+1) }

// removes reports whether the condition sets a component to zero.
func (c bandCondition) removes(part space.Part, k int) bool {
	return slices.Contains(c.parts, part) && c.zeroes(k)
}

// apply returns the scores that a face has in the condition.
func (c bandCondition) apply(own space.Scores) (wanted space.Scores) {
	for _, part := range space.Parts {
		wanted[part] = slices.Clone(own[part])
		for k := range own[part] {
			if c.removes(part, k) {
				wanted[part][k] = 0
			}
		}
	}
	return wanted
}

// weigh sets shares, and refuses bands that a space does not have.
func (c *bandCondition) weigh(s *space.Space) error {
	for _, part := range c.parts {
		model := s.Models[part]
		if c.bands.Last() > model.Components() {
			return fmt.Errorf("the band %s reaches past the space's %s; choose a lower band, or fit a space with more components",
				c.text, prose.Count(model.Components(), part.String()+" component"))
		}
		for k := range model.Components() {
			if c.zeroes(k) {
				c.shares[part] += model.Share(space.Band{First: k + 1, Last: k + 1})
			}
		}
	}
	return nil
}

// varianceTable sets what each condition removes beside the paper's figures.
func varianceTable(conditions []bandCondition) string {
	lines := []string{"% of variance removed      shape  texture   Table 1 of Andrews et al. (2023)"}
	for _, c := range conditions {
		line := fmt.Sprintf("  %-22s%8.2f %8.2f", c.label(), 100*c.shares[space.Shape], 100*c.shares[space.Texture])
		if paper, has := paperShares[c.text]; has && !c.keep {
			line += fmt.Sprintf("   %6.2f %6.2f", paper[space.Shape], paper[space.Texture])
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
