package history

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
)

// Methods says how a set of pictures was made, for a paper.
type Methods struct {
	// Text has a sentence or two for each step, with the amounts across the pictures. It is empty if all are originals.
	Text string
	// References are the works that Text cites, in alphabetical order.
	References []string
	// Unworded names the operations and parameters that Text leaves out, as those of a later release would be.
	Unworded []string
}

// Describe words the histories of a set of pictures. Where they went different ways, it says how many took each.
func Describe(pictures []History) Methods {
	paths := pathsOf(pictures)
	if len(paths) == 0 {
		return Methods{}
	}
	w := &writer{cited: map[string]bool{}, unworded: map[string]bool{}}
	first := sharedSteps(paths, func(_ *path, k int) int { return k })
	for k := range first {
		w.say("", stepsAt(paths, func(*path) int { return k }))
	}
	for _, p := range paths {
		p.drop(first)
	}
	last := sharedSteps(paths, func(p *path, k int) int { return len(p.forms) - 1 - k })
	w.sayDifferences(paths, last, len(pictures))
	opening := "for all pictures, "
	for k := last; k > 0; k-- {
		if w.say(opening, stepsAt(paths, func(p *path) int { return len(p.forms) - k })) {
			opening = ""
		}
	}
	return Methods{
		Text:       strings.Join(w.sentences, " "),
		References: slices.Sorted(maps.Keys(w.cited)),
		Unworded:   slices.Sorted(maps.Keys(w.unworded)),
	}
}

// path is the pictures whose steps have the same forms, and so differ only in amounts and names.
type path struct {
	forms []string
	// steps has, for each form, the step of every picture.
	steps    [][]Step
	pictures int
}

func (p *path) drop(count int) {
	p.forms = p.forms[count:]
	p.steps = p.steps[count:]
}

func pathsOf(pictures []History) (paths []*path) {
	known := map[string]*path{}
	for _, h := range pictures {
		var steps []Step
		var forms []string
		for _, whole := range h.Steps {
			for _, step := range whole.parts() {
				steps = append(steps, step)
				forms = append(forms, step.form())
			}
		}
		key := strings.Join(forms, "\n")
		if known[key] == nil {
			known[key] = &path{forms: forms, steps: make([][]Step, len(steps))}
			paths = append(paths, known[key])
		}
		p := known[key]
		p.pictures++
		for k, step := range steps {
			p.steps[k] = append(p.steps[k], step)
		}
	}
	return paths
}

// sharedSteps counts the steps that all paths have in common at one end. at gives the place of the kth from that end.
func sharedSteps(paths []*path, at func(p *path, k int) int) int {
	for k := 0; ; k++ {
		for _, p := range paths {
			if k == len(p.forms) || p.forms[at(p, k)] != paths[0].forms[at(paths[0], k)] {
				return k
			}
		}
	}
}

func stepsAt(paths []*path, at func(*path) int) (steps []Step) {
	for _, p := range paths {
		steps = append(steps, p.steps[at(p)]...)
	}
	return steps
}

// parts sets apart what many commands do before their own work, so that each has one wording.
func (s Step) parts() (parts []Step) {
	s.With = maps.Clone(s.With)
	for _, first := range preparations {
		part := Step{Operation: first.operation, With: Parameters{}}
		if _, done := s.With[first.parameters[0]]; !done || s.Operation == first.operation {
			continue
		}
		for _, name := range first.parameters {
			if value, has := s.With[name]; has {
				part.With[name] = value
				delete(s.With, name)
			}
		}
		parts = append(parts, part)
	}
	return append(parts, s)
}

// form is the same for steps that one sentence can describe.
func (s Step) form() string {
	form := fmt.Sprint(s.Operation, " ", s.Partial)
	for _, name := range choices {
		if value, has := s.With[name]; has {
			form += fmt.Sprintf(" %s=%v", name, value)
		}
	}
	return form
}

// writer collects a paragraph.
type writer struct {
	sentences []string
	cited     map[string]bool
	unworded  map[string]bool
	// aligning is the latest text on how faces were aligned.
	aligning string
}

// sayDifferences words what each path does before the last steps, which all share.
func (w *writer) sayDifferences(paths []*path, last, total int) {
	opening := "for %s of the " + prose.Count(total, "picture") + ", "
	for _, p := range paths {
		own := fmt.Sprintf(opening, prose.Number(p.pictures))
		for _, steps := range p.steps[:len(p.steps)-last] {
			if w.say(own, steps) {
				own = "for those, "
				opening = "for another %s, "
			}
		}
		if len(p.steps) > last {
			w.aligning = ""
		}
	}
}

// say adds the sentences for steps of one form, and reports whether there were any.
func (w *writer) say(opening string, steps []Step) bool {
	operation := steps[0].Operation
	wording, known := wordings[operation]
	if !known {
		w.unworded[string(operation)] = true
		return false
	}
	s := &stage{steps: steps, asked: map[string]bool{}, cited: w.cited}
	text := "some of the faces that were mixed had been " + wording.done + "."
	if !steps[0].Partial {
		text = wording.sentences(s)
	}
	for _, name := range s.unasked() {
		w.unworded[string(operation)+" "+name] = true
	}
	if text == "" {
		return false
	}
	if operation == Align {
		text = w.withoutRepeats(text)
	}
	w.sentences = append(w.sentences, prose.Capital(opening+text))
	return true
}

// withoutRepeats shortens the words on aligning, which most commands of a chain do anew.
func (w *writer) withoutRepeats(text string) string {
	const again = "faces were aligned again in the same way."
	earlier := w.aligning
	w.aligning = text
	way, rest, more := strings.Cut(text, ". ")
	switch {
	case text == earlier:
		return again
	case more && strings.HasPrefix(earlier, way+"."):
		return again + " " + rest
	}
	return text
}
