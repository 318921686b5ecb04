package collection

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
)

// runColumns are the columns that a run adds to its photos.csv, apart from photo and person. They describe
// that run alone, so they are not read back from a table that has its status and note.
var runColumns = []string{
	"status", "note", "points_from", "confidence", "faces", "unexplained", "same_picture_as", "unlike_own_photos", "clipped",
	history.Column,
}

// listTable takes a photo for each row. inFolder is as in joinRows.
func (c *Collection) listTable(file string, inFolder func() []Photo) error {
	c.tableState, _ = os.Stat(file) // reading it names any cause
	t, err := readPhotoTable(file)
	if err != nil {
		return err
	}
	if len(t.Rows) > MaxPhotos {
		return fmt.Errorf("%s is over the limit of %s", file, prose.Count(MaxPhotos, "photo"))
	}
	c.table, c.TablePath = t, file
	photos, err := c.joinRows(inFolder)
	if err != nil {
		return err
	}
	attributes, err := c.chooseColumns()
	if err != nil {
		return err
	}
	places, err := facePlaces(t)
	if err != nil {
		return err
	}
	record := recordOf(t)
	c.PeopleFromFolders = inheritsFolders(t, record)
	histories, err := readHistories(t, record)
	if err != nil {
		return err
	}
	at := steeringColumns{
		photo:   c.photoColumn,
		person:  table.Find(t.Columns, "person"),
		exclude: table.Find(t.Columns, "exclude"),
	}
	for r, row := range t.Rows {
		p, err := c.rowPhoto(photos[r], row, at)
		if err != nil {
			return err
		}
		p.At = places[r]
		p.History = histories[r]
		for _, i := range attributes {
			p.Attributes = append(p.Attributes, row.Cells[i])
		}
		c.Photos = append(c.Photos, p)
	}
	return nil
}

// chooseColumns names the attributes in Columns, and returns their places in the table. One whose name a run needs
// for itself is kept as input_NAME.
func (c *Collection) chooseColumns() (places []int, err error) {
	t := c.table
	for i, name := range t.Columns {
		if name == "" { // as R and pandas head their row numbers
			continue
		}
		if _, err := t.Column(name); err != nil {
			return nil, err
		}
		if i == c.photoColumn || !isAttribute(t, i) {
			continue
		}
		if table.Find(runColumns, name) >= 0 {
			for table.Find(t.Columns, name) >= 0 {
				name = "input_" + name
			}
		}
		c.Columns = append(c.Columns, name)
		places = append(places, i)
	}
	return places, nil
}

// isAttribute reports whether a column tells of the photos, and is not one that names them or that an earlier run added.
func isAttribute(t *table.Table, column int) bool {
	name := t.Columns[column]
	hasCell := func(test func(cell string) bool) bool {
		return slices.ContainsFunc(t.Rows, func(row table.Row) bool { return test(row.Cells[column]) })
	}
	filled := func(cell string) bool { return cell != "" }
	fromRun := len(t.Columns) >= 4 && slices.Equal(t.Columns[:4], []string{"photo", "person", "status", "note"})
	switch {
	case table.Key(name) == "person":
		return false
	case table.Key(name) == history.Column:
		return hasCell(filled) && !hasCell(history.IsCell)
	case fromRun && name == "note": // what was noted of the input stays known
		return hasCell(filled)
	case fromRun && slices.Contains(runColumns, name), isMeasured(t.Columns, column):
		return false
	}
	return true
}

// steeringColumns has the places of the columns that say what a row is. One that the table lacks is -1.
type steeringColumns struct{ photo, person, exclude int }

// rowPhoto gives a photo what its row says of it.
func (c *Collection) rowPhoto(p Photo, row table.Row, at steeringColumns) (Photo, error) {
	t := c.table
	if row.Cells[at.photo] == "" {
		return Photo{}, t.Errorf(row, "the photo is missing; fill it in, or delete the row")
	}
	p.Line = row.Line
	if at.person >= 0 && !unnamed(row.Cells[at.person]) {
		p.Person = row.Cells[at.person]
	}
	if at.exclude < 0 {
		return p, nil
	}
	excluded, err := table.ParseFlag(row.Cells[at.exclude])
	if err != nil {
		return Photo{}, t.Errorf(row, "exclude: %w", err)
	}
	if excluded {
		p.exclude(filepath.Base(t.Path))
	}
	return p, nil
}

// exclude leaves a photo out because a file says so.
func (p *Photo) exclude(file string) {
	p.Excluded = true
	p.Status = Skipped
	p.Notes = []string{"excluded in " + file}
}

// unnamed reports whether a cell names nobody. "Nan" and "Na" are names.
func unnamed(person string) bool {
	return person == "?" || table.Missing(person) && person != "Nan" && person != "Na"
}

// facePlaces reads each row's x and y, if it has them.
func facePlaces(t *table.Table) ([]*geometry.Point, error) {
	places := make([]*geometry.Point, len(t.Rows))
	x, y := table.Find(t.Columns, "x"), table.Find(t.Columns, "y")
	if x < 0 || y < 0 {
		return places, nil
	}
	numbers, err := t.Numbers(x, y)
	if err != nil {
		return nil, err
	}
	for r, row := range t.Rows {
		if at := (geometry.Point{X: numbers[2*r], Y: numbers[2*r+1]}); math.IsNaN(at.X) != math.IsNaN(at.Y) {
			return nil, t.Errorf(row, "give both x and y, or neither")
		} else if !math.IsNaN(at.X) {
			places[r] = &at
		}
	}
	return places, nil
}
