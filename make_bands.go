package faceband

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/stimulus"
)

// MakeBandsOptions are the options of MakeBands.
type MakeBandsOptions struct {
	MakeOptions
	// Space is a space's file; empty is the built-in space.
	Space string `json:"space"`
	// Each entry of Remove and Keep is a condition: "none", a band such as "5-8", or bands joined by "+".
	Remove []string `json:"remove,omitempty"`
	Keep   []string `json:"keep,omitempty"`
	// Preset is experiment1 or experiment2, for the bands that Andrews et al. (2023) removed.
	Preset string `json:"preset,omitempty"`
	// Part is shape, texture or both (the default).
	Part string `json:"part,omitempty"`
	// KeepDetail alters the photo itself, at its own resolution, in place of rebuilding it from its scores.
	KeepDetail bool `json:"keep_detail,omitempty"`
	// Colour keeps a photo's colour with KeepDetail, even in a grey space.
	Colour bool `json:"colour,omitempty"`
	// FaceWidth is in pixels. Zero is 256 or the space's width, or with KeepDetail each photo's own.
	FaceWidth int `json:"face_width,omitempty"`
}

var (
	bandPresets = map[string][]string{"experiment1": {"none", "1-4", "1-8", "1-12"}, "experiment2": {"none", "1-4", "5-8", "9-12", "13-16"}}
	// table1 has the per cent of shape and texture variance in Table 1 of Andrews et al. (2023).
	table1 = map[string][2]float64{"1-4": {96.55, 63.67}, "1-8": {98.48, 73.05}, "1-12": {99.15, 77.81}, "5-8": {1.93, 9.38}, "9-12": {0.67, 4.76}, "13-16": {0.31, 2.62}}
)

// bandCondition sets some components to zero: those in its bands or, with keep, all others.
type bandCondition struct {
	text  string
	bands []space.Band
	keep  bool
}

func (b bandCondition) zeroes(k int) bool {
	return b.keep != slices.ContainsFunc(b.bands, func(band space.Band) bool { return band.First <= k+1 && k+1 <= band.Last })
}

func (b bandCondition) label() string {
	if b.keep {
		return "keep_" + b.text
	}
	return "remove_" + b.text
}

func (o MakeBandsOptions) conditions() (conditions []bandCondition, err error) {
	preset, known := bandPresets[o.Preset]
	if !known && o.Preset != "" {
		return nil, errors.New("--preset must be experiment1 or experiment2")
	}
	for k, text := range slices.Concat(preset, o.Remove, o.Keep) {
		c := bandCondition{text: strings.ToLower(strings.TrimSpace(text)), keep: k >= len(preset)+len(o.Remove)}
		for item := range strings.SplitSeq(c.text, "+") {
			first, last, isRange := strings.Cut(item, "-")
			if !isRange {
				last = first
			}
			var band space.Band
			band.First, _ = strconv.Atoi(first)
			if band.Last, _ = strconv.Atoi(last); c.text != "none" && (band.First < 1 || band.Last < band.First) {
				return nil, fmt.Errorf("%q is no band; write none, 3, 5-8 or 1-4+9-12, counting from 1", text)
			}
			c.bands = append(c.bands, band)
		}
		if !slices.ContainsFunc(conditions, func(other bandCondition) bool { return other.label() == c.label() }) {
			conditions = append(conditions, c)
		}
	}
	switch {
	case len(conditions) == 0 || len(conditions) > maxVariants:
		err = errors.New("say which bands: --remove none,1-4,5-8, --keep 5-16, or --preset experiment1")
	case !slices.Contains([]string{"both", "shape", "texture"}, o.Part):
		err = errors.New("--part must be shape, texture or both")
	case o.FaceWidth != 0 && (o.FaceWidth < 16 || o.FaceWidth > maxFaceWidth):
		err = fmt.Errorf("--face-width must be from 16 to %d", maxFaceWidth)
	}
	return conditions, err
}

const maxFaceWidth = 3000

func (o MakeBandsOptions) alters(part space.Part) bool {
	return o.Part == "both" || o.Part == part.String()
}

// MakeBands rebuilds each face with bands of components set to zero.
func MakeBands(ctx context.Context, o MakeBandsOptions) (Summary, error) {
	o.Part = cmp.Or(o.Part, "both")
	conditions, err := o.conditions()
	if err != nil {
		return Summary{}, usageError{err}
	}
	return making(ctx, "bands", o.MakeOptions, o, func(m *maker) error {
		s, err := m.openSpace(o.Space)
		if err != nil {
			return err
		}
		if o.Colour && s.Description.Channels == 1 && !o.KeepDetail {
			return errors.New("a grey space cannot rebuild colour; add --keep-detail, or give a --space from space fit --colour")
		}
		shares, err := o.describe(m, s, conditions)
		if err == nil {
			err = m.open(ctx, s.Layout)
		}
		if err != nil {
			return err
		}
		m.variants, m.background = len(conditions), "grey"
		m.factors = []string{"removed", "kept", "bands_of", "shape_variance_removed", "texture_variance_removed", "score_error"}
		return m.each(ctx, func(i int, f face.Face) error {
			if err := checkWhole(m.c, i); err != nil {
				return unusable(err)
			}
			projection, err := s.Project(f)
			flag := sync.OnceFunc(func() {
				m.c.Photos[i].Flag("its stimuli do not quite have the wanted scores (see score_error); its head may be turned too far")
			})
			for k := 0; err == nil && k < len(conditions); k++ {
				made, miss, err := o.draw(s, f, projection.Scores, conditions[k])
				if err != nil {
					return unusable(err)
				}
				if miss > bandTolerance {
					flag()
				}
				texts := map[bool]string{conditions[k].keep: conditions[k].text}
				if err := m.save(i, k, conditions[k].label(), made, texts[false], texts[true], o.Part, shares[k][space.Shape], shares[k][space.Texture], float32(miss)); err != nil {
					return err
				}
			}
			return unusable(err)
		})
	})
}

// bandTolerance is the score error past which a photo is flagged. A turned head hides part of its own texture, so no picture can have all of it.
const bandTolerance = 0.2

// draw also returns how far the picture's own texture scores are from those that it was drawn with, in standard
// deviations: the largest among the components that were set to zero, or the root mean square over the others.
func (o MakeBandsOptions) draw(s *space.Space, f face.Face, scores space.Scores, c bandCondition) (made stimulus.Made, miss float64, err error) {
	var wanted, change space.Scores
	for _, part := range space.Parts {
		wanted[part], change[part] = slices.Clone(scores[part]), make([]float32, len(scores[part]))
		for k, score := range scores[part] {
			if o.alters(part) && c.zeroes(k) {
				wanted[part][k], change[part][k] = 0, -score
			}
		}
	}
	if !o.Colour {
		f.Image = f.Image.WithChannels(s.Description.Channels)
	}
	if !o.KeepDetail {
		made.Face, made.Clipped = s.Draw(wanted, s.Canvas(cmp.Or(o.FaceWidth, max(256, s.Description.Width))))
	} else if made.Face, made.Clipped, err = s.Alter(f, change, s.Canvas(cmp.Or(o.FaceWidth, min(maxFaceWidth, int(math.Round(s.FaceWidth(f.Points))))))); err != nil {
		return made, 0, err
	}
	seen, err := s.Project(face.Face{Image: made.Image.Over(128), Points: made.Points})
	var squares, others float64
	for k, score := range seen.Scores[space.Texture] {
		if z := float64((score - wanted[space.Texture][k]) / s.Models[space.Texture].SD(k)); wanted[space.Texture][k] == 0 {
			miss = max(miss, math.Abs(z))
		} else {
			squares, others = squares+z*z, others+1
		}
	}
	return made, max(miss, math.Sqrt(squares/max(1, others))), err
}

// describe returns the share of each part's variance that each condition removes, and puts them among the findings.
func (o MakeBandsOptions) describe(m *maker, s *space.Space, conditions []bandCondition) (shares [][2]float64, err error) {
	lines := []string{"% of variance removed      shape  texture   Table 1 of Andrews et al. (2023)"}
	for _, c := range conditions {
		var share [2]float64
		for _, part := range space.Parts {
			model := s.Models[part]
			if slices.ContainsFunc(c.bands, func(b space.Band) bool { return b.Last > model.Components() }) && o.alters(part) {
				return nil, fmt.Errorf("the band %s reaches past the space's %s; choose a lower band, or fit a space with more --components", c.text, prose.Count(model.Components(), part.String()+" component"))
			}
			for k := range model.Components() {
				if o.alters(part) && c.zeroes(k) {
					share[part] += model.Share(space.Band{First: k + 1, Last: k + 1})
				}
			}
		}
		line := fmt.Sprintf("  %-22s%8.2f %8.2f", c.label(), 100*share[space.Shape], 100*share[space.Texture])
		if paper, has := table1[c.text]; has && !c.keep {
			line += fmt.Sprintf("   %6.2f %6.2f", paper[space.Shape], paper[space.Texture])
		}
		shares, lines = append(shares, share), append(lines, line)
	}
	m.Findings = append(m.Findings, strings.Join(lines, "\n"))
	return shares, nil
}

// MakePeopleOptions are the options of MakePeople. A count that is zero takes its default.
type MakePeopleOptions struct {
	Run
	// Space is a space's file; empty is the built-in space.
	Space      string `json:"space"`
	People     int    `json:"people"`     // 20
	Photos     int    `json:"photos"`     // of each person: 8
	FaceWidth  int    `json:"face_width"` // in pixels: the space's width
	Background string `json:"background,omitempty"`
}

// MakePeople draws fictional people, who vary between and within themselves as the space's people did.
func MakePeople(ctx context.Context, o MakePeopleOptions) (Summary, error) {
	o.People, o.Photos = cmp.Or(o.People, demoPeople), cmp.Or(o.Photos, demoPhotosEach)
	if min(o.People, o.Photos) < 1 || o.People > collection.MaxPhotos/o.Photos || o.FaceWidth != 0 && (o.FaceWidth < 16 || o.FaceWidth > maxFaceWidth) {
		return Summary{}, usage("--people and --photos must give from 1 to %s, and --face-width must be from 16 to %d", prose.Count(collection.MaxPhotos, "photo"), maxFaceWidth)
	}
	return making(ctx, "people", MakeOptions{Run: o.Run, Background: o.Background}, o, func(m *maker) error {
		s, err := m.openSpace(o.Space)
		if err != nil {
			return err
		}
		draw, err := fictional(s, o.Seed, o.Photos)
		if err != nil {
			return err
		}
		m.c = &collection.Collection{Layout: s.Layout, Photos: make([]collection.Photo, o.People*o.Photos)}
		canvas := s.Canvas(cmp.Or(o.FaceWidth, s.Description.Width))
		canvas.Width = canvas.Height
		background, _ := parseColour(cmp.Or(o.Background, "grey"))
		return m.Pool.Each(ctx, "Drawing people", len(m.c.Photos), func(i int) error {
			p, made := &m.c.Photos[i], stimulus.Made{}
			p.Person = fmt.Sprintf("fictional%0*d", max(2, len(strconv.Itoa(o.People))), i/o.Photos+1)
			name := fmt.Sprintf("%s/%0*d", p.Person, len(strconv.Itoa(o.Photos)), i%o.Photos+1)
			if made.Face, made.Clipped = s.Draw(draw(i), canvas); background != nil { // as ordinary photos, without masks
				made.Image = made.Image.Over(background...)
			}
			p.Name = name + ".png"
			return m.saveAs(stimulusRow{from: i, name: name, condition: "original"}, made)
		})
	})
}

// fictional returns the way to the scores of photo i, where each person has so many photos in turn.
func fictional(s *space.Space, seed uint64, each int) (func(i int) space.Scores, error) {
	if s.Identity == nil {
		return nil, errors.New("the space does not know how people vary; fit it to named people with several photos each")
	}
	population, err := s.Population()
	return func(i int) space.Scores {
		return population.Photo(population.Person(stats.Random(seed, "person", i/each)), stats.Random(seed, "photo", i))
	}, err
}
