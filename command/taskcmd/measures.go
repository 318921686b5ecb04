package taskcmd

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/task"
)

// measured is a measure with its values and its tests.
type measured struct {
	task.Measure
	groups    []groupValues
	sentences []string
}

// groupValues has, for each condition, the value of each of a group's participants, or NaN.
type groupValues struct {
	name        string
	byCondition [][]float64
}

// compareConditions gives a measure its analysis of variance and its comparisons.
func (a *analysis) compareConditions(measure task.Measure) {
	groups, repeated := a.gather(measure)
	m := measured{Measure: measure, groups: groups}
	if a.provisional() {
		a.measured = append(a.measured, m)
		return
	}
	if !a.plan.Between && len(a.task.Conditions)*len(groups) > 1 {
		complete, _ := repeated.Complete()
		m.sentences = a.anova(measure.Name, complete)
	}
	if a.plan.Between && len(a.task.Conditions) > 1 && len(groups) > 1 {
		m.sentences = a.anova(measure.Name, a.independent(groups...))
	}
	for _, group := range groups {
		for _, sentence := range a.testGroup(measure, group) {
			if group.name != "" {
				sentence = inGroup(group.name, sentence)
			}
			m.sentences = append(m.sentences, sentence)
		}
	}
	if a.plan.Between && len(groups) > 1 {
		m.sentences = append(m.sentences, a.compareGroups(measure, groups)...)
	}
	a.measured = append(a.measured, m)
}

// inGroup says of whom a sentence speaks. Only its own first words lose their capital, and no condition's name.
func inGroup(group, sentence string) string {
	for _, start := range []string{"The effect ", "There is "} {
		if rest, found := strings.CutPrefix(sentence, start); found {
			sentence = strings.ToLower(start) + rest
		}
	}
	return "In the group “" + group + "”, " + sentence
}

// gather takes the measure from every cell, and lists the empty ones as exclusions from the tests. It returns the values
// twice: by group, and as repeated measures.
func (a *analysis) gather(measure task.Measure) ([]groupValues, stats.Measures) {
	conditions := a.task.Conditions
	names := groupsOf(a.task)
	var groups []groupValues
	for _, name := range names {
		groups = append(groups, groupValues{name: name, byCondition: make([][]float64, len(conditions))})
	}
	repeated := stats.Measures{Within: factorsOf(a.plan.Factors, conditions)}
	grouping := stats.Grouping{Name: "group", Levels: names}
	order := cellOrder(repeated.Within, conditions)
	for _, row := range a.finished {
		g := slices.Index(names, row.Participant.Group)
		values := make([]float64, len(conditions))
		for c, cell := range row.Cells {
			values[c] = measure.Of(cell)
			groups[g].byCondition[c] = append(groups[g].byCondition[c], values[c])
			if math.IsNaN(values[c]) && a.shownTo(row.Participant, c) && !a.provisional() {
				what := fmt.Sprintf("%s in %s", measure.Title, conditions[c])
				a.exclude(row.Participant, what, "an empty cell, so the participant is not in that measure's ANOVA")
			}
		}
		grouping.Of = append(grouping.Of, g)
		repeated.Values = append(repeated.Values, pick.At(values, order))
	}
	repeated.Between = []stats.Grouping{grouping}
	return groups, repeated
}

// testGroup compares one group's conditions with each other, and perhaps with chance.
func (a *analysis) testGroup(measure task.Measure, group groupValues) []string {
	conditions := a.task.Conditions
	values := group.byCondition
	name := strings.TrimSpace(measure.Name + " " + group.name)
	var sentences []string
	if a.plan.Between && len(conditions) > 1 {
		sentences = a.anova(name, a.independent(group))
	}
	intact := task.Intact.In(a.task.Settings)
	if len(conditions) <= stats.MaxCompared || intact != "" {
		family := stats.Pairwise(conditions, slices.Index(conditions, intact), func(x, y int) stats.TTest {
			if a.plan.Between {
				return stats.IndependentT(values[x], values[y], stats.Welch, stats.TwoSided)
			}
			return stats.PairedT(values[x], values[y], stats.TwoSided)
		})
		sentences = append(sentences, job.AddTests(&a.Statistics, name, family...)...)
	}
	if measure.Symbol != "" {
		sentences = append(sentences, a.testAgainstChance(name, measure.Symbol, group)...)
	}
	return sentences
}

// testAgainstChance takes each condition on its own, since a correction would make chance easier to claim.
func (a *analysis) testAgainstChance(name, symbol string, group groupValues) []string {
	var sentences []string
	for c, condition := range a.task.Conditions {
		test := stats.OneSampleT(group.byCondition[c], 0, stats.TwoSided)
		test.A = symbol
		test.B = "chance"
		if len(a.task.Conditions) > 1 {
			test.A += " in " + condition
		}
		sentences = append(sentences, job.AddTests(&a.Statistics, name, test)...)
		a.chance = append(a.chance, task.ChanceTest{Group: group.name, Condition: condition, Test: test})
	}
	return sentences
}

func (a *analysis) compareGroups(measure task.Measure, groups []groupValues) []string {
	var family []stats.TTest
	for c, condition := range a.task.Conditions {
		tests := stats.Pairwise(groupsOf(a.task), stats.NoBaseline, func(x, y int) stats.TTest {
			return stats.IndependentT(groups[x].byCondition[c], groups[y].byCondition[c], stats.Welch, stats.TwoSided)
		})
		for _, test := range tests {
			test.A = "In " + condition + ", " + test.A
			family = append(family, test)
		}
	}
	return job.AddTests(&a.Statistics, measure.Name, family...)
}

func (a *analysis) anova(name string, m stats.Measures) []string {
	if len(m.Within) == 1 && len(m.Within[0].Levels) == 1 {
		m.Within = nil
	}
	effects, err := m.ANOVA()
	if err != nil {
		return []string{"There is no analysis of variance: " + err.Error() + "."}
	}
	return job.AddEffects(&a.Statistics, name, effects)
}

// independent gives the values of some groups where each participant has one condition.
func (a *analysis) independent(groups ...groupValues) stats.Measures {
	var m stats.Measures
	conditions := stats.Grouping{Name: "condition", Levels: a.task.Conditions}
	grouping := stats.Grouping{Name: "group"}
	for g, group := range groups {
		grouping.Levels = append(grouping.Levels, group.name)
		for c, values := range group.byCondition {
			for _, value := range values {
				m.Values = append(m.Values, []float64{value})
				conditions.Of = append(conditions.Of, c)
				grouping.Of = append(grouping.Of, g)
			}
		}
	}
	m.Between = []stats.Grouping{conditions, grouping}
	complete, _ := m.Complete()
	return complete
}

// factorsOf gives the named factors if each varies and every combination of their levels is a condition.
// Otherwise the condition is the one factor.
func factorsOf(names, conditions []string) []stats.Factor {
	single := []stats.Factor{{Name: "condition", Levels: conditions}}
	var factors []stats.Factor
	cells := 1
	for k, name := range names {
		var seen table.Levels
		for _, condition := range conditions {
			seen.Of(strings.Split(condition, task.LevelSeparator)[k])
		}
		if len(seen.Names) < 2 {
			return single
		}
		factors = append(factors, stats.Factor{Name: name, Levels: seen.Names})
		cells *= len(seen.Names)
	}
	if len(factors) == 0 || cells != len(conditions) || slices.Contains(cellOrder(factors, conditions), -1) {
		return single
	}
	return factors
}

// cellOrder gives the number of the condition in each cell of the factors, or -1.
func cellOrder(factors []stats.Factor, conditions []string) []int {
	names := factors[0].Levels
	for _, factor := range factors[1:] {
		var longer []string
		for _, name := range names {
			for _, level := range factor.Levels {
				longer = append(longer, name+task.LevelSeparator+level)
			}
		}
		names = longer
	}
	var order []int
	for _, name := range names {
		order = append(order, slices.Index(conditions, name))
	}
	return order
}
