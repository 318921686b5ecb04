package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Regression fits many outcomes to any choice of some terms, with an intercept for each group of rows.
type Regression struct {
	// terms and products hold each term's sums of products with the terms and with the outcomes, about the groups' means.
	terms, products [][]float64
	squares         []float64 // of each outcome
	// sizes are the terms' sums of squares about zero, by which rounding error is known.
	sizes   []float64
	freedom int
}

// NewRegression takes columns of equal length, and each row's group, numbered from 0. Rows of a group below 0 are left out.
func NewRegression(terms, outcomes [][]float64, group []int) *Regression {
	counts := make([]float64, slices.Max(group)+1)
	r := &Regression{}
	for _, g := range group {
		if g < 0 {
			continue
		}
		if counts[g] > 0 {
			r.freedom++
		}
		counts[g]++
	}
	centred := make([][]float64, len(terms))
	for t, term := range terms {
		centred[t] = make([]float64, len(group))
		centreInGroups(centred[t], term, group, counts)
		r.sizes = append(r.sizes, floats.Dot(term, term))
	}
	r.terms = make([][]float64, len(terms))
	r.products = make([][]float64, len(terms))
	for t := range centred {
		for _, other := range centred {
			r.terms[t] = append(r.terms[t], floats.Dot(centred[t], other))
		}
	}
	column := make([]float64, len(group))
	for _, outcome := range outcomes {
		centreInGroups(column, outcome, group, counts)
		r.squares = append(r.squares, floats.Dot(column, column))
		for t := range centred {
			r.products[t] = append(r.products[t], floats.Dot(centred[t], column))
		}
	}
	return r
}

// centreInGroups gives the rows that are left out a zero.
func centreInGroups(centred, values []float64, group []int, counts []float64) {
	sums := make([]float64, len(counts))
	for i, g := range group {
		if g >= 0 {
			sums[g] += values[i]
		}
	}
	for i, g := range group {
		centred[i] = 0
		if g >= 0 {
			centred[i] = values[i] - sums[g]/counts[g]
		}
	}
}

// Residual is what a fit leaves unexplained.
type Residual struct {
	Squares []float64 // their sum, for each outcome
	Freedom int
}

// Fit takes the places of some terms. One that the groups and the earlier ones already explain costs no freedom.
func (r *Regression) Fit(chosen []int) Residual {
	const negligible = 1e-10
	left := Residual{Squares: slices.Clone(r.squares), Freedom: r.freedom}
	var terms, products [][]float64
	for _, t := range chosen {
		terms = append(terms, slices.Clone(r.terms[t]))
		products = append(products, slices.Clone(r.products[t]))
	}
	for k, t := range chosen { // Gaussian elimination
		pivot := terms[k][t]
		if pivot <= negligible*r.sizes[t] {
			continue
		}
		left.Freedom--
		for outcome, product := range products[k] {
			left.Squares[outcome] = max(0, left.Squares[outcome]-product*product/pivot)
		}
		for later := k + 1; later < len(chosen); later++ {
			weight := -terms[later][t] / pivot
			floats.AddScaled(terms[later], weight, terms[k])
			floats.AddScaled(products[later], weight, products[k])
		}
	}
	return left
}

// Variance is the summed residual variance of the outcomes from one place up to another. It is NaN without freedom.
func (r Residual) Variance(from, to int) float64 {
	if r.Freedom < 1 {
		return math.NaN()
	}
	return floats.Sum(r.Squares[from:to]) / float64(r.Freedom)
}

// PAgainst is the F test, for one outcome, of what this fit adds to a simpler one.
func (r Residual) PAgainst(simpler Residual, outcome int) float64 {
	added := float64(simpler.Freedom - r.Freedom)
	if added < 1 || r.Freedom < 1 || simpler.Squares[outcome] == 0 {
		return math.NaN()
	}
	unexplained := min(1, r.Squares[outcome]/simpler.Squares[outcome])
	return distuv.Beta{Alpha: float64(r.Freedom) / 2, Beta: added / 2}.CDF(unexplained)
}

// Jackknife is the 95% interval of an estimate, from its values without each of some like groups of the data in turn.
func Jackknife(estimate float64, without []float64) Interval {
	n := float64(len(without))
	mean := floats.Sum(without) / n
	squares := 0.0
	for _, value := range without {
		squares += (value - mean) * (value - mean)
	}
	reach := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * math.Sqrt(squares*(n-1)/n)
	return Interval{Low: estimate - reach, High: estimate + reach}
}
