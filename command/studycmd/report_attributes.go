package studycmd

import (
	"fmt"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

func (r *results) attributeSection(section *report.Section) {
	section.Text("Each column of the photos' table is predicted from each band, in people whom the regression has not seen. " +
		"Chance is .50 for an AUC and 0 for r. A star marks p < .05 after allowing for the search over all bands.")
	for _, part := range space.Parts {
		columns := []string{"Attribute", "Measure", "Photos"}
		for _, b := range r.predictions[0].Bands {
			if b.Part == part {
				columns = append(columns, b.String())
			}
		}
		table := section.Table(fmt.Sprintf("From bands of %s components. The same numbers are in attributes.csv.", part), columns...)
		for _, p := range r.predictions {
			table.Add(predictionRow(p, part)...)
		}
	}
}

func predictionRow(p *study.Prediction, part space.Part) []string {
	measure := p.Measure
	if measure == "auc" {
		measure = "AUC"
	}
	photos := prose.Number(p.Photos)
	if leftOut := p.Missing + p.Rare; leftOut > 0 {
		photos += fmt.Sprintf(" (%d left out)", leftOut)
	}
	cells := []string{p.Attribute, measure, photos}
	for _, b := range p.Bands {
		if b.Part != part {
			continue
		}
		cell := report.Correlation(b.Observed)
		if p.Measure == "auc" && b.Observed == 1 {
			cell = "at ceiling"
		}
		if b.PFamily < alpha && b.Observed > b.NullMean {
			cell += "*"
		}
		cells = append(cells, cell)
	}
	return cells
}

func (r *results) attributeMethods() string {
	text := fmt.Sprintf("Attributes were predicted by ridge regression from a band's standardised scores, in %d folds of whole people, "+
		"with the scores' summed variance as the penalty. A label was scored by AUC (the mean over labels, each against the rest) "+
		"and a number by Pearson's r, on all held-out predictions together. Each p comes from %d shuffles.",
		study.Folds, study.AttributeShuffles)
	for _, p := range r.predictions {
		if p.Missing > 0 {
			text += fmt.Sprintf(" %s was missing for %s.", prose.Capital(p.Attribute), prose.Count(p.Missing, "photo"))
		}
		if p.Rare > 0 {
			text += fmt.Sprintf(" We left out %s with a value of %s that under three people had.",
				prose.Count(p.Rare, "photo"), p.Attribute)
		}
	}
	return text
}
