package testcli

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// Folder reads files, and ends the test if it cannot.
type Folder struct {
	Dir string

	t testing.TB
}

// In reads any folder.
func In(t testing.TB, dir string) Folder { return Folder{Dir: dir, t: t} }

// Shared reads a folder of the shared data.
func Shared(t testing.TB, path string) Folder { return In(t, testenv.Shared(t, path)) }

// Path is where a file of the folder lies.
func (f Folder) Path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

// File returns a file's content.
func (f Folder) File(name string) string {
	f.t.Helper()
	return string(testenv.Must(os.ReadFile(f.Path(name)))(f.t))
}

// Picture decodes a file.
func (f Folder) Picture(name string) *photo.Image {
	f.t.Helper()
	return testenv.Must(photo.Open(f.Path(name)))(f.t)
}

// Points returns the first face in a landmark file.
func (f Folder) Points(name string) landmark.Set {
	f.t.Helper()
	return testenv.Must(landmark.ReadFile(f.Path(name)))(f.t)[0].Points
}

// Options returns those in run.json.
func (f Folder) Options() map[string]any {
	f.t.Helper()
	var record struct{ Options map[string]any }
	testenv.Must(0, json.Unmarshal([]byte(f.File("run.json")), &record))(f.t)
	return record.Options
}

// Record is a row of a table, by column.
type Record map[string]string

// Number panics for a cell that is none.
func (r Record) Number(column string) float64 {
	x, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		panic(column + ": " + err.Error())
	}
	return x
}

func (r Record) fails(condition string) bool {
	column, value, _ := strings.Cut(condition, "=")
	return r[column] != value
}

// Table returns the rows of a CSV file that meet every condition column=value.
func (f Folder) Table(name string, conditions ...string) []Record {
	f.t.Helper()
	rows := testenv.Must(csv.NewReader(strings.NewReader(f.File(name))).ReadAll())(f.t)
	var records []Record
	for _, row := range rows[1:] {
		record := Record{}
		for i, column := range rows[0] {
			record[column] = row[i]
		}
		if !slices.ContainsFunc(conditions, record.fails) {
			records = append(records, record)
		}
	}
	return records
}

// Row is Table where there must be one such row.
func (f Folder) Row(name string, conditions ...string) Record {
	f.t.Helper()
	rows := f.Table(name, conditions...)
	if len(rows) != 1 {
		f.t.Fatalf("%s has %d rows with %v", name, len(rows), conditions)
	}
	return rows[0]
}
