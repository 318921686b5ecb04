package studycmd

import (
	"fmt"

	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/scored"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/study"
)

// page lays the report out: the finding first, the methods last.
func (r *results) page() *report.Page {
	page := &report.Page{
		Title:    "What carries identity in these photos?",
		Subtitle: prose.Count(len(r.photos.Names), "photo"),
		Findings: r.findings(),
		Cautions: r.cautions(),
	}
	if r.design.People > 0 {
		page.Subtitle += " of " + prose.Count(r.design.People, "person")
	}
	if r.fictional {
		page.Banner = "These people are fictional. They were drawn at random from the built-in face space " +
			"to show what a study looks like, so the numbers are no evidence about real faces."
	}
	if r.space != nil {
		r.sweepSection(page.Section("The sweep"))
		r.bandSection(page.Section("The bands"))
	}
	if r.ranSpace {
		r.similaritySection(page.Section("Similarity"))
	}
	if r.network != nil {
		r.networkSection(page.Section("The network"))
	}
	r.addTargetSections(page)
	if len(r.predictions) > 0 {
		r.attributeSection(page.Section("What else the bands carry"))
	}
	if r.ranSpace {
		scored.AddComponentSection(page, r.photos.Space)
		r.rebuiltSection(page.Section("A face with bands removed"))
	}
	job.AddPhotoSection(page, r.collection, r.worstFits, r.flaggedFits)
	r.methodsSection(page.Section("Methods"))
	return page
}

const (
	// alpha is the level of every test that the report calls significant.
	alpha = 0.05

	sensitivityLabel = "Sensitivity to identity (d′)"
	removedLabel     = "Early components removed"
	thesePeopleOnly  = ", for these people only"
)

// intervalLabel says what the intervals speak of.
func (r *results) intervalLabel() string {
	if r.judge.General {
		return "95% interval"
	}
	return "95% interval" + thesePeopleOnly
}

func twoDecimals(x float64) string { return report.Decimal(x, 2) }

func withInterval(value float64, i stats.Interval) string {
	return fmt.Sprintf("%s [%s, %s]", twoDecimals(value), twoDecimals(i.Low), twoDecimals(i.High))
}

// dPrime writes an estimate with its interval.
func dPrime(e study.Estimate) string { return withInterval(e.DPrime, e.Interval) }

// estimateSeries is a line of d', shaded by its intervals.
func estimateSeries(estimates []study.Estimate) report.Series {
	var line report.Series
	for _, e := range estimates {
		line.Values = append(line.Values, e.DPrime)
		line.Low = append(line.Low, e.Low)
		line.High = append(line.High, e.High)
	}
	return line
}
