package table

import (
	"cmp"
	"slices"
	"strconv"
)

// Levels numbers the different values of a column in the order in which they come, whatever their letter case.
// The zero value is ready to use.
type Levels struct {
	// Names has the first spelling of each.
	Names []string
	// AsIDs compares the values as text, so that 1.1 is not 1.10.
	AsIDs bool

	numbers map[string]int
}

// Of returns a value's number, from 0. A value that is new gets the next.
func (l *Levels) Of(value string) int {
	keyOf := ValueKey
	if l.AsIDs {
		keyOf = IDKey
	}
	key := keyOf(value)
	if number, seen := l.numbers[key]; seen {
		return number
	}
	if l.numbers == nil {
		l.numbers = map[string]int{}
	}
	l.numbers[key] = len(l.Names)
	l.Names = append(l.Names, value)
	return l.numbers[key]
}

// SortedLevels lists the different values: by size if all are numbers, and otherwise as they come.
func SortedLevels(values []string) []string {
	var levels Levels
	for _, value := range values {
		levels.Of(value)
	}
	if slices.ContainsFunc(levels.Names, func(name string) bool { return !IsNumber(name) }) {
		return levels.Names
	}
	size := func(name string) float64 {
		x, _ := strconv.ParseFloat(ValueKey(name), 64)
		return x
	}
	slices.SortFunc(levels.Names, func(a, b string) int { return cmp.Compare(size(a), size(b)) })
	return levels.Names
}
