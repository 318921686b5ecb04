package makecmd

import (
	"fmt"
	"maps"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/photo"
)

// The columns that every command of the family keeps up.
const (
	sourceColumn         = "source"
	conditionColumn      = "condition"
	maskFileColumn       = "mask_file"
	maskBackgroundColumn = "mask_background"
)

// row is a picture that is saved.
type row struct {
	// from is its photo's place in the collection, and place its own in the table.
	from  int
	place int
	file  string
	// cells replace the photo's own in some columns, by their keys.
	cells     map[string]string
	factors   []any
	clipped   int
	history   history.History
	face      collection.FaceSize
	look      look
	thumbnail *photo.Image // nil past the contact sheets
}

func (m *maker) newRow(p picture) row {
	r := row{from: p.from, place: p.from*m.plan.variants + p.variant, factors: p.factors, clipped: p.Clipped}
	if m.plan.ofGroups {
		r.place = p.variant
	}
	r.cells = map[string]string{
		conditionColumn:      m.photos.Cell(p.from, conditionColumn),
		maskFileColumn:       "",
		maskBackgroundColumn: "",
	}
	maps.Copy(r.cells, p.cells)
	r.cells[conditionColumn] = joinLabels(r.cells[conditionColumn], p.label, m.plan.variants > 1)
	r.cells[sourceColumn] = m.photos.Source(p.from)
	if m.photos.Cell(p.from, "x") != "" && m.photos.Cell(p.from, "y") != "" {
		centre := geometry.Centre(p.Points)
		r.cells["x"] = fmt.Sprintf("%.0f", centre.X)
		r.cells["y"] = fmt.Sprintf("%.0f", centre.Y)
	}
	return r
}

// plainLabels are those of commands that only prepare pictures. They would only lengthen a label that says more.
var plainLabels = []string{"original", "aligned", "cropped", "masked", "equated", "average"}

// joinLabels words the column condition after a further command. The label is for people; nothing depends on it.
func joinLabels(earlier, own string, ownIsNeeded bool) string {
	earlierIsPlain := slices.Contains(plainLabels, earlier)
	ownIsPlain := slices.Contains(plainLabels, own)
	switch {
	case earlier == "" || earlierIsPlain && !ownIsPlain:
		return own
	case ownIsPlain && !ownIsNeeded:
		return earlier
	}
	return earlier + "+" + own
}

// writeTable writes photos.csv: the input's columns, the family's, and the command's own factors.
func (m *maker) writeTable() {
	carried := m.carriedColumns()
	columns := slices.Clone(carried)
	for _, factor := range m.plan.factors {
		name := factor
		for k := 2; table.Find(columns, name) >= 0; k++ {
			name = fmt.Sprint(factor, "_", k)
		}
		columns = append(columns, name)
	}
	columns = slices.Concat([]string{"photo", "person", "status", "note"}, columns)
	columns = slices.Concat(columns, []string{"clipped"}, m.photos.SizeColumns(), []string{history.Column})
	stale := staleColumns(carried)

	m.Folder.Table(collection.TableName, columns, func(add table.AddRow) {
		for _, r := range m.rows {
			p := &m.photos.Photos[r.from]
			note, status := r.cell("note", p.Note()), collection.OK
			if note != "" {
				status = collection.Flagged
			}
			cells := make([]string, len(carried))
			copy(cells, p.Attributes)
			for k, column := range carried {
				cells[k] = r.cell(column, cells[k])
			}
			for _, k := range stale {
				cells[k] = ""
			}
			first := []any{r.file, r.cell("person", p.Person), string(status), note, cells}
			add(slices.Concat(first, r.factors, []any{r.clipped}, r.face.Cells(), []any{r.history})...)
		}
	})
}

// cell is the row's own value in a column, or else its photo's.
func (r row) cell(column, photos string) string {
	if own, replaced := r.cells[table.Key(column)]; replaced {
		return own
	}
	return photos
}

// carriedColumns lists the input's columns, and then those of the family's that it lacks.
func (m *maker) carriedColumns() []string {
	wanted := []string{sourceColumn, conditionColumn}
	if slices.ContainsFunc(m.rows, func(r row) bool { return r.cells[maskFileColumn] != "" }) {
		wanted = append(wanted, maskFileColumn, maskBackgroundColumn)
	}
	columns := slices.Clone(m.photos.Columns)
	for _, name := range wanted {
		if table.Find(columns, name) < 0 {
			columns = append(columns, name)
		}
	}
	return columns
}

func (m *maker) writeSkipped() {
	skipped := m.photos.WithStatus(collection.Skipped)
	if len(skipped) == 0 {
		return
	}
	m.Folder.Table("skipped.csv", []string{"photo", "person", "note"}, func(add table.AddRow) {
		for _, p := range skipped {
			add(p.Name, p.Person, p.Note())
		}
	})
}
