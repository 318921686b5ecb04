package option

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Declaration is the options of one struct type.
type Declaration struct {
	// Options are in the order of their fields.
	Options []*Option

	root reflect.Type
	// structs has the path to every struct, the inner ones first.
	structs [][]int
}

// declarations has a *Declaration for each type that For has read.
var declarations sync.Map

// For reads the tags of a struct type. It panics for a mistake in them, which is the program's and no user's.
func For[O any]() *Declaration {
	root := reflect.TypeFor[O]()
	if known, ok := declarations.Load(root); ok {
		return known.(*Declaration)
	}
	d, err := declare(root)
	if err != nil {
		panic(err)
	}
	declarations.Store(root, d)
	return d
}

// ValuesOf returns values that read and change a struct.
func ValuesOf[O any](options *O) Values { return For[O]().bind(options) }

func declare(root reflect.Type) (*Declaration, error) {
	d := &Declaration{root: root}
	if err := d.addStruct(root, place{}); err != nil {
		return nil, fmt.Errorf("%v: %w", root, err)
	}
	blank := d.New()
	for _, o := range d.Options {
		if o.preset && !blank.field(o).IsZero() {
			o.Default = blank.Texts(o)[0]
		}
		if err := d.verify(o); err != nil {
			return nil, fmt.Errorf("%v.%s: %w", root, o.Field, err)
		}
	}
	return d, nil
}

// Find returns the option that has a name, or nil.
func (d *Declaration) Find(name string) *Option {
	for _, o := range d.Options {
		if o.Name == name {
			return o
		}
	}
	return nil
}

// place is a value inside the declared struct, with what it inherits from those around it.
type place struct {
	path   []int
	field  string
	prefix string
	// outer has the tags of the fields around it, the outermost first.
	outer   []reflect.StructTag
	choices map[string][]string
	preset  bool
}

func (p place) step(index int, field string) place {
	p.path = append(slices.Clip(p.path), index)
	p.field += field
	return p
}

func (d *Declaration) addStruct(t reflect.Type, at place) error {
	instance := reflect.New(t).Interface()
	if chooser, ok := instance.(Chooser); ok {
		at.choices = chooser.Choices()
	}
	if _, ok := instance.(Defaulter); ok {
		at.preset = true
	}
	for i := range t.NumField() {
		if err := d.addField(t.Field(i), at); err != nil {
			return err
		}
	}
	d.structs = append(d.structs, at.path)
	return nil
}

func (d *Declaration) addField(field reflect.StructField, around place) error {
	if !field.IsExported() || field.Type.Kind() == reflect.Func || field.Tag.Get("name") == "-" {
		return nil
	}
	at := around.step(field.Index[0], "")
	if !field.Anonymous {
		at.field = strings.TrimPrefix(at.field+"."+field.Name, ".")
	}
	switch {
	case field.Type.Kind() == reflect.Array:
		return d.addArray(field, at)
	case isGroup(field.Type):
		at.outer = append(slices.Clip(at.outer), field.Tag)
		return d.addStruct(field.Type, at)
	}
	name := cmp.Or(field.Tag.Get("name"), hyphenated(field.Name))
	return d.addOption(name, field.Type, field.Tag, at, nil)
}

func (d *Declaration) addArray(field reflect.StructField, at place) error {
	names := split(field.Tag.Get("each"))
	if len(names) != field.Type.Len() {
		return fmt.Errorf("the tag each must name every element of %s", at.field)
	}
	for i, name := range names {
		element := at.step(i, fmt.Sprintf("[%d]", i))
		var err error
		if isGroup(field.Type.Elem()) {
			element.prefix += name + "-"
			err = d.addStruct(field.Type.Elem(), element)
		} else {
			err = d.addOption(name, field.Type.Elem(), field.Tag, element, names)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Declaration) addOption(name string, t reflect.Type, own reflect.StructTag, at place, siblings []string) error {
	tag := func(key string) string {
		for _, outer := range at.outer {
			if value, ok := outer.Lookup(name + "." + key); ok {
				return value
			}
		}
		return own.Get(key)
	}
	if tag("name") == "-" {
		return nil
	}
	within, err := parseInterval(tag("range"))
	if err != nil {
		return fmt.Errorf("%s: %w", at.field, err)
	}
	if !isSupported(t) {
		return fmt.Errorf("%s: an option cannot be a %v", at.field, t)
	}
	onlyOption, onlyValues, _ := strings.Cut(tag("only"), "=")
	o := &Option{
		Name:     at.prefix + name,
		Field:    at.field,
		Help:     tag("help"),
		Unit:     tag("unit"),
		Role:     Role(tag("role")),
		Default:  tag("default"),
		Choices:  split(tag("choices")),
		Argument: tag("arg"),
		Short:    tag("short"),
		Alias:    tag("alias"),
		Required: tag("required") == "true",
		Main:     tag("main") == "true",
		Switch:   t.Kind() == reflect.Bool,
		List:     t.Kind() == reflect.Slice,
		Repeated: tag("list") != "" || t.Kind() == reflect.Slice && tag("arg") != "",
		Pair:     tag("list") == "pair",
		Only:     Scope{Option: onlyOption, Values: split(onlyValues)},
		path:     at.path,
		within:   within,
		excludes: split(tag("excludes")),
		unless:   split(tag("unless")),
		preset:   at.preset,
		siblings: siblings,
	}
	if o.Choices == nil {
		o.Choices = at.choices[name]
	}
	d.Options = append(d.Options, o)
	return nil
}

// verify finds the mistakes in one option's tags.
func (d *Declaration) verify(o *Option) error {
	switch {
	case o.Help == "":
		return errors.New("it has no help")
	case d.Find(o.Name) != o:
		return fmt.Errorf("another option is called %s too", o.Name)
	case !slices.Contains(roles, o.Role):
		return fmt.Errorf("there is no role %q", o.Role)
	}
	for _, name := range slices.Concat(o.excludes, o.unless, split(o.Only.Option)) {
		if d.Find(name) == nil {
			return fmt.Errorf("there is no option %q", name)
		}
	}
	if o.Default == "" || o.preset {
		return nil
	}
	values := d.New()
	if err := values.Set(o.Name, o.Default); err != nil {
		return fmt.Errorf("its default is wrong: %w", err)
	}
	field := values.field(o)
	couldMeanZero := field.Kind() == reflect.Bool || isNumber(field.Type()) && o.within.holds(0)
	if couldMeanZero && !field.IsZero() {
		return errors.New("zero would be taken for its default; make it a pointer, or give it a range without zero")
	}
	return nil
}

func split(tag string) []string {
	if tag == "" {
		return nil
	}
	return strings.Split(tag, ",")
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// hyphenated turns FaceWidth into face-width.
func hyphenated(field string) string {
	return strings.ToLower(wordStart.ReplaceAllString(field, "$1-$2"))
}
