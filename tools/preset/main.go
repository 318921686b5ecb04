// Command preset searches for one setting of the two-route model that meets the figures of Schwaninger et al. (2004) together.
//
//	faceband make turn PHOTOS -o TURNED --yaw 0,30,36
//	go run ./tools/preset PHOTOS TURNED
//
// PHOTOS has a front view of each of 30 people. The best settings are printed, the best first; routes.PaperSettings is the first.
package main

import (
	"cmp"
	"fmt"
	"log"
	"math"
	"os"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/faceband/faceband/routes"
)

// The paper's figures, as shares.
const (
	paperConfiguralShare = 0.95
	paperEquation3       = 0.57
	paperFeatures        = 160
)

// paperMatched is the share of each route's features that match across 30 degrees.
var paperMatched = [2]float64{routes.Component: 0.03, routes.Configural: 0.32}

// What is searched. Each σ app follows from these, as the one that matches the paper's share of features.
var (
	levels           = [2][]int{routes.Component: {0}, routes.Configural: {2, 3}}
	configuralPoints = []int{40, 60, 80}
	sigmasEmb        = []float64{0.5, 1, 2, 4}
	// slacks are added to that σ app, since more component matches bring the configural share down to the paper's.
	slacks = [2][]float64{routes.Component: {0, 0.01, 0.02, 0.03}, routes.Configural: {0}}
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: go run ./tools/preset PHOTOS TURNED")
	}
	faces, err := load(os.Args[1], os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	var models []model
	for _, points := range configuralPoints {
		configurals := faces.candidates(routes.Configural, points)
		for _, component := range faces.candidates(routes.Component, paperFeatures-points) {
			for _, configural := range configurals {
				models = append(models, model{routes.Component: component, routes.Configural: configural})
			}
		}
	}
	slices.SortStableFunc(models, func(a, b model) int { return cmp.Compare(a.miss(), b.miss()) })
	fmt.Println(len(models), "settings were compared")
	for _, m := range models[:min(20, len(models))] {
		fmt.Println(m)
	}
	fmt.Println("sigma-position for the first:", models[0].fitPosition())
}

// model is a candidate for each route.
type model [2]candidate

func (m model) configuralShare() float64 {
	configural := m[routes.Configural].betweenPeople
	return configural / (configural + m[routes.Component].betweenPeople)
}

func (m model) named(turn int) float64 {
	return named(m[routes.Component].turned[turn], m[routes.Configural].turned[turn])
}

// dissociationMiss is how far the worst AUC is from 1 or from chance, whichever the paper has, under the best blur.
func (m model) dissociationMiss() float64 {
	component, configural := m[routes.Component], m[routes.Configural]
	scrambled := max(1-component.scrambled, configural.scrambled-0.5)
	least := math.Inf(1)
	for k := range blurs {
		aboveChance := max(component.blurred[k], component.scrambledBlurred[k], configural.scrambledBlurred[k]) - 0.5
		least = min(least, max(aboveChance, 1-configural.blurred[k]))
	}
	return max(scrambled, least)
}

// miss is the length of the list of distances from the paper's figures.
func (m model) miss() float64 {
	misses := []float64{m.configuralShare() - paperConfiguralShare, m.dissociationMiss()}
	for route, matched := range paperMatched {
		misses = append(misses, m[route].matched-matched)
	}
	for turn := range turns {
		misses = append(misses, 1-m.named(turn))
	}
	return floats.Norm(misses, 2)
}

// fitPosition is the σ, in whole pixels, with which equation 3 comes nearest to the paper's rate.
func (m model) fitPosition() float64 {
	best, least := 0.0, math.Inf(1)
	for sigma := 20.0; sigma <= 80; sigma++ {
		rate := named(m[routes.Component].byPosition(sigma), m[routes.Configural].byPosition(sigma))
		if miss := math.Abs(rate - paperEquation3); miss < least {
			best, least = sigma, miss
		}
	}
	return best
}

func (m model) String() string {
	return fmt.Sprintf("%v | %v | configural %.3f, dissociation missed by %.3f, named %.2f and %.2f",
		m[routes.Component], m[routes.Configural], m.configuralShare(), m.dissociationMiss(), m.named(0), m.named(1))
}
