package task

import (
	"regexp"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/table"
)

// Verdict is what became of a typed answer.
type Verdict string

// An answer that is Unsettled awaits a reviewer.
const (
	Right     Verdict = "right"
	Wrong     Verdict = "wrong"
	Unsettled Verdict = "unsettled"
)

// Answer is something typed for a person, in the form under which its decision is kept.
type Answer struct {
	Person string `json:"person"`
	Text   string `json:"text"`
}

// NewAnswer ignores letter case and spacing.
func NewAnswer(person, typed string) Answer {
	return Answer{Person: person, Text: strings.Join(strings.Fields(table.Key(typed)), " ")}
}

var (
	wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	bracketed = regexp.MustCompile(`\(([^)]*)\)`)
	// hedges are words beside which a name may stand for someone else, and blanks are ways to give no answer.
	hedges = strings.Fields("not no or nicht oder ex wife husband son daughter brother sister of like")
	blanks = strings.Fields("dontknow idontknow dunno idk noidea notsure forgot cantremember")
)

// Names judges typed answers. It is not safe for several goroutines.
type Names struct {
	// known has each person's name in words, and then their aliases.
	known    map[string][][]string
	verdicts map[Answer]Verdict
}

// NewNames takes each person's aliases and a reviewer's decisions.
// A name may be written as "AnnLee" or "Ann_Lee", with an alias in brackets.
func NewNames(aliases map[string][]string, decisions map[Answer]bool) *Names {
	n := &Names{known: map[string][][]string{}, verdicts: map[Answer]Verdict{}}
	for person, others := range aliases {
		names := []string{bracketed.ReplaceAllString(person, " ")}
		for _, match := range bracketed.FindAllStringSubmatch(person, -1) {
			names = append(names, match[1])
		}
		for _, name := range append(names, others...) {
			n.known[person] = append(n.known[person], words(wordStart.ReplaceAllString(name, "$1 $2")))
		}
	}
	for answer, correct := range decisions {
		n.verdicts[answer] = Wrong
		if correct {
			n.verdicts[answer] = Right
		}
	}
	return n
}

// Judge settles an answer only if it is empty, or clearly names this person or another of the task's.
// A description is left to the reviewer.
func (n *Names) Judge(person, typed string) Verdict {
	answer := NewAnswer(person, typed)
	verdict, seen := n.verdicts[answer]
	if !seen {
		verdict = n.settle(person, words(typed))
		n.verdicts[answer] = verdict
	}
	return verdict
}

func (n *Names) settle(person string, said []string) Verdict {
	if len(said) == 0 {
		return Wrong
	}
	own := n.means(said, person)
	other := unmentioned
	for someone := range n.known {
		if someone != person {
			other = max(other, n.means(said, someone))
		}
	}
	hedged := slices.ContainsFunc(said, func(word string) bool { return slices.Contains(hedges, word) })
	switch {
	case other >= byPart && other > own:
		return Wrong
	case own == unmentioned && slices.Contains(blanks, joined(said)):
		return Wrong
	case own > other && (own > mentioned || !hedged):
		return Right
	}
	return Unsettled
}

// sureness is how surely an answer means someone.
type sureness int

const (
	unmentioned sureness = iota
	mentioned            // a name is among other words
	byPart               // a surname, or a long first name
	named
	namedExactly
)

// means is the surest that the words are of any of the person's names.
func (n *Names) means(typed []string, person string) sureness {
	sure := unmentioned
	for _, name := range n.known[person] {
		switch {
		case len(name) == 0:
			continue
		case joined(typed) == joined(name):
			return namedExactly
		case near(typed, name) && keepsFirstName(typed, name):
			sure = max(sure, named)
		case len(name) > 1 && isPart(typed, name):
			sure = max(sure, byPart)
		case mentions(typed, name):
			sure = max(sure, mentioned)
		}
	}
	return sure
}

// keepsFirstName is false where a slip could have turned one first name into another, as Jan into Ian.
func keepsFirstName(typed, name []string) bool {
	sameInitial := typed[0][0] == name[0][0]
	return len(typed) != len(name) || near(typed[:1], name[:1]) || sameInitial && len(name[0]) > 3
}

// isPart takes the end of a name, a long first name, and a form of the first name (Leo, Jogi) before the right surname.
// Another first name does not pass: it may be a relative's.
func isPart(typed, name []string) bool {
	if isEnding(typed, name) {
		return true
	}
	first := name[0]
	isLong := len(first) > 5
	if len(typed) == 1 {
		return isLong && near(typed, name[:1])
	}
	form := typed[0]
	isForm := len(form) > 2 && (strings.HasPrefix(first, form[:2]) || isLong && strings.Contains(form, first))
	return isForm && near(typed[1:], name[1:])
}

func isEnding(typed, name []string) bool {
	for first := 1; first < len(name); first++ {
		ending := name[first:]
		if near(typed, ending) && (len(typed) != len(ending) || near(typed[:1], ending[:1])) {
			return true
		}
	}
	said := joined(typed)
	surname := name[len(name)-1]
	return len(typed) > 1 && len(said) > len(surname) && strings.HasSuffix(joined(name), said)
}

func mentions(typed, name []string) bool {
	if len(typed) <= len(name) {
		return false
	}
	for first := 0; first+len(name) <= len(typed); first++ {
		if near(typed[first:first+len(name)], name) {
			return true
		}
	}
	return false
}
