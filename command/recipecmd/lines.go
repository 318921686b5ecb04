package recipecmd

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// keyLines has the line of each key of a recipe that is sound TOML. A key inside a table is joined to that by a dot.
type keyLines struct {
	top map[string]int
	// steps has the line of each step's own heading under the empty key.
	steps []map[string]int
}

func findLines(text []byte) keyLines {
	lines := keyLines{top: map[string]int{}}
	into := lines.top
	var table []string
	line, counted := 1, 0
	var parser unstable.Parser
	parser.Reset(text)
	for parser.NextExpression() {
		expression := parser.Expression()
		var key []string
		for parts := expression.Key(); parts.Next(); {
			offset := int(parts.Node().Raw.Offset)
			line += strings.Count(string(text[counted:offset]), "\n")
			counted = offset
			key = append(key, string(parts.Node().Data))
		}
		switch {
		case expression.Kind == unstable.KeyValue:
			key = slices.Concat(table, key)
		case expression.Kind == unstable.ArrayTable && slices.Equal(key, []string{stepKey}):
			into = map[string]int{"": line}
			lines.steps = append(lines.steps, into)
			table = nil
			continue
		case key[0] == stepKey && len(key) > 1 && lines.steps != nil:
			into = lines.steps[len(lines.steps)-1]
			key = key[1:]
			table = key
		default:
			into = lines.top
			table = key
		}
		into[strings.Join(key, ".")] = line
		if into[key[0]] == 0 {
			into[key[0]] = line
		}
	}
	return lines
}
