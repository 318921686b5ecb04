package taskcmd_test

import (
	"testing"

	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testfaces"
)

func TestTheLastAnswerIsNotMarkedInTheNextTrial(t *testing.T) {
	t.Parallel()
	folder := newTask(t, "rate", testfaces.Folder(t, 0, 3, 1), "--question", "Kind?")
	edit(t, folder, "fixation_ms = 0")
	links, _ := serve(t, folder)
	b := testbrowser.Visit(t, links["participants"], testbrowser.Laptop)
	press(b, "I agree", "Start")
	awaitStimulus(b)
	b.Click(testbrowser.Button("4"))
	awaitStimulus(b)
	b.Wait(selected(".scale button:hover") + "?.getAnimations().length === 0")
	border := func(label string) string {
		return testbrowser.Until[string](b, "getComputedStyle("+testbrowser.Button(label)+").borderColor")
	}
	if border("4") != border("5") {
		t.Errorf("the button under the pointer is %s, and its neighbour %s", border("4"), border("5"))
	}
}
