package taskcmd

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/task"
)

// ExportOptions are the options of Export.
type ExportOptions struct {
	command.Run
	Dir string `name:"task" arg:"DIR" role:"folder" required:"true" help:"a task's folder, or the output of any make command, which gives one table with all its columns"`
	For string `unit:"program" required:"true" main:"true" help:"the program that will run the experiment"`
}

// Choices implements option.Chooser.
func (ExportOptions) Choices() map[string][]string {
	var names []string
	for _, p := range programs {
		names = append(names, p.name)
	}
	return map[string][]string{"for": names}
}

// Export writes stimuli and condition tables for another program.
var Export = job.Declare(command.About{
	Name:     "task export",
	Short:    "Write stimuli and condition tables for another program",
	Examples: []string{"naming -o for-psychopy --for psychopy"},
}, export)

// sheet is a table of trials.
type sheet struct {
	name, phase string
	columns     []string
	rows        [][]string
}

func export(ctx context.Context, j *job.Job, o *ExportOptions) error {
	target := programs[slices.IndexFunc(programs, func(p program) bool { return p.name == o.For })]
	images := &imageNames{seed: o.Seed, folder: target.imageFolder, names: map[string]string{}}
	var sheets []sheet
	var err error
	if task.Is(o.Dir) {
		sheets, err = taskSheets(o.Dir, images)
	} else {
		sheets, err = photoSheets(j, o.Dir, images)
	}
	if err != nil {
		return err
	}
	for _, s := range sheets {
		if err := target.write(j.Folder, s); err != nil {
			return err
		}
	}
	tables := prose.Count(len(sheets), "table")
	pictures := prose.Count(len(images.paths), "picture")
	j.Findings = []string{fmt.Sprintf("Wrote %s for %s, and %s in %s.", tables, o.For, pictures, imageFolder)}
	return j.Pool.Each(ctx, "Copying pictures", len(images.paths), func(k int) error {
		path := images.paths[k]
		data, err := photo.ReadFile(path)
		if err != nil {
			return err
		}
		return j.Folder.Bytes(imageFolder+images.names[path], data)
	})
}

// imageNames gives pictures names that say nothing, since participants online can see a picture's address.
type imageNames struct {
	seed   uint64
	folder string
	paths  []string
	names  map[string]string // by path
}

// of is what a table calls the picture at a path.
func (n *imageNames) of(path string) string {
	if n.names[path] == "" {
		hash := output.Hash(fmt.Append(nil, n.seed, filepath.Base(path), len(n.paths)))
		n.names[path] = "s" + hash[:12] + strings.ToLower(filepath.Ext(path))
		n.paths = append(n.paths, path)
	}
	return n.folder + n.names[path]
}

var pictureColumns = []string{"image", "photo", "person"}

// photoSheets makes one sheet of any photos, with all their columns.
func photoSheets(j *job.Job, dir string, images *imageNames) ([]sheet, error) {
	c, err := collection.Open(collection.Options{Paths: []string{dir}, Points: collection.AutomaticPoints}, nil)
	if err != nil {
		return nil, err
	}
	s := sheet{name: "conditions", phase: "conditions", columns: slices.Clone(pictureColumns)}
	var kept []int
	for at, column := range c.Columns {
		if table.Key(column) != "mask_file" {
			kept = append(kept, at)
			s.columns = append(s.columns, variableName(column, s.columns))
		}
	}
	for _, p := range pick.At(c.Photos, c.Usable()) {
		s.rows = append(s.rows, append([]string{images.of(p.Path), p.Name, p.Person}, pick.At(p.Attributes, kept)...))
	}
	c.Faceless = true
	job.SummarisePhotos(&j.Summary, c)
	return []sheet{s}, nil
}

var notInNames = regexp.MustCompile(`[^A-Za-z0-9]+`)

// variableName suits PsychoPy, which makes a variable of each column.
func variableName(column string, taken []string) string {
	name := strings.TrimLeft(notInNames.ReplaceAllString(column, "_"), "_")
	for name == "" || unicode.IsDigit(rune(name[0])) || slices.Contains(taken, name) {
		name = "column_" + name
	}
	return name
}

// taskSheets has a sheet for each phase of each list, in every round that the kind needs.
func taskSheets(dir string, images *imageNames) ([]sheet, error) {
	t, err := task.Open(dir)
	if err != nil {
		return nil, err
	}
	form := t.Kind.Export(t)
	lists := t.Lists()
	var sheets []sheet
	for number := range lists * form.Rounds {
		plan := t.Plan(number, number%lists, number/lists)
		for k, trial := range plan {
			if k == 0 || trial.Phase != plan[k-1].Phase {
				name := fmt.Sprintf("list%d_%s", number+1, trial.Phase)
				sheets = append(sheets, sheet{name: name, phase: trial.Phase, columns: trialColumns(form)})
			}
			last := &sheets[len(sheets)-1]
			last.rows = append(last.rows, trialRows(t, form, trial, images)...)
		}
	}
	return sheets, nil
}

// trialColumns tells several pictures apart as image_a, image_b and so on.
func trialColumns(form task.Export) []string {
	columns := []string{"condition", "answer", "correct_key"}
	if form.PicturesPerRow == 1 {
		return append(columns, pictureColumns...)
	}
	for k := range form.PicturesPerRow {
		for _, column := range pictureColumns {
			columns = append(columns, fmt.Sprintf("%s_%c", column, 'a'+k))
		}
	}
	return columns
}

func trialRows(t *task.Task, form task.Export, trial task.Trial, images *imageNames) [][]string {
	var answer, key string
	if form.Answer != nil {
		answer, key = form.Answer(trial)
	}
	var rows [][]string
	for stimuli := range slices.Chunk(trial.Stimuli, form.PicturesPerRow) {
		row := []string{trial.Condition, answer, strings.TrimPrefix(key, "arrow")}
		for _, s := range stimuli {
			row = append(row, images.of(t.Path(s)), s.Photo, s.Person)
		}
		rows = append(rows, row)
	}
	return rows
}
