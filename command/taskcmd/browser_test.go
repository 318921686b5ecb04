package taskcmd_test

import (
	"fmt"
	"image"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

var selected = testbrowser.Selected

// getReady starts an expression. It answers the question that follows a long wait, which a busy machine can cause at any time.
var getReady = selected("[data-screen=ready] button") + "?.click(), "

func awaitScreen(b testbrowser.Tab, name string) {
	b.T.Helper()
	await(b, selected("main[data-screen="+name+"]")+" !== null")
}

func await(b testbrowser.Tab, condition string) {
	b.T.Helper()
	b.Wait("(" + getReady + condition + ")")
}

// awaitStimulus waits for one that has not been answered, and marks it.
func awaitStimulus(b testbrowser.Tab) {
	b.T.Helper()
	await(b, selected("[data-screen=stimulus] .stage:not(.answered)")+"?.classList.toggle('answered')")
}

// answer waits for a stimulus that has not been answered, and presses a key.
func answer(b testbrowser.Tab, key string) {
	b.T.Helper()
	awaitStimulus(b)
	strike(b, input.DispatchKeyEventParams{Key: key, Text: key})
}

func awaitNextTrial(b testbrowser.Tab) {
	b.T.Helper()
	b.Wait("!" + selected(".answered, #name"))
}

// dragCard takes the first card of the tray.
func dragCard(b testbrowser.Tab, target string, byTouch bool) {
	from := b.Middle(selected(".tray img"))
	to := b.Middle(target)
	if !byTouch {
		b.Drag(from, to, false)
		return
	}
	b.Touch("touchStart", from)
	b.Wait(selected(".held"))
	b.Touch("touchMove", to)
	b.Wait(selected(".target"))
	b.Touch("touchEnd")
}

func TestASortByMouseAndByTouch(t *testing.T) {
	t.Parallel()
	const cards, piles = 40, 7
	task := newTask(t, "sort", testfaces.Folder(t, 0, 2, cards/2))
	links, _ := serve(t, task)
	for id, size := range map[string]image.Point{"mouse": testbrowser.Laptop, "touch": testbrowser.Tablet} {
		b := testbrowser.Visit(t, links["participants"]+"?participant="+id, size)
		b.Press("I agree")
		b.Press("Start")
		for card := range cards {
			if card == 20 {
				b.Shot("sort-" + id)
				b.Do(chromedp.Reload())
				b.Press("Start")
				b.Reads("20 left")
			}
			b.Wait("[...document.querySelectorAll('.piles, .tray')].every(a => a.scrollHeight <= a.clientHeight)")
			target := selected(fmt.Sprintf(`.pile[data-pile="%d"]`, card%piles+1))
			if card%10 >= 2 && card > piles { // by two clicks
				b.Click(selected(".tray img"))
				b.Click(target + ".firstChild")
			} else {
				dragCard(b, target, size == testbrowser.Tablet)
			}
			b.Wait(fmt.Sprint("document.querySelectorAll('.tray img').length === ", cards-1-card))
		}
		b.Press("Finish")
		awaitScreen(b, "debrief")
	}
	results := analyse(t, task).Says("2 of 2 participants", "7.0 piles")
	if len(results.Table("trials.csv", "participant=touch")) != cards || results.File("figures/same_pile.svg") == "" {
		t.Error("cards are missing")
	}
	study := testcli.Run(t, 0, "study", task.Dir, "--judgements", task.Dir, "--models", "space")
	study.Row("rsa.csv", "model=texture", "removed=8", "pairs=within")
}

// slowProxy serves what is behind it under /lab, with every picture half a second late. Without a server it fails, as a proxy does.
func slowProxy(t *testing.T, behind *atomic.Pointer[url.URL]) string {
	forward := &httputil.ReverseProxy{ErrorLog: log.New(io.Discard, "", 0), Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(behind.Load())
		if strings.Contains(r.In.URL.Path, "picture") {
			time.Sleep(500 * time.Millisecond)
		}
	}}
	proxy := httptest.NewServer(http.StripPrefix("/lab", forward))
	t.Cleanup(proxy.Close)
	return proxy.URL + "/lab/"
}

func TestMatchingSurvivesSlowPicturesAReloadAndARestart(t *testing.T) {
	t.Parallel()
	const trials, reloaded, interrupted = 6, 2, 4
	task := newTask(t, "match", testfaces.Folder(t, 0, 3, 4))
	edit(t, task, "fixation_ms = 50", "height_degrees = 8.0", "exposure_ms = 100")
	var behind atomic.Pointer[url.URL]
	start := func() (stop func()) {
		links, stop := serve(t, task)
		behind.Store(testenv.Must(url.Parse(links["participants"]))(t))
		return stop
	}
	stop := start()
	b := testbrowser.Visit(t, slowProxy(t, &behind), testbrowser.Laptop)
	b.Shot("consent")
	b.Press("I agree")
	awaitScreen(b, "calibration")
	b.Shot("calibration")
	b.Press("Continue")
	b.Reads(`Press F for "Same" and J for "Different", or use the buttons.`)
	b.Press("Start")
	for trial := range trials {
		awaitScreen(b, "stimulus")
		switch trial {
		case reloaded:
			b.Do(chromedp.Reload())
			b.Press("Continue it")
			b.Press("Start")
		case interrupted:
			behind.Store(&url.URL{}) // so that no other test's server can get the requests
			stop()
		}
		b.Wait(selected("[data-screen=stimulus] .pictures.unseen") + " && [...document.images].every(i => i.complete && i.naturalWidth)")
		answer(b, "j")
		if trial == interrupted {
			b.Reads("connection was lost")
			start()
			b.Reads("Are you ready?")
			b.Shot("ready")
		}
		awaitNextTrial(b)
	}
	awaitScreen(b, "debrief")

	rows := analyse(t, task).Table("trials.csv")
	if len(rows) != trials {
		t.Errorf("%d trials", len(rows))
	}
	for k, row := range rows {
		scoredRightly := (row["correct"] == "1") == (row["person"] != row["person_b"])
		markedRightly := (row["repeated"] == "1") == (k == reloaded)
		if row["response"] != "different" || !scoredRightly || !markedRightly || row.Number("shown_ms") < 80 {
			t.Errorf("got %v", row)
		}
		testenv.Near(t, "8 degrees at 57 cm on a card of 324 pixels", row.Number("height_px"), 301.7, 1)
	}
}

func TestNamingWithItsCheckAndReview(t *testing.T) {
	t.Parallel()
	const people, described = 4, "the one from TV"
	photos := testfaces.Folder(t, 0, people, 2)
	stimuli := testcli.Run(t, 0, "make", "bands", photos, "--remove", "none,5-8").Dir
	task := newTask(t, "naming", stimuli, "--check", photos)
	longDebrief := `debrief = """Bye ` + strings.Repeat(". ", 2000) // the page stays for as long as that takes to read
	edit(t, task, "fixation_ms = 50", `redirect = "https://example.org/done?id={participant}"`, longDebrief)
	links, _ := serve(t, task)
	b := testbrowser.Visit(t, links["participants"]+"?participant=%3Dann", testbrowser.Tablet)
	b.Press("I agree")
	answers := []string{"=1+1", "<script>document.title='ran'</script>", "", "", described, described, described, described}
	for trial, typed := range answers {
		if trial%people == 0 {
			b.Press("Start")
		}
		awaitScreen(b, "stimulus")
		switch {
		case trial == 0:
			b.Shot("naming")
			b.Press("Familiar")
			awaitScreen(b, "name")
			b.Do(chromedp.Reload()) // the face must not be shown again
		case typed == "":
			answer(b, "j")
		default:
			answer(b, "f")
		}
		if typed != "" {
			awaitScreen(b, "name")
			b.Do(chromedp.KeyEvent(typed + "\r"))
		}
		awaitNextTrial(b)
		if trial == 0 {
			b.Press("Start")
		}
	}
	awaitScreen(b, "debrief")
	results := analyse(t, task).Says("6 typed answers could not be settled")
	if results.Row("trials.csv", "trial=1")["typed"] != "'=1+1" || strings.Contains(results.File("report.html"), "<script>") {
		t.Error("typed text did not stay text")
	}

	acceptAllAnswers(b, links["experimenter"], 6)
	results = analyse(t, task)
	if len(results.Table("trials.csv", "phase=test", "correct=1", "excluded=")) != 2 {
		t.Errorf("the decisions were not used:\n%s", results.File("trials.csv"))
	}
}

func acceptAllAnswers(b testbrowser.Tab, link string, answers int) {
	b.Do(chromedp.Navigate(link))
	b.Reads("<script>")
	b.Reads("1 of 1 have finished")
	for k := range answers {
		b.Click(fmt.Sprintf("document.querySelectorAll('tbody .row')[%d].firstChild", k))
		b.Wait(fmt.Sprint("document.querySelectorAll('section > table [aria-pressed=true]').length === ", k+1))
	}
	b.Shot("experimenter")
	if strings.Contains(testbrowser.Until[string](b, "document.body.innerText"), "remove_") {
		b.T.Error("the review shows a condition")
	}
}

func TestOldNewInTheBrowserAndOnTheModel(t *testing.T) {
	t.Parallel()
	task := newTask(t, "oldnew", testfaces.Folder(t, 0, 6, 1), "--targets", "3", "--within", "--groups", "unfamiliar,familiar")
	edit(t, task, "fixation_ms = 20", "study_ms = 100")
	links, _ := serve(t, task)
	b := testbrowser.Visit(t, links["participants"], testbrowser.Laptop)
	for _, label := range []string{"I agree", "familiar", "Start"} {
		b.Press(label)
	}
	await(b, "document.body.innerText.includes('just saw')")
	b.Press("Start")
	awaitScreen(b, "stimulus")
	b.Shot("oldnew")
	for range 6 {
		answer(b, "f")
	}
	awaitScreen(b, "debrief")
	row := analyse(t, task).Row("cells.csv", "condition=scrambled")
	if row["group"] != "familiar" || row["hits"] != "1" || row["false_alarms"] != "1" {
		t.Errorf("got %v", row)
	}
	model := testcli.Run(t, 0, "routes", "oldnew", task.Dir).Says("stimuli as given")
	if !strings.Contains(model.File("figures/oldnew.svg"), "People, familiar") {
		t.Error("people's results are not drawn beside the model's")
	}
}

func TestAResponseThatABrowserKeptInFormat1IsFinished(t *testing.T) {
	t.Parallel()
	task := storedTask(t, "task-naming")
	links, _ := serve(t, task)
	b := testbrowser.Visit(t, links["participants"]+"?participant=unfinished", testbrowser.Laptop)
	kept := fmt.Sprintf(`{"token": "%032d", "shown": 3, "pending": {"trial": 3, "repeated": false, "yes": true, "rt_ms": 777}}`, 4)
	b.Wait(fmt.Sprintf("!localStorage.setItem('faceband 7cd6f783b28c795b unfinished', %q)", kept))
	b.Do(chromedp.Reload())
	awaitScreen(b, "name")
	b.Do(chromedp.KeyEvent("someone\r"))
	awaitScreen(b, "instructions")
	analyse(t, task).Row("trials.csv", "participant=unfinished", "trial=4", "response=familiar", "typed=someone", "rt_ms=777")
}
