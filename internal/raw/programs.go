package raw

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/table"
)

// Program is what wrote a table. It is empty if that is not known, as for a table that someone typed.
type Program string

// The programs whose files are known by their columns.
const (
	Faceband  Program = "faceband"
	Gorilla   Program = "Gorilla"
	JSPsych   Program = "jsPsych"
	Meadows   Program = "Meadows"
	PsychoPy  Program = "PsychoPy"
	Qualtrics Program = "Qualtrics"
)

// IsLog reports whether the program also writes rows for screens that are no trials.
func (p Program) IsLog() bool { return p == Gorilla || p == JSPsych || p == PsychoPy }

func newSheet(t *table.Table) *Sheet {
	s := &Sheet{Table: t, Program: programOf(t.Columns)}
	s.dropQualtricsHeaders()
	s.Rows = slices.DeleteFunc(s.Rows, func(row table.Row) bool { return row.Cells[0] == "END OF FILE" }) // as Gorilla's end
	s.unpack()
	return s
}

func programOf(columns []string) Program {
	has := func(names ...string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return FindLike(columns, name) < 0 })
	}
	switch {
	case has("participant", "phase", "excluded", "untimed"):
		return Faceband
	case has("trial_type", "trial_index"):
		return JSPsych
	case has("Event Index"), has("Participant Private ID"), has("Zone Type"):
		return Gorilla
	case has("expName"), has("psychopyVersion"), has("frameRate"):
		return PsychoPy
	case has("ResponseId"):
		return Qualtrics
	case slices.Equal(columns, meadowsColumns):
		return Meadows
	}
	return ""
}

// dropQualtricsHeaders takes away the rows of questions and of import ids. An Excel export has only the first,
// which is known by having no response's id.
func (s *Sheet) dropQualtricsHeaders() {
	isImportID := func(cell string) bool { return strings.HasPrefix(cell, "{") && strings.Contains(cell, "ImportId") }
	extra := 0
	for r, row := range s.Rows[:min(2, len(s.Rows))] {
		if slices.ContainsFunc(row.Cells, isImportID) {
			extra = r + 1
		}
	}
	if extra == 0 && s.Program == Qualtrics && len(s.Rows) > 1 {
		at := FindLike(s.Columns, "ResponseId")
		isID := func(row table.Row) bool { return strings.HasPrefix(row.Cells[at], "R_") }
		if !isID(s.Rows[0]) && isID(s.Rows[1]) {
			extra = 1
		}
	}
	if extra > 0 {
		s.Program = Qualtrics
		s.Questions = s.Rows[0].Cells
		s.Rows = s.Rows[extra:]
	}
}

// oneItem is how PsychoPy and jsPsych write a single key or number.
var oneItem = regexp.MustCompile(`^\[\s*['"]?([^,]*?|,)['"]?\s*\]$`)

// unpack takes single values out of their lists, and gives the answers in a jsPsych survey columns such as response.age.
func (s *Sheet) unpack() {
	width := len(s.Columns)
	for r := range s.Rows {
		for at := range width {
			cell := s.Rows[r].Cells[at]
			switch {
			case s.Program == JSPsych && (cell == "null" || cell == "undefined"):
				s.Rows[r].Cells[at] = ""
			case strings.HasPrefix(cell, "["):
				s.Rows[r].Cells[at] = oneItem.ReplaceAllString(cell, "$1")
			case strings.HasPrefix(cell, "{") && strings.HasPrefix(table.Key(s.Columns[at]), "response"):
				s.unpackAnswers(r, at)
			}
		}
	}
}

func (s *Sheet) unpackAnswers(row, at int) {
	const mostColumns = 2000
	var answers map[string]json.RawMessage
	if json.Unmarshal([]byte(s.Rows[row].Cells[at]), &answers) != nil {
		return
	}
	width := len(s.Columns) + len(answers)
	if width > mostColumns || width*len(s.Rows) > table.MaxCells {
		return
	}
	for _, question := range slices.Sorted(maps.Keys(answers)) {
		answer := strings.TrimSpace(table.JSONCell(answers[question]))
		s.Set(row, s.Columns[at]+"."+question, answer)
		if len(answers) == 1 {
			s.Rows[row].Cells[at] = answer
		}
	}
}

// rule says which rows are no trials, by their cell in one column.
type rule struct {
	column  string
	isOther func(cell string) bool
	// reason follows "Left out 3 rows". If it is empty, the column and its values are named.
	reason string
}

func among(values ...string) func(string) bool {
	return func(cell string) bool { return slices.Contains(values, strings.ToLower(cell)) }
}

func not(holds func(string) bool) func(string) bool {
	return func(cell string) bool { return !holds(cell) }
}

func isFilled(cell string) bool { return !table.Missing(cell) }

func isYes(cell string) bool {
	yes, _ := table.ParseFlag(cell)
	return yes
}

func isNo(cell string) bool { return isFilled(cell) && !isYes(cell) }

// isResponseZone takes a slider's last value, and none on the way there.
func isResponseZone(zone string) bool {
	if strings.HasPrefix(zone, "response_slider_") {
		return strings.EqualFold(zone, "response_slider_endValue")
	}
	return strings.HasPrefix(zone, "response")
}

// practiceLoop counts the trials of a PsychoPy loop that is called practice, prac_trials or the like.
var practiceLoop = regexp.MustCompile(`(?i)prac[^.]*\.thisN$`)

// practiceRules leave out such loops, whose trials fill the same columns as the real ones.
func (s *Sheet) practiceRules() []rule {
	var found []rule
	for _, column := range s.Columns {
		if s.Program == PsychoPy && practiceLoop.MatchString(column) {
			found = append(found, rule{column: column, isOther: isFilled, reason: "of practice, which have a value of " + column})
		}
	}
	return found
}

var rules = map[Program][]rule{
	// These two are all that task analyse asks of a trial, whatever other phases and reasons there are.
	Faceband: {
		{column: "phase", isOther: not(among("test"))},
		{column: "excluded", isOther: isFilled, reason: "that task analyse excluded"},
	},
	Gorilla: {
		{column: "Zone Type", isOther: not(isResponseZone)},
		{column: "Response Type", isOther: not(among("response"))},
		{column: "Timed Out", isOther: isYes, reason: "that timed out"},
	},
	JSPsych: {
		{column: "trial_type", isOther: among("preload", "instructions", "fullscreen", "browser-check", "call-function", "external-html")},
	},
	Meadows: {
		{column: "status", isOther: not(among("finished", "")), reason: "of arrangements that were not finished"},
	},
	Qualtrics: {
		{column: "DistributionChannel", isOther: among("preview", "test")},
	},
}

// timedRules leave the trials of faceband's whose times task analyse averages.
var timedRules = []rule{
	{column: "correct", isOther: isNo, reason: "with a wrong response, as task analyse does for times"},
	{column: "verdict", isOther: among("unsettled"), reason: "with an answer that awaits review"},
	{column: "answer", isOther: among("unfamiliar"), reason: "of foils, as task analyse does for times"},
	{column: "untimed", isOther: isFilled, reason: "that could not be timed"},
}
