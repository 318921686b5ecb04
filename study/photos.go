package study

import (
	"fmt"
	"slices"

	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/likeness"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/work"
)

const (
	// MaxPhotos is the most photos in one study: 200 million pairs.
	MaxPhotos = 20_000
	// MaxRemoved is the last step of a sweep.
	MaxRemoved = 50
	// leastScores is the fewest scores that two photos are correlated on.
	leastScores = 3
	// pairsBudget bounds the memory of the similarities that are worked on at once.
	pairsBudget = 600 << 20
)

// Photos is the usable photos of a study, with their scores in a space. The lists are in step.
type Photos struct {
	Space  *space.Space
	Names  []string
	People []string // empty where not named
	Hashes []string
	// Sources names the original that each photo was made from, or is empty.
	Sources []string
	Scores  []space.Scores
	// Histories may be nil, for originals.
	Histories []history.History
	Prints    []*likeness.Print // all nil where copies that were saved again need not be found
}

func (p Photos) pick(places []int) Photos {
	picked := Photos{
		Space:   p.Space,
		Names:   pick.At(p.Names, places),
		People:  pick.At(p.People, places),
		Hashes:  pick.At(p.Hashes, places),
		Sources: pick.At(p.Sources, places),
		Scores:  pick.At(p.Scores, places),
		Prints:  pick.At(p.Prints, places),
	}
	if p.Histories != nil {
		picked.Histories = pick.At(p.Histories, places)
	}
	return picked
}

// past is a photo's history, in which an original is its own.
func (p Photos) past(i int) history.History {
	if p.Histories == nil {
		return history.History{}
	}
	return p.Histories[i].Of(p.Hashes[i])
}

// pairPool limits a pool to the number of similarity matrices that fit in memory.
func (p Photos) pairPool(pool work.Pool) work.Pool {
	return pool.Within(pairsBudget, 4*rsa.Count(len(p.Names)))
}

func lastStep(s *space.Space, part space.Part) int {
	return min(MaxRemoved, s.Models[part].Components()-leastScores)
}

// Sweepable reports whether a space has enough components to correlate photos on.
func Sweepable(s *space.Space) bool {
	return min(lastStep(s, space.Shape), lastStep(s, space.Texture)) >= 0
}

func (p Photos) correlate(row func(space.Scores) []float32) rsa.Pairs {
	rows := make([][]float32, len(p.Scores))
	for i, scores := range p.Scores {
		rows[i] = row(scores)
	}
	return rsa.Correlate(p.Names, rows)
}

// Similarity correlates the scores of one part, without the first few.
func (p Photos) Similarity(part space.Part, removed int) rsa.Pairs {
	return p.correlate(func(s space.Scores) []float32 { return s[part][removed:] })
}

// Whitened correlates the scores of one part, each divided by its standard deviation in the space.
func (p Photos) Whitened(part space.Part) rsa.Pairs {
	return p.correlate(func(s space.Scores) []float32 {
		row := slices.Clone(s[part])
		for k := range row {
			row[k] /= p.Space.Models[part].SD(k)
		}
		return row
	})
}

// Overlap counts the photos that the space was fitted to and that are here, also as copies or in pictures made from them.
func (p Photos) Overlap() int {
	pictures := make([]space.Clues, len(p.Hashes))
	for i := range pictures {
		pictures[i] = p.clues(i)
	}
	return p.Space.Fitted.Overlap(pictures)
}

// CheckOverlap refuses too many of the space's own photos, since removing its first components would then mean something else.
func (p Photos) CheckOverlap() error {
	overlap := p.Overlap()
	if !p.Space.Fitted.TooMany(overlap) {
		return nil
	}
	mend := option.Errorf("leave out {space} to use the built-in space, or fit a space to other people's photos")
	if builtIn, _ := space.BuiltIn(); p.Space == builtIn {
		mend = option.Errorf("these are the built-in space's own photos, so fit a space to other people's and give it with {space}")
	}
	return fmt.Errorf("the space was fitted to %s, and %s of them are in this study; with over a tenth, the sweep would be a false finding: %w",
		prose.Count(p.Space.Fitted.Photos(), "photo"), prose.Number(overlap), mend)
}
