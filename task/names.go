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

func rightIf(correct bool) Verdict {
	if correct {
		return Right
	}
	return Wrong
}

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
	// blanks are ways to give no answer.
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
		n.verdicts[answer] = rightIf(correct)
	}
	return n
}

// Judge settles an answer only if it is empty, or if all of it is a name of this person or of another of the task's.
// Any further word may change who is meant, as in "X's mum", so such answers and descriptions are left to the reviewer.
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
	switch {
	case own.beats(other):
		return Right
	case other.beats(own):
		return Wrong
	case own == unmentioned && slices.Contains(blanks, joined(said)):
		return Wrong
	}
	return Unsettled
}

// sureness is how surely an answer means someone.
type sureness int

const (
	unmentioned sureness = iota
	sharesAWord
	bySurname
	named
	namedExactly
)

// beats reports whether one person is clearly meant, and not another. A surname must be nobody else's name.
func (s sureness) beats(other sureness) bool {
	if s == bySurname {
		return other == unmentioned
	}
	return s >= named && s > other
}

// means is the surest that the words are of any of the person's names. An alias counts only whole: "lady" is not the Iron Lady.
func (n *Names) means(typed []string, person string) sureness {
	sure := unmentioned
	for k, name := range n.known[person] {
		isAlias := k > 0
		switch {
		case len(name) == 0:
			continue
		case joined(typed) == joined(name):
			return namedExactly
		case isWholeName(typed, name) || isWholeName(surnameLast(typed), name):
			sure = max(sure, named)
		case !isAlias && isSurname(typed, name):
			sure = max(sure, bySurname)
		case slices.ContainsFunc(typed, func(word string) bool { return slices.Contains(name, word) }):
			sure = max(sure, sharesAWord)
		}
	}
	return sure
}

// surnameLast turns "Lee, Ann" round.
func surnameLast(typed []string) []string { return slices.Concat(typed[1:], typed[:1]) }

// isWholeName forgives slips in the first name and in the rest apart, so that a long surname cannot excuse a relative's first name.
func isWholeName(typed, name []string) bool {
	if slices.Equal(spelling(typed), spelling(name)) {
		return slices.Equal(marks(typed), marks(name))
	}
	if !isFirstName(typed[:1], name[:1]) {
		return false
	}
	return len(typed) == 1 && len(name) == 1 || near(typed[1:], name[1:])
}

// isFirstName forgives no slip at either end, where one turns Larry into Harry, or Daniel into Daniela.
func isFirstName(typed, name []string) bool {
	a := spelling(typed)
	b := spelling(name)
	return near(typed, name) && a[0] == b[0] && a[len(a)-1] == b[len(b)-1]
}

// isSurname takes any end of a name, such as "van Gogh" or "Gogh", that is more than an initial or a "Jr".
func isSurname(typed, name []string) bool {
	for first := 1; first < len(name); first++ {
		ending := name[first:]
		if !isMark(ending[0]) && near(typed, ending) {
			return true
		}
	}
	return false
}
