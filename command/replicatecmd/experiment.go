package replicatecmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"

	"github.com/faceband/faceband/command/taskcmd"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/task"
)

// experimentsFolder is the user's. A run adds the experiments that it lacks, and only ever reads those that are there.
const experimentsFolder = "experiments"

func experimentFolder(name string) string { return path.Join(experimentsFolder, name) }

// experiment is a task in that folder, with what its participants did.
type experiment struct {
	design
	// folder is inside the output, and dir is its path.
	folder string
	dir    string
	// contents is empty if there is no such task.
	contents string
	// foreign is true if it shows a picture that this run's photos lack, or give to another person.
	foreign bool
	// results is blocked until people have finished the task.
	results  *analysis
	finished int
	// undecided counts the typed answers that await review.
	undecided int
}

// conduct makes an experiment unless it is there, and analyses any responses.
func (r *replication) conduct(ctx context.Context, d design) (*experiment, error) {
	e := &experiment{design: d, folder: experimentFolder(d.name), dir: r.Folder.Final(experimentFolder(d.name))}
	r.experiments = append(r.experiments, e)
	blocked, err := r.provide(ctx, e)
	if err != nil {
		return nil, err
	}
	if blocked == nil {
		blocked = r.inspect(e)
	}
	e.results = r.plan(d.name, "The responses in "+e.folder, blocked)
	options := taskcmd.AnalyseOptions{Run: r.Inside(e.results.folder), Dir: e.dir}
	return e, perform(ctx, r, e.results, taskcmd.Analyse, options)
}

// provide returns nil once something is in the experiment's place.
func (r *replication) provide(ctx context.Context, e *experiment) (*obstacle, error) {
	if _, err := os.Lstat(e.dir); !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if e.blocked != nil {
		return e.blocked, nil
	}
	err := r.build(ctx, e)
	if isFatal(ctx, err) {
		return nil, err
	}
	if err != nil {
		return r.refusedBy(taskcmd.New.About().Name, err), nil
	}
	return nil, r.Folder.Keep(e.folder)
}

func (r *replication) build(ctx context.Context, e *experiment) error {
	recipe, err := e.recipe(ctx)
	if err != nil {
		return err
	}
	recipe.Run = r.Inside(e.folder)
	recipe.Kind = e.kind
	summary, err := job.Call(ctx, r.Job, taskcmd.New, recipe)
	r.reportSkipped(e.folder, summary)
	return err
}

// inspect describes the task, and returns nil if people have finished it.
func (r *replication) inspect(e *experiment) *obstacle {
	t, err := task.Open(e.dir)
	if err != nil {
		return r.unusable(e, err)
	}
	if kind := t.Kind.About().Name; kind != e.kind {
		return r.unusable(e, fmt.Errorf("its kind is %s, and not %s", kind, e.kind))
	}
	r.describe(e, t)
	waiting := &obstacle{verdict: needsParticipants, reason: "Nobody has finished " + e.folder + " yet."}
	results, err := t.Results(task.ResponsesFile)
	if errors.Is(err, task.ErrNoResponses) {
		return waiting
	}
	if err != nil {
		return r.unusable(e, err)
	}
	var names []string
	for _, p := range results.Participants {
		names = append(names, p.ID)
	}
	if blocked := r.refuseSimulated(e.folder, names); blocked != nil {
		return blocked
	}
	e.finished = len(results.Rows())
	e.undecided = len(results.Undecided())
	if e.finished == 0 {
		return waiting
	}
	if err := r.RecordFiles(results.Files...); err != nil {
		return r.unusable(e, err)
	}
	return nil
}

// unusable names an experiment as skipped input. It stays as it is, for the user to mend.
func (r *replication) unusable(e *experiment, err error) *obstacle {
	r.Skipped = append(r.Skipped, fmt.Sprintf("%s: %v", e.folder, err))
	return &obstacle{verdict: needsParticipants, reason: fmt.Sprintf("%s cannot be read: %v.", e.folder, err)}
}

func (r *replication) describe(e *experiment, t *task.Task) {
	type showing struct{ original, person string }
	known := map[showing]bool{}
	for _, i := range r.photos.Usable() {
		p := &r.photos.Photos[i]
		known[showing{original: p.Past().Original(), person: p.Person}] = true
	}
	people := map[string]bool{}
	for _, s := range t.Stimuli {
		people[s.Person] = true
		e.foreign = e.foreign || !known[showing{original: s.History.Original(), person: s.Person}]
	}
	e.contents = prose.Count(len(t.Stimuli), "picture") + " of " + prose.Count(len(people), "person")
}

// simulatedName is how task simulate names its observers. The name stays with them in any copy or table of their responses.
var simulatedName = regexp.MustCompile(`^simulated\d+$`)

// refuseSimulated is nil if all of some participants are people.
func (r *replication) refuseSimulated(source string, names []string) *obstacle {
	if !slices.ContainsFunc(names, simulatedName.MatchString) {
		return nil
	}
	reason := source + " holds simulated responses, which are no evidence about people, so it is not counted."
	r.Note("%s", reason)
	return &obstacle{verdict: needsParticipants, reason: reason}
}

// origin says whose responses a result rests on, and what should make a reader wary.
func (e *experiment) origin() string {
	text := fmt.Sprintf("From %s in %s.", prose.Count(e.finished, "participant"), e.folder)
	if e.foreign {
		text += " That experiment was made from other photos or names than this run has."
	}
	if e.undecided > 0 {
		text += " Provisional: some typed answers await faceband task review, and the tests wait for that."
	}
	return text
}

func (e *experiment) judge(c claim, tests ...test) claim {
	return c.judged(e.results.blocked, tests...).remark("%s", e.origin())
}

// difference is that of one of the analysis's t tests.
func (e *experiment) difference(measure, a, b string) estimate {
	for _, t := range e.results.summary.Tests {
		if t.Measure == measure && t.A == a && t.B == b {
			fewest := t.N[0]
			if t.N[1] > 0 {
				fewest = min(fewest, t.N[1])
			}
			return ofParticipants(fewest, estimate{value: float64(t.Difference), low: float64(t.Low), high: float64(t.High)})
		}
	}
	return unknown
}

func (e *experiment) conditionsPicture() picture {
	return picture{from: e.results, name: "conditions", title: "Results by condition", caption: "Error bars: one standard error. " + e.origin()}
}
