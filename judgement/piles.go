package judgement

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/raw"
	"github.com/faceband/faceband/internal/table"
)

var (
	// membersColumn holds all of a pile's photos, and memberColumn one of them.
	membersColumn = regexp.MustCompile(`(?i)^(photos|images|pictures|cards|faces|items|files|members)$`)
	memberColumn  = regexp.MustCompile(`(?i)^(photo|image|picture|card|face|item|file)[ _.]?\d+$`)
	numberedPile  = regexp.MustCompile(`(?i)^pile[ _.]?(\d+|[a-z])$`)
)

// listsPiles reports whether a header is that of a row for each pile.
func listsPiles(cells []string) bool {
	if raw.FindLike(cells, slices.Concat(valueColumns, faceColumns, []string{"choice", "chosen", "odd"})...) >= 0 {
		return false
	}
	hasPiles := raw.FindLike(cells, slices.Concat(pileColumns, groupColumns)...) >= 0
	if raw.FindLike(cells, "pile") >= 0 && slices.ContainsFunc(cells, memberColumn.MatchString) {
		return true
	}
	return hasPiles && slices.ContainsFunc(cells, membersColumn.MatchString)
}

// readPilesInRows takes a pile's photos from a list in one cell, or from a cell each.
func (d *Data) readPilesInRows(s *raw.Sheet) error {
	sessionOf, err := d.participants(s)
	if err != nil {
		return err
	}
	pileAt := raw.FindLike(s.Columns, slices.Concat(pileColumns, groupColumns)...)
	var columns []int
	for at, name := range s.Columns {
		if membersColumn.MatchString(name) || memberColumn.MatchString(name) || name == "" && columns != nil {
			columns = append(columns, at)
		}
	}
	// Spaces part names only where nothing else does.
	bySpaces := len(columns) == 1 && !strings.ContainsAny(strings.Join(s.Cells(columns[0]), ""), listMarks)
	for _, row := range s.Rows {
		own, err := sessionOf(row)
		if err != nil {
			return err
		}
		for _, at := range columns {
			for _, name := range namesIn(row.Cells[at], bySpaces) {
				if err := d.place(s.Table, row, own, name, row.Cells[pileAt]); err != nil {
					return err
				}
			}
		}
	}
	return d.setKind(s.Table, Sort)
}

const listMarks = ",;|\n"

// namesIn splits a list of photos, with or without their extensions.
func namesIn(cell string, bySpaces bool) []string {
	var names []string
	for _, item := range strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(listMarks, r) }) {
		item = strings.Trim(item, ` []"'`)
		switch pictures := picturesIn(item); {
		case pictures != nil:
			names = append(names, pictures...)
		case bySpaces:
			names = append(names, strings.Fields(item)...)
		case !table.Missing(item):
			names = append(names, item)
		}
	}
	return names
}

// pilesInColumns reports whether a header is that of one participant's piles, each with its photos below.
func pilesInColumns(cells []string) bool {
	return len(cells) > 1 && !slices.ContainsFunc(cells, func(cell string) bool { return !numberedPile.MatchString(cell) })
}

func (d *Data) readPilesInColumns(s *raw.Sheet) error {
	own, err := d.sessionIn(s, s.Stem())
	if err != nil {
		return err
	}
	for _, row := range s.Rows {
		for at, name := range row.Cells {
			if table.Missing(name) {
				continue
			}
			if err := d.place(s.Table, row, own, name, fmt.Sprint("pile ", at+1)); err != nil {
				return err
			}
		}
	}
	return d.setKind(s.Table, Sort)
}
