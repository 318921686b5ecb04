package recipecmd

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/task"
)

// layout gives each folder or file that the chain writes its place in the recipe, by its whole path.
type layout map[string]string

// placeResults keeps each result where it is, unless that is outside the recipe's folder.
func (t *tracer) placeResults() layout {
	places := layout{}
	var outside []string
	for _, l := range t.chain {
		written := l.call.first(outputOption)
		switch {
		case written == "":
		case written != t.base && within(written, t.base):
			places[written] = t.shown(written)
		case !slices.Contains(outside, written):
			outside = append(outside, written)
		}
	}
	for _, written := range outside {
		name := filepath.Base(written)
		isTaken := func(place string) bool { return within(strings.ToLower(place), strings.ToLower(name)) }
		for k := 2; exists(filepath.Join(t.base, name)) || slices.ContainsFunc(slices.Collect(maps.Values(places)), isTaken); k++ {
			name = fmt.Sprint(k, "-", filepath.Base(written))
		}
		places[written] = name
		t.note("A recipe writes only below its own folder, so it makes %s as %s.", t.shown(written), name)
	}
	return places
}

// placeOf returns false for a path that no step writes.
func (places layout) placeOf(whole string) (string, bool) {
	for _, written := range slices.Backward(slices.Sorted(maps.Keys(places))) {
		if within(whole, written) {
			return path.Join(places[written], output.Route(written, whole)), true
		}
	}
	return "", false
}

// sourceAt names an input that no step makes. A link in the recipe's folder is a better name than where it leads.
func (t *tracer) sourceAt(whole string) string {
	shown := t.shown(whole)
	if within(whole, t.base) {
		return shown
	}
	entries, _ := os.ReadDir(t.base) // without them, the longer path serves
	for _, entry := range entries {
		if target := output.Resolve(filepath.Join(t.base, entry.Name())); within(whole, target) && !within(t.base, target) {
			return path.Join(entry.Name(), output.Route(target, whole))
		}
	}
	t.note("%s lies outside the recipe's folder. Wherever the recipe goes, that path must lead to it.", shown)
	return shown
}

// text writes the chain as a recipe.
func (t *tracer) text() string {
	places := t.placeResults()
	var steps strings.Builder
	var sources []string
	for _, l := range t.chain {
		c := l.call.withInputs(func(in input) string {
			if !filepath.IsAbs(in.text) {
				return in.text
			}
			place, made := places.placeOf(in.text)
			if !made {
				place = t.sourceAt(in.text)
			}
			if !made && !slices.Contains(sources, place) {
				sources = append(sources, place)
			}
			return place
		})
		if written := c.first(outputOption); written != "" {
			c = c.with(outputOption, places[written])
		}
		writeStep(&steps, c, l.edits)
	}

	comments := []string{"A faceband recipe. Paths start from the folder that holds it. Run it with: faceband run THIS-FILE"}
	if sources != nil {
		comments = append(comments, "It starts from: "+strings.Join(sources, ", "))
	}
	var text strings.Builder
	for _, comment := range slices.Concat(comments, t.notes) {
		text.WriteString("# " + strings.Join(strings.FieldsFunc(strings.ToValidUTF8(comment, "?"), unicode.IsControl), " ") + "\n")
	}
	return text.String() + "\n" + versionKey + " = " + literal(command.Version) + "\n" + steps.String()
}

// writeStep has the options in the order of a command line: the arguments, the others, and then the seed and the output.
func writeStep(text *strings.Builder, c call, edited edits) {
	rank := func(o *option.Option) int {
		if o.Argument != "" {
			return -1
		}
		return 1 + slices.Index([]option.Role{option.Seed, option.Output}, o.Role)
	}
	options := slices.Clone(c.Declaration().Options)
	slices.SortStableFunc(options, func(a, b *option.Option) int { return rank(a) - rank(b) })
	fmt.Fprintf(text, "\n[[%s]]\n%s = %s\n", stepKey, commandKey, literal(c.name()))
	for _, o := range options {
		if texts := c.options[o.Name]; texts != nil {
			fmt.Fprintf(text, "%s = %s\n", o.Name, literal(valueOf(o, texts)))
		}
	}
	for _, name := range task.Editable {
		if len(edited[name]) > 0 {
			fmt.Fprintf(text, "\n[%s.%s]\n", stepKey, tableOf[name])
		}
		for _, key := range slices.Sorted(maps.Keys(edited[name])) {
			fmt.Fprintf(text, "%s = %s\n", key, literal(edited[name][key]))
		}
	}
}
