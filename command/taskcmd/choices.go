package taskcmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/task"
)

// writeChoices has a row for each picture that could be chosen, since trials.csv has room for only two.
func (a *analysis) writeChoices() {
	columns := []string{"participant", "trial", "position", "photo", "person", "condition", "chosen", "excluded"}
	a.Folder.Table("choices.csv", columns, func(add table.AddRow) {
		for _, s := range a.results.Scored {
			if s.Phase != task.Test {
				continue
			}
			for k, shown := range s.Stimuli[a.plan.Picks.First:] {
				add(s.Participant.ID, s.Response.Trial+1, k+1, shown.Photo, shown.Person, shown.Condition, s.Choice == k+1, s.Excluded)
			}
		}
	})
}

// addPreferences says how often each picture was chosen of two, and each condition over each other.
func (a *analysis) addPreferences(trials task.Cell, output string) error {
	participants := byParticipant(trials)
	a.compareChosenConditions(participants)
	places := a.stimulusPlaces()
	means := newOwnMeans(len(a.task.Stimuli), len(participants))
	for participant, own := range participants {
		for _, s := range own {
			for k, shown := range s.Stimuli {
				means.add(places[shown.File], participant, percentIf(s.Choice == k+1))
			}
		}
	}
	return a.addFaces(faceValues{column: "percent_chosen", title: "Chosen (%)", decimals: 1, highest: 100, values: means.table()}, output)
}

// contest has each participant's percentage of choosing one condition where it met another.
type contest struct {
	chosen, over string
	percents     []float64
}

// mostContestants is the most conditions whose every pair is tested.
const mostContestants = 6

// picturesConditions lists those of the pictures, which a trial may mix.
func (a *analysis) picturesConditions() []string {
	var conditions []string
	for _, s := range a.task.Stimuli {
		if !slices.Contains(conditions, s.Condition) {
			conditions = append(conditions, s.Condition)
		}
	}
	return conditions
}

func (a *analysis) compareChosenConditions(participants []task.Cell) {
	conditions := a.picturesConditions()
	if len(conditions) > mostContestants {
		a.addPart(part{cautions: []string{fmt.Sprintf("With over %d conditions, they are not tested against each other. "+
			"The file choices.csv has every choice.", mostContestants)}})
		return
	}
	var contests []contest
	var family []stats.TTest
	for k, later := range conditions {
		for _, earlier := range conditions[:k] {
			c := contestOf(later, earlier, participants)
			if len(stats.Known(c.percents)) == 0 {
				continue
			}
			test := stats.OneSampleT(c.percents, 50, stats.TwoSided)
			test.A = fmt.Sprintf("The percentage of choosing %s over %s", c.chosen, c.over)
			test.B = "chance (50%)"
			contests = append(contests, c)
			family = append(family, test)
		}
	}
	if contests == nil {
		return
	}
	a.Folder.Table("preferences.csv", []string{"participant", "group", "condition", "over", "percent_chosen"}, func(add table.AddRow) {
		for k, own := range participants {
			for _, c := range contests {
				add(own[0].Participant.ID, own[0].Participant.Group, c.chosen, c.over, c.percents[k])
			}
		}
	})
	a.addPart(part{
		findings: job.AddTests(&a.Statistics, "percent_chosen", family...),
		methods: "Each participant's percentage of choosing one condition over another was compared with 50% by a two-sided t test, " +
			"with Holm's correction over the pairs of conditions.",
		title: "The conditions",
		lead:  "preferences",
		show:  func(section *report.Section) { showContests(section, contests) },
	})
}

func contestOf(chosen, over string, participants []task.Cell) contest {
	means := newOwnMeans(1, len(participants))
	for participant, own := range participants {
		for _, s := range own {
			winner, loser := s.Stimuli[s.Choice-1].Condition, s.Stimuli[2-s.Choice].Condition
			if winner == chosen && loser == over || winner == over && loser == chosen {
				means.add(0, participant, percentIf(winner == chosen))
			}
		}
	}
	return contest{chosen: chosen, over: over, percents: means.table()[0]}
}

// showContests has a panel for each condition that others were chosen over.
func showContests(section *report.Section, contests []contest) {
	var opponents []string
	var panels []report.Panel
	for _, c := range contests {
		if !slices.Contains(opponents, c.over) {
			opponents = append(opponents, c.over)
			panels = append(panels, barsOver(c.over, contests))
		}
	}
	section.Chart("preferences", "How often one condition was chosen over another",
		"Each dot is a participant, and error bars are 95% intervals. Chance is 50%.", inRows(panels))
}

func barsOver(opponent string, contests []contest) report.Bars {
	bars := report.Bars{XLabel: "Condition", YLabel: "Chosen (%)", Title: "Against " + opponent, Span: []float64{100}}
	set := report.BarSet{Colour: style.Blue}
	for _, c := range contests {
		if c.over != opponent {
			continue
		}
		e := estimateFrom(c.percents)
		bars.Names = append(bars.Names, c.chosen)
		set.Values = append(set.Values, e.mean)
		set.Low = append(set.Low, max(0, e.Low))
		set.High = append(set.High, min(100, e.High))
		set.Dots = append(set.Dots, c.percents)
	}
	bars.Sets = []report.BarSet{set}
	return bars
}

// addOutcomes gives the share of each class of response in each condition.
func (a *analysis) addOutcomes(trials task.Cell) {
	const mostRows = 40
	outcomes := a.plan.Outcomes
	a.Folder.Table("proportions.csv", []string{"participant", "group", "condition", "response", "count", "share"}, func(add table.AddRow) {
		for _, row := range a.finished {
			for c, cell := range row.Cells {
				for k, count := range countOutcomes(outcomes, cell) {
					add(row.Participant.ID, row.Participant.Group, a.task.Conditions[c], outcomes.Names[k], count, count/float64(len(cell)))
				}
			}
		}
	})
	if outcomes.OfPictures {
		a.writeOutcomesOfPictures(trials)
	}
	grid := report.Grid{XLabel: "Response", Columns: outcomes.Names}
	for _, condition := range a.task.Conditions[:min(mostRows, len(a.task.Conditions))] {
		own := slices.DeleteFunc(slices.Clone(trials), func(s *task.Scored) bool { return s.Condition != condition })
		grid.Rows = append(grid.Rows, report.GridRow{Label: condition, Colour: style.Blue, Shares: sharesOf(outcomes, own)})
	}
	var overall []string
	for k, share := range sharesOf(outcomes, trials) {
		overall = append(overall, fmt.Sprintf("%s%% “%s”", prose.Decimal(100*share, 1), outcomes.Names[k]))
	}
	finding := fmt.Sprintf("The %s were: %s.", prose.Count(len(trials), "response"), strings.Join(overall, ", "))
	a.addPart(part{findings: []string{finding}, title: "The responses", show: func(section *report.Section) {
		section.Chart("proportions", "The responses in each condition",
			"In per cent of the condition's trials. Each participant's own are in proportions.csv.", report.Grids(grid))
	}})
}

func (a *analysis) writeOutcomesOfPictures(trials task.Cell) {
	outcomes := a.plan.Outcomes
	byFile := map[string]task.Cell{}
	for _, s := range trials {
		byFile[s.Stimuli[0].File] = append(byFile[s.Stimuli[0].File], s)
	}
	a.Folder.Table("faces.csv", []string{"photo", "person", "condition", "response", "count", "share"}, func(add table.AddRow) {
		for _, s := range a.task.Stimuli {
			own := byFile[s.File]
			for k, count := range countOutcomes(outcomes, own) {
				add(s.Photo, s.Person, s.Condition, outcomes.Names[k], count, count/float64(len(own)))
			}
		}
	})
}

func countOutcomes(outcomes *task.Outcomes, trials task.Cell) []float64 {
	counts := make([]float64, len(outcomes.Names))
	for _, s := range trials {
		counts[outcomes.Of(s)]++
	}
	return counts
}

func sharesOf(outcomes *task.Outcomes, trials task.Cell) []float64 {
	shares := countOutcomes(outcomes, trials)
	for k := range shares {
		shares[k] /= float64(len(trials))
	}
	return shares
}
