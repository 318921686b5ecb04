package replicatecmd

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/stats"
)

// verdict is what became of a claim, or of one of its tests.
type verdict string

const (
	replicates        verdict = "replicates"
	doesNotReplicate  verdict = "does not replicate"
	unclear           verdict = "unclear"
	needsParticipants verdict = "needs participants"
	notTestable       verdict = "not testable"
)

var verdicts = []verdict{replicates, doesNotReplicate, unclear, needsParticipants, notTestable}

// estimate is a value with its 95% interval. Any of the three may be NaN.
type estimate struct {
	value, low, high float64
	// atCeiling is true for a d′ without an error, of which only low means anything.
	atCeiling bool
}

var unknown = estimate{value: math.NaN(), low: math.NaN(), high: math.NaN()}

func (e estimate) isKnown() bool { return !math.IsNaN(e.value) }

// exactly is a value that was not sampled.
func exactly(value float64) estimate { return estimate{value: value, low: value, high: value} }

// minus is conservative: it sets the far ends of two intervals against each other.
func (e estimate) minus(other estimate) estimate {
	return estimate{value: e.value - other.value, low: e.low - other.high, high: e.high - other.low}
}

// percentOf is conservative as minus is. It has no interval unless the whole is clearly above zero.
func (e estimate) percentOf(whole estimate) estimate {
	if !(whole.low > 0) {
		return unknown
	}
	ends := []float64{e.low / whole.low, e.low / whole.high, e.high / whole.low, e.high / whole.high}
	return estimate{value: e.value / whole.value, low: slices.Min(ends), high: slices.Max(ends)}.times(100)
}

func (e estimate) times(factor float64) estimate {
	a, b := factor*e.low, factor*e.high
	return estimate{value: factor * e.value, low: min(a, b), high: max(a, b)}
}

// percentOver gives a share Wilson's interval, as if each person had made one observation.
// No mean of shares over people can vary more than that.
func percentOver(share float64, people int) estimate {
	interval := stats.Wilson(share, people)
	return estimate{value: share, low: interval.Low, high: interval.High}.times(100)
}

// unit is a scale on which claims are tested.
type unit struct {
	format func(float64) string
	suffix string
	// least is the smallest effect that counts, and near the largest that counts as none.
	least, near float64
}

func decimals(n int) func(float64) string {
	return func(x float64) string { return report.Decimal(x, n) }
}

var (
	dPrime       = unit{format: decimals(2), least: 0.2, near: 0.5}
	correlation  = unit{format: report.Correlation, least: 0.05}
	percent      = unit{format: decimals(0), suffix: "%"}
	points       = unit{format: decimals(1), suffix: " points", least: 2, near: 5}
	milliseconds = unit{format: decimals(0), suffix: " ms", least: 20}
	piles        = unit{format: decimals(1), least: 0.5}
)

// tolerance is how many points a per cent may lie from the one that was published.
const tolerance = 15

func (u unit) words(e estimate) string {
	switch {
	case !e.isKnown():
		return "not defined"
	case e.atCeiling:
		return "at ceiling (at least " + u.format(e.low) + ")"
	case math.IsNaN(e.low) || math.IsNaN(e.high):
		return u.format(e.value) + u.suffix + " (no interval)"
	case e.low == e.high:
		return u.format(e.value) + u.suffix
	case math.IsInf(e.low, -1) && math.IsInf(e.high, 1):
		return "not defined"
	case math.IsInf(e.high, 1): // one side of a difference is at ceiling, so its value means nothing
		return "at least " + u.format(e.low) + u.suffix
	case math.IsInf(e.low, -1):
		return "at most " + u.format(e.high) + u.suffix
	}
	return fmt.Sprintf("%s%s [%s, %s]", u.format(e.value), u.suffix, u.format(e.low), u.format(e.high))
}

// test is one thing that a claim needs. Its words give the evidence.
type test struct {
	words   string
	verdict verdict
}

// effect needs an interval above zero. It fails only where the interval rules out the least effect that counts.
func (u unit) effect(label string, e estimate) test {
	t := test{words: label + " " + u.words(e), verdict: unclear}
	switch {
	case e.low > 0 && e.value >= u.least:
		t.verdict = replicates
	case e.high < u.least:
		t.verdict = doesNotReplicate
	}
	return t
}

// between needs the whole interval inside a range, and fails where all of it is outside.
func (u unit) between(label string, e estimate, from, to float64) test {
	t := test{words: label + " " + u.words(e), verdict: unclear}
	switch {
	case e.low >= from && e.high <= to:
		t.verdict = replicates
	case e.high < from || e.low > to:
		t.verdict = doesNotReplicate
	}
	return t
}

// none needs a narrow interval around zero. A wide one that holds zero shows nothing.
func (u unit) none(label string, e estimate) test { return u.between(label, e, -u.near, u.near) }

// about needs a per cent near the one that was published.
func about(label string, e estimate, published float64) test {
	return percent.between(label, e, published-tolerance, published+tolerance)
}

// claim is a row of claims.csv.
type claim struct {
	text      string
	published string
	here      string
	verdict   verdict
	// point is set for the few claims that the first sentences speak of.
	point point
}

// obstacle is why a claim has no evidence.
type obstacle struct {
	verdict verdict
	reason  string
}

func untestable(format string, arguments ...any) *obstacle {
	return &obstacle{verdict: notTestable, reason: fmt.Sprintf(format, arguments...)}
}

var doubts = map[verdict]string{doesNotReplicate: " (fails)", unclear: " (unclear)"}

// judged gives a claim its verdict: it replicates if every test does, and does not if any fails. blocked may be nil.
func (c claim) judged(blocked *obstacle, tests ...test) claim {
	if blocked != nil {
		c.verdict = blocked.verdict
		c.here = blocked.reason
		return c
	}
	c.verdict = replicates
	var evidence []string
	for _, t := range tests {
		if t.verdict != replicates && c.verdict != doesNotReplicate {
			c.verdict = t.verdict
		}
		if len(tests) > 1 {
			t.words += doubts[t.verdict]
		}
		evidence = append(evidence, t.words)
	}
	c.here = strings.Join(evidence, "; ") + "."
	if !strings.HasPrefix(c.here, "d′") && !strings.HasPrefix(c.here, "r ") {
		c.here = prose.Capital(c.here)
	}
	return c
}

func (c claim) hasEvidence() bool { return c.verdict != needsParticipants && c.verdict != notTestable }

// remark adds a sentence to a claim's evidence, if it has any.
func (c claim) remark(format string, arguments ...any) claim {
	if c.hasEvidence() {
		c.here = strings.TrimSpace(c.here + " " + fmt.Sprintf(format, arguments...))
	}
	return c
}

// excused makes a failure unclear, where it may be ours and not the paper's. reason is a sentence.
func (c claim) excused(reason string) claim {
	if c.verdict != doesNotReplicate {
		return c
	}
	c.verdict = unclear
	return c.remark("%s", reason)
}

// ruleText states the rule with the very numbers that it uses.
func ruleText() []string {
	return []string{
		"Each claim is one or more tests on 95% intervals, which stand in brackets. " +
			"It replicates if all its tests hold, does not replicate if any fails, and is otherwise unclear.",
		fmt.Sprintf("An effect holds if its interval lies above zero and its estimate reaches the least that counts: "+
			"%g in d′, %s in r, %g percentage points, %g ms or %g piles. It fails if its whole interval lies below that least effect.",
			dPrime.least, correlation.format(correlation.least), points.least, milliseconds.least, piles.least),
		fmt.Sprintf("The absence of an effect holds only if the whole interval lies within %g of zero in d′, or within %g percentage points. "+
			"A published per cent holds if the whole interval lies within %d points of it. "+
			"Either fails if the whole interval lies outside that range. These margins are ours: the papers state none.",
			dPrime.near, points.near, tolerance),
		fmt.Sprintf("Intervals resample the people in the photos. Those of experiments are t intervals over participants, "+
			"and take %d participants or more, whose results differ. A difference has its own interval where the analysis gives one. "+
			"Otherwise it runs between the far ends of its two sides' intervals, which is conservative, and is marked †. "+
			"A per cent of the two-route model has Wilson's interval, with each person as one observation. "+
			"Nothing is corrected for the number of claims.", leastParticipants),
		"A result that the method itself guarantees is given, but is not counted: its claim is not testable. " +
			"A claim that fails only under settings which the paper leaves open, or past the range that it tested, is unclear. " +
			"Claims under a heading that starts with Beyond are harder tests of ours, which the paper did not make.",
	}
}
