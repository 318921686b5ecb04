package workbench_test

import (
	"fmt"
	"image"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/landmark"
)

// narrow is the smallest window for which the views are made.
var narrow = image.Pt(900, 650)

// desk is a tab of a workbench, with the photos that it was started on.
type desk struct {
	testbrowser.Tab
	link   string
	photos testcli.Folder
}

func openDesk(t *testing.T, dir string, size image.Point, options ...string) desk {
	links, _ := testcli.Serve(t, append([]string{"open", dir, "--no-browser"}, options...)...)
	d := desk{Tab: testbrowser.Visit(t, links["link"]+"#photos", size), link: links["link"], photos: testcli.In(t, dir)}
	d.Wait(selected(".tile"))
	return d
}

func (d desk) goTo(view string) { d.Wait(fmt.Sprintf("(location.hash = %q)", view)) }

func (d desk) reload() {
	d.Wait("(window.old = true, setTimeout(() => location.reload()))")
	d.Wait("!window.old")
}

func (d desk) edit(name string) {
	d.goTo("editor/" + url.PathEscape(name))
	d.Wait(fmt.Sprintf("%s.textContent === %q && document.activeElement.easel", selected(".editing h2"), name))
}

func (d desk) keys(text string) { d.Do(chromedp.KeyEvent(text)) }

const (
	keyEscape = "\u001b"
	keyRight  = "\u0303"
	keyEnter  = "\r"
)

func (d desk) point(k int) geometry.Point {
	return testbrowser.Until[geometry.Point](d.Tab, fmt.Sprintf("%s.points[%d]", easel, k))
}

func (d desk) dragPoint(k int) {
	at := onScreen(d.Tab, fmt.Sprintf("easel.points[%d]", k))
	d.Drag(at, [2]float64{at[0], at[1] + 14}, false)
	d.Reads("Not saved yet")
}

func (d desk) clickAt(at geometry.Point) {
	clickOnPhoto(d.Tab, fmt.Sprintf("{X: %f, Y: %f}", at.X, at.Y))
}

func (d desk) useFolder(typed string) {
	d.goTo("folder")
	d.Wait(fmt.Sprintf("%s.value = %q", selected(".chooser input"), typed))
	d.Press("Use this folder")
	d.Wait(selected(".tile"))
}

func tileOf(name string) string {
	return fmt.Sprintf("[...document.querySelectorAll('.tile')].find(t => t.querySelector('b').textContent === %q)", name)
}

func (d desk) toggle(name, status string) {
	d.Click(tileOf(name) + ".lastChild")
	d.Wait(fmt.Sprintf("%s.classList.contains(%q)", tileOf(name), status))
}

func (d desk) has(name string) bool {
	_, err := os.Stat(d.photos.Path(name))
	return err == nil
}

func TestChoosingAFaceLosesNoPoints(t *testing.T) {
	t.Parallel()
	dir := testfaces.Folder(t, 0, 1, 1)
	left, right := testfaces.Face(t, 0, 0), testfaces.Face(t, 1, 0)
	pair := left.Image.Resample(400, 220, geometry.Shifting(0, 0))
	for y := range 220 {
		row := 200 * pair.Channels
		copy(pair.Pix[(2*y+1)*row:], right.Image.Pix[y*row:(y+1)*row])
	}
	testenv.Write(t, dir, "p0/pair.png", pair.PNG())
	testenv.Write(t, dir, "p0/0.tem", "82\n1 2\n")
	d := openDesk(t, dir, narrow)

	d.edit("p0/pair.png")
	d.Press("Choose a face")
	d.Reads("Click the face")
	d.Shot("choosing")
	d.keys(keyEscape)
	d.Wait("!" + easel + ".onPick && !document.body.innerText.includes('Click the face')")
	d.Press("Choose a face")
	d.clickAt(left.Points[54])
	d.Reads("Saved in " + collection.EditsName)
	d.Wait("!" + easel + ".onPick")
	d.dragPoint(9)
	d.Press("Save")
	d.Reads("Saved in pair.face82.tem")
	saved := d.photos.File("p0/pair.face82.tem")
	for _, foreheadOrChin := range []int{0, 9} {
		d.Press("Choose a face")
		d.clickAt(left.Points[foreheadOrChin])
		d.Wait("!" + easel + ".onPick && !" + testbrowser.Button("Undo") + ".disabled")
	}
	if d.has("p0/pair.face82.tem.1.bak") || d.photos.File("p0/pair.face82.tem") != saved {
		t.Error("choosing the same face took its points away")
	}

	threeClicks := func(points landmark.Set, file string) {
		d.Press("Start from three clicks")
		for _, k := range []int{50, 51, 77} {
			d.clickAt(points[k])
		}
		d.Press("Save")
		d.Reads("Saved in " + file)
		d.reload()
		d.Reads("are from " + file)
		testenv.Near(t, "the pupil", d.point(50).X, points[50].X, 2)
	}
	threeClicks(geometry.Shifting(200, 0).ApplyAll(right.Points), "pair.face82.tem")
	d.edit("p0/0.png")
	d.Reads("mend or remove that file")
	threeClicks(left.Points, "0.face82.tem")
	if d.photos.File("p0/0.tem.1.bak") != "82\n1 2\n" {
		t.Error("the damaged file is lost")
	}
}

func TestAWebMorphFolderIsEditedInItsOwnTemplates(t *testing.T) {
	t.Parallel()
	dir := testfaces.Folder(t, 0, 1, 2)
	placed := testcli.Run(t, 0, "landmarks", dir, "--layout", "frl189")
	lines := []landmark.Line{{Indices: []int{0, 1}}, {Closed: true, Indices: []int{87, 90, 93}}}
	for _, name := range []string{"p0/0", "p0/1"} {
		file := testenv.Must(filepath.Glob(placed.Path(name + ".*tem")))(t)[0]
		points := testenv.Must(landmark.ReadFile(file))(t)[0].Points
		testenv.Write(t, dir, name+".tem", landmark.Formats[0].Encode(landmark.File{Points: points, Lines: lines}))
	}
	average := func() string { return testcli.Run(t, 0, "make", "average", dir).File("average.png") }
	before := average()

	d := openDesk(t, dir, testbrowser.Laptop)
	d.edit("p0/0.png")
	d.Reads("(frl189) are from 0.tem")
	d.dragPoint(129)
	d.Press("Undo")
	d.Reads("are from 0.tem")

	pupil, lid := d.point(0), d.point(20)
	at := onScreen(d.Tab, "easel.points[20]")
	d.Do(chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
	d.dragPoint(20)
	d.Shot("template")
	testenv.Near(t, "the pupil's move", d.point(0).Y-pupil.Y, d.point(20).Y-lid.Y, 1e-6)

	d.Wait("(window.confirm = () => { throw new Error('it asks to leave without saving') })")
	d.Wait("(" + testbrowser.Button("Save") + ".click(), location.hash = 'explorer/p0%2F1.png')")
	d.Wait(selected(".drawn") + ".naturalWidth > 0 && document.querySelector('.choice select').value === 'p0/1.png'")
	d.edit("p0/0.png")
	d.Wait(fmt.Sprintf("%s.points[0].Y > %f", easel, pupil.Y+1))
	if got := testenv.Must(landmark.ReadFile(d.photos.Path("p0/0.tem")))(t)[0].Lines; !reflect.DeepEqual(got, lines) {
		t.Errorf("the template's lines became %v", got)
	}
	if average() == before {
		t.Error("the edit does not count")
	}
}

func TestExclusionsHideNoOtherPhoto(t *testing.T) {
	t.Parallel()
	dir := testfaces.Folder(t, 0, 2, 2)
	d := openDesk(t, filepath.Join(dir, "p0"), testbrowser.Laptop)
	d.toggle("0.png", "excluded")
	d.useFolder(dir)
	d.Wait(tileOf("p0/0.png") + ".classList.contains('excluded')")
	d.toggle("p1/0.png", "excluded")

	testenv.Write(t, dir, "p0/copy.png", testfaces.Face(t, 0, 1).Image.PNG())
	testenv.Must(0, os.Rename(filepath.Join(dir, "p1"), filepath.Join(dir, "bo")))(t)
	d.Reads("the same picture as p0/1.png")
	d.Wait(tileOf("bo/1.png") + ".classList.contains('ok') && " + tileOf("bo/0.png") + ".classList.contains('excluded')")
	d.toggle("p0/1.png", "excluded")
	d.Wait(tileOf("p0/copy.png") + ".classList.contains('ok')")
	run := testcli.Run(t, 0, "landmarks", dir)
	if len(run.Table("photos.csv", "status=ok")) != 2 || !strings.Contains(run.File("run.json"), collection.EditsName) {
		t.Errorf("got %s", run.File("photos.csv"))
	}

	d.useFolder(testenv.Write(t, dir, "list.csv", "photo,person\nbo/1.png,bo\n"))
	d.edit("bo/1.png")
	d.Press("Exclude")
	d.Reads("Saved in list.csv")
}

func TestAnEditGoesToItsOwnPhotoAsItIsNow(t *testing.T) {
	t.Parallel()
	dir := testfaces.Folder(t, 0, 2, 1)
	first := openDesk(t, filepath.Join(dir, "p0"), testbrowser.Laptop)
	first.edit("0.png")
	first.dragPoint(9)
	second := desk{Tab: testbrowser.Visit(t, first.link+"#photos", testbrowser.Laptop), photos: testcli.In(t, filepath.Join(dir, "p1"))}
	second.Wait(selected(".tile"))
	second.useFolder(second.photos.Dir)
	first.Press("Save")
	first.Reads("Saved in 0.face82.tem")
	if !first.has("0.face82.tem") || second.has("0.face82.tem") {
		t.Error("the points went to another person's photo")
	}
	first.reload()
	first.Reads("are from 0.face82.tem")

	first.dragPoint(9)
	const edit = "(({subject, points}) => JSON.stringify({name: '0.png', content: subject.content, points}))"
	stale := testbrowser.Until[string](first.Tab, edit+"("+easel+")")
	testenv.Write(t, dir, "p0/0.png", testfaces.Face(t, 0, 0).Image.Resample(185, 210, geometry.Shifting(15, 10)).PNG())
	if got := post(t, first.link+"api/edit?folder="+url.QueryEscape(first.photos.Dir), stale); !strings.Contains(got, "has changed") {
		t.Errorf("points of the old picture gave %.200s", got)
	}
	first.Wait(easel + ".picture.naturalWidth === 185 && " + testbrowser.Button("Save") + ".disabled")
	first.Reads("The photo has changed on the disk")
	testenv.Write(t, dir, "p0/photos.csv", "photo,exclude\n0.png,1\n")
	first.Reads("Excluded in photos.csv")
}

func TestFindingPhotos(t *testing.T) {
	t.Parallel()
	dir, home := testfaces.Folder(t, 0, 3, 2), t.TempDir()
	const long = "Zoë_Ann_Lee/a_name_that_is_longer_than_a_tile_is_wide.png"
	testenv.Write(t, dir, long, testfaces.Face(t, 2, 1).Image.PNG())
	if err := os.Symlink(dir, filepath.Join(home, "linked")); err != nil {
		t.Skip(err)
	}
	d := openDesk(t, filepath.Join(dir, "p0"), narrow)
	d.goTo("folder")
	browse := func(typed string) {
		d.Wait(fmt.Sprintf("(input => (input.focus(), input.value = %q))(%s)", typed, selected(".chooser input")))
		d.keys(keyEnter)
	}
	browse("~")
	d.Wait(fmt.Sprintf("%s.value === %q", selected(".chooser input"), testenv.Must(os.UserHomeDir())(t)))
	browse(`"` + home + `"`)
	d.Press("linked")
	d.Reads("7 photos here and in the folders below")
	d.Shot("chooser")

	d.Wait(fmt.Sprintf(`import("./static/chooser.js").then(async ({pickPath}) =>
		window.picked = await pickPath({title: "Choose a photo", kind: "file", start: "p1", base: %q}))`, dir))
	d.Wait("document.activeElement.closest('dialog')")
	d.Shot("picker")
	d.keys("\t" + keyRight + keyEnter)
	d.Wait(fmt.Sprintf("window.picked === %q", filepath.Join(dir, "p1", "1.png")))

	d.Press("Use this folder")
	d.Middle(selected(".tile"))
	at := d.Middle("document.querySelectorAll('.tile')[1]")
	d.Do(chromedp.MouseEvent("mouseMoved", at[0], at[1]))
	testenv.Write(t, dir, "p2/empty.png", "")
	d.Wait(selected(".tile:hover") + " && " + selected(".tile.flagged:first-child + .tile.skipped"))
	d.Wait("[...document.querySelectorAll('.tile a, .tile b, .tile span')].every(e => e.scrollWidth <= e.clientWidth)")
	d.Shot("photos-narrow")

	d.Click(selected(`[aria-label="Find a name"]`))
	d.keys("zoe ann Lee")
	d.Reads("1 shown")
	d.reload()
	d.Reads("1 shown")
	d.Click(selected(`[aria-label="Find a name"]`))
	d.keys("\t" + keyRight + keyEnter)
	d.Wait(fmt.Sprintf("%s.textContent === %q", selected(".editing h2"), long))
}

func TestFaceSpaceKeepsItsSettings(t *testing.T) {
	t.Parallel()
	dir := testfaces.Folder(t, 0, 1, 2)
	d := openDesk(t, dir, narrow, "--layout", "frl189")
	d.goTo("explorer/p0%2F0.png")
	choice := selected(".choice select")
	d.Wait(selected(".drawn") + ".naturalWidth > 0 && " + selected(".drawn") + ".clientWidth > 250 && " + choice + ".value === 'p0/0.png'")
	testenv.Write(t, dir, "p1/0.png", testfaces.Face(t, 1, 0).Image.PNG())
	d.Wait(choice + ".length === 4")

	d.Click(selected(`[aria-label="shape 2"]`))
	d.keys(keyRight)
	d.Click(selected(".strip"))
	d.Wait(shown + ".includes('--set shape2=') && " + shown + ".includes('--remove')")
	settings := func(name string) []string {
		d.Wait(fmt.Sprintf("%s.includes(%q) && %s.value === %q", shown, name, choice, name))
		words := strings.Fields(testbrowser.Until[string](d.Tab, shown))
		return words[slices.Index(words, "--set"):]
	}
	before := settings("p0/0.png")
	d.Shot("explorer-narrow")
	d.Click(selected(`[aria-label="Next photo"]`))
	next := settings("p0/1.png")
	d.Wait("document.activeElement.ariaLabel === 'Next photo'")
	d.reload()
	if reloaded := settings("p0/1.png"); !slices.Equal(next, before) || !slices.Equal(reloaded, before) {
		t.Errorf("%q became %q, and then %q", before, next, reloaded)
	}
	d.Resize(testbrowser.Laptop)
	d.Wait(selected(".drawn") + ".clientWidth > 450")
	d.Shot("explorer-wide")

	d.goTo("run/study")
	d.Press("Run")
	d.Wait(selected("iframe") + ".contentDocument.body.innerText.includes('3 photos of 2 people')")
}
