package replicatecmd

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/table"
)

const analysesFolder = "analyses"

// analysis is one run of another command, whose files are among the results.
type analysis struct {
	// folder is inside the output, and dir is where that lies until the results are moved into place.
	folder string
	dir    string
	// input says what the command was given.
	input   string
	summary command.Summary
	// blocked is nil once the command has run. An analysis that is blocked has no rows and no figures.
	blocked *obstacle
	// refusal is the command's own error, if that is what blocked it.
	refusal error

	tables     map[string]*table.Table
	unreadable error
}

// plan lists an analysis. blocked is nil unless it is known not to suit the photos.
func (r *replication) plan(name, input string, blocked *obstacle) *analysis {
	folder := path.Join(analysesFolder, name)
	a := &analysis{folder: folder, dir: r.Folder.Aside(folder), input: input, blocked: blocked, tables: map[string]*table.Table{}}
	r.analyses = append(r.analyses, a)
	return a
}

// perform runs an analysis that is not blocked. A command that refuses its input blocks it, and the replication goes on.
func perform[O any](ctx context.Context, r *replication, a *analysis, c *command.Of[O], options O) error {
	if a.blocked != nil {
		return nil
	}
	summary, err := job.Call(ctx, r.Job, c, options)
	if isFatal(ctx, err) {
		return err
	}
	if err != nil {
		a.refusal = err
		a.blocked = r.refusedBy(c.About().Name, err)
		return nil
	}
	a.summary = summary
	r.reportSkipped(a.folder, summary)
	return r.Folder.Adopt(a.folder)
}

// isFatal tells an interruption, or a fault of the disk, from a command's refusal of its input.
func isFatal(ctx context.Context, err error) bool {
	return err != nil && (ctx.Err() != nil || errors.As(err, new(*fs.PathError)) || errors.As(err, new(*os.LinkError)))
}

func (r *replication) refusedBy(name string, err error) *obstacle {
	text := strings.ReplaceAll(err.Error(), r.Folder.Aside(""), r.Output)
	return untestable("faceband %s refused: %s.", name, strings.TrimSuffix(text, "."))
}

// reportSkipped passes on what a command could not use, apart from the photos that were named already.
func (r *replication) reportSkipped(folder string, summary command.Summary) {
	r.Skipped = append(r.Skipped, summary.Skipped...)
	if summary.Photos == nil {
		return
	}
	for _, p := range summary.Photos.Skipped {
		if !r.reported[p.Photo] {
			r.reported[p.Photo] = true
			r.Skipped = append(r.Skipped, p.Photo+" (in "+folder+"): "+p.Note)
		}
	}
}

// row is a row of one of an analysis's tables. The zero value has no cells.
type row struct {
	table *table.Table
	table.Row
}

func (r row) exists() bool { return r.table != nil }

func (r row) text(column string) string {
	if !r.exists() {
		return ""
	}
	return r.table.Cell(r.Row, column)
}

// number is NaN for an empty cell.
func (r row) number(column string) float64 {
	value, err := strconv.ParseFloat(r.text(column), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// estimate takes a column with the columns low and high.
func (r row) estimate(column string) estimate {
	return estimate{value: r.number(column), low: r.number("low"), high: r.number("high"), atCeiling: r.text("ceiling") == "1"}
}

// where chooses rows by the texts in some columns.
type where map[string]string

func (w where) meets(r row) bool {
	for column, value := range w {
		if r.text(column) != value {
			return false
		}
	}
	return true
}

// rows is empty for a table that the command did not write.
func (a *analysis) rows(file string, chosen where) []row {
	t := a.table(file)
	if t == nil {
		return nil
	}
	var rows []row
	for _, cells := range t.Rows {
		if candidate := (row{table: t, Row: cells}); chosen.meets(candidate) {
			rows = append(rows, candidate)
		}
	}
	return rows
}

// row is the first of rows, if there is any.
func (a *analysis) row(file string, chosen where) row {
	if rows := a.rows(file, chosen); len(rows) > 0 {
		return rows[0]
	}
	return row{}
}

func (a *analysis) table(file string) *table.Table {
	t, seen := a.tables[file]
	if seen || !a.has(file) {
		return t
	}
	firstRow := table.Header{Wanted: "a header", Matches: func([]string) bool { return true }}
	t, err := table.Read(a.path(file), firstRow)
	a.unreadable = errors.Join(a.unreadable, err)
	a.tables[file] = t
	return t
}

func (a *analysis) path(file string) string { return filepath.Join(a.dir, filepath.FromSlash(file)) }

func (a *analysis) has(file string) bool {
	_, err := os.Stat(a.path(file))
	return a.blocked == nil && err == nil
}

// numbers is a column of some rows.
func numbers(rows []row, column string) []float64 {
	var values []float64
	for _, r := range rows {
		values = append(values, r.number(column))
	}
	return values
}

// levels lists the different texts in a column of some rows, as they come.
func levels(rows []row, column string) []string {
	var texts []string
	for _, r := range rows {
		if text := r.text(column); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}
