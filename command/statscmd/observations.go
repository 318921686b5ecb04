package statscmd

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/stats"
)

// observations is a table as a mean for each subject and cell, with NaN where there is none.
type observations struct {
	stats.Measures
	subjects table.Levels
	groups   table.Levels
	notes    []string
}

// complete returns the subjects who have every cell, and names the others.
func (d *observations) complete() (complete stats.Measures, dropped []string) {
	complete, places := d.Complete()
	if len(places) == 0 {
		return complete, nil
	}
	return complete, pick.At(d.subjects.Names, places)
}

// observe reads a long or a wide table.
func (o StatsTable) observe() (*observations, error) {
	named := o.Columns
	if o.Value != "" {
		if o.Subject == "" && o.Within != nil || o.Columns != nil {
			return nil, option.Usagef("a long table takes {value}, {within} and {subject}; a wide one takes {columns}")
		}
		named = append([]string{o.Value}, o.Within...)
	}
	t, places, err := o.open(append([]string{o.Subject, o.Between}, named...)...)
	if err != nil {
		return nil, err
	}
	r := &reader{table: t, subjectAt: places[o.Subject], groupAt: places[o.Between]}
	r.data.Between = o.Between
	if err := r.checkIndependent(); err != nil {
		return nil, err
	}
	if o.Value != "" {
		r.design, err = longDesign(t, places[o.Value], placesOf(places, o.Within))
	} else {
		r.design, err = r.wideDesign(placesOf(places, o.Columns), o.Within)
	}
	if err != nil {
		return nil, err
	}
	return r.read()
}

// reader joins a table's rows by subject.
type reader struct {
	table     *table.Table
	subjectAt int
	groupAt   int
	design    design

	// data holds sums until all rows are read, and counts says of how many values.
	data   observations
	counts [][]float64
}

// checkIndependent refuses to take each row for a subject where a column of ids says otherwise.
func (r *reader) checkIndependent() error {
	t := r.table
	idAt := table.Find(t.Columns, "subject", "participant", "id", "subject_id", "participant_id", "subj")
	if r.subjectAt != absent || idAt == absent || idAt == r.groupAt {
		return nil
	}
	type member struct{ id, group string }
	seen := map[member]bool{}
	for _, row := range t.Rows {
		m := member{id: row.Cells[idAt]}
		if r.groupAt != absent {
			m.group = row.Cells[r.groupAt]
		}
		if seen[m] {
			const format = "%s %s has several rows, which are not independent; give {subject} %[1]s"
			return t.Errorf(row, "%w", option.Errorf(format, t.Columns[idAt], m.id))
		}
		seen[m] = true
	}
	return nil
}

func (r *reader) read() (*observations, error) {
	numbers, err := numbersIn(r.table, r.design.valuesAt)
	if err != nil {
		return nil, err
	}
	each := len(r.design.valuesAt)
	for k, row := range r.table.Rows {
		if err := r.checkLabels(row, k == len(r.table.Rows)-1); err != nil {
			return nil, err
		}
		subject, err := r.subjectOf(row)
		if err != nil {
			return nil, err
		}
		r.add(subject, r.design.firstCell(row), numbers[k*each:(k+1)*each])
	}
	r.data.Within = r.design.factors
	r.average()
	return &r.data, nil
}

// numbersIn is Table.Numbers, with TRUE and FALSE as 1 and 0.
func numbersIn(t *table.Table, columns []int) ([]float64, error) {
	for _, row := range t.Rows {
		for _, at := range columns {
			switch strings.ToLower(row.Cells[at]) {
			case "true":
				row.Cells[at] = "1"
			case "false":
				row.Cells[at] = "0"
			}
		}
	}
	return t.Numbers(columns...)
}

// summaryRow is a name that marks a spreadsheet's own sums, which are no subject.
var summaryRow = regexp.MustCompile(`(?i)^((grand )?totals?|sum|means?|average|median|sd|sem?|std(ev)?):?$`)

// checkLabels refuses a row that has no subject or no group, or that sums up the others.
func (r *reader) checkLabels(row table.Row, last bool) error {
	if r.subjectAt != absent && row.Cells[r.subjectAt] == "" {
		return unlabelled(r.table, row, r.subjectAt)
	}
	if r.groupAt != absent && table.Unlabelled(row.Cells[r.groupAt]) {
		return unlabelled(r.table, row, r.groupAt)
	}
	// A short label such as SD may be someone's initials, unless it ends a wide table.
	const longestInitials = 3
	label := row.Cells[max(0, r.subjectAt)]
	if summaryRow.MatchString(label) && (len(label) > longestInitials || last && r.design.wide) {
		return r.table.Errorf(row, "%q looks like a summary of the other rows; delete the row, or rename the subject", label)
	}
	return nil
}

func unlabelled(t *table.Table, row table.Row, at int) error {
	if row.Cells[at] == "" {
		return t.Errorf(row, "%s is empty; fill it in, or delete the row", t.Columns[at])
	}
	const format = "%s is %q, which means no value; fill it in, delete the row, or choose rows with {where}"
	return t.Errorf(row, "%w", option.Errorf(format, t.Columns[at], row.Cells[at]))
}

// subjectOf returns the number of a row's subject, and makes room for one who is new.
func (r *reader) subjectOf(row table.Row) (int, error) {
	d := &r.data
	name := fmt.Sprint("line ", row.Line)
	if r.subjectAt != absent {
		name = row.Cells[r.subjectAt]
	}
	group := 0
	if r.groupAt != absent {
		group = d.groups.Of(row.Cells[r.groupAt])
	}
	subject := d.subjects.Of(name)
	switch {
	case subject == len(d.Values):
		d.Values = append(d.Values, make([]float64, r.design.cells))
		d.Group = append(d.Group, group)
		r.counts = append(r.counts, make([]float64, r.design.cells))
	case r.design.wide:
		return 0, r.table.Errorf(row, "the subject %s has two rows; in a wide table each has one", name)
	case d.Group[subject] != group:
		return 0, r.table.Errorf(row, "the subject %s is in two groups of %s; give every subject an id of their own", name, d.Between)
	}
	if len(d.Values)*r.design.cells > table.MaxCells {
		return 0, r.table.Errorf(row, "subjects times cells are over the limit of %s", prose.Number(table.MaxCells))
	}
	return subject, nil
}

// add puts values into a subject's cells, from the first on.
func (r *reader) add(subject, first int, values []float64) {
	for k, value := range values {
		if !math.IsNaN(value) {
			r.data.Values[subject][first+k] += value
			r.counts[subject][first+k]++
		}
	}
}

// average turns the sums into means.
func (r *reader) average() {
	most := 0.0
	for subject, counts := range r.counts {
		floats.Div(r.data.Values[subject], counts)
		most = max(most, slices.Max(counts))
	}
	if most > 1 {
		r.data.notes = append(r.data.notes, fmt.Sprintf("Up to %.0f rows were averaged for each subject and cell.", most))
	}
}
