package output

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// RecordBeside is where the record of a result lies that is one file. It is hidden, so that it is in no later run's way.
func RecordBeside(file string) string {
	return filepath.Join(filepath.Dir(file), "."+filepath.Base(file)+"."+RecordName)
}

// WriteBeside records how a file was made.
func WriteBeside(file string, record Record) error {
	hash, err := HashFile(file)
	if err != nil {
		return err
	}
	record.Program = program
	record.Files = map[string]string{filepath.Base(file): hash}
	data, err := json.MarshalIndent(record, "", " ")
	if err != nil {
		return err
	}
	return ReplaceBytes(RecordBeside(file), data)
}

// Veil stands for an input's name in a record that must name nobody. Only someone who has the file can confirm the name.
func Veil(name, hash string) string { return Hash([]byte(name + hash)) }

// Resolve makes a path absolute, and follows the links among its folders. The path need not exist.
func Resolve(path string) string {
	if here, err := os.Getwd(); err == nil && filepath.IsLocal(strings.ReplaceAll(path, "..", "up")) {
		path = filepath.Join(Resolve(here), path) // ".." leads up from the real working folder, and not from a link to it
	}
	path = absolute(path)
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
	}
	if filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(Resolve(filepath.Dir(path)), filepath.Base(path))
}

// Route leads from a folder to a path, with /, once results that lie aside are in place. It is absolute between two disks.
func Route(dir, path string) string {
	path = inPlace(Resolve(path))
	if route, err := filepath.Rel(inPlace(Resolve(dir)), path); err == nil {
		path = route
	}
	return filepath.ToSlash(path)
}

func inPlace(path string) string {
	const separator = string(filepath.Separator)
	isAside := func(name string) bool { return strings.HasPrefix(name, asidePrefix) }
	return strings.Join(slices.DeleteFunc(strings.Split(path, separator), isAside), separator)
}
