package workbench_test

import (
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/task"
)

func TestFromPhotosToAnAnalysisAndItsRecipeWithoutATerminal(t *testing.T) {
	t.Parallel()
	project := fictionalProject(t)
	l := openLab(t, project, image.Pt(1280, 760))
	l.makeStimuli()
	l.makeExperiment()
	l.tryAndPilot()
	l.collect()
	l.analyse()
	l.runRecipe()
}

const (
	stimuli    = "photos-mask"
	experiment = stimuli + "-rate"
	// title must stay text wherever it goes.
	title = `Trust <img src=x> "quoted"`
)

func (l lab) makeStimuli() {
	l.follow("Choose a folder of photos")
	l.enter("[aria-label=Path]", l.project.Path("photos"))
	l.Press("Use this folder")
	l.Wait(selected(".tile"))
	l.goTo("start")
	l.Wait("document.images.length && [...document.images].every(i => i.naturalWidth)")
	l.Shot("start")
	l.follow("Mask")
	l.Click(selected(`[aria-label="Add a value of Where"]`))
	l.enter(`[aria-label="Where: value"]`, "female")
	l.submit()
	l.Reads("have no column")
	l.fill("where", "gender")
	l.run(stimuli)
	l.pictures(2)
	l.Press("Summary")
	l.Wait(selected(".notes") + ".textContent.includes('“Where” chose 2 of 10 photos')")
}

func (l lab) makeExperiment() {
	l.follow("Use as input")
	l.Reads("What shall be done")
	l.Shot("next")
	l.follow("task new")
	l.fill("kind", "rate")
	l.fill("question", "How trustworthy is this face?")
	l.run(experiment)
	l.Shot("task")
	l.follow("Open the experiment")

	l.fill("title", title)
	l.fill("fixation_ms", "-1")
	l.submit()
	l.Reads("fixation_ms must be from 0")
	l.fill("fixation_ms", "20")
	l.submit()
	l.Reads("Saved in task.toml")
	l.Shot("settings")
}

// takePart answers every trial at the link that the page shows.
func (l lab) takePart(link, rating string) {
	l.T.Helper()
	p := testbrowser.Visit(l.T, testbrowser.Until[string](l.Tab, visible(link)+".href"), testbrowser.Laptop)
	p.Reads(title)
	p.Press("I agree")
	p.Wait(`document.body.innerText.includes('Thank you') || [...document.querySelectorAll('button')]
		.find(b => b.checkVisibility({visibilityProperty: true}) && /^(Start|Continue|` + rating + `)/.test(b.textContent))?.click()`)
}

func (l lab) tryAndPilot() {
	l.Press("Analyse")
	l.submit()
	l.Reads("no such responses yet")

	l.Press("Try")
	l.submit()
	l.takePart("a.try", "1")
	l.Press("Texts and timing")
	l.fill("debrief", "Thank you, and goodbye.")
	l.submit()
	l.Reads("Saved in task.toml")
	l.Press("Try")
	l.Reads("nothing was recorded") // the try would have gone on with the old text
	if _, err := os.Stat(l.project.Path(experiment + "/" + task.ResponsesFile)); err == nil {
		l.T.Error("a try was recorded")
	}

	l.Press("Pilot")
	l.fill("participants", "3")
	l.fill("observer", "texture")
	l.run(experiment + "-analyse-simulated")
	l.Wait(visible("iframe") + ".contentDocument.querySelector('h1')")
	l.Shot("pilot")
}

func (l lab) collect() {
	l.Press("Serve")
	l.fill("listen", "127.0.0.1:0")
	l.submit()
	l.takePart("a.participants", "6")
	l.Reads("Finished: 1 of 1 participant")
	l.Shot("serving")

	l.Press("Texts and timing")
	l.fill("fixation_ms", "30")
	l.submit()
	l.Reads("is being served")
	l.Press("Serve")
	l.Press("Stop")
	l.Reads("1 of 1 participant have finished")
	l.Press("Texts and timing")
	l.submit()
	l.Reads("has responses")
	l.fill("fixation_ms", "20")
}

// importResults adds a session from JATOS that gives both faces a 6.
func (l lab) importResults() {
	opened := testenv.Must(task.Open(l.project.Path(experiment)))(l.T)
	design := task.DesignKey(testenv.Must(opened.Fingerprint())(l.T))
	head := fmt.Sprintf(`{"faceband":1,"design":%q,"token":"%048d","time":1800000000000,`, design, 1)
	start := fmt.Sprintf(`"start":{"arrival":{"id":"far"},"seat":0,"plan":%q}}`, task.PlanKey(opened.SeatPlan(0)))
	lines := head + start
	for trial := range 2 {
		lines += head + fmt.Sprintf(`"response":{"trial":%d,"number":6,"rt_ms":900,"shown_ms":900}}`, trial)
	}
	testenv.Write(l.T, l.project.Dir, "results.txt", lines)
	l.Press("Import")
	l.fill("files", "results.txt")
	l.submit()
	l.Reads("Added 2 responses")
}

func (l lab) analyse() {
	l.Press("Export")
	l.fill("for", "jatos")
	l.run(experiment + "-export")
	l.importResults()
	l.Press("Analyse")
	l.run(experiment + "-analyse")
	for _, face := range l.project.Table(experiment + "-analyse/faces.csv") {
		testenv.Near(l.T, "the mean rating", face.Number("rating"), 6, 0)
	}
	l.Press("Files")
	l.Shot("files")
	l.Click("[...document.querySelectorAll('.listing li')].find(li => li.textContent.startsWith('faces.csv')).querySelector('button')")
	l.Reads("2 rows")
	l.Shot("table")
	l.Press("Close")
}

func (l lab) runRecipe() {
	l.Press("Save as recipe")
	l.Reads("3 steps")
	picture := stimuli + "/" + l.project.Table(stimuli + "/photos.csv")[0]["photo"]
	before := l.project.File(picture)
	testenv.Must(0, os.RemoveAll(l.project.Path(stimuli)))(l.T)

	recipe := l.project.File(experiment + "-analyse-recipe.toml")
	l.enter(".source", strings.Replace(recipe, "make mask", "make musk", 1))
	l.Press("Run the recipe")
	l.Reads("It cannot run as it is")
	l.enter(".source", recipe)
	l.Press("Run the recipe")
	l.Wait(selected(".findings"))
	l.Shot("recipe")
	if l.project.File(picture) != before {
		l.T.Error("the recipe made another picture")
	}
	l.goTo("results")
	l.Wait(selected(".tree li li li"))
	l.Shot("history")
	l.goTo("experiments")
	l.Reads(title)
	l.Shot("experiments")
}
