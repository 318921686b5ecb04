package stats

import (
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

// The numbers are R's from the other tests, rounded as the APA's manual asks.
func TestEffectsAreWorded(t *testing.T) {
	t.Parallel()
	effects := testenv.Must(measures(factor("A", 2), factor("B", 3)).ANOVA())(t)
	even := Measures{Within: []Factor{factor("C", 2)}, Values: [][]float64{{1, 2}, {3, 4}, {0.1, 1.1}}}
	effects = append(effects, testenv.Must(even.ANOVA())(t)...)
	for k, want := range []string{
		"The effect of A was significant, F(1, 8) = 124.85, p < .001, ηp² = .94.",
		"The effect of B was significant, F(1.35, 10.79) = 32.81, p < .001, ηp² = .80 (Greenhouse–Geisser ε = .67).",
		"The A × B interaction was not significant, F(1.24, 9.88) = 0.73, p = .441, ηp² = .08 (Greenhouse–Geisser ε = .62).",
		"The effect of C cannot be tested: it does not vary between subjects.",
	} {
		if got := effects[k].APA(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestTTestsAreWorded(t *testing.T) {
	t.Parallel()
	a, b, c := column(0), column(1), column(5)[:6]
	for _, test := range []struct {
		test     TTest
		inFamily bool
		want     string
	}{
		{
			test: PairedT(a, b, Less),
			want: "X (M = 12.00, SD = 2.74) was not significantly lower than Y (M = 13.33, SD = 2.18), t(8) = −1.57, " +
				"p = .078 (one-sided), d_z = −0.52, d_av = −0.54, 95% CI of the difference [−3.29, 0.63].",
		},
		{
			test:     IndependentT(c, a, Welch, TwoSided),
			inFamily: true,
			want: "X (M = 23.67, SD = 4.37) was higher than Y (M = 12.00, SD = 2.74), Welch's t(7.64) = 5.83, " +
				"p < .001 (two-sided, Holm-corrected), d = 3.38, g = 3.18, 95% CI of the difference [7.01, 16.32].",
		},
		{
			test: OneSampleT(a, 10, TwoSided),
			want: "X (M = 12.00, SD = 2.74) did not differ significantly from Y, t(8) = 2.19, p = .060 (two-sided), " +
				"d = 0.73, 95% CI of the difference [−0.11, 4.11].",
		},
		{
			test: PairedT(a, a, TwoSided),
			want: "X cannot be tested against Y: there are too few values, or they do not vary.",
		},
	} {
		test.test.A, test.test.B = "X", "Y"
		if got := test.test.APA(test.inFamily); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}

func TestRoundingNeverCarriesPOverALimit(t *testing.T) {
	t.Parallel()
	texts := map[float64]string{0.00099: "p < .001", 0.001: "p = .001", 0.0497: "p < .05", 0.05: "p = .050", 0.9996: "p > .999"}
	for p, want := range texts {
		if got := PValue(p); got != want {
			t.Errorf("%v: got %s, want %s", p, got, want)
		}
	}
}
