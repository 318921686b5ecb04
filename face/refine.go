package face

import "gonum.org/v1/gonum/spatial/r3"

// refinement is one step of Loop's subdivision, which cuts each triangle into four and rounds the surface.
type refinement struct {
	triangles []Triangle
	// shares has, for each new vertex, the old ones that it is a weighted mean of.
	shares [][]share
}

type share struct {
	vertex int
	weight float64
}

// edge has the third corners of the triangles beside it. On the rim there is only one.
type edge struct {
	ends     [2]int
	opposite []int
}

func newRefinement(triangles []Triangle, vertices int) (r refinement) {
	var edges []edge
	places := map[[2]int]int{}
	for _, t := range triangles {
		var middles Triangle
		for k := range 3 {
			a, b := t[k], t[(k+1)%3]
			ends := [2]int{min(a, b), max(a, b)}
			place, seen := places[ends]
			if !seen {
				place = len(edges)
				places[ends] = place
				edges = append(edges, edge{ends: ends})
			}
			edges[place].opposite = append(edges[place].opposite, t[(k+2)%3])
			middles[k] = vertices + place
		}
		r.triangles = append(r.triangles, middles)
		for k := range 3 {
			r.triangles = append(r.triangles, Triangle{t[k], middles[k], middles[(k+2)%3]})
		}
	}
	r.shares = cornerShares(edges, vertices)
	for _, e := range edges {
		r.shares = append(r.shares, e.middleShares())
	}
	return r
}

func (e edge) onRim() bool { return len(e.opposite) == 1 }

func (e edge) middleShares() []share {
	if e.onRim() {
		return equalShares(e.ends[:], 1)
	}
	return append(equalShares(e.ends[:], 3.0/4), equalShares(e.opposite, 1.0/4)...)
}

// cornerShares moves each old vertex towards its neighbours. One on the rim follows only the rim.
func cornerShares(edges []edge, vertices int) [][]share {
	around := make([][]int, vertices)
	alongRim := make([][]int, vertices)
	for _, e := range edges {
		for k, end := range e.ends {
			around[end] = append(around[end], e.ends[1-k])
			if e.onRim() {
				alongRim[end] = append(alongRim[end], e.ends[1-k])
			}
		}
	}
	shares := make([][]share, vertices)
	for i, neighbours := range around {
		pull := 3.0 / 8
		if alongRim[i] != nil {
			neighbours, pull = alongRim[i], 1.0/4
		}
		shares[i] = append(equalShares(neighbours, pull), share{vertex: i, weight: 1 - pull})
	}
	return shares
}

func equalShares(vertices []int, total float64) (shares []share) {
	for _, vertex := range vertices {
		shares = append(shares, share{vertex: vertex, weight: total / float64(len(vertices))})
	}
	return shares
}

func (r refinement) apply(vertices []r3.Vec) []r3.Vec {
	refined := make([]r3.Vec, len(r.shares))
	for i, shares := range r.shares {
		for _, s := range shares {
			refined[i] = r3.Add(refined[i], r3.Scale(s.weight, vertices[s.vertex]))
		}
	}
	return refined
}
