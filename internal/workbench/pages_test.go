package workbench_test

import (
	"encoding/base64"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

func TestMain(m *testing.M) { testcli.Main(m) }

// onScreen is where the editor shows a place of the photo, given as an expression of its easel.
func onScreen(b testbrowser.Tab, place string) [2]float64 {
	b.T.Helper()
	return testbrowser.Until[[2]float64](b, `(({easel, clientWidth}, box) =>
		clientWidth && easel.canvas.width && easel.toCanvas(`+place+`).map((v, k) => v + [box.x, box.y][k])
	)(document.querySelector('.easel canvas'), document.querySelector('.easel').getBoundingClientRect())`)
}

func clickOnPhoto(b testbrowser.Tab, place string) {
	b.T.Helper()
	at := onScreen(b, place)
	b.Do(chromedp.MouseClickXY(at[0], at[1]))
}

var (
	selected = testbrowser.Selected
	easel    = selected("canvas") + ".easel"
	shown    = selected("#command") + ".textContent"
)

func TestEditsInTheWorkbenchReachTheNextStudy(t *testing.T) {
	t.Parallel()
	photos := testcli.In(t, filepath.Join(t.TempDir(), "lfpw"))
	testenv.Must(0, os.CopyFS(photos.Dir, os.DirFS(testenv.Shared(t, "data/lfpw"))))(t)
	links, _ := testcli.Serve(t, "open", photos.Dir, "--no-browser")
	b := testbrowser.Open(t, links["link"], testbrowser.Laptop)
	b.Press("Edit face82 instead")
	b.Reads("could be meant")
	b.Wait("!document.body.innerText.includes('Placing') && document.querySelector('.tile.flagged:first-child')")
	b.Click("[...document.querySelectorAll('.tile a')].find(a => a.innerText.includes('could be meant'))")
	b.Reads("Another face")
	name := testbrowser.Until[string](b, selected("h2")+".textContent")
	rival := testbrowser.Until[geometry.Point](b, easel+".marks[0]")
	b.Press("Choose a face")
	clickOnPhoto(b, "easel.marks[0]")
	b.Reads("Saved in faceband-edits.csv")
	b.Wait("!" + easel + ".onPick")

	at := onScreen(b, "easel.points[9]")
	chin := testbrowser.Until[geometry.Point](b, easel+".points[9]")
	b.Drag(at, [2]float64{at[0], at[1] + 30}, false)
	b.Reads("Not saved yet")
	b.Press("Save")
	file := strings.TrimSuffix(name, ".jpg") + ".face82.tem"
	b.Reads("Saved in " + file)

	study := testcli.Run(t, 0, "study", photos.Dir, "--models", "space")
	row := study.Row("photos.csv", "photo="+name, "points_from="+file, "status=ok")
	points := photos.Points(file)
	if points[9].Y < chin.Y+1 || geometry.Centre(points).Distance(rival) > landmark.Size(points) {
		t.Errorf("got %v, with the chin at %v from %v", row, points[9], chin)
	}
	testenv.Near(t, "x", photos.Row("faceband-edits.csv", "photo="+name).Number("x"), rival.X, 3)
}

func TestEveryViewOfTheWorkbench(t *testing.T) {
	t.Parallel()
	photos := testcli.Run(t, 0, "make", "people", "--people", "10", "--photos", "4", "--face-width", "200").Folder
	testenv.Write(t, photos.Dir, "fictional01/blank.png", photo.Filled(300, 300, 100).PNG())
	testenv.Write(t, photos.Dir, "fictional02/copy.png", photos.File("fictional02/1.png"))
	const added = "fictional01/blank.png,fictional01\nfictional02/copy.png,fictional02\n"
	testenv.Write(t, photos.Dir, "photos.csv", "A title\n"+photos.File("photos.csv")+added)
	links, _ := testcli.Serve(t, "open", "--no-browser")
	v := visit{Tab: testbrowser.Open(t, links["link"], image.Pt(1366, 768)), link: links["link"], photos: photos}
	v.chooseFolder()
	v.startFromClicks()
	v.movePoint()
	v.explore()
	v.runCommands()
}

// visit is a user going through the views in turn.
type visit struct {
	testbrowser.Tab
	link   string
	photos testcli.Folder
}

func (v visit) show(view string) { v.Do(chromedp.Navigate(v.link + "#" + view)) }

func (v visit) chooseFolder() {
	v.Reads("Try the demo")
	v.Click(selected(".hero a"))
	v.Reads("It should hold a folder")
	v.Wait(fmt.Sprintf("%s.value = %q", selected("input"), v.photos.Dir))
	v.Shot("folder")
	v.Press("Use this folder")
	v.Reads("the same picture as")
	v.Wait("[...document.images].every(i => i.complete)")
	v.Wait(selected(".tile") + ".getBoundingClientRect().top < 200")
	v.Shot("photos")
	v.Click("[...document.querySelectorAll('.tile')].find(t => t.innerText.includes('copy.png')).lastChild")
	v.Reads("1 excluded")
}

func (v visit) startFromClicks() {
	v.show("editor/fictional01%2Fblank.png")
	v.Press("Start from three clicks")
	for _, place := range []string{"{X: 190, Y: 120}", "{X: 110, Y: 120}", "{X: 150, Y: 210}"} {
		clickOnPhoto(v.Tab, place)
	}
	v.Wait("Math.abs(" + easel + ".points[50].X - 110) < 1")
	v.Press("Undo")
}

func (v visit) movePoint() {
	const rightArrow = "\u0304"
	v.show("editor/fictional03%2F1.png")
	v.Reads("are from 1.tem")
	before := v.photos.File("fictional03/1.tem")
	clickOnPhoto(v.Tab, "easel.points[70]")
	v.Do(chromedp.KeyEvent("l" + rightArrow + rightArrow))
	v.Wait(selected(".warped") + ".naturalWidth > 0")
	v.Shot("editor")

	here, away := v.photos.Path("fictional03"), v.photos.Path(".away")
	testenv.Must(0, os.Rename(here, away))(v.T)
	v.Press("Save")
	v.Reads("Not saved: ")
	testenv.Must(0, os.Rename(away, here))(v.T)
	v.Press("Save")
	v.Reads("Saved in 1.tem")
	if v.photos.File("fictional03/1.tem") == before {
		v.T.Error("the edit was lost")
	}
	if v.photos.File("fictional03/1.tem.1.bak") != before || !strings.HasPrefix(v.photos.File("photos.csv.1.bak"), "A title") {
		v.T.Error("a file that was replaced is lost")
	}
}

// runShown runs the command at the foot of the page, into a folder of its own.
func runShown(b testbrowser.Tab) testcli.Result {
	words := strings.Fields(testbrowser.Until[string](b, shown))
	return testcli.Run(b.T, 0, words[1:slices.Index(words, "-o")]...)
}

func (v visit) explore() {
	v.show("explorer/fictional04%2F2.png")
	v.Wait(selected(".drawn") + ".naturalWidth > 0")
	v.Click(selected(`[aria-label="texture 9"]`))
	at := v.Middle(selected(".strip"))
	width := testbrowser.Until[float64](v.Tab, selected(".strip")+".clientWidth")
	v.Drag([2]float64{at[0] - 0.49*width, at[1]}, [2]float64{at[0] - 0.385*width, at[1]}, false)
	v.Wait(shown + ".includes('--remove 1-4')")
	v.Shot("explorer")
	drawn := base64.StdEncoding.EncodeToString([]byte(runShown(v.Tab).File("face.png")))
	if !strings.HasSuffix(testbrowser.Until[string](v.Tab, selected(".drawn")+".src"), drawn) {
		v.T.Error("the command draws another face")
	}
}

func (v visit) runCommands() {
	v.show("run/make%20caricature")
	v.Press("Preview")
	v.Wait(selected(".thumb img") + ".naturalWidth > 0")
	v.Shot("preview")
	v.show("run/study")
	v.Reads("carries identity")
	v.Press("Run")
	v.Press("Cancel")
	v.Reads("interrupted")
	v.Press("Run")
	v.Wait(selected("iframe") + ".contentDocument.body.innerText.includes('40 photos of 10 people')")
	v.Shot("study")
}
