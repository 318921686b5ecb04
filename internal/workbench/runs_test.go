package workbench_test

import (
	"fmt"
	"image"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/faceband/faceband/internal/catalogue"
	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
)

// lab is a user at the forms, with a project that has a folder of fictional people.
type lab struct {
	testbrowser.Tab
	project testcli.Folder
	link    string
	stop    func()
}

// fictionalProject has ten people in the folder photos. Only the third and fifth are women, so that a sample by
// position would miss them.
func fictionalProject(t *testing.T) testcli.Folder {
	project := testcli.In(t, t.TempDir())
	photos := project.Path("photos")
	testcli.Run(t, 0, "make", "people", "--people", "10", "--photos", "1", "--face-width", "110", "-o", photos)
	rows := "photo,person,gender\n"
	for k, row := range project.Table("photos/photos.csv") {
		gender := "male"
		if k == 2 || k == 4 {
			gender = "female"
		}
		rows += row["photo"] + "," + row["person"] + "," + gender + "\n"
	}
	testenv.Must(0, os.Remove(filepath.Join(photos, "run.json")))(t)
	testenv.Must(0, os.RemoveAll(filepath.Join(photos, "figures")))(t)
	testenv.Write(t, photos, "photos.csv", rows)
	return project
}

func openLab(t *testing.T, project testcli.Folder, size image.Point, arguments ...string) lab {
	links, stop := testcli.Serve(t, append([]string{"open", "--no-browser"}, arguments...)...)
	return lab{Tab: testbrowser.Visit(t, links["link"]+"#start", size), project: project, link: links["link"], stop: stop}
}

// goTo waits until the view has replaced the one before it.
func (l lab) goTo(view string) {
	l.T.Helper()
	l.Wait(fmt.Sprintf("(window.before = document.querySelector('main > *')) && (location.hash = %q)", view))
	l.Wait("!before.isConnected")
}

// form also waits for the command at the foot, which may move the buttons.
func (l lab) form(command string) {
	l.T.Helper()
	l.goTo("run/" + url.PathEscape(command))
	l.Wait(shown)
}

func visible(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].findLast(e => e.checkVisibility())", selector)
}

func (l lab) enter(selector, text string) {
	l.T.Helper()
	const enter = "(e => (e.value = %q, e.dispatchEvent(new Event('input', {bubbles: true})), e.value === %[1]q))(%s)"
	l.Wait(fmt.Sprintf(enter, text, visible(selector)))
}

func (l lab) fill(name, text string) { l.enter("[name="+name+"]", text) }

// follow clicks the link or the card whose text starts so.
func (l lab) follow(text string) {
	l.T.Helper()
	l.Click(fmt.Sprintf("[...document.querySelectorAll('a, .card')].find(a => a.offsetWidth && a.textContent.startsWith(%q))", text))
}

func (l lab) submit() {
	l.T.Helper()
	l.Wait("(button => (button.focus(), document.activeElement === button))(" + visible("[type=submit]") + ")")
	l.Do(chromedp.KeyEvent("\r"))
}

// run runs the form, and waits for its results in a folder of the project.
func (l lab) run(output string) {
	l.T.Helper()
	l.submit()
	l.Reads("Saved in " + l.project.Path(output) + "\n")
}

// pictures returns the names in the gallery, once the pictures in sight have loaded.
func (l lab) pictures(count int) string {
	l.T.Helper()
	l.Reads(fmt.Sprintf("Pictures (%d)", count))
	l.Wait(selected(".thumb img") + ".naturalWidth")
	return testbrowser.Until[string](l.Tab, "[...document.querySelectorAll('.thumb b')].map(b => b.textContent).join(' ')")
}

func TestEveryCommandHasAForm(t *testing.T) {
	t.Parallel()
	l := openLab(t, testcli.Folder{}, image.Pt(900, 650))
	l.Wait("document.images.length && [...document.images].every(i => i.naturalWidth)")
	l.Shot("start-900")
	l.goTo("run")
	l.Shot("commands-900")
	for _, c := range catalogue.Commands() {
		l.form(c.About().Name)
		l.Reads(c.About().Short)
		l.Wait("document.documentElement.scrollWidth <= 900 && (s => s.scrollWidth <= s.clientWidth)(" + selected(".scroller") + ")")
	}
}

func TestRunsKeepEarlierResultsAndPathsHaveOneMeaning(t *testing.T) {
	t.Parallel()
	project := fictionalProject(t)
	for _, name := range []string{"exp.1", "exp.2"} {
		testenv.Must(0, os.CopyFS(project.Path(name), os.DirFS(project.Path("photos/fictional01"))))(t)
	}
	l := openLab(t, project, testbrowser.Laptop, project.Path("photos"), "--seed", "7")
	l.form("make mirror")
	l.fill("photos", "exp.1")
	l.run("exp.1-mirror")
	l.run("exp.1-mirror-2")
	l.fill("photos", "exp.2")
	l.Reads("The form has changed")
	l.run("exp.2-mirror")
	l.fill("output", "exp.1-mirror")
	l.submit()
	l.Reads("holds earlier results")
	if !strings.Contains(project.File("exp.1-mirror/run.json"), "exp.1") {
		t.Error("the first results were replaced")
	}
	l.fill("output", "~/Desktop/x")
	l.Wait(fmt.Sprintf("%s.includes(%q)", shown, filepath.Join(testenv.Must(os.UserHomeDir())(t), "Desktop", "x")))

	l.form("make average")
	l.Reads("Nothing has run yet")
	l.fill("by", "gender")
	l.fill("output", "averages")
	l.run("averages")
	l.form("make caricature")
	l.Wait(selected(".fields details") + ".open = true")
	l.fill("against", "averages/female.png")
	l.fill("shape", "-50,-20,10,20,30,40,50")
	l.run("photos-caricature")
	l.pictures(70)
	l.Shot("result")
	l.Wait("(document.querySelector('.end').scrollIntoView(), document.querySelectorAll('.thumb').length === 70)")
	l.Click(visible(".thumb"))
	l.Reads("70 of 70")
	l.Shot("enlarged")

	l.stop()
	l = openLab(t, project, image.Pt(900, 650), project.Path("photos"))
	l.goTo("results")
	l.Wait(selected(".tree li li a") + ".textContent.startsWith('photos-caricature')")
	l.Wait("document.querySelectorAll('.tree a').length === 5")
	l.pictures(70)
	l.Wait(shown + ".includes('--seed 7')")
	l.Shot("history-900")
	l.Press("Change and run again")
	l.Wait(selected("[name=against]") + ".value === 'averages/female.png'")
	l.Shot("form-900")
}

func TestAPreviewIsASmallVersionOfTheRun(t *testing.T) {
	t.Parallel()
	project := fictionalProject(t)
	l := openLab(t, project, testbrowser.Laptop, project.Path("photos"))
	l.form("make average")
	l.Wait("(menu => menu.length > 1 && (menu.value = 'gender', menu.onchange(), true))(" + selected(".menu") + ")")
	l.Press("Preview")
	if names := l.pictures(2); names != "male.png female.png" {
		t.Errorf("the averages are %s", names)
	}
	l.Wait(selected(".thumb img") + ".width >= 160")
	l.Shot("preview")

	l.form("make caricature")
	l.Reads("Nothing has run yet")
	l.Wait(selected(".field:has([name=shape]) .unit") + ".textContent === '%'")
	l.Wait(selected(".fields details") + ".open = true")
	l.fill("against", "gender=female")
	l.Press("Preview")
	l.pictures(6)

	l.form("make morph")
	l.Wait(selected("[name=from]") + ".parentNode.lastChild.click() ?? true")
	l.Click("[...document.querySelectorAll('.thumb')].find(b => b.textContent.startsWith('fictional03'))")
	l.Wait(selected("[name=from]") + ".value.startsWith('fictional03')")
	l.Wait(selected("[name=to]") + ".parentNode.lastChild.click() ?? true")
	l.Wait(selected(".thumb img") + ".naturalWidth")
	l.Shot("faces")
	l.Click("[...document.querySelectorAll('.thumb')].find(b => b.textContent.startsWith('fictional05'))")
	l.Wait(selected("[name=to]") + ".value")
	l.fill("steps", "3")
	l.Press("Preview")
	l.pictures(3)

	l.form("make average")
	l.Reads("Made of 5 of 10 photos, and not saved")
	l.goTo("results")
	l.Reads("No results yet")
	l.goTo("folder")
	l.enter("[aria-label=Path]", project.Path("photos/fictional01"))
	l.Press("Use this folder")
	l.Wait(selected(".tile"))
	l.form("make average")
	l.Reads("Nothing has run yet")
}

func TestTheCommandThatAFormShowsMakesTheSamePictures(t *testing.T) {
	t.Parallel()
	project := fictionalProject(t)
	l := openLab(t, project, testbrowser.Laptop, project.Path("photos"), "--seed", "7")
	l.form("make scramble")
	l.fill("versions", "0")
	l.Wait(selected("[name=versions]") + ".focus() ?? true")
	l.Do(chromedp.KeyEvent("\r"))
	l.Reads("“Versions” must be from 1 to 20")
	l.Wait(selected(".blamed [name=versions]"))

	l.fill("versions", "2")
	for _, person := range []string{"fictional01", "fictional02"} {
		l.Click(selected(`[aria-label="Add a value of Where"]`))
		l.fill("where", "person")
		l.enter(`[aria-label="Where: value"]`, person)
	}
	l.Wait(shown + ".includes('fictional02')")
	l.run("photos-scramble")
	picture := strings.Fields(l.pictures(4))[3]
	l.Shot("form")
	l.Press("Report")
	l.Wait("(image => (image.scrollIntoView(), image.naturalWidth))(" + selected("iframe") + ".contentDocument.images[0])")

	ours := project.File("photos-scramble/" + picture)
	unseeded := testcli.Run(t, 0, "make", "scramble", project.Path("photos/fictional02"), "--versions", "2")
	if runShown(l.Tab).File(picture) != ours || unseeded.File(filepath.Base(picture)) == ours {
		t.Error("the command makes another picture, or the seed does nothing")
	}
}
