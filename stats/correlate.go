package stats

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// The kinds of correlation.
const (
	ByValue = "pearson"
	ByRank  = "spearman"
)

// CorrelationTest is that of A with B, and its test against zero. Its numbers are NaN for under three pairs, or if a side is constant.
type CorrelationTest struct {
	Kind, A, B, Alternative string
	N                       int
	R                       float64
	// Interval is always two-sided, by Fisher's z. For ranks it has Bonett and Wright's (2000) standard error.
	Interval
	// P is from t with N − 2 degrees of freedom. PHolm allows for the other correlations of a family; see CorrectCorrelations.
	P, PHolm float64
}

// Correlate takes two values of each subject, in step. Those who lack either are left out.
func Correlate(a, b []float64, kind, alternative string) CorrelationTest {
	var x, y []float64
	for i := range a {
		if !math.IsNaN(a[i] + b[i]) {
			x = append(x, a[i])
			y = append(y, b[i])
		}
	}
	if kind == ByRank {
		x, y = Ranks(x), Ranks(y)
	}
	r := Pearson(x, y)
	n := float64(len(x))
	c := CorrelationTest{Kind: kind, Alternative: alternative, N: len(x), R: r}
	c.P = tTail(r*math.Sqrt((n-2)/(1-r*r)), n-2, alternative)
	c.PHolm = c.P

	variance := 1 / (n - 3)
	if kind == ByRank {
		variance *= 1 + r*r/2
	}
	reach := distuv.UnitNormal.Quantile(1-lowerTail) * math.Sqrt(variance)
	c.Interval = Interval{Low: math.Tanh(math.Atanh(r) - reach), High: math.Tanh(math.Atanh(r) + reach)}
	if len(x) <= 3 {
		c.Interval = Interval{Low: math.NaN(), High: math.NaN()}
	}
	return c
}

// CorrectCorrelations sets Holm's p for a family.
func CorrectCorrelations(family []CorrelationTest) {
	var all []float64
	for _, c := range family {
		all = append(all, c.P)
	}
	for k, p := range holm(all) {
		family[k].PHolm = p
	}
}

// APA words the correlation, with Holm's p if it is one of a family.
func (c CorrelationTest) APA(inFamily bool) string {
	if math.IsNaN(c.R) {
		return fmt.Sprintf("%s cannot be correlated with %s: there are too few values, or they do not vary.", c.A, c.B)
	}
	verdict := "were not significantly correlated"
	switch {
	case c.PHolm < 0.05 && c.R > 0:
		verdict = "were positively correlated"
	case c.PHolm < 0.05:
		verdict = "were negatively correlated"
	case c.Alternative == Greater:
		verdict = "had no significant positive correlation"
	case c.Alternative == Less:
		verdict = "had no significant negative correlation"
	}
	symbol := "r"
	if c.Kind == ByRank {
		symbol = "r_s"
	}
	interval := ""
	if !math.IsNaN(c.Low) {
		interval = fmt.Sprintf(", 95%% CI [%s, %s]", Coefficient(c.Low), Coefficient(c.High))
	}
	return fmt.Sprintf("%s and %s %s, %s(%d) = %s, %s (%s)%s.",
		c.A, c.B, verdict, symbol, c.N-2, Coefficient(c.R), PValue(c.PHolm), howTested(c.Alternative, inFamily), interval)
}
