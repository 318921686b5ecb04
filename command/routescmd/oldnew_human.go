package routescmd

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/table"
)

// humanRow is a d′ that people had, with its condition and group as they were labelled.
type humanRow struct {
	condition string
	group     string
	dPrime    float64
}

// humanResult is the rows that share a condition and a group.
type humanResult struct {
	condition string
	// title names the group in a legend.
	title   string
	dPrimes []float64
}

var dPrimeColumns = []string{"dprime", "d'", "d′", "d_prime", "d prime"}

var humanHeader = table.Header{
	Wanted: "the columns condition and dprime",
	Matches: func(cells []string) bool {
		return table.Find(cells, "condition") >= 0 && table.Find(cells, dPrimeColumns...) >= 0
	},
}

// underscores turns "scrambled and blurred" into scrambled_blurred.
var underscores = strings.NewReplacer(" and ", "_", " ", "_", "-", "_")

// readHuman reads the user's table of people's results, if there is one.
func (e *experiment) readHuman() error {
	path := e.options.Human
	if path == "" {
		return nil
	}
	t, err := table.Read(path, humanHeader)
	if err != nil {
		return err
	}
	dPrimes, err := t.Numbers(table.Find(t.Columns, dPrimeColumns...))
	if err != nil {
		return err
	}
	for k, row := range t.Rows {
		e.addHuman(humanRow{
			condition: underscores.Replace(t.Cell(row, "condition")),
			group:     t.Cell(row, "group", "familiarity"),
			dPrime:    dPrimes[k],
		})
	}
	if len(e.humanRows) == 0 {
		return fmt.Errorf("%s has no row with a dprime", path)
	}
	return e.RecordFiles(path)
}

// addHuman passes over a row without a d′.
func (e *experiment) addHuman(row humanRow) {
	if !math.IsNaN(row.dPrime) {
		e.humanRows = append(e.humanRows, row)
	}
}

// groupHuman puts the rows of each condition and group together, in the order in which they come.
func groupHuman(rows []humanRow, conditionOf func(label string) string) []humanResult {
	var results []humanResult
	for _, row := range rows {
		condition := conditionOf(row.condition)
		title := strings.TrimSuffix("People, "+table.Key(row.group), ", ")
		at := slices.IndexFunc(results, func(h humanResult) bool { return h.condition == condition && h.title == title })
		if at < 0 {
			at = len(results)
			results = append(results, humanResult{condition: condition, title: title})
		}
		results[at].dPrimes = append(results[at].dPrimes, row.dPrime)
	}
	return results
}
