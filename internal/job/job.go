// Package job is what the commands share while they run: the output folder, run.json, photos.csv and the summary.
//
// A job writes its results aside and moves them into place at the end, so an error or a cancelled context leaves the
// last good result.
package job

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/kernel"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/work"
)

// Job is a command that is writing a folder.
type Job struct {
	command.Summary
	Folder *output.Folder
	Seed   uint64
	Pool   work.Pool
	// Originals has, by their names, the texts of the files that the user is meant to edit.
	Originals map[string]string

	inputs            map[string]string
	peopleFromFolders bool
	wholes            map[*collection.Collection]*collection.Collection
	sealing           sync.Mutex
	seals             map[string]string
}

// Declare makes a command of work that writes a folder. run.json gets the options as they are when
// the work is done, so work that overrides one must change it there.
func Declare[O command.Writing](about command.About, work func(context.Context, *Job, *O) error) *command.Of[O] {
	return command.New(about, func(ctx context.Context, options *O) (command.Summary, error) {
		return Run(ctx, about.Name, options, work)
	})
}

// Run is the run of a command from Declare, for one that has something to do before its folder is begun.
func Run[O command.Writing](ctx context.Context, name string, options *O, work func(context.Context, *Job, *O) error) (command.Summary, error) {
	run := (*options).Common()
	folder, err := output.Begin(run.Output, name, keptBy(options)...)
	if err != nil {
		return command.Summary{}, err
	}
	defer folder.Close()
	values := option.ValuesOf(options)
	for _, input := range values.Inputs() {
		if err := folder.CheckInput(input); err != nil {
			return command.Summary{}, err
		}
	}

	j := &Job{
		Summary: command.Summary{Command: name, Output: run.Output, Open: run.Output},
		Folder:  folder,
		Seed:    run.Seed,
		Pool:    run.Pool,
		inputs:  map[string]string{},
		wholes:  map[*collection.Collection]*collection.Collection{},
		seals:   map[string]string{},
	}
	asked := values.Record()
	if err := cmp.Or(work(ctx, j, options), ctx.Err()); err != nil {
		return command.Summary{}, err
	}
	err = folder.Commit(output.Record{
		Version:           command.Version,
		Options:           values.Record(),
		Seed:              run.Seed,
		Kernel:            kernel.Path(),
		Asked:             overridden(asked, values.Record()),
		Sources:           sourcesOf(values, run.Output),
		Inputs:            j.inputs,
		Originals:         j.Originals,
		Seals:             j.seals,
		PeopleFromFolders: j.peopleFromFolders,
	})
	return j.Summary, err
}

// Note adds a note to the summary. Its format may name options, as option.Errorf's does.
func (j *Job) Note(format string, arguments ...any) {
	j.Notes = append(j.Notes, option.Sprintf(format, arguments...))
}

// Show names the file of the folder that the user should look at first.
func (j *Job) Show(name string) { j.Open = filepath.Join(j.Output, name) }

// WriteReport writes a page, and takes its findings for the summary.
func (j *Job) WriteReport(ctx context.Context, page *report.Page) error {
	j.Findings = page.Findings
	j.Notes = slices.Concat(page.Cautions, j.Notes)
	if page.Banner != "" {
		j.Notes = slices.Insert(j.Notes, 0, page.Banner)
	}
	page.ListSkipped(j.Skipped)
	j.Show(report.FileName)
	return page.Write(ctx, j.Pool, j.Folder)
}

// RecordFiles adds the hashes of some inputs to run.json. It refuses one that the results would replace.
func (j *Job) RecordFiles(paths ...string) error {
	for _, path := range paths {
		name := filepath.ToSlash(path)
		if j.inputs[name] != "" {
			continue
		}
		if err := j.Folder.CheckInput(path); err != nil {
			return err
		}
		hash, err := output.HashFile(path)
		if err != nil {
			return err
		}
		j.inputs[name] = hash
	}
	return nil
}

// OpenSpace is space.Open, and records the file.
func (j *Job) OpenSpace(path string) (*space.Space, error) {
	s, err := space.Open(path)
	if err != nil || path == "" {
		return s, err
	}
	return s, j.RecordFiles(path)
}
