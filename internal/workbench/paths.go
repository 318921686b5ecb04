package workbench

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// resolvePath makes a whole path of one that the user typed or pasted. It may stand in quotes, start with ~, or be a
// file: link. A relative one starts at base, or without a base at the user's home.
func resolvePath(typed, base string) string {
	home, _ := os.UserHomeDir() // without one, the working folder will do
	path := fromFileLink(unquoted(strings.TrimSpace(typed)))
	switch {
	case path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/"):
		path = filepath.Join(home, path[1:])
	case filepath.IsAbs(path):
	case base == "":
		path = filepath.Join(home, path)
	default:
		path = filepath.Join(base, path)
	}
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// unquoted takes off the quotes that a file manager's "Copy as path" adds.
func unquoted(text string) string {
	for _, quotes := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		rest, opens := strings.CutPrefix(text, quotes[0])
		inside, closes := strings.CutSuffix(rest, quotes[1])
		if opens && closes {
			return inside
		}
	}
	return text
}

// fromFileLink returns any other text as it is.
func fromFileLink(text string) string {
	link, err := url.Parse(text)
	if err != nil || link.Scheme != "file" || link.Host != "" || link.Path == "" {
		return text
	}
	if filepath.VolumeName(link.Path[1:]) != "" { // as in file:///C:/photos
		return link.Path[1:]
	}
	return link.Path
}
