package taskcmd_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

func importInto(t *testing.T, task testcli.Folder, code int, files ...string) testcli.Result {
	t.Helper()
	return testcli.Ask(t, code, append([]string{"task", "import", task.Dir}, files...)...)
}

func TestOnJATOSASessionSurvivesMishapsAndEndsWithItsRedirect(t *testing.T) {
	t.Parallel()
	const trials, reloaded, disconnected, unacknowledged, reopened = 6, 1, 2, 3, 5
	recruiter := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprint(w, "Welcome back, ", r.URL.Query().Get("id"))
	}))
	t.Cleanup(recruiter.Close)
	task := newTask(t, "match", testfaces.Folder(t, 0, 3, 4))
	longDebrief := `debrief = """Bye ` + strings.Repeat(". ", 2000) // the page stays for as long as that takes to read
	edit(t, task, "fixation_ms = 20", `redirect = "`+recruiter.URL+`/?id={participant}"`, longDebrief, `title = "<b>Faces</b>"`)
	jatos := hostOnJATOS(t, task)
	link := jatos.link + "?Participant=Zo%C3%AB%261"

	other := testbrowser.Visit(t, jatos.link, testbrowser.Laptop)
	other.Reads("lacks your participant id")
	b := testbrowser.Visit(t, link, testbrowser.Laptop)
	b.Press("I agree")
	b.Press("Start")
	other.Do(chromedp.Navigate(link))
	other.Reads("in another browser")
	for trial := range trials {
		awaitScreen(b, "stimulus")
		if given := strings.Count(jatos.plainText(), `"response"`); given < trial {
			t.Errorf("JATOS has %d responses at trial %d", given, trial)
		}
		switch trial {
		case reloaded:
			b.Do(chromedp.Reload())
			b.Press("Start")
		case reopened:
			b.Do(chromedp.Navigate(link))
			b.Press("Start")
		}
		jatos.with(func() {
			jatos.noConnection = trial == disconnected
			jatos.noReceipts = trial == unacknowledged
		})
		answer(b, []string{"f", "j"}[trial%2])
		if trial == disconnected || trial == unacknowledged {
			b.Reads("connection was lost")
			jatos.with(func() { jatos.noConnection, jatos.noReceipts = false, false })
		}
		awaitNextTrial(b)
	}
	awaitScreen(b, "debrief")
	b.Do(chromedp.Reload())
	b.Press("Continue")
	b.Reads("Welcome back, Zoë&1")
	other.Do(chromedp.Navigate(link))
	other.Reads("has already finished")
	jatos.with(func() {
		if !jatos.runs[3].ended || len(jatos.batch) != 1 || strings.Contains(fmt.Sprintf("%s", jatos.batch), "Zoë") {
			t.Errorf("the last run is %+v, and the batch session %s", jatos.runs[3], jatos.batch)
		}
	})

	importInto(t, task, 0, jatos.archive()).Says("Added 6 responses", "1 of 1")
	for k, row := range analyse(t, task).Table("trials.csv", "participant=Zoë&1") {
		if row["response"] != []string{"same", "different"}[k%2] || (row["repeated"] == "1") != (k == reloaded || k == reopened) {
			t.Errorf("got %v", row)
		}
	}
}

func TestOnJATOSListsAreBalancedWhenAllStartTogetherAndWritesFail(t *testing.T) {
	t.Parallel()
	const participants = 5
	task := newTask(t, "oldnew", testfaces.Folder(t, 0, 4, 1), "--targets", "2", "--conditions", "intact,scrambled", "--groups", "a,b")
	edit(t, task, "fixation_ms = 20", "study_ms = 50")
	jatos := hostOnJATOS(t, task)
	jatos.with(func() {
		jatos.together = participants
		jatos.refusedWrites = 2
		jatos.unacknowledgedWrites = 1
	})
	var tabs []testbrowser.Tab
	for _, group := range "aaaab" {
		b := testbrowser.Visit(t, jatos.link+"?group="+string(group), testbrowser.Laptop)
		b.Press("I agree")
		tabs = append(tabs, b)
	}
	for _, b := range tabs {
		awaitScreen(b, "instructions")
	}
	b := tabs[0]
	b.Press("Start")
	await(b, "document.body.innerText.includes('just saw')")
	b.Press("Start")
	for range 4 {
		answer(b, "f")
	}
	awaitScreen(b, "debrief")
	jatos.with(func() {
		if len(jatos.batch) != participants || !jatos.runs[0].ended || jatos.runs[1].ended {
			t.Errorf("the first run is %+v, and the batch session %s", jatos.runs[0], jatos.batch)
		}
	})

	text := jatos.plainText()
	for seat, want := range []int{2, 1, 1, 1} { // each group begins with the first
		if got := strings.Count(text, fmt.Sprintf(`"seat":%d,`, seat)); got != want {
			t.Errorf("seat %d was taken %d times", seat, got)
		}
	}
	importInto(t, task, 0, testenv.Write(t, t.TempDir(), "results.txt", text)).Says("1 of 5")
	results := analyse(t, task)
	if len(results.Table("participants.csv", "group=a", "list=1")) != 2 || len(results.Table("participants.csv", "group=a", "list=2")) != 2 {
		t.Errorf("the lists are:\n%s", results.File("participants.csv"))
	}
	results.Row("cells.csv", "hits=2", "false_alarms=2")
}

func TestOnJATOSASortKeepsItsPilesThroughAReload(t *testing.T) {
	t.Parallel()
	const cards = 4
	task := newTask(t, "sort", testfaces.Folder(t, 0, 2, cards/2))
	jatos := hostOnJATOS(t, task)
	b := testbrowser.Visit(t, jatos.link+"?participant=1", testbrowser.Laptop)
	b.Press("I agree")
	b.Press("Start")
	for card := range cards {
		if card == 2 {
			b.Do(chromedp.Reload())
			b.Press("Start")
		}
		b.Reads(fmt.Sprint(cards-card, " left"))
		dragCard(b, selected(fmt.Sprintf(`.pile[data-pile="%d"]`, card%2+1)), false)
	}
	b.Shot("jatos-sort")
	b.Press("Finish")
	awaitScreen(b, "debrief")
	importInto(t, task, 0, jatos.archive())
	analyse(t, task).Says("1 of 1", "2.0 piles")
}

func TestOnJATOSAPlaceThatWasAbandonedIsFilledAndSeatsAreUsedAgain(t *testing.T) {
	t.Parallel()
	task := newTask(t, "oldnew", testfaces.Folder(t, 0, 4, 1), "--targets", "2", "--conditions", "intact,scrambled")
	jatos := hostOnJATOS(t, task)
	study := readJSON[struct {
		Key   string
		Seats int
	}](t, jatos.assets, "task.json")
	jatos.with(func() {
		for seat := range study.Seats { // all are taken long ago, and the last was left unfinished
			const entry = `{"id": "", "group": -1, "list": %d, "round": %d, "seen": 0, "finished": %t}`
			jatos.batch[fmt.Sprint(study.Key, "-", seat)] = fmt.Appendf(nil, entry, seat%2, seat/2, seat < study.Seats-1)
		}
	})
	b := testbrowser.Visit(t, jatos.link, testbrowser.Laptop)
	b.Press("I agree")
	awaitScreen(b, "instructions")
	if text := jatos.plainText(); !strings.Contains(text, `"seat":1,`) {
		t.Errorf("want the first seat of the second list, got %s", text)
	}
}

func TestOnJATOSQuestionsPracticeBreaksDeadlinesAndTranslationsWork(t *testing.T) {
	t.Parallel()
	task := newTask(t, "match", testfaces.Folder(t, 0, 3, 4), "--foils", "random")
	edit(t, task, "fixation_ms = 20", "practice_trials = 2", "blocks = 2", "attention_checks = 1", "deadline_ms = 2500",
		`opening_questions = ["town: Wo wohnen Sie?"]`)
	testenv.Write(t, task.Dir, "phrases.toml", "language = \"de\"\nagree = \"Ich stimme zu\"\ntoo_slow = \"Zu spät\"\n")
	jatos := hostOnJATOS(t, task)
	b := testbrowser.Visit(t, jatos.link+"?participant=1", testbrowser.Laptop)
	b.Press("Ich stimme zu")
	b.Click(selected("input[name=town]"))
	b.Do(chromedp.KeyEvent("Köln"))
	b.Press("Continue")
	b.Press("Start")
	for range 2 {
		answer(b, "f")
		awaitScreen(b, "feedback")
	}
	b.Reads("That was the practice")
	b.Do(chromedp.Reload())
	b.Press("Start")

	missed, rested := false, false
	for {
		const screens = "main:is([data-screen=debrief], [data-screen=rest], [data-screen=stimulus]:not(:has(.answered)))"
		screen := testbrowser.Until[string](b, "("+getReady+selected(screens)+"?.dataset.screen)")
		if screen == "debrief" {
			break
		}
		switch {
		case screen == "rest":
			b.Press("Continue")
			rested = true
		case missed: // the first test trial is never an attention check
			answer(b, "j")
		default:
			b.Reads("Zu spät")
			missed = true
		}
	}
	b.Wait("!JSON.stringify(localStorage).includes('Köln')")

	importInto(t, task, 0, jatos.archive()).Says("Added 7 responses", "1 of 1")
	results := analyse(t, task)
	results.Row("participants.csv", "town=Köln")
	practised := len(results.Table("trials.csv", "phase=practice"))
	checked := len(results.Table("trials.csv", "phase=attention"))
	if !rested || practised != 2 || checked != 1 || !strings.Contains(results.File("exclusions.csv"), "deadline") {
		t.Errorf("got\n%s%s", results.File("trials.csv"), results.File("exclusions.csv"))
	}
}
