package option

import (
	"reflect"
	"slices"
)

// Values is a struct of options, reached by the options' names.
type Values struct {
	*Declaration

	root reflect.Value
	// typed has the options that Set was called for.
	typed map[string]bool
}

// New returns values of which none is given yet.
func (d *Declaration) New() Values {
	v := d.bind(reflect.New(d.root).Interface())
	v.fillPresets()
	return v
}

func (d *Declaration) bind(pointer any) Values {
	return Values{Declaration: d, root: reflect.ValueOf(pointer).Elem(), typed: map[string]bool{}}
}

// Struct returns the pointer to the struct.
func (v Values) Struct() any { return v.root.Addr().Interface() }

func (v Values) field(o *Option) reflect.Value { return follow(v.root, o.path) }

func (v Values) fillPresets() {
	for _, path := range v.structs {
		group := follow(v.root, path)
		defaulter, ok := group.Addr().Interface().(Defaulter)
		if ok && group.IsZero() {
			defaulter.SetDefaults()
		}
	}
}

// Set gives an option the value that a user wrote. A list grows with each call.
func (v Values) Set(name, text string) error {
	o := v.Find(name)
	if o == nil {
		return Usagef("there is no option %q", name)
	}
	if err := o.read(v.field(o), text); err != nil {
		return Usagef("%s %s: %w", Name(name), text, err)
	}
	v.typed[name] = true
	// A zero that is out of range must be refused now. Later it would pass for a value that was not given.
	return o.check(v.field(o))
}

func (o *Option) read(into reflect.Value, text string) error {
	if !o.List {
		return parse(into, text)
	}
	items := []string{text}
	if !o.Repeated {
		var err error
		items, err = splitItems(text)
		if err != nil {
			return err
		}
	}
	list := reflect.AppendSlice(reflect.MakeSlice(into.Type(), 0, into.Len()+len(items)), into)
	for _, item := range items {
		value := reflect.New(into.Type().Elem()).Elem()
		if err := parse(value, item); err != nil {
			return err
		}
		list = reflect.Append(list, value)
	}
	into.Set(list)
	return nil
}

// given reports whether an option has a value.
func (v Values) given(o *Option) bool {
	return o.preset || !v.field(o).IsZero() || o.siblings != nil && v.typed[o.Name]
}

// Texts returns what Set must be called with to give an option its value. It is empty for one that has none.
func (v Values) Texts(o *Option) []string {
	if !v.given(o) {
		return nil
	}
	field := v.field(o)
	if !o.List {
		return []string{format(field)}
	}
	var items []string
	for _, item := range field.Seq2() {
		items = append(items, format(item))
	}
	if o.Repeated {
		return items
	}
	return []string{joinItems(items)}
}

// Inputs lists the values that name something to read. Some, such as a face's, may name no file.
func (v Values) Inputs() []string {
	var inputs []string
	for _, o := range v.Options {
		if slices.Contains([]Role{Photos, File, Folder, Face}, o.Role) {
			inputs = append(inputs, v.Texts(o)...)
		}
	}
	return inputs
}

// IsDefault reports whether leaving an option out would give the same as its value does.
func (v Values) IsDefault(o *Option) bool {
	if text, inPreset := v.presetValues()[o.Name]; inPreset && v.typed[o.Name] {
		return slices.Equal(v.Texts(o), []string{text})
	}
	if o.preset && o.Default == "" {
		return v.field(o).IsZero()
	}
	texts := v.Texts(o)
	return texts == nil || v.takesDefault(o) && slices.Equal(texts, []string{o.Default})
}

// Record returns the options that decide a result, by their keys in run.json. One that has no value is null.
func (v Values) Record() map[string]any {
	record := map[string]any{}
	for _, o := range v.Options {
		if !o.recorded() || !v.applies(o) {
			continue
		}
		field := v.field(o)
		zeroIsValue := o.Switch || isNumber(field.Type()) && o.within.holds(0)
		switch {
		case !v.given(o) && !zeroIsValue:
			record[o.Key()] = nil
		case field.Type() == sizeType:
			record[o.Key()] = format(field)
		default:
			record[o.Key()] = field.Interface()
		}
	}
	return record
}
