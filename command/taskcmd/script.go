package taskcmd

import (
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/task"
)

// The script for R, and the table in which it looks up the pictures of trials.csv.
const (
	scriptFile   = "analysis.R"
	picturesFile = "analysis_pictures.csv"
)

//go:embed analysis.R.tmpl
var scriptTemplate string

// script fills the template. Users' text enters it only through rText.
type script struct {
	PicturesFile string
	Trials       int
	Conditions   []string
	Factors      []scriptFactor
	Between      bool
	OfPairs      bool
	Measures     []scriptMeasure
	// Label is the answer whose curve is fitted, and Contestants are the conditions that are chosen over each other.
	Label       string
	Contestants []string
}

// scriptFactor has its level in each of the task's conditions. Column is its name in R.
type scriptFactor struct {
	Name, Column string
	Levels       []string
}

// scriptMeasure is a measure as R code.
type scriptMeasure struct {
	Name, Comment string
	// Rows gives the trials that count, each with a value. If it is empty, the measure has no mixed model.
	Rows string
	// Cells gives each participant's value in each condition. Model has further arguments for the mixed model.
	Cells, Model string
}

// writeScript writes none while answers await review, or where there is nothing to model, as in a sort.
func (a *analysis) writeScript() error {
	if a.provisional() {
		return nil
	}
	s := script{PicturesFile: picturesFile, Conditions: a.task.Conditions, Factors: a.scriptFactors(), Between: a.plan.Between}
	var trials task.Cell
	for _, row := range a.finished {
		trials = append(trials, slices.Concat(row.Cells...)...)
	}
	if len(trials) == 0 {
		return nil
	}
	s.Trials = len(trials)
	s.OfPairs = len(trials[0].Stimuli) == 2 && (a.plan.Picks == nil || a.plan.Picks.Preference)
	for _, measure := range a.plan.Measures {
		s.Measures = append(s.Measures, a.measureInR(measure, trials))
	}
	if a.plan.Continuum != nil {
		s.Label = a.plan.Continuum.Label
	}
	if conditions := a.picturesConditions(); a.plan.Picks != nil && a.plan.Picks.Preference && len(conditions) <= mostContestants {
		s.Contestants = conditions
	}
	if len(s.Measures) == 0 && len(s.Contestants) < 2 {
		return nil
	}
	if err := a.writePictures(); err != nil {
		return err
	}
	parsed, err := template.New(scriptFile).Funcs(template.FuncMap{"text": rText, "vector": rVector}).Parse(scriptTemplate)
	if err != nil {
		return err
	}
	return a.Folder.Write(scriptFile, func(w io.Writer) error { return parsed.Execute(w, s) })
}

func (a *analysis) writePictures() error {
	sources, err := a.task.Column("source")
	if err != nil {
		return err
	}
	a.Folder.Table(picturesFile, []string{"photo", "face", "condition", "level"}, func(add table.AddRow) {
		for _, s := range a.task.Stimuli {
			var level any
			if a.plan.Continuum != nil {
				level = a.plan.Continuum.Level(s)
			}
			add(s.Photo, cmp.Or(s.Person, sources[s.File], s.Photo), s.Condition, level)
		}
	})
	return nil
}

var plainName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// takenNames are R's own words, and the columns that the script uses.
var takenNames = strings.Fields(`if else repeat while function for in next break
	participant group face value signal level photo photo_b response answer correct rt_ms untimed first chosen pair`)

func (a *analysis) scriptFactors() []scriptFactor {
	factors := factorsOf(a.plan.Factors, a.task.Conditions)
	var all []scriptFactor
	for k, factor := range factors {
		f := scriptFactor{Name: factor.Name, Column: factor.Name}
		if !plainName.MatchString(f.Name) || slices.Contains(takenNames, f.Name) {
			f.Column = fmt.Sprint("Factor", k+1)
		}
		for _, condition := range a.task.Conditions {
			if len(factors) > 1 {
				f.Levels = append(f.Levels, strings.Split(condition, task.LevelSeparator)[k])
			}
		}
		all = append(all, f)
	}
	return all
}

const dPrimeInR = `cells_of(dprime, function(cell) {
  z <- function(yes) if (length(yes) > 0) qnorm((sum(yes) + 0.5) / (length(yes) + 1)) else NA
  z(cell$value[cell$signal == "present"]) - z(cell$value[cell$signal == "absent"])
})`

// measureInR computes a measure from trials.csv again. One that is no mean over trials is taken from cells.csv.
func (a *analysis) measureInR(measure task.Measure, trials task.Cell) scriptMeasure {
	name := measure.Name
	mean := func(comment, rows, value string) scriptMeasure {
		return scriptMeasure{
			Name:    name,
			Comment: comment,
			Rows:    fmt.Sprintf("transform(%s, value = %s)", rows, value),
			Cells:   fmt.Sprintf("cells_of(%s)", name),
		}
	}
	percent := func(comment, rows, value string) scriptMeasure {
		m := mean(comment, rows, value)
		m.Cells = fmt.Sprintf("cells_of(%s, function(cell) 100 * mean(cell$value, na.rm = TRUE))", name)
		m.Model = `, "logit"`
		return m
	}
	switch name {
	case "accuracy":
		return percent("Accuracy, in the trials that have a right answer.", "trials", "correct")
	case "hit_rate", "named":
		return percent("Accuracy for the famous.", `subset(trials, answer == "familiar")`, "correct")
	case "false_alarm_rate":
		return percent("Errors for the foils.", `subset(trials, answer == "unfamiliar")`, "1 - correct")
	case "percent_hits":
		return percent("Accuracy where the target is there.", `subset(trials, answer != "absent")`, "correct")
	case "percent_rejections":
		return percent("Accuracy where the target is absent.", `subset(trials, answer == "absent")`, "correct")
	case "percent_right_same":
		return percent("Accuracy where the tops are the same.", `subset(trials, answer == "same")`, "correct")
	case "percent_right_different":
		return percent("Accuracy where the tops differ.", `subset(trials, answer == "different")`, "correct")
	case "rt_same_ms":
		return mean("The time of correct answers to the same tops.",
			`subset(trials, correct == 1 & untimed == "" & answer == "same")`, "rt_ms")
	case "percent_second_label":
		return percent("Answers with the second label.", "trials", "as.numeric(response == "+rText(a.plan.Outcomes.Names[1])+")")
	case "rating":
		return mean("The ratings.", "trials", "as.numeric(response)")
	case "rt_ms":
		counted := `correct == 1 & untimed == ""`
		if slices.ContainsFunc(trials, func(s *task.Scored) bool { return s.Foil }) {
			counted += ` & answer == "familiar"`
		}
		return mean("The time of correct answers in undisturbed trials, apart from any foils.", "subset(trials, "+counted+")", "rt_ms")
	case "dprime":
		yes := rText(wordForYes(trials))
		m := mean("d', with the log-linear correction. In the probit model, d' is the difference between the levels of `signal`,\n"+
			"# and an interaction with `signal` is an effect on d'. The other effects are on the criterion.", "trials",
			fmt.Sprintf(`as.numeric(response == %s), signal = factor(answer == %[1]s, c(TRUE, FALSE), c("present", "absent"))`, yes))
		m.Cells = dPrimeInR
		m.Model = `, "probit", "signal"`
		return m
	}
	return scriptMeasure{
		Name:    name,
		Comment: "The values that faceband has put in cells.csv.",
		Cells:   fmt.Sprintf(`transform(with_factors(read_text("cells.csv")), value = as.numeric(%s))`, name),
	}
}

// wordForYes is how trials.csv spells that answer. It is empty if the answer is never right, and there is then no d′.
func wordForYes(trials task.Cell) string {
	for _, s := range trials {
		if s.Right == task.Yes {
			return s.Answer
		}
	}
	return ""
}

// rText is a string in R. It is in ASCII, and so means the same in every locale, and on one line.
func rText(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case r < ' ' || r > '~':
			fmt.Fprintf(&quoted, `\U{%x}`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}

// rVector is a vector of strings in R, with a line for each if they are long.
func rVector(texts []string) string {
	const longestLine = 100
	var quoted []string
	for _, text := range texts {
		quoted = append(quoted, rText(text))
	}
	if line := strings.Join(quoted, ", "); len(line) <= longestLine {
		return "c(" + line + ")"
	}
	return "c(\n  " + strings.Join(quoted, ",\n  ") + "\n)"
}
