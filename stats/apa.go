package stats

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/faceband/faceband/internal/prose"
)

// bounded is for a number that cannot pass 1, which has no leading zero.
func bounded(x float64, decimals int) string {
	return strings.TrimPrefix(prose.Decimal(x, decimals), "0")
}

func degrees(df float64) string { return strings.TrimSuffix(prose.Decimal(df, 2), ".00") }

// PValue words a p as the APA does: "p = .031", or "p < .001".
func PValue(p float64) string {
	switch {
	case p < 0.001:
		return "p < .001"
	case p > 0.999:
		return "p > .999"
	case p < 0.05 && p >= 0.0495: // which would round to the limit
		return "p < .05"
	}
	return "p = " + bounded(p, 3)
}

// APA words the effect. It always applies Greenhouse and Geisser's correction where there is one, since Mauchly's test misses much in small samples.
func (e Effect) APA() string {
	subject := "The effect of " + e.Name
	if strings.Contains(e.Name, ":") {
		subject = "The " + strings.ReplaceAll(e.Name, ":", " × ") + " interaction"
	}
	if math.IsNaN(e.F) {
		return subject + " cannot be tested: it does not vary between subjects."
	}
	verdict, correction := "was significant", ""
	if e.PGG >= 0.05 {
		verdict = "was not significant"
	}
	if e.Epsilon < 1 {
		correction = fmt.Sprintf(" (Greenhouse–Geisser ε = %s)", bounded(e.Epsilon, 2))
	}
	return fmt.Sprintf("%s %s, F(%s, %s) = %s, %s, ηp² = %s%s.", subject, verdict, degrees(e.Epsilon*e.DF1), degrees(e.Epsilon*e.DF2), prose.Decimal(e.F, 2), PValue(e.PGG), bounded(e.PartialEtaSquared, 2), correction)
}

// APA words the test, with Holm's p if it is one of a family.
func (t TTest) APA(inFamily bool) string {
	if math.IsNaN(t.T) {
		return fmt.Sprintf("%s cannot be tested against %s: there are too few values, or they do not vary.", t.A, t.B)
	}
	spread := t.High - t.Low
	for _, sd := range t.SD {
		if sd > 0 {
			spread = min(spread, sd)
		}
	}
	decimals := max(2, min(8, 1-int(math.Floor(math.Log10(spread)))))
	if spread > 10 {
		decimals = 0
	}
	side := func(k int, name string) string {
		if k == 1 && t.Kind == OneSample {
			return name
		}
		return fmt.Sprintf("%s (M = %s, SD = %s)", name, prose.Decimal(t.Mean[k], decimals), prose.Decimal(t.SD[k], decimals))
	}
	verdict := map[string]string{TwoSided: "did not differ significantly from", Greater: "was not significantly higher than", Less: "was not significantly lower than"}[t.Alternative]
	if t.PHolm < 0.05 {
		verdict = map[bool]string{true: "was higher than", false: "was lower than"}[t.T > 0]
	}
	how := howTested(t.Alternative, inFamily)
	size := map[string]string{
		OneSample: "d = " + prose.Decimal(t.D, 2), Paired: fmt.Sprintf("d_z = %s, d_av = %s", prose.Decimal(t.DZ, 2), prose.Decimal(t.DAV, 2)),
	}[t.Kind]
	return fmt.Sprintf("%s %s %s, %st(%s) = %s, %s (%s), %s, 95%% CI of the difference [%s, %s].", side(0, t.A), verdict, side(1, t.B), map[string]string{Welch: "Welch's "}[t.Kind],
		degrees(t.DF), prose.Decimal(t.T, 2), PValue(t.PHolm), how, cmp.Or(size, fmt.Sprintf("d = %s, g = %s", prose.Decimal(t.D, 2), prose.Decimal(t.G, 2))), prose.Decimal(t.Low, decimals), prose.Decimal(t.High, decimals))
}

func howTested(alternative string, inFamily bool) string {
	how := "one-sided"
	if alternative == TwoSided {
		how = "two-sided"
	}
	if inFamily {
		how += ", Holm-corrected"
	}
	return how
}
