package report

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/work"
)

// written writes a page, and returns a function that reads its files.
func written(t *testing.T, page *Page) func(name string) []byte {
	t.Helper()
	dir := t.TempDir()
	folder := testenv.Must(output.Begin(dir, "test"))(t)
	defer folder.Close()
	testenv.Must(0, page.Write(t.Context(), work.Pool{}, folder))(t)
	testenv.Must(0, folder.Commit(output.Record{}))(t)
	return func(name string) []byte { return testenv.Must(os.ReadFile(filepath.Join(dir, name)))(t) }
}

// lettering returns the texts of an SVG file, which must be well formed.
func lettering(t *testing.T, svg []byte) string {
	t.Helper()
	var texts strings.Builder
	decoder := xml.NewDecoder(bytes.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts.String()
		}
		if text, ok := testenv.Must(token, err)(t).(xml.CharData); ok {
			texts.Write(text)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	t.Parallel()
	const name = `"><q>&%s`
	page := &Page{Title: name, Subtitle: name, Banner: name, Findings: []string{name}, Cautions: []string{name}}
	section := page.Section(name)
	section.Heading(name)
	section.Text("%s", name)
	section.Table(name, name).Add(name)
	section.Sheet("sheet", name, name, func() Sheet { return Sheet{{{Image: photo.Filled(40, 40, 0), Labels: []string{name}}}} })
	section.Chart("chart", name, name, Row(Bars{Names: []string{name + "\x00"}, Sets: []BarSet{{Values: []float64{1}}}}))
	page.ListSkipped([]string{name})
	file := written(t, page)

	html := string(file(FileName))
	if strings.Contains(html, "<q>") {
		t.Error("the name became markup")
	}
	// The title and the section's title stand twice, and so does the title of each of the two pictures.
	if got := strings.Count(html, "&#34;&gt;&lt;q&gt;&amp;%s"); got != 20 {
		t.Errorf("the name is there %d times, want 20", got)
	}
	if !strings.Contains(lettering(t, file("figures/chart.svg")), name) {
		t.Error("the chart lost the name")
	}
}

func TestAChartIsSavedInThreeFormats(t *testing.T) {
	t.Parallel()
	gap := math.NaN()
	line := Series{Label: "d′", Colour: style.Blue, Values: []float64{1, gap, 2, 3}}
	line.Low, line.High = []float64{0, gap, 1, 2}, []float64{2, gap, 3, 4}
	bars := BarSet{Colour: style.Green, Values: []float64{-1, gap}, Marks: []string{"*", ""}}
	bars.Low, bars.High = []float64{-2, gap}, []float64{0, gap}
	page := &Page{}
	page.Section("").Chart("all", "", "", Row(
		Lines{Series: []Series{line}, Levels: []Level{{Value: gap}}},
		Bars{Names: []string{"intact", "blurred"}, Sets: []BarSet{bars}},
		NewMatrix("pairs", rsa.Pairs{Values: []float32{0.25}}, []string{"Zoë", "Al"})))
	file := written(t, page)

	svg := file("figures/all.svg")
	for _, text := range []string{"d′", "blurred", "*", "Zoë", "0.25"} {
		if !strings.Contains(lettering(t, svg), text) {
			t.Errorf("the SVG lacks %q", text)
		}
	}
	if bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("image/jpg")) {
		t.Error("the SVG draws a missing value, or mislabels its pictures")
	}
	size := testenv.Must(png.DecodeConfig(bytes.NewReader(file("figures/all.png"))))(t)
	testenv.Near(t, "the width of 190 mm at 300 dpi", float64(size.Width), 190/25.4*300, 1)
	testenv.Near(t, "the height of 68 mm at 300 dpi", float64(size.Height), 68/25.4*300, 1)
	if pdf := file("figures/all.pdf"); !bytes.HasPrefix(pdf, []byte("%PDF")) || !bytes.Contains(pdf, []byte("D:19700101")) {
		t.Error("the PDF is none, or has the date of the run")
	}
	if !bytes.Contains(file(FileName), []byte(`src="data:image/svg`)) {
		t.Error("the page does not hold the chart")
	}
}

func TestWorkAlongsideIsDoneWithThePage(t *testing.T) {
	t.Parallel()
	calls := 0
	page := &Page{}
	page.Alongside(func() { calls++ })
	written(t, page)
	if calls != 1 {
		t.Errorf("it ran %d times", calls)
	}
}

func TestALongListOfSkippedInputIsCounted(t *testing.T) {
	t.Parallel()
	page := &Page{}
	page.ListSkipped(nil)
	if page.Sections != nil || page.Cautions != nil {
		t.Error("nothing skipped is mentioned")
	}
	page.ListSkipped(make([]string, 1003))
	rows := page.Sections[0].Blocks[0].Table.Rows
	if len(rows) != 1001 || fmt.Sprint(rows[1000]) != "[And 3 more.]" || len(page.Cautions) != 1 {
		t.Errorf("got %d rows, ending with %v", len(rows), rows[len(rows)-1])
	}
}

func TestTheLeadStandsOnceBetweenTheSecondFindingAndTheThird(t *testing.T) {
	t.Parallel()
	page := &Page{Findings: []string{"First.", "Second.", "Third."}}
	line := Series{Values: []float64{1, 5}, Low: []float64{0, 2}, High: []float64{2, math.Inf(1)}, AtCeiling: []bool{false, true}}
	page.Section("Emptied").Chart("lead", "", "Its caption.", Row(Lines{Series: []Series{line}}))
	page.LeadWith("absent", "lead")
	file := written(t, page)

	above, below, _ := strings.Cut(string(file(FileName)), "Its caption.")
	if !strings.Contains(above, "Second.") || !strings.Contains(below, "Third.") {
		t.Error("the chart is in the wrong place")
	}
	if strings.Contains(below, "Its caption.") || len(page.Sections) > 0 {
		t.Error("the chart's section stays")
	}
	if svg := file("figures/lead.svg"); bytes.Contains(svg, []byte("Inf")) || !strings.Contains(lettering(t, svg), "At ceiling") {
		t.Error("the chart does not show the ceiling as one")
	}
}
