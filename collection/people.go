package collection

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
)

// peopleFromFolders names each photo's person by its first folder.
func (c *Collection) peopleFromFolders() {
	deeper := 0
	for i, folder := range c.folders() {
		if folder == "" {
			continue
		}
		c.Photos[i].Person = folder
		c.PeopleFromFolders = true
		if strings.Count(c.Photos[i].Name, "/") > 1 {
			deeper++
		}
	}
	if deeper > 0 && c.options.PersonFrom == "" {
		c.note("The first level of folders names the people, also for the %s in folders below it.", prose.Count(deeper, "photo"))
	}
}

func (c *Collection) namePeople() error {
	if c.options.PersonFrom != "" {
		if err := c.peopleFromFileNames(); err != nil {
			return err
		}
		c.PeopleFromFolders = false
		if c.foldersHoldSeveralPeople() {
			c.addFolderColumn(c.folders())
		}
	}
	spellings, unnamed := map[string]string{}, 0
	for _, p := range c.Photos {
		if p.Status == Skipped {
			continue
		}
		if p.Person == "" {
			unnamed++
			continue
		}
		key := strings.Join(strings.Fields(table.Key(p.Person)), " ")
		if other, seen := spellings[key]; seen && other != p.Person {
			return fmt.Errorf("%q and %q (%s) could be one person or two; spell them alike, or clearly apart", other, p.Person, p.Name)
		}
		spellings[key] = p.Person
	}
	if unnamed > 0 && len(spellings) > 0 {
		c.note("No person is named for %s.", prose.Count(unnamed, "photo"))
	}
	return nil
}

const noPersonInName = "finds no person in its name"

func (c *Collection) peopleFromFileNames() error {
	pattern, matched := regexp.MustCompile(c.options.PersonFrom), false
	for i := range c.Photos {
		p := &c.Photos[i]
		if match := pattern.FindStringSubmatch(path.Base(p.Name)); match != nil && match[min(1, len(match)-1)] != "" {
			p.Person, matched = strings.TrimSpace(match[min(1, len(match)-1)]), true
		} else {
			p.Person = ""
			p.Flag(option.Sprintf("{person-from} %s", noPersonInName))
		}
	}
	if !matched {
		return option.Errorf("{person-from} %q matches no file name, such as %s; "+
			"the part in brackets is the person, as in \"^([^_]+)_\"", c.options.PersonFrom, path.Base(c.Photos[0].Name))
	}
	return nil
}
