package collection

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/table"
)

// Past is the history that pictures made of this photo start from. The photo must have been read.
func (p *Photo) Past() history.History { return p.History.Of(p.Hash) }

// CheckWhole refuses a picture that is scrambled. Its scores in a face space would mean nothing.
func (p *Photo) CheckWhole() error {
	if p.History.Scrambled() {
		return errors.New("it is scrambled, and a face space needs whole faces")
	}
	return nil
}

// madePictures reports whether a record is that of a command that writes pictures with a table of them.
func madePictures(record *output.Record) bool {
	return record != nil && (strings.HasPrefix(record.Command, "make ") || record.Command == "task new")
}

// recordOf is the record of the run that wrote a table, or nil.
func recordOf(t *table.Table) *output.Record {
	if filepath.Base(t.Path) != TableName {
		return nil
	}
	return output.ReadRecord(filepath.Dir(t.Path))
}

// readHistories returns the history in each row of a table of photos. record may be nil.
func readHistories(t *table.Table, record *output.Record) ([]history.History, error) {
	reader := history.NewReader(t.Columns, madePictures(record))
	histories := make([]history.History, len(t.Rows))
	for r, row := range t.Rows {
		h, err := reader.Read(row.Cells)
		if err != nil {
			return nil, t.Errorf(row, "%w", err)
		}
		if record != nil && !h.IsOriginal() {
			h = h.Of(record.Inputs[t.Cell(row, "source")]) // format 1 has the original's hash only there
		}
		histories[r] = h
	}
	return histories, nil
}

// recallHistories finds the past of pictures that were named without their table: by their files, by one person's
// folder, or in a table of the user's own.
func (c *Collection) recallHistories() error {
	folders := madeFolders{}
	for i := range c.Photos {
		p := &c.Photos[i]
		if !p.History.IsOriginal() {
			continue
		}
		path, err := filepath.Abs(p.Path)
		if err != nil {
			return err
		}
		histories, err := folders.around(filepath.Dir(path))
		if err != nil {
			return err
		}
		p.History = histories[table.Key(path)]
	}
	return nil
}

// madeFolders has, for a folder, the histories in the nearest output folder around it, by the keys of their whole paths.
type madeFolders map[string]map[string]history.History

func (m madeFolders) around(dir string) (histories map[string]history.History, err error) {
	if known, seen := m[dir]; seen {
		return known, nil
	}
	record := output.ReadRecord(dir)
	switch {
	case output.Unfinished(dir):
		err = output.CheckFinished(dir)
	case madePictures(record):
		histories, err = historiesIn(dir)
	case record == nil && filepath.Dir(dir) != dir:
		histories, err = m.around(filepath.Dir(dir))
	}
	m[dir] = histories
	return histories, err
}

func historiesIn(dir string) (map[string]history.History, error) {
	t, err := readPhotoTable(filepath.Join(dir, TableName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	histories, err := readHistories(t, recordOf(t))
	byPath := map[string]history.History{}
	for r, h := range histories {
		byPath[table.Key(filepath.Join(dir, t.Cell(t.Rows[r], table.PhotoColumns...)))] = h
	}
	return byPath, err
}
