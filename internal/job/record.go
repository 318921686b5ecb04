package job

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/kernel"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/option"
)

// overridden keeps those of the options that were asked for which differ from the ones that were used.
func overridden(asked, used map[string]any) map[string]any {
	maps.DeleteFunc(asked, func(key string, value any) bool { return reflect.DeepEqual(value, used[key]) })
	return asked
}

// sourcesOf lets a record's inputs be found, wherever the command was typed and wherever the whole is moved.
func sourcesOf(values option.Values, dir string) map[string]string {
	sources := map[string]string{}
	for _, input := range values.Inputs() {
		if _, err := os.Stat(input); err == nil {
			sources[filepath.ToSlash(input)] = output.Route(dir, input)
		}
	}
	return sources
}

// RecordBeside does for a result that is one file what run.json does for a folder. The command read some photos, which may
// be nil, and the files that are named. The record veils their names, since it may be shared with the file.
func RecordBeside[O command.Writing](file, name string, options *O, photos *collection.Collection, read ...string) error {
	inputs := map[string]string{}
	if photos != nil {
		read = append(read, photos.TablePath)
		read = append(read, photos.EditsFiles...)
		for _, p := range photos.Photos {
			read = append(read, p.PointsFile)
			if p.Hash != "" {
				inputs[output.Veil(p.Name, p.Hash)] = p.Hash
			}
		}
	}
	hashed := map[string]bool{"": true}
	for _, path := range read {
		if hashed[path] {
			continue
		}
		hashed[path] = true
		hash, err := output.HashFile(path)
		if err != nil {
			return err
		}
		inputs[output.Veil(filepath.Base(path), hash)] = hash
	}
	values := option.ValuesOf(options)
	return output.WriteBeside(file, output.Record{
		Version: command.Version,
		Command: name,
		Options: values.Record(),
		Seed:    (*options).Common().Seed,
		Kernel:  kernel.Path(),
		Sources: sourcesOf(values, filepath.Dir(file)),
		Inputs:  inputs,
	})
}
