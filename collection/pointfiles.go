package collection

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/option"
)

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func sortedKeys(m map[string]string) []string { return slices.Sorted(maps.Keys(m)) }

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

// findPointFiles looks in Options.Points, and then beside the photo. A file that could be another photo's too is not used.
func (c *Collection) findPointFiles() error {
	if c.options.Points == AutomaticPoints {
		return nil
	}
	folders, err := c.pointFolders()
	if err != nil {
		return err
	}
	stems := c.Stems()
	sharing := c.count(func(p *Photo) string { return stem(path.Base(p.Name)) })
	inPoints := false
	for i := range c.Photos {
		p := &c.Photos[i]
		shortened := stems[i] != localName(p.Name)
		unique := sharing[table.Key(stem(path.Base(localName(p.Name))))] == 1
		p.files = c.filesIn(folders, p, shortened, unique)
		inPoints = inPoints || len(p.files) > 0
		c.addFilesBeside(p, shortened)
	}
	if len(folders) > 0 && !inPoints {
		return option.Errorf("{points} %s has no landmark file for any photo, such as %s.tem", c.options.Points, stems[0])
	}
	return nil
}

// filesIn looks under a photo's name, then under its bare file name if that is unique, and then by its content.
func (c *Collection) filesIn(folders []string, p *Photo, shortened, unique bool) (files []string) {
	within, name := path.Dir(localName(p.Name)), path.Base(localName(p.Name))
	var searched []*ledger
	for _, folder := range folders {
		if dir, found := c.directories.resolve(folder, within); found || within == "." {
			files = append(files, c.filesFor(filepath.Join(folder, dir), name, shortened)...)
		}
		if within != "." && unique {
			files = append(files, c.filesFor(folder, name, true)...)
		}
		searched = append(searched, c.ledgers.around(folder))
	}
	if files != nil {
		return files
	}
	if r := renamed(p, searched); r != nil {
		return []string{r.file}
	}
	return nil
}

func (c *Collection) addFilesBeside(p *Photo, shortened bool) {
	dir := filepath.Dir(p.Path)
	name := nameOf(filepath.Base(p.Path))
	p.files = append(p.files, c.filesFor(dir, name, shortened)...)
	if len(p.files) > 0 {
		return
	}
	if r := renamed(p, []*ledger{c.ledgers.around(dir)}); r != nil {
		p.files = []string{r.file}
	} else if !shortened && len(c.filesFor(dir, name, true)) > 0 {
		p.Flag(fmt.Sprintf("a landmark file beside it was not used, since another photo is called %s too; name the file as in %s.tem",
			stem(name), name))
	}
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
				stored, found := c.directories.keyed(dir, start+end, keys[k]+end)
				if found && !slices.Contains(files, filepath.Join(dir, stored)) {
					files = append(files, filepath.Join(dir, stored))
				}
			}
		}
	}
	return files
}
