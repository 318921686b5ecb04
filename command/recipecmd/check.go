package recipecmd

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/option"
)

// checkDisk finds the steps that would fail for what their folders now hold.
func (r *Recipe) checkDisk(ctx context.Context) Mistakes {
	var mistakes Mistakes
	// altered has the steps that ask for something other than what is there, and those that follow from them.
	altered := map[*Step]bool{}
	for _, s := range r.Steps {
		if !s.sound || ctx.Err() != nil {
			continue
		}
		mistakes = append(mistakes, r.checkPhotos(s)...)
		if !s.call.has(outputOption) {
			continue
		}
		made := r.resultAt(s.path)
		follows := slices.ContainsFunc(s.after, func(other *Step) bool { return altered[other] })
		if r.isHeld(s) {
			mistakes = append(mistakes, r.checkHeld(s)...)
			mistakes = append(mistakes, r.checkHeldInput(s, made, follows)...)
			continue
		}
		altered[s] = follows || made != nil && !r.book.madeBy(made, s.call)
		mistakes = append(mistakes, r.checkReplaceable(s, made == nil || altered[s])...)
	}
	return mistakes
}

// checkHeldInput spares the folders from which a held task was made, so that it can still be traced.
func (r *Recipe) checkHeldInput(s *Step, made *result, follows bool) Mistakes {
	if made == nil {
		return nil
	}
	c := r.compare(made, s.call.reads())
	switch {
	case follows && c.changes == nil:
		return Mistakes{r.refuseHeld(s, "a step that makes its input now has other options")}
	case s.after == nil && c.changes != nil:
		return Mistakes{r.refuseHeld(s, "its input has changed ("+c.names(r.base)+")")}
	}
	return nil
}

// checkPhotos lists a step's photos, and looks up its columns and faces, unless an earlier step is yet to make them.
func (r *Recipe) checkPhotos(s *Step) Mistakes {
	o := s.Command.Declaration().Find(photosOption)
	if o == nil || o.Role != option.Photos || s.call.first(photosOption) == "" {
		return nil
	}
	for _, other := range r.Steps {
		for _, text := range s.call.options[photosOption] {
			isTable := isFile(text) && other.Line < s.Line // which may list photos that a step makes
			if other.makes(output.Resolve(text)) || isTable {
				return nil
			}
		}
	}
	options := withoutPoints(s.call.photoOptions(photosOption))
	photos, err := collection.List(options, nil)
	if err != nil {
		return Mistakes{r.blame(s, photosOption, err)}
	}
	whole, err := photos.Unfiltered()
	if err != nil {
		return Mistakes{r.blame(s, photosOption, err)}
	}
	var mistakes Mistakes
	for _, in := range s.call.inputs() {
		isName := in.Role == option.Face && !isFile(in.text) && !slices.ContainsFunc(s.after, func(other *Step) bool {
			return other.makes(output.Resolve(in.text))
		})
		if !isName {
			continue
		}
		if _, err := job.MembersNamed(whole, in.text); err != nil {
			mistakes = append(mistakes, r.blame(s, in.Name, err))
		}
	}
	return mistakes
}

// checkReplaceable refuses a folder with the user's edits, and one that the command would refuse if it is sure to run.
func (r *Recipe) checkReplaceable(s *Step, willRun bool) Mistakes {
	if edited, _ := r.usersChanges(s); edited != nil {
		return Mistakes{r.mistake(s, outputOption, "%s was edited by hand (%s), so it is never replaced; "+
			"delete this step to use the folder as it is, or move the folder to have it made again", s.Output, some(edited))}
	}
	isOwnTask := s.call.name() == newTask && r.resultAt(s.path) != nil && r.resultAt(s.path).Command == newTask
	if !willRun || isOwnTask || !isDir(s.path) {
		return nil
	}
	folder, err := output.Begin(from(r.dir, s.Output), s.call.name(), s.call.kept()...)
	if err != nil {
		return Mistakes{r.blame(s, outputOption, err)}
	}
	folder.Close()
	r.forget(s.path) // Begin finishes a run that was killed
	return nil
}

// madeBy reports whether a result's record has a call's command and options. The photos may lie elsewhere.
func (b *Book) madeBy(r *result, c call) bool {
	recorded, err := b.recorded(r)
	if err != nil || recorded.name() != c.name() {
		return false
	}
	asked := c.resolved()
	recorded = recorded.withInputs(r.whereStated)
	isOneFolder := func(c call) bool { return len(c.options[photosOption]) == 1 && filepath.IsAbs(c.first(photosOption)) }
	if isOneFolder(recorded) && isOneFolder(asked) {
		recorded = recorded.with(photosOption, asked.first(photosOption)) // their names and contents are compared instead
	}
	return recorded.effect() == asked.effect()
}
