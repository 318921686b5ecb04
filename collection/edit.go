package collection

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/likeness"
	"github.com/faceband/faceband/photo"
)

// setAside copies a file to the first free NAME.N.bak, if there is such a file.
func setAside(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for n := 1; err == nil; n++ {
		backup := fmt.Sprintf("%s.%d.bak", path, n)
		if _, taken := os.Lstat(backup); taken != nil {
			return output.ReplaceBytes(backup, data)
		}
	}
	return err
}

// besidePhoto reports whether a photo's points are in a file of its own, beside it.
func (p *Photo) besidePhoto() bool {
	extension := strings.ToLower(filepath.Ext(p.PointsFile))
	return filepath.Dir(p.PointsFile) == filepath.Dir(p.Path) && (extension == ".tem" || extension == ".pts")
}

// SavePoints writes a photo's landmarks beside it with their receipt, and returns the file's name. picture is the one that
// they were placed on. A file of another layout is never touched, and one that is replaced is kept as NAME.N.bak.
// Open the collection again to use them.
func (c *Collection) SavePoints(i int, picture *photo.Image, points landmark.Set) (string, error) {
	p := &c.Photos[i]
	if len(points) != len(c.Layout.Mean) || !c.Layout.Fits(points) {
		return "", fmt.Errorf("these points do not lie as a face's do in the layout %s", c.Layout.Name)
	}
	if err := checkFilePoints(&Photo{Points: points, Size: picture.Bounds().Size(), At: p.At, PointsFile: "the editor"}); err != nil {
		return "", err
	}
	data, err := photo.ReadFile(p.Path)
	if err != nil {
		return "", errors.New("the photo is no longer in the folder")
	}
	seal := likeness.NewSeal(picture, points)
	if now, err := photo.Decode(data); err != nil || !seal.Holds(now) {
		return "", errors.New("the photo has changed since it was shown; open its folder again")
	}
	target := p.PointsFile
	if !p.besidePhoto() {
		if !c.Layout.IsBuiltIn() {
			return "", errors.New("your own layout can be edited only in .tem or .pts files; convert them with faceband landmarks")
		}
		target = filepath.Join(filepath.Dir(p.Path), path.Base(c.Stems()[i])+"."+c.Layout.Name+".tem")
	}
	format, err := landmark.FormatNamed(filepath.Ext(target))
	if err != nil {
		return "", err
	}
	content := format.Encode(landmark.File{Points: points, Lines: c.Layout.Lines})
	r := receipt{Photo: output.Hash(data), Points: output.Hash(content), Seal: seal}
	return filepath.Base(target), replacePoints(target, content, r)
}

// replacePoints writes the receipt last, so that it never vouches for the file that was there before.
func replacePoints(path string, content []byte, r receipt) error {
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if err := setAside(path); err != nil {
		return err
	}
	if err := output.ReplaceBytes(path, content); err != nil {
		return err
	}
	return output.ReplaceBytes(path+receiptSuffix, append(text, '\n'))
}

// Choose notes in the table which face of a photo is meant. A landmark file that shows another is moved to NAME.N.bak.
func (c *Collection) Choose(i int, at geometry.Point) error {
	p := &c.Photos[i]
	if p.Points != nil && at.Distance(geometry.Centre(p.Points)) < landmark.Size(p.Points) { // the file shows this very face
		p.PointsFile = ""
	}
	if p.PointsFile != "" && !p.besidePhoto() {
		return fmt.Errorf("its points come from %s; remove that file first", filepath.Base(p.PointsFile))
	}
	err := c.setCells(i, [2]string{"x", fmt.Sprintf("%.0f", at.X)}, [2]string{"y", fmt.Sprintf("%.0f", at.Y)})
	if err != nil || p.PointsFile == "" {
		return err
	}
	if err := setAside(p.PointsFile); err != nil {
		return err
	}
	if readReceipt(p.PointsFile) != nil {
		_ = os.Remove(p.PointsFile + receiptSuffix) // one that stays does no harm
	}
	return os.Remove(p.PointsFile)
}

// Exclude notes in the table whether a photo is left out.
func (c *Collection) Exclude(i int, excluded bool) error {
	value := "0"
	if excluded {
		value = "1"
	}
	return c.setCells(i, [2]string{"exclude", value})
}

// setCells gives a photo's row values by column, and makes the table, the columns and the row if need be. The collection must be
// freshly opened, without Where. A table that writing would change in any other way is first kept as NAME.N.bak.
func (c *Collection) setCells(i int, cells ...[2]string) error {
	t, p := c.table, &c.Photos[i]
	if t == nil {
		if info, err := os.Stat(c.options.Paths[0]); err != nil || !info.IsDir() || len(c.options.Paths) > 1 {
			return errors.New("choices are kept in a folder's photos.csv, so open the photos' folder")
		}
		t = c.newTable(i)
	} else if before, err := t.Encode(); err != nil {
		return err
	} else if onDisk, _ := os.ReadFile(t.Path); !bytes.Equal(before, onDisk) {
		if err := setAside(t.Path); err != nil {
			return err
		}
	}
	row := slices.IndexFunc(t.Rows, func(row table.Row) bool { return row.Line == p.Line })
	if row < 0 {
		row, t.Rows = len(t.Rows), append(t.Rows, table.Row{Cells: make([]string, len(t.Columns))})
		cells = append(cells, [2]string{t.Columns[c.photoColumn], p.Name})
		if folder, _, nested := strings.Cut(p.Name, "/"); nested && table.Find(t.Columns, "person") >= 0 {
			cells = append(cells, [2]string{"person", c.personIn(folder)})
		}
	}
	for _, cell := range cells {
		t.Set(row, cell[0], cell[1])
	}
	data, err := t.Encode()
	if err != nil {
		return err
	}
	return output.ReplaceBytes(t.Path, data)
}

// newTable lists a folder's photos, with the one at a place on its own Line. Names of folders do not become a column person,
// since that would be believed where they are groups.
func (c *Collection) newTable(place int) *table.Table {
	t := &table.Table{Path: filepath.Join(c.options.Paths[0], TableName), Columns: []string{"photo", "person"}}
	if c.PeopleFromFolders {
		t.Columns = t.Columns[:1]
	}
	for i, p := range c.Photos {
		row := table.Row{Line: -1, Cells: []string{p.Name, p.Person}[:len(t.Columns)]}
		if i == place {
			row.Line = p.Line
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// personIn is the person whom the table has for a folder's other photos, or else the folder's name.
func (c *Collection) personIn(folder string) string {
	for _, p := range c.Photos {
		if strings.HasPrefix(p.Name, folder+"/") && p.Person != "" {
			return p.Person
		}
	}
	return folder
}
