package output

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// The notice stands in a folder while its files are being swapped. It is not hidden, so that people see it, and so that it is
// copied with the folder.
const (
	noticeName = "faceband-unfinished.txt"
	notice     = "faceband was stopped while it replaced the results in this folder, so some files are missing.\n" +
		"Do not use them. Run the same command again.\n"
)

// keptLine is what the notice says of a kept folder.
func keptLine(name string) string {
	return "The folder " + name + " was not touched, and may be used.\n"
}

func postNotice(dir string, kept []string) error {
	text := notice
	for _, name := range kept {
		text += keptLine(name)
	}
	return ReplaceBytes(filepath.Join(dir, noticeName), []byte(text))
}

// spared reports whether the notice in a folder exempts one of its entries.
func spared(dir, entry string) bool {
	text, err := os.ReadFile(filepath.Join(dir, noticeName))
	return err == nil && strings.Contains(string(text), keptLine(entry))
}

// Unfinished reports whether a run is replacing a folder's results, or was killed while it did.
func Unfinished(dir string) bool {
	return Exists(filepath.Join(dir, noticeName)) && !Exists(filepath.Join(dir, RecordName))
}

// CheckFinished refuses a path that is an unfinished folder, or lies inside one and in none of its kept folders.
// The path itself may be missing.
func CheckFinished(path string) error {
	path = absolute(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	entry := ""
	for dir := range upwards(path) {
		if Unfinished(dir) && !spared(dir, entry) {
			return fmt.Errorf("%s is only half written: the command that writes it is still at work, or was stopped; "+
				"let it finish, or run it again", dir)
		}
		entry = filepath.Base(dir)
	}
	return nil
}

// upwards gives a path, and then each folder above it.
func upwards(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(path) && filepath.Dir(path) != path {
			path = filepath.Dir(path)
		}
	}
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}
