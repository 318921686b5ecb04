package job

import (
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/stats"
)

// AddEffects puts an analysis of variance into a summary, and returns its APA sentences.
func AddEffects(summary *command.Statistics, measure string, effects []stats.Effect) []string {
	var sentences []string
	for _, e := range effects {
		sentences = append(sentences, e.APA())
		summary.Effects = append(summary.Effects, command.EffectSummary{
			Measure:           measure,
			Effect:            e.Name,
			F:                 command.Number(e.F),
			DF1:               command.Number(e.DF1),
			DF2:               command.Number(e.DF2),
			P:                 command.Number(e.P),
			Epsilon:           command.Number(e.Epsilon),
			PGG:               command.Number(e.PGG),
			PartialEtaSquared: command.Number(e.PartialEtaSquared),
			SS:                command.Number(e.SS),
			SSError:           command.Number(e.SSError),
			EpsilonHF:         command.Number(e.EpsilonHF),
			PHF:               command.Number(e.PHF),
			MauchlyW:          command.Number(e.MauchlyW),
			MauchlyChi2:       command.Number(e.MauchlyChi2),
			MauchlyP:          command.Number(e.MauchlyP),
			APA:               e.APA(),
		})
	}
	return sentences
}

// AddTests corrects t tests as one family, puts them into a summary, and returns their APA sentences.
func AddTests(summary *command.Statistics, measure string, family ...stats.TTest) []string {
	stats.Correct(family)
	var sentences []string
	for _, t := range family {
		sentence := t.APA(len(family) > 1)
		sentences = append(sentences, sentence)
		summary.Tests = append(summary.Tests, command.TestSummary{
			Measure:     measure,
			Kind:        t.Kind,
			A:           t.A,
			B:           t.B,
			Alternative: t.Alternative,
			N:           t.N,
			Difference:  command.Number(t.Difference),
			Low:         command.Number(t.Low),
			High:        command.Number(t.High),
			T:           command.Number(t.T),
			DF:          command.Number(t.DF),
			P:           command.Number(t.P),
			PHolm:       command.Number(t.PHolm),
			PBonferroni: command.Number(t.PBonferroni),
			DZ:          command.Number(t.DZ),
			DAV:         command.Number(t.DAV),
			D:           command.Number(t.D),
			G:           command.Number(t.G),
			DCells:      command.Number(t.DCells),
			APA:         sentence,
		})
	}
	return sentences
}
