package taskcmd

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/task"
)

// part is a piece of an analysis that only some plans ask for. Its tables are written by the time that it is made.
type part struct {
	findings []string
	cautions []string
	// methods is added to the plan's.
	methods string
	// show, if set, fills a section of that title. lead names its chart, if that may open the report.
	title, lead string
	show        func(*report.Section)
}

// addParts takes the folder in which the results will lie.
func (a *analysis) addParts(output string) error {
	trials := a.results.Included()
	if len(trials) == 0 {
		return nil
	}
	plan := a.plan
	var err error
	if plan.Scale != nil {
		err = a.addRatings(trials, output)
	}
	if plan.Continuum != nil {
		a.addCurves()
	}
	if plan.Judges == task.ByLikeness {
		a.addLikeness()
	}
	if plan.Picks != nil {
		a.writeChoices()
	}
	if plan.Picks != nil && plan.Picks.Preference {
		err = cmp.Or(err, a.addPreferences(trials, output))
	}
	if plan.Outcomes != nil {
		a.addOutcomes(trials)
	}
	if plan.Chance > 0 {
		a.addChanceTest(trials)
	}
	return err
}

func (a *analysis) addPart(p part) {
	a.parts = append(a.parts, p)
	a.plan.Methods += " " + p.methods
}

// showParts puts their findings after the page's first, and returns the charts that may lead it.
func (a *analysis) showParts(page *report.Page) (leads []string) {
	var findings []string
	for _, p := range a.parts {
		findings = append(findings, p.findings...)
		page.Cautions = append(page.Cautions, p.cautions...)
		if p.show != nil {
			p.show(page.Section(p.title))
		}
		if p.lead != "" {
			leads = append(leads, p.lead)
		}
	}
	page.Findings = slices.Insert(page.Findings, 1, findings...)
	return leads
}

// byParticipant parts trials that come participant by participant.
func byParticipant(trials task.Cell) []task.Cell {
	var cells []task.Cell
	for k, s := range trials {
		if k == 0 || s.Participant != trials[k-1].Participant {
			cells = append(cells, nil)
		}
		cells[len(cells)-1] = append(cells[len(cells)-1], s)
	}
	return cells
}

// stimulusPlaces has the place of each of the task's stimuli, by its file.
func (a *analysis) stimulusPlaces() map[string]int {
	places := map[string]int{}
	for i, s := range a.task.Stimuli {
		places[s.File] = i
	}
	return places
}

// addChanceTest takes all of a participant's trials together, since guessing gives chance only over all answers.
func (a *analysis) addChanceTest(trials task.Cell) {
	var accuracies []float64
	for _, own := range byParticipant(trials) {
		marked := slices.DeleteFunc(own, func(s *task.Scored) bool { return s.Unmarked })
		right := slices.DeleteFunc(slices.Clone(marked), func(s *task.Scored) bool { return !s.Correct })
		accuracies = append(accuracies, 100*float64(len(right))/float64(len(marked)))
	}
	test := stats.OneSampleT(accuracies, a.plan.Chance, stats.TwoSided)
	test.A = "Overall accuracy"
	test.B = "chance (" + prose.Decimal(a.plan.Chance, 1) + "%)"
	a.addPart(part{
		findings: job.AddTests(&a.Statistics, "accuracy", test),
		methods:  "Overall accuracy was compared with chance by a two-sided t test over participants.",
	})
}

func (a *analysis) addLikeness() {
	const caption = "A pair that nobody judged is blank. To compare this with the models, " +
		"give the task's folder to faceband study --judgements."
	pairs := a.pairs.target.Pairs
	var judged, judgements int
	var closest []string
	most := float32(math.Inf(-1))
	names := pick.At(a.pairs.people, pairs.Photos)
	for i, photo := range pairs.Names {
		names[i] = cmp.Or(names[i], photo)
		for j := range i {
			judges := int(a.pairs.target.Judgements.Judges[rsa.Index(len(names), i, j)])
			judged += min(1, judges)
			judgements += judges
			if pairs.At(i, j) > most {
				most = pairs.At(i, j)
				closest = []string{pairs.Names[j], photo}
			}
		}
	}
	finding := fmt.Sprintf("The file judged_pairs.csv has the similarity of %s of the %s, each from %s participants on average. "+
		"Among the most alike were %s (%s).", prose.Number(judged), prose.Count(rsa.Count(len(a.task.Stimuli)), "pair"),
		prose.Decimal(float64(judgements)/float64(judged), 1), prose.List(closest), prose.Decimal(float64(most), 2))
	a.addPart(part{findings: []string{finding}, title: "The pairs", lead: "similarity", show: func(section *report.Section) {
		matrix := report.NewMatrix(a.plan.Likeness.Title, pairs.Pairs, names)
		section.Chart("similarity", "How alike each pair was judged", caption, report.Matrices(2, matrix))
	}})
}

// inRows is a figure that goes on in a new row where panels would get too narrow.
func inRows(panels []report.Panel) report.Figure {
	figure := report.Row(panels...)
	figure.Columns = min(figure.Columns, mostPanelsInARow)
	return figure
}

// studyTable is the file that gives each picture's result to faceband study, as an attribute.
const studyTable = "for_study.csv"

// writeForStudy takes a value for each stimulus. It has no other number, since a study would try to predict that too.
func (a *analysis) writeForStudy(output, column string, values []float64) error {
	sources, err := a.task.Column("source")
	if err != nil {
		return err
	}
	dir, errDir := filepath.Abs(a.task.Dir)
	from, errFrom := filepath.Abs(output)
	if err := cmp.Or(errDir, errFrom); err != nil {
		return err
	}
	if relative, err := filepath.Rel(from, dir); err == nil { // there is no such path to another drive
		dir = relative
	}
	a.Folder.Table(studyTable, []string{"photo", "person", column, "source", history.Column}, func(add table.AddRow) {
		for i, s := range a.task.Stimuli {
			add(filepath.ToSlash(filepath.Join(dir, s.File)), s.Person, values[i], cmp.Or(sources[s.File], s.Photo), s.History.String())
		}
	})
	return nil
}

// estimate is a mean over participants, with its 95% interval.
type estimate struct {
	n        int
	mean, sd float64
	stats.Interval
}

// estimateFrom leaves out NaN. One value has no interval.
func estimateFrom(values []float64) estimate {
	n := len(stats.Known(values))
	mean, sem := stats.MeanAndError(values)
	e := estimate{n: n, mean: mean, sd: sem * math.Sqrt(float64(n)), Interval: stats.Interval{Low: math.NaN(), High: math.NaN()}}
	if n > 1 {
		e.Interval = stats.OneSampleT(values, 0, stats.TwoSided).Interval
	}
	return e
}

// ownMeans gathers each participant's mean for each of some items.
type ownMeans struct {
	sums, counts [][]float64
}

func newOwnMeans(items, participants int) ownMeans {
	var m ownMeans
	for range items {
		m.sums = append(m.sums, make([]float64, participants))
		m.counts = append(m.counts, make([]float64, participants))
	}
	return m
}

func (m ownMeans) add(item, participant int, value float64) {
	m.sums[item][participant] += value
	m.counts[item][participant]++
}

// table has a row for each item, and NaN where a participant has no value. Nothing can be added afterwards.
func (m ownMeans) table() [][]float64 {
	for item, sums := range m.sums {
		for participant := range sums {
			sums[participant] /= m.counts[item][participant]
		}
	}
	return m.sums
}

func percentIf(holds bool) float64 {
	if holds {
		return 100
	}
	return 0
}
