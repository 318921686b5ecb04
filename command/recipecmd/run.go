package recipecmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/task"
	"github.com/faceband/faceband/work"
)

// What can become of a step.
const (
	ran       = "ran"
	unchanged = "unchanged"
	kept      = "kept"
	waiting   = "waiting"
)

// running is a recipe under way.
type running struct {
	*Recipe
	pool    work.Pool
	status  map[*Step]string
	summary command.Summary
	// found is what the step in hand has said.
	found command.Summary
}

func (b *Book) run(ctx context.Context, o *RunOptions) (command.Summary, error) {
	recipe, err := b.Read(ctx, o.File)
	if err != nil {
		return command.Summary{}, err
	}
	r := &running{Recipe: recipe, pool: o.Pool, status: map[*Step]string{}}
	if r.Version != "" && r.Version != command.Version {
		r.note("The recipe was written by faceband %s. This is %s, whose results may differ.", r.Version, command.Version)
	}
	for _, s := range r.Steps {
		r.found = command.Summary{}
		status, err := r.take(ctx, s)
		if err != nil {
			return command.Summary{}, r.failure(s, err)
		}
		r.status[s] = status
		r.report(s)
	}
	return r.summary, nil
}

func (r *running) note(format string, arguments ...any) {
	r.summary.Notes = append(r.summary.Notes, fmt.Sprintf(format, arguments...))
}

// take runs a step if it must, and says what became of it.
func (r *running) take(ctx context.Context, s *Step) (status string, err error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	if slices.ContainsFunc(s.after, func(other *Step) bool { return r.status[other] == waiting }) {
		return waiting, nil
	}
	files := s.call.reads()
	if r.isHeld(s) {
		return kept, r.keepTask(s, files)
	}
	key := r.keyOf(s, files)
	if s.path != "" && !r.followsNew(s, files) && r.isUpToDate(s, key, files) {
		if r.memory[s.Output].Key == key {
			return unchanged, nil
		}
		return unchanged, r.remember(s, key)
	}

	if s.call.name() == newTask {
		err = r.makeTask(ctx, s)
	} else {
		err = r.execute(ctx, s)
	}
	switch {
	case errors.Is(err, task.ErrNoResponses) && !s.call.isSimulated():
		return waiting, nil
	case err != nil || s.path == "":
		return ran, err
	}
	r.forget(s.path)
	return ran, r.remember(s, key)
}

// followsNew reports whether a step reads anything that an earlier one has just made.
func (r *running) followsNew(s *Step, files []file) bool {
	for other, status := range r.status {
		isOthers := func(f file) bool { return within(f.path, other.path) }
		if status == ran && other.path != "" && (slices.Contains(s.after, other) || slices.ContainsFunc(files, isOthers)) {
			return true
		}
	}
	return false
}

func (r *running) execute(ctx context.Context, s *Step) error {
	c := s.call
	if r.pool.Jobs > 0 && c.has(jobsOption) {
		c = c.with(jobsOption, strconv.Itoa(r.pool.Jobs))
	}
	values, err := c.given()
	if err != nil {
		return err
	}
	var watcher command.Watcher
	if r.pool.Progress != nil {
		step := fmt.Sprintf("Step %d of %d: ", len(r.status)+1, len(r.Steps))
		watcher.Progress = func(stage string, done, total int) { r.pool.Progress(step+stage, done, total) }
	}
	r.found, err = c.Execute(ctx, values, watcher)
	return err
}

// failure gives a step's error its line. The steps before it stay done.
func (r *running) failure(s *Step, err error) error {
	if _, placed := errors.AsType[Mistakes](err); placed || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	mistake := r.blame(s, "", err)
	mistake.Text = s.call.name() + ": " + mistake.Text
	return Mistakes{mistake}
}

// report puts a step into the summary, with all that its command said.
func (r *running) report(s *Step) {
	status := r.status[s]
	step := command.StepSummary{Line: s.Line, Command: s.call.name(), Status: status}
	label := step.Command
	if s.Output != "" {
		step.Output = from(r.dir, s.Output)
		label += " to " + s.Output
	}
	r.summary.Steps = append(r.summary.Steps, step)
	words := status
	switch status {
	case unchanged:
		words = "unchanged, so skipped"
	case kept:
		words = "kept, since it has responses or your edits"
	case waiting:
		words = "waiting for responses"
		r.summary.Skipped = append(r.summary.Skipped, label+": there are no responses yet; serve the task, and run the recipe again")
	}
	r.summary.Findings = append(r.summary.Findings, fmt.Sprintf("%d. %s: %s.", len(r.status), label, words))

	said := slices.Concat(r.found.Notes, r.found.Findings)
	if photos := r.found.Photos; photos != nil && len(photos.Flagged) > 0 {
		said = append(said, fmt.Sprintf("Flagged %s, such as %s: %s", prose.Count(len(photos.Flagged), "photo"),
			photos.Flagged[0].Photo, photos.Flagged[0].Note))
	}
	for _, line := range said {
		r.summary.Findings = append(r.summary.Findings, "   "+line)
	}
	for _, skipped := range r.found.AllSkipped() {
		r.summary.Skipped = append(r.summary.Skipped, skipped+" (in "+label+")")
	}
	if r.found.Open != "" {
		r.summary.Open = r.found.Open
	}
}
