package scored

import (
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/study"
)

// Attribute reads a column for the usable photos.
// It refuses a column of numbers with a few other entries, which as labels would mean something else.
func Attribute(c *collection.Collection, column string) (study.Attribute, error) {
	numbers, notNumbers := c.Numbers(column)
	if notNumbers == nil {
		return study.Attribute{Name: column, Numbers: pick.At(numbers, c.Usable())}, nil
	}
	cells, err := c.Column(column)
	if err != nil {
		return study.Attribute{}, err
	}
	var labels []string
	for _, i := range c.Usable() {
		labels = append(labels, labelOf(cells[i]))
	}
	if mostlyNumbers(labels) {
		return study.Attribute{}, notNumbers
	}
	return study.Attribute{Name: column, Labels: labels}, nil
}

// labelOf is empty for a missing value. "None" is a label, as in a column of glasses.
func labelOf(cell string) string {
	label := table.Key(cell)
	if table.Missing(cell) && label != "none" {
		return ""
	}
	return label
}

// mostlyNumbers reports whether over half of the different labels, and at least three, are numbers.
func mostlyNumbers(labels []string) bool {
	distinct := slices.Compact(slices.Sorted(slices.Values(labels)))
	numbers := 0
	for _, label := range distinct {
		if table.IsNumber(label) {
			numbers++
		}
	}
	return numbers > 2 && 2*numbers > len(distinct)
}
