package replicatecmd

import (
	"math"
	"testing"

	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/internal/testenv"
)

func within(low, value, high float64) estimate { return estimate{value: value, low: low, high: high} }

func TestTheRuleGoesByTheWholeInterval(t *testing.T) {
	t.Parallel()
	atCeiling := within(3, 5, math.Inf(1))
	for name, c := range map[string]struct {
		got  test
		want verdict
	}{
		"a clear effect":             {dPrime.effect("", within(0.1, 0.5, 0.9)), replicates},
		"an effect at ceiling":       {dPrime.effect("", atCeiling), replicates},
		"a sure but tiny effect":     {dPrime.effect("", within(0.01, 0.05, 0.09)), doesNotReplicate},
		"a reversed effect":          {dPrime.effect("", within(-0.9, -0.5, -0.1)), doesNotReplicate},
		"an effect that may be nil":  {dPrime.effect("", within(-0.1, 0.5, 1.1)), unclear},
		"an effect of few people":    {dPrime.effect("", ofParticipants(5, within(1, 2, 3))), unclear},
		"an effect without a value":  {dPrime.effect("", unknown), unclear},
		"intervals that overlap":     {dPrime.effect("", within(1, 1.5, 2).minus(within(0.3, 0.7, 1.1))), unclear},
		"two ceilings":               {dPrime.effect("", atCeiling.minus(atCeiling)), unclear},
		"no effect, shown":           {dPrime.none("", within(-0.2, 0, 0.2)), replicates},
		"no effect, but wide":        {dPrime.none("", within(-2, 0, 2)), unclear},
		"no effect, without a value": {dPrime.none("", unknown), unclear},
		"an effect where none is":    {dPrime.none("", within(0.6, 1, 1.4)), doesNotReplicate},
		"a share of what may be nil": {percent.between("", within(0, 0, 0).percentOf(within(-1, 1, 2)), 0, 50), unclear},
		"all of 30, for 100%":        {about("", percentOver(1, 30), 100), replicates},
		"all of 5, for 100%":         {about("", percentOver(1, 5), 100), unclear},
		"half of 30, for 100%":       {about("", percentOver(0.5, 30), 100), doesNotReplicate},
	} {
		if c.got.verdict != c.want {
			t.Errorf("%s: %s, want %s", name, c.got.verdict, c.want)
		}
	}
}

func TestAClaimIsAsGoodAsItsWorstTest(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]verdict{
		{replicates, replicates, replicates},
		{replicates, unclear, unclear},
		{unclear, replicates, unclear},
		{doesNotReplicate, unclear, doesNotReplicate},
		{unclear, doesNotReplicate, doesNotReplicate},
	} {
		if got := (claim{}).judged(nil, test{verdict: c[0]}, test{verdict: c[1]}).verdict; got != c[2] {
			t.Errorf("%s and %s: %s", c[0], c[1], got)
		}
	}
}

func TestTheFirstSentenceFollowsTheVerdicts(t *testing.T) {
	t.Parallel()
	on := func(clause, scope string, v verdict) claim {
		return claim{verdict: v, point: point{clause: clause, scope: scope}}
	}
	for want, claims := range map[string][]claim{
		"These photos agree with P that A, and that B (in texture, but not in shape), but not that C; it is unclear whether D.": {
			on("A", "in shape", replicates), on("A", "in texture", replicates),
			on("B", "in shape", doesNotReplicate), on("B", "in texture", replicates),
			on("C", "", doesNotReplicate), on("D", "", unclear), on("E", "", notTestable),
		},
		"These photos agree with P that A (in shape).":              {on("A", "in shape", replicates), on("A", "in texture", notTestable)},
		"These photos do not agree with P that A.":                  {on("A", "", doesNotReplicate), on("", "", replicates)},
		"These photos leave it unclear whether P are right that A.": {on("A", "", unclear)},
		"These photos can test none of the main claims of P.":       {on("A", "", needsParticipants)},
	} {
		if got := (paper{citation: "P", topics: []topic{{claims: claims}}}).sentence(); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}

func TestPhotographsPastThePapersLimitRefuteNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testenv.Write(t, dir, "views.csv", "view,method,accuracy,n\nleft,eq1,0.1,40\nleft,eq3,0.1,40\n")
	for degrees, want := range map[float64]verdict{30: doesNotReplicate, 41: unclear} {
		v := viewRun{analysis: &analysis{dir: dir, tables: map[string]*table.Table{}}, people: 40, turned: []string{"left"}, degrees: degrees}
		if got := v.photographedClaims()[0]; got.verdict != want {
			t.Errorf("at %g°: %s, with %q", degrees, got.verdict, got.here)
		}
	}
	for want, asides := range map[string]map[string]float64{
		"front": {"smiling": 1.2, "front": 1.9, "left": 40},
		"90":    {"0": 65, "45": 41, "90": 2},
		"0":     {"-30": math.Inf(1), "0": math.Inf(1)},
	} {
		if front := frontView(asides); front != want {
			t.Errorf("of %v, the view %s would be learnt", asides, front)
		}
	}
}

func TestOurHarderTestsAreNotCountedAgainstThePaper(t *testing.T) {
	t.Parallel()
	p := paper{citation: "P", topics: []topic{
		{figure: "Figure 4", claims: []claim{{verdict: replicates}, {verdict: replicates}}},
		{figure: "Beyond figure 4", claims: []claim{{verdict: doesNotReplicate}}},
	}}
	if got := p.counts(); got != "Of the 2 claims listed for P, 2 replicate. Of 1 test beyond that paper, 1 does not replicate." {
		t.Error(got)
	}
}
