package recipecmd

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/option"
)

// ErrNoRecord marks a path of which no record says how it was made.
var ErrNoRecord = errors.New("has no run.json, so nothing says how it was made")

// Origin is the command that made a result.
type Origin struct {
	Command string
	// Output is the folder or file that it wrote. All paths here are absolute.
	Output  string
	Version string
	// Options has the seed and those that differ from their defaults, as option.Values.Set takes them.
	Options map[string][]string
	// Inputs are the files and folders that it read, which may be gone.
	Inputs []string
}

// Origin says what made a result, or anything inside one. It does not look whether the inputs have changed since.
func (b *Book) Origin(path string) (*Origin, error) {
	r, err := newDisk().find(path)
	if err != nil {
		return nil, err
	}
	c, err := b.recorded(r)
	if err != nil {
		return nil, err
	}
	c = c.short().withInputs(r.whereStated).with(outputOption)
	origin := &Origin{Command: r.Command, Output: r.path, Version: r.Version, Options: c.options}
	for _, in := range c.inputs() {
		if filepath.IsAbs(in.text) {
			origin.Inputs = append(origin.Inputs, in.text)
		}
	}
	return origin, nil
}

// find returns the result that a user's path means.
func (d *disk) find(path string) (*result, error) {
	if !exists(path) {
		return nil, fmt.Errorf("%s does not exist", path)
	}
	r := d.owner(output.Resolve(path))
	if r == nil {
		return nil, fmt.Errorf("%s %w; name a folder that faceband wrote", path, ErrNoRecord)
	}
	return r, nil
}

// recorded is the call in a record, with its inputs as they were typed, and its output where that now is.
func (b *Book) recorded(r *result) (call, error) {
	c := call{Command: b.named(r.Command), options: map[string][]string{}}
	if c.Command == nil {
		return c, fmt.Errorf("%s was made by %q, which this version of faceband does not have", r.path, r.Command)
	}
	stored, _ := r.Options.(map[string]any)
	options := flattened(stored)
	maps.Copy(options, r.Asked)
	for _, key := range slices.Sorted(maps.Keys(options)) {
		if err := c.take(key, options[key]); err != nil {
			return c, fmt.Errorf("%s: %w", r.recordFile, err)
		}
	}
	if c.has(seedOption) {
		c.options[seedOption] = []string{strconv.FormatUint(r.Seed, 10)}
	}
	if c.has(outputOption) {
		c.options[outputOption] = []string{r.path}
		if shard := c.shardFolder(); shard != "" {
			c.options[outputOption] = []string{filepath.Dir(r.path)}
		}
	}
	if _, err := c.settled(); err != nil {
		return c, fmt.Errorf("%s has options that faceband now refuses: %s", r.recordFile, option.Reword(err, asKey))
	}
	return c, nil
}

// take gives an option its recorded value. A zero that the option cannot have means that it was not given.
func (c call) take(key string, value any) error {
	if value == nil || value == "" {
		return nil
	}
	isZero := value == 0.0 || value == false
	o := optionWithKey(c.Declaration(), key)
	if o == nil {
		if isZero {
			return nil
		}
		return fmt.Errorf("%s no longer has the option %s", c.name(), key)
	}
	texts, err := textsOf(o, value)
	if err != nil {
		return err
	}
	if len(texts) > 0 && (!isZero || c.Declaration().New().Set(o.Name, texts[0]) == nil) {
		c.options[o.Name] = texts
	}
	return nil
}

// keys1 has the options that records of release 0.1.0 have under other keys.
var keys1 = map[string]string{
	"file":           "network",
	"same_keys":      "same_key",
	"different_keys": "different_key",
	"offsets":        "offset",
}

// flattened gives each option a key of its own. Records of release 0.1.0 have some in groups, and sizes as points.
func flattened(options map[string]any) map[string]any {
	flat := map[string]any{}
	for key, value := range options {
		group, isGroup := value.(map[string]any)
		scales, _ := value.([]any)
		switch {
		case isGroup && group["X"] != nil:
			flat[key] = fmt.Sprint(group["X"], "x", group["Y"])
		case isGroup:
			maps.Copy(flat, flattened(group))
		case key == "scales" && len(scales) == 2:
			for k, route := range []string{"component_", "configural_"} {
				scale, _ := scales[k].(map[string]any)
				for name, setting := range scale {
					flat[route+name] = setting
				}
			}
		case keys1[key] != "":
			flat[keys1[key]] = value
		default:
			flat[key] = value
		}
	}
	return flat
}

// optionWithKey takes hyphens and underscores alike, and returns nil for a key that is no option's.
func optionWithKey(d *option.Declaration, key string) *option.Option {
	name := strings.ReplaceAll(strings.ToLower(key), "_", "-")
	for _, o := range d.Options {
		if name == o.Name || name == o.Alias && name != "" {
			return o
		}
	}
	return nil
}

// asKey spells an option as a recipe has it.
func asKey(m option.Mention) string {
	if m.Value == "" {
		return m.Name
	}
	return m.Name + " = " + literal(m.Value)
}
