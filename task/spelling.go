package task

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/faceband/faceband/internal/table"
)

// words drops case, accents and punctuation.
func words(text string) []string {
	plain := without(norm.NFKD.String(table.Key(text)), func(r rune) bool { return unicode.Is(unicode.Mn, r) || r == '\'' || r == '’' })
	return strings.FieldsFunc(plain, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func without(text string, dropped func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if dropped(r) {
			return -1
		}
		return r
	}, text)
}

func joined(words []string) string { return strings.Join(words, "") }

var mark = regexp.MustCompile(`^(.|[ivx]+|jn?r|sn?r|junior|senior|.*\d.*)$`)

// isMark is true of the words that tell namesakes apart: initials, numbers, "Jr" and "Sr".
func isMark(word string) bool { return mark.MatchString(word) }

// marks has the words that are marks. Of one that holds digits, only those count.
func marks(words []string) []string {
	var found []string
	for _, word := range words {
		if isMark(word) {
			digits := without(word, func(r rune) bool { return !unicode.IsDigit(r) })
			found = append(found, cmp.Or(digits, word))
		}
	}
	return found
}

// Umlauts are often typed as two letters, and some sounds have several spellings.
var spellings = strings.NewReplacer("ae", "a", "oe", "o", "ue", "u", "ø", "o", "ł", "l", "æ", "a", "ph", "f", "ck", "k", "c", "k", "y", "i")

// spelling also takes doubled letters as one.
func spelling(words []string) []rune { return slices.Compact([]rune(spellings.Replace(joined(words)))) }

// lettersPerSlip is how many letters of a name earn one slip.
const lettersPerSlip = 5

// near forgives some slips in a name, but no other mark, and no word more or less.
func near(typed, name []string) bool {
	a := spelling(typed)
	b := spelling(name)
	forgiven := len(b) / lettersPerSlip
	if len(b) == 0 || max(len(a)-len(b), len(b)-len(a)) > forgiven {
		return false
	}
	return slips(a, b) <= forgiven && slices.Equal(marks(typed), marks(name)) && !hasSpareWord(typed, b) && !hasSpareWord(name, a)
}

// hasSpareWord reports whether some words come as close to a spelling without one of them.
func hasSpareWord(words []string, target []rune) bool {
	withAll := slips(spelling(words), target)
	for k := range words {
		if slips(spelling(slices.Concat(words[:k], words[k+1:])), target) <= withAll {
			return true
		}
	}
	return false
}

// slips is the fewest letters added, lost, changed or swapped with the next that turn a into b.
func slips(a, b []rune) int {
	distance := make([][]int, len(a)+1) // between the first i letters of a and the first j of b
	for i := range distance {
		distance[i] = make([]int, len(b)+1)
		for j := range distance[i] {
			if i == 0 || j == 0 {
				distance[i][j] = i + j
				continue
			}
			changed := distance[i-1][j-1]
			if a[i-1] != b[j-1] {
				changed++
			}
			distance[i][j] = min(distance[i-1][j]+1, distance[i][j-1]+1, changed)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				distance[i][j] = min(distance[i][j], distance[i-2][j-2]+1)
			}
		}
	}
	return distance[len(a)][len(b)]
}
