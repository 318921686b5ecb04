package collection

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/faceband/faceband/internal/table"
)

// Cell is a photo's value in a column, or empty if there is no such column.
func (c *Collection) Cell(i int, column string) string {
	if at := table.Find(c.Columns, column); at >= 0 {
		return c.Photos[i].Attributes[at]
	}
	return ""
}

// Group is the usable photos that share their values in some columns.
type Group struct {
	// Label joins those values.
	Label   string
	Members []int
}

// Groups ignores letter case, and skips photos that lack a value. Without columns, all photos are one group.
func (c *Collection) Groups(columns []string) ([]Group, error) {
	labels := make([][]string, len(c.Photos))
	keys := make([]string, len(c.Photos))
	for _, column := range columns {
		values, err := c.Column(column)
		if err != nil {
			return nil, err
		}
		for _, i := range c.Usable() {
			labels[i] = append(labels[i], values[i])
			keys[i] += "\n" + table.ValueKey(values[i])
			if table.Missing(values[i]) && table.Key(values[i]) != "none" {
				c.Photos[i].Skip("it has no value in the column " + column)
			}
		}
	}
	var groups []Group
	for _, members := range c.partition(func(i int) string { return keys[i] }) {
		groups = append(groups, Group{Label: strings.Join(labels[members[0]], "_"), Members: members})
	}
	return groups, c.Require()
}

// People lists the usable photos of each person. Where nobody is named, the versions and copies of one picture are a person.
func (c *Collection) People() [][]int { return c.peopleAmong(c.FirstCopies()) }

func (c *Collection) peopleAmong(firstCopies []int) [][]int {
	return c.partition(func(i int) string { return cmp.Or(c.Photos[i].Person, "\n"+strconv.Itoa(firstCopies[i])) })
}

// Source names the picture that a photo is a version of: its cell in the column source, or else its own name.
func (c *Collection) Source(i int) string { return cmp.Or(c.Cell(i, "source"), c.Photos[i].Name) }

// partition puts the usable photos that share a key together, in the order in which the keys come.
func (c *Collection) partition(key func(i int) string) [][]int {
	var parts [][]int
	places := map[string]int{}
	for _, i := range c.Usable() {
		place, seen := places[key(i)]
		if !seen {
			place = len(parts)
			places[key(i)] = place
			parts = append(parts, nil)
		}
		parts[place] = append(parts[place], i)
	}
	return parts
}

// Only returns the places at which chosen is true.
func Only(places []int, chosen []bool) []int {
	return slices.DeleteFunc(slices.Clone(places), func(i int) bool { return !chosen[i] })
}
