// Package testbrowser drives pages in real Chromium. A test that needs it skips where there is none, but fails in CI.
package testbrowser

import (
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/faceband/faceband/internal/testenv"
)

// The windows of a small laptop, and of a tablet and a phone, which have touch screens.
var (
	Laptop = image.Pt(1366, 650)
	Tablet = image.Pt(820, 1100)
	Phone  = image.Pt(375, 667)
)

// Start starts a browser that ends with the test.
func Start(t testing.TB) context.Context {
	ctx, stopWaiting := context.WithTimeout(t.Context(), patience)
	t.Cleanup(stopWaiting)
	ctx, stop := launch(ctx, t)
	t.Cleanup(stop)
	return ctx
}

// patience is how long a test may use a browser.
const patience = 3 * time.Minute

func launch(ctx context.Context, t testing.TB) (browser context.Context, stop func()) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		testenv.Missing(t, "chromium")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stopProcess := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	return ctx, func() {
		closeTab()
		stopProcess()
	}
}

// shared is a browser that runs for as long as any test uses it.
var shared struct {
	sync.Mutex
	users   int
	browser context.Context
	stop    func()
}

// Share keeps the browser of Visit running until the test and its subtests have ended.
func Share(t testing.TB) context.Context {
	shared.Lock()
	defer shared.Unlock()
	if shared.users == 0 {
		shared.browser, shared.stop = launch(context.Background(), t)
	}
	shared.users++
	t.Cleanup(func() {
		shared.Lock()
		defer shared.Unlock()
		shared.users--
		if shared.users == 0 {
			shared.stop()
		}
	})
	testenv.Must(0, chromedp.Do(shared.browser))(t)
	return shared.browser
}

// Tab is a page in Chromium. An error in its scripts fails the test.
type Tab struct {
	T       testing.TB
	Context context.Context
}

// Open shows a page in a new browser.
func Open(t testing.TB, link string, size image.Point) Tab { return open(Start(t), t, link, size) }

// Visit is a cheaper Open. The page has a window and storage of its own, in a browser that tests share.
func Visit(t testing.TB, link string, size image.Point) Tab {
	ctx, stopWaiting := context.WithTimeout(Share(t), patience)
	t.Cleanup(stopWaiting)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	return open(ctx, t, link, size)
}

// Resize gives the window another size. A phone may lie on its side.
func (b Tab) Resize(size image.Point) {
	var options []chromedp.EmulateViewportOption
	if size == Tablet {
		options = append(options, chromedp.EmulateTouch)
	}
	if size == Phone || size == image.Pt(Phone.Y, Phone.X) {
		options = append(options, chromedp.EmulateTouch, chromedp.EmulateMobile)
	}
	b.Do(chromedp.EmulateViewport(int64(size.X), int64(size.Y), options...))
}

func open(ctx context.Context, t testing.TB, link string, size image.Point) Tab {
	b := Tab{T: t, Context: ctx}
	b.Resize(size)
	testenv.Must(0, chromedp.Listen(b.Context, func(event any) {
		if thrown, ok := event.(*runtime.EventExceptionThrown); ok {
			t.Errorf("the page threw %+v", thrown.ExceptionDetails.Exception)
		}
	}))(t)
	b.Do(chromedp.Navigate(link))
	return b
}

// Do takes some steps.
func (b Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.T.Helper()
	testenv.Must(0, chromedp.Do(b.Context, steps...))(b.T)
}

// Until returns an expression's value once it is truthy.
func Until[T any](b Tab, expression string) T {
	b.T.Helper()
	deadline := time.Now().Add(40 * time.Second)
	for {
		value, err := chromedp.Run(b.Context, chromedp.Evaluate[[]T]("[("+expression+")].filter(Boolean)"))
		if err == nil && len(value) > 0 {
			return value[0]
		}
		if time.Now().After(deadline) {
			b.Shot("failure")
			text, _ := chromedp.Run(b.Context, chromedp.Evaluate[string]("document.body.innerText"))
			b.T.Fatalf("waited in vain for %s (%v); the page says: %s", expression, err, text)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// Wait is Until for a condition.
func (b Tab) Wait(condition string) {
	b.T.Helper()
	Until[bool](b, "Boolean("+condition+")")
}

// Reads waits until the page shows a text.
func (b Tab) Reads(text string) {
	b.T.Helper()
	b.Wait(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

// Selected is the expression for the first element that a selector finds.
func Selected(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// Middle is the place of an element, once it is there.
func (b Tab) Middle(element string) [2]float64 {
	b.T.Helper()
	const middleOf = `e => {
		e.scrollIntoView({block: 'nearest'});
		const r = e.getBoundingClientRect();
		return r.width && !e.disabled && [r.x + r.width / 2, r.y + r.height / 2];
	}`
	return Until[[2]float64](b, "("+middleOf+")("+element+")")
}

// Click clicks an element's middle with the mouse.
func (b Tab) Click(element string) {
	b.T.Helper()
	at := b.Middle(element)
	b.Do(chromedp.MouseClickXY(at[0], at[1]))
}

// Press clicks the button whose label starts so.
func (b Tab) Press(label string) {
	b.T.Helper()
	b.Click(Button(label))
}

// Button is the expression for the visible button whose label starts so.
func Button(label string) string {
	return fmt.Sprintf("[...document.querySelectorAll('button')].find(b => b.offsetWidth && b.textContent.startsWith(%q))", label)
}

// Touch starts, moves or ends a touch with so many fingers.
func (b Tab) Touch(step input.DispatchTouchEventType, fingers ...[2]float64) {
	b.T.Helper()
	event := input.DispatchTouchEventParams{Type: step, TouchPoints: []*input.TouchPoint{}}
	for _, at := range fingers {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at[0], Y: at[1]})
	}
	testenv.Must(chromedp.Call(b.Context, input.DispatchTouchEvent, event))(b.T)
}

// Tap touches an element's middle.
func (b Tab) Tap(element string) {
	b.T.Helper()
	b.Touch("touchStart", b.Middle(element))
	b.Touch("touchEnd")
}

// Drag moves the mouse or a finger from one place to another, pressed down.
func (b Tab) Drag(from, to [2]float64, byTouch bool) {
	b.T.Helper()
	halfway := [2]float64{(from[0] + to[0]) / 2, (from[1] + to[1]) / 2}
	for _, step := range []struct {
		at    [2]float64
		mouse input.DispatchMouseEventType
		touch input.DispatchTouchEventType
	}{
		{from, "mousePressed", "touchStart"},
		{halfway, "mouseMoved", "touchMove"},
		{to, "mouseMoved", "touchMove"},
		{to, "mouseReleased", "touchEnd"},
	} {
		if !byTouch {
			b.Do(chromedp.MouseEvent(step.mouse, step.at[0], step.at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
			continue
		}
		if step.touch == "touchEnd" {
			b.Touch(step.touch)
		} else {
			b.Touch(step.touch, step.at)
		}
	}
}

// Shot saves a screenshot in $FACEBAND_SHOTS, if that is set.
func (b Tab) Shot(name string) {
	if dir := os.Getenv("FACEBAND_SHOTS"); dir != "" {
		testenv.Write(b.T, dir, name+".png", testenv.Must(chromedp.Run(b.Context, chromedp.CaptureScreenshot()))(b.T))
	}
}
