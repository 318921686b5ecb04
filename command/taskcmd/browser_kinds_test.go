package taskcmd_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testfaces"
)

// nothingOverlaps holds where every picture, button and question is in the window, clear of the others, and large enough to press.
const nothingOverlaps = `(boxes => boxes.every((a, i) =>
	a.left >= 0 && a.top >= 0 && a.right <= innerWidth && a.bottom <= innerHeight && a.width >= 24 &&
	boxes.slice(0, i).every(b => a.left >= b.right || b.left >= a.right || a.top >= b.bottom || b.top >= a.bottom))
)([...document.querySelectorAll('.stage :is(button, .question, .centre:not(.unseen) > img)')].map(e => e.getBoundingClientRect()))`

func TestRatingsLabelsAndChoicesByKeysAndByTouch(t *testing.T) {
	t.Parallel()
	testbrowser.Share(t)
	three, people := testfaces.Folder(t, 0, 3, 1), testfaces.Folder(t, 0, 4, 2)
	secondPicture := selected(".pick:nth-child(2)")
	for _, c := range []struct {
		name                string
		arguments, settings []string
		trials              int
		// Both the key and the element must give every trial a row of the table that meets the conditions.
		key, element, table string
		conditions          []string
	}{
		{
			name: "rate", arguments: []string{"rate", three, "--question", "How <b>kind</b> is this face?", "--scale", "9"},
			trials: 3, key: "6", element: testbrowser.Button("6"), table: "trials.csv", conditions: []string{"response=6"},
		},
		{
			name: "categorise", arguments: []string{"categorise", three, "--labels", "happy,sad,angry,afraid,surprised,disgusted"},
			trials: 3, key: "5", element: testbrowser.Button("surprised"), table: "trials.csv", conditions: []string{"response=surprised"},
		},
		{
			name: "odd", arguments: []string{"choose", three, "--odd-one-out"},
			trials: 1, key: "2", element: secondPicture, table: "choices.csv", conditions: []string{"position=2", "chosen=1"},
		},
		{
			name: "lineup", arguments: []string{"choose", people, "--lineup", "3", "--absent"},
			trials: 4, key: "n", element: testbrowser.Button("Not there"), table: "trials.csv", conditions: []string{"response=absent"},
		},
		{
			name: "memory", arguments: []string{"choose", people, "--lineup", "4"},
			settings: []string{"target_ms = 30", "exposure_ms = 30"},
			trials:   4, key: "2", element: secondPicture, table: "choices.csv", conditions: []string{"position=2", "chosen=1"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			task := newTask(t, c.arguments...)
			edit(t, task, append(c.settings, "fixation_ms = 30")...)
			links, _ := serve(t, task)
			for device, size := range map[string]image.Point{"keys": testbrowser.Laptop, "touch": testbrowser.Phone} {
				b := testbrowser.Visit(t, links["participants"], size)
				press(b, "I agree", "Start")
				for trial := range c.trials {
					if device == "keys" && trial != 1 {
						answer(b, c.key)
						continue
					}
					awaitStimulus(b)
					b.Wait(nothingOverlaps)
					b.Shot(fmt.Sprint(c.name, "-", device))
					if device == "keys" {
						b.Click(c.element)
					} else {
						b.Tap(c.element)
					}
				}
				awaitScreen(b, "debrief")
			}
			if rows := analyse(t, task).Table(c.table, c.conditions...); len(rows) != 2*c.trials {
				t.Errorf("got %v", rows)
			}
		})
	}
}
