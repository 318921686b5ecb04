package recipecmd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/faceband/faceband/option"
)

// Mistake is something wrong at a line of a recipe.
type Mistake struct {
	File string
	Line int
	Text string
}

// Mistakes is the error of a recipe that cannot be run.
type Mistakes []Mistake

// Error has a line for each.
func (m Mistakes) Error() string {
	var lines []string
	for _, mistake := range m {
		lines = append(lines, fmt.Sprintf("%s, line %d: %s", mistake.File, mistake.Line, mistake.Text))
	}
	return strings.Join(lines, "\n")
}

// sorted is nil if there are none, and otherwise has them in the order of their lines.
func (m Mistakes) sorted() error {
	if len(m) == 0 {
		return nil
	}
	slices.SortFunc(m, func(a, b Mistake) int { return cmp.Or(a.Line-b.Line, strings.Compare(a.Text, b.Text)) })
	return slices.Compact(m)
}

// mistake stands at the line of one of a step's keys, or else at the step's own.
func (r *Recipe) mistake(s *Step, key, format string, arguments ...any) Mistake {
	return Mistake{File: r.file, Line: cmp.Or(s.lines[key], s.Line), Text: fmt.Sprintf(format, arguments...)}
}

// blame puts a command's error at the line of the first of the step's options that it names, or else at that of a key.
func (r *Recipe) blame(s *Step, key string, err error) Mistake {
	named := ""
	text := option.Reword(err, func(m option.Mention) string {
		if named == "" && s.lines[m.Name] > 0 {
			named = m.Name
		}
		return asKey(m)
	})
	return r.mistake(s, cmp.Or(named, key), "%s", text)
}
