package workbench

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/option"
)

// run is a command under way, or done. Its fields are used under the bench's mutex.
type run struct {
	Number  int    `json:"number"`
	Stage   string `json:"stage"`
	Done    int    `json:"done"`
	Total   int    `json:"total"`
	Running bool   `json:"running"`
	Failed  bool   `json:"failed"`
	// Messages are its findings or its error, and Open is the file to look at, under result/NUMBER/.
	Messages []string `json:"messages"`
	Open     string   `json:"open"`

	// output is set once the command has written it. A preview writes inside scratch.
	output  string
	scratch string
	cancel  context.CancelFunc
}

func (b *bench) run(_ *http.Request, in order) (run, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.folder == nil {
		return run{}, errNoFolder
	}
	if slices.ContainsFunc(b.runs, func(other *run) bool { return other.Running }) {
		return run{}, web.Error{Status: http.StatusConflict, Text: "Another command is still running."}
	}
	c, values, err := b.fill(b.folder, in)
	if err != nil {
		return run{}, err
	}
	r := &run{Number: len(b.runs), Running: true}
	if in.Preview {
		if err := r.narrowToPreview(values, b.folder); err != nil {
			return run{}, err
		}
	}
	ctx, cancel := context.WithCancel(b.ctx)
	r.cancel = cancel
	b.runs = append(b.runs, r)
	b.busy.Go(func() { b.execute(ctx, r, c, values) })
	return *r, nil
}

// previewed is the most photos in a preview.
const previewed = 6

// narrowToPreview chooses a few photos from all over the folder, and has the results written into scratch.
func (r *run) narrowToPreview(values option.Values, f *folder) error {
	usable := slices.DeleteFunc(slices.Clone(f.entries), func(e *entry) bool { return e.Status == collection.Skipped })
	count := min(previewed, len(usable))
	for k := range count {
		if err := values.Set("where", "photo="+usable[k*len(usable)/count].Name); err != nil {
			return err
		}
	}
	scratch, err := os.MkdirTemp("", "faceband-preview")
	if err != nil {
		return err
	}
	r.scratch = scratch
	return values.Set("output", filepath.Join(scratch, "preview"))
}

func (b *bench) execute(ctx context.Context, r *run, c command.Command, values option.Values) {
	defer r.cancel()
	summary, err := c.Execute(ctx, values, command.Watcher{Progress: func(stage string, done, total int) {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		r.Stage = stage
		r.Done, r.Total = done, total
	}})

	b.mutex.Lock()
	defer b.mutex.Unlock()
	r.Running = false
	r.Failed = err != nil
	switch {
	case r.Failed && ctx.Err() != nil:
		r.Messages = []string{"The run was interrupted; earlier results are unchanged."}
	case r.Failed:
		r.Messages = []string{option.Reword(err, asLabel)}
	default:
		r.show(summary)
	}
}

func (r *run) show(summary command.Summary) {
	r.Messages = slices.Concat(summary.Findings, summary.Notes)
	for _, skipped := range summary.AllSkipped() {
		r.Messages = append(r.Messages, "skipped "+skipped)
	}
	open, _ := filepath.Rel(summary.Output, summary.Open) // the file lies in that folder
	r.Open = filepath.ToSlash(open)
	if r.scratch != "" { // a preview is for a quick look at the pictures
		r.Open = "figures/sheet.png"
	}
	r.output = summary.Output
}

// progress reports on the last run, and cancels it if asked to.
func (b *bench) progress(_ *http.Request, in struct{ Cancel bool }) (*run, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if len(b.runs) == 0 {
		return nil, nil
	}
	last := *b.runs[len(b.runs)-1]
	if in.Cancel {
		last.cancel()
	}
	return &last, nil
}

// outputOf is the folder that a run has written, or empty.
func (b *bench) outputOf(number string) string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	k, err := strconv.Atoi(number)
	if err != nil || k < 0 || k >= len(b.runs) {
		return ""
	}
	return b.runs[k].output
}

// result serves a file that a run wrote, and none that it did not.
func (b *bench) result(w http.ResponseWriter, r *http.Request) {
	dir, name := b.outputOf(r.PathValue("run")), r.PathValue("name")
	record := output.ReadRecord(dir)
	if dir == "" || record == nil || record.Files[name] == "" {
		http.NotFound(w, r)
		return
	}
	file, err := os.OpenInRoot(dir, filepath.FromSlash(name))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()
	w.Header().Set("Content-Security-Policy", "default-src 'none'; img-src 'self' data:; style-src 'unsafe-inline'; frame-ancestors 'self'")
	http.ServeContent(w, r, name, time.Time{}, file)
}
