package space

import (
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/faceband/faceband/internal/pca"
)

const (
	identityShapeScores   = 60
	identityTextureScores = 100
	identityAxisCount     = 60
	leastIdentityAxes     = 3 // a correlation needs three values
	identityRidge         = 0.001
)

// IdentityAxes are the directions in which people differ most against their own variation: a linear
// discriminant analysis of the first scores of both parts, each divided by its standard deviation.
type IdentityAxes struct {
	Scores        [2]int      // how many of each part are used
	Axes          [][]float32 // photos of one person have unit variance along each
	Within, Total []float32   // covariance matrices of the standardised scores
}

// Standardised joins so many of each part's first scores, each divided by its standard deviation in the space.
// Scores that are left off are zero.
func (s *Space) Standardised(scores Scores, counts [2]int) (vector []float64) {
	for part, count := range counts {
		padded := make([]float32, count)
		copy(padded, scores[part])
		for k, score := range padded {
			vector = append(vector, float64(score/s.Models[part].SD(k)))
		}
	}
	return vector
}

// fitIdentity returns nil where there are too few people, or too few repeated photos.
func (s *Space) fitIdentity(scores []Scores, person []int) (*IdentityAxes, error) {
	people := s.Description.People
	var named []int
	for i, p := range person {
		if p >= 0 {
			named = append(named, i)
		}
	}
	// With fewer than two repeats for each score, the axes would follow the noise in the within-person covariance.
	repeats := len(named) - people
	share := min(1, float64(repeats)/2/(identityShapeScores+identityTextureScores))
	counts := [2]int{min(int(share*identityShapeScores), s.Models[Shape].Components()), min(int(share*identityTextureScores), s.Models[Texture].Components())}
	size := counts[Shape] + counts[Texture]
	if min(people-1, size) < leastIdentityAxes {
		return nil, nil
	}
	data, everyone, own := mat.NewDense(len(named), size, nil), make([]int, len(named)), make([]int, len(named))
	for row, i := range named {
		data.SetRow(row, s.Standardised(scores[i], counts))
		own[row] = person[i]
	}
	total, within := covariance(data, everyone, 1), covariance(data, own, people)
	axes := &IdentityAxes{Scores: counts, Within: pca.Narrow(within.RawMatrix().Data), Total: pca.Narrow(total.RawMatrix().Data)}
	for k := range size {
		within.Set(k, k, within.At(k, k)+identityRidge)
	}
	variances, directions, err := pca.Eigen(within, size, 0)
	if err != nil {
		return nil, err
	}
	whiten := pca.ScaleColumns(directions, variances, pca.InverseRoot)
	ratios, turn, err := pca.Eigen(pca.Product(whiten.T(), pca.Product(total, whiten)), min(identityAxisCount, people-1), 0)
	if len(ratios) < leastIdentityAxes {
		return nil, err
	}
	columns := pca.Product(whiten, turn)
	for j := range ratios {
		axes.Axes = append(axes.Axes, pca.Narrow(mat.Col(nil, j, columns)))
		pca.Orient(axes.Axes[j])
	}
	return axes, nil
}

// covariance pools the rows' covariance about the means of their groups.
func covariance(data *mat.Dense, group []int, groups int) *mat.Dense {
	rows, columns := data.Dims()
	sums, counts, centred := mat.NewDense(groups, columns, nil), make([]float64, groups), mat.DenseCopyOf(data)
	for row, g := range group {
		floats.Add(sums.RawRowView(g), data.RawRowView(row))
		counts[g]++
	}
	for row, g := range group {
		floats.AddScaled(centred.RawRowView(row), -1/counts[g], sums.RawRowView(g))
	}
	pooled := pca.Product(centred.T(), centred)
	pooled.Scale(1/float64(rows-groups), pooled)
	return pooled
}

// IdentityScores places scores on the identity axes, which the space must have.
func (s *Space) IdentityScores(scores Scores) []float32 {
	vector, places := s.Standardised(scores, s.Identity.Scores), make([]float32, len(s.Identity.Axes))
	for j, axis := range s.Identity.Axes {
		sum := 0.0
		for k, loading := range axis {
			sum += float64(loading) * vector[k]
		}
		places[j] = float32(sum)
	}
	return places
}

// Population draws fictional people who vary, between and within themselves, as the fitted people did.
type Population struct {
	space           *Space
	between, within *mat.Dense // square roots of the covariances; nil is no variation
}

// Population refuses a space without identity axes.
func (s *Space) Population() (*Population, error) {
	if s.Identity == nil {
		return nil, errors.New("the space does not know how people vary; fit it to named people with several photos each")
	}
	size := s.Identity.Scores[Shape] + s.Identity.Scores[Texture]
	root := func(element func(i int) float32) (*mat.Dense, error) {
		matrix := mat.NewDense(size, size, nil)
		matrix.Apply(func(i, j int, _ float64) float64 { return float64(element(i*size + j)) }, matrix)
		variances, directions, err := pca.Eigen(matrix, size, 0)
		if variances == nil {
			return nil, err
		}
		// The symmetric root does not depend on the signs or the order of the eigenvectors.
		return pca.Product(pca.ScaleColumns(mat.DenseCopyOf(directions), variances, math.Sqrt), directions.T()), nil
	}
	between, err := root(func(i int) float32 { return s.Identity.Total[i] - s.Identity.Within[i] })
	if err != nil {
		return nil, err
	}
	within, err := root(func(i int) float32 { return s.Identity.Within[i] })
	return &Population{s, between, within}, err
}

// Person draws someone's average scores.
func (p *Population) Person(random *rand.Rand) Scores {
	counts := p.space.Identity.Scores
	return p.vary(Scores{make([]float32, counts[Shape]), make([]float32, counts[Texture])}, p.between, random)
}

// Photo draws the scores of one photo of a Person.
func (p *Population) Photo(person Scores, random *rand.Rand) Scores {
	return p.vary(person, p.within, random)
}

func (p *Population) vary(centre Scores, root *mat.Dense, random *rand.Rand) (drawn Scores) {
	if root == nil {
		return centre
	}
	noise, row := make([]float64, len(centre[Shape])+len(centre[Texture])), 0
	for i := range noise {
		noise[i] = random.NormFloat64()
	}
	for part, scores := range centre {
		for k, score := range scores {
			drawn[part] = append(drawn[part], score+p.space.Models[part].SD(k)*float32(floats.Dot(root.RawRowView(row), noise)))
			row++
		}
	}
	return drawn
}
