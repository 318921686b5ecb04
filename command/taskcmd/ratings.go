package taskcmd

import (
	"slices"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/task"
)

// addRatings gives each picture's mean, and how well the raters agree about pictures or pairs.
func (a *analysis) addRatings(trials task.Cell, output string) error {
	scale := a.plan.Scale
	places := a.stimulusPlaces()
	noun := "picture"
	items := len(a.task.Stimuli)
	itemOf := func(s *task.Scored) int { return places[s.Stimuli[0].File] }
	if scale.OfPairs {
		noun = "pair"
		items = rsa.Count(items)
		itemOf = func(s *task.Scored) int {
			return rsa.Index(len(a.task.Stimuli), places[s.Stimuli[0].File], places[s.Stimuli[1].File])
		}
	}
	raters := byParticipant(trials)
	means := newOwnMeans(items, len(raters))
	for rater, own := range raters {
		for _, s := range own {
			means.add(itemOf(s), rater, s.Number)
		}
	}
	ratings := means.table()
	if !scale.OfPairs {
		faces := faceValues{
			column:   "rating",
			title:    "Mean rating",
			decimals: 2,
			lowest:   float64(scale.Lowest),
			highest:  float64(scale.Highest),
			values:   ratings,
		}
		if err := a.addFaces(faces, output); err != nil {
			return err
		}
	}
	agreement := a.agreement(ratings, noun)
	agreement.cautions = append(agreement.cautions, unvaryingRaters(raters)...)
	a.addPart(agreement)
	return nil
}

// agreement writes reliability.csv. The noun says what is rated.
func (a *analysis) agreement(ratings [][]float64, noun string) part {
	r, err := stats.NewReliability(ratings)
	if err != nil {
		return part{findings: []string{"The raters' agreement cannot be measured: " + err.Error() + "."}}
	}
	all := r.All()
	columns := []string{"coefficient", "value", "low", "high", "f", "df1", "df2", "p", "targets", "raters", "k", "apa"}
	a.Folder.Table("reliability.csv", columns, func(add table.AddRow) {
		for _, c := range all {
			add(c.Name, c.Value, c.Low, c.High, c.F, c.DF1, c.DF2, c.P, r.Targets, r.Raters, r.K, c.APA())
		}
	})
	p := part{findings: []string{r.APA(noun)}, title: "The raters' agreement", show: func(section *report.Section) {
		list := section.Table("Model 2 counts it as error that some raters are more generous than others, and model 3 does not. "+
			"Model 1 is for targets that each have raters of their own.", "Coefficient", "Value", "95% interval")
		for _, c := range all {
			list.Add(c.Name, stats.Coefficient(c.Value), stats.Coefficient(c.Low)+" to "+stats.Coefficient(c.High))
		}
	}}
	if r.Missing > 0 {
		p.methods = stats.IncompleteRatings(noun)
	}
	return p
}

// unvaryingRaters names those who may not have looked.
func unvaryingRaters(raters []task.Cell) []string {
	var ids []string
	for _, own := range raters {
		if len(own) > 2 && !slices.ContainsFunc(own, func(s *task.Scored) bool { return s.Number != own[0].Number }) {
			ids = append(ids, own[0].Participant.ID)
		}
	}
	if ids == nil {
		return nil
	}
	return []string{"These participants gave the same rating in every trial, and are in the results: " + prose.List(ids) + "."}
}
