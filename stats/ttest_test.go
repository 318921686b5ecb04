package stats

import (
	"math"
	"testing"
)

// The answers are from R 4.2.2's t.test. Intervals are the two-sided ones, and effect sizes their formulas worked out in R.
func TestTTestsAgreeWithR(t *testing.T) {
	t.Parallel()
	type answer struct{ t, df, p, low, high, dz, dav, d, g float64 }
	nan := math.NaN()
	a, b, c := column(0), column(1), column(5)[:6]
	paired := func(p float64) answer {
		return answer{t: -1.5689291, df: 8, p: p, low: -3.29306, high: 0.62639335, dz: -0.52297636, dav: -0.54221897, d: nan, g: nan}
	}
	tests := map[string]struct {
		got  TTest
		want answer
	}{
		"paired":          {got: PairedT(a, b, TwoSided), want: paired(0.15530292)},
		"paired, less":    {got: PairedT(a, b, Less), want: paired(0.077651459)},
		"paired, greater": {got: PairedT(a, b, Greater), want: paired(0.92234854)},
		"paired, with gaps": {
			got:  PairedT(append([]float64{nan, 99}, a...), append([]float64{99, nan}, b...), TwoSided),
			want: paired(0.15530292),
		},
		"one sample": {
			got: OneSampleT(a, 10, TwoSided),
			want: answer{
				t: 2.1908902, df: 8, p: 0.059837876, low: -0.10508414, high: 4.1050841,
				dz: nan, dav: nan, d: 0.73029674, g: nan,
			},
		},
		"Welch": {
			got: IndependentT(c, a, Welch, TwoSided),
			want: answer{
				t: 5.8252483, df: 7.6379391, p: 4.6836394e-4, low: 7.0098713, high: 16.323462,
				dz: nan, dav: nan, d: 3.375096, g: 3.176561,
			},
		},
		"Student, with a gap": {
			got: IndependentT(c, append([]float64{nan}, a...), Student, TwoSided),
			want: answer{
				t: 6.4037945, df: 13, p: 2.3294339e-5, low: 7.7308281, high: 15.602505,
				dz: nan, dav: nan, d: 3.375096, g: 3.176561,
			},
		},
	}
	for name, test := range tests {
		got, want := test.got, test.want
		agrees(t, name+": t", got.T, want.t)
		agrees(t, name+": df", got.DF, want.df)
		agrees(t, name+": p", got.P, want.p)
		agrees(t, name+": the lower end", got.Low, want.low)
		agrees(t, name+": the upper end", got.High, want.high)
		agrees(t, name+": d_z", got.DZ, want.dz)
		agrees(t, name+": d_av", got.DAV, want.dav)
		agrees(t, name+": d", got.D, want.d)
		agrees(t, name+": g", got.G, want.g)
	}
}

// The answers are from R's p.adjust. A test that could not be run is no member of the family.
func TestCorrectionsAgreeWithR(t *testing.T) {
	t.Parallel()
	family := []TTest{{P: 0.04}, {P: 0.005}, {P: 0.03}, {P: 0.011}, {P: 0.6}, {P: math.NaN()}}
	holm := []float64{0.09, 0.025, 0.09, 0.044, 0.6}
	bonferroni := []float64{0.2, 0.025, 0.15, 0.055, 1}
	Correct(family)
	for k := range holm {
		agrees(t, "Holm's p", family[k].PHolm, holm[k])
		agrees(t, "Bonferroni's p", family[k].PBonferroni, bonferroni[k])
	}
}
