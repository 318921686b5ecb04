package taskcmd

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/judged"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/task"
)

// mostListed is the most rows in one of the report's lists.
const mostListed = 2000

func (a *analysis) page() *report.Page {
	started := prose.Count(len(a.results.Participants), "participant")
	page := &report.Page{
		Title:    task.Title.In(a.task.Settings),
		Subtitle: fmt.Sprintf("A %s task: %d of %s finished", a.task.Kind.About().Name, len(a.finished), started),
	}
	if a.simulated {
		page.Banner = "These participants are simulated. The numbers show how the analysis will run, " +
			"and are no evidence about people; the response times are invented."
	}
	doubts := a.results.Undecided()
	page.Cautions = a.cautions(doubts)
	page.Findings = append([]string{page.Subtitle + "."}, a.findings(len(doubts) > 0)...)

	if a.pairs != nil && a.plan.Judges == task.InPiles {
		a.showPiles(page.Section("The piles"))
	}
	if len(a.measured) > 0 {
		a.showConditions(page.Section("The conditions"))
	}
	if len(doubts) > 0 {
		showDoubts(page.Section("Answers to review"), doubts)
	}
	a.showExclusions(page.Section("Exclusions and empty cells"))
	page.Section("Methods").Text("The task ran in a browser with faceband %s. We analysed the %s who finished. %s",
		command.Version, prose.Count(len(a.finished), "participant"), a.plan.Methods)
	return page
}

func (a *analysis) cautions(doubts []task.Doubt) []string {
	var cautions []string
	if len(doubts) > 0 {
		cautions = append(cautions, fmt.Sprintf("%s could not be settled, and count as wrong until you review them. "+
			"Run: faceband task review %s", prose.Count(len(doubts), "typed answer"), a.task.Dir))
	}
	if len(a.exclusions) > 0 {
		cautions = append(cautions, fmt.Sprintf("exclusions.csv lists %s.", prose.Count(len(a.exclusions), "exclusion")))
	}
	return cautions
}

func (a *analysis) findings(provisional bool) []string {
	var findings []string
	if a.pairs != nil {
		findings = append(findings, judged.Describe(a.pairs.target))
		findings = append(findings, a.pairs.sentences...)
	}
	prefix := ""
	if provisional {
		prefix = "Provisional: "
	}
	for _, m := range a.measured {
		for _, sentence := range m.sentences {
			findings = append(findings, prefix+m.Title+". "+sentence)
		}
	}
	if a.plan.Remarks != nil {
		findings = append(findings, a.plan.Remarks(a.chance)...)
	}
	return findings
}

func (a *analysis) showPiles(section *report.Section) {
	const caption = "As figure 2A of Andrews et al. (2023). Each person's photos lie together. " +
		"To compare this with the models, give the task's folder to faceband study --judgements."
	shares := a.pairs.target.Pairs
	matrix := report.NewMatrix("Share of participants", shares.Pairs, pick.At(a.pairs.people, shares.Photos))
	section.Chart("same_pile", "How often each pair was put in one pile", caption, report.Matrices(2, matrix))
}

var groupColours = []color.NRGBA{style.Blue, style.Vermilion, style.Green, style.Purple}

func (a *analysis) showConditions(section *report.Section) {
	var panels []report.Panel
	for _, m := range a.measured {
		panels = append(panels, barsOf(m, a.task.Conditions))
	}
	caption := "Error bars show one standard error."
	if a.plan.Model != "" {
		caption = "As " + a.plan.Model + ". " + caption
	}
	section.Chart("conditions", "Results by condition", caption, report.Row(panels...))

	means := section.Table("Means over participants. Each one's values are in cells.csv.",
		"Measure", "Condition", "Participants", "Mean", "SEM")
	for _, m := range a.measured {
		for _, group := range m.groups {
			for c, values := range group.byCondition {
				condition := strings.TrimSpace(a.task.Conditions[c] + " " + group.name)
				participants := prose.Number(len(stats.Known(values)))
				mean, sem := stats.MeanAndError(values)
				means.Add(m.Title, condition, participants, report.Decimal(mean, m.Decimals), report.Decimal(sem, m.Decimals))
			}
		}
	}
}

func barsOf(m measured, conditions []string) report.Bars {
	bars := report.Bars{YLabel: m.Title}
	for _, condition := range conditions {
		short := strings.TrimPrefix(condition, "remove_")
		bars.Names = append(bars.Names, strings.ReplaceAll(short, "_", " "))
	}
	for g, group := range m.groups {
		set := report.BarSet{Label: group.name, Colour: groupColours[g%len(groupColours)]}
		for _, values := range group.byCondition {
			mean, sem := stats.MeanAndError(values)
			set.Values = append(set.Values, mean)
			set.Low = append(set.Low, mean-sem)
			set.High = append(set.High, mean+sem)
		}
		bars.Sets = append(bars.Sets, set)
	}
	return bars
}

func showDoubts(section *report.Section, doubts []task.Doubt) {
	list := section.Table("They count as wrong for now.", "Person", "Typed", "Times")
	for _, d := range doubts[:min(mostListed, len(doubts))] {
		list.Add(d.Person, d.Text, prose.Number(d.Times))
	}
}

func (a *analysis) showExclusions(section *report.Section) {
	if len(a.exclusions) == 0 {
		section.Text("None.")
		return
	}
	list := section.Table(fmt.Sprintf("Up to %s of those in exclusions.csv.", prose.Number(mostListed)), "Participant", "What", "Why")
	for _, e := range a.exclusions[:min(mostListed, len(a.exclusions))] {
		list.Add(e.participant, e.what, e.reason)
	}
}
