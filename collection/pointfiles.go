package collection

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/option"
)

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// localName turns a photo's name into a path that stays inside an output folder.
func localName(name string) string {
	parts := strings.Split(strings.TrimLeft(strings.ReplaceAll(name, ":", "_"), "/"), "/")
	for i, part := range parts {
		if part == ".." {
			parts[i] = "_"
		}
	}
	return strings.Join(parts, "/")
}

// Stems gives each photo the local name, without an extension, that files made from it carry.
// Photos that would share one, such as a.jpg and a.png, keep their extensions.
func (c *Collection) Stems() []string {
	sharing := c.count(func(p *Photo) string { return stem(localName(p.Name)) })
	stems := make([]string, len(c.Photos))
	for i, p := range c.Photos {
		if stems[i] = localName(p.Name); sharing[table.Key(stem(stems[i]))] == 1 {
			stems[i] = stem(stems[i])
		}
	}
	return stems
}

func (c *Collection) count(by func(*Photo) string) map[string]int {
	counts := map[string]int{}
	for i := range c.Photos {
		counts[table.Key(by(&c.Photos[i]))]++
	}
	return counts
}

// ShardFolder names the folder of one part of the photos' landmarks, counted from 1.
func ShardFolder(shard int) string { return fmt.Sprint("shard-", shard) }

// shardCount is the N of the shard I/N that wrote a folder, or 0 if that did not finish.
func shardCount(folder string) (shards int) {
	if record := output.ReadRecord(folder); record != nil {
		options, _ := record.Options.(map[string]any)
		_, count, _ := strings.Cut(fmt.Sprint(options["shard"]), "/")
		shards, _ = strconv.Atoi(count)
	}
	return shards
}

// pointFolders is Options.Points, and the shards inside it, which must all have finished.
func (c *Collection) pointFolders() ([]string, error) {
	if c.options.Points == "" {
		return nil, nil
	}
	if info, err := os.Stat(c.options.Points); err == nil && !info.IsDir() {
		return nil, c.joinPointList()
	}
	entries, err := os.ReadDir(c.options.Points)
	if err != nil {
		return nil, option.Errorf("{points} takes a folder of landmark files, one file of many photos, or auto: %w", err)
	}
	folders := []string{c.options.Points}
	shards := 0
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), "shard-") {
			folders = append(folders, filepath.Join(c.options.Points, entry.Name()))
			shards = max(shards, shardCount(folders[len(folders)-1]))
		}
	}
	for _, folder := range folders {
		if err := output.CheckFinished(folder); err != nil {
			return nil, err
		}
	}
	for shard := 1; shard <= shards; shard++ {
		if folder := filepath.Join(c.options.Points, ShardFolder(shard)); shardCount(folder) != shards {
			return nil, option.Errorf("{points}: %s has not finished; run faceband landmarks with {shard %d/%d}", folder, shard, shards)
		}
	}
	return folders, nil
}

// joinPointList gives each photo its faces in Options.Points, a file. An id there may also be that of a person with one photo.
func (c *Collection) joinPointList() error {
	faces, err := readPointFile(c.options.Points)
	if err != nil {
		return option.Errorf("{points}: %w", err)
	}
	usable, names, only := c.Usable(), make([]string, len(faces)), map[string]int{}
	for _, i := range usable {
		if _, again := only[c.Photos[i].Person]; again {
			only[c.Photos[i].Person] = -1
		} else {
			only[c.Photos[i].Person] = i
		}
	}
	for k, f := range faces {
		if names[k] = cmp.Or(f.Photo, stem(filepath.Base(f.path))); f.Photo == "" && len(usable) == 1 {
			names[k] = c.Photos[usable[0]].Name
		}
	}
	var unknown []string
	for k, match := range c.Find(names) {
		i, isPerson := only[names[k]]
		switch {
		case match.Err == nil:
			i = usable[match.Place]
		case errors.Is(match.Err, ErrNotUsed):
			continue
		case !isPerson || i < 0:
			unknown = append(unknown, match.Err.Error())
			continue
		}
		c.Photos[i].listed = append(c.Photos[i].listed, faces[k])
	}
	if len(unknown) == len(faces) {
		return option.Errorf("{points} %s fits none of the photos: %s", c.options.Points, unknown[0])
	} else if len(unknown) > 0 {
		c.note("Not used: %s in %s, of which the first since %s.", prose.Count(len(unknown), "face"), filepath.Base(c.options.Points), unknown[0])
	}
	return nil
}

// findPointFiles looks in Options.Points, under the photo's name and then its bare file name, and then beside the photo.
// A file that could be another photo's too is not used.
func (c *Collection) findPointFiles() error {
	if c.options.Points == AutomaticPoints {
		return nil
	}
	folders, err := c.pointFolders()
	if err != nil {
		return err
	}
	stems, bare, inPoints := c.Stems(), c.count(func(p *Photo) string { return stem(path.Base(p.Name)) }), false
	for i := range c.Photos {
		p := &c.Photos[i]
		local, shortened := localName(p.Name), stems[i] != localName(p.Name)
		for _, folder := range folders {
			if dir, found := c.directories.resolve(folder, path.Dir(local)); found || path.Dir(local) == "." {
				p.files = append(p.files, c.filesFor(filepath.Join(folder, dir), path.Base(local), shortened)...)
			}
			if path.Dir(local) != "." && bare[table.Key(stem(path.Base(local)))] == 1 {
				p.files = append(p.files, c.filesFor(folder, path.Base(local), true)...)
			}
		}
		inPoints = inPoints || len(p.files) > 0
		dir, name := filepath.Dir(p.Path), nameOf(filepath.Base(p.Path))
		p.files = append(p.files, c.filesFor(dir, name, shortened)...)
		if !shortened && len(p.files) == 0 && len(c.filesFor(dir, name, true)) > 0 {
			p.Flag(fmt.Sprintf("a landmark file beside it was not used, since another photo is called %s too; name the file as in %s.tem", stem(name), name))
		}
	}
	if len(folders) > 0 && !inPoints {
		return option.Errorf("{points} %s has no landmark file for any photo, such as %s.tem", c.options.Points, stems[0])
	}
	return nil
}

// filesFor finds NAME.LAYOUT.EXTENSION and then NAME.EXTENSION, with the photo's extension in NAME and perhaps without.
func (c *Collection) filesFor(dir, photoName string, alsoShortened bool) (files []string) {
	starts := []string{photoName + "."}
	if alsoShortened && stem(photoName) != photoName {
		starts = append(starts, stem(photoName)+".")
	}
	var keys, infixes []string
	for _, start := range starts {
		keys = append(keys, table.Key(start))
	}
	for _, layout := range landmark.BuiltIn() {
		infixes = append(infixes, layout.Name+".")
	}
	for _, infix := range append(infixes, "") {
		for k, start := range starts {
			for _, format := range landmark.Formats {
				end := infix + format.Name // in small ASCII letters, and so its own key
				if stored, found := c.directories.keyed(dir, start+end, keys[k]+end); found && !slices.Contains(files, filepath.Join(dir, stored)) {
					files = append(files, filepath.Join(dir, stored))
				}
			}
		}
	}
	return files
}
