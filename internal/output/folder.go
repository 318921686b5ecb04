package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
)

const asidePrefix = ".faceband-aside-"

// Folder collects a run's files in a hidden folder inside the target, until Commit moves them into place.
type Folder struct {
	dir, aside, command string
	created, committed  bool

	mutex sync.Mutex
	files map[string]string
	err   error
}

// Begin checks, before any work is done, that the command may write to dir. Always call Close.
func Begin(dir, command string) (*Folder, error) {
	if dir == "" {
		return nil, errors.New("no output folder was named")
	}
	f := &Folder{dir: dir, command: command, files: map[string]string{}}
	info, err := os.Stat(dir)
	if f.created = errors.Is(err, fs.ErrNotExist); err == nil && !info.IsDir() {
		return nil, option.Errorf("%s is a file; give {output} a folder", dir)
	}
	if err = os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the output folder: %w", err)
	}
	if err = f.tidy(); err == nil {
		err = f.replaceable()
	}
	if err != nil {
		return nil, err
	}
	if f.aside, err = os.MkdirTemp(dir, asidePrefix); err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", dir, err)
	}
	return f, nil
}

// tidy finishes the commit of a run that was killed during it, and removes what other killed runs left.
func (f *Folder) tidy() error {
	entries, err := os.ReadDir(f.dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), asidePrefix) || !entry.IsDir() {
			continue
		}
		aside := filepath.Join(f.dir, entry.Name())
		if record := ReadRecord(aside); record != nil {
			if err := moveIn(aside, f.dir, record); err != nil {
				return err
			}
		}
		err = errors.Join(err, removeTree(aside))
	}
	return err
}

// replaceable checks that the folder holds nothing but unedited results of the same command.
func (f *Folder) replaceable() error {
	earlier := ReadRecord(f.dir)
	if earlier != nil && earlier.Command != f.command {
		return option.Errorf("%s holds the results of faceband %s; choose another folder with {output}", f.dir, earlier.Command)
	}
	const enough = 5
	var inTheWay []string
	err := fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case len(inTheWay) == enough:
			return fs.SkipAll
		case earlier != nil && earlier.Files[name] != "":
			if !entry.Type().IsRegular() || !unedited(f.dir, name, earlier) {
				inTheWay = append(inTheWay, name+" (edited)")
			}
		case entry.IsDir() && IsSystem(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && !IsSystem(entry.Name()) && (earlier == nil || name != recordName):
			inTheWay = append(inTheWay, name)
		}
		return nil
	})
	if len(inTheWay) > 0 {
		return option.Errorf("%s holds files that are not this command's own results, such as %s; move them, or choose another folder with {output}", f.dir, prose.List(inTheWay))
	}
	return err
}

func unedited(dir, name string, record *Record) bool {
	if record == nil {
		return false
	}
	hash, err := HashFile(filepath.Join(dir, filepath.FromSlash(name)))
	return err == nil && hash == record.Files[name]
}

// Aside is where a file that was written lies until Commit.
func (f *Folder) Aside(name string) string { return filepath.Join(f.aside, filepath.FromSlash(name)) }

// Write adds a file, named by a path with /. Goroutines may call it at once. An error also fails Commit.
func (f *Folder) Write(name string, write func(io.Writer) error) error {
	hash, err := "", errors.New("the name leads out of the folder")
	if filepath.IsLocal(filepath.FromSlash(name)) {
		hash, err = create(f.Aside(name), write)
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.files[name] = hash; err != nil && f.err == nil {
		f.err = fmt.Errorf("cannot write %s: %w", filepath.Join(f.dir, name), err)
	}
	return f.err
}

// Bytes is Write for content that is at hand.
func (f *Folder) Bytes(name string, content []byte) error {
	return f.Write(name, writing(content))
}

// Table writes a CSV file. Commit reports its error.
func (f *Folder) Table(name string, columns []string, fill func(add table.AddRow)) {
	_ = f.Write(name, func(w io.Writer) error { return table.Write(w, columns, fill) })
}

// Commit replaces the earlier results with the new files and their record.
func (f *Folder) Commit(record Record) error {
	if f.err != nil {
		return f.err
	}
	if err := f.replaceable(); err != nil {
		return err
	}
	var flushes errgroup.Group
	flushes.SetLimit(32) // a disk serves many at once in the time of one
	for name := range f.files {
		flushes.Go(func() error { return flush(f.Aside(name)) })
	}
	if err := flushes.Wait(); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("another run is writing to %s; give each its own folder", f.dir)
	} else if err != nil {
		return fmt.Errorf("cannot write in %s: %w", f.dir, err)
	}
	record.Program, record.Command, record.Files = program, f.command, f.files
	// From here on the record marks the files as whole, so that a later run can finish moving them.
	err := ReplaceFile(f.Aside(recordName), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(record)
	})
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", f.dir, err)
	}
	f.committed = true
	if err := moveIn(f.aside, f.dir, &record); err != nil {
		return fmt.Errorf("%w; close any program that has the file open, and run again", err)
	}
	return removeTree(f.aside)
}

// moveIn removes the earlier results that the new ones do not replace, and moves those in, the record last.
func moveIn(aside, dir string, record *Record) error {
	earlier := ReadRecord(dir)
	if earlier != nil {
		for name := range earlier.Files {
			if record.Files[name] == "" && filepath.IsLocal(name) && unedited(dir, name, earlier) {
				if err := os.Remove(filepath.Join(dir, name)); err != nil {
					return err
				}
				for parent := filepath.Dir(name); parent != "." && os.Remove(filepath.Join(dir, parent)) == nil; {
					parent = filepath.Dir(parent)
				}
			}
		}
	}
	for _, name := range append(slices.Sorted(maps.Keys(record.Files)), recordName) {
		from, to := filepath.Join(aside, name), filepath.Join(dir, name)
		if _, err := os.Stat(from); err != nil || !filepath.IsLocal(name) {
			continue // moved before the run was killed
		}
		if _, err := os.Lstat(to); err == nil && name != recordName && !unedited(dir, name, earlier) {
			return fmt.Errorf("%s is in the way of an unfinished run's results; move it", to)
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.Rename(from, to)); err != nil {
			return err
		}
	}
	return nil
}

// Close discards the files of a run that did not commit.
func (f *Folder) Close() {
	if f.committed {
		return
	}
	if _ = removeTree(f.aside); f.created {
		_ = os.Remove(f.dir)
	}
}
