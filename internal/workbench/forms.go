package workbench

import (
	"cmp"
	"errors"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/command/makecmd"
	"github.com/faceband/faceband/internal/catalogue"
	"github.com/faceband/faceband/option"
)

// form is a command that the user can run on the open folder.
type form struct {
	Name   string  `json:"name"`
	Short  string  `json:"short"`
	Fields []field `json:"fields"`
	// Previews is true for a command that can be tried on a few photos.
	Previews bool `json:"previews"`
}

// field is an option in a form. The page folds away those that are not Main.
type field struct {
	Name    string `json:"name"`
	Help    string `json:"help"`
	Default string `json:"default"`
	// Choices is set where the value is exactly one of them.
	Choices []string `json:"choices"`
	Switch  bool     `json:"switch"`
	// Lines is true where each line of the text is a value.
	Lines bool `json:"lines"`
	Main  bool `json:"main"`
}

// offered lists the commands that need nothing but photos by position, and that write a folder.
func offered() []command.Command {
	return slices.DeleteFunc(catalogue.Commands(), func(c command.Command) bool {
		takesPhotos, writesFolder := false, false
		for _, o := range c.Declaration().Options {
			switch {
			case o.Role == option.Photos && strings.HasPrefix(o.Argument, "PHOTOS") && o.Required:
				takesPhotos = true
			case o.Argument != "":
				return true
			case o.Role == option.Output:
				writesFolder = o.Unit == "DIR"
			}
		}
		return !takesPhotos || !writesFolder
	})
}

// asLabel words an option as its form names it.
func asLabel(m option.Mention) string {
	if m.Value == "" {
		return "“" + m.Name + "”"
	}
	return m.Value + " in “" + m.Name + "”"
}

func (b *bench) forms(*http.Request, struct{}) ([]form, error) {
	var forms []form
	for _, c := range offered() {
		about := c.About()
		f := form{Name: about.Name, Short: about.Short, Previews: slices.Contains(makecmd.Family.Commands, c)}
		for _, o := range c.Declaration().Options {
			if o.Argument == "" && o.Role != option.Cores {
				f.Fields = append(f.Fields, b.fieldFor(o))
			}
		}
		forms = append(forms, f)
	}
	return forms, nil
}

func (b *bench) fieldFor(o *option.Option) field {
	f := field{
		Name:    o.Name,
		Help:    o.Describe(asLabel),
		Default: cmp.Or(b.inherited(o), o.Default),
		Switch:  o.Switch,
		Lines:   o.Repeated,
		Main:    o.Main || o.Required,
	}
	if !o.List {
		f.Choices = o.Choices
	}
	if o.Role == option.Output {
		f.Help += ", beside the photos' folder unless you give a whole path"
	}
	return f
}

// inherited is the value of an option that the workbench itself was started with, such as the seed. It may be empty.
func (b *bench) inherited(o *option.Option) string {
	started := option.ValuesOf(b.Options)
	own := started.Find(o.Name)
	if own == nil || own.Argument != "" {
		return ""
	}
	return strings.Join(started.Texts(own), "")
}

// order is a form as the user has filled it in.
type order struct {
	Command string            `json:"command"`
	Values  map[string]string `json:"values"`
	Preview bool              `json:"preview"`
}

// fill gives a command's options what its form holds. No text can become the value of another option.
func (b *bench) fill(f *folder, in order) (command.Command, option.Values, error) {
	commands := offered()
	at := slices.IndexFunc(commands, func(c command.Command) bool { return c.About().Name == in.Command })
	if at < 0 {
		return nil, option.Values{}, errors.New("there is no such command")
	}
	values := commands[at].Declaration().New()
	for _, o := range values.Options {
		for _, text := range b.textsFor(o, f, in) {
			if err := values.Set(o.Name, text); err != nil {
				return nil, option.Values{}, errors.New(option.Reword(err, asLabel))
			}
		}
	}
	return commands[at], values, nil
}

func (b *bench) textsFor(o *option.Option, f *folder, in order) []string {
	typed := strings.TrimSpace(in.Values[o.Name])
	switch {
	case o.Argument != "":
		return []string{f.path}
	case o.Role == option.Output:
		return []string{f.outputFor(in.Command, typed)}
	}
	var texts []string
	for line := range strings.Lines(cmp.Or(typed, b.inherited(o))) {
		if text := strings.TrimSpace(line); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// outputFor puts results beside the photos' folder, and never into it.
func (f *folder) outputFor(commandName, typed string) string {
	if filepath.IsAbs(typed) {
		return typed
	}
	words := strings.Fields(commandName)
	usual := strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path)) + "-" + words[len(words)-1]
	return filepath.Join(filepath.Dir(f.path), cmp.Or(typed, usual))
}

// line says what a form would run or, while it is half typed, what is wrong with it.
func (b *bench) line(_ *http.Request, in order) (string, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.folder == nil {
		return "", errNoFolder
	}
	c, values, err := b.fill(b.folder, in)
	if err != nil {
		return "# " + err.Error(), nil //nolint:nilerr // it is no failure until the user runs it
	}
	return commandLine(c, values), nil
}
