package stats

import (
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

func withinPlan(correlation *float64) Plan {
	return Plan{Test: RepeatedMeasures, Effect: 0.25, Alpha: 0.05, Groups: 1, Measurements: 4, Correlation: correlation, Epsilon: 1}
}

// The t tests' answers are from R's pwr 1.3.0, and the ANOVA's from R's pf with G*Power's noncentrality.
// The correlation's is SciPy's integral of Hotelling's density of r.
func TestPowerAgreesWithRAndSciPy(t *testing.T) {
	t.Parallel()
	mixed := withinPlan(new(0.3))
	mixed.Groups = 2
	mixed.Epsilon = 0.75
	for _, test := range []struct {
		plan Plan
		n    int
		want float64
	}{
		{plan: Plan{Test: Paired, Effect: 0.5, Alpha: 0.05}, n: 20, want: 0.5645044184},
		{plan: Plan{Test: Paired, Effect: 0.5, Alpha: 0.05, OneSided: true}, n: 20, want: 0.6951493382},
		{plan: Plan{Test: Independent, Effect: 0.8, Alpha: 0.01}, n: 31, want: 0.317003019},
		{plan: mixed, n: 30, want: 0.677746242},
		{plan: Plan{Test: Correlation, Effect: 0.4, Alpha: 0.05}, n: 40, want: 0.7422643677},
	} {
		testenv.Near(t, test.plan.Test, test.plan.At(test.n).Power, test.want, 1e-6)
	}
}

// The answers are from the same tools, rounded up to whole and equal groups.
func TestSampleSizesAgreeWithR(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		plan Plan
		want int
	}{
		{plan: Plan{Test: Paired, Effect: 0.5, Alpha: 0.05}, want: 34},
		{plan: Plan{Test: Independent, Effect: 0.5, Alpha: 0.05}, want: 128},
		{plan: withinPlan(new(0.5)), want: 24},
		{plan: withinPlan(new(0.0)), want: 45},
		{plan: withinPlan(nil), want: 45},
	} {
		if got, found := test.plan.SampleFor(0.8); !found || got.N != test.want {
			t.Errorf("%+v: got %d, want %d", test.plan, got.N, test.want)
		}
	}
	if got, found := (Plan{Test: Paired, Effect: 1e-4, Alpha: 0.05}).SampleFor(0.8); found {
		t.Errorf("an effect that needs 785 million people got %d", got.N)
	}
}
