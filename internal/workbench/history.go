package workbench

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/faceband/faceband/internal/catalogue"
	"github.com/faceband/faceband/internal/output"
)

// historyFolder lies in a project, and has a file for each deed. So two workbenches never write to one.
const historyFolder = ".faceband-history"

// deed is a command that has run, as the history keeps it. Its paths start at the project's base.
type deed struct {
	ID      string    `json:"id"`
	Command string    `json:"command"`
	Time    time.Time `json:"time"`
	// Values are those of its form.
	Values map[string][]string `json:"values"`
	Inputs []string            `json:"inputs"`
	// Output is empty for a command that writes nothing. Seal tells whether it still holds what this deed wrote.
	Output string `json:"output"`
	Seal   string `json:"seal"`
	// Open is the file in the output to look at first.
	Open     string   `json:"open"`
	Findings []string `json:"findings"`
	Warnings []string `json:"warnings"`
	Notes    []string `json:"notes"`
}

// sealOf is the hash of a file, or of a folder's record. It is empty where there is neither.
func sealOf(path string) string {
	if !output.IsFile(path) {
		path = output.RecordIn(path)
	}
	hash, _ := output.HashFile(path)
	return hash
}

func (p project) remember(d deed) error {
	dir := filepath.Join(p.base, historyFolder)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	content, err := json.MarshalIndent(d, "", "  ")
	if err != nil {
		return err
	}
	return output.ReplaceBytes(filepath.Join(dir, d.ID+".json"), content)
}

// deeds lists the results that still exist, the oldest first.
func (p project) deeds() []deed {
	deeds := p.remembered()
	slices.SortFunc(deeds, func(a, b deed) int { return b.Time.Compare(a.Time) })
	known := map[string]bool{}
	deeds = slices.DeleteFunc(deeds, func(d deed) bool {
		if d.Output == "" {
			return false
		}
		path := p.whole(d.Output)
		outdated := known[path] || sealOf(path) != d.Seal
		known[path] = known[path] || !outdated
		return outdated
	})
	for _, dir := range p.subfolders() {
		if known[dir] {
			continue
		}
		if d, found := p.deedIn(dir); found {
			deeds = append(deeds, d)
		}
	}
	slices.SortStableFunc(deeds, func(a, b deed) int { return a.Time.Compare(b.Time) })
	return deeds
}

// remembered passes over a file that is damaged. Its results are then found by their own record.
func (p project) remembered() []deed {
	dir := filepath.Join(p.base, historyFolder)
	entries, _ := os.ReadDir(dir) // nothing has run here yet
	var deeds []deed
	for _, entry := range entries {
		var d deed
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err == nil && json.Unmarshal(content, &d) == nil && entry.Name() == d.ID+".json" {
			deeds = append(deeds, d)
		}
	}
	return deeds
}

// deedIn tells from a folder's own record how it was made.
func (p project) deedIn(dir string) (d deed, found bool) {
	info, err := os.Stat(output.RecordIn(dir))
	if err != nil {
		return deed{}, false
	}
	origin, err := catalogue.Recipes.Origin(dir)
	if err != nil {
		return deed{}, false
	}
	d = deed{ID: output.Hash([]byte(dir)), Command: origin.Command, Time: info.ModTime(), Values: origin.Options, Output: p.short(dir)}
	for _, texts := range d.Values {
		for k, text := range texts {
			if filepath.IsAbs(text) {
				texts[k] = p.short(text)
			}
		}
	}
	for _, input := range origin.Inputs {
		d.Inputs = append(d.Inputs, p.short(input))
	}
	return d, true
}

// madeOf reports whether a deed read what an earlier one wrote.
func (p project) madeOf(d, earlier deed) bool {
	if earlier.Output == "" {
		return false
	}
	const slash = string(filepath.Separator)
	written := p.whole(earlier.Output) + slash
	return slices.ContainsFunc(d.Inputs, func(input string) bool { return strings.HasPrefix(p.whole(input)+slash, written) })
}

// historyRow is a deed in the list. Parent is the ID of the latest deed whose results it read, or empty.
type historyRow struct {
	ID      string              `json:"id"`
	Command string              `json:"command"`
	Time    time.Time           `json:"time"`
	Values  map[string][]string `json:"values"`
	Inputs  []string            `json:"inputs"`
	Output  string              `json:"output"`
	Parent  string              `json:"parent"`
}

func (b *bench) history(r *http.Request, _ struct{}) ([]historyRow, error) {
	p := b.projectOf(r)
	deeds := p.deeds()
	rows := make([]historyRow, len(deeds))
	for k, d := range deeds {
		rows[k] = historyRow{ID: d.ID, Command: d.Command, Time: d.Time, Values: d.Values, Inputs: d.Inputs, Output: d.Output}
		for _, earlier := range deeds[:k] {
			if p.madeOf(d, earlier) {
				rows[k].Parent = earlier.ID
			}
		}
	}
	return rows, nil
}
