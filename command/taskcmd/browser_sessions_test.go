package taskcmd_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
)

func beforeEachPage(b testbrowser.Tab, script string) {
	b.T.Helper()
	parameters := page.AddScriptToEvaluateOnNewDocumentParams{Source: script}
	testenv.Must(chromedp.Call(b.Context, page.AddScriptToEvaluateOnNewDocument, parameters))(b.T)
}

func sortCards(b testbrowser.Tab, from, to int) {
	b.T.Helper()
	for left := from; left > to; left-- {
		b.Reads(fmt.Sprint(left, " left"))
		b.Click(selected(".tray img"))
		b.Click(selected(".fresh"))
	}
}

func TestAnotherBrowserCarriesOnASortOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	task := unansweredTask(t, "task-sort")
	links, _ := serve(t, task)
	link := links["participants"] + "?participant=ann"
	first := testbrowser.Visit(t, link, testbrowser.Laptop)
	press(first, "I agree", "Start")
	sortCards(first, 6, 3)
	token := testbrowser.Until[string](first, "JSON.parse(Object.values(localStorage)[0]).token")
	for !strings.Contains(accepted(t, links["participants"]+"api/resume", `{"token": "`+token+`"}`), "[1,2,3,0,0,0]") {
		first.Wait("true") // fails once the test's time is up
	}

	second := testbrowser.Visit(t, strings.Replace(link, "ann", "Ann", 1), testbrowser.Phone)
	second.Reads("Is this you, carrying on?")
	fitsAcross(second, "phone-takeover")
	tap(second, "No")
	second.Reads("is in use")
	second.Do(chromedp.Reload())
	tap(second, "Yes", "I agree", "Start")
	second.Reads("3 left")

	sortCards(first, 3, 2)
	first.Reads("opened in another browser")
	sortCards(second, 3, 0)
	tap(second, "Finish")
	awaitScreen(second, "debrief")
	first.Do(chromedp.Reload())
	first.Reads("already finished")

	second.Do(chromedp.Navigate(links["experimenter"]))
	second.Reads("✓ finished")
	second.Reads("carried on in another browser")
	results := analyse(t, task).Says("1 of 1 participant", "6.0 piles", "took over 1 session", "“ann”")
	results.Row("participants.csv", "takeovers=1", "trials_done_at_takeover=0")
}

func TestALinkIsMatchedInAnyCaseOrRefusedBeforeConsent(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprint(w, "credit for ", r.URL.RawQuery)
	}))
	t.Cleanup(site.Close)
	redirect := `redirect = "` + site.URL + `/?id={Participant}"`
	task := unansweredTask(t, "task-oldnew", "fixation_ms = 0", "study_ms = 50", `id_parameter = "PROLIFIC_PID"`, redirect)
	links, _ := serve(t, task)
	b := testbrowser.Visit(t, links["participants"]+"?pid=17", testbrowser.Phone)
	b.Reads("lacks your participant id")
	b.Do(chromedp.Navigate(links["participants"] + "?PROLIFIC_PID=17&group=other"))
	b.Reads("not one of the study's")
	b.Do(chromedp.Navigate(links["participants"] + "?prolific_pid=17&Group=Familiar"))
	tap(b, "I agree", "Start")
	await(b, "document.body.innerText.includes('just saw')")
	fitsAcross(b, "phone-instructions")
	tap(b, "Start")
	for range 4 {
		awaitStimulus(b)
		b.Shot("phone-oldnew")
		tap(b, "New")
	}
	awaitScreen(b, "debrief")
	tap(b, "Continue")
	b.Reads("credit for id=17")
}

func TestTheDebriefSurvivesAReloadEvenWithoutStorage(t *testing.T) {
	t.Parallel()
	for _, blocked := range []bool{false, true} {
		task := unansweredTask(t, "task", "fixation_ms = 0", `redirect = "http://127.0.0.1/done"`, `debrief = """`+strings.Repeat(". ", 500))
		links, _ := serve(t, task)
		b := testbrowser.Visit(t, "about:blank", testbrowser.Laptop)
		if blocked {
			const block = `Object.defineProperty(window, "localStorage", {get() { throw new DOMException("denied", "SecurityError"); }})`
			beforeEachPage(b, block)
		}
		b.Do(chromedp.Navigate(links["participants"]))
		press(b, "I agree", "Start")
		for range 4 {
			answer(b, "f")
		}
		awaitScreen(b, "debrief")
		b.Do(chromedp.Reload())
		b.Reads("Your answers have been saved")
		b.Wait(testbrowser.Button("Continue"))
		b.Shot("debrief-again")
		if !blocked { // the next person at this computer
			b.Do(chromedp.Navigate(links["participants"] + "?"))
			b.Reads("was finished in this browser")
		}
		b.Press("I am a new participant")
		awaitScreen(b, "consent")
	}
}

func TestAHungServerLeavesNoBlankPageAndNoTrialPlaysByItself(t *testing.T) {
	t.Parallel()
	task := unansweredTask(t, "task-oldnew", "fixation_ms = 0", "study_ms = 50")
	links, _ := serve(t, task)
	forward := httputil.NewSingleHostReverseProxy(testenv.Must(url.Parse(links["participants"]))(t))
	release := make(chan struct{})
	var responses atomic.Int32
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/task" || r.URL.Path == "/api/respond" && responses.Add(1) == 1 {
			select {
			case <-release:
			case <-t.Context().Done():
			}
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)

	b := testbrowser.Visit(t, proxy.URL+"/?group=familiar", testbrowser.Laptop)
	b.Reads("Loading")
	release <- struct{}{}
	press(b, "I agree", "Start")
	await(b, "document.body.innerText.includes('Trying again')")
	b.Shot("waiting")
	release <- struct{}{}
	b.Reads("Are you ready?")
	if n := responses.Load(); n != 1 {
		t.Errorf("%d faces were shown", n)
	}
	b.Do(chromedp.KeyEvent("\t\r"))
	b.Reads("just saw")
}

func TestAReloadInTheStudyPhaseLeavesATrace(t *testing.T) {
	t.Parallel()
	task := unansweredTask(t, "task-oldnew", "fixation_ms = 0", "study_ms = 60000")
	links, _ := serve(t, task)
	b := testbrowser.Visit(t, links["participants"]+"?participant=ann&group=familiar", sideways)
	tap(b, "I agree", "Start")
	awaitScreen(b, "study")
	b.Shot("phone-study")
	height := selected(".pictures img") + ".height"
	studied := testbrowser.Until[int](b, height)
	beforeEachPage(b, `const real = requestAnimationFrame;
		window.requestAnimationFrame = act => real(time => act(time + (window.skipped ?? 0)))`)
	b.Do(chromedp.Reload())
	tap(b, "Start")
	await(b, "(window.skipped = (window.skipped ?? 0) + 20000) && document.body.innerText.includes('just saw')")
	b.Do(chromedp.Reload()) // so that the page's clock is right again
	tap(b, "Start")
	awaitScreen(b, "stimulus")
	b.Wait(fmt.Sprint(height, " === ", studied))
	for range 4 {
		answer(b, "j")
	}
	awaitScreen(b, "debrief")

	results := analyse(t, task)
	results.Row("trials.csv", "phase=study", "trial=2", "repeated=0", "correct=", "rt_ms=")
	again := results.Row("trials.csv", "phase=study", "trial=1", "repeated=1")
	line := results.Row("exclusions.csv", "what=the study time of trial 1 ("+again["person"]+")")
	if !strings.Contains(line["reason"], "reloaded") || len(results.Table("trials.csv", "phase=test")) != 4 {
		t.Errorf("got %v", line)
	}
}

func TestTheExperimentersPageKeepsUpAndKeepsErrors(t *testing.T) {
	t.Parallel()
	task := unansweredTask(t, "task-naming")
	links, stop := serve(t, task)
	api := links["participants"] + "api/"
	token := fmt.Sprintf(`"token": "%032d"`, 1)
	accepted(t, api+"start", `{`+token+`, "id": "5f8a1c2e9b7d4a3f6e0c1b2a"}`)
	name := func(trial int, typed string) string {
		return fmt.Sprintf(`{%s, "response": {"trial": %d, "choice": 1, "typed": %q}}`, token, trial, typed)
	}
	for trial := range 6 {
		accepted(t, api+"respond", name(trial, "the one from that film about a very long submarine"))
	}
	b := testbrowser.Visit(t, "about:blank", testbrowser.Phone)
	beforeEachPage(b, "window.setTimeout = (real => (act, ms) => real(act, ms / 25))(setTimeout)")
	b.Do(chromedp.Navigate(links["experimenter"]))
	b.Reads("4 answers are undecided")
	b.Press("Right")
	b.Reads("3 answers are undecided")
	accepted(t, api+"respond", name(6, "someone else"))
	b.Reads("4 answers are undecided")
	accepted(t, api+"respond", name(7, "fictional01"))
	accepted(t, api+"respond", name(8, "fictional01"))
	b.Reads("9 of 10")
	b.Click(selected("summary"))
	b.Click(selected("details button[aria-pressed=false]"))
	b.Wait(selected("details") + ".innerText.includes('by you')")
	fitsAcross(b, "phone-review")

	if runtime.GOOS != "windows" { // where a file that is open cannot be replaced
		testenv.Write(t, task.Dir, "synced", task.File("responses.sqlite"))
		testenv.Must(0, os.Rename(task.Path("synced"), task.Path("responses.sqlite")))(t)
		if status, reply, _ := post(api+"respond", name(9, "")); status != http.StatusServiceUnavailable || strings.Contains(reply, "sqlite") {
			t.Errorf("got %d %s", status, reply)
		}
		b.Reads("responses.sqlite was moved or replaced")
	}
	stop()
	b.Reads("does not answer")
	b.Press("Wrong")
	b.Reads("That decision was not saved")
	fitsAcross(b, "phone-errors")
	b.Resize(testbrowser.Tablet)
	b.Shot("errors")
}

func TestPilesAndIDsAreGuardedByTheServer(t *testing.T) {
	t.Parallel()
	task := unansweredTask(t, "task-sort")
	links, stop := serve(t, task)
	ann := fmt.Sprintf(`"token": "%032d"`, 1)
	other := fmt.Sprintf(`"token": "%032d", "id": "ANN"`, 2)
	expect := func(path, body, want string) {
		t.Helper()
		if _, reply, err := post(links["participants"]+"api/"+path, "{"+body+"}"); !strings.Contains(reply, want) {
			t.Errorf("%s %s gave %s %v", path, body, reply, err)
		}
	}
	expect("standing", `"id": "ann"`, "unused")
	expect("start", ann+`, "id": "ann"`, `"done":0`)
	expect("start", other, "is in use") // both were reading the consent at once
	expect("draft", ann+`, "draft": {"piles": [1]}`, "malformed")
	expect("draft", ann+`, "draft": {"trial": 1, "piles": [1, 0, 0, 9, 0, 0]}`, "malformed")
	expect("draft", ann+`, "draft": {"piles": [1, 0, 0, 9, 0, 0]}`, "{}")
	key := regexp.MustCompile(`"key":"\w{16}"`).FindString(accepted(t, links["participants"]+"api/task", "{}"))
	stop()

	settings := task.File("task.toml")
	edit(t, task, "seed = 99")
	testcli.Ask(t, 1, "task", "serve", task.Dir, "--listen", "127.0.0.1:0").Says("piles of a sort", "seed in task.toml", "Undo")
	for _, verb := range []string{"Deal them", "Put them"} {
		stop()
		testenv.Write(t, task.Dir, "task.toml", strings.Replace(settings, "Sort them", verb, 1))
		links, stop = serve(t, task)
		expect("task", "", key) // under which the browser has its token
		expect("resume", ann, verb)
	}
	expect("resume", ann, `"piles":[1,0,0,9,0,0]`)
	expect("respond", ann+`, "response": {"piles": [1, 1, 1, 2, 2, 2]}`, `"done":1`)
	expect("draft", ann+`, "draft": {"piles": [1, 0, 0, 9, 0, 0]}`, "{}")
	expect("start", other+`, "carry_on": true`, "already finished")
}
