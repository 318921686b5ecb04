package studycmd

import (
	"math"

	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/scored"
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
	if r.carried != nil {
		r.carriedSection(page.Section("What each component carries"))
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
	page.LeadWith("sweep", "layers", "judgements1_sweep", "judgements1_layers", "carries", "similarity")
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

// dPrime writes an estimate with its interval.
func dPrime(e study.Estimate) string {
	if math.IsNaN(e.Low) && !e.AtCeiling() {
		return twoDecimals(e.DPrime) + " (no interval)"
	}
	return report.Sensitivity(e.DPrime, e.Low, e.High, e.AtCeiling())
}

// bareDPrime writes a d′ without an interval.
func bareDPrime(value float64, atCeiling bool) string {
	if atCeiling {
		return "at ceiling"
	}
	return twoDecimals(value)
}

// estimateSeries is a line of d', shaded by its intervals.
func estimateSeries(estimates []study.Estimate) report.Series {
	var line report.Series
	for _, e := range estimates {
		line.Values = append(line.Values, e.DPrime)
		line.Low = append(line.Low, e.Low)
		line.High = append(line.High, e.High)
		line.AtCeiling = append(line.AtCeiling, e.AtCeiling())
	}
	return line
}
