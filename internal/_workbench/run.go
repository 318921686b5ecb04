package workbench

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/web"
)

// Command is one that the user can run from a form.
type Command struct {
	Name  string  `json:"name"` // such as "make average"
	Short string  `json:"short"`
	Flags []Field `json:"flags"`
}

// Field is a flag. The page folds away those that are not Main.
type Field struct {
	Name    string `json:"name"`
	Usage   string `json:"usage"`
	Default string `json:"default"`
	Switch  bool   `json:"switch"`
	Main    bool   `json:"main"`
}

// run is a command under way, or done. Its fields are used under the bench's mutex.
type run struct {
	Number  int    `json:"number"`
	Line    string `json:"line"`
	Stage   string `json:"stage"`
	Done    int    `json:"done"`
	Total   int    `json:"total"`
	Running bool   `json:"running"`
	Failed  bool   `json:"failed"`
	// Messages are its findings or its error, and Open is the file to look at, under result/NUMBER/.
	Messages []string `json:"messages"`
	Open     string   `json:"open"`

	// output is set once the command has written it. A preview writes inside scratch.
	output, scratch string
	cancel          context.CancelFunc
}

func (b *bench) commands(*http.Request, struct{}) ([]Command, error) { return b.Commands, nil }

type order struct {
	Command string            `json:"command"`
	Values  map[string]string `json:"values"`
	Output  string            `json:"output"`
	// Mode is line (only say what would run), preview or run.
	Mode string `json:"mode"`
}

// arguments takes only the command's own flags, and joins each to its value, so that no text can become another.
func (b *bench) arguments(f *folder, in order) ([]string, error) {
	at := slices.IndexFunc(b.Commands, func(c Command) bool { return c.Name == in.Command })
	if at < 0 {
		return nil, web.Error{Status: http.StatusBadRequest, Text: "There is no such command."}
	}
	arguments := append(strings.Fields(in.Command), f.path)
	for _, flag := range b.Commands[at].Flags {
		switch value := cmp.Or(strings.TrimSpace(in.Values[flag.Name]), map[string]string{"space": b.Space, "layout": b.Layout}[flag.Name]); {
		case value == "":
		case flag.Switch:
			arguments = append(arguments, "--"+flag.Name)
		default:
			arguments = append(arguments, "--"+flag.Name+"="+value)
		}
	}
	return arguments, nil
}

// previewed is the most photos in a preview.
const previewed = 6

func (b *bench) run(_ *http.Request, in order) (run, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	f := b.folder
	if f == nil {
		return run{}, errNoFolder
	}
	arguments, err := b.arguments(f, in)
	if err != nil {
		return run{}, err
	}
	// Results go beside the photos' folder, and never into it.
	output := cmp.Or(strings.TrimSpace(in.Output), strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path))+"-"+path.Base(strings.ReplaceAll(in.Command, " ", "/")))
	if !filepath.IsAbs(output) {
		output = filepath.Join(filepath.Dir(f.path), output)
	}
	r := &run{Number: len(b.runs), Line: commandLine(append(slices.Clip(arguments), "-o", output)...)}
	switch {
	case in.Mode == "line":
		return *r, nil
	case slices.ContainsFunc(b.runs, func(other *run) bool { return other.Running }):
		return run{}, web.Error{Status: http.StatusConflict, Text: "Another command is still running."}
	case in.Mode == "preview":
		if r.scratch, err = os.MkdirTemp("", "faceband-preview"); err != nil {
			return run{}, err
		}
		usable := slices.DeleteFunc(slices.Clone(f.entries), func(e *entry) bool { return e.Status == collection.Skipped })
		for k := range min(previewed, len(usable)) {
			arguments = append(arguments, "--where=photo="+usable[k*len(usable)/min(previewed, len(usable))].Name)
		}
		output = filepath.Join(r.scratch, "preview")
	}
	var ctx context.Context
	ctx, r.cancel = context.WithCancel(b.ctx)
	r.Running, b.runs = true, append(b.runs, r)
	b.busy.Go(func() { b.execute(ctx, r, arguments, output) })
	return *r, nil
}

func (b *bench) execute(ctx context.Context, r *run, arguments []string, output string) {
	defer r.cancel()
	stdout, stderr := b.Execute(ctx, append(arguments, "--json", "--output="+output), func(stage string, done, total int) {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		r.Stage, r.Done, r.Total = stage, done, total
	})
	var summary struct {
		Open            string
		Findings, Notes []string
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	r.Running, r.Failed = false, json.Unmarshal([]byte(stdout), &summary) != nil
	if r.Messages = slices.Concat(summary.Findings, summary.Notes, []string{strings.TrimSpace(stderr)}); !r.Failed {
		open, _ := filepath.Rel(output, summary.Open)
		r.output, r.Open = output, filepath.ToSlash(open)
	}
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

// result serves a file that a run wrote, and none that it did not.
func (b *bench) result(w http.ResponseWriter, r *http.Request) {
	number, err := strconv.Atoi(r.PathValue("run"))
	b.mutex.Lock()
	dir := ""
	if err == nil && number >= 0 && number < len(b.runs) {
		dir = b.runs[number].output
	}
	b.mutex.Unlock()
	name := r.PathValue("name")
	if record := output.ReadRecord(dir); dir == "" || record == nil || record.Files[name] == "" {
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
