package routescmd

import (
	"context"
	"image"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/routes"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/stimulus"
	"github.com/faceband/faceband/study"
)

// claims is what bears on the paper's claims apart from recognition.
type claims struct {
	// parts is nil for finished stimuli, whose parts are not known.
	parts []partCount
	// inPlace is the share of matches with the scrambled face that land where their part put them.
	inPlace float64
	// On each route: the mean matches between two people, and how well that count tells faces from non-faces.
	betweenPeople [2]float64
	nonFaceAUC    [2]float64
	strangers     pair
}

// partCount is a facial part's component features, and their matches with the scrambled face, on average for a face.
type partCount struct {
	name     string
	features float64
	matches  float64
}

// elsewhere stands for all of a face that is in none of its parts.
const elsewhere = "elsewhere"

// countParts finds where the matches between each learnt face and its own scrambled version fall.
func (e *experiment) countParts(ctx context.Context) error {
	probes, _, err := e.probes(ctx, func(p person) *photo.Image { return e.alter(p.learnt, stimulus.Scrambled, 0) })
	if err != nil {
		return err
	}
	names := append(slices.Compact(slices.Clone(stimulus.PartNames[:])), elsewhere) // the two of a pair share a name
	for _, name := range names {
		e.parts = append(e.parts, partCount{name: name})
	}
	matcher := routes.Matcher{Settings: e.options.Model}
	shift := image.Pt(e.options.Shift, e.options.Shift)
	share := 1 / float64(len(e.people))
	var inPlace, all float64
	for k, p := range e.people {
		boxes := stimulus.PartBoxes(*p.learnt.parts, stimulus.StandardSide)
		countAt := func(at image.Point) *partCount { return &e.parts[slices.Index(names, partAt(boxes[:], at))] }
		points := p.learnt.features[routes.Component].Points
		for _, at := range points {
			countAt(at).features += share
		}
		moves := e.moves(p.learnt)
		for _, m := range matcher.Match(p.learnt.features, probes[k], routes.Component) {
			from := points[m.A]
			to := probes[k][routes.Component].Points[m.B].Sub(shift)
			countAt(from).matches += share
			all++
			if movedWithItsPart(from, to, moves) {
				inPlace++
			}
		}
	}
	e.inPlace = inPlace / all
	return nil
}

// partAt names the part whose box holds a point.
func partAt(boxes []image.Rectangle, at image.Point) string {
	if part := slices.IndexFunc(boxes, at.In); part >= 0 {
		return stimulus.PartNames[part]
	}
	return elsewhere
}

// inPlaceTolerance is in pixels.
const inPlaceTolerance = 2

// movedWithItsPart reports whether one of the moves takes a point to the other.
func movedWithItsPart(from, to image.Point, moves []stimulus.Move) bool {
	return slices.ContainsFunc(moves, func(move stimulus.Move) bool {
		miss := from.Add(move.By).Sub(to)
		inPart := to.In(move.From.Add(move.By).Inset(-inPlaceTolerance))
		return inPart && miss.X*miss.X+miss.Y*miss.Y <= inPlaceTolerance*inPlaceTolerance
	})
}

// compareStrangers measures what different people's faces share, and whether that tells faces from non-faces.
func (e *experiment) compareStrangers(ctx context.Context) error {
	findNonFaces := e.readNonFaces
	if e.options.NonFaces == "" {
		findNonFaces = e.drawClouds
	}
	nonFaces, err := findNonFaces(ctx)
	if err != nil {
		return err
	}
	var faces []*routes.Features
	var units []routes.Unit
	for _, p := range e.people {
		faces = append(faces, p.learnt.features)
		units = append(units, routes.Unit{p.learnt.features})
	}
	activations, err := study.Activate(ctx, e.Pool, e.options.Model, units, slices.Concat(faces, nonFaces), nil)
	if err != nil {
		return err
	}
	for _, route := range routes.Routes {
		means := meansOverOthers(activations, route)
		ofFaces, ofNonFaces := means[:len(faces)], means[len(faces):]
		e.betweenPeople[route] = stat.Mean(ofFaces, nil)
		e.nonFaceAUC[route] = stats.AUC(ofFaces, ofNonFaces)
	}
	e.strangers = pair{a: e.people[0].learnt.seen(), b: e.people[1].learnt.seen()}
	return nil
}

// meansOverOthers gives each probe's mean count of matches. A face is not compared with itself, nor clouds with the
// face whose outline they have.
func meansOverOthers(activations study.Activations, route routes.Route) []float64 {
	means := make([]float64, len(activations))
	for probe, row := range activations {
		people := len(row)
		for other, counts := range row {
			if other != probe%people {
				means[probe] += float64(counts[route]) / float64(people-1)
			}
		}
	}
	return means
}

// drawClouds fills each learnt face's outline with noise, and returns the features of those.
func (e *experiment) drawClouds(ctx context.Context) ([]*routes.Features, error) {
	features := make([]*routes.Features, len(e.people))
	err := e.Pool.Each(ctx, "", len(features), func(p int) error {
		clouds := stimulus.Noise(withOutline(e.people[p].learnt.masked), stats.Random(e.Seed, "clouds", p))
		features[p] = e.options.Model.Extract(clouds.Over(0))
		return nil
	})
	return features, err
}

// withOutline takes all that is not black for the face, in a grey picture that has no mask.
func withOutline(picture *photo.Image) *photo.Image {
	if picture.Alpha != nil {
		return picture
	}
	masked := *picture
	masked.Alpha = make([]uint8, len(masked.Pix))
	for i, level := range masked.Pix {
		masked.Alpha[i] = 255 * min(1, level)
	}
	return &masked
}

func (e *experiment) readNonFaces(ctx context.Context) ([]*routes.Features, error) {
	o := e.options.RoutesOptions
	o.Options = collection.Options{Paths: []string{e.options.NonFaces}, Points: collection.AutomaticPoints}
	o.AsIs = true
	c, err := o.open()
	if err != nil {
		return nil, option.Errorf("{non-faces}: %w", err)
	}
	inputs, err := o.read(ctx, c)
	if err != nil {
		return nil, option.Errorf("{non-faces}: %w", err)
	}
	for _, p := range c.WithStatus(collection.Skipped) {
		e.Skipped = append(e.Skipped, p.Path+": "+p.Note())
	}
	return featuresAt(inputs, c.Usable()), nil
}
