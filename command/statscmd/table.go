package statscmd

import (
	"fmt"
	"slices"

	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/internal/where"
	"github.com/faceband/faceband/option"
)

// StatsTable says how to read a table of results. It is long if Value is given, and otherwise wide.
type StatsTable struct {
	Path    string `name:"table" arg:"TABLE" role:"file" required:"true" help:"a table of results"`
	Subject string `role:"column" main:"true" help:"the column of subjects"`
	Between string `role:"column" help:"the column of a between-subject factor"`
	Value   string `role:"column" main:"true" help:"the column of numbers in a long table"`
	// Within lists the factors' columns in a long table. In a wide one it names them, as NAME or, for several, as
	// NAME:LEVELS, the last changing fastest.
	Within  []string `role:"column" unit:"columns" main:"true" help:"the columns of within-subject factors; for a wide table their names, as in Drink:3,Imagery:3"`
	Columns []string `role:"column" unit:"columns" help:"the columns of a wide table's cells (default: all others)"`
	// Where has conditions of the form COLUMN=VALUE. A row must meet one of those on each column.
	Where []string `list:"repeated" unit:"COLUMN=VALUE" help:"use only the rows that have this value"`
}

// longOrWide ends the help of the commands that take either form.
const longOrWide = " With {value} the table is long, and rows of one subject and cell are averaged. " +
	"Without it, it is wide: a row for each subject."

// Check implements option.Checker.
func (o StatsTable) Check() error {
	if _, err := where.ParseAll(o.Where); err != nil {
		return option.Errorf("{where}: %w", err)
	}
	return nil
}

// absent is the place of a column that was not named.
const absent = -1

// open reads the rows that meet Where, and finds the place of each named column. An empty name is absent.
func (o StatsTable) open(names ...string) (*table.Table, map[string]int, error) {
	conditions, err := where.ParseAll(o.Where)
	if err != nil {
		return nil, nil, err
	}
	named := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	t, err := table.Read(o.Path, headerWith(named, conditions))
	if err != nil {
		return nil, nil, err
	}
	places := map[string]int{"": absent}
	for _, name := range named {
		places[name], err = t.Column(name)
		if err != nil {
			return nil, nil, err
		}
	}
	if len(t.Rows) == 0 {
		return nil, nil, fmt.Errorf("%s has no row to analyse", o.Path)
	}
	if err := keepRows(t, conditions); err != nil {
		return nil, nil, option.Errorf("%s: {where}: %w", o.Path, err)
	}
	return t, places, nil
}

// headerWith knows a header by the columns that the user has named.
func headerWith(columns []string, conditions []where.Condition) table.Header {
	columns = slices.Clone(columns)
	for _, c := range conditions {
		columns = append(columns, c.Column)
	}
	if len(columns) == 0 {
		return table.Header{Wanted: "several columns", Matches: func(cells []string) bool { return len(cells) > 1 }}
	}
	return table.WithColumns(columns...)
}

// keepRows leaves only the rows that meet the conditions.
func keepRows(t *table.Table, conditions []where.Condition) error {
	if len(conditions) == 0 {
		return nil
	}
	rows := where.Rows{Noun: "row", Column: func(name string) ([]string, error) { return cellsIn(t, name) }}
	chosen, err := rows.Choose(conditions)
	if err != nil {
		return err
	}
	kept := t.Rows[:0]
	for r, row := range t.Rows {
		if chosen[r] {
			kept = append(kept, row)
		}
	}
	t.Rows = kept
	return nil
}

func cellsIn(t *table.Table, column string) ([]string, error) {
	at := table.Find(t.Columns, column)
	if at == absent {
		return nil, fmt.Errorf("there is no column %q", column)
	}
	cells := make([]string, len(t.Rows))
	for r, row := range t.Rows {
		cells[r] = row.Cells[at]
	}
	return cells, nil
}

// placesOf returns the places of some columns, from those that open found.
func placesOf(places map[string]int, columns []string) []int {
	var found []int
	for _, column := range columns {
		found = append(found, places[column])
	}
	return found
}
