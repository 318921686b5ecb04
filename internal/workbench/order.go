package workbench

import (
	"cmp"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/option"
)

// order is a form as the user has filled it in.
type order struct {
	Command string              `json:"command"`
	Values  map[string][]string `json:"values"`
	Preview bool                `json:"preview"`
	// Replace is the user's word that earlier results in the output may go.
	Replace bool `json:"replace"`
	// Past is true for the values of an earlier run, to which the workbench's own options add nothing.
	Past bool `json:"past"`
}

// needsSpacesLayout reports whether the command works in a face space. A transform does so only along an axis.
func (in order) needsSpacesLayout() bool {
	declared := commandNamed(in.Command).Declaration()
	return declared.Find("space") != nil && (declared.Find("along") == nil || len(in.Values["along"]) > 0)
}

// filled is a command with its options, in which every path is whole.
type filled struct {
	command.Command
	values option.Values
	// output is empty for a command that takes none.
	output string
}

// fill gives a command's options what its form holds. No text can become the value of another option.
func (b *bench) fill(p project, in order) (filled, error) {
	c := commandNamed(in.Command)
	if c == nil {
		return filled{}, web.Error{Status: http.StatusNotFound, Text: "There is no such command."}
	}
	f := filled{Command: c, values: c.Declaration().New()}
	for _, o := range f.values.Options {
		if o.Role == option.Output {
			continue
		}
		for _, text := range b.textsFor(o, in) {
			if err := f.values.Set(o.Name, p.meaning(o, text)); err != nil {
				return filled{}, err
			}
		}
	}
	for _, o := range f.values.Options {
		if o.Role != option.Output {
			continue
		}
		f.output = unusedPath(filepath.Join(p.base, f.usualName(o)), endingOf(o))
		if typed := b.textsFor(o, in); typed != nil {
			f.output = p.whole(typed[0])
		}
		return f, f.values.Set(o.Name, f.output)
	}
	return f, nil
}

func (b *bench) textsFor(o *option.Option, in order) []string {
	var texts []string
	for _, typed := range in.Values[o.Name] {
		if text := strings.TrimSpace(typed); text != "" {
			texts = append(texts, text)
		}
	}
	inherited := b.inherited(o, in)
	if texts == nil && inherited != "" && !in.Past {
		return []string{inherited}
	}
	return texts
}

// asRun has a form's values with those that it inherits, since the next workbench may be started with others.
func (b *bench) asRun(in order, f filled) map[string][]string {
	values := map[string][]string{}
	for _, o := range f.values.Options {
		if texts := b.textsFor(o, in); texts != nil && o.Role != option.Cores {
			values[o.Name] = texts
		}
	}
	return values
}

// meaning makes a whole path of a text that is one. A face may be a name instead, and other options may take a word
// that their help names, as the option points takes auto.
func (p project) meaning(o *option.Option, text string) string {
	path := p.whole(text)
	switch {
	case o.Role == option.Face && output.IsFile(path):
		return path
	case !isPath(o):
		return text
	case o.Argument == "" && strings.Contains(o.Help, " or "+text+" "):
		return text
	}
	return path
}

// usualName says what was made of what, as photos-average does.
func (f filled) usualName(output *option.Option) string {
	words := strings.Fields(f.About().Name)
	deed := words[len(words)-1]
	var source string
	var switches []string
	for _, o := range f.values.Options {
		texts := f.values.Texts(o)
		switch {
		case f.values.IsDefault(o):
		case o.Argument != "" && o.Choices != nil:
			deed = texts[0]
		case o.Argument != "" && isPath(o) && source == "":
			source = stemOf(photosFolder(texts[0]))
		case o.Main && o.Switch && texts[0] == "true":
			switches = append(switches, o.Name)
		}
	}
	if source == "" {
		return cmp.Or(output.Default, strings.Join(words, "-"))
	}
	return strings.Join(slices.Concat([]string{source, deed}, switches), "-")
}

// stemOf takes the extension off a file's name. A folder has none, even if it is called exp.1.
func stemOf(path string) string {
	if output.IsFile(path) {
		return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	return filepath.Base(path)
}

var extensionInHelp = regexp.MustCompile(`\B\.[a-z]+`)

// endingOf is the extension of an output that is a file.
func endingOf(output *option.Option) string {
	if output.Unit != "FILE" {
		return ""
	}
	return extensionInHelp.FindString(output.Help)
}

// unusedPath counts up until nothing has the name.
func unusedPath(stem, ending string) string {
	path := stem + ending
	for n := 2; output.Exists(path); n++ {
		path = fmt.Sprint(stem, "-", n, ending)
	}
	return path
}

// intent is what a form would do.
type intent struct {
	Line   string `json:"line"`
	Output string `json:"output"`
}

// line says what a form would run or, while it is half typed, what is wrong with it.
func (b *bench) line(r *http.Request, in order) (intent, error) {
	f, err := b.fill(b.projectOf(r), in)
	if err != nil {
		return intent{Line: "# " + option.Reword(err, asLabel)}, nil
	}
	return intent{Line: commandLine(f.Command, f.values), Output: f.output}, nil
}

// photoOptions are those that say which photos a command reads.
func (f filled) photoOptions() (options collection.Options, err error) {
	own := option.ValuesOf(&options)
	for _, o := range own.Options {
		given := f.values.Find(o.Name)
		if given == nil {
			continue
		}
		for _, text := range f.values.Texts(given) {
			if err := own.Set(o.Name, text); err != nil {
				return options, err
			}
		}
	}
	return options, own.Settle()
}
