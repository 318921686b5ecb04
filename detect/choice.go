package detect

import (
	"cmp"
	"math"
	"slices"

	"github.com/faceband/faceband/geometry"
)

const (
	// nearReach is the smallest face, as a share of the photo's longer side, that the near detector finds reliably.
	nearReach = 0.16
	// mostTilt is the angle in degrees past which a search of the upright photo frames a face poorly, and misses its rivals.
	mostTilt = 35
	// headRadius is how far from the centre of a face's box a point still means that face, in sides of the box.
	headRadius = 0.75
)

// choice is the search for the face that is meant.
type choice struct {
	*memo
	at    *geometry.Point
	faces []*sighting // the likeliest first
	// searchedHard is true once the plain searches did not suffice.
	searchedHard bool
}

// prominence is a face's size, discounted by its distance from the middle in half-widths and half-heights.
func (c *choice) prominence(face *sighting) float64 {
	box := face.box()
	x := (2*box.Centre.X+1)/float64(c.Width) - 1
	y := (2*box.Centre.Y+1)/float64(c.Height) - 1
	return box.Side * math.Exp(-x*x-y*y)
}

// away is a face's distance from the point that was given, in sides of its box.
func (c *choice) away(face *sighting) float64 {
	return c.at.Distance(face.box().Centre) / face.box().Side
}

func (c *choice) inReach(face *sighting) bool { return c.at == nil || c.away(face) < headRadius }

func (c *choice) likelierFirst(a, b *sighting) int {
	if c.at != nil {
		return cmp.Compare(c.away(a), c.away(b))
	}
	return cmp.Compare(c.prominence(b), c.prominence(a))
}

func (c *choice) look(plain bool, searches ...search) {
	for _, s := range searches {
		for _, found := range c.search(s) {
			same := slices.IndexFunc(c.faces, func(face *sighting) bool { return face.holds(found.Box) })
			if same < 0 {
				c.faces = append(c.faces, &sighting{candidates: []*candidate{found}, plain: plain})
			} else if !slices.Contains(c.faces[same].candidates, found) {
				c.faces[same].candidates = append(c.faces[same].candidates, found)
			}
		}
	}
	slices.SortStableFunc(c.faces, c.likelierFirst)
}

// choose looks harder, step by step, until a face takes a mesh. It returns nil if none does.
func (c *choice) choose() *sighting {
	if face := c.chooseUpright(); face != nil {
		return face
	}
	c.searchedHard = true
	for _, step := range c.laterSteps() {
		c.look(false, step...)
		if face := c.likeliestFit(); face != nil {
			return face
		}
	}
	return nil
}

// chooseUpright is all that an ordinary photo needs. It takes only a sure fit of an upright face.
func (c *choice) chooseUpright() *sighting {
	steps := []search{
		{detector: near, part: c.whole(), fill: 1},
		{detector: far, part: c.whole(), fill: 1},
		{detector: near, part: c.whole(), fill: 0.5}, // for a face that fills the photo
	}
	for k, step := range steps {
		c.look(true, step)
		if len(c.faces) == 0 || !c.inReach(c.faces[0]) || k == 0 && c.mayHideSmallerFace() {
			continue
		}
		face := c.faces[0]
		c.try(face, face.candidates)
		if face.fit != nil && face.fit.tilt() >= mostTilt {
			face.fit, face.verdict = nil, wrong // a search at its own angle frames it better
		}
		if face.verdict == sure {
			return face
		}
	}
	return nil
}

// mayHideSmallerFace reports whether the face that is meant, or a rival, could be too small for the near detector.
func (c *choice) mayHideSmallerFace() bool {
	return c.at != nil || RivalShare*c.prominence(c.faces[0]) < nearReach*float64(max(c.Width, c.Height))
}

// laterSteps lists the searches for faces that are turned or tiny, the cheapest first.
func (c *choice) laterSteps() [][]search {
	whole := c.whole()
	steps := [][]search{slices.Concat(everyAngle(near, whole, angleStep), everyAngle(far, whole, angleStep))}
	if c.at != nil {
		for _, side := range closerSides(whole, float64(far.side)) {
			steps = append(steps, everyAngle(far, squareAround(*c.at, side, whole), angleStep))
		}
		return steps
	}
	var turned [][]search
	for _, side := range closerSides(whole, finestTile) {
		var upright, others []search
		for _, tile := range tiles(whole, side) {
			quarters := everyAngle(far, tile, 90)
			upright = append(upright, quarters[0])
			others = append(others, quarters[1:]...)
		}
		steps = append(steps, upright)
		turned = append(turned, others)
	}
	return append(steps, turned...)
}

// likeliestFit returns the likeliest face that takes a mesh. A clear face that takes none yields only to its rivals.
func (c *choice) likeliestFit() *sighting {
	least := 0.0
	for _, face := range c.faces {
		switch {
		case !c.inReach(face) || c.prominence(face) < least:
			return nil
		case c.fits(face):
			return face
		case face.clear() && c.at != nil:
			return nil
		case face.clear():
			least = max(least, RivalShare*c.prominence(face))
		}
	}
	return nil
}

// isAnother reports whether a sighting is a face, and not the chosen one.
func (c *choice) isAnother(other, chosen *sighting) bool {
	switch {
	case !c.searchedHard:
		return true
	case chosen.fit.covers(other.box().Centre): // a detector boxes a turned or broken face in several ways
		return false
	case other.plain && chosen.fit.tilt() < mostTilt:
		return true
	case c.fits(other):
		return !chosen.fit.covers(geometry.Centre(other.fit.points()))
	}
	return other.clear()
}

// sawAFace reports whether a face that could be meant took no mesh.
func (c *choice) sawAFace() bool {
	return slices.ContainsFunc(c.faces, func(face *sighting) bool { return face.clear() && c.inReach(face) })
}
