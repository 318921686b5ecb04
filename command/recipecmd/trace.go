package recipecmd

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/task"
)

// link is a result in the chain, with the call that makes it.
type link struct {
	*result
	call  call
	edits edits
}

// tracer follows results back to what no command made.
type tracer struct {
	*disk
	book *Book
	// base is the folder from which the recipe's paths start.
	base string
	// chain has each result after those that it was made from.
	chain []*link
	// begun has the results whose inputs are being followed, or have been.
	begun map[string]bool
	// handmade has, for a result, the files that the user has since put in or changed.
	handmade map[string][]string
	notes    []string
}

// Trace gives the recipe that makes some results, with paths that start from the folder base.
// The notes say where it may not make the very same, and they also stand in its text.
func (b *Book) Trace(ctx context.Context, base string, results ...string) (text string, notes []string, err error) {
	t := &tracer{disk: newDisk(), book: b, base: output.Resolve(base), begun: map[string]bool{}, handmade: map[string][]string{}}
	for _, path := range results {
		r, err := t.find(path)
		if err != nil {
			return "", nil, err
		}
		if err := t.follow(ctx, r); err != nil {
			return "", nil, err
		}
	}
	text = t.text()
	return text, t.notes, nil
}

func (t *tracer) note(format string, arguments ...any) {
	if note := fmt.Sprintf(format, arguments...); !slices.Contains(t.notes, note) {
		t.notes = append(t.notes, note)
	}
}

// shown is a path as the recipe's folder has it.
func (t *tracer) shown(path string) string { return output.Route(t.base, path) }

func (t *tracer) follow(ctx context.Context, r *result) error {
	if slices.ContainsFunc(t.chain, func(l *link) bool { return l.path == r.path }) {
		return ctx.Err()
	}
	if t.begun[r.path] {
		return fmt.Errorf("%s was made from something that was then made again from it, so no chain leads to it", t.shown(r.path))
	}
	t.begun[r.path] = true
	recorded, err := t.book.recorded(r)
	if err != nil {
		return err
	}
	c, whole := t.located(r, recorded.short())
	files := c.reads()
	if whole {
		if err := t.checkInputs(r, files); err != nil {
			return err
		}
	}
	for _, maker := range t.makersOf(r, c, files) {
		if changed := t.handmadeIn(maker); changed != nil && maker.Command != newTask {
			t.note("%s was edited by hand (%s), so the recipe starts from it as it is.", t.shown(maker.path), some(changed))
			continue
		}
		if err := t.follow(ctx, maker); err != nil {
			return err
		}
	}
	return t.addLink(r, c)
}

// located has whole paths for a call's inputs. whole is false if any is gone.
func (t *tracer) located(r *result, recorded call) (c call, whole bool) {
	whole = true
	c = recorded.withInputs(func(in input) string {
		place, moved := t.locate(r, recorded, in)
		switch {
		case moved:
			t.note("What %s read as %s was found at %s.", t.shown(r.path), in.text, t.shown(place))
		case r.wasPath(in) && !exists(place):
			whole = false
			t.note("%s, from which %s was made, was not found. Put it there, or correct its path.", t.shown(place), t.shown(r.path))
		}
		return place
	})
	return c, whole
}

// checkInputs refuses a chain whose earlier result has been replaced, since the options that made it are lost.
func (t *tracer) checkInputs(r *result, files []file) error {
	c := t.compare(r, files)
	for _, changed := range c.changes {
		if changed.path != "" && !within(changed.path, r.path) && t.isAsMade(changed.path) {
			return fmt.Errorf("%s was made from %s, which has been made again since, with another result; make %[1]s again first",
				t.shown(r.path), t.shown(t.owner(changed.path).path))
		}
	}
	if c.changes != nil {
		t.note("Since %s was made, its input has changed (%s), so the recipe may give another result.", t.shown(r.path), c.names(t.base))
	}
	return nil
}

// makersOf lists the other results that a call reads from.
func (t *tracer) makersOf(r *result, c call, files []file) []*result {
	var makers []*result
	add := func(maker *result) {
		same := func(other *result) bool { return other.path == maker.path }
		if maker != nil && !same(r) && !slices.ContainsFunc(makers, same) {
			makers = append(makers, maker)
		}
	}
	for _, f := range files {
		maker := t.ownerOfFolder(filepath.Dir(f.path))
		if f.use == asNamed {
			maker = t.owner(f.path)
		}
		if maker == nil || f.use == asNearby {
			continue
		}
		if f.name == task.SimulatedFile && maker.isFolder() {
			t.note("Nothing says how %s was simulated. Add a step with task simulate before its analysis.", t.shown(f.path))
		}
		if f.name == task.ResponsesFile {
			t.note("No recipe can make people's responses. To analyse them elsewhere, copy %s too.", t.shown(filepath.Dir(f.path)))
		}
		add(maker)
	}
	for _, in := range c.inputs() {
		if filepath.IsAbs(in.text) && exists(in.text) {
			add(t.owner(in.text))
		}
	}
	return makers
}

// handmadeIn lists what the user has changed, deleted or added in a result, as far as a later command could read it.
func (t *tracer) handmadeIn(r *result) []string {
	names, known := t.handmade[r.path]
	if known || !r.isFolder() {
		return names
	}
	edited, missing := t.altered(r)
	for _, name := range slices.Concat(edited, missing, addedTo(r)) {
		if !strings.HasPrefix(name, "figures/") && name != report.FileName {
			names = append(names, name)
		}
	}
	t.handmade[r.path] = names
	return names
}

// addedTo lists the pictures and landmark files in a result that its command did not write.
func addedTo(r *result) []string {
	var names []string
	_ = filepath.WalkDir(r.path, func(at string, entry fs.DirEntry, err error) error { // what cannot be listed cannot be read either
		name := r.nameOf(at)
		switch {
		case err != nil || at == r.path:
		case entry.IsDir() && (output.IsSystem(entry.Name()) || exists(output.RecordIn(at)) || r.keeps(at)):
			return fs.SkipDir
		case entry.IsDir() || output.IsSystem(entry.Name()) || r.Files[name] != "":
		case photo.Named(name) || entry.Name() == collection.EditsName || slices.Contains([]string{".tem", ".pts", ".ljson"}, path.Ext(name)):
			names = append(names, name)
		}
		return nil //nolint:nilerr // the rest may still be listed
	})
	return names
}

func (t *tracer) addLink(r *result, c call) error {
	l := &link{result: r, call: c}
	lacking := t.handmadeIn(r)
	if r.Command == newTask {
		var err error
		l.edits, err = t.editsOf(r)
		if err != nil {
			return err
		}
		lacking = slices.DeleteFunc(slices.Clone(lacking), func(name string) bool { return slices.Contains(task.Editable, name) })
	}
	for _, kept := range r.Kept {
		t.noteEditedExperiments(r.pathOf(kept))
	}
	if len(lacking) > 0 {
		t.note("%s was edited by hand (%s), and the recipe lacks those edits. To keep them, copy that folder.", t.shown(r.path), some(lacking))
	}
	if r.Version != command.Version {
		t.note("%s was made by faceband %s. This is %s, whose results may differ.", t.shown(r.path), r.Version, command.Version)
	}
	t.chain = append(t.chain, l)
	return nil
}

func (t *tracer) noteEditedExperiments(dir string) {
	entries, _ := os.ReadDir(dir) // there may be no experiments
	for _, entry := range entries {
		if r := t.resultAt(filepath.Join(dir, entry.Name())); r != nil && t.handmadeIn(r) != nil {
			t.note("%s was edited by hand, and the recipe lacks those edits. To keep them, copy that folder.", t.shown(r.path))
		}
	}
}
