// Package output writes results aside and then renames them, and never replaces what a user made or edited.
package output

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// RecordName is the file in which a folder says what made it.
	RecordName = "run.json"
	program    = "faceband"
)

// Record is run.json: how a folder was made, and what it holds.
type Record struct {
	Program string `json:"program"`
	Version string `json:"version"`
	Command string `json:"command"`
	Options any    `json:"options"`
	Seed    uint64 `json:"seed"`
	Kernel  string `json:"kernel"`
	// Asked has the options that the work overrode, as they were before.
	Asked map[string]any `json:"asked,omitempty"`
	// Sources gives each path among the options as it is reached from the record's own folder.
	Sources map[string]string `json:"sources,omitempty"`
	// Inputs and Files map names to SHA-256 hashes.
	Inputs map[string]string `json:"inputs"`
	Files  map[string]string `json:"files"`
	// Kept names the folders that are the user's, and that no run replaces.
	Kept []string `json:"kept,omitempty"`
	// Originals has the text of each file that the user is meant to edit, as it was written.
	Originals map[string]string `json:"originals,omitempty"`
	// Seals has, by its name, the likeness.Seal of each picture that a landmark file was written for.
	Seals map[string]string `json:"seals,omitempty"`
	// PeopleFromFolders is true where the people in photos.csv are only the names of the input's folders.
	PeopleFromFolders bool `json:"people_from_folders,omitempty"`
}

// ReadRecord returns the record of a folder that this program wrote, or nil.
func ReadRecord(dir string) *Record { return ReadRecordFile(RecordIn(dir)) }

// RecordIn is where a folder's record lies.
func RecordIn(dir string) string { return filepath.Join(dir, RecordName) }

// ReadRecordFile is ReadRecord for the path of the record itself.
func ReadRecordFile(path string) *Record {
	var record Record
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &record) != nil || record.Program != program {
		return nil
	}
	return &record
}

// has reports whether a record, which may be nil, lists a file.
func (r *Record) has(name string) bool { return r != nil && r.Files[name] != "" }

// matches reports whether a file in a folder is as the record has it.
func (r *Record) matches(dir, name string) bool {
	hash, err := HashFile(filepath.Join(dir, filepath.FromSlash(name)))
	return err == nil && hash == r.Files[name]
}

// names lists the files of a record, which may be nil, in order. It leaves out any that would lie outside the folder.
func (r *Record) names() []string {
	if r == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.Files)), func(name string) bool { return !filepath.IsLocal(name) })
}

// Hash is the SHA-256 of some bytes, in hexadecimal.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// HashFile is Hash of a file's content.
func HashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

var systemNames = []string{"thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "@eadir", "$recycle.bin", "system volume information", "lost+found"}

// IsSystem reports whether a file or folder is hidden, or is one that an operating system or Office leaves behind.
func IsSystem(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || slices.Contains(systemNames, strings.ToLower(name))
}
