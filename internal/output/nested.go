package output

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// This file serves a command that runs others inside its folder. They write under Aside. What they wrote is then adopted
// as a result, or kept for the user, or else discarded.

// Adopt makes the files of a folder that another command wrote under Aside part of this run's results.
func (f *Folder) Adopt(name string) error {
	if err := f.correctRecord(f.Aside(path.Join(name, RecordName))); err != nil {
		return err
	}
	return fs.WalkDir(os.DirFS(f.aside), name, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || IsSystem(entry.Name()) {
			return err
		}
		hash, err := HashFile(f.Aside(file))
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.files[file] = hash
		return err
	})
}

// correctRecord makes an inner run's record name its inputs where they will lie, and not where they lay aside.
func (f *Folder) correctRecord(file string) error {
	record, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	hidden := filepath.Base(f.aside)
	for _, separator := range []string{"/", string(filepath.Separator)} {
		quoted, _ := json.Marshal(hidden + separator) // a text always can be
		record = bytes.ReplaceAll(record, bytes.Trim(quoted, `"`), nil)
	}
	return ReplaceBytes(file, record)
}

// Final is where a name of the folder lies after Commit.
func (f *Folder) Final(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// Keep moves a folder that another command wrote under Aside into its place in a kept folder, at once and in one step.
// It is then the user's. Nothing that is there already is replaced.
func (f *Folder) Keep(name string) error {
	if !isKept(f.kept, name) {
		return fmt.Errorf("%s is in no kept folder", name)
	}
	if err := f.correctRecord(f.Aside(path.Join(name, RecordName))); err != nil {
		return err
	}
	return swap{dir: f.dir, aside: f.aside, rename: f.rename}.do(move{from: f.Aside(name), to: f.Final(name)})
}

// isKept reports whether a name with / is one of some kept folders, or lies in one.
func isKept(kept []string, name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return slices.Contains(kept, top)
}

// keeps reports whether a path lies in one of the kept folders.
func (f *Folder) keeps(path string) bool {
	return slices.ContainsFunc(f.kept, func(name string) bool { return isInside(path, f.Final(name)) })
}
