package statscmd

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/faceband/faceband/internal/raw"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
)

// conditionColumns finds a wide table's columns of numbers, and refuses one that seems to describe the subjects.
func (r *reader) conditionColumns() ([]int, error) {
	t := r.table
	if err := r.checkWide(); err != nil {
		return nil, err
	}
	var columns []int
	for at, name := range t.Columns {
		if at != r.subjectAt && !slices.Contains(r.groupsAt, at) && name != "" && !isText(t, at) {
			columns = append(columns, at)
		}
	}
	if len(columns) == 0 {
		return nil, fmt.Errorf("%s has no column of numbers", t.Path)
	}
	odd := absent
	var likely []string
	for _, at := range columns {
		if !isRising(t, at) && !raw.DescribesPeople(t.Columns[at]) && !isCode(t, at, columns) {
			if slices.ContainsFunc(t.Cells(at), table.IsNumber) {
				likely = append(likely, t.Columns[at])
			}
		} else if odd == absent {
			odd = at
		}
	}
	if odd == absent {
		return columns, nil
	}
	err := option.Errorf("%s: the column %q does not look like a condition; list the conditions with {columns} %s",
		t.Path, t.Columns[odd], asTyped(likely))
	switch {
	case hasFewValues(t, odd) && len(r.groupsAt) == 0:
		return nil, option.Errorf("%w, or compare its groups with {between} %s", err, raw.Quoted(t.Columns[odd]))
	case r.subjectAt == absent && isRising(t, odd):
		return nil, option.Errorf("%w, or give {subject} %s", err, raw.Quoted(t.Columns[odd]))
	}
	return nil, err
}

// asTyped lists columns as the option takes them. Of many, it only shows how.
func asTyped(columns []string) string {
	const mostListed = 12
	if len(columns) == 0 || len(columns) > mostListed {
		return "A,B,C"
	}
	return raw.Quoted(strings.Join(columns, ","))
}

// checkWide refuses a table in which a subject has several rows.
func (r *reader) checkWide() error {
	if r.subjectAt == absent {
		return nil
	}
	ids := table.Levels{AsIDs: true}
	for k, row := range r.table.Rows {
		if row.Cells[r.subjectAt] == "" {
			return nil
		}
		if ids.Of(row.Cells[r.subjectAt]) < k {
			return r.secondRow(row)
		}
	}
	return nil
}

var errSecondRow = option.Errorf("has two rows, but without {value} the table is read as wide, with one for each")

func (r *reader) secondRow(row table.Row) error {
	const format = "the subject %s %w; " +
		"if it has a row for each trial, name its column of numbers with {value} and that of conditions with {within}"
	return r.table.Errorf(row, "%w", option.Errorf(format, row.Cells[r.subjectAt], errSecondRow))
}

// isText reports whether a column has words and no number, as remarks do.
func isText(t *table.Table, at int) bool {
	hasDigit := func(cell string) bool { return strings.ContainsAny(cell, "0123456789") }
	isFilled := func(cell string) bool { return !table.Missing(cell) }
	return !slices.ContainsFunc(t.Cells(at), hasDigit) && slices.ContainsFunc(t.Cells(at), isFilled)
}

// fewestRows are needed to tell a pattern from chance.
const fewestRows = 4

// isRising reports whether a column has whole numbers that rise from row to row, as ids do.
func isRising(t *table.Table, at int) bool {
	before := 0
	for r, row := range t.Rows {
		id, err := strconv.Atoi(row.Cells[at])
		if err != nil || r > 0 && id <= before {
			return false
		}
		before = id
	}
	return len(t.Rows) >= fewestRows
}

// hasFewValues reports whether a column has only some small whole numbers, which come again and again.
func hasFewValues(t *table.Table, at int) bool {
	const mostCodes = 4
	seen := map[int]bool{}
	for _, cell := range slices.DeleteFunc(t.Cells(at), table.Missing) {
		code, err := strconv.Atoi(table.ValueKey(cell))
		if err != nil || code < -1 || code > mostCodes {
			return false
		}
		seen[code] = true
	}
	return len(t.Rows) >= fewestRows && len(seen) > 0 && 2*len(seen) <= len(t.Rows)
}

// isCode reports whether a column has a few small whole numbers, beside one that is on quite another scale:
// of far larger numbers, or of proportions.
func isCode(t *table.Table, at int, columns []int) bool {
	const large = 20
	return hasFewValues(t, at) && slices.ContainsFunc(columns, func(other int) bool {
		numbers, err := t.Numbers(other)
		numbers = slices.DeleteFunc(numbers, math.IsNaN)
		if err != nil || len(numbers) == 0 || raw.DescribesPeople(t.Columns[other]) || isRising(t, other) {
			return false
		}
		isFraction := func(x float64) bool { return x != math.Round(x) }
		areProportions := slices.Min(numbers) >= 0 && slices.Max(numbers) <= 1 && slices.ContainsFunc(numbers, isFraction)
		return slices.Min(numbers) >= large || areProportions
	})
}
