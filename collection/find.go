package collection

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/photo"
)

// ErrNotUsed is a photo that exists, but was skipped, excluded or not chosen by Options.Where.
var ErrNotUsed = errors.New("the photo is not in use")

// ambiguousName is a name that fits several photos.
type ambiguousName struct {
	written string
	photos  []string
}

func (a ambiguousName) Error() string {
	return fmt.Sprintf("%q could be %s; write its whole name", a.written, prose.Either(a.photos))
}

// Match is the photo that some other file's text names.
type Match struct {
	Place int // among the usable photos
	Err   error
}

// pathKey is a path without letter case, picture extension, or what a web address adds.
func pathKey(name string) (key, extension string) {
	if address, err := url.Parse(name); err == nil && address.Host != "" {
		name = address.Path
	}
	key = strings.TrimLeft(table.Key(path.Clean("/"+strings.ReplaceAll(name, `\`, "/"))), "/")
	if photo.Named(key) {
		return stem(key), path.Ext(key)
	}
	return key, ""
}

// Find joins names as another file has them to the photos. A name may lack its extension or leading folders, or have others,
// so long as only one photo can be meant.
func (c *Collection) Find(names []string) []Match {
	type known struct {
		name, key, extension string
		place                int
	}
	byBase, folders, place := map[string][]known{}, map[string]bool{}, 0
	add := func(name string, place int) {
		key, extension := pathKey(name)
		byBase[path.Base(key)], folders[path.Base(path.Dir(key))] = append(byBase[path.Base(key)], known{name, key, extension, place}), true
	}
	for _, p := range c.Photos {
		if p.Status == Skipped {
			add(p.Name, -1)
		} else {
			add(p.Name, place)
			place++
		}
	}
	for _, name := range c.unchosen {
		add(name, -1)
	}
	written := map[string]map[string]bool{} // the different folders in which the file has each bare name
	for _, name := range names {
		if key, _ := pathKey(name); path.Dir(key) != "." {
			if written[path.Base(key)] == nil {
				written[path.Base(key)] = map[string]bool{}
			}
			written[path.Base(key)][key] = true
		}
	}
	matches := make([]Match, len(names))
	for i, name := range names {
		key, extension := pathKey(name)
		bare := len(written[path.Base(key)]) < 2
		var found []known
		for _, fits := range []func(known) bool{
			func(k known) bool { return k.name == name },
			func(k known) bool { return k.key == key },
			func(k known) bool {
				return strings.HasSuffix(k.key, "/"+key) || strings.HasSuffix(key, "/"+k.key) && (bare || path.Dir(k.key) != ".")
			},
			func(known) bool { return bare && !folders[path.Base(path.Dir(key))] },
		} {
			for _, k := range byBase[path.Base(key)] {
				if fits(k) {
					found = append(found, k)
				}
			}
			if len(found) > 0 {
				break
			}
		}
		if same := slices.DeleteFunc(slices.Clone(found), func(k known) bool { return k.extension != extension }); len(same) > 0 {
			found = same
		}
		switch {
		case len(found) == 0:
			matches[i].Err = fmt.Errorf("no photo is called %q", name)
		case len(found) > 1:
			matches[i].Err = ambiguousName{written: name, photos: []string{found[0].name, found[1].name}}
		case found[0].place < 0:
			matches[i].Err = ErrNotUsed
		default:
			matches[i].Place = found[0].place
		}
	}
	return matches
}
