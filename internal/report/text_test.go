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
		{AUC(0.99996), "> 0.999"},
		{AUC(1), "1.000"},
		{Sensitivity(5.09, 1.57, math.Inf(1), true), "at ceiling (at least 1.57)"},
		{Sensitivity(3.2, 1.57, math.Inf(1), false), "3.20 [1.57, ∞]"},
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
