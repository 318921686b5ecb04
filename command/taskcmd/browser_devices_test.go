package taskcmd_test

import (
	"fmt"
	"image"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

// unansweredTask is a stored task without its responses, and with some settings changed.
func unansweredTask(t *testing.T, name string, lines ...string) testcli.Folder {
	t.Helper()
	task := storedTask(t, name)
	testenv.Must(0, os.Remove(task.Path("responses.sqlite")))(t)
	edit(t, task, lines...)
	return task
}

func tap(b testbrowser.Tab, labels ...string) {
	b.T.Helper()
	for _, label := range labels {
		b.Tap(testbrowser.Button(label))
	}
}

func press(b testbrowser.Tab, labels ...string) {
	b.T.Helper()
	for _, label := range labels {
		b.Press(label)
	}
}

// sideways is a phone that lies on its side.
var sideways = image.Pt(testbrowser.Phone.Y, testbrowser.Phone.X)

// fitsAcross takes a screenshot too.
func fitsAcross(b testbrowser.Tab, name string) {
	b.T.Helper()
	b.Wait(fmt.Sprint("document.documentElement.scrollWidth <= ", testbrowser.Phone.X))
	b.Shot(name)
}

const picturesAreClear = `[...document.querySelectorAll('.pictures img')].map(i => i.getBoundingClientRect()).every(r =>
	r.height > 100 && r.left >= 0 && r.top >= 0 && r.right <= innerWidth &&
	r.bottom <= document.querySelector('.choices button').getBoundingClientRect().top)`

func TestMatchingOnAPhoneTakesOneAnswerFromALongPress(t *testing.T) {
	t.Parallel()
	task := unansweredTask(t, "task", "fixation_ms = 0", "height_degrees = 20.0")
	links, _ := serve(t, task)
	b := testbrowser.Visit(t, links["participants"], testbrowser.Phone)
	awaitScreen(b, "consent")
	fitsAcross(b, "phone-consent")
	tap(b, "I agree")
	b.Reads("short side")
	b.Wait("(s => (s.value = s.max, s.oninput(), s.max / 85.6 > 6.5))(" + selected("input") + ")") // a phone has about 6.4 pixels to a mm
	b.Wait("(r => r.left >= 0 && r.right <= 375)(" + selected(".card-outline") + ".getBoundingClientRect())")
	fitsAcross(b, "phone-calibration")
	tap(b, "Continue", "Start")

	awaitStimulus(b)
	b.Wait(picturesAreClear)
	b.Wait("getComputedStyle(" + selected(".choices button") + ").color === 'rgb(0, 0, 0)'") // 5.3 to 1 on #808080; white has 3.9
	b.Shot("phone-match")
	b.Resize(sideways)
	b.Wait("innerHeight < 400 && " + picturesAreClear)
	b.Shot("phone-match-sideways")
	b.Resize(testbrowser.Phone)
	b.Wait("innerHeight > 400 && " + picturesAreClear)

	b.Touch("touchStart", b.Middle(testbrowser.Button("Same")))
	awaitStimulus(b)
	b.Touch("touchEnd")
	tap(b, "Different")
	for range 2 {
		awaitStimulus(b)
		tap(b, "Different")
	}
	awaitScreen(b, "debrief")
	fitsAcross(b, "phone-debrief")
	if same := analyse(t, task).Table("trials.csv", "response=same"); len(same) != 1 {
		t.Errorf("one press gave %v", same)
	}
}

// slide moves fingers from their first places to their last.
func slide(b testbrowser.Tab, from, to [][2]float64) {
	const steps = 5
	b.Touch("touchStart", from...)
	for step := 1.0; step <= steps; step++ {
		var at [][2]float64
		for k, start := range from {
			at = append(at, [2]float64{start[0] + (to[k][0]-start[0])*step/steps, start[1] + (to[k][1]-start[1])*step/steps})
		}
		b.Touch("touchMove", at...)
	}
	b.Touch("touchEnd")
}

func TestASortOnAPhoneScrollsZoomsAndUndoes(t *testing.T) {
	t.Parallel()
	links, _ := serve(t, newTask(t, "sort", testfaces.Folder(t, 0, 2, 12)))
	b := testbrowser.Visit(t, links["participants"], testbrowser.Phone)
	tap(b, "I agree", "Start")
	b.Reads("24 left")
	height := selected(".tray img") + ".height"
	b.Wait(height + " > 100")
	b.Shot("phone-sort-start")

	b.Tap(selected(".tray img"))
	b.Tap(selected(".fresh"))
	b.Reads("23 left")
	dragCard(b, selected(".fresh"), true)
	b.Reads("22 left")
	b.Shot("phone-sort")
	tap(b, "Undo")
	b.Reads("23 left")
	tap(b, "+")
	b.Wait(height + " > 130")
	b.Shot("phone-sort-larger")

	// A busy machine must not turn the moment before a finger moves into a rest.
	b.Wait("window.setTimeout = () => 0")
	pile := b.Middle(selected(".fresh"))
	card := b.Middle("document.querySelectorAll('.tray img')[3]")
	slide(b, [][2]float64{card}, [][2]float64{pile})
	b.Wait(selected(".tray") + ".scrollTop > 50")
	slide(b, [][2]float64{{100, 450}, {120, 500}}, [][2]float64{pile, {120, 650}})
	b.Wait("visualViewport.scale > 1.2")
	b.Wait("document.querySelectorAll('.tray img').length === 23 && !" + selected(".chosen, .held"))
}

func TestASortByKeysWithCardsThatGrowBack(t *testing.T) {
	t.Parallel()
	task := unansweredTask(t, "task-sort")
	links, _ := serve(t, task)
	b := testbrowser.Visit(t, links["participants"], testbrowser.Laptop)
	for _, screen := range []string{"consent", "instructions"} {
		awaitScreen(b, screen)
		b.Do(chromedp.KeyEvent("\t\r"))
	}
	awaitScreen(b, "sort")
	height := selected(".tray img") + ".height"
	before := testbrowser.Until[int](b, height)
	b.Resize(image.Pt(500, 400))
	b.Wait(fmt.Sprint(height, " < ", before))
	b.Resize(testbrowser.Laptop)
	b.Wait(fmt.Sprint(height, " === ", before))

	b.Wait(selected(".tray img") + ".focus() ?? true")
	toNewPile := func() {
		b.Do(chromedp.KeyEvent("\r"), chromedp.KeyEvent("\t", chromedp.KeyModifiers(chromedp.ModifierShift)), chromedp.KeyEvent("\r"))
	}
	toNewPile()
	b.Reads("5 left")
	strike(b, input.DispatchKeyEventParams{Key: "я", Code: "KeyZ", Modifiers: int64(chromedp.ModifierCtrl)})
	b.Reads("6 left")
	b.Wait(selected(".tray img") + ".focus() ?? true")
	for range 6 {
		toNewPile()
	}
	b.Reads("All are sorted")
	b.Shot("sort-by-keys")
	b.Do(chromedp.KeyEvent("\t", chromedp.KeyModifiers(chromedp.ModifierShift)), chromedp.KeyEvent("\r"))
	awaitScreen(b, "debrief")
	analyse(t, task).Says("6.0 piles")
}

func strike(b testbrowser.Tab, key input.DispatchKeyEventParams) {
	b.T.Helper()
	key.Type = "keyDown"
	testenv.Must(chromedp.Call(b.Context, input.DispatchKeyEvent, key))(b.T)
}

func TestNamesAreTypedOnAnyKeyboard(t *testing.T) {
	t.Parallel()
	task := unansweredTask(t, "task-naming", "fixation_ms = 0")
	links, _ := serve(t, task)
	b := testbrowser.Visit(t, links["participants"], testbrowser.Phone)
	tap(b, "I agree", "Start")
	typeName := func(name string) {
		awaitScreen(b, "name")
		b.Do(chromedp.KeyEvent(name + "\r"))
	}

	awaitStimulus(b)
	b.Wait(picturesAreClear)
	b.Shot("phone-naming")
	b.Touch("touchStart", b.Middle(testbrowser.Button("Familiar")))
	awaitScreen(b, "name")
	b.Touch("touchEnd")
	b.Shot("phone-name")
	typeName("tapped")

	for _, letter := range []string{"а", "φ", "כ"} { // F's place in Russia, Greece and Israel
		awaitStimulus(b)
		strike(b, input.DispatchKeyEventParams{Key: letter, Code: "KeyF", Text: letter})
		typeName("placed")
	}

	awaitStimulus(b)
	now := input.TimeSinceEpoch(float64(time.Now().UnixMilli()+5) / 1000)
	f := input.DispatchKeyEventParams{Key: "f", Code: "KeyF", Text: "f", Timestamp: now}
	strike(b, f)
	awaitScreen(b, "name")
	strike(b, f)
	typeName("twice")

	answer(b, "f")
	awaitScreen(b, "name")
	b.Do(chromedp.KeyEvent("con"))
	strike(b, input.DispatchKeyEventParams{Key: "Enter", Code: "Enter", WindowsVirtualKeyCode: 229})
	typeName("firmed")

	awaitScreen(b, "instructions")
	tap(b, "Start")
	for range 4 {
		awaitStimulus(b)
		tap(b, "Unfamiliar")
	}
	awaitScreen(b, "debrief")
	var typed []string
	for _, row := range analyse(t, task).Table("trials.csv", "phase=test") {
		typed = append(typed, row["typed"])
	}
	if got := strings.Join(typed, " "); got != "tapped placed placed placed twice confirmed" {
		t.Errorf("got %q", got)
	}
}
