package detect

import (
	"cmp"
	"slices"
)

const (
	// clearScore is a detector's score from which a box holds a face, even if no mesh fits it.
	clearScore = 0.75
	// closeUpScore is what the near detector gives nearly all ordinary faces from close by.
	closeUpScore = 0.8
	// mostTries limits the meshes that are fitted to one face at a time.
	mostTries = 3
)

// sighting is one face, as each search that found it boxed it.
type sighting struct {
	candidates []*candidate
	// plain is true if the first searches found it, in the whole upright photo. Later ones are so many that some see
	// faces in anything, so what they find counts only if a mesh fits it.
	plain bool
	// fit is its best mesh so far, or nil.
	fit     *mesh
	verdict verdict
}

func (s *sighting) box() Box { return s.candidates[0].Box }

func (s *sighting) holds(other Box) bool {
	box := s.box()
	return box.overlaps(other) || box.Centre.Distance(other.Centre) < 0.35*min(box.Side, other.Side)
}

// clear reports whether it is a face whatever the mesh says, as a profile is.
func (s *sighting) clear() bool {
	return s.plain && slices.ContainsFunc(s.candidates, (*candidate).clear)
}

// confirmedBy reports whether a surer mesh only bears out the fit of an upright face, whose points then stay as they are.
// The built-in space was fitted to such points. A mesh that sees other parts hidden is taken, so that no flag is lost.
func (s *sighting) confirmedBy(surer *mesh) bool {
	if !s.plain || s.fit == nil || s.fit.tilt() >= mostTilt {
		return false
	}
	return s.fit.agrees(surer) && slices.Equal(s.fit.Signs.hiddenParts(), surer.Signs.hiddenParts())
}

func (c *candidate) clear() bool { return c.Box.Score >= clearScore }

// fits reports whether a face takes a mesh. It tries the boxes of a close look at every angle, and then the others.
// The less sure the mesh is, the more the detectors must agree.
func (m *memo) fits(face *sighting) bool {
	closeUps := bestScored(m.circle(face))
	m.try(face, closeUps)
	m.try(face, bestScored(face.candidates))
	confirmed := len(closeUps) > 0 && closeUps[0].Box.Score >= closeUpScore
	switch face.verdict {
	case wrong:
		return false
	case doubtful:
		return face.clear()
	case sound:
		return face.clear() || confirmed
	default: // among the many things that later searches turn up, a toy or a blob can pass for a covered face
		return face.plain || confirmed || !face.fit.Signs.covered()
	}
}

// circle searches around a face at every angle, and returns its boxes.
func (m *memo) circle(face *sighting) []*candidate {
	const room = 2.2
	part := squareAround(face.box().Centre, room*face.box().Side, m.whole())
	if part.Empty() {
		return nil
	}
	var found []*candidate
	for _, s := range everyAngle(near, part, angleStep) {
		found = append(found, m.search(s)...)
	}
	return slices.DeleteFunc(found, func(other *candidate) bool { return !face.holds(other.Box) })
}

func bestScored(candidates []*candidate) []*candidate {
	better := func(a, b *candidate) int { return cmp.Compare(b.Box.Score, a.Box.Score) }
	return slices.SortedStableFunc(slices.Values(candidates), better)[:min(len(candidates), mostTries)]
}

// try fits meshes until one is sure, and keeps the best.
func (m *memo) try(face *sighting, candidates []*candidate) {
	for _, candidate := range candidates {
		if face.verdict == sure {
			return
		}
		verdict := m.judge(candidate)
		if verdict <= face.verdict {
			continue
		}
		face.verdict = verdict
		if !face.confirmedBy(candidate.Mesh) {
			face.fit = candidate.Mesh
		}
	}
}
