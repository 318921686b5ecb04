package replicatecmd

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/study"
)

// page lays the report out: the verdicts first, then each paper figure by figure, and the methods last.
func (r *replication) page() *report.Page {
	page := &report.Page{
		Title:    "What replicates in these photos?",
		Subtitle: prose.Count(len(r.photos.Usable()), "photo"),
		Findings: r.findings(),
		Cautions: r.cautions(),
	}
	if people := len(r.named()); people > 0 {
		page.Subtitle += " of " + prose.Count(people, "person")
	}
	page.Lead = r.leadChart()
	r.addOverview(page.Section("The verdicts"))
	for _, p := range r.papers {
		section := page.Section(p.citation)
		section.Text("%s", p.summary)
		for _, t := range p.topics {
			t.addTo(section)
		}
	}
	r.addExperiments(page.Section("The experiments"))
	rule := page.Section("The rule")
	for _, paragraph := range ruleText() {
		rule.Text("%s", paragraph)
	}
	r.addMethods(page.Section("What was run"))
	job.AddPhotoSection(page, r.photos, nil, nil)
	return page
}

// leadChart is nil unless a paper's main chart was drawn.
func (r *replication) leadChart() *report.Picture {
	for _, p := range r.papers {
		if chart := p.mainChart.load(); chart != nil {
			return chart
		}
	}
	return nil
}

func (r *replication) experimentsWhere(chosen func(*experiment) bool) []string {
	var folders []string
	for _, e := range r.experiments {
		if chosen(e) {
			folders = append(folders, e.folder)
		}
	}
	return folders
}

func (r *replication) cautions() []string {
	var cautions []string
	if r.groupsCaution != "" {
		cautions = append(cautions, r.groupsCaution)
	}
	if r.fewPeople {
		cautions = append(cautions, fmt.Sprintf("Fewer than %d people have repeated photos, so the verdicts on identity hold for "+
			"these people only.", study.ManyPeople))
	}
	if foreign := r.experimentsWhere(func(e *experiment) bool { return e.foreign }); len(foreign) > 0 {
		cautions = append(cautions, fmt.Sprintf("Made from other photos or names than this run has, and left as they are: %s. "+
			"To have one made anew, move it out of the folder.", prose.List(foreign)))
	}
	for _, a := range r.analyses {
		if a.refusal != nil {
			cautions = append(cautions, a.blocked.reason)
		}
	}
	return append(cautions, job.PhotoCautions(r.photos)...)
}

// addOverview lists the claims that have evidence, and counts the rest.
func (r *replication) addOverview(section *report.Section) {
	for _, p := range r.papers {
		section.Heading(p.citation)
		untested := slices.DeleteFunc(p.claims(), claim.hasEvidence)
		if len(untested) < len(p.claims()) {
			p.addVerdicts(section)
		}
		if len(untested) > 0 {
			section.Text("Of the claims without evidence, %s. Each stands below, with the reason.", tally(untested))
		}
	}
}

func (p paper) addVerdicts(section *report.Section) {
	table := section.Table("", "In the paper", "Claim", "Verdict")
	table.Whole = true
	for _, t := range p.topics {
		for _, c := range t.claims {
			if c.hasEvidence() {
				table.Add(t.figure, c.text, string(c.verdict))
			}
		}
	}
}

func (t topic) addTo(section *report.Section) {
	section.Heading(t.figure + ": " + t.title)
	if t.text != "" {
		section.Text("%s", t.text)
	}
	for _, p := range t.pictures {
		p.addTo(section)
	}
	if len(t.claims) == 0 {
		return
	}
	table := section.Table("", "Claim", "The paper", "Here", "Verdict")
	table.Whole = true
	for _, c := range t.claims {
		published := c.published
		if !strings.HasPrefix(published, "d′") {
			published = prose.Capital(published)
		}
		table.Add(c.text, published, c.here, string(c.verdict))
	}
}

func (p picture) addTo(section *report.Section) {
	if figure := p.load(); figure != nil {
		section.Blocks = append(section.Blocks, report.Block{Figure: figure})
	}
}

// load is nil unless the figure's analysis drew it. A chart has an SVG file, and a sheet of faces only a PNG.
func (p picture) load() *report.Picture {
	file, kind := "figures/"+p.name+".svg", "image/svg+xml"
	isChart := p.from.has(file)
	if !isChart {
		file, kind = "figures/"+p.name+".png", "image/png"
	}
	if !p.from.has(file) {
		return nil
	}
	data, err := os.ReadFile(p.from.path(file))
	p.from.unreadable = errors.Join(p.from.unreadable, err)
	return &report.Picture{
		Title:   p.title,
		Caption: fmt.Sprintf("%s File: %s/%s", p.caption, p.from.folder, file),
		Source:  report.DataURL(kind, data),
		Chart:   isChart,
	}
}

func (r *replication) addExperiments(section *report.Section) {
	section.Text("Each is a folder for faceband task serve. Put your own consent and debrief into its task.toml first. " +
		"When people have taken part, run the same command into the same folder: it reads their responses, and never changes " +
		"or replaces an experiment. Simulated observers are never counted.")
	table := section.Table("", "Folder", "Contents", "Whom to recruit", "Finished")
	for _, e := range r.experiments {
		if e.contents == "" {
			table.Add(e.folder, "None. "+e.results.blocked.reason, "", "")
		} else {
			table.Add(e.folder, e.contents, e.who, prose.Number(e.finished))
		}
	}
}

func (r *replication) addMethods(section *report.Section) {
	section.Text("We used faceband %s (seed %d). Where a command was given only some of the photos, the people were drawn by the seed. "+
		"Of each, it took the photos that face the camera most, and flagged ones last. Each folder has its command's own tables, "+
		"a photos.csv that names its photos, and a run.json with its options; an analysis has a report with its methods too.",
		command.Version, r.Seed)
	table := section.Table("", "Folder", "Command", "Input")
	for _, a := range r.analyses {
		if a.blocked == nil {
			table.Add(a.folder, "faceband "+a.summary.Command, a.input)
		}
	}
	section.Heading("References")
	for _, p := range r.papers {
		section.Text("%s", p.reference)
	}
}
