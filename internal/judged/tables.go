// Package judged reports people's judgements of pairs, as far as that needs no model. A study and the analysis of a task
// both start with it.
package judged

import (
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/study"
)

// Tables writes tables that have rows for each of some targets.
type Tables struct {
	Folder  *output.Folder
	Targets []*study.Target
}

// Write adds a table whose first column names the target.
func (t Tables) Write(name string, columns []string, fill func(*study.Target, table.AddRow)) {
	t.Folder.Table(name, append([]string{"target"}, columns...), func(add table.AddRow) {
		for _, target := range t.Targets {
			fill(target, func(cells ...any) { add(append([]any{target.Name}, cells...)...) })
		}
	})
}

// WritePairs writes judged_pairs.csv and noise_ceiling.csv.
func (t Tables) WritePairs(design *rsa.Design) {
	columns := []string{"photo_a", "photo_b", "pair", "participants", "similarity"}
	t.Write("judged_pairs.csv", columns, func(target *study.Target, add table.AddRow) {
		pairs := target.Pairs
		for p := range design.Places(pairs, rsa.All) {
			if judges := int(target.Judgements.Judges[p.InTarget]); judges > 0 {
				add(pairs.Names[p.A], pairs.Names[p.B], design.Kind(p.InDesign), judges, pairs.Values[p.InTarget])
			}
		}
	})
	columns = []string{"pairs", "method", "participants", "lower", "upper"}
	t.Write("noise_ceiling.csv", columns, func(target *study.Target, add table.AddRow) {
		for _, result := range target.Results {
			ceiling := result.Ceiling
			add(result.Among, "pearson", ceiling.Participants, ceiling.Lower, ceiling.Upper)
			add(result.Among, "spearman", ceiling.Participants, ceiling.SpearmanLower, ceiling.SpearmanUpper)
		}
	})
}

// WriteParticipants writes each participant's own measures.
func (t Tables) WriteParticipants(name string) {
	columns := []string{"participant", "trials", "accuracy", "hits", "false_alarms", "dprime", "auc", "piles", "mixed_piles", "kind"}
	t.Write(name, columns, func(target *study.Target, add table.AddRow) {
		for _, p := range target.Judgements.Participants {
			add(p.Name, p.Trials, p.Accuracy, p.Hits, p.FalseAlarms, p.DPrime, p.AUC, p.Piles, p.MixedPiles, string(target.Judgements.Kind))
		}
	})
}
