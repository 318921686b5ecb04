package judgement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
)

var notParticipants = append(strings.Fields("person identity actor model name note notes comment comments remark remarks card number no no. nr id index card_no card_number"), "card no", "card no.", "card number")

// checkPiles refuses a word among a participant's numbered piles. It is likelier to mark unsorted cards than a pile.
func (d *Data) checkPiles() error {
	for _, s := range d.sessions {
		var words []string
		for _, pile := range s.piles {
			if !strings.ContainsAny(pile, "0123456789") {
				words = append(words, pile)
			}
		}
		if slices.Sort(words); len(words) > 0 && 2*len(words) < len(s.piles) {
			return fmt.Errorf("%s: participant %s has the pile %q among numbered ones; number it if it is a pile, or leave the cells empty", d.Name, s.name, words[0])
		}
	}
	return nil
}

// checkSorter refuses a column of a wide sort that numbers the cards, or names them while the others number piles.
func checkSorter(t *table.Table, column int, numbered bool) error {
	labels, named := map[string]bool{}, numbered
	for _, row := range t.Rows {
		labels[row.Cells[column]], named = true, named && len(row.Cells[column]) > 2 && !table.IsNumber(row.Cells[column]) && !table.Missing(row.Cells[column])
	}
	if named || len(labels) == len(t.Rows) && len(labels) > 12 {
		return fmt.Errorf("%s: the column %q does not look like a participant's piles; delete it or, if it is, give the sort as participant, photo and pile", t.Path, t.Columns[column])
	}
	return nil
}

// sortsInRows reports whether a header is that of a row for each participant, and a column for each photo.
func sortsInRows(cells []string) bool {
	return len(cells) > 6 && table.Find(cells[:1], participantColumns...) == 0 &&
		table.Find(cells, slices.Concat(table.PhotoColumns, pileColumns, strings.Fields("response rating rt trial trial_type date"))...) < 0
}

func (d *Data) readSortsInRows(t *table.Table) error {
	for _, row := range t.Rows {
		for column, name := range t.Columns[1:] {
			if err := d.place(t, row, d.session(row.Cells[0]), name, row.Cells[column+1]); err != nil {
				return err
			}
		}
	}
	return d.setKind(t, Sort)
}

func (d *Data) place(t *table.Table, row table.Row, s *session, name, pile string) error {
	if table.Missing(pile) {
		d.Unanswered++
		return nil
	}
	if name == "" {
		return t.Errorf(row, "the photo is missing")
	}
	if table.IsError(pile) {
		return t.Errorf(row, "the pile %s is a spreadsheet's error; mend it, or leave the cell empty", pile)
	}
	photo, key := d.photo(t, row.Line, name), table.ValueKey(pile)
	if earlier, sorted := s.piles[photo]; sorted && earlier != key {
		err := option.Errorf("participant %s has %s in two piles; if the rows are of several participants, give {participant-column}",
			s.name, name)
		return t.Errorf(row, "%w", err)
	}
	d.pairs += len(s.piles)
	s.piles[photo] = key
	return nil
}

func (d *Data) readLongSort(t *table.Table, photoAt, pileAt int) error {
	sessionOf, err := d.participants(t)
	if err != nil {
		return err
	}
	for _, row := range t.Rows {
		s, err := sessionOf(row)
		if err == nil {
			err = d.place(t, row, s, row.Cells[photoAt], row.Cells[pileAt])
		}
		if err != nil {
			return err
		}
	}
	return d.setKind(t, Sort)
}

// readWideSort takes every other column for a participant, apart from the person in the photo and notes.
func (d *Data) readWideSort(t *table.Table, photoAt int) error {
	if at := table.Find(t.Columns, append([]string{"response", "rating", "rt"}, participantColumns...)...); at >= 0 {
		return option.Errorf("%s has the column %q, but neither pile nor two photos in a row; "+
			"for a raw file, give {pair-columns} and {response-columns}", t.Path, t.Columns[at])
	}
	var sorters []int
	numbered := 0
	for column, name := range t.Columns {
		if column != photoAt && name != "" && table.Find(notParticipants, name) < 0 {
			if sorters = append(sorters, column); len(t.Rows) > 0 && table.IsNumber(t.Rows[0].Cells[column]) {
				numbered++
			}
		}
	}
	for _, column := range sorters {
		name := t.Columns[column]
		_, err := t.Column(name)
		if err := cmp.Or(err, checkSorter(t, column, 2*numbered > len(sorters))); err != nil {
			return err
		}
		if len(d.Files) > 1 && d.sessionOf[table.Key(name)] != nil {
			name = fileStem(t) + ":" + name
		}
		for _, row := range t.Rows {
			if err := d.place(t, row, d.session(name), row.Cells[photoAt], row.Cells[column]); err != nil {
				return err
			}
		}
	}
	return d.setKind(t, Sort)
}
