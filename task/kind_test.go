package task_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/task"
)

func TestMain(m *testing.M) {
	task.Kinds = append(task.Kinds, rating{})
	testcli.Main(m)
}

// rating is a whole kind that nothing outside this file knows. It shows a face twice, and then takes a number, or words.
type rating struct{}

var (
	scaleTop = task.Setting[int]{Key: "scale_top", Comment: "The highest rating.", Default: 7, Rule: task.Between(2, 9, "")}
	inWords  = task.Setting[bool]{Key: "in_words"}
)

func (rating) About() task.About {
	own := []task.AnySetting{task.Instructions.WithDefault("Rate each face.\n"), scaleTop, inWords}
	return task.About{Name: "rating", Settings: append(own, task.Display...)}
}

func (rating) Build(ctx context.Context, b *task.Builder) error { return b.CopyAll(ctx) }
func (rating) Load(*task.Task) error                            { return nil }
func (rating) Lists(*task.Task) int                             { return 1 }
func (rating) Export(*task.Task) task.Export                    { return task.Export{Rounds: 1, PicturesPerRow: 1} }

func (rating) Plan(t *task.Task, seat task.Seat) []task.Trial {
	var plan []task.Trial
	for _, s := range t.Stimuli {
		plan = append(plan, task.Trial{Phase: task.Test, Stimuli: []task.Stimulus{s}, Condition: s.Condition})
	}
	return seat.Shuffled(plan)
}

func (rating) Script(t *task.Task, trial task.Trial) task.Script {
	glimpse := task.Screen{Pictures: []int{0}, MS: 50}
	script := task.Script{
		Screens: append([]task.Screen{glimpse}, t.AfterCross(trial, task.ExposureMS.In(t.Settings))...),
		Reply:   task.Reply{By: task.ByNumber, Question: "How kind?", Lowest: 1, Highest: scaleTop.In(t.Settings)},
	}
	if inWords.In(t.Settings) {
		script.Reply = task.Reply{By: task.ByText, Question: "How kind?"}
	}
	return script
}

func (rating) Simulate(sitting *task.Sitting, plan []task.Trial) []task.Decision {
	decisions := make([]task.Decision, len(plan))
	for k := range decisions {
		decisions[k].Number = float64(1 + sitting.Random.IntN(scaleTop.In(sitting.Task.Settings)))
	}
	return decisions
}

func (rating) Score(_ *task.Task, responses []task.Scored, _ *task.Names) []task.Scored {
	for i, s := range responses {
		responses[i].Said = fmt.Sprint(s.Number)
	}
	return responses
}

func (rating) Analysis(*task.Task) task.Analysis {
	return task.Analysis{
		Measures: []task.Measure{{Name: "rating", Title: "Rating", Decimals: 1, Of: meanRating}},
		Columns:  []task.Column{{Name: "mean", Of: func(cell task.Cell) any { return meanRating(cell) }}},
		Methods:  "Each rated every face.",
	}
}

func meanRating(cell task.Cell) float64 {
	sum := 0.0
	for _, s := range cell {
		sum += s.Number
	}
	return sum / float64(len(cell))
}

func newRating(t *testing.T) testcli.Result {
	return testcli.Run(t, 0, "task", "new", "rating", testfaces.Folder(t, 0, 3, 1)).Says("3 trials")
}

func TestANewKindIsPlannedStoredScoredAndExported(t *testing.T) {
	t.Parallel()
	made := newRating(t)
	if !strings.Contains(made.File(task.SettingsFile), "# The highest rating.\nscale_top = 7\n") {
		t.Errorf("got %s", made.File(task.SettingsFile))
	}
	store := testenv.Must(testenv.Must(task.Open(made.Dir))(t).BeginStore(task.ResponsesFile))(t)
	defer store.Close()
	token := strings.Repeat("a", 32)
	testenv.Must(store.Start(task.Arrival{Token: token}, time.Now()))(t)
	for _, wrong := range []task.Response{{}, {Number: 8}, {Number: 1.5}, {Number: 1, Choice: 1}, {Number: 1, Text: "a"}} {
		_, err := store.Respond(token, time.Now(), wrong)
		testenv.Fails(t, err, "malformed")
	}
	for trial, number := range []float64{1, 4, 7} {
		testenv.Must(store.Respond(token, time.Now(), task.Response{Trial: trial, Number: number}))(t)
	}

	results := testcli.Run(t, 0, "task", "analyse", made.Dir).Says("1 of 1 participant finished the rating task.")
	if results.Row("cells.csv")["mean"] != "4" || results.Row("trials.csv", "trial=3")["response"] != "7" {
		t.Errorf("got %s", results.File("trials.csv"))
	}
	testcli.Ask(t, 0, "task", "simulate", made.Dir, "--observer", "shape", "--participants", "3")
	testcli.Run(t, 0, "task", "analyse", made.Dir, "--simulated").Says("3 of 3")
	testcli.Run(t, 0, "task", "export", made.Dir, "--for", "psychopy").Row("key.csv", "person=p2")
}

func TestANewKindIsPlayedByThePage(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ setting, keys, column, want string }{
		{"in_words = false", "6", "response", "6"},
		{"in_words = true", "very\r", "typed", "very"},
	} {
		made := newRating(t)
		quick := strings.NewReplacer("in_words = false", c.setting, "fixation_ms = 500", "fixation_ms = 50")
		testenv.Write(t, made.Dir, task.SettingsFile, quick.Replace(made.File(task.SettingsFile)))
		links, _ := testcli.Serve(t, "task", "serve", made.Dir, "--listen", "127.0.0.1:0")
		b := testbrowser.Open(t, links["participants"], testbrowser.Laptop)
		b.Press("I agree")
		b.Press("Start")
		for range 3 {
			b.Wait(`document.querySelector("[data-screen=stimulus] .stage:not(.answered)")?.classList.toggle("answered")`)
			b.Shot("rating-" + c.column)
			b.Do(chromedp.KeyEvent(c.keys))
		}
		b.Reads("Thank you")
		if got := testcli.Run(t, 0, "task", "analyse", made.Dir).Table("trials.csv", c.column+"="+c.want); len(got) != 3 {
			t.Errorf("got %v", got)
		}
	}
}

func TestANewSettingLocksOnlyATaskThatUsesIt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testenv.Must(0, os.CopyFS(dir, os.DirFS(filepath.Join("..", "testdata", "format1", "task"))))(t)
	stored := testcli.In(t, dir).File(task.SettingsFile)
	testenv.Write(t, dir, task.SettingsFile, stored+"in_words = false\n")
	testenv.Must(testenv.Must(task.Open(dir))(t).Results(task.ResponsesFile))(t)
	testenv.Write(t, dir, task.SettingsFile, stored+"in_words = true\n")
	_, err := testenv.Must(task.Open(dir))(t).Results(task.ResponsesFile)
	testenv.Fails(t, err, "in_words in task.toml")
}
