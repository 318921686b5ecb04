package workbench

import (
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/option"
)

// commandLine is what a user would type to run a command with the very same values. It leaves out defaults, and the
// number of cores, which changes no result.
func commandLine(c command.Command, values option.Values) string {
	var arguments, flags, destination []string
	for _, o := range values.Options {
		if o.Role == option.Cores || values.IsDefault(o) {
			continue
		}
		for _, text := range values.Texts(o) {
			switch {
			case o.Argument != "":
				arguments = append(arguments, text)
			case o.Role == option.Output:
				destination = []string{"-" + o.Short, text}
			case o.Switch && text == "true":
				flags = append(flags, "--"+o.Name)
			case o.Switch || strings.HasPrefix(text, "-"):
				flags = append(flags, "--"+o.Name+"="+text)
			default:
				flags = append(flags, "--"+o.Name, text)
			}
		}
	}
	line := "faceband " + c.About().Name
	for _, word := range slices.Concat(arguments, flags, destination) {
		line += " " + quoted(word)
	}
	return line
}

// lineFor is commandLine for a command that the workbench fills in by itself.
func lineFor[O any](c *command.Of[O], options O) string {
	return commandLine(c, option.ValuesOf(&options))
}

var (
	plainWord        = regexp.MustCompile(`^[\w./:=+-]+$`)
	powerShellQuotes = strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’")
)

// quoted makes a text one word for this system's shell, which on Windows is PowerShell.
func quoted(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case runtime.GOOS == "windows":
		return "'" + powerShellQuotes.Replace(word) + "'"
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
