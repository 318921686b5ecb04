package workbench

import (
	"cmp"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/catalogue"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/option"
)

// form is a command as the page offers it. All of it follows from the command's declaration.
type form struct {
	Name  string `json:"name"`
	Short string `json:"short"`
	Long  string `json:"long"`
	// Group is the heading under which the command is listed.
	Group  string  `json:"group"`
	Fields []field `json:"fields"`
	// Previews is true for a command that can be tried on a few photos.
	Previews bool `json:"previews"`
}

// field is an option in a form. The page folds away those that are not Main.
type field struct {
	Name    string      `json:"name"`
	Label   string      `json:"label"`
	Help    string      `json:"help"`
	Unit    string      `json:"unit"`
	Role    option.Role `json:"role"`
	Default string      `json:"default"`
	// Initial is what a new form holds.
	Initial  string   `json:"initial"`
	Choices  []string `json:"choices"`
	Switch   bool     `json:"switch"`
	List     bool     `json:"list"`
	Repeated bool     `json:"repeated"`
	Pair     bool     `json:"pair"`
	Argument bool     `json:"argument"`
	Required bool     `json:"required"`
	Main     bool     `json:"main"`
	// A field with OnlyIf applies only where the field of that name has one of the values in OnlyFor.
	OnlyIf  string   `json:"onlyIf"`
	OnlyFor []string `json:"onlyFor"`
}

// commandNamed returns nil if there is none.
func commandNamed(name string) command.Command {
	for _, c := range catalogue.Commands() {
		if c.About().Name == name {
			return c
		}
	}
	return nil
}

func labelOf(name string) string { return prose.Capital(strings.ReplaceAll(name, "-", " ")) }

// asLabel words an option as its form names it.
func asLabel(m option.Mention) string {
	if m.Value == "" {
		return "“" + labelOf(m.Name) + "”"
	}
	return m.Value + " in “" + labelOf(m.Name) + "”"
}

// flagInText finds an option as the command line spells it, but none within a name or in quotes.
var flagInText = regexp.MustCompile(`(^|[\s(])--([a-z]+(?:-[a-z]+)*)`)

// withLabels words the options in a note as their forms name them. A note that gives a command to type stays as it is.
func withLabels(note string) string {
	if commandInText.MatchString(note) {
		return note
	}
	return flagInText.ReplaceAllStringFunc(note, func(found string) string {
		before, name, _ := strings.Cut(found, "--")
		hasIt := func(c command.Command) bool {
			return slices.ContainsFunc(c.Declaration().Options, func(o *option.Option) bool { return o.Name == name })
		}
		if !slices.ContainsFunc(catalogue.Commands(), hasIt) {
			return found
		}
		return before + asLabel(option.Mention{Name: name})
	})
}

var commandInText = regexp.MustCompile(`\bfaceband [a-z]+ (\S+ ){0,3}--`)

func (b *bench) forms(r *http.Request, _ struct{}) ([]form, error) {
	p := b.projectOf(r)
	var forms []form
	for _, family := range catalogue.Families {
		group := "Studies, landmarks and recipes"
		if family.Name != "" {
			group, _, _ = strings.Cut(family.Short, ";")
		}
		for _, c := range family.Commands {
			about := c.About()
			f := form{Name: about.Name, Short: about.Short, Long: option.Word(about.Long, asLabel), Group: group, Previews: hasPreview(c)}
			for _, o := range c.Declaration().Options {
				if o.Role != option.Cores {
					f.Fields = append(f.Fields, b.fieldFor(c, o, p))
				}
			}
			forms = append(forms, f)
		}
	}
	return forms, nil
}

func (b *bench) fieldFor(c command.Command, o *option.Option, p project) field {
	f := field{
		Name:     o.Name,
		Label:    labelOf(o.Name),
		Help:     helpOf(o),
		Unit:     o.Unit,
		Role:     o.Role,
		Default:  cmp.Or(b.inherited(o, order{Command: c.About().Name}), o.Default),
		Choices:  o.Choices,
		Switch:   o.Switch,
		List:     o.List,
		Repeated: o.Repeated,
		Pair:     o.Pair || o.Repeated && len(strings.Fields(o.Argument)) == 2,
		Argument: o.Argument != "",
		Required: o.Required,
		Main:     o.Main || o.Required || o.Name == "where" || o.Argument != "" && (o.Role == option.Photos || !o.List),
		OnlyIf:   o.Only.Option,
		OnlyFor:  o.Only.Values,
	}
	if p.photos != "" && o.Required && strings.HasPrefix(o.Argument, "PHOTOS") {
		f.Initial = p.short(p.photos)
	}
	return f
}

// helpOf leaves out what the control itself shows.
func helpOf(o *option.Option) string {
	plain := *o
	plain.Choices = nil
	plain.Default = ""
	plain.Repeated = false
	plain.Only = option.Scope{}
	return prose.Capital(plain.Describe(asLabel))
}

// inherited is the value of an option that the workbench itself was started with, such as the seed. It may be empty.
func (b *bench) inherited(o *option.Option, in order) string {
	if o.Name == "layout" && in.needsSpacesLayout() {
		return ""
	}
	started := option.ValuesOf(b.Options)
	own := started.Find(o.Name)
	if own == nil || own.Argument != "" {
		return ""
	}
	text := strings.Join(started.Texts(own), "")
	if text != "" && isPath(own) {
		text, _ = filepath.Abs(text) // it was opened at the start, so it has a whole path
	}
	return text
}

// isPath reports whether an option names something to read.
func isPath(o *option.Option) bool {
	return slices.Contains([]option.Role{option.Photos, option.File, option.Folder}, o.Role)
}
