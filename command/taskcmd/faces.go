package taskcmd

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/photo"
)

// faceValues is a number that participants gave each picture, such as its rating.
type faceValues struct {
	// column is its name in tables, and title in sentences and charts.
	column, title string
	decimals      int
	// lowest and highest are the values that it can take.
	lowest, highest float64
	// values has a row for each stimulus, and a column for each participant.
	values [][]float64
}

// addFaces writes each picture's mean, and shows them in order.
func (a *analysis) addFaces(f faceValues, output string) error {
	stimuli := a.task.Stimuli
	var estimates []estimate
	var means []float64
	var order []int
	for i, own := range f.values {
		estimates = append(estimates, estimateFrom(own))
		means = append(means, estimates[i].mean)
		if !math.IsNaN(means[i]) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(means[i], means[j]) })
	columns := []string{"photo", "person", "condition", f.column, "sd", "low", "high", "participants"}
	a.Folder.Table("faces.csv", columns, func(add table.AddRow) {
		for i, e := range estimates {
			add(stimuli[i].Photo, stimuli[i].Person, stimuli[i].Condition, e.mean, e.sd, e.Low, e.High, e.n)
		}
	})
	ends, err := a.endsOf(order, func(i int) string { return report.Decimal(means[i], f.decimals) })
	if err != nil {
		return err
	}
	series := report.Series{Colour: style.Blue, First: 1, NoLine: true}
	for _, i := range order {
		series.Values = append(series.Values, means[i])
		series.Low = append(series.Low, max(f.lowest, estimates[i].Low))
		series.High = append(series.High, min(f.highest, estimates[i].High))
	}
	chart := report.Lines{
		XLabel: "Pictures, from the lowest to the highest",
		YLabel: f.title,
		Series: []report.Series{series},
		Span:   []float64{f.lowest, f.highest},
	}
	lowest, highest := order[0], order[len(order)-1]
	finding := fmt.Sprintf("The pictures' means ran from %s (%s) to %s (%s). The file faces.csv has them all, and faceband study takes %s.",
		report.Decimal(means[lowest], f.decimals), stimuli[lowest].Photo,
		report.Decimal(means[highest], f.decimals), stimuli[highest].Photo, studyTable)
	a.addPart(part{findings: []string{finding}, title: "The pictures", lead: "faces", show: func(section *report.Section) {
		section.Chart("faces", "Each picture's mean", "The band is each mean's 95% interval over participants.", report.Row(chart))
		section.Sheet("lowest_and_highest", "The lowest and the highest", "The lowest are in the top row.",
			func() report.Sheet { return ends })
	}})
	return a.writeForStudy(output, f.column, means)
}

// endsOf has a row of the first pictures of an order, and a row of the last.
func (a *analysis) endsOf(order []int, label func(i int) string) (report.Sheet, error) {
	const (
		mostInARow = 6
		side       = 160
	)
	count := min(mostInARow, (len(order)+1)/2)
	sheet := make(report.Sheet, 2)
	for row, places := range [][]int{order[:count], order[len(order)-count:]} {
		for _, i := range places {
			s := a.task.Stimuli[i]
			data, err := photo.ReadFile(a.task.Path(s))
			if err != nil {
				return nil, err
			}
			picture, err := photo.Decode(data)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", a.task.Path(s), err)
			}
			tile := report.Tile{Image: report.Thumbnail(picture, side), Labels: []string{label(i), report.Shortened(s.Photo, 22)}}
			sheet[row] = append(sheet[row], tile)
		}
	}
	return sheet, nil
}
