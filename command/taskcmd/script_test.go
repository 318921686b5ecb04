package taskcmd_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/task"
)

// scriptDriver runs the script of each folder in one R, which is slow to start, and writes from_r.csv there.
// To save time, a model is fitted only if it is named in the file fit.txt.
const scriptDriver = `
for (dir in commandArgs(TRUE)) {
  setwd(dir)
  code <- readLines("analysis.R")
  model <- sub("^models[$]([a-z_]+) <- .*", "\\1", code)
  run <- new.env()
  eval(parse(text = code[model == code | model %in% readLines("fit.txt")]), run)
  rows <- data.frame(measure = character(), test = character(), statistic = numeric(), p = numeric())
  add <- function(...) rows <<- rbind(rows, data.frame(...))
  for (name in names(run$tests)) {
    r <- run$tests[[name]]
    if (inherits(r, "htest")) add(measure = "percent_chosen", test = "t", statistic = r$statistic, p = r$p.value)
    if (!inherits(r, "afex_aov")) next
    add(measure = name, test = rownames(r$anova_table), statistic = r$anova_table$F, p = r$anova_table$"Pr(>F)")
  }
  for (fit in run$models) {
    if (inherits(fit, "try-error")) stop(fit)
    if (inherits(fit, "mixed")) fit <- fit$full_model
    add(measure = "model", test = paste(sort(names(ranef(fit))), collapse = " "), statistic = nobs(fit), p = NA)
  }
  write.csv(rows, "from_r.csv", row.names = FALSE)
}`

// oddNames would be code in R or in a spreadsheet, or lose their meaning, if they were not kept as text.
var oddNames = []string{`=größe\"); stop("ran`, "007"}

// scriptCase is a task's results, and what R must make of them.
type scriptCase struct {
	results testcli.Result
	// effects counts those of all ANOVAs. The model of the measure fit has the random terms.
	effects     int
	fit, random string
}

// guessing gives the right answer in most trials, and sometimes loses focus.
func guessing(choices int) responder {
	return func(_ int, trial task.Trial, random *rand.Rand) task.Response {
		r := task.Response{Choice: 1 + random.IntN(choices), RT: 400 + 500*random.Float64(), LostFocus: random.IntN(8) == 0}
		if trial.Right != 0 && random.IntN(2) == 0 {
			r.Choice = trial.Right
		}
		return r
	}
}

func scriptCases(t *testing.T) map[string]scriptCase {
	t.Helper()
	answered := func(participants int, rule responder, arguments ...string) testcli.Result {
		folder := newTask(t, arguments...)
		answerAs(t, folder, participants, rule)
		return analyse(t, folder)
	}
	cell := func(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }
	crossed := numberedPhotos(t, 24, "person;my `size`;light", func(i int) string {
		return fmt.Sprintf("p%d;%s;%s", i/4, cell(oddNames[i%2]), []string{"dim", "bright"}[i/2%2])
	})
	versions := numberedPhotos(t, 24, "person;condition;familiar", func(i int) string {
		return fmt.Sprintf("p%d;%s;%d", i/2, cell(oddNames[i%2]), 1-i/16)
	})
	twoEach := numberedPhotos(t, 24, "person;condition", func(i int) string { return fmt.Sprintf("p%d;c%d", i/4, i%2) })
	steps := numberedPhotos(t, 10, "person;amount;condition", func(i int) string { return fmt.Sprintf("p%d;%d;c%d", i%3, i/2, i%2) })
	lineUps := testcli.Run(t, 0, "make", "blur", testfaces.Folder(t, 0, 8, 2), "--sigma", "0,1").Dir
	pairs := "photo_a,photo_b,condition\n"
	for i := range 20 {
		pairs += fmt.Sprintf("%d.png,%d.png,c%d\n", i, []int{i ^ 1, i + 4}[i%2], i/2%2)
	}
	rating := func(who int, trial task.Trial, random *rand.Rand) task.Response {
		return task.Response{Number: float64(1 + who%2 + numberOf(trial.Stimuli[0])%3 + random.IntN(4))}
	}
	curve := func(_ int, trial task.Trial, random *rand.Rand) task.Response {
		return secondIf(float64(numberOf(trial.Stimuli[0])/2)+random.NormFloat64() > 2)
	}
	return map[string]scriptCase{
		"rate": {
			results: answered(6, rating, "rate", crossed, "--question", "How kind?", "--by", "my `size`,light"),
			effects: 3, fit: "rating",
			random: "face face:Factor1 face:Factor1:light face:light participant participant:Factor1 participant:Factor1:light participant:light",
		},
		"naming": {results: answered(8, guessing(2), "naming", versions, "--no-typing"), effects: 5},
		"match":  {results: answered(5, guessing(2), "match", twoEach, "--list", testenv.Write(t, t.TempDir(), "pairs.csv", pairs)), effects: 3},
		"lineup": {results: answered(6, guessing(3), "choose", lineUps, "--by", "condition", "--lineup", "2", "--absent"), effects: 3},
		"labels": {
			results: answered(5, guessing(2), "categorise", twoEach, "--labels", "Zoë,=ö1"),
			effects: 1, fit: "percent_second_label", random: "face face:condition participant participant:condition",
		},
		"curve": {
			results: answered(4, curve, "categorise", steps, "--labels", "a,b", "--along", "amount", "--by", "condition", "--repetitions", "6"),
			effects: 1, fit: "curve",
		},
		"preference": {
			results: answered(6, guessing(2), "choose", versions, "--question", "Which?", "--paired-by", "person"),
			effects: 1, random: "face participant",
		},
		"typed":  {results: analyse(t, reviewedNaming(t)), effects: 4},
		"oldnew": {results: analyse(t, storedTask(t, "task-oldnew")), effects: 3},
	}
}

func sortedFactors(effect string) string {
	factors := strings.Split(strings.ReplaceAll(effect, "my `size`", "Factor1"), ":")
	slices.Sort(factors)
	return strings.Join(factors, ":")
}

func TestTheScriptRepeatsOurTestsInR(t *testing.T) {
	t.Parallel()
	rscript, err := exec.LookPath("Rscript")
	if err != nil {
		testenv.Missing(t, "R with afex")
	}
	cases := scriptCases(t)
	arguments := []string{testenv.Write(t, t.TempDir(), "driver.R", scriptDriver)}
	for _, c := range cases {
		testenv.Write(t, c.results.Dir, "fit.txt", c.fit+"\n")
		arguments = append(arguments, c.results.Dir)
	}
	command := exec.CommandContext(t.Context(), rscript, arguments...)
	command.Env = append(os.Environ(), "LC_ALL=C")
	output, err := command.CombinedOutput()
	if strings.Contains(string(output), "no package called") {
		testenv.Missing(t, "R with afex")
	}
	if err != nil || strings.Contains(string(output), "Error in") {
		t.Fatalf("%v\n%s", err, output)
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { c.check(t) })
	}
}

func (c scriptCase) check(t *testing.T) {
	t.Helper()
	results := testcli.In(t, c.results.Dir)
	effects := 0
	for _, want := range results.Table("from_r.csv") {
		if want["measure"] == "model" {
			continue
		}
		effects++
		ours := results.Table("statistics.csv", "measure="+want["measure"])
		at := slices.IndexFunc(ours, func(row testcli.Record) bool {
			return want["test"] == "t" || sortedFactors(row["test"]) == sortedFactors(want["test"])
		})
		if at < 0 {
			t.Fatalf("we have no %v", want)
		}
		statistic := want.Number("statistic")
		testenv.Near(t, fmt.Sprint(want), ours[at].Number("statistic"), statistic, 1e-5*(1+math.Abs(statistic)))
		testenv.Near(t, fmt.Sprint("p of ", want), ours[at].Number("p_corrected"), want.Number("p"), 1e-5)
	}
	if effects != c.effects {
		t.Errorf("R tested %d effects, want %d", effects, c.effects)
	}
	if c.random != "" {
		model := results.Row("from_r.csv", "measure=model", "test="+c.random)
		testenv.Near(t, "the model's trials", model.Number("statistic"), float64(len(results.Table("trials.csv", "analysed=1"))), 0)
	}
}

func TestASortHasNoScript(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat(analyse(t, storedTask(t, "task-sort")).Path("analysis.R")); err == nil {
		t.Error("there is a script")
	}
}

// The answer is from afex 1.2.1.
func TestConditionsBetweenParticipantsAreCrossedWithTheirGroups(t *testing.T) {
	t.Parallel()
	row := analyse(t, storedTask(t, "task-oldnew")).Row("statistics.csv", "measure=dprime", "test=condition:group", "df2=8")
	testenv.Near(t, "p", row.Number("p"), 0.437851622, 1e-6)
}
