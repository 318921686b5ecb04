package judgement

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/photo"
)

var (
	participantColumns = strings.Fields("participant participant_id subject subject_id subject_nr subj rater observer user_id prolific_pid run_id")
	pileColumns        = strings.Fields("pile category_id category category_label cluster")
	pairColumn         = regexp.MustCompile(`^(?:photo|image|img|picture|face|stimulus|stim|file)[ _.]?(?:(a|1|left)|(b|2|right))$|^(?:(left)|(right))[ _.](?:photo|image|face)$`)
)

func (o Options) wanted() string {
	if len(o.Pair) > 0 {
		return "the columns " + prose.List(o.Pair)
	}
	return option.Sprintf("photo_a and photo_b (pairs), " +
		"photo (a card sort: a row for each photo, with a column of piles for each participant) or the photos' names (a matrix); " +
		"for a raw file, give {pair-columns} and {response-columns}")
}

// pairColumns returns the places of a trial's two photos, which may be one place, or nil.
func (o Options) pairColumns(cells []string) []int {
	if len(o.Pair) > 0 {
		if places := []int{table.Find(cells, o.Pair[0]), table.Find(cells, o.Pair[len(o.Pair)-1])}; slices.Min(places) >= 0 {
			return places
		}
	}
	var sides [2][]int
	for i, cell := range cells {
		if match := pairColumn.FindStringSubmatch(table.Key(cell)); match != nil {
			side := min(1, len(match[2]+match[4]))
			sides[side] = append(sides[side], i)
		}
	}
	if len(sides[0]) != 1 || len(sides[1]) != 1 {
		return nil
	}
	return slices.Concat(sides[:]...)
}

func looksLikeMatrix(cells []string) bool {
	return len(cells) > 3 && !slices.Contains(cells[1:], "") && (cells[0] == "" || photo.Named(cells[1]) && photo.Named(cells[2]))
}

func (o Options) isHeader(cells []string) bool {
	return o.pairColumns(cells) != nil || looksLikeMatrix(cells) || sortsInRows(cells) ||
		len(cells) > 1 && table.Find(cells, table.PhotoColumns...) >= 0
}

func (d *Data) readTable(t *table.Table) error {
	if pair := d.options.pairColumns(t.Columns); pair != nil {
		return d.readTrials(t, pair)
	}
	if sortsInRows(t.Columns) {
		return d.readSortsInRows(t)
	}
	photoAt, err := t.Column(table.PhotoColumns...)
	if err != nil {
		return err
	}
	switch pileAt := table.Find(t.Columns, pileColumns...); {
	case photoAt >= 0 && pileAt >= 0:
		return d.readLongSort(t, photoAt, pileAt)
	case photoAt < 0 || len(t.Rows) > 2 && table.Find(t.Columns[1:], t.Rows[1].Cells[0]) >= 0 && table.Find(t.Columns[1:], t.Rows[2].Cells[0]) >= 0:
		return d.readMatrix(t)
	}
	return d.readWideSort(t, photoAt)
}

func fileStem(t *table.Table) string {
	return strings.TrimSuffix(filepath.Base(t.Path), filepath.Ext(t.Path))
}

// participants returns the way to each row's session. Without a column for it, a file is one participant.
func (d *Data) participants(t *table.Table) (func(table.Row) (*session, error), error) {
	names := participantColumns
	if d.options.Participant != "" {
		names = []string{d.options.Participant}
	}
	at, err := t.Column(names...)
	if err != nil {
		return nil, err
	}
	if d.options.Participant != "" && at < 0 {
		return nil, fmt.Errorf("%s has no column %q; it has %s", t.Path, d.options.Participant, prose.List(t.Columns))
	}
	if at < 0 || !slices.ContainsFunc(t.Rows, func(row table.Row) bool { return row.Cells[at] != "" }) {
		return func(table.Row) (*session, error) { return d.session(fileStem(t)), nil }, nil
	}
	return func(row table.Row) (*session, error) {
		if row.Cells[at] == "" {
			return nil, t.Errorf(row, "%s is empty; fill it in on every row", t.Columns[at])
		}
		return d.session(row.Cells[at]), nil
	}, nil
}
