package raw

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/internal/where"
	"github.com/faceband/faceband/option"
)

// Choice says which rows the user wants.
type Choice struct {
	Where []where.Condition
	// Option is the one that gives Where.
	Option option.Name
	// Factors are columns whose levels are compared. As for the columns in Where, no row is left out for its value in them.
	Factors []string
	// IDs is the column of participants, if there is one.
	IDs string
	// Timed is set where faceband's own response times are analysed.
	Timed bool
}

// KeepTrials leaves out and counts the rows that their program marks as no trials, and then those that the user does not want.
func (d *Data) KeepTrials(choice Choice) error {
	named := slices.Clone(choice.Factors)
	for _, c := range choice.Where {
		named = append(named, c.Column)
	}
	// The conditions see every row, so that they may name a value which only the other rows have.
	var chosen []bool
	if len(choice.Where) > 0 {
		rows := where.Rows{Noun: "row", Column: d.Column, IDs: []string{choice.IDs}}
		var err error
		chosen, err = rows.Choose(choice.Where)
		if err != nil {
			return option.Errorf("%s: %s: %w", d.Name, choice.Option, err)
		}
	}
	reasons := d.applyRules(named, choice.Timed)
	for i, wanted := range chosen {
		if !wanted && reasons[i] == "" {
			reasons[i] = option.Sprintf("that %s did not choose", choice.Option)
		}
	}
	i := -1
	d.LeaveOut(func(*Sheet, table.Row) string {
		i++
		return reasons[i]
	})
	return nil
}

// applyRules gives each row of each sheet the reason why it is no trial, or none.
func (d *Data) applyRules(named []string, timed bool) []string {
	var byRow []*rule
	values := map[*rule]*table.Levels{}
	for _, s := range d.Sheets {
		own := make([]*rule, len(s.Rows))
		for _, r := range s.rules(timed) {
			at := FindLike(s.Columns, r.column)
			if at < 0 || FindLike(named, r.column) >= 0 {
				continue
			}
			if values[r] == nil {
				values[r] = &table.Levels{}
			}
			for i, row := range s.Rows {
				if own[i] == nil && r.isOther(row.Cells[at]) {
					own[i] = r
					values[r].Of(row.Cells[at])
				}
			}
		}
		byRow = append(byRow, own...)
	}
	worded := map[*rule]string{}
	for r, seen := range values {
		worded[r] = r.word(seen.Names)
	}
	reasons := make([]string, len(byRow))
	for i, r := range byRow {
		reasons[i] = worded[r]
	}
	return reasons
}

func (s *Sheet) rules(timed bool) []*rule {
	lists := [][]rule{rules[s.Program], s.practiceRules()}
	if timed && s.Program == Faceband {
		lists = append(lists, timedRules)
	}
	var all []*rule
	for _, list := range lists {
		for k := range list {
			all = append(all, &list[k])
		}
	}
	return all
}

func (r *rule) word(values []string) string {
	if r.reason != "" || len(values) == 0 {
		return r.reason
	}
	var words []string
	for _, value := range values {
		if value == "" {
			words = append(words, "empty")
		} else {
			words = append(words, strconv.Quote(value))
		}
	}
	return fmt.Sprintf("whose %s is %s", r.column, prose.Either(words))
}

// LeaveOut drops and counts the rows for which why gives a reason, which follows "Left out 3 rows". It goes through them in order.
func (d *Data) LeaveOut(why func(*Sheet, table.Row) string) {
	for _, s := range d.Sheets {
		kept := s.Rows[:0]
		for _, row := range s.Rows {
			reason := why(s, row)
			if reason == "" {
				kept = append(kept, row)
				continue
			}
			if d.leftOut[reason] == 0 {
				d.reasons = append(d.reasons, reason)
			}
			d.leftOut[reason]++
		}
		s.Rows = kept
	}
}
