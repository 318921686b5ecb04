package stats

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// The alternatives to a difference of zero.
const (
	TwoSided = "two-sided"
	Greater  = "greater"
	Less     = "less"
)

// The kinds of t test.
const (
	OneSample = "one-sample"
	Paired    = "paired"
	Welch     = "welch"
	Student   = "student"
)

// TTest compares A with B. An effect size that does not apply is NaN.
type TTest struct {
	Kind, A, B, Alternative string
	N                       [2]int
	Mean, SD                [2]float64
	Difference              float64
	Interval                // of the difference; always two-sided
	T, DF, P                float64
	// PHolm and PBonferroni allow for the other tests of a family; see Correct.
	PHolm, PBonferroni float64
	// DZ divides by the differences' SD and DAV by the mean of the two SDs. D divides by the pooled SD, and G corrects it for small samples.
	DZ, DAV, D, G float64
	// DCells is set by Measures.PostHoc.
	DCells float64
}

func newTTest(kind, alternative string, a, b []float64) TTest {
	nan := math.NaN()
	t := TTest{Kind: kind, Alternative: alternative, N: [2]int{len(a), len(b)}, DZ: nan, DAV: nan, D: nan, G: nan, DCells: nan}
	t.Mean[0], t.SD[0] = stat.MeanStdDev(a, nil)
	t.Mean[1], t.SD[1] = stat.MeanStdDev(b, nil)
	t.Difference = t.Mean[0] - t.Mean[1]
	return t
}

// finish leaves t and p NaN where nothing varies, or there are too few values.
func (t TTest) finish(standardError, df float64) TTest {
	nan := math.NaN()
	if t.DF = df; !(standardError > 1e-13*(math.Abs(t.Mean[0])+math.Abs(t.Mean[1])) && df > 0) {
		t.T, t.P, t.PHolm, t.PBonferroni, t.Interval, t.DZ, t.D, t.G = nan, nan, nan, nan, Interval{nan, nan}, nan, nan, nan
		return t
	}
	t.T = t.Difference / standardError
	t.P = tTail(t.T, df, t.Alternative)
	reach := standardError * distuv.StudentsT{Sigma: 1, Nu: df}.Quantile(0.975)
	t.PHolm, t.PBonferroni, t.Interval = t.P, t.P, Interval{t.Difference - reach, t.Difference + reach}
	return t
}

// tTail is the chance of a t at least this far in the alternative's direction.
func tTail(t, df float64, alternative string) float64 {
	p := fTail(t*t, 1, df)
	switch {
	case alternative == TwoSided:
		return p
	case (t > 0) == (alternative == Greater):
		return p / 2
	}
	return 1 - p/2
}

// PairedT takes two values of each subject, in step. Those who lack either are left out.
func PairedT(a, b []float64, alternative string) TTest {
	var both [3][]float64
	for i := range a {
		if difference := a[i] - b[i]; !math.IsNaN(difference) {
			both = [3][]float64{append(both[0], a[i]), append(both[1], b[i]), append(both[2], difference)}
		}
	}
	t, sd, n := newTTest(Paired, alternative, both[0], both[1]), stat.StdDev(both[2], nil), float64(len(both[2]))
	t.DZ, t.DAV = t.Difference/sd, t.Difference/((t.SD[0]+t.SD[1])/2)
	return t.finish(sd/math.Sqrt(n), n-1)
}

// OneSampleT compares values with a number, and leaves out NaN.
func OneSampleT(values []float64, against float64, alternative string) TTest {
	t := PairedT(values, slices.Repeat([]float64{against}, len(values)), alternative)
	t.Kind, t.B, t.D, t.DZ, t.DAV = OneSample, fmt.Sprint(against), t.DZ, math.NaN(), math.NaN()
	return t
}

// IndependentT is of the kind Welch or Student, and leaves out NaN.
func IndependentT(a, b []float64, kind, alternative string) TTest {
	t := newTTest(kind, alternative, Known(a), Known(b))
	m, n, u, v := float64(t.N[0]), float64(t.N[1]), t.SD[0]*t.SD[0], t.SD[1]*t.SD[1]
	pooled := math.Sqrt(((m-1)*u + (n-1)*v) / (m + n - 2))
	t.D = t.Difference / pooled
	if t.G = t.D * (1 - 3/(4*(m+n)-9)); kind == Student {
		return t.finish(pooled*math.Sqrt(1/m+1/n), m+n-2)
	}
	u, v = u/m, v/n
	return t.finish(math.Sqrt(u+v), (u+v)*(u+v)/(u*u/(m-1)+v*v/(n-1)))
}

// Known returns the values that are not NaN.
func Known(values []float64) []float64 { return slices.DeleteFunc(slices.Clone(values), math.IsNaN) }

// MeanAndError gives the mean of the values that are not NaN, and its standard error.
func MeanAndError(values []float64) (mean, standardError float64) {
	values = Known(values)
	mean, sd := stat.MeanStdDev(values, nil)
	return mean, sd / math.Sqrt(float64(len(values)))
}

// Correct sets Holm's and Bonferroni's p for a family of tests.
func Correct(family []TTest) {
	var all []float64
	for _, t := range family {
		all = append(all, t.P)
	}
	tested := float64(len(Known(all)))
	for k, p := range holm(all) {
		family[k].PHolm = p
		family[k].PBonferroni = min(1, all[k]*tested)
	}
}

// holm corrects a family of p values. NaN stays, and does not count as a test.
func holm(all []float64) []float64 {
	var order []int
	for k, p := range all {
		if !math.IsNaN(p) {
			order = append(order, k)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(all[a], all[b]) })
	corrected := slices.Clone(all)
	least := 0.0
	for rank, k := range order {
		least = min(1, max(least, all[k]*float64(len(order)-rank)))
		corrected[k] = least
	}
	return corrected
}
