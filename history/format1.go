package history

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/faceband/faceband/internal/table"
)

// Folders of format version 1 have no column history. Their past shows in the columns that each command added, and in
// the label that it gave in condition. The order between the two kinds of step is lost, and so are the originals.

// format1Headers has the columns by which a folder of stimuli is known, and those of a task's folder.
var format1Headers = [][]string{
	{"status", "source", "condition", "clipped"},
	{"original", "phase", "condition", "aliases"},
}

func isFormat1(columns []string) bool {
	return slices.ContainsFunc(format1Headers, func(header []string) bool {
		return table.WithColumns(header...).Matches(columns)
	})
}

// trace is the columns that one operation added, with the parameter that each holds. The first is filled in every row.
type trace struct {
	operation Operation
	columns   [][2]string
}

var traces = []trace{
	{Bands, [][2]string{{"bands_of", "part"}, {"removed", "remove"}, {"kept", "keep"}}},
	{Average, [][2]string{{"averaged", "photos"}}},
	{Morph, [][2]string{{"morph_shape", "shape"}, {"morph_colour", "colour"}, {"morph_to", "to"}}},
	{Transform, [][2]string{{"transform_shape", "shape"}, {"transform_colour", "colour"}}},
	{Caricature, [][2]string{{"caricature_shape", "shape"}, {"caricature_colour", "colour"}}},
	{Symmetric, [][2]string{{"symmetric_shape", "shape"}, {"symmetric_colour", "colour"}}},
	{Hybrid, [][2]string{{"shape_from", "shape_from"}}},
	{Hybrid, [][2]string{{"texture_from", "texture_from"}}},
	{Composite, [][2]string{{"composite_offset", "offset"}, {"bottom", "bottom"}}},
	{Mask, [][2]string{{"mask", "regions"}}},
	{Scramble, [][2]string{{"unscrambled_width", "face_width"}, {"arrangement", "arrangement"}}},
	{Blur, [][2]string{{"blur_sigma", "sigma"}}},
	{Equate, [][2]string{{"mean_before", "mean_before"}, {"sd_before", "sd_before"}}},
}

// repeated is the end of a column's name where a command ran again, as in blur_sigma_2.
var repeated = regexp.MustCompile(`_\d+$`)

func fromFormat1(columns, cells []string) History {
	cell := func(column string) string {
		if at := table.Find(columns, column); at >= 0 {
			return cells[at]
		}
		return ""
	}
	var h History
	usersOwn := max(table.Find(columns, "source"), table.Find(columns, "condition")) + 1
	for _, column := range columns[usersOwn:] {
		suffix := repeated.FindString(column)
		for _, t := range traces {
			if column == t.columns[0][0]+suffix && cell(column) != "" {
				h.Steps = append(h.Steps, t.step(func(name string) string { return cell(name + suffix) }))
			}
		}
	}
	return h.Then(labelledSteps(table.Key(cell("condition")), h)...)
}

func (t trace) step(cell func(column string) string) Step {
	step := Step{Operation: t.operation, With: Parameters{}}
	for _, column := range t.columns {
		text, parameter := cell(column[0]), column[1]
		x, err := strconv.ParseFloat(table.ValueKey(text), 64)
		switch {
		case err == nil && math.Abs(x) <= math.MaxFloat32:
			step.With[parameter] = x
		case text != "":
			step.With[parameter] = text
		}
	}
	step.Neutral = wasNeutral(step)
	return step
}

func wasNeutral(step Step) bool {
	switch with := step.With; step.Operation {
	case Average, Equate:
		return true
	case Bands:
		return with["remove"] == "none"
	case Mask:
		return with["regions"] == "outline" || with["regions"] == "oval"
	case Blur:
		return with["sigma"] == 0.0
	}
	return step.With["shape"] == 0.0 && step.With["colour"] == 0.0
}

var (
	wholeLabels     = map[string]Operation{"aligned": Align, "mirrored": Mirror, "inverted": Invert, "negated": Negate}
	blurredLabel    = regexp.MustCompile(`(^|\+|scrambled_)blurred[\d.]*($|\+)`)
	deniesScrambled = regexp.MustCompile(`(un|non|not)[^\pL]?scrambled`)
)

// labelledSteps finds the steps that added no column. A task's own scrambling and blurring are among them.
func labelledSteps(condition string, traced History) []Step {
	var steps []Step
	if strings.Contains(deniesScrambled.ReplaceAllString(condition, ""), "scrambled") && !traced.Has(Scramble) {
		steps = append(steps, Step{Operation: Scramble})
	}
	if blurredLabel.MatchString(condition) && !traced.Has(Blur) {
		steps = append(steps, Step{Operation: Blur})
	}
	for label := range strings.SplitSeq(condition, "+") {
		if operation, known := wholeLabels[label]; known {
			steps = append(steps, Step{Operation: operation, Neutral: operation == Align})
		}
	}
	return steps
}
