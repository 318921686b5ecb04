package collection

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/faceband/faceband/internal/table"
)

// directories finds files as Windows and macOS would, whatever the letter case and however accents are
// stored, so that a table gives the same result on every system. It maps a folder and a key to names.
type directories map[string]map[string][]string

// entry returns the name on disk. Among names that differ only in case, it must be spelt exactly.
func (d directories) entry(dir, name string) (string, bool) {
	return d.keyed(dir, name, table.Key(name))
}

// keyed is entry for a name whose key is known.
func (d directories) keyed(dir, name, key string) (string, bool) {
	if d[dir] == nil {
		d[dir] = map[string][]string{}
		entries, _ := os.ReadDir(dir) // what cannot be listed is not found
		for _, entry := range entries {
			key := table.Key(entry.Name())
			d[dir][key] = append(d[dir][key], entry.Name())
		}
	}
	names := d[dir][key]
	if len(names) == 1 {
		return names[0], true
	}
	if i := slices.IndexFunc(names, func(stored string) bool { return norm.NFC.String(stored) == name }); i >= 0 {
		return names[i], true
	}
	return name, false
}

// resolve spells a relative path with / as it is on disk, as far as it exists.
func (d directories) resolve(dir, relative string) (resolved string, found bool) {
	parts := strings.Split(relative, "/")
	for i, part := range parts {
		if part != ".." {
			if parts[i], found = d.entry(dir, part); !found {
				break
			}
		}
		dir = filepath.Join(dir, parts[i])
	}
	return strings.Join(parts, "/"), found
}

// nameOf makes a photo's name from a relative path.
func nameOf(relative string) string {
	return norm.NFC.String(strings.ToValidUTF8(filepath.ToSlash(relative), "\uFFFD"))
}
