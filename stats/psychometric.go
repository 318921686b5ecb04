package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Tally counts the trials at one level of a stimulus, and those of them that were answered with yes.
type Tally struct {
	Level       float64
	Yes, Trials int
}

// CurveShape says what a psychometric curve can tell.
type CurveShape string

// The shapes of a curve.
const (
	// Sloping has a midpoint and a slope.
	Sloping CurveShape = "sloping"
	// Step has answers that are mixed at one level at most. The midpoint is interpolated between two levels, and the slope is infinite.
	Step CurveShape = "step"
	// OffCentre does not cross one half within the levels that were shown, and has no midpoint.
	OffCentre CurveShape = "does not cross 50%"
	// Flat fits no better than a level line, at p < .05, and has no midpoint.
	Flat CurveShape = "flat"
	// OneAnswer has the same answer in every trial, or only one level, and neither midpoint nor slope.
	OneAnswer CurveShape = "one answer"
)

// Curve is the logistic function 1 / (1 + exp(−Slope × (level − Midpoint))). What it lacks is NaN.
type Curve struct {
	Shape           CurveShape
	Midpoint, Slope float64
	// The standard errors are Wald's.
	MidpointSE, SlopeSE float64
	// P is from the likelihood ratio against a level line.
	P float64

	// crossing is where the curve is one half, even if that is no Midpoint.
	crossing float64
}

// At is the fitted share of yes at a level, for a curve that has a Midpoint.
func (c Curve) At(level float64) float64 {
	if level == c.crossing {
		return 0.5
	}
	return logistic(c.Slope * (level - c.crossing))
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// FitCurve fits by maximum likelihood, with no rates of guessing or lapsing. Each level must come once.
func FitCurve(tallies []Tally) Curve {
	none := math.NaN()
	c := Curve{Shape: OneAnswer, Midpoint: none, Slope: none, MidpointSE: none, SlopeSE: none, P: none, crossing: none}
	yes, no := emptySpan(), emptySpan()
	var pooled Tally
	for _, t := range tallies {
		yes.reach(t.Level, t.Yes)
		no.reach(t.Level, t.Trials-t.Yes)
		pooled.Yes += t.Yes
		pooled.Trials += t.Trials
	}
	shown := span{low: min(yes.low, no.low), high: max(yes.high, no.high)}
	if pooled.Yes == 0 || pooled.Yes == pooled.Trials || shown.low == shown.high {
		return c
	}
	var likelihood float64
	switch {
	case no.high <= yes.low:
		likelihood = c.fitStep(tallies, 1)
	case yes.high <= no.low:
		likelihood = c.fitStep(tallies, -1)
	default:
		likelihood = c.fitSlope(tallies, shown)
	}
	c.P = distuv.ChiSquared{K: 1}.Survival(max(0, 2*(likelihood-pooled.likelihood(pooled.share()))))
	c.Midpoint = c.crossing
	if c.P >= 0.05 {
		c.Shape = Flat
	} else if c.crossing <= shown.low || c.crossing >= shown.high {
		c.Shape = OffCentre
	}
	if c.Shape == Flat || c.Shape == OffCentre {
		c.Midpoint = none
		c.MidpointSE = none
	}
	return c
}

// span is the lowest and highest of some levels.
type span struct{ low, high float64 }

func emptySpan() span { return span{low: math.Inf(1), high: math.Inf(-1)} }

func (s *span) reach(level float64, times int) {
	if times > 0 {
		s.low = min(s.low, level)
		s.high = max(s.high, level)
	}
}

func (s span) middle() float64 { return (s.low + s.high) / 2 }

func (t Tally) share() float64 { return float64(t.Yes) / float64(t.Trials) }

// likelihood is the log of that of the answers, if yes has the given chance.
func (t Tally) likelihood(chance float64) float64 {
	sum := 0.0
	if t.Yes > 0 {
		sum += float64(t.Yes) * math.Log(chance)
	}
	if t.Yes < t.Trials {
		sum += float64(t.Trials-t.Yes) * math.Log(1-chance)
	}
	return sum
}

// fitStep returns the log likelihood that ever steeper curves approach. Those would put the midpoint at a level with both
// answers, however few of one, so it is read from straight lines between the levels' shares instead.
func (c *Curve) fitStep(tallies []Tally, sign int) (likelihood float64) {
	c.Shape = Step
	c.Slope = math.Inf(sign)
	c.crossing = math.Inf(1)
	tallies = slices.DeleteFunc(slices.Clone(tallies), func(t Tally) bool { return t.Trials == 0 })
	slices.SortFunc(tallies, func(a, b Tally) int { return cmp.Compare(a.Level, b.Level) })
	for k, t := range tallies {
		likelihood += t.likelihood(t.share())
		if k == 0 {
			continue
		}
		before := tallies[k-1]
		way := (0.5 - before.share()) / (t.share() - before.share())
		if way >= 0 && way <= 1 {
			c.crossing = before.Level + way*(t.Level-before.Level)
		}
	}
	return likelihood
}

// fitSlope uses Newton's method on levels scaled to run from −1 to 1, and returns the log likelihood.
func (c *Curve) fitSlope(tallies []Tally, shown span) float64 {
	const (
		mostSteps = 200
		tolerance = 1e-10
	)
	unit := (shown.high - shown.low) / 2
	likelihoodOf := func(a, b float64) (sum float64) {
		for _, t := range tallies {
			sum += t.likelihood(logistic(a + b*(t.Level-shown.middle())/unit))
		}
		return sum
	}
	var a, b, varianceA, varianceB, covariance float64
	for range mostSteps {
		var scoreA, scoreB, w, wx, wxx float64
		for _, t := range tallies {
			x := (t.Level - shown.middle()) / unit
			chance := logistic(a + b*x)
			surplus := float64(t.Yes) - float64(t.Trials)*chance
			weight := float64(t.Trials) * chance * (1 - chance)
			scoreA += surplus
			scoreB += surplus * x
			w += weight
			wx += weight * x
			wxx += weight * x * x
		}
		determinant := w*wxx - wx*wx
		varianceA, varianceB, covariance = wxx/determinant, w/determinant, -wx/determinant
		stepA, stepB := varianceA*scoreA+covariance*scoreB, covariance*scoreA+varianceB*scoreB
		for likelihoodOf(a+stepA, b+stepB) < likelihoodOf(a, b)-tolerance {
			stepA /= 2
			stepB /= 2
		}
		a += stepA
		b += stepB
		if math.Hypot(stepA, stepB) < tolerance {
			break
		}
	}
	crossing := -a / b
	c.Shape = Sloping
	c.crossing = shown.middle() + unit*crossing
	c.Slope = b / unit
	c.SlopeSE = math.Sqrt(varianceB) / unit
	c.MidpointSE = unit * math.Sqrt(varianceA+2*crossing*covariance+crossing*crossing*varianceB) / math.Abs(b)
	return likelihoodOf(a, b)
}
