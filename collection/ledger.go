package collection

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/likeness"
)

// receipt says which picture faceband wrote a landmark file for. The editor keeps one beside each file that it saves.
// For other files it is worked out from their folder's run.json.
type receipt struct {
	// Photo and Points are the SHA-256 of the two files.
	Photo  string `json:"photo"`
	Points string `json:"points"`
	// Seal is empty in a folder of version 0.1.0.
	Seal likeness.Seal `json:"seal"`

	// name is the picture's in the ledger, and file the path of the landmark file.
	name   string
	file   string
	ledger *ledger
}

// receiptSuffix follows the name of the landmark file.
const receiptSuffix = ".json"

func readReceipt(pointsFile string) *receipt {
	r := &receipt{file: pointsFile}
	data, err := os.ReadFile(pointsFile + receiptSuffix)
	if err != nil || json.Unmarshal(data, r) != nil || r.Photo == "" {
		return nil
	}
	return r
}

// ledger is the receipts of a folder that landmarks or make wrote.
type ledger struct {
	dir string
	// made is true where the pictures were written too.
	made bool
	// byFile goes by the keys of whole paths, and byName by the pictures' names.
	byFile   map[string]*receipt
	byName   map[string]*receipt
	byPhoto  map[string][]*receipt
	byPoints map[string]*receipt
	// flags has the note of each flagged picture, by its name.
	flags func() map[string]string
}

// newLedger is nil for the record of any other command.
func newLedger(dir string, record *output.Record) *ledger {
	l := &ledger{
		dir:      dir,
		made:     madePictures(record),
		byFile:   map[string]*receipt{},
		byName:   map[string]*receipt{},
		byPhoto:  map[string][]*receipt{},
		byPoints: map[string]*receipt{},
	}
	l.flags = sync.OnceValue(l.readFlags)
	pictures := record.Inputs
	if l.made {
		pictures = record.Files
	} else if record.Command != "landmarks" {
		return nil
	}
	named := picturesByStem(pictures)
	for _, file := range sortedKeys(record.Files) {
		name, found := named[withoutLayout(stem(file))]
		if !found || !hasOtherExtension(file) {
			continue
		}
		r := &receipt{Photo: pictures[name], Points: record.Files[file], Seal: likeness.Seal(record.Seals[name])}
		r.name, r.file, r.ledger = name, filepath.Join(dir, filepath.FromSlash(file)), l
		l.byFile[table.Key(r.file)] = r
		l.byName[name] = r
		l.byPhoto[r.Photo] = append(l.byPhoto[r.Photo], r)
		l.byPoints[r.Points] = r
	}
	return l
}

// picturesByStem is the reverse of Stems.
func picturesByStem(pictures map[string]string) map[string]string {
	named := map[string]string{}
	for _, name := range sortedKeys(pictures) {
		if hasOtherExtension(name) {
			continue
		}
		named[localName(name)] = name
		if shorter := stem(localName(name)); named[shorter] == "" {
			named[shorter] = name
		}
	}
	return named
}

// withoutLayout takes a layout's name from the end of a stem.
func withoutLayout(name string) string {
	extension := strings.TrimPrefix(path.Ext(name), ".")
	if slices.ContainsFunc(landmark.BuiltIn(), func(layout *landmark.Layout) bool { return layout.Name == extension }) {
		return stem(name)
	}
	return name
}

func (l *ledger) readFlags() map[string]string {
	t, err := table.Read(filepath.Join(l.dir, TableName), table.WithColumns("photo", "status", "note"))
	if err != nil {
		return nil // the user has removed the table, or made it their own
	}
	name, status, note := table.Find(t.Columns, "photo"), table.Find(t.Columns, "status"), table.Find(t.Columns, "note")
	flags := map[string]string{}
	for _, row := range t.Rows {
		if row.Cells[status] == string(Flagged) {
			flags[row.Cells[name]] = row.Cells[note]
		}
	}
	return flags
}

// listed finds the receipt of a face in a file of many photos. dlib's format has folders before the picture's name.
func (l *ledger) listed(name string) *receipt {
	for more := true; more; _, name, more = strings.Cut(name, "/") {
		if r := l.byName[name]; r != nil {
			return r
		}
	}
	return nil
}

// ledgers has, for a folder, the ledger of the nearest output folder around it, or nil.
type ledgers map[string]*ledger

func (all ledgers) around(dir string) *ledger {
	if l, seen := all[dir]; seen {
		return l
	}
	absolute := absolutePath(dir)
	var l *ledger
	if absolute != dir {
		l = all.around(absolute)
	} else if record := output.ReadRecord(dir); record != nil {
		l = newLedger(dir, record)
	} else if filepath.Dir(dir) != dir {
		l = all.around(filepath.Dir(dir))
	}
	all[dir] = l
	return l
}

// absolutePath leaves a path as it is if the working folder is not known.
func absolutePath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// attachReceipt looks up what is on record under the name of a landmark file.
func (c *Collection) attachReceipt(f *pointFile) {
	dir, name := filepath.Split(f.path)
	dir = filepath.Clean(dir)
	f.ledger = c.ledgers.around(dir)
	if _, found := c.directories.entry(dir, name+receiptSuffix); found {
		f.receipt = readReceipt(f.path)
	}
	switch {
	case f.receipt != nil || f.ledger == nil:
	case f.inList:
		f.receipt = f.ledger.listed(f.Photo)
	default:
		f.receipt = f.ledger.byFile[table.Key(absolutePath(f.path))]
	}
}

// renamed finds, by its content, the receipt of a photo that has no points under its present name.
func renamed(p *Photo, searched []*ledger) *receipt {
	searched = slices.DeleteFunc(slices.Clone(searched), func(l *ledger) bool { return l == nil })
	if len(searched) == 0 || p.Status == Skipped {
		return nil
	}
	hash, err := output.HashFile(p.Path)
	if err != nil {
		return nil // reading it names the cause
	}
	for _, l := range searched {
		for _, r := range l.byPhoto[hash] {
			if _, err := os.Stat(r.file); err == nil {
				return r
			}
		}
	}
	return nil
}
