package judgement

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/raw"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
)

// namesItsRows reports whether the rows start with the names of columns. One such name could be chance.
func namesItsRows(t *table.Table) bool {
	named := 0
	for _, row := range t.Rows {
		if row.Cells[0] != "" && table.Find(t.Columns[1:], row.Cells[0]) >= 0 {
			named++
		}
		if named == min(2, len(t.Rows)) {
			// Numbered cards may stand beside numbered participants.
			return !table.IsNumber(row.Cells[0]) || len(t.Rows) == len(t.Columns)-1
		}
	}
	return false
}

// numberedColumn is a name that a program gives a matrix's column, such as R's V1.
var numberedColumn = regexp.MustCompile(`^\pL*(\d+)$`)

// asSquare finds a matrix whose columns are only numbered, wherever they and the photos' names stand among other columns.
// Otherwise it returns the sheet as it is.
func asSquare(s *raw.Sheet, photoAt int) *raw.Sheet {
	numbers := map[int]int{}
	for at, name := range s.Columns {
		if match := numberedColumn.FindStringSubmatch(name); match != nil {
			numbers[at], _ = strconv.Atoi(match[1])
		}
	}
	if photoAt < 0 || len(numbers) != len(s.Rows) || namesItsRows(s.Table) {
		return s
	}
	columns := slices.SortedFunc(maps.Keys(numbers), func(a, b int) int { return cmp.Or(numbers[a]-numbers[b], a-b) })
	columns = slices.Insert(columns, 0, photoAt)
	t := *s.Table
	t.Columns = pick.At(s.Columns, columns)
	t.Rows = slices.Clone(s.Rows)
	for r, row := range t.Rows {
		t.Rows[r].Cells = pick.At(row.Cells, columns)
	}
	if !isSquare(&t) {
		return s
	}
	return &raw.Sheet{Table: &t}
}

// square returns a table's numbers, row by row, if there is a column of them for each row. Before those it may have one of names.
func square(t *table.Table) (numbers []float64, ok bool) {
	first := len(t.Columns) - len(t.Rows)
	if first != 0 && first != 1 {
		return nil, false
	}
	numbers, err := t.Numbers(span(first, len(t.Columns))...)
	return numbers, err == nil
}

// span lists the numbers from first up to end.
func span(first, end int) []int {
	var numbers []int
	for k := first; k < end; k++ {
		numbers = append(numbers, k)
	}
	return numbers
}

// isSquare knows a matrix by its numbers. They are symmetric, or fill one triangle, or have a diagonal of one value that lies
// beyond all others. Piles and ratings are hardly ever so.
func isSquare(t *table.Table) bool {
	const fewestPhotos = 3
	numbers, ok := square(t)
	n := len(t.Rows)
	if !ok || n < fewestPhotos {
		return false
	}
	same := func(x, y float64) bool { return math.Abs(x-y) <= 1e-6*math.Abs(x) || math.IsNaN(x) && math.IsNaN(y) }
	symmetric, constant := true, true
	var below, above bool // some cell is so, against the diagonal
	for a := range n {
		constant = constant && same(numbers[a*n+a], numbers[0])
		for b := range n {
			x := numbers[a*n+b]
			symmetric = symmetric && same(x, numbers[b*n+a])
			below = below || a != b && x <= numbers[0]
			above = above || a != b && x >= numbers[0]
		}
	}
	filled := filledSides(numbers, n)
	return symmetric && (constant || n > fewestPhotos) || filled[0] != filled[1] || constant && (!below || !above)
}

// side is 0 above the diagonal, and 1 below it.
func side(a, b int) int { return min(1, max(0, a-b)) }

func filledSides(numbers []float64, n int) (filled [2]bool) {
	for k, value := range numbers {
		a, b := k/n, k%n
		if a != b && value != 0 && !math.IsNaN(value) {
			filled[side(a, b)] = true
		}
	}
	return filled
}

// inOrder returns a matrix whose rows are in the order of its columns, and the photos' names. Rows and columns are joined by
// name. Where only the one or the other have the photos' names, they are taken to be in the same order.
func inOrder(t *table.Table) (ordered table.Table, names []string, err error) {
	ordered = *t
	_, isNumbers := square(t)
	if isNumbers && !namesItsRows(t) && !isSquare(t) {
		return ordered, nil, fmt.Errorf("%s is neither symmetric nor a triangle, so its rows and columns may be in different orders; "+
			"write the photos' names both across its first row and down its first column", t.Name())
	}
	if len(t.Rows) == len(t.Columns) && isNumbers {
		return ordered, t.Columns, nil
	}
	names = t.Columns[1:]
	if len(t.Rows) == len(names) && !namesItsRows(t) {
		down := t.Cells(0)
		if hasPictures(names) && !hasPictures(down) { // the rows are only numbered
			return ordered, names, nil
		}
		return ordered, down, nil
	}
	columnOf := map[string]int{}
	for c, name := range names {
		columnOf[table.Key(name)] = c
	}
	ordered.Rows = make([]table.Row, len(names))
	for _, row := range t.Rows {
		c, found := columnOf[table.Key(row.Cells[0])]
		if !found || ordered.Rows[c].Cells != nil {
			const format = "%q heads no column, or two rows; a matrix has the same photos across its first row and down its first column"
			return ordered, nil, t.Errorf(row, format, row.Cells[0])
		}
		ordered.Rows[c] = row
	}
	if c := slices.IndexFunc(ordered.Rows, func(row table.Row) bool { return row.Cells == nil }); c >= 0 {
		return ordered, nil, fmt.Errorf("%s: the column %q has no row of its own; a matrix is square", t.Name(), names[c])
	}
	return ordered, names, nil
}

// readMatrix takes either triangle, or both. One may be empty, or all zeros.
func (d *Data) readMatrix(s *raw.Sheet) error {
	t, names, err := inOrder(s.Table)
	if err != nil {
		return err
	}
	n := len(names)
	numbers, err := d.numbers(&t, span(len(t.Columns)-n, len(t.Columns))...)
	if err != nil {
		return err
	}
	if d.options.HighMeans == "" {
		return option.Errorf("%s is a square matrix of %d photos, and does not say whether a high number means alike: "+
			"give {high-means alike} or {high-means unlike}", s.Name(), n)
	}
	sign, err := d.options.sign(&t, "")
	if err != nil {
		return err
	}
	photos := make([]int32, n)
	for a, name := range names {
		photos[a] = int32(d.photo(&t, t.Rows[a].Line, name))
	}
	own, err := d.sessionIn(s, s.Stem())
	if err != nil {
		return err
	}
	filled := filledSides(numbers, n)
	for k, value := range numbers {
		a, b := k/n, k%n
		if a != b && filled[side(a, b)] && !math.IsNaN(value) {
			d.add(own, trial{a: photos[a], b: photos[b], value: float32(sign * value)})
		}
	}
	return d.setKind(&t, Rating)
}
