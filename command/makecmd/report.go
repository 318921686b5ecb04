package makecmd

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
)

// writeReport links the pictures and embeds none, so that thousands cost little time.
func (m *maker) writeReport(ctx context.Context) error {
	page := &report.Page{Title: "Stimuli", Subtitle: "faceband " + m.Command, Cautions: job.PhotoCautions(m.photos)}
	pictures := page.Section("The pictures")
	for _, finding := range m.Findings {
		if strings.Contains(finding, "\n") {
			pictures.Lines(finding)
		} else {
			page.Findings = append(page.Findings, finding)
		}
	}
	for _, note := range m.Notes {
		pictures.Text("%s", note)
	}
	m.showPictures(page, pictures)
	m.addMethods(page.Section("Methods"))
	if !m.drawsItsOwn() {
		job.AddPhotoSection(page, m.photos, nil, nil)
	}
	m.Show(report.FileName)
	return page.Write(ctx, m.Pool, m.Folder)
}

// condition is the pictures that share a label.
type condition struct {
	label string
	rows  []*row
}

// conditions are in the order of the table.
func (m *maker) conditions() (conditions []condition) {
	places := map[string]int{}
	for k := range m.rows {
		label := m.rows[k].cells[conditionColumn]
		if _, seen := places[label]; !seen {
			places[label] = len(conditions)
			conditions = append(conditions, condition{label: label})
		}
		c := &conditions[places[label]]
		c.rows = append(c.rows, &m.rows[k])
	}
	return conditions
}

func (m *maker) showPictures(page *report.Page, section *report.Section) {
	earlier := m.earlierNoteColumns()
	noted := 0
	for _, c := range m.conditions() {
		section.Heading(fmt.Sprintf("%s (%s)", cmp.Or(c.label, "No condition"), prose.Count(len(c.rows), "picture")))
		var files []report.File
		for _, r := range c.rows {
			file := report.File{Name: r.file, Size: r.look.canvas}
			if r.face.Known() {
				file.Caption = fmt.Sprintf("Face %.0f × %.0f", r.face.Width, r.face.Height)
			}
			notes := []string{r.cell("note", m.photos.Photos[r.from].Note())}
			for _, column := range earlier {
				notes = append(notes, r.cell(column, m.photos.Cell(r.from, column)))
			}
			if strings.Join(notes[1:], "") != "" {
				noted++
			}
			file.Warning = strings.Join(slices.Compact(slices.DeleteFunc(notes, func(note string) bool { return note == "" })), "; ")
			files = append(files, file)
		}
		section.Files(files)
	}
	if noted > 0 {
		page.Cautions = append(page.Cautions, fmt.Sprintf("A note that came with the input stands under %s.", prose.Count(noted, "picture")))
	}
}

var earlierNote = regexp.MustCompile(`(?i)^(input_)+note$`)

// earlierNoteColumns are those that carry the flags of earlier commands along a chain.
func (m *maker) earlierNoteColumns() []string {
	return slices.DeleteFunc(slices.Clone(m.photos.Columns), func(column string) bool { return !earlierNote.MatchString(column) })
}
