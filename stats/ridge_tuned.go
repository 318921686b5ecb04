package stats

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// ridgePenalties run from 1 to 100,000, two to each power of ten. They suit columns of about unit variance.
var ridgePenalties = floats.LogSpan(make([]float64, 11), 1, 1e5)

// Ridge is a regression of one outcome.
type Ridge struct {
	Weights []float64
	Penalty float64
}

// TunedRidge has a regression for each outcome.
type TunedRidge struct {
	// Whole is fitted to all rows, with the penalty that best predicts each fold from the others.
	Whole []Ridge
	// Without has, for each fold, the same for the other folds alone. Neither weights nor penalty have seen that fold.
	Without [][]Ridge
}

// TuneRidge regresses each column of y on x, with an intercept that is not penalised. It takes three folds or more, which
// together hold each row once.
func TuneRidge(x, y *mat.Dense, folds [][]int) (TunedRidge, error) {
	x, basis := inRowSpace(x)
	data := newRidgeData(x, y, folds)
	// misses[a][b] is the error in fold b of the fits that saw neither a nor b.
	misses := make([][]*mat.Dense, len(folds))
	for a := range folds {
		misses[a] = make([]*mat.Dense, len(folds))
	}
	paths := make([]ridgePath, len(folds))
	for a := range folds {
		for b := range a + 1 {
			path, err := data.fitWithout(slices.Compact([]int{a, b})...)
			if err != nil {
				return TunedRidge{}, err
			}
			misses[a][b] = path.squaredErrors(data.folds[b])
			misses[b][a] = path.squaredErrors(data.folds[a])
			if a == b {
				paths[a] = path
			}
		}
	}
	var tuned TunedRidge
	var outer []*mat.Dense
	for a, path := range paths {
		outer = append(outer, misses[a][a])
		tuned.Without = append(tuned.Without, path.best(slices.Concat(misses[a][:a], misses[a][a+1:]), basis))
	}
	whole, err := data.fitWithout()
	if err != nil {
		return TunedRidge{}, err
	}
	tuned.Whole = whole.best(outer, basis)
	return tuned, nil
}

// inRowSpace turns a wide matrix onto a basis of its own rows, in which the same regressions are quicker. Otherwise the basis is nil.
func inRowSpace(x *mat.Dense) (turned, basis *mat.Dense) {
	var svd mat.SVD
	if rows, columns := x.Dims(); rows >= columns || !svd.Factorize(x, mat.SVDThinV) {
		return x, nil
	}
	turned, basis = &mat.Dense{}, &mat.Dense{}
	svd.VTo(basis)
	turned.Mul(x, basis)
	return turned, basis
}

// ridgeData has each fold's rows as the terms, the outcomes and a one. Their products thus hold the sums and the count too.
type ridgeData struct {
	terms, outcomes int
	folds, products []*mat.Dense
	total           *mat.Dense
}

func newRidgeData(x, y *mat.Dense, folds [][]int) ridgeData {
	d := ridgeData{terms: x.RawMatrix().Cols, outcomes: y.RawMatrix().Cols}
	width := d.terms + d.outcomes + 1
	d.total = mat.NewDense(width, width, nil)
	for _, fold := range folds {
		rows := mat.NewDense(len(fold), width, nil)
		for k, i := range fold {
			rows.SetRow(k, slices.Concat(x.RawRowView(i), y.RawRowView(i), []float64{1}))
		}
		var products mat.Dense
		products.Mul(rows.T(), rows)
		d.folds = append(d.folds, rows)
		d.products = append(d.products, &products)
		d.total.Add(d.total, &products)
	}
	return d
}

// ridgePath is the fits to some rows under every penalty.
type ridgePath struct {
	// means are those of the terms, and then of the outcomes.
	means []float64
	// weights has a row for each term, and a column for each outcome.
	weights []*mat.Dense
}

func (d ridgeData) fitWithout(folds ...int) (ridgePath, error) {
	products := mat.DenseCopyOf(d.total)
	for _, fold := range folds {
		products.Sub(products, d.products[fold])
	}
	last := d.terms + d.outcomes
	sums := slices.Clone(products.RawRowView(last))
	path := ridgePath{means: floats.ScaleTo(make([]float64, last), 1/sums[last], sums[:last])}
	for k, mean := range path.means {
		floats.AddScaled(products.RawRowView(k), -mean, sums)
	}
	penalised := mat.NewSymDense(d.terms, nil)
	for k := range d.terms {
		copy(penalised.RawSymmetric().Data[k*d.terms:], products.RawRowView(k)[:d.terms])
	}
	var cholesky mat.Cholesky
	for _, penalty := range ridgePenalties {
		for k := range d.terms {
			penalised.SetSym(k, k, products.At(k, k)+penalty)
		}
		var weights mat.Dense
		if !cholesky.Factorize(penalised) || cholesky.SolveTo(&weights, products.Slice(0, d.terms, d.terms, last)) != nil {
			return path, errors.New("the ridge regression has no solution")
		}
		path.weights = append(path.weights, &weights)
	}
	return path, nil
}

// squaredErrors has a row for each penalty, and a column for each outcome.
func (p ridgePath) squaredErrors(fold *mat.Dense) *mat.Dense {
	terms, outcomes := p.weights[0].Dims()
	squares := mat.NewDense(len(p.weights), outcomes, nil)
	centred := make([]float64, terms+outcomes)
	for outcome := range outcomes {
		for penalty, all := range p.weights {
			weights := mat.Col(nil, outcome, all)
			for row := range fold.RawMatrix().Rows {
				floats.SubTo(centred, fold.RawRowView(row)[:len(centred)], p.means)
				miss := centred[terms+outcome] - floats.Dot(centred[:terms], weights)
				squares.RawRowView(penalty)[outcome] += math.Pow(miss, 2)
			}
		}
	}
	return squares
}

// best takes, for each outcome, the penalty whose errors have the least sum.
func (p ridgePath) best(misses []*mat.Dense, basis *mat.Dense) []Ridge {
	total := mat.DenseCopyOf(misses[0])
	for _, more := range misses[1:] {
		total.Add(total, more)
	}
	var chosen []Ridge
	for outcome := range total.RawMatrix().Cols {
		penalty := floats.MinIdx(mat.Col(nil, outcome, total))
		weights := p.weights[penalty].ColView(outcome)
		if basis != nil {
			var back mat.VecDense
			back.MulVec(basis, weights)
			weights = &back
		}
		chosen = append(chosen, Ridge{Weights: mat.Col(nil, 0, weights), Penalty: ridgePenalties[penalty]})
	}
	return chosen
}
