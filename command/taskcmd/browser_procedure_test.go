package taskcmd_test

import (
	"image"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

// maskCovers holds where the last mask lies exactly in the second picture's place.
const maskCovers = `JSON.stringify(document.querySelector('.mask:last-child > *')?.getBoundingClientRect()) ===
	JSON.stringify(document.images[1]?.getBoundingClientRect() ?? 0)`

const awaitsParticipant = "[data-screen=stimulus] .stage:not(.answered), " +
	"[data-screen=instructions], [data-screen=rest], [data-screen=debrief]"

func TestTheWholeProcedureByKeysAndByTouchFromRightToLeft(t *testing.T) {
	t.Parallel()
	testbrowser.Share(t)
	task := newTask(t, "match", testfaces.Folder(t, 0, 3, 2), "--pairs", "4", "--foils", "random", "--sequential")
	edit(t, task, "fixation_ms = 30", "first_ms = 30", "interval_ms = 20", "exposure_ms = 30", "mask_ms = 400",
		`face_size = "30 mm wide"`, "practice_trials = 1", "blocks = 3", "break_seconds = 1", "attention_checks = 1",
		`opening_questions = ["age: בן כמה אתה? | 18 to 99", "gender: <b>Gender</b>? | Woman | Man", "town: Town?"]`)
	testenv.Write(t, task.Dir, "phrases.toml", "language = \"he\"\ndirection = \"rtl\"\ncontinue = \"המשך\"\nloading = \"טוען <…>\"\n"+
		"questions = \"תחילה, כמה שאלות עליך.\"\nfeedback_right = \"נכון.\"\n")
	links, _ := serve(t, task)
	for id, size := range map[string]image.Point{"keys": testbrowser.Laptop, "touch": testbrowser.Phone} {
		b := testbrowser.Visit(t, links["participants"]+"?participant="+id, size)
		take := func(label string) {
			if id == "keys" {
				b.Wait(testbrowser.Button(label) + "?.focus() ?? document.activeElement.tagName === 'BUTTON'")
				b.Do(chromedp.KeyEvent("\r"))
			} else {
				b.Tap(testbrowser.Button(label))
			}
		}
		look := func(screen string) {
			b.Wait("document.documentElement.scrollWidth <= innerWidth")
			b.Shot(screen + "-" + id)
		}
		take("I agree")
		b.Click(selected("[name=age]"))
		b.Do(chromedp.KeyEvent("2"))
		take("המשך")
		b.Reads("from 18 to 99")
		b.Do(chromedp.KeyEvent("2\t "))
		look("questions")
		take("המשך")
		awaitScreen(b, "calibration")
		look("calibration")
		take("המשך")
		for {
			await(b, selected(awaitsParticipant))
			screen := testbrowser.Until[string](b, selected("main")+".dataset.screen")
			if screen == "debrief" {
				break
			}
			if screen != "stimulus" {
				look(screen)
				take(map[string]string{"instructions": "Start", "rest": "המשך"}[screen])
				continue
			}
			awaitStimulus(b)
			message := testbrowser.Until[string](b, selected(".message")+"?.textContent ?? 'mask'")
			label, key := "Same", "f"
			if strings.Contains(message, "Different") {
				label, key = "Different", "j"
			}
			if message == "mask" {
				b.Wait(maskCovers)
			}
			b.Wait(testbrowser.Button("Same") + ".offsetLeft < " + testbrowser.Button("Different") + ".offsetLeft")
			b.Shot(message[:2] + "-" + id)
			if id == "keys" {
				b.Do(chromedp.KeyEvent(key))
			} else {
				take(label)
			}
			awaitNextTrial(b)
			b.Shot("after-" + testbrowser.Until[string](b, selected("main")+".dataset.screen") + "-" + id)
		}
	}
	results := analyse(t, task)
	hasRows(t, results.Folder, "participants.csv", map[string]int{"age=22;gender=Woman;town=;failed_checks=0": 2})
	hasRows(t, results.Folder, "trials.csv", map[string]int{"analysed=1;response=same;face_size=30": 6, "phase=practice": 2})
	for _, row := range results.Table("trials.csv", "analysed=1") {
		file := task.Row("photos.csv", "original="+row["photo"])["photo"]
		face := task.Row("face_sizes.csv", "photo="+file).Number("face_width")
		shown := face * row.Number("height_px") / float64(task.Picture(file).Height)
		testenv.Near(t, "30 mm where a card of 85.6 mm has 324 pixels", shown, 113.55, 0.5)
	}
}

func TestTrialsWaitForSomeoneWhoKeepsMissingTheDeadline(t *testing.T) {
	t.Parallel()
	task := newTask(t, "choose", testfaces.Folder(t, 0, 4, 1), "--odd-one-out")
	edit(t, task, "fixation_ms = 0", "exposure_ms = 30", "mask_ms = 500", "deadline_ms = 200")
	links, _ := serve(t, task)
	b := testbrowser.Visit(t, links["participants"], testbrowser.Phone)
	press(b, "I agree", "Start")
	awaitScreen(b, "feedback")
	b.Shot("too-slow")
	b.Reads("Are you ready?")
	awaitScreen(b, "debrief")
	results := analyse(t, task).Says("excluded 1 participant")
	hasRows(t, results.Folder, "trials.csv", map[string]int{"timed_out=1;response=": 4})
}
