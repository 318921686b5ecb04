// Package prose words counts and lists for messages and reports.
package prose

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

var (
	english    = message.NewPrinter(language.BritishEnglish)
	irregulars = map[string]string{"person": "people", "axis": "axes"}
)

// Number groups the thousands.
func Number(n int) string { return english.Sprint(n) }

// Count gives a number with its noun, as in "1 photo" and "2,590 people". The noun may follow other words.
func Count(n int, noun string) string {
	if n != 1 {
		last := strings.LastIndex(noun, " ") + 1
		if plural, ok := irregulars[noun[last:]]; ok {
			noun = noun[:last] + plural
		} else {
			noun += "s"
		}
	}
	return Number(n) + " " + noun
}

// List joins items as in "a, b and c". Of a long list it gives the first few and counts the rest.
func List(items []string) string {
	const shown = 12
	switch n := len(items); {
	case n < 2:
		return strings.Join(items, "")
	case n > shown:
		return fmt.Sprintf("%s and %s more", strings.Join(items[:shown-2], ", "), Number(n-shown+2))
	default:
		return strings.Join(items[:n-1], ", ") + " and " + items[n-1]
	}
}

// Either joins choices as in "a, b or c".
func Either(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

// Capital starts a text with a capital letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Decimal writes a number with so many decimals, a true minus sign, and no sign on zero.
func Decimal(x float64, decimals int) string {
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		text = strings.TrimPrefix(text, "-")
	}
	return strings.Replace(text, "-", "−", 1)
}
