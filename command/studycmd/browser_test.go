package studycmd_test

import (
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

func TestTheReportIsWholeOfflineAndKeepsNamesAsText(t *testing.T) {
	t.Parallel()
	const markup = `<script>document.title="ran"</script><img src=x>&é`
	quoted := `"` + strings.ReplaceAll(markup, `"`, `""`) + `"`
	table := "photo,person,note\nmissing<b>.png,x,\n"
	for _, name := range []string{"0.png", "1.png", "2.png"} {
		table += "p0/" + name + ",=1+1,\n"
		table += "p1/" + name + "," + quoted + ",mine\n"
	}
	r := testcli.Run(t, 3, "study", testenv.Write(t, testfaces.Folder(t, 0, 2, 3), "photos.csv", table))
	if row := r.Row("photos.csv", "photo=p1/0.png"); row["input_note"] != "mine" {
		t.Errorf("a user's column was lost: %v", row)
	}
	if person := r.Row("scores.csv", "photo=p0/0.png")["person"]; person != "'=1+1" {
		t.Errorf("a formula was let through: %s", person)
	}

	type state struct {
		Text                    string
		Images, Broken, Scripts int
		Overflows               bool
	}
	const readState = `({
		Text: document.body.innerText,
		Images: document.images.length,
		Scripts: document.scripts.length,
		Broken: [...document.images].filter(image => !image.naturalWidth).length,
		Overflows: document.documentElement.scrollWidth > innerWidth})`
	alone := url.URL{Scheme: "file", Path: filepath.ToSlash(testenv.Write(t, t.TempDir(), "report.html", r.File("report.html")))}
	browser := testbrowser.Start(t)
	testenv.Must(0, chromedp.Do(browser, chromedp.Navigate(alone.String())))(t)
	page := testenv.Must(chromedp.Run(browser, chromedp.Evaluate[state](readState)))(t)
	if page.Images < 10 || page.Broken > 0 || page.Scripts > 0 || page.Overflows || !strings.Contains(page.Text, "missing<b>.png") {
		t.Errorf("got %+v", page)
	}
}
