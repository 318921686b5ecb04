package studycmd

import (
	"github.com/faceband/faceband/internal/judged"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/judgement"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/study"
)

// judgementSection shows one source of judgements. The names of its figures start with a stem.
func (r *results) judgementSection(section *report.Section, t *study.Target, stem string) {
	section.Text("%s", judged.Describe(t))
	if len(t.Results) == 0 {
		return
	}
	set := t.Judgements
	allPairs := t.Results[len(t.Results)-1]
	overAQuarterJudged := 4*allPairs.Present > len(set.Judges)
	if overAQuarterJudged {
		r.addJudgedMatrix(section, set, stem+"_matrix")
	}

	sweepFigure, layerFigure := "As figure 2B and C", "As figure 4C and D"
	if set.Kind == judgement.Matching {
		sweepFigure, layerFigure = "As figure 6", "As figure 7B"
	}
	r.addSweepChart(section, t, stem+"_sweep", sweepFigure)
	if r.network != nil {
		if set.Kind == judgement.Matching {
			r.addTrialChart(section, t, stem+"_trials")
		}
		r.addLayerChart(section, t, stem+"_layers", layerFigure)
	}
	for _, network := range r.rsa.Targets {
		if network.TrialsOf == set {
			r.addSweepChart(section, network, stem+"_network_sweep", "On the pairs that people judged, as figure 7C")
		}
	}

	r.addBestTable(section, t)
	if ceiling := allPairs.Ceiling; ceiling.Participants > 0 {
		section.Text("The noise ceiling is how well the other participants (lower) or all of them (upper) predict one participant. "+
			"It bounds the participants' mean r, not the r with their average. Over all pairs, by Spearman's correlation, it is %s to %s.",
			report.Decimal(ceiling.SpearmanLower, 3), report.Decimal(ceiling.SpearmanUpper, 3))
	}
}

// judgedValues says what a pair's value is, in each kind of judgement.
var judgedValues = map[judgement.Kind]string{
	judgement.Sort:      "Share who put the pair in one pile",
	judgement.Matching:  `Share who said "same"`,
	judgement.Rating:    "Mean rating, as similarity",
	judgement.OddOneOut: "Share of trials in which the third photo was chosen",
	judgement.Trait:     "Minus the mean difference between the two ratings",
}

func (r *results) addJudgedMatrix(section *report.Section, set *judgement.Set, name string) {
	matrix := report.NewMatrix(judgedValues[set.Kind], set.Mean.Pairs, pick.At(r.photos.People, set.Mean.Photos))
	caption := "As figure 2A of Andrews et al. (2023). Lighter is more alike, and white was not judged."
	section.Chart(name, "What people judged", caption, report.Matrices(2, matrix))
}

func (r *results) addLayerChart(section *report.Section, t *study.Target, name, paperFigure string) {
	network := curve{model: study.NetworkModel, line: report.Series{Label: "Network", Colour: style.Green}}
	figure := r.correlationFigure(t, report.Lines{Names: r.network.layerNames()}, network)
	section.Chart(name, "The network's layers against "+r.targetName(t), correlationCaption(t, paperFigure), figure)
}

// addTrialChart shows each layer's mean similarity, for each kind of trial.
func (r *results) addTrialChart(section *report.Section, t *study.Target, name string) {
	panel := report.Lines{YLabel: "Similarity (Fisher z)", Names: r.network.layerNames()}
	unpooled := t.Results[:max(1, len(t.Results)-1)]
	for _, c := range unpooled {
		line := report.Series{Label: pairsTitle(c.Among), Colour: style.Green, Dots: true}
		if c.Among == rsa.Between {
			line.Colour = style.Purple
			line.Dashes = report.Dashed
		}
		for k, p := range r.rsa.Predictors {
			if p.Model != study.NetworkModel {
				continue
			}
			mean, sd := c.Rows[k].X()
			line.Values = append(line.Values, mean)
			line.Low = append(line.Low, mean-sd)
			line.High = append(line.High, mean+sd)
		}
		panel.Series = append(panel.Series, line)
	}
	caption := "After figure 7A of Andrews et al. (2023): the mean over pairs, shaded by one standard deviation."
	section.Chart(name, "How alike the trials' pairs are in each layer", caption, report.Row(panel))
}
