package option

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// ErrUsage marks an error in the options themselves, whatever the files hold.
var ErrUsage = errors.New("wrong usage")

// Mention is an option that a message names, perhaps with a value that it advises.
type Mention struct {
	Name  string
	Value string
}

// String spells the mention as the manual does. So do the notes in tables and reports, which outlast any front end.
func (m Mention) String() string { return strings.TrimSpace("--" + m.Name + " " + m.Value) }

// Name is an argument for Errorf, where the option's name is not known until the program runs.
type Name string

func (n Name) String() string { return Mention{Name: string(n)}.String() }

// Wording spells a mention as one front end does.
type Wording func(Mention) string

// namingError keeps its parts, so that it can be worded anew without touching any user's text among its arguments.
type namingError struct {
	format    string
	arguments []any
	usage     bool
}

// Errorf is fmt.Errorf for a message that names options. The format has them in braces, as in
// "choose some with {where}" or "use {points auto}".
func Errorf(format string, arguments ...any) error {
	if false {
		_ = fmt.Errorf(format, arguments...) // by this go vet knows to check the format
	}
	return &namingError{format: format, arguments: arguments}
}

// Usagef is Errorf for an ErrUsage.
func Usagef(format string, arguments ...any) error {
	if false {
		_ = fmt.Errorf(format, arguments...) // by this go vet knows to check the format
	}
	return &namingError{format: format, arguments: arguments, usage: true}
}

// Sprintf is Errorf for a note.
func Sprintf(format string, arguments ...any) string { return Errorf(format, arguments...).Error() }

func (e *namingError) Error() string { return e.worded(Mention.String) }

func (e *namingError) Is(target error) bool { return e.usage && target == ErrUsage }

func (e *namingError) Unwrap() []error {
	var wrapped []error
	for _, argument := range e.arguments {
		if err, ok := argument.(error); ok {
			wrapped = append(wrapped, err)
		}
	}
	return wrapped
}

var braced = regexp.MustCompile(`\{[a-z][a-z-]*( [^{}]+)?\}`)

func (e *namingError) worded(word Wording) string {
	arguments := slices.Clone(e.arguments)
	for i, argument := range arguments {
		switch argument := argument.(type) {
		case Name:
			arguments[i] = word(Mention{Name: string(argument)})
		case error:
			arguments[i] = errors.New(Reword(argument, word))
		}
	}
	return fmt.Errorf(Word(e.format, word), arguments...).Error()
}

// Reword returns an error's message with the options spelt as a front end has them, however deep they are wrapped.
func Reword(err error, word Wording) string {
	var wrapped []error
	switch err := err.(type) { //nolint:errorlint // this walks the chain itself
	case *namingError:
		return err.worded(word)
	case interface{ Unwrap() error }:
		wrapped = []error{err.Unwrap()}
	case interface{ Unwrap() []error }:
		wrapped = err.Unwrap()
	}
	text := err.Error()
	for _, inner := range wrapped {
		if inner != nil {
			text = strings.Replace(text, inner.Error(), Reword(inner, word), 1)
		}
	}
	return text
}

// Word spells the options that a text has in braces, as Errorf's format does. It is for help, which holds no user's text.
func Word(text string, word Wording) string {
	return braced.ReplaceAllStringFunc(text, func(inBraces string) string {
		name, value, _ := strings.Cut(strings.Trim(inBraces, "{}"), " ")
		return word(Mention{Name: name, Value: value})
	})
}
