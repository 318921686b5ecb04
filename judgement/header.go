package judgement

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/raw"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/photo"
)

var (
	// shownColumn is a column for one of a trial's photos. Its groups are the first, second and third, or the left, middle and right.
	shownColumn = regexp.MustCompile(`^(?:spreadsheet: )?(?:photo|image|img|picture|face|stimulus|stim|file)[ _.]?` +
		`(?:(a|1|left)|(b|2|middle|cent(?:re|er))|(c|3|right))$`)
	sideColumn = regexp.MustCompile(`^(?:spreadsheet: )?(?:(left)|(middle|cent(?:re|er))|(right))[ _.](?:photo|image|face)$`)
	// listColumns may name all of a trial's photos in one cell.
	listColumns = strings.Fields("stimulus stimuli choices triplet pair photos images faces")
	// faceColumns name the one photo or face that a row is about.
	faceColumns = slices.Concat(table.PhotoColumns, strings.Fields("face face_id photo_id image_id stimulus_id stim img pic target item"))
)

// headers are tried in turn. The last takes nearly any row, so that a refusal can say which columns were read.
func (o Options) headers() []table.Header {
	const wanted = "several columns"
	return []table.Header{
		{Wanted: wanted, Matches: o.isHeader, Ragged: listsPiles},
		{Wanted: wanted, Matches: func(cells []string) bool { return len(cells) > 1 }},
	}
}

func (o Options) isHeader(cells []string) bool {
	return o.shownColumns(cells) != nil || looksLikeMatrix(cells) || listsPiles(cells) || pilesInColumns(cells) ||
		len(cells) > 1 && raw.FindLike(cells, slices.Concat(faceColumns, listColumns)...) >= 0 ||
		len(cells) > 3 && o.hasPeopleInRows(cells)
}

func looksLikeMatrix(cells []string) bool {
	return len(cells) > 3 && !slices.Contains(cells[1:], "") && (cells[0] == "" || photo.Named(cells[1]) && photo.Named(cells[2]))
}

// shownColumns returns the places of a trial's two or three photos, or of one column that the user says has them all, or nil.
func (o Options) shownColumns(cells []string) []int {
	var places []int
	for _, name := range o.Pair {
		places = append(places, table.Find(cells, name))
	}
	if places != nil && slices.Min(places) >= 0 {
		return slices.Compact(places)
	}
	var sides [3][]int
	for at, cell := range cells {
		match := shownColumn.FindStringSubmatch(table.Key(cell))
		if match == nil {
			match = sideColumn.FindStringSubmatch(table.Key(cell))
		}
		for side := range sides {
			if match != nil && match[side+1] != "" {
				sides[side] = append(sides[side], at)
			}
		}
	}
	places = slices.Concat(sides[:]...)
	if len(places) < 2 || slices.ContainsFunc(sides[:], func(side []int) bool { return len(side) > 1 }) {
		return nil
	}
	return places
}

// listColumn returns the place of a column whose cells name several pictures, or nil.
func listColumn(t *table.Table) []int {
	for _, name := range listColumns {
		at := raw.FindLike(t.Columns, name)
		if at >= 0 && usualCount(t, at) > 1 {
			return []int{at}
		}
	}
	return nil
}

// hasPeopleInRows reports whether a header is that of a row for each participant, and a column for each photo.
func (o Options) hasPeopleInRows(cells []string) bool {
	ofTrials := slices.Concat(faceColumns, pileColumns, strings.Fields("response rating rt trial trial_type"))
	isPeople := raw.DescribesPeople(cells[0]) || table.Key(cells[0]) == table.Key(o.Participant) && cells[0] != ""
	return isPeople && raw.FindLike(cells, ofTrials...) < 0
}

// readSheet finds a table's form.
func (d *Data) readSheet(s *raw.Sheet) error {
	o := d.options
	if len(s.Rows) == 0 {
		return nil
	}
	switch {
	case s.Program == raw.Faceband && o.As == AsRatings:
		return d.readTraits(s)
	case s.Program == raw.Faceband:
		return option.Errorf("%s is a task's trials.csv; give the task's own folder in its place, or for ratings of a trait "+
			"add {judged-as ratings}", s.Name())
	case listsPiles(s.Columns) && len(o.Pair)+len(o.Response) == 0:
		return d.readPilesInRows(s)
	case pilesInColumns(s.Columns):
		return d.readPilesInColumns(s)
	}
	if shown := o.shownColumns(s.Columns); shown != nil {
		return d.readTrials(s, shown)
	}
	photoAt := raw.FindLike(s.Columns, faceColumns...)
	if pileAt := o.pileColumn(s.Table, photoAt); photoAt >= 0 && pileAt >= 0 {
		return d.readLongSort(s, photoAt, pileAt)
	}
	if shown := listColumn(s.Table); shown != nil {
		return d.readTrials(s, shown)
	}
	return d.readGrid(s, photoAt)
}

// readGrid takes a table in which no row is a trial of several photos, or a card in its pile.
func (d *Data) readGrid(s *raw.Sheet, photoAt int) error {
	o := d.options
	isLong := raw.FindLike(s.Columns, slices.Concat(ratingColumns, raw.ParticipantColumns, []string{"rt"})...) >= 0
	matrix := asSquare(s, photoAt)
	_, couldBeMatrix := square(s.Table)
	switch {
	case o.As == AsMatrix:
		return d.readMatrix(matrix)
	case o.As == AsRatings, o.As == "" && photoAt >= 0 && raw.FindLike(s.Columns, "rating") >= 0:
		return d.readTraits(s)
	case photoAt >= 0 && (isLong || s.Program.IsLog()):
		return d.unknownForm(s, photoAt)
	case o.As == "" && (namesItsRows(s.Table) || isSquare(matrix.Table)):
		return d.readMatrix(matrix)
	case o.As == "" && o.HighMeans != "" && couldBeMatrix:
		return option.Errorf("%s is square, but neither symmetric nor a triangle; if it is a matrix, write the photos' names both across "+
			"and down, and otherwise give {judged-as sort} or {judged-as ratings}", s.Name())
	case o.As == "" && slices.ContainsFunc(s.Columns, raterColumn.MatchString):
		return d.readTraits(s)
	case photoAt >= 0:
		return d.readWideSort(s, photoAt)
	case len(s.Columns) > 3 && s.Program == "" && o.hasPeopleInRows(s.Columns) && (o.As == AsSort || o.showsPhotos(s.Columns)):
		return d.readSortsInRows(s)
	case o.As == AsSort:
		return d.readWideSort(s, 0)
	}
	return d.unknownForm(s, photoAt)
}

// showsPhotos reports whether a header is participants and then photos: by the photos' extensions, or their number.
func (o Options) showsPhotos(cells []string) bool {
	const fewestBareNames = 6
	hasIDs := raw.FindLike(cells[:1], raw.ParticipantColumns...) == 0 || table.Key(cells[0]) == table.Key(o.Participant)
	return hasIDs && (len(cells) > fewestBareNames || photo.Named(cells[len(cells)-1]))
}

// errUnknownForm marks a table that holds no judgements, as a folder's list of participants does.
var errUnknownForm = fmt.Errorf("%w of judgements", table.ErrNoHeader)

// formError is an errUnknownForm with a message of its own.
type formError struct{ error }

func (e formError) Unwrap() []error { return []error{e.error, errUnknownForm} }

// unknownForm says what was read, and how each form that it might have would be read.
func (d *Data) unknownForm(s *raw.Sheet, photoAt int) error {
	for _, name := range d.options.Pair {
		if table.Find(s.Columns, name) < 0 {
			return formError{option.Errorf("{pair-columns}: %w", raw.NoColumn(s.Name(), name, s.Columns))}
		}
	}
	var pictures []string
	for at, name := range s.Columns {
		if usualCount(s.Table, at) > 0 {
			pictures = append(pictures, name)
		}
	}
	columns := prose.List(slices.DeleteFunc(slices.Clone(s.Columns), func(name string) bool { return name == "" }))
	switch {
	case len(pictures) == 2 || len(pictures) == 3:
		return formError{option.Errorf("%s names photos in the columns %s; if a row is a trial with those, give {pair-columns} %s",
			s.Name(), prose.List(pictures), raw.Quoted(strings.Join(pictures, ",")))}
	case len(pictures) == 1 && usualCount(s.Table, table.Find(s.Columns, pictures[0])) > 1:
		return formError{option.Errorf("%s names several photos in a cell; if a row is a trial with those, give {pair-columns} %s",
			s.Name(), raw.Quoted(pictures[0]))}
	case d.options.As == AsSort:
		return formError{option.Errorf("%s has no column of piles; name it with {response-columns}. It has %s", s.Name(), columns)}
	case photoAt >= 0 || len(pictures) == 1:
		return formError{option.Errorf("%s has one photo in a row, and no column called pile or rating; it has %s. "+
			"If the responses are ratings or piles, give {judged-as ratings} or {judged-as sort}. "+
			"Other responses to single photos say nothing about pairs, and are for faceband stats", s.Name(), columns)}
	}
	return formError{option.Errorf("%s has no column of photos; it has %s. If a row is a trial, name its photos with {pair-columns}. "+
		"If the columns or rows are photos, say what the cells hold: {judged-as ratings}, sort or matrix", s.Name(), columns)}
}

// participantColumn returns the place of a sheet's participants, or -1 if it is of one.
func (d *Data) participantColumn(s *raw.Sheet) (int, error) {
	name := d.options.Participant
	if name == "" {
		at := raw.FindFilled(s.Table, raw.ParticipantColumns...)
		if at < 0 {
			return at, nil
		}
		name = s.Columns[at]
	}
	at, err := s.Column(name)
	if err == nil && at < 0 {
		err = option.Errorf("{participant-column}: %w", raw.NoColumn(s.Name(), name, s.Columns))
	}
	return at, err
}

// participants returns the way to each row's session. Without a column for it, a sheet is one participant.
func (d *Data) participants(s *raw.Sheet) (func(table.Row) (*session, error), error) {
	at, err := d.participantColumn(s)
	if err != nil {
		return nil, err
	}
	return func(row table.Row) (*session, error) {
		if at < 0 {
			return d.sessionIn(s, s.Stem())
		}
		if row.Cells[at] == "" {
			return nil, s.Errorf(row, "%s is empty; fill it in on every row", s.Columns[at])
		}
		return d.sessionIn(s, row.Cells[at])
	}, nil
}
