package recipecmd

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/option"
)

// The options that recipes must know by name.
const (
	outputOption = "output"
	seedOption   = "seed"
	jobsOption   = "jobs"
	photosOption = "photos"
	pointsOption = "points"
	shardOption  = "shard"
)

// call is a command with the texts of its options, by their names.
type call struct {
	command.Command
	options map[string][]string
}

func (c call) name() string { return c.About().Name }

func (c call) has(name string) bool { return c.Declaration().Find(name) != nil }

// first is empty for an option that is not given.
func (c call) first(name string) string {
	if len(c.options[name]) == 0 {
		return ""
	}
	return c.options[name][0]
}

// with is a copy in which an option has other texts, or none.
func (c call) with(name string, texts ...string) call {
	c.options = maps.Clone(c.options)
	c.options[name] = texts
	if len(texts) == 0 {
		delete(c.options, name)
	}
	return c
}

// given has the options as a user would have typed them.
func (c call) given() (option.Values, error) {
	values := c.Declaration().New()
	for _, o := range values.Options {
		for _, text := range c.options[o.Name] {
			if err := values.Set(o.Name, text); err != nil {
				return values, err
			}
		}
	}
	return values, nil
}

func (c call) settled() (option.Values, error) {
	values, err := c.given()
	if err != nil {
		return values, err
	}
	return values, values.Settle()
}

// effect is the same for two calls whose options, with their defaults, are the same. It is empty if they are unsound.
func (c call) effect() string {
	values, err := c.settled()
	if err != nil {
		return ""
	}
	record := values.Record()
	if seed := values.Find(seedOption); seed != nil {
		record[seedOption] = values.Texts(seed)
	}
	text, _ := json.Marshal(record) // run.json holds the same
	return c.name() + string(text)
}

// short leaves out every option that makes no difference.
func (c call) short() call {
	whole := c.effect()
	for _, o := range slices.Backward(c.Declaration().Options) {
		if c.options[o.Name] != nil && o.Role != option.Seed && c.with(o.Name).effect() == whole {
			c = c.with(o.Name)
		}
	}
	return c
}

// input is the text of an option that names something to read. That of a face may be no path.
type input struct {
	*option.Option
	text string
}

func isInput(o *option.Option, text string) bool {
	if o.Name == pointsOption && text == collection.AutomaticPoints || text == "" {
		return false
	}
	return slices.Contains([]option.Role{option.Photos, option.File, option.Folder, option.Face}, o.Role)
}

func (c call) inputs() []input {
	var inputs []input
	for _, o := range c.Declaration().Options {
		for _, text := range c.options[o.Name] {
			if isInput(o, text) {
				inputs = append(inputs, input{Option: o, text: text})
			}
		}
	}
	return inputs
}

// withInputs is a copy in which each input has another text.
func (c call) withInputs(replace func(input) string) call {
	for _, o := range c.Declaration().Options {
		texts := slices.Clone(c.options[o.Name])
		for k, text := range texts {
			if isInput(o, text) {
				texts[k] = replace(input{Option: o, text: text})
			}
		}
		c = c.with(o.Name, texts...)
	}
	return c
}

// resolved is a copy in which each input that exists is named by its real and whole path.
func (c call) resolved() call {
	return c.withInputs(func(in input) string {
		if in.Role == option.Face && !isFile(in.text) {
			return in.text
		}
		return output.Resolve(in.text)
	})
}

// shardFolder is the folder inside its output to which a call writes. It is empty for all but a shard.
func (c call) shardFolder() string {
	var number int
	if _, err := fmt.Sscanf(c.first(shardOption), "%d/", &number); err != nil {
		return ""
	}
	return collection.ShardFolder(number)
}

// slashed reads a path as Windows or any other system writes it.
func slashed(text string) string { return strings.ReplaceAll(text, `\`, "/") }

// within reports whether a path is another, or lies below it, going by their texts.
func within(path, outer string) bool {
	route, err := filepath.Rel(outer, path)
	return err == nil && filepath.IsLocal(route)
}
