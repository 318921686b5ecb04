package stats

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// Effect is a row of an analysis of variance.
type Effect struct {
	Name string
	// OfGroups is true if a between-subject factor is part of the effect.
	OfGroups          bool
	SS, SSError       float64
	F, DF1, DF2, P    float64
	PartialEtaSquared float64
	// The epsilons are Greenhouse and Geisser's, and Huynh and Feldt's as Lecoutre corrected it. Both are 1 for one degree of freedom.
	Epsilon, PGG, EpsilonHF, PHF float64
	// Mauchly's test is NaN where sphericity cannot fail, or there are too few subjects.
	MauchlyW, MauchlyChi2, MauchlyP float64
}

// fTail is the chance of an F at least this large.
func fTail(f, df1, df2 float64) float64 {
	if !(f >= 0 && df1 > 0 && df2 > 0) {
		return math.NaN()
	}
	return mathext.RegIncBeta(df2/2, df1/2, df2/(df2+df1*f))
}

// contrasts is an orthonormal basis, in columns, for the effect of the factors whose bits are set.
func contrasts(factors []Factor, chosen int) *mat.Dense {
	basis := mat.NewDense(1, 1, []float64{1})
	for k, factor := range factors {
		n := len(factor.Levels)
		own := mat.NewDense(n, 1, slices.Repeat([]float64{1 / math.Sqrt(float64(n))}, n))
		if chosen>>k&1 == 1 { // Helmert's
			own = mat.NewDense(n, n-1, nil)
			for column := range n - 1 {
				size := float64(column + 1)
				for row := range column + 1 {
					own.Set(row, column, 1/math.Sqrt(size*(size+1)))
				}
				own.Set(column+1, column, -size/math.Sqrt(size*(size+1)))
			}
		}
		var product mat.Dense
		product.Kronecker(basis, own)
		basis = &product
	}
	return basis
}

// term is a main effect or an interaction of some factors or, with no names, their mean.
type term struct {
	names []string
	// basis has a row for each combination of the levels of all factors, and a column for each degree of freedom.
	basis *mat.Dense
}

// termsOf lists the mean, then the main effects, and then the interactions by their order.
func termsOf(factors []Factor) []term {
	terms := make([]term, 1<<len(factors))
	for chosen := range terms {
		terms[chosen].basis = contrasts(factors, chosen)
		for k, factor := range factors {
			if chosen>>k&1 == 1 {
				terms[chosen].names = append(terms[chosen].names, factor.Name)
			}
		}
	}
	slices.SortStableFunc(terms, func(a, b term) int { return len(a.names) - len(b.names) })
	return terms
}

// ANOVA is the repeated-measures, between-subject or mixed analysis, with every interaction and type III sums of squares.
// It needs a subject in each group, more subjects than groups, and no missing value.
func (m Measures) ANOVA() ([]Effect, error) {
	for _, factor := range m.Within {
		if len(factor.Levels) < 2 {
			return nil, fmt.Errorf("the factor %s has only one level", factor.Name)
		}
	}
	g, err := m.groups()
	if err != nil {
		return nil, err
	}
	data := m.matrix()
	rounding := 1e-24 * math.Pow(mat.Norm(data, 2), 2)
	betweenTerms := termsOf(g.factors)
	for _, between := range betweenTerms {
		g.standardise(between.basis)
	}
	var effects []Effect
	for _, within := range termsOf(m.Within) {
		var scores mat.Dense
		scores.Mul(data, within.basis)
		means, errors := g.fit(&scores)
		if mat.Trace(errors) < rounding {
			errors.Zero()
		}
		for _, between := range betweenTerms {
			names := slices.Concat(within.names, between.names)
			if len(names) == 0 {
				continue
			}
			var estimates mat.Dense
			estimates.Mul(between.basis.T(), means)
			df, _ := estimates.Dims()
			ss := math.Pow(mat.Norm(&estimates, 2), 2)
			e := newEffect(strings.Join(names, ":"), ss, df, errors, g.errorDF(), len(m.Values[0]))
			e.OfGroups = len(between.names) > 0
			effects = append(effects, e)
		}
	}
	return effects, nil
}

// standardise turns contrasts of the groups' means into ones that span the same, but are independent and vary as one subject does.
// The squares of their estimates then add up to the type III sum of squares. This is Gram and Schmidt's method.
func (g groups) standardise(basis *mat.Dense) {
	covariance := func(a, b []float64) (sum float64) {
		for group, size := range g.sizes {
			sum += a[group] * b[group] / size
		}
		return sum
	}
	_, columns := basis.Dims()
	var done [][]float64
	for column := range columns {
		contrast := mat.Col(nil, column, basis)
		for _, earlier := range done {
			floats.AddScaled(contrast, -covariance(contrast, earlier), earlier)
		}
		floats.Scale(1/math.Sqrt(covariance(contrast, contrast)), contrast)
		done = append(done, contrast)
		basis.SetCol(column, contrast)
	}
}

// newEffect takes the effect's degrees of freedom for each within-subject contrast, and the products of those contrasts' residuals.
func newEffect(name string, ss float64, dfEach int, errors *mat.SymDense, freeSubjects, cells int) Effect {
	k := float64(errors.SymmetricDim())
	free := float64(freeSubjects)
	nan := math.NaN()
	e := Effect{
		Name: name, SS: ss, SSError: mat.Trace(errors), F: nan, DF1: k * float64(dfEach), DF2: k * free, PartialEtaSquared: nan,
		Epsilon: 1, EpsilonHF: 1, MauchlyW: nan, MauchlyChi2: nan, MauchlyP: nan,
	}
	if e.SSError > 0 {
		e.F = ss / e.DF1 / (e.SSError / e.DF2)
		e.PartialEtaSquared = ss / (ss + e.SSError)
	}
	if e.SSError > 0 && k > 1 {
		e.Epsilon = math.Pow(e.SSError/mat.Norm(errors, 2), 2) / k
		e.EpsilonHF = min(1, ((free+1)*k*e.Epsilon-2)/max(1e-12, k*(free-k*e.Epsilon)))
		e.EpsilonHF = max(e.EpsilonHF, e.Epsilon)
		e.testSphericity(errors, free, float64(cells))
	}
	e.P = fTail(e.F, e.DF1, e.DF2)
	e.PGG = fTail(e.F, e.Epsilon*e.DF1, e.Epsilon*e.DF2)
	e.PHF = fTail(e.F, e.EpsilonHF*e.DF1, e.EpsilonHF*e.DF2)
	return e
}

// testSphericity is Mauchly's test, with the second term of its p as R and JASP have it.
func (e *Effect) testSphericity(errors *mat.SymDense, free, cells float64) {
	k := float64(errors.SymmetricDim())
	logDeterminant, sign := mat.LogDet(errors)
	if free < k || !(sign > 0) {
		return
	}
	logW := logDeterminant - k*math.Log(e.SSError/k)
	rho := 1 - (2*k*k+k+2)/(6*k*free)
	df := k*(k+1)/2 - 1
	e.MauchlyW = math.Exp(logW)
	e.MauchlyChi2 = max(0, -free*rho*logW)
	second := (k + 2) * (k - 1) * (k - 2) * (2*k*k*k + 6*k*k + 3*cells + 2) / (288 * math.Pow(free*k*rho, 2))
	first := distuv.ChiSquared{K: df}.Survival(e.MauchlyChi2)
	e.MauchlyP = min(1, first+second*(distuv.ChiSquared{K: df + 4}.Survival(e.MauchlyChi2)-first))
}
