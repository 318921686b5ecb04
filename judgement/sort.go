package judgement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/raw"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
)

// notParticipants are columns that stand beside the participants' in a wide sort.
var notParticipants = strings.Fields(`person identity actor model name note notes comment comments remark remarks
	card number no nr id index card_no card_number`)

var (
	pileColumns = strings.Fields("pile pile_id pile_number category_id category category_label cluster")
	// groupColumns may be piles, but may as well describe the participants or the photos.
	groupColumns = strings.Fields("group_id group group_name group_label group_number")
)

// pileColumn returns the place of a long sort's piles, or -1.
func (o Options) pileColumn(t *table.Table, photoAt int) int {
	if named := o.namedResponses(t); o.As == AsSort && len(named) == 1 {
		return named[0]
	}
	if o.As == AsSort {
		return raw.FindLike(t.Columns, slices.Concat(pileColumns, valueColumns, groupColumns)...)
	}
	if o.As != "" || raw.FindLike(t.Columns, valueColumns...) >= 0 { // then a category describes the photo
		return raw.FindLike(t.Columns, "pile")
	}
	if at := raw.FindLike(t.Columns, pileColumns...); at >= 0 || photoAt < 0 {
		return at
	}
	hasParticipants := o.Participant != "" || raw.FindLike(t.Columns, raw.ParticipantColumns...) >= 0
	if len(t.Columns) == 2 || hasParticipants || !allDiffer(t.Cells(photoAt)) {
		return raw.FindLike(t.Columns, groupColumns...)
	}
	return -1
}

// checkPiles refuses a word among a participant's numbered piles. It is likelier to mark unsorted cards than a pile.
func (d *Data) checkPiles() error {
	for _, s := range d.sessions {
		var words []string
		for _, pile := range s.piles {
			isCode := strings.HasPrefix(pile, "-") && table.IsNumber(pile)
			if isCode || !strings.ContainsAny(pile, "0123456789") {
				words = append(words, pile)
			}
		}
		if len(words) > 0 && 2*len(words) < len(s.piles) && !raw.Codes(d.options.Missing).Has(raw.NoCodes) {
			const format = "%s: participant %s has the pile %q among numbered ones, which may mark unsorted cards; %w"
			return option.Errorf(format, d.Name, s.name, slices.Min(words), raw.Codes(d.options.Missing).Advice(slices.Min(words)))
		}
	}
	return nil
}

// checkWhole refuses a fraction in a table that does not say that it holds piles.
func (d *Data) checkWhole(t *table.Table, row table.Row, cell string) error {
	if d.options.As == AsSort || !strings.ContainsAny(cell, ".,") || !table.IsNumber(cell) || !strings.Contains(table.ValueKey(cell), ".") {
		return nil
	}
	const format = "%s does not look like a pile's number; say what the table holds: {judged-as ratings}, matrix or sort"
	return t.Errorf(row, "%w", option.Errorf(format, cell))
}

// checkSorter refuses a column of a wide sort that numbers the cards, or names them while the others number piles.
func checkSorter(t *table.Table, column int, othersAreNumbered bool) error {
	const mostSingles = 12 // so many cards may each be in a pile of their own
	cells := t.Cells(column)
	isNoName := func(cell string) bool { return len(cell) <= 2 || table.IsNumber(cell) || table.Missing(cell) }
	namesCards := othersAreNumbered && !slices.ContainsFunc(cells, isNoName)
	if namesCards || allDiffer(cells) && len(cells) > mostSingles {
		const format = "%s: the column %q does not look like a participant's piles; delete it or, if it is, " +
			"give the sort as participant, photo and pile"
		return fmt.Errorf(format, t.Name(), t.Columns[column])
	}
	return nil
}

// sortedNote says how a table was taken that could as well hold ratings.
func (d *Data) sortedNote() {
	note := option.Sprintf("The cells were read as piles of a card sort; for ratings, give {judged-as ratings}.")
	if d.options.As == "" && !slices.Contains(d.Notes, note) {
		d.Notes = append(d.Notes, note)
	}
}

// readSortsInRows takes a row for each participant, and a column for each photo.
func (d *Data) readSortsInRows(s *raw.Sheet) error {
	for _, row := range s.Rows {
		if row.Cells[0] == "" {
			return s.Errorf(row, "%s is empty; fill it in on every row", s.Columns[0])
		}
		own, err := d.sessionIn(s, row.Cells[0])
		if err != nil {
			return err
		}
		for at := 1; at < len(s.Columns); at++ {
			if raw.DescribesPeople(s.Columns[at]) {
				continue
			}
			if err := cmp.Or(d.checkWhole(s.Table, row, row.Cells[at]), d.place(s.Table, row, own, s.Columns[at], row.Cells[at])); err != nil {
				return err
			}
		}
	}
	d.sortedNote()
	return d.setKind(s.Table, Sort)
}

func (d *Data) place(t *table.Table, row table.Row, s *session, name, pile string) error {
	if table.Missing(pile) || raw.Codes(d.options.Missing).Has(pile) {
		d.Unanswered++
		return nil
	}
	if name == "" {
		return t.Errorf(row, "the photo is missing")
	}
	if table.IsError(pile) {
		return t.Errorf(row, "the pile %s is a spreadsheet's error; mend it, or leave the cell empty", pile)
	}
	photo, key := d.photo(t, row.Line, name), table.IDKey(pile)
	if earlier, sorted := s.piles[photo]; sorted && earlier != key {
		return t.Errorf(row, "%w", d.inTwoPiles(t, s, name))
	}
	d.pairs += len(s.piles)
	s.piles[photo] = key
	return nil
}

// inTwoPiles looks for a column that would tell the participants apart.
func (d *Data) inTwoPiles(t *table.Table, s *session, name string) error {
	fault := fmt.Sprintf("participant %s has %s in two piles", s.name, name)
	photoAt := raw.FindLike(t.Columns, faceColumns...)
	best, fewest := "", len(t.Rows)
	for at := 0; photoAt >= 0 && at < len(t.Columns); at++ {
		var sorted []string
		for _, row := range t.Rows {
			sorted = append(sorted, row.Cells[at]+"\n"+row.Cells[photoAt])
		}
		levels := len(table.SortedLevels(t.Cells(at)))
		if levels < fewest && allDiffer(sorted) && raw.FindLike(t.Columns[at:at+1], slices.Concat(pileColumns, groupColumns)...) < 0 {
			best, fewest = t.Columns[at], levels
		}
	}
	if best != "" && table.Key(best) != table.Key(d.options.Participant) {
		return option.Errorf("%s; if %s tells the participants apart, give {participant-column} %s", fault, best, raw.Quoted(best))
	}
	return option.Errorf("%s; give each participant a name of their own in a column participant, "+
		"and if someone sorted twice, choose one sort with {trials-where}", fault)
}

func (d *Data) readLongSort(s *raw.Sheet, photoAt, pileAt int) error {
	sessionOf, err := d.participants(s)
	if err != nil {
		return err
	}
	if _, err := s.Column(s.Columns[photoAt]); err != nil {
		return err
	}
	for _, row := range s.Rows {
		if row.Cells[photoAt] == "" && row.Cells[pileAt] == "" {
			d.otherRows++
			continue
		}
		own, err := sessionOf(row)
		if err != nil {
			return err
		}
		if err := d.place(s.Table, row, own, row.Cells[photoAt], row.Cells[pileAt]); err != nil {
			return err
		}
	}
	return d.setKind(s.Table, Sort)
}

// readWideSort takes every other column for a participant, apart from the person in the photo and notes.
func (d *Data) readWideSort(s *raw.Sheet, photoAt int) error {
	var sorters []int
	numbered := 0
	for at, name := range s.Columns {
		if at == photoAt || name == "" || raw.FindLike(notParticipants, name) >= 0 || faceAttribute.MatchString(name) {
			continue
		}
		sorters = append(sorters, at)
		if table.IsNumber(s.Rows[0].Cells[at]) {
			numbered++
		}
	}
	if sorters == nil {
		return formError{fmt.Errorf("%s describes photos, and has no column of piles or ratings; it has %s", s.Name(), prose.List(s.Columns))}
	}
	for _, at := range sorters {
		if err := d.readSorter(s, photoAt, at, 2*numbered > len(sorters)); err != nil {
			return err
		}
	}
	d.sortedNote()
	return d.setKind(s.Table, Sort)
}

func (d *Data) readSorter(s *raw.Sheet, photoAt, at int, othersAreNumbered bool) error {
	name := s.Columns[at]
	if _, err := s.Column(name); err != nil {
		return err
	}
	if other := d.sessionOf[table.IDKey(name)]; other != nil && other.sheet.Path != s.Path {
		name = s.Stem() + ":" + name
	}
	own, err := d.sessionIn(s, name)
	if err != nil {
		return err
	}
	for _, row := range s.Rows {
		if err := cmp.Or(d.checkWhole(s.Table, row, row.Cells[at]), d.place(s.Table, row, own, row.Cells[photoAt], row.Cells[at])); err != nil {
			return err
		}
	}
	return checkSorter(s.Table, at, othersAreNumbered)
}
