package statscmd

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/internal/where"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/stats"
)

// DPrimeOptions are the options of DPrime. It takes either a table with a row for each trial, or Counts.
type DPrimeOptions struct {
	StatsTable `table.required:"false" table.help:"a table with a row for each trial" within.help:"the columns of conditions" within.main:"false" between.name:"-" value.name:"-" columns.name:"-"`
	Signal     string `unit:"COLUMN=VALUE" main:"true" help:"the trials with a signal"`
	Yes        string `unit:"COLUMN=VALUE" main:"true" help:"the response that says there is one"`
	// Counts are the hits, misses, false alarms and correct rejections.
	Counts [4]int `each:"hits,misses,false-alarms,correct-rejections" unit:"N" range:"[0, inf)" excludes:"table" help:"their number, in place of a table"`
}

// DPrime gives d′ = z(hits) − z(false alarms), with the log-linear correction.
var DPrime = command.New(command.About{
	Name:  "stats dprime",
	Short: "Sensitivity from counts or from trials",
	Examples: []string{
		"--hits 18 --misses 2 --false-alarms 5 --correct-rejections 15",
		"trials.csv --signal answer=old --yes response=old --subject participant --within condition",
	},
}, dPrime)

func dPrime(_ context.Context, o *DPrimeOptions) (command.Summary, error) {
	s := command.Summary{Notes: []string{"d′ is z(hits) − z(false alarms), with the log-linear correction."}}
	add := o.addTrials
	if o.Path == "" {
		add = o.addCounts
	}
	err := add(&s)
	return s, err
}

func (o *DPrimeOptions) addCounts(s *command.Summary) error {
	outcomes := stats.Outcomes{Hits: o.Counts[0], Misses: o.Counts[1], FalseAlarms: o.Counts[2], CorrectRejections: o.Counts[3]}
	d := block{outcomes: outcomes}.summary()
	if math.IsNaN(float64(d.DPrime)) {
		return option.Usagef("give a table of trials, or {hits}, {misses}, {false-alarms} and {correct-rejections}, " +
			"with trials of both kinds")
	}
	s.DPrimes = []command.DPrimeSummary{d}
	if d.AtLeast != nil {
		s.Findings = []string{fmt.Sprintf("Sensitivity was at ceiling: with no error, d′ was at least %s (95%% interval; corrected d′ = %s).",
			prose.Decimal(float64(*d.AtLeast), 2), prose.Decimal(float64(d.DPrime), 2))}
		return nil
	}
	s.Findings = []string{fmt.Sprintf("Sensitivity was d′ = %s, with a criterion of c = %s.",
		prose.Decimal(float64(d.DPrime), 2), prose.Decimal(float64(d.Criterion), 2))}
	return nil
}

func (o *DPrimeOptions) addTrials(s *command.Summary) error {
	blocks, unanswered, err := o.countTrials()
	if err != nil {
		return err
	}
	if unanswered > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("Left out for an empty cell: %s.", prose.Count(unanswered, "row")))
	}
	for _, b := range blocks {
		d := b.summary()
		label := strings.TrimSpace(d.Subject + " " + d.Condition)
		s.DPrimes = append(s.DPrimes, d)
		line := fmt.Sprintf("  %-30s d′ = %5.2f   c = %5.2f", label, d.DPrime, d.Criterion)
		if d.AtLeast != nil {
			line += fmt.Sprintf("   at ceiling (at least %.2f)", *d.AtLeast)
		}
		s.Findings = append(s.Findings, line)
	}
	if o.Subject != "" {
		s.Findings = append(s.Findings, job.AddTests(&s.Statistics, "dprime", testAgainstChance(s.DPrimes)...)...)
	}
	return nil
}

// testAgainstChance compares the subjects' d′ in each condition with zero.
func testAgainstChance(all []command.DPrimeSummary) []stats.TTest {
	var conditions table.Levels
	var names []string
	var samples [][]float64
	for _, d := range all {
		k := conditions.Of(d.Condition)
		if k == len(samples) {
			names = append(names, strings.TrimSuffix("d′ in "+d.Condition, " in "))
			samples = append(samples, nil)
		}
		samples[k] = append(samples[k], float64(d.DPrime))
	}
	return oneSampleTests(names, samples, 0, stats.TwoSided)
}

// block is one subject's trials of one condition.
type block struct {
	subject   string
	condition string
	outcomes  stats.Outcomes
}

func (b block) summary() command.DPrimeSummary {
	sensitivity, criterion := b.outcomes.Sensitivity()
	var atLeast *command.Number
	if b.outcomes.AtCeiling() {
		atLeast = new(command.Number(b.outcomes.CeilingBound()))
	}
	return command.DPrimeSummary{
		Subject:           b.subject,
		Condition:         b.condition,
		Hits:              b.outcomes.Hits,
		Misses:            b.outcomes.Misses,
		FalseAlarms:       b.outcomes.FalseAlarms,
		CorrectRejections: b.outcomes.CorrectRejections,
		DPrime:            command.Number(sensitivity),
		Criterion:         command.Number(criterion),
		AtLeast:           atLeast,
	}
}

// countTrials returns the blocks in the order in which they come, and the number of rows that lack a signal or a response.
func (o *DPrimeOptions) countTrials() (blocks []block, unanswered int, err error) {
	signal, errSignal := where.Parse(o.Signal)
	yes, errYes := where.Parse(o.Yes)
	if errSignal != nil || errYes != nil || signal.Column == "" || yes.Column == "" {
		return nil, 0, option.Usagef("give {signal} and {yes} as COLUMN=VALUE, as in {signal answer=old} {yes response=old}")
	}
	t, places, err := o.open(append([]string{signal.Column, yes.Column, o.Subject}, o.Within...)...)
	if err != nil {
		return nil, 0, err
	}
	signals := newDichotomy(t, places[signal.Column], signal.Value)
	responses := newDichotomy(t, places[yes.Column], yes.Value)
	conditionsAt := placesOf(places, o.Within)

	var labels table.Levels
	for _, row := range t.Rows {
		if signals.isMissing(row) || responses.isMissing(row) {
			unanswered++
			continue
		}
		isSignal, err := signals.holds(row)
		if err != nil {
			return nil, 0, err
		}
		saidYes, err := responses.holds(row)
		if err != nil {
			return nil, 0, err
		}
		b := block{condition: strings.Join(pick.At(row.Cells, conditionsAt), "+")}
		if o.Subject != "" {
			b.subject = row.Cells[places[o.Subject]]
		}
		k := labels.Of(b.subject + "\n" + b.condition)
		if k == len(blocks) {
			blocks = append(blocks, b)
		}
		blocks[k].outcomes.Add(isSignal, saidYes)
	}
	return blocks, unanswered, nil
}

// dichotomy is a column that has a wanted value and one other. A third would be counted as "no" without anyone knowing.
type dichotomy struct {
	table *table.Table
	at    int
	// values has the wanted one first.
	values table.Levels
}

func newDichotomy(t *table.Table, at int, wanted string) *dichotomy {
	d := &dichotomy{table: t, at: at}
	d.values.Of(wanted)
	return d
}

func (d *dichotomy) isMissing(row table.Row) bool { return table.Missing(row.Cells[d.at]) }

// holds reports whether a row has the wanted value.
func (d *dichotomy) holds(row table.Row) (bool, error) {
	value := d.values.Of(row.Cells[d.at])
	if value > 1 {
		wanted, others := d.values.Names[0], d.values.Names[1:]
		const format = "%s has the values %s, but takes %q and one other; choose rows with {where}"
		return false, d.table.Errorf(row, "%w", option.Errorf(format, d.table.Columns[d.at], prose.List(others), wanted))
	}
	return value == 0, nil
}
