package replicatecmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
)

// point is one of the few things that a paper is cited for. The report's first sentences say what became of them.
type point struct {
	// clause can follow "that" and "whether".
	clause string
	// scope tells apart the claims that make one point, as in "for shape".
	scope string
}

// findings are a plain sentence on each paper, then the counts, and then what to do next.
func (r *replication) findings() []string {
	var findings, counts []string
	for _, p := range r.papers {
		findings = append(findings, p.sentence())
		counts = append(counts, p.counts())
	}
	findings = append(findings, counts...)
	waiting := r.experimentsWhere(func(e *experiment) bool { return e.contents != "" && e.finished == 0 })
	if len(waiting) > 0 {
		findings = append(findings, fmt.Sprintf("Ready for participants: %s. Put your consent and debrief into each task.toml, "+
			"serve the folder with faceband task serve, and then run this command again.", prose.List(waiting)))
	}
	return findings
}

// counts keeps our harder tests apart, since their failure is not the paper's.
func (p paper) counts() string {
	var own, ours []claim
	for _, t := range p.topics {
		if strings.HasPrefix(t.figure, "Beyond") {
			ours = append(ours, t.claims...)
		} else {
			own = append(own, t.claims...)
		}
	}
	text := fmt.Sprintf("Of the %s listed for %s, %s.", prose.Count(len(own), "claim"), p.citation, tally(own))
	if ours != nil {
		text += fmt.Sprintf(" Of %s beyond that paper, %s.", prose.Count(len(ours), "test"), tally(ours))
	}
	return text
}

// sentence says what became of the paper's main points.
func (p paper) sentence() string {
	clauses := pointsByVerdict(p.claims())
	each := func(word string, v verdict) string { return word + " " + strings.Join(clauses[v], ", and "+word+" ") }
	var text string
	switch {
	case clauses[replicates] != nil:
		text = fmt.Sprintf("These photos agree with %s %s", p.citation, each("that", replicates))
		if clauses[doesNotReplicate] != nil {
			text += ", but not " + each("that", doesNotReplicate)
		}
	case clauses[doesNotReplicate] != nil:
		text = fmt.Sprintf("These photos do not agree with %s %s", p.citation, each("that", doesNotReplicate))
	case clauses[unclear] != nil:
		return fmt.Sprintf("These photos leave it unclear whether %s are right %s.", p.citation, each("that", unclear))
	default:
		return fmt.Sprintf("These photos can test none of the main claims of %s.", p.citation)
	}
	if clauses[unclear] != nil {
		text += "; it is unclear " + each("whether", unclear)
	}
	return text + "."
}

// pointsByVerdict words each point once. Where its claims differ, it takes the first verdict in verdicts, and names that scope.
// A failure in another scope is named too.
func pointsByVerdict(claims []claim) map[verdict][]string {
	var order []string
	byClause := map[string][]claim{}
	for _, c := range claims {
		clause := c.point.clause
		if clause == "" {
			continue
		}
		if byClause[clause] == nil {
			order = append(order, clause)
		}
		byClause[clause] = append(byClause[clause], c)
	}
	worded := map[verdict][]string{}
	for _, clause := range order {
		own := byClause[clause]
		first := slices.MinFunc(own, func(a, b claim) int { return slices.Index(verdicts, a.verdict) - slices.Index(verdicts, b.verdict) })
		failed := slices.IndexFunc(own, func(c claim) bool { return c.verdict == doesNotReplicate })
		switch {
		case first.verdict == replicates && failed >= 0:
			clause += " (" + first.point.scope + ", but not " + own[failed].point.scope + ")"
		case slices.ContainsFunc(own, func(c claim) bool { return c.verdict != first.verdict }):
			clause += " (" + first.point.scope + ")"
		}
		worded[first.verdict] = append(worded[first.verdict], clause)
	}
	return worded
}

// tallyWords follow a number of claims: one, and any other.
var tallyWords = map[verdict][2]string{
	replicates:        {"replicates", "replicate"},
	doesNotReplicate:  {"does not replicate", "do not replicate"},
	unclear:           {"is unclear", "are unclear"},
	needsParticipants: {"needs participants", "need participants"},
	notTestable:       {"is not testable", "are not testable"},
}

func tally(claims []claim) string {
	counts := map[verdict]int{}
	for _, c := range claims {
		counts[c.verdict]++
	}
	var phrases []string
	for _, v := range verdicts {
		if n := counts[v]; n > 0 {
			phrases = append(phrases, fmt.Sprintf("%d %s", n, tallyWords[v][min(n, 2)-1]))
		}
	}
	return prose.List(phrases)
}
