package output

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// swap puts a run's files in place of the earlier results.
//
// The earlier record leaves first, and the new one arrives last. So a folder that has a record is whole, and one that has
// the notice and no record is not. All earlier files leave before a new one arrives, so no reader ever sees a mixture.
// A swap that was killed at any point can be run again.
type swap struct {
	dir    string
	aside  string
	record *Record
	rename func(from, to string) error
}

// move is the renaming of one file.
type move struct{ from, to string }

// retired is where the earlier results wait until the new ones are in place.
func (s swap) retired() string { return filepath.Join(s.aside, asidePrefix+"earlier") }

// earlier is the record of the results that are replaced, wherever it is by now. It is nil if there were none.
func (s swap) earlier() *Record { return cmp.Or(ReadRecord(s.retired()), ReadRecord(s.dir)) }

// run undoes its own moves if one fails, as when a spreadsheet holds a file open on Windows.
func (s swap) run() error {
	if err := postNotice(s.dir, s.record.Kept); err != nil {
		return fmt.Errorf("cannot write in %s: %w", s.dir, err)
	}
	wasWhole := ReadRecord(s.dir) != nil || len(s.arrived()) == 0 && s.earlier() == nil
	moves := slices.Concat(s.leaving(), s.arriving())
	for done, m := range moves {
		err := s.do(m)
		if err == nil {
			continue
		}
		if s.undo(moves[:done]) == nil && wasWhole {
			_ = os.Remove(filepath.Join(s.dir, noticeName))
		}
		return fmt.Errorf("%w; close any program that has the file open, and run again", err)
	}
	return os.Remove(filepath.Join(s.dir, noticeName))
}

// arrived has the new files that a killed swap has moved in already.
func (s swap) arrived() map[string]bool {
	names := map[string]bool{}
	for _, name := range s.record.names() {
		if !Exists(filepath.Join(s.aside, name)) {
			names[name] = true
		}
	}
	return names
}

// left lists the earlier files that are still in the folder, without their record.
func (s swap) left() []string {
	arrived := s.arrived()
	return slices.DeleteFunc(s.earlier().names(), func(name string) bool {
		return arrived[name] || !Exists(filepath.Join(s.dir, name)) || Exists(filepath.Join(s.retired(), name))
	})
}

func (s swap) leaving() []move {
	names := s.left()
	if ReadRecord(s.dir) != nil {
		names = slices.Insert(names, 0, RecordName)
	}
	return movesOf(names, s.dir, s.retired())
}

func (s swap) arriving() []move {
	arrived := s.arrived()
	names := slices.DeleteFunc(s.record.names(), func(name string) bool { return arrived[name] })
	return movesOf(append(names, RecordName), s.aside, s.dir)
}

func movesOf(names []string, from, to string) []move {
	moves := make([]move, len(names))
	for k, name := range names {
		moves[k] = move{from: filepath.Join(from, name), to: filepath.Join(to, name)}
	}
	return moves
}

// do replaces nothing, and removes the folders that it leaves empty.
func (s swap) do(m move) error {
	if Exists(m.to) {
		return fmt.Errorf("%s is in the way of the results; move it", m.to)
	}
	if err := os.MkdirAll(filepath.Dir(m.to), 0o777); err != nil {
		return err
	}
	if err := s.rename(m.from, m.to); err != nil {
		return err
	}
	for dir := range upwards(filepath.Dir(m.from)) {
		if dir == filepath.Clean(s.dir) || dir == s.aside || os.Remove(dir) != nil {
			break
		}
	}
	return nil
}

func (s swap) undo(moves []move) error {
	for _, m := range slices.Backward(moves) {
		if err := s.do(move{from: m.to, to: m.from}); err != nil {
			return err
		}
	}
	return nil
}

// resume runs a swap that was killed, unless the user has since edited a file that it would replace.
func (s swap) resume() error {
	earlier := s.earlier()
	for _, name := range s.left() {
		if !earlier.matches(s.dir, name) {
			return fmt.Errorf("%s was edited, and is in the way of an unfinished run's results; move it", filepath.Join(s.dir, name))
		}
	}
	return s.run()
}

// recoverKilledRuns finishes a swap that was killed, and removes what other killed runs left. The folder must be locked.
func recoverKilledRuns(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), asidePrefix) || !entry.IsDir() {
			continue
		}
		aside := filepath.Join(dir, entry.Name())
		if record := ReadRecord(aside); record != nil {
			if err := (swap{dir: dir, aside: aside, record: record, rename: os.Rename}).resume(); err != nil {
				return err
			}
		}
		if err := discard(aside); err != nil {
			return err
		}
	}
	if ReadRecord(dir) != nil {
		_ = os.Remove(filepath.Join(dir, noticeName)) // it is there only if the run was killed after its last move
	}
	return nil
}

// discard removes the record first, so that what a kill leaves of the files is never taken for a whole result.
func discard(aside string) error {
	if err := os.Remove(filepath.Join(aside, RecordName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return removeTree(aside)
}
