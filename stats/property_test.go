package stats

import (
	"flag"
	"math"
	"testing"

	"pgregory.net/rapid"
)

// TestMain gives every run the same cases, unless the command line has another seed.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// normalSample follows from a drawn seed, so its values are never all alike.
func normalSample(t *rapid.T, n int) []float64 {
	random := Random(rapid.Uint64().Draw(t, "seed"), "sample", n)
	values := make([]float64, n)
	for i := range values {
		values[i] = random.NormFloat64()
	}
	return values
}

func requireEqual(t *rapid.T, what string, got, want float64) {
	if !(math.Abs(got-want) <= 1e-7*(1+math.Abs(want))) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func onlyEffect(t *rapid.T, m Measures) Effect {
	effects, err := m.ANOVA()
	if err != nil || len(effects) != 1 {
		t.Fatalf("got %v, %v", effects, err)
	}
	return effects[0]
}

func TestWithTwoLevelsFIsTSquared(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(3, 20).Draw(t, "subjects")
		values := normalSample(t, 2*n)
		within := Measures{Within: []Factor{factor("A", 2)}}
		for s := range n {
			within.Values = append(within.Values, []float64{values[s], values[n+s]})
		}
		paired := PairedT(values[:n], values[n:], TwoSided)
		requireEqual(t, "F within subjects", onlyEffect(t, within).F, paired.T*paired.T)

		first := rapid.IntRange(2, 2*n-2).Draw(t, "the first group")
		between := Measures{Between: []Grouping{{Name: "G", Levels: []string{"a", "b"}}}}
		for s, value := range values {
			between.Values = append(between.Values, []float64{value})
			between.Between[0].Of = append(between.Between[0].Of, min(1, s/first))
		}
		student := IndependentT(values[:first], values[first:], Student, TwoSided)
		requireEqual(t, "F between subjects", onlyEffect(t, between).F, student.T*student.T)
	})
}

func TestAWithinEffectIgnoresUnitsOrderAndEachSubjectsLevel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		levels := rapid.IntRange(3, 6).Draw(t, "levels")
		n := rapid.IntRange(levels+2, 15).Draw(t, "subjects")
		unit := rapid.Float64Range(0.01, 1000).Draw(t, "unit")
		values := normalSample(t, n*levels)
		plain := Measures{Within: []Factor{factor("A", levels)}}
		changed := plain
		for s := range n {
			row := values[s*levels : (s+1)*levels]
			var other []float64
			for level := range row {
				other = append(other, unit*row[(level+1)%levels]+float64(s))
			}
			plain.Values = append(plain.Values, row)
			changed.Values = append(changed.Values, other)
		}
		got, want := onlyEffect(t, changed), onlyEffect(t, plain)
		requireEqual(t, "F", got.F, want.F)
		requireEqual(t, "epsilon", got.Epsilon, want.Epsilon)
		requireEqual(t, "Mauchly's W", got.MauchlyW, want.MauchlyW)
		if got.Epsilon < 1/float64(levels-1) || got.EpsilonHF < got.Epsilon || got.EpsilonHF > 1 {
			t.Fatalf("the epsilons are out of bounds: %+v", got)
		}
	})
}

func TestHolmLiesBetweenPAndBonferroniAndKeepsTheOrder(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		var family []TTest
		for _, p := range rapid.SliceOfN(rapid.Float64Range(0, 1), 1, 12).Draw(t, "p") {
			family = append(family, TTest{P: p})
		}
		Correct(family)
		for _, a := range family {
			if a.PHolm < a.P || a.PHolm > a.PBonferroni || a.PBonferroni > 1 {
				t.Fatalf("got %+v", a)
			}
			for _, b := range family {
				if a.P <= b.P && a.PHolm > b.PHolm {
					t.Fatalf("%v became %v, but %v became %v", a.P, a.PHolm, b.P, b.PHolm)
				}
			}
		}
	})
}

func TestASampleIsTheLeastThatHasThePower(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		plan := withinPlan(new(0.5))
		plan.Test = rapid.SampledFrom([]string{Paired, Independent, RepeatedMeasures}).Draw(t, "test")
		plan.Effect = rapid.Float64Range(0.1, 2).Draw(t, "effect")
		plan.Groups = rapid.IntRange(1, 4).Draw(t, "groups")
		power := rapid.Float64Range(0.5, 0.99).Draw(t, "power")
		got, found := plan.SampleFor(power)
		if !found || got.Power < power || got.N%plan.step() != 0 {
			t.Fatalf("got %+v", got)
		}
		if fewer := got.N - plan.step(); fewer >= plan.Least() && plan.At(fewer).Power >= power {
			t.Fatalf("%d are enough, but got %d", fewer, got.N)
		}
	})
}
