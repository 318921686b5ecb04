package stats

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/faceband/faceband/internal/testenv"
)

// scores is made up: nine subjects in six cells. The first five are one group, and the last four another.
var (
	scores = [][]float64{
		{12, 15, 14, 18, 17, 25},
		{10, 11, 15, 13, 16, 19},
		{14, 13, 19, 15, 20, 21},
		{9, 14, 12, 16, 12, 27},
		{11, 10, 18, 12, 19, 20},
		{15, 17, 16, 21, 18, 30},
		{13, 12, 21, 14, 23, 22},
		{8, 13, 11, 17, 14, 16},
		{16, 15, 25, 19, 24, 33},
	}
	scoreGroups = []int{0, 0, 0, 0, 0, 1, 1, 1, 1}
)

func column(cell int) []float64 {
	return mat.Col(nil, cell, mat.NewDense(len(scores), len(scores[0]), slices.Concat(scores...)))
}

// measures takes as many of the first cells of scores as the factors have.
func measures(within ...Factor) Measures {
	cells := 1
	for _, f := range within {
		cells *= len(f.Levels)
	}
	m := Measures{Within: within}
	for _, row := range scores {
		m.Values = append(m.Values, row[:cells])
	}
	return m
}

func factor(name string, levels int) Factor {
	return Factor{Name: name, Levels: make([]string, levels)}
}

func grouped(m Measures) Measures {
	m.Between = []Grouping{{Name: "G", Levels: []string{"a", "b"}, Of: scoreGroups}}
	return m
}

// agrees allows for answers that have seven digits or more. NaN agrees only with NaN.
func agrees(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-7*math.Abs(want)+1e-14 {
		t.Errorf("%s is %.10g, want %.10g", what, got, want)
	}
}

// The answers are from R 4.2.2: summary(car::Anova(model, idata, idesign, type = 3)) with car 3.1.1 and contr.sum.
func TestANOVAAgreesWithR(t *testing.T) {
	t.Parallel()
	tests := []struct {
		name     string
		measures Measures
		want     []Effect
	}{
		{name: "one factor", measures: measures(factor("A", 4)), want: []Effect{{
			Name: "A", SS: 138.4444444, SSError: 155.5555556, DF1: 3, DF2: 24, F: 7.12, P: 1.38642141e-3,
			Epsilon: 0.3722338609, PGG: 0.02371388823, EpsilonHF: 0.3898477036, PHF: 0.02184713676,
			MauchlyW: 0.01641325966, MauchlyP: 5.408644117e-5,
		}}},
		{name: "two factors", measures: measures(factor("A", 2), factor("B", 3)), want: []Effect{
			spherical(Effect{Name: "A", SS: 373.4074074, SSError: 23.92592593, DF1: 1, DF2: 8, F: 124.8544892, P: 3.685117227e-6}),
			{
				Name: "B", SS: 366.3333333, SSError: 89.33333333, DF1: 2, DF2: 16, F: 32.80597015, P: 2.18237931e-6,
				Epsilon: 0.6746571482, PGG: 6.796712218e-5, EpsilonHF: 0.762615249, PHF: 2.67079639e-5,
				MauchlyW: 0.5177656494, MauchlyP: 0.09987719107,
			},
			{
				Name: "A:B", SS: 18.92592593, SSError: 206.7407407, DF1: 2, DF2: 16, F: 0.732353995, P: 0.4962142503,
				Epsilon: 0.6176082976, PGG: 0.4411665646, EpsilonHF: 0.6738537519, PHF: 0.4511261267,
				MauchlyW: 0.3808507691, MauchlyP: 0.03409117181,
			},
		}},
		{name: "unequal groups", measures: grouped(measures(factor("A", 3))), want: []Effect{
			spherical(Effect{Name: "G", SS: 27.56296296, SSError: 125.4, DF1: 1, DF2: 7, F: 1.538602398, P: 0.2547867436}),
			{
				Name: "A", SS: 110.4777778, SSError: 103.3, DF1: 2, DF2: 14, F: 7.48639346, P: 6.151263665e-3,
				Epsilon: 0.5427629672, PGG: 0.02540159368, EpsilonHF: 0.5650720081, PHF: 0.02367544118,
				MauchlyW: 0.1575751101, MauchlyP: 0.003912576641,
			},
			{
				Name: "A:G", SS: 1.292592593, SSError: 103.3, DF1: 2, DF2: 14, F: 0.08759097917, P: 0.9166335587,
				Epsilon: 0.5427629672, PGG: 0.795323428, EpsilonHF: 0.5650720081, PHF: 0.80467577,
				MauchlyW: 0.1575751101, MauchlyP: 0.003912576641,
			},
		}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			got := testenv.Must(test.measures.ANOVA())(t)
			if len(got) != len(test.want) {
				t.Fatalf("got %+v", got)
			}
			for k, want := range test.want {
				effectAgrees(t, got[k], want)
			}
		})
	}
}

// spherical completes an effect that has one degree of freedom, and so nothing to correct.
func spherical(e Effect) Effect {
	e.Epsilon, e.EpsilonHF = 1, 1
	e.PGG, e.PHF = e.P, e.P
	e.MauchlyW, e.MauchlyP = math.NaN(), math.NaN()
	return e
}

func effectAgrees(t *testing.T, got, want Effect) {
	t.Helper()
	if got.Name != want.Name || got.DF1 != want.DF1 || got.DF2 != want.DF2 {
		t.Fatalf("got %+v, want %+v", got, want)
	}
	agrees(t, want.Name+": SS", got.SS, want.SS)
	agrees(t, want.Name+": the error's SS", got.SSError, want.SSError)
	agrees(t, want.Name+": F", got.F, want.F)
	agrees(t, want.Name+": p", got.P, want.P)
	agrees(t, want.Name+": partial eta squared", got.PartialEtaSquared, want.SS/(want.SS+want.SSError))
	agrees(t, want.Name+": Greenhouse and Geisser's epsilon", got.Epsilon, want.Epsilon)
	agrees(t, want.Name+": their p", got.PGG, want.PGG)
	agrees(t, want.Name+": Huynh and Feldt's epsilon", got.EpsilonHF, want.EpsilonHF)
	agrees(t, want.Name+": their p", got.PHF, want.PHF)
	agrees(t, want.Name+": Mauchly's W", got.MauchlyW, want.MauchlyW)
	agrees(t, want.Name+": his p", got.MauchlyP, want.MauchlyP)
}

func TestANOVARefusesWhatItCannotTest(t *testing.T) {
	t.Parallel()
	_, err := measures(factor("A", 1)).ANOVA()
	testenv.Fails(t, err, "only one level")
	_, err = Measures{Within: []Factor{factor("A", 2)}, Values: [][]float64{{1, 2}}}.ANOVA()
	testenv.Fails(t, err, "at least 2")
}

func TestMarginalMeansAndTheCellsSD(t *testing.T) {
	t.Parallel()
	m := measures(factor("A", 2), factor("B", 3))
	agrees(t, "the first subject in A's second level", m.Marginal(0, 1)[0], (18.0+17+25)/3)
	agrees(t, "the second subject in B's third level", m.Marginal(1, 2)[1], (15.0+19)/2)
	// R: sqrt(mean(apply(scores, 2, var)))
	test := testenv.Must(m.PostHoc(0))(t)[0]
	agrees(t, "the cells' SD", test.Difference/test.DCells, 3.80058475)
}

// crossedGroups is made up: 17 subjects in three cells, and in 2 × 3 groups of two to four.
func crossedGroups() Measures {
	g := Grouping{Name: "G", Levels: []string{"a", "b"}}
	h := Grouping{Name: "H", Levels: []string{"x", "y", "z"}}
	m := Measures{Within: []Factor{factor("A", 3)}}
	for s := range 17 {
		var values []float64
		for c := range 3 {
			values = append(values, float64((7*s*s+5*c*c+3*s*c)%11+c*(s%2+1)+4*(s%3)))
		}
		m.Values = append(m.Values, values)
		g.Of = append(g.Of, min(1, s/7))
		h.Of = append(h.Of, s%3)
	}
	m.Between = []Grouping{g, h}
	return m
}

// The answers are from R 4.2.2: summary(afex::aov_ez(between = c("G", "H"), within = "A")) with afex 1.2.1.
func TestSeveralUnequalGroupingsAgreeWithAfex(t *testing.T) {
	t.Parallel()
	between := func(name string, ss, df, f, p float64) Effect {
		return spherical(Effect{Name: name, SS: ss, SSError: 55.75, DF1: df, DF2: 11, F: f, P: p})
	}
	within := func(name string, ss, df, f, p, pGG, pHF float64) Effect {
		return Effect{
			Name: name, SS: ss, SSError: 295.3333333, DF1: df, DF2: 22, F: f, P: p,
			Epsilon: 0.5739448196, PGG: pGG, EpsilonHF: 0.5975712431, PHF: pHF, MauchlyW: 0.2576722259, MauchlyP: 0.001135894629,
		}
	}
	want := []Effect{
		between("G", 5.482510288, 1, 1.0817509089, 0.3206275194),
		between("H", 789.69214876, 2, 77.9068487566, 3.201734899e-7),
		between("G:H", 43.811524334, 2, 4.322213163, 0.04119488925),
		within("A", 14.839506173, 2, 0.5527129839, 0.5831707251, 0.494338025, 0.5006825793),
		within("A:G", 16.304526749, 2, 0.607279213, 0.5537130894, 0.4721309866, 0.4779753219),
		within("A:H", 25.027548209, 4, 0.4660886518, 0.7599143882, 0.6632049007, 0.6702225944),
		within("A:G:H", 58.379247016, 4, 1.0871981668, 0.3871149521, 0.3751582036, 0.3763276135),
	}
	got := testenv.Must(crossedGroups().ANOVA())(t)
	if len(got) != len(want) {
		t.Fatalf("got %+v", got)
	}
	for k := range want {
		effectAgrees(t, got[k], want[k])
	}
}

// JASP's d is emmeans::eff_size with sigma = sqrt(mean(sigma(fit$lm)^2)), for afex's fit. The answers are from R 4.2.2,
// with the marginal means as colMeans(predict(fit$lm, expand.grid(G, H))).
func TestPostHocDIsWithinGroupsThatCountAlike(t *testing.T) {
	t.Parallel()
	family := testenv.Must(crossedGroups().PostHoc(0))(t)
	for k, want := range []float64{-0.2214229898, -0.4172971731, -0.1958741833} {
		agrees(t, "d", family[k].DCells, want)
	}
}

func TestAnEmptyCombinationOfGroupsIsNamed(t *testing.T) {
	t.Parallel()
	m := crossedGroups()
	m.Values[1][0] = math.NaN()
	m.Values[4][2] = math.NaN()
	complete, _ := m.Complete()
	_, err := complete.ANOVA()
	testenv.Fails(t, err, `G "a" and H "y"`)
}
