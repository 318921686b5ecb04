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

// ourHeaders has the columns by which a folder of stimuli is known, and those of a task's folder.
var ourHeaders = [][]string{
	{"status", "source", "condition", "clipped"},
	{"original", "phase", "condition", "aliases"},
}

func hasOurHeader(columns []string) bool {
	return slices.ContainsFunc(ourHeaders, func(header []string) bool {
		return table.WithColumns(header...).Matches(columns)
	})
}

// carriedByFormat1 reports whether version 0.1.0 wrote the table from one that had histories. It carries them along
// as any other column, without its own step, and ends with clipped.
func (r Reader) carriedByFormat1() bool {
	return r.made && table.Key(r.columns[len(r.columns)-1]) == "clipped"
}

// caughtUp adds the steps that a migrated history has more of. Those that only prepare a picture do not matter.
func (h History) caughtUp(migrated History) History {
	known := h.Alterations()
	for _, step := range migrated.Steps {
		switch {
		case step.Neutral:
		case known[step.Operation] > 0:
			known[step.Operation]--
		default:
			h = h.Then(step)
		}
	}
	return h
}

// trace is the columns that one operation added.
type trace struct {
	operation Operation
	// sign is the column that is filled in every row.
	sign string
	// parameters has the parameter that each column holds.
	parameters byColumn
}

type byColumn = map[string]string

var traces = []trace{
	{operation: Bands, sign: "bands_of", parameters: byColumn{"bands_of": "part", "removed": "remove", "kept": "keep"}},
	{operation: Average, sign: "averaged", parameters: byColumn{"averaged": "photos"}},
	{operation: Morph, sign: "morph_shape", parameters: byColumn{"morph_shape": "shape", "morph_colour": "colour", "morph_to": "to"}},
	{operation: Transform, sign: "transform_shape", parameters: byColumn{"transform_shape": "shape", "transform_colour": "colour"}},
	{operation: Caricature, sign: "caricature_shape", parameters: byColumn{"caricature_shape": "shape", "caricature_colour": "colour"}},
	{operation: Symmetric, sign: "symmetric_shape", parameters: byColumn{"symmetric_shape": "shape", "symmetric_colour": "colour"}},
	{operation: Hybrid, sign: "shape_from", parameters: byColumn{"shape_from": "shape_from"}},
	{operation: Hybrid, sign: "texture_from", parameters: byColumn{"texture_from": "texture_from"}},
	{operation: Composite, sign: "composite_offset", parameters: byColumn{"composite_offset": "offset", "bottom": "bottom"}},
	{operation: Mask, sign: "mask", parameters: byColumn{"mask": "regions"}},
	{operation: Scramble, sign: "unscrambled_width", parameters: byColumn{"unscrambled_width": "face_width", "arrangement": "arrangement"}},
	{operation: Blur, sign: "blur_sigma", parameters: byColumn{"blur_sigma": "sigma"}},
	{operation: Equate, sign: "mean_before", parameters: byColumn{"mean_before": "mean_before", "sd_before": "sd_before"}},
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
	// A user's own columns, which may have any name, all stand before these two.
	lastOfThem := max(table.Find(columns, "source"), table.Find(columns, "condition"))
	for _, column := range columns[lastOfThem+1:] {
		suffix := repeated.FindString(column)
		for _, t := range traces {
			if column == t.sign+suffix && cell(column) != "" {
				h.Steps = append(h.Steps, t.step(func(name string) string { return cell(name + suffix) }))
			}
		}
	}
	return h.Then(labelledSteps(table.Key(cell("condition")), h)...)
}

func (t trace) step(cell func(column string) string) Step {
	step := Step{Operation: t.operation, With: Parameters{}}
	for column, parameter := range t.parameters {
		text := cell(column)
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
