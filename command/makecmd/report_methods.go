package makecmd

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/photo"
)

// addMethods writes a paragraph for a paper, on the whole chain that made the pictures and on how they came out.
func (m *maker) addMethods(section *report.Section) {
	var rows []*row
	var histories []history.History
	for k := range m.rows {
		rows = append(rows, &m.rows[k])
		histories = append(histories, m.rows[k].history)
	}
	methods := history.Describe(histories)
	opening := fmt.Sprintf("We made %s%s with faceband %s.", prose.Count(len(rows), "picture"), fromOriginals(histories), command.Version)
	section.Text("%s %s %s%s", opening, methods.Text, describeLooks(rows), describeFaces(rows))
	if slices.ContainsFunc(histories, history.History.IsSketchy) {
		section.Text("Check this paragraph against the commands that you ran. Their first steps were recorded " +
			"without all their settings, and perhaps out of order, as they are by version 0.1.0.")
	}
	if methods.Unworded != nil {
		section.Text("The paragraph leaves out some of the column history: %s.", prose.List(methods.Unworded))
	}
	m.addSizes(section)
	section.References(methods.References)
}

// fromOriginals counts the photos that the pictures show. It is empty where they cannot be counted, or are fictional.
func fromOriginals(histories []history.History) string {
	originals := map[string]bool{}
	for _, h := range histories {
		if h.Unlisted > 0 || h.Originals == nil || h.Has(history.People) || h.IsSketchy() {
			return ""
		}
		for _, id := range h.Originals {
			originals[id] = true
		}
	}
	return " from " + prose.Count(len(originals), "photo")
}

// look is what a paper says of a saved picture.
type look struct {
	canvas image.Point
	colour bool
	// background is in words, and empty for a picture without a mask.
	background string
}

// lookOf takes a picture as it is saved, and the colour that its mask was filled with, if any.
func lookOf(saved *photo.Image, background string) look {
	l := look{canvas: saved.Bounds().Size(), colour: saved.Channels > 1}
	switch levels, _ := parseColour(background); {
	case len(levels) == 1:
		l.background = fmt.Sprintf("a background of grey level %d", levels[0])
	case len(levels) == 3:
		l.background = fmt.Sprintf("a background of RGB (%d, %d, %d)", levels[0], levels[1], levels[2])
	case slices.Contains(saved.Alpha, 0):
		l.background = "a transparent background"
	}
	return l
}

func describeLooks(rows []*row) string {
	var widths, heights []float64
	var kinds, backgrounds []string
	for _, r := range rows {
		widths = append(widths, float64(r.look.canvas.X))
		heights = append(heights, float64(r.look.canvas.Y))
		kind := "greyscale"
		if r.look.colour {
			kind = "colour"
		}
		kinds = append(kinds, kind)
		backgrounds = append(backgrounds, r.look.background)
	}
	slices.Sort(kinds)
	slices.Sort(backgrounds)
	text := fmt.Sprintf("The finished pictures were in %s, %s pixels wide and %s high",
		prose.Either(slices.Compact(kinds)), span(widths), span(heights))
	if backgrounds[0] != "" {
		text += ", on " + prose.Either(slices.Compact(backgrounds))
	}
	return text + "."
}

func span(pixels []float64) string {
	ends := []string{prose.Decimal(slices.Min(pixels), 0), prose.Decimal(slices.Max(pixels), 0)}
	return strings.Join(slices.Compact(ends), " to ")
}

// faceSizes lists those that are known.
func faceSizes(rows []*row) (widths, heights []float64) {
	for _, r := range rows {
		if r.face.Known() {
			widths = append(widths, r.face.Width)
			heights = append(heights, r.face.Height)
		}
	}
	return widths, heights
}

func describeFaces(rows []*row) string {
	widths, heights := faceSizes(rows)
	if widths == nil {
		return ""
	}
	subject := "the faces were on average"
	if len(widths) == 1 {
		subject = "the face was"
	}
	if len(widths) < len(rows) {
		subject = fmt.Sprintf("in the %s with an unbroken outline, %s", prose.Count(len(widths), "picture"), subject)
	}
	return fmt.Sprintf(" Measured from the chin to the top of the forehead and without the ears, %s %.0f pixels wide%s and %.0f high%s.",
		subject, stat.Mean(widths, nil), spread(widths), stat.Mean(heights, nil), spread(heights))
}

func spread(pixels []float64) string {
	if len(pixels) < 2 {
		return ""
	}
	return fmt.Sprintf(" (SD %.1f)", stat.StdDev(pixels, nil))
}

// addSizes lets a reader see whether the size of the face gives a condition away.
func (m *maker) addSizes(section *report.Section) {
	var measured [][]string
	for _, c := range m.conditions() {
		if widths, heights := faceSizes(c.rows); widths != nil {
			width := prose.Decimal(stat.Mean(widths, nil), 1) + spread(widths)
			height := prose.Decimal(stat.Mean(heights, nil), 1) + spread(heights)
			measured = append(measured, []string{c.label, prose.Number(len(widths)), width, height})
		}
	}
	if len(measured) > 1 {
		section.Table("The faces' mean size in pixels.", "Condition", "Pictures", "Width", "Height").Rows = measured
	}
}
