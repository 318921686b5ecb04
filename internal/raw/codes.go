package raw

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
)

// Codes are the values of the option missing: what the user's tables write for no value.
// With any, or with just NoCodes, no other number is suspected of being one.
type Codes []string

// NoCodes says that every number is a value.
const NoCodes = "none"

// Has reports whether a cell is one of the codes.
func (c Codes) Has(cell string) bool {
	return slices.ContainsFunc(c, func(code string) bool { return table.ValueKey(code) == table.ValueKey(cell) })
}

var (
	usualCodes = []float64{-1, -9, -77, -88, -99, -777, -888, -999, -9999, -99999, 99, 999, 9999, 99999}
	// timeColumn names response times, and derivedColumn what is worked out from them and may be negative.
	timeColumn    = regexp.MustCompile(`(^|[^a-zA-Z])(?i:rts?|latency|(reaction|response).?times?)($|[^a-z])|[a-z]RT$`)
	derivedColumn = regexp.MustCompile(`(?i)diff|delta|effect|cost|change|minus|resid|log|cent|(^|[^a-z])(z|ln)($|[^a-z])`)
)

// Numbers is Table.Numbers that takes TRUE and FALSE as 1 and 0, and gives NaN for codes that mean no value. Those are the user's,
// and among response times also 0 and the usual negative ones. Any other number that looks like a code is an error.
// The notes count the codes. The table's cells are changed.
func (c Codes) Numbers(t *table.Table, columns ...int) (numbers []float64, notes []string, err error) {
	coded := c.blank(t, columns)
	numbers, err = t.Numbers(columns...)
	if err != nil {
		return nil, nil, err
	}
	if !slices.ContainsFunc(columns, func(at int) bool { return !isTime(t.Columns[at]) }) && !c.Has(NoCodes) {
		blankImpossibleTimes(numbers, coded)
	}
	if k := suspect(numbers); k >= 0 && len(c) == 0 {
		const format = "%g in %s lies apart from the other values, and may be a code for no value; " +
			"if so, give {missing}=%[1]g, and if it is a value, {missing none}"
		err := option.Errorf(format, numbers[k], strconv.Quote(t.Columns[columns[k%len(columns)]]))
		return nil, nil, t.Errorf(t.Rows[k/len(columns)], "%w", err)
	}
	for _, code := range coded.order {
		notes = append(notes, fmt.Sprintf("Left out %s of %s, as a code for no value.", prose.Count(coded.counts[code], "value"), code))
	}
	return numbers, notes, nil
}

func isTime(column string) bool {
	return timeColumn.MatchString(column) && !derivedColumn.MatchString(column)
}

// tally counts codes in the order in which they come.
type tally struct {
	order  []string
	counts map[string]int
}

func (t *tally) add(code string) {
	if t.counts[code] == 0 {
		t.order = append(t.order, code)
	}
	t.counts[code]++
}

// blank empties the cells that hold the user's codes, and spells truth as a number.
func (c Codes) blank(t *table.Table, columns []int) *tally {
	coded := &tally{counts: map[string]int{}}
	for _, row := range t.Rows {
		for _, at := range columns {
			cell := row.Cells[at]
			switch {
			case !table.Missing(cell) && c.Has(cell):
				coded.add(table.ValueKey(cell))
				row.Cells[at] = ""
			case strings.EqualFold(cell, "true"):
				row.Cells[at] = "1"
			case strings.EqualFold(cell, "false"):
				row.Cells[at] = "0"
			}
		}
	}
	return coded
}

// blankImpossibleTimes leaves the numbers alone if several negative ones are no usual codes, as when times are differences.
func blankImpossibleTimes(times []float64, coded *tally) {
	unusual := map[float64]bool{}
	for _, x := range times {
		if x < 0 && !slices.Contains(usualCodes, x) {
			unusual[x] = true
		}
	}
	if len(unusual) > 1 {
		return
	}
	for k, x := range times {
		if x <= 0 {
			coded.add(fmt.Sprint(x))
			times[k] = math.NaN()
		}
	}
}

// suspect returns the place of the first of the usual codes that does not fit among the other numbers, or -1.
func suspect(numbers []float64) int {
	const (
		far      = 3   // so many times the size of any other number
		many     = 20  // so many positive numbers make one negative one odd
		hundreds = 100 // as are times in milliseconds
	)
	lowest, highest := math.Inf(1), math.Inf(-1)
	others := 0
	counts := map[float64]int{}
	for _, x := range numbers {
		if slices.Contains(usualCodes, x) {
			counts[x]++
		} else if !math.IsNaN(x) {
			lowest = min(lowest, x)
			highest = max(highest, x)
			others++
		}
	}
	if others < 2 || lowest == highest {
		return -1
	}
	return slices.IndexFunc(numbers, func(x float64) bool {
		if counts[x] == 0 {
			return false
		}
		isFar := math.Abs(x) >= 99 && math.Abs(x) > far*max(highest, -lowest)
		isOnlyNegative := x < 0 && lowest > 0 && (others >= many || lowest >= hundreds || counts[x] > 1)
		return isFar || isOnlyNegative
	})
}
