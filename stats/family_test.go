package stats

import (
	"math"
	"reflect"
	"slices"
	"testing"
)

func TestPairwise(t *testing.T) {
	t.Parallel()
	names := []string{"a", "b", "c"}
	for baseline, want := range map[int][]string{NoBaseline: {"a-b", "a-c", "b-c"}, 0: {"b-a", "c-a"}, 1: {"a-b", "c-b"}} {
		var got []string
		for _, test := range Pairwise(names, baseline, func(a, b int) TTest { return TTest{N: [2]int{a, b}} }) {
			if test.A != names[test.N[0]] || test.B != names[test.N[1]] {
				t.Errorf("the test of %v is named %s and %s", test.N, test.A, test.B)
			}
			got = append(got, test.A+"-"+test.B)
		}
		if !slices.Equal(got, want) {
			t.Errorf("baseline %d: got %v, want %v", baseline, got, want)
		}
	}
}

func TestCompleteLeavesNoEmptyGroup(t *testing.T) {
	t.Parallel()
	nan := math.NaN()
	within := []Factor{factor("A", 2)}
	values := [][]float64{{nan, 1}, {2, 3}, {4, 5}, {6, nan}, {7, 8}}
	before := Grouping{Name: "G", Levels: []string{"a", "b", "c"}, Of: []int{0, 2, 1, 1, 2}}
	after := Grouping{Name: "G", Levels: []string{"c", "b"}, Of: []int{0, 1, 0}}
	all := Measures{Within: within, Between: []Grouping{before}, Values: values}
	want := Measures{Within: within, Between: []Grouping{after}, Values: [][]float64{{2, 3}, {4, 5}, {7, 8}}}
	got, dropped := all.Complete()
	if !reflect.DeepEqual(got, want) || !slices.Equal(dropped, []int{0, 3}) {
		t.Errorf("got %v without %v", got, dropped)
	}
}

func TestOutcomesCountEachKindOfTrial(t *testing.T) {
	t.Parallel()
	var got Outcomes
	add := func(times int, signal, saidYes bool) {
		for range times {
			got.Add(signal, saidYes)
		}
	}
	add(1, true, true)
	add(2, true, false)
	add(3, false, true)
	add(4, false, false)
	if got != (Outcomes{Hits: 1, Misses: 2, FalseAlarms: 3, CorrectRejections: 4}) {
		t.Errorf("got %+v", got)
	}
}

// The answers are from R's qnorm, on rates with the log-linear correction.
func TestSensitivityAgreesWithR(t *testing.T) {
	t.Parallel()
	for outcomes, want := range map[Outcomes]struct{ dPrime, criterion float64 }{
		{Hits: 18, Misses: 2, FalseAlarms: 5, CorrectRejections: 15}: {dPrime: 1.8172452786, criterion: -0.2711384783},
		{Hits: 3, Misses: 7, FalseAlarms: 12, CorrectRejections: 8}:  {dPrime: -0.7138295149, criterion: 0.1158743636},
		{Hits: 10, CorrectRejections: 10}:                            {dPrime: 3.381243259, criterion: 0},
		{Hits: 10, Misses: 1}:                                        {dPrime: math.NaN(), criterion: math.NaN()},
	} {
		dPrime, criterion := outcomes.Sensitivity()
		agrees(t, "d′", dPrime, want.dPrime)
		agrees(t, "the criterion", criterion, want.criterion)
	}
}
