// Package judgement reads people's judgements of photos, and turns them into a value for each pair.
package judgement

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
)

// Kind is what participants did.
type Kind string

// The kinds of judgement.
const (
	Sort     Kind = "card sort"
	Matching Kind = "same/different"
	Rating   Kind = "rating"
)

// The values of Options.HighMeans.
const (
	Alike  = "alike"
	Unlike = "unlike"
)

// MaxPairs is the most pairs that the participants of one source may judge together.
const MaxPairs = 50_000_000

// Options name the columns and keys of raw files. They are needed only where a header does not say what it holds.
type Options struct {
	HighMeans   string   `choices:"alike,unlike" unit:"word" help:"what a high rating means"`
	Participant string   `name:"participant-column" unit:"column" help:"the column that names participants (default: participant or the like, else the file's name)"`
	Pair        []string `name:"pair-columns" unit:"columns" help:"the two columns of a trial's photos, or one that names both"`
	Response    []string `name:"response-columns" unit:"columns" help:"the columns that may hold a trial's response; * stands for any text"`
	Same        []string `name:"same-key" list:"repeated" unit:"response" help:"the response that means same"`
	Different   []string `name:"different-key" list:"repeated" unit:"response" help:"the response that means different"`
}

// Check implements option.Checker.
func (o Options) Check() error {
	switch {
	case len(o.Pair) > 2:
		return option.Errorf("{pair-columns} takes the two columns of a trial's photos, or one that names both")
	case (len(o.Same) == 0) != (len(o.Different) == 0):
		return option.Errorf("give both {same-key} and {different-key}")
	case table.Find(o.Same, o.Different...) >= 0:
		return errors.New("one key cannot mean both same and different")
	}
	return nil
}

// Data is the judgements in a file or a folder, with photos named as they are there.
type Data struct {
	Name   string // the file's or folder's
	Kind   Kind
	Files  []string
	Photos []string
	// Skipped names each row that could not be used, and Unanswered counts those without a response.
	Skipped    []string
	Unanswered int

	options      Options
	mentions     []mention // in step with Photos
	photoNumbers map[string]int
	sessions     []*session
	sessionOf    map[string]*session
	pairs        int
}

// mention is where a photo is first named, and in how many rows.
type mention struct {
	file       string
	line, rows int
}

// session is all that one participant did.
type session struct {
	name   string
	trials []trial
	piles  map[int]string
}

// trial has a high value for photos that were judged alike.
type trial struct {
	a, b  int32
	value float32
}

var extensions = strings.Fields(".csv .tsv .txt .xlsx .json")

// Read reads one file, or the files in a folder as one set.
func Read(path string, o Options) (*Data, error) {
	if err := option.Apply(&o); err != nil {
		return nil, err
	}
	d := newData(path, o)
	var err error
	if d.Files, err = filesIn(path); err != nil {
		return nil, err
	}
	for _, file := range d.Files {
		t, err := table.Read(file, table.Header{Wanted: o.wanted(), Matches: o.isHeader})
		if err == nil {
			err = d.readTable(t)
		}
		if err != nil {
			return nil, err
		}
		if d.pairs > MaxPairs {
			return nil, fmt.Errorf("%s is over the limit of %s", path, prose.Count(MaxPairs, "judged pair"))
		}
	}
	if len(d.sessions) == 0 {
		return nil, errors.New(strings.Join(append([]string{path + " holds no judgement"}, d.Skipped[:min(3, len(d.Skipped))]...), "\n  "))
	}
	return d, d.checkPiles()
}

// FromRows takes a table of judgements in a form that needs no options. Errors start with the label.
func FromRows(label string, columns []string, rows [][]string) (*Data, error) {
	const firstLine = 2 // under the header
	t := &table.Table{Path: label, Columns: columns}
	for k, cells := range rows {
		t.Rows = append(t.Rows, table.Row{Line: firstLine + k, Cells: cells})
	}
	d := newData(label, Options{})
	if err := d.readTable(t); err != nil || len(d.sessions) > 0 {
		return d, err
	}
	return nil, fmt.Errorf("%s holds no judgement", t.Path)
}

func newData(path string, o Options) *Data {
	return &Data{Name: filepath.Base(path), options: o, photoNumbers: map[string]int{}, sessionOf: map[string]*session{}}
}

func filesIn(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil //nolint:nilerr // reading it names the cause
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case output.IsSystem(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && slices.Contains(extensions, strings.ToLower(filepath.Ext(name))):
			files = append(files, filepath.Join(path, name))
		}
		return nil
	})
	return files, err
}

func (d *Data) setKind(t *table.Table, kind Kind) error {
	if d.Kind = cmp.Or(d.Kind, kind); d.Kind != kind {
		return option.Errorf("%s holds %s data, and the files before it %s data; give each kind its own {judgements}", t.Path, kind, d.Kind)
	}
	return nil
}

func (d *Data) photo(t *table.Table, line int, name string) int {
	number, known := d.photoNumbers[name]
	if !known {
		number = len(d.Photos)
		d.photoNumbers[name], d.Photos, d.mentions = number, append(d.Photos, name), append(d.mentions, mention{file: t.Path, line: line})
	}
	d.mentions[number].rows++
	return number
}

func (d *Data) session(name string) *session {
	key := table.Key(name)
	if d.sessionOf[key] == nil {
		d.sessionOf[key] = &session{name: name, piles: map[int]string{}}
		d.sessions = append(d.sessions, d.sessionOf[key])
	}
	return d.sessionOf[key]
}

// Where says in which row a photo is first named, and in how many more.
func (d *Data) Where(photo int) string {
	m := d.mentions[photo]
	if m.rows > 1 {
		return fmt.Sprintf("%s, line %d and %s", m.file, m.line, prose.Count(m.rows-1, "more place"))
	}
	return fmt.Sprintf("%s, line %d", m.file, m.line)
}
