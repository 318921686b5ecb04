// Package where chooses rows by conditions of the form COLUMN=VALUE, for photos and for tables of results alike.
package where

import (
	"fmt"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
)

// Condition is met by the rows that have a value in a column, whatever its letter case or decimal mark.
type Condition struct {
	Column string
	Value  string
}

// Parse reads COLUMN=VALUE.
func Parse(text string) (Condition, error) {
	column, value, ok := strings.Cut(text, "=")
	if !ok {
		return Condition{}, fmt.Errorf("%q is not of the form COLUMN=VALUE", text)
	}
	return Condition{Column: column, Value: value}, nil
}

// ParseAll is Parse for each text.
func ParseAll(texts []string) ([]Condition, error) {
	var conditions []Condition
	for _, text := range texts {
		condition, err := Parse(text)
		if err != nil {
			return nil, err
		}
		conditions = append(conditions, condition)
	}
	return conditions, nil
}

func (c Condition) String() string { return c.Column + "=" + c.Value }

// Rows is what conditions choose among.
type Rows struct {
	// Noun names one row in messages, as "photo" does.
	Noun string
	// Column returns a column's value in every row, or says why there is no such column.
	Column func(name string) ([]string, error)
}

// Meeting says for each row whether it meets a condition. It is an error if none does, since the value is then mistyped.
func (r Rows) Meeting(c Condition) ([]bool, error) {
	values, err := r.Column(c.Column)
	if err != nil {
		return nil, err
	}
	wanted := table.ValueKey(c.Value)
	met := make([]bool, len(values))
	for i, value := range values {
		met[i] = table.ValueKey(value) == wanted
	}
	if !slices.Contains(met, true) {
		present := slices.Compact(slices.Sorted(slices.Values(values)))
		present = slices.DeleteFunc(present, func(value string) bool { return value == "" })
		return nil, fmt.Errorf("no %s has %v; the values are: %s", r.Noun, c, prose.List(present))
	}
	return met, nil
}

// Choose says for each row whether it meets one of the conditions on each column. There must be at least one condition.
// It is an error if no row is chosen.
func (r Rows) Choose(conditions []Condition) ([]bool, error) {
	byColumn := map[string][]bool{}
	var texts []string
	rows := 0
	for _, c := range conditions {
		met, err := r.Meeting(c)
		if err != nil {
			return nil, err
		}
		for i, earlier := range byColumn[table.Key(c.Column)] {
			met[i] = met[i] || earlier
		}
		byColumn[table.Key(c.Column)] = met
		texts = append(texts, c.String())
		rows = len(met)
	}
	chosen := slices.Repeat([]bool{true}, rows)
	for _, met := range byColumn {
		for i := range chosen {
			chosen[i] = chosen[i] && met[i]
		}
	}
	if !slices.Contains(chosen, true) {
		return nil, fmt.Errorf("no %s has %s", r.Noun, prose.List(texts))
	}
	return chosen, nil
}
