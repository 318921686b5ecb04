package stats

import (
	"math"
	"strings"
	"testing"
)

// The answers are from R 4.2.2: cor.test, with exact = FALSE for ranks, and p.adjust. The interval for ranks is
// tanh(atanh(r) + c(-1, 1) * qnorm(.975) * sqrt((1 + r^2 / 2) / 6)).
func TestCorrelationsAgreeWithR(t *testing.T) {
	t.Parallel()
	a := append(column(0), math.NaN(), 3)
	b := append(column(1), 40, math.NaN())
	for _, want := range []CorrelationTest{
		{Kind: ByValue, R: 0.4816819945, P: 0.1892041321, Interval: Interval{Low: -0.2682524598, High: 0.8681018531}},
		{Kind: ByRank, R: 0.4706048518, P: 0.201070246, Interval: Interval{Low: -0.3207153528, High: 0.8750265069}},
	} {
		got := Correlate(a, b, want.Kind, TwoSided)
		agrees(t, want.Kind, got.R, want.R)
		agrees(t, want.Kind+": p", got.P, want.P)
		agrees(t, want.Kind+": the lower end", got.Low, want.Low)
		agrees(t, want.Kind+": the upper end", got.High, want.High)
	}
	agrees(t, "p against the trend", Correlate(a, b, ByValue, Less).P, 0.905397934)

	var family []CorrelationTest
	for _, pair := range [][2]int{{0, 1}, {0, 2}, {1, 2}} {
		family = append(family, Correlate(column(pair[0]), column(pair[1]), ByValue, TwoSided))
	}
	family = append(family, Correlate([]float64{1, 2, 3}, []float64{0.1, 0.1, 0.1}, ByValue, TwoSided))
	CorrectCorrelations(family)
	for k, want := range []float64{0.37840826416, 0.02550419263, 0.96512494041, math.NaN()} {
		agrees(t, "Holm's p", family[k].PHolm, want)
	}
}

func TestCorrelationsAtTheirLimitsAreWorded(t *testing.T) {
	t.Parallel()
	for want, other := range map[string][]float64{
		"were negatively correlated, r(2) = −1.00, p < .001 (two-sided), 95% CI [−1.00, −1.00].": {8, 6, 4, 2},
		"r(1) = .50, p = .667 (two-sided).": {1, 3, 2, math.NaN()},
		"cannot be correlated":              {5, 5, 5, 5},
	} {
		if got := Correlate([]float64{1, 2, 3, 4}, other, ByValue, TwoSided).APA(false); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
