package report

import (
	"math"
	"testing"
)

func TestNumbersAndNamesAsAPaperWritesThem(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ got, want string }{
		{Decimal(1.236, 2), "1.24"},
		{Decimal(-0.5, 1), "−0.5"},
		{Decimal(-0.004, 2), "0.00"},
		{Decimal(math.NaN(), 2), "–"},
		{Correlation(0.456), ".46"},
		{Correlation(-0.1), "−.10"},
		{Correlation(1), "1.00"},
		{Correlation(math.NaN()), "–"},
		{Shortened("abcde", 5), "abcde"},
		{Shortened("people/Zoë", 5), "…/Zoë"},
		{Shortened("a\x00b\nc", 5), "abc"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
