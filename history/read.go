package history

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/table"
)

// Column is the name of the column that holds histories.
const Column = "history"

// IsCell reports whether a cell is meant as a history. Users may have a column of that name for their own notes.
func IsCell(cell string) bool { return strings.HasPrefix(cell, "{") }

// Parse is the reverse of String.
func Parse(cell string) (History, error) {
	var h History
	if cell == "" {
		return h, nil
	}
	err := json.Unmarshal([]byte(cell), &h)
	unnamed := slices.ContainsFunc(h.Steps, func(step Step) bool { return step.Operation == "" })
	if err != nil || unnamed || h.IsOriginal() {
		return History{}, errors.New("the cell history is damaged; restore it, or make the pictures again")
	}
	return h, nil
}

// Reader gives the history in each row of one table of pictures.
type Reader struct {
	columns []string
	at      int
	format1 bool
}

// NewReader takes a table's header. made is true for a table that faceband is known to have written with its pictures;
// without it, the header alone must show that.
func NewReader(columns []string, made bool) Reader {
	return Reader{columns: columns, at: table.Find(columns, Column), format1: made || isFormat1(columns)}
}

// Read takes a cell for each column. A row of a user's own table is that of an original, whatever its labels say.
func (r Reader) Read(cells []string) (History, error) {
	switch {
	case r.at >= 0 && IsCell(cells[r.at]):
		return Parse(cells[r.at])
	case r.format1 && (r.at < 0 || cells[r.at] != ""):
		return fromFormat1(r.columns, cells), nil
	}
	return History{}, nil
}
