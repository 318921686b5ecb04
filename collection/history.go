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
	folders := madeFolders{resolved: map[string]string{}, histories: map[string]map[string]history.History{}}
	for i := range c.Photos {
		p := &c.Photos[i]
		if !p.History.IsOriginal() {
			continue
		}
		dir, err := folders.real(filepath.Dir(p.Path))
		if err != nil {
			return err
		}
		histories, err := folders.around(dir)
		if err != nil {
			return err
		}
		if h, made := histories[table.Key(filepath.Join(dir, filepath.Base(p.Path)))]; made {
			p.History = h
		}
	}
	return nil
}

// madeFolders remembers what is known of each folder, since many photos share one.
type madeFolders struct {
	resolved  map[string]string
	histories map[string]map[string]history.History
}

// real is a folder's whole path, through any links.
func (m madeFolders) real(dir string) (string, error) {
	if known, seen := m.resolved[dir]; seen {
		return known, nil
	}
	whole, err := filepath.Abs(dir)
	if target, missing := filepath.EvalSymlinks(whole); missing == nil {
		whole = target
	}
	m.resolved[dir] = whole
	return whole, err
}

// around returns the histories in the nearest output folder around a folder, by the keys of their whole paths.
func (m madeFolders) around(dir string) (histories map[string]history.History, err error) {
	if known, seen := m.histories[dir]; seen {
		return known, nil
	}
	record := output.ReadRecord(dir)
	switch {
	case output.Unfinished(dir):
		err = output.CheckFinished(dir)
	case madePictures(record):
		histories, err = historiesIn(dir, record)
	case record == nil && filepath.Dir(dir) != dir:
		histories, err = m.around(filepath.Dir(dir))
	}
	m.histories[dir] = histories
	return histories, err
}

// historiesIn reads an output folder's table. Where a row or its cells are gone, the record may still show that the
// picture is scrambled.
func historiesIn(dir string, record *output.Record) (map[string]history.History, error) {
	byPath := map[string]history.History{}
	if record.Command == "make "+string(history.Scramble) {
		for file := range record.Files {
			byPath[table.Key(filepath.Join(dir, file))] = history.History{}.Then(history.Step{Operation: history.Scramble})
		}
	}
	t, err := readPhotoTable(filepath.Join(dir, TableName))
	if errors.Is(err, fs.ErrNotExist) {
		return byPath, nil
	}
	if err != nil {
		return nil, err
	}
	histories, err := readHistories(t, record)
	for r, h := range histories {
		if !h.IsOriginal() {
			byPath[table.Key(filepath.Join(dir, t.Cell(t.Rows[r], table.PhotoColumns...)))] = h
		}
	}
	return byPath, err
}
