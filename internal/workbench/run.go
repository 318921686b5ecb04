package workbench

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/task"
)

// run is a command that this workbench has started. Its fields are used under the bench's mutex.
type run struct {
	deed
	Running bool   `json:"running"`
	Stage   string `json:"stage"`
	Done    int    `json:"done"`
	Total   int    `json:"total"`
	// Links are set once the command serves pages.
	Links []command.Link `json:"links"`
	// Preview is true for a try on a few photos, which Basis counts. It is written into scratch.
	Preview bool   `json:"preview"`
	Basis   string `json:"basis"`
	// Failure says why there is no result, and Blamed names the options that it mentions.
	Failure string   `json:"failure"`
	Blamed  []string `json:"blamed"`

	project project
	scratch string
	cancel  context.CancelFunc
}

// change does something under the mutex.
func (b *bench) change(do func()) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	do()
}

// started is the answer to an order. Occupied names an output that holds results, and nothing has then been started.
type started struct {
	ID       string `json:"id"`
	Occupied string `json:"occupied"`
}

func (b *bench) run(request *http.Request, in order) (started, error) {
	p := b.projectOf(request)
	f, err := b.fill(p, in)
	if err == nil && in.Preview && !hasPreview(f.Command) {
		return started{}, web.Error{Status: http.StatusBadRequest, Text: "This command has no preview."}
	}
	if err == nil && !in.Preview && !in.Replace && holdsResults(f.output) {
		return started{Occupied: f.output}, nil
	}

	b.mutex.Lock()
	defer b.mutex.Unlock()
	if slices.ContainsFunc(b.runs, func(other *run) bool { return other.Running && other.Links == nil }) {
		return started{}, web.Error{Status: http.StatusConflict, Text: "Another command is still running."}
	}
	ctx, cancel := context.WithCancel(b.ctx)
	r := &run{
		deed:    deed{ID: rand.Text(), Command: in.Command, Values: in.Values, Time: time.Now()},
		Preview: in.Preview,
		project: p,
		cancel:  cancel,
	}
	b.runs = append(b.runs, r)
	if err != nil {
		cancel()
		r.fail(err)
		return started{ID: r.ID}, nil
	}
	r.Running = true
	r.Values = b.asRun(in, f)
	for _, input := range f.values.Inputs() {
		if filepath.IsAbs(input) {
			r.Inputs = append(r.Inputs, p.short(input))
		}
	}
	b.busy.Go(func() { b.execute(ctx, r, in, f) })
	return started{ID: r.ID}, nil
}

func holdsResults(path string) bool {
	return path != "" && (output.IsFile(path) || output.ReadRecord(path) != nil)
}

func (b *bench) execute(ctx context.Context, r *run, in order, f filled) {
	defer r.cancel()
	done, err := b.carryOut(ctx, r, in, f)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch {
	case err != nil && ctx.Err() != nil:
		r.Failure = "The run was interrupted; earlier results are unchanged."
	case err != nil:
		r.fail(err)
	default:
		r.deed = done
	}
	r.Running = false
}

// carryOut runs the command, and notes it in the history unless it was a preview or a server.
func (b *bench) carryOut(ctx context.Context, r *run, in order, f filled) (done deed, err error) {
	if in.Preview {
		f, err = b.preview(r, in, f)
		if err != nil {
			return deed{}, err
		}
	}
	if f.output != "" {
		_ = os.MkdirAll(filepath.Dir(f.output), 0o777) // the command says what is wrong with its output
	}
	summary, err := f.Execute(ctx, f.values, b.watcher(r))
	if err != nil {
		return deed{}, err
	}
	served := false
	b.change(func() {
		done = r.deed
		served = r.Links != nil
	})
	done.take(summary)
	if f.output != "" {
		done.Output = r.project.short(f.output)
		done.Seal = sealOf(f.output)
	}
	if in.Preview || served {
		return done, nil
	}
	if err := r.project.remember(done); err != nil {
		done.Notes = append(done.Notes, "This run could not be added to the history: "+err.Error())
	}
	return done, nil
}

func (b *bench) watcher(r *run) command.Watcher {
	return command.Watcher{
		Progress: func(stage string, done, total int) {
			b.change(func() {
				r.Stage = stage
				r.Done = done
				r.Total = total
			})
		},
		Serving: func(links ...command.Link) { b.change(func() { r.Links = links }) },
		Failed: func(err error) {
			text := option.Reword(err, asLabel)
			b.change(func() {
				if !slices.Contains(r.Warnings, text) {
					r.Warnings = append(r.Warnings, text)
				}
			})
		},
	}
}

func (r *run) fail(err error) {
	if errors.Is(err, task.ErrNoResponses) { // its own advice is for the command line
		r.Failure = "The experiment has no such responses yet. Serve it for people's, or pilot it for simulated ones."
		return
	}
	r.Failure = option.Reword(err, func(m option.Mention) string {
		r.Blamed = append(r.Blamed, m.Name)
		return asLabel(m)
	})
}

// nextCommand finds a finding's advice on what to type next. The page has buttons for that.
var nextCommand = regexp.MustCompile(`(^|\. )(Next|Run it with|[^:]* and then run): faceband .*`)

// take notes what a command found.
func (d *deed) take(summary command.Summary) {
	for _, finding := range summary.Findings {
		if text := nextCommand.ReplaceAllString(finding, "$1"); text != "" {
			d.Findings = append(d.Findings, text)
		}
	}
	d.Notes = slices.Clone(summary.Notes)
	d.Warnings = slices.Clone(d.Warnings)
	for _, skipped := range summary.AllSkipped() {
		d.Warnings = append(d.Warnings, "Skipped "+skipped)
	}
	if summary.Photos != nil {
		for _, p := range summary.Photos.Flagged {
			d.Warnings = append(d.Warnings, "Flagged "+p.Photo+": "+p.Note)
		}
		d.Notes = slices.Concat([]string{"Used " + prose.Count(summary.Photos.Used, "photo") + "."}, d.Notes)
	}
	for _, texts := range [][]string{d.Findings, d.Notes, d.Warnings} {
		for k, text := range texts {
			texts[k] = withLabels(text)
		}
	}
	open, err := filepath.Rel(summary.Output, cmp.Or(summary.Open, summary.Output))
	if err == nil && open != "." {
		d.Open = filepath.ToSlash(open)
	}
}

// activity lists the runs that are under way, in any project.
func (b *bench) activity(*http.Request, struct{}) ([]run, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	running := []run{}
	for _, r := range b.runs {
		if r.Running {
			running = append(running, r.spelt())
		}
	}
	return running, nil
}

// spelt is a copy of a run with whole paths, which mean the same in every tab.
func (r run) spelt() run {
	r.Inputs = slices.Clone(r.Inputs)
	for k, input := range r.Inputs {
		r.Inputs[k] = r.project.whole(input)
	}
	if r.Output != "" {
		r.Output = r.project.whole(r.Output)
	}
	return r
}

// aboutRun is a request about one run or result.
type aboutRun struct {
	ID string `json:"id"`
}

// stopRun cancels a run, or ends its serving.
func (b *bench) stopRun(_ *http.Request, in aboutRun) (struct{}, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, r := range b.runs {
		if r.ID == in.ID {
			r.cancel()
		}
	}
	return struct{}{}, nil
}
