package studycmd

import (
	"fmt"
	"math"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/scored"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

func (r *results) sweepSection(section *report.Section) {
	section.Text("Two photos are compared by correlating their scores on the components. " +
		"d′ says how well that tells two photos of one person from photos of two people: " +
		"0 is chance, and 1 means that a same-person pair is the more alike 76%% of the time. " +
		"The sweep repeats this with more and more of the early components left out.")
	caption := fmt.Sprintf("Higher is better, and 0 is chance. Shading: %s. As figure 3 of Andrews et al. (2023).", r.intervalLabel())
	if r.judge.General {
		caption += " A curve's peak flatters itself; the cross-validated cut is what to expect of other people."
	}
	section.Chart("sweep", "Sensitivity to identity as early components are removed", caption, r.sweepFigure())
	r.addModelTable(section)
	if r.judge.General {
		shape, texture := r.space.Parts[space.Shape].Cut.Middle, r.space.Parts[space.Texture].Cut.Middle
		section.Text("The peak of a curve flatters itself, so the cross-validated rows were scored on people "+
			"who had no part in choosing the cut. "+
			"Most halves of the people (80%%) chose to remove %d to %d shape components and %d to %d texture components.",
			shape[0], shape[1], texture[0], texture[1])
	}
}

func (r *results) sweepFigure() report.Figure {
	var panels []report.Lines
	for _, part := range space.Parts {
		result := &r.space.Parts[part]
		sweep := estimateSeries(result.Sweep)
		sweep.Label = removedLabel
		sweep.Colour = scored.PartColours[part]
		control := report.Level{
			Label:  "Control: all components, equal weights",
			Colour: style.Grey,
			Dashes: report.Dashed,
			Value:  result.Whitened.DPrime,
		}
		levels := []report.Level{control}
		if result.Cut.Source == study.CrossValidated {
			cut := report.Level{Label: "Cross-validated cut", Colour: sweep.Colour, Dashes: report.Dotted, Value: result.Cut.DPrime}
			levels = append(levels, cut)
		}
		panels = append(panels, report.Lines{
			Title:  prose.Capital(part.String()),
			XLabel: removedLabel,
			YLabel: sensitivityLabel,
			Series: []report.Series{sweep},
			Levels: levels,
		})
	}
	return report.OnOneScale(panels...)
}

func (r *results) addModelTable(section *report.Section) {
	table := section.Table("The same numbers are in models.csv.", "Model", "What is correlated", "AUC", "d′", r.intervalLabel())
	for _, m := range r.models() {
		interval := twoDecimals(m.Low) + " to " + twoDecimals(m.High)
		if math.IsInf(m.High, 1) {
			interval = "at least " + twoDecimals(m.Low)
		}
		if math.IsNaN(m.Low) {
			interval = "none"
		}
		if r.judge.General && !m.general {
			interval += thesePeopleOnly
		}
		table.Add(m.name, m.meaning, report.AUC(m.AUC), bareDPrime(m.DPrime, m.AtCeiling()), interval)
	}
}

func (r *results) bandSection(section *report.Section) {
	section.Text("Each band of components is tried alone, and then left out. Wider bands hold more scores, so compare bands of one width.")
	shape, texture := r.space.Parts[space.Shape].Sweep[0], r.space.Parts[space.Texture].Sweep[0]
	caption := fmt.Sprintf("d′ by band. With every component it is %s for shape and %s for texture.",
		bareDPrime(shape.DPrime, shape.AtCeiling()), bareDPrime(texture.DPrime, texture.AtCeiling()))
	table := section.Table(caption, "Part", "Components", "% of the space's variance", "d′ from the band alone", "d′ without the band")
	for _, part := range space.Parts {
		for _, b := range r.space.Parts[part].Bands {
			share := r.photos.Space.Models[part].Share(b.Band)
			table.Add(prose.Capital(part.String()), b.String(), twoDecimals(100*share),
				bareDPrime(b.Only, b.OnlyAtCeiling), bareDPrime(b.Without, b.WithoutAtCeiling))
		}
	}
	scored.AddShareChart(section, r.photos.Space, r.identityShares(), "the people in this study")
}

func (r *results) similaritySection(section *report.Section) {
	if len(r.matrices) == 0 {
		section.Text("One photo has nothing to be compared with.")
		return
	}
	caption := "Each cell is the correlation of two photos' scores; lighter is more alike."
	if r.design.People > 1 {
		caption += " Each person's photos lie together, so identity shows as light squares along the diagonal."
	}
	if len(r.photos.Names) > report.MatrixCells {
		caption += " Neighbouring photos are averaged into one cell."
	}
	section.Chart("similarity", "How alike each pair of photos is", caption, report.Matrices(2, r.matrices...))
}

func (r *results) rebuiltSection(section *report.Section) {
	caption := r.example.name + ", with each band set to zero in both shape and texture, as in figure 1 of Andrews et al. (2023)."
	section.Sheet("bands_removed", "One photo, rebuilt from its scores", caption, func() report.Sheet {
		return r.example.rebuilt(r.photos.Space)
	})
}

// rebuilt shows the photo beside its rebuilt face, whole and without each of the paper's bands.
func (e example) rebuilt(s *space.Space) report.Sheet {
	canvas := s.Canvas(128)
	whole := s.Render(e.scores, canvas)
	toPhoto := geometry.Similarity(whole.Points, e.face.Points)
	original := e.face.Image.Opaque().Resample(canvas.Width, canvas.Height, toPhoto)
	without := func(first, last int) report.Tile {
		band := space.Band{First: first, Last: last}
		return report.Tile{Image: s.Render(s.Without(e.scores, band), canvas).Image, Labels: []string{band.String() + " removed"}}
	}
	return report.Sheet{
		{{Image: original, Labels: []string{"The photo"}}, without(1, 4), without(1, 8), without(1, 12)},
		{{Image: whole.Image, Labels: []string{"None removed"}}, without(5, 8), without(9, 12), without(13, 16)},
	}
}
