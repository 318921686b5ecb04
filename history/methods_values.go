package history

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/faceband/faceband/internal/prose"
)

// mostListed is the most amounts that a sentence gives one by one.
const mostListed = 8

// stage is one step of many pictures. It gives their parameters in words, and empty words for one that they lack.
type stage struct {
	steps []Step
	asked map[string]bool
	cited map[string]bool
}

// omit names parameters that a paper has no use for.
func (s *stage) omit(names ...string) {
	for _, name := range names {
		s.asked[name] = true
	}
}

func (s *stage) unasked() (names []string) {
	for _, step := range s.steps {
		for name := range step.With {
			if !s.asked[name] && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// cite notes the works, and returns their citations.
func (s *stage) cite(works ...work) string {
	var citations []string
	for _, w := range works {
		s.cited[w.reference] = true
		citations = append(citations, w.citation)
	}
	return strings.Join(citations, "; ")
}

// texts lists a parameter's different values, in the order of the pictures.
func (s *stage) texts(name string) (texts []string) {
	s.asked[name] = true
	seen := map[string]bool{"": true}
	for _, step := range s.steps {
		value, has := step.With[name]
		if !has {
			continue
		}
		text := fmt.Sprint(value)
		if !seen[text] {
			texts = append(texts, text)
		}
		seen[text] = true
	}
	return texts
}

// choice is the value of a parameter that choices lists.
func (s *stage) choice(name string) string { return strings.Join(s.texts(name), "") }

func (s *stage) on(name string) bool { return s.choice(name) == "true" }

// numbers lists a parameter's different values, from the lowest.
func (s *stage) numbers(name string) (numbers []float64) {
	s.asked[name] = true
	for _, step := range s.steps {
		if x, has := step.Number(name); has {
			numbers = append(numbers, x)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// levels words a parameter that the user chose. unit follows each number.
func (s *stage) levels(name, unit string) string { return levels(s.numbers(name), unit) }

// unlessZero is levels for a parameter whose 0 does nothing.
func (s *stage) unlessZero(name, unit string) string {
	if slices.Equal(s.numbers(name), []float64{0}) {
		return ""
	}
	return s.levels(name, unit)
}

// span words a parameter that was measured on each picture.
func (s *stage) span(name string, decimals int) string {
	numbers := s.numbers(name)
	if numbers == nil {
		return ""
	}
	ends := []string{prose.Decimal(numbers[0], decimals), prose.Decimal(numbers[len(numbers)-1], decimals)}
	return strings.Join(slices.Compact(ends), " to ")
}

// size words a parameter such as 600x800, or is empty if the pictures differ much in it.
func (s *stage) size(name string) string {
	const most = 3
	sizes := s.texts(name)
	if len(sizes) > most {
		return ""
	}
	return strings.ReplaceAll(prose.Either(sizes), "x", " × ")
}

// face words a parameter that names a face. several stands for it where the pictures differ.
func (s *stage) face(name, several string) string {
	names := s.texts(name)
	count := s.span(name+"_photos", 0)
	if len(names) != 1 {
		return several
	}
	column, value, isGroup := strings.Cut(names[0], "=")
	switch {
	case strings.HasPrefix(names[0], "the average of "):
		return names[0]
	case isGroup && count == "1":
		return fmt.Sprintf("the one face whose %s was “%s”", column, value)
	case isGroup && count != "":
		return fmt.Sprintf("the average of the %s faces whose %s was “%s”", count, column, value)
	case isGroup && !strings.Contains(column, "/"):
		return fmt.Sprintf("the average of the faces whose %s was “%s”", column, value)
	case !isGroup && count != "":
		return fmt.Sprintf("the average of %s faces (“%s”)", count, names[0])
	}
	return "the face “" + names[0] + "”"
}

// amounts words the per cent of shape and of colour.
func (s *stage) amounts() string {
	shapes, colours := s.numbers("shape"), s.numbers("colour")
	apart := slices.ContainsFunc(s.steps, func(step Step) bool {
		shape, _ := step.Number("shape")
		colour, _ := step.Number("colour")
		return shape != colour
	})
	switch {
	case shapes == nil || colours == nil:
		return ""
	case !apart:
		return levels(shapes, "%") + " in shape and colour together"
	case slices.Equal(colours, []float64{0}):
		return levels(shapes, "%") + " in shape alone"
	case slices.Equal(shapes, []float64{0}):
		return levels(colours, "%") + " in colour alone"
	}
	return levels(shapes, "%") + " in shape, combined with " + levels(colours, "%") + " in colour"
}

func levels(numbers []float64, unit string) string {
	var words []string
	for _, x := range numbers {
		words = append(words, number(x)+unit)
	}
	last := len(numbers) - 1
	if len(numbers) <= mostListed {
		return prose.Either(words)
	}
	step := (numbers[last] - numbers[0]) / float64(last)
	for k, x := range numbers {
		if math.Abs(x-numbers[0]-float64(k)*step) > 1e-6*step {
			return fmt.Sprintf("%s to %s (%s)", words[0], words[last], prose.Count(len(numbers), "level"))
		}
	}
	return fmt.Sprintf("%s to %s (in steps of %s%s)", words[0], words[last], number(step), unit)
}

// number has at most five digits, and a true minus sign.
func number(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 5, 64), 64) // it reads what it wrote
	return prose.Decimal(rounded, -1)
}

// given is a clause of a sentence, or empty if one of its values is not known.
func given(format string, values ...any) string {
	if slices.Contains(values, "") {
		return ""
	}
	return fmt.Sprintf(format, values...)
}
