package workbench_test

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/faceband/faceband/internal/testbrowser"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

// send returns the status and the body of the answer to a request.
func send(t *testing.T, request *http.Request) (status int, body string) {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode, string(testenv.Must(io.ReadAll(response.Body))(t))
}

func post(t *testing.T, address, body string) string {
	request := testenv.Must(http.NewRequest(http.MethodPost, address, strings.NewReader(body)))(t)
	request.Header.Set("Content-Type", "application/json")
	_, answer := send(t, request)
	return answer
}

func TestTheWorkbenchAnswersOnlyItsOwnPage(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 1, 1)
	testenv.Write(t, filepath.Dir(photos), "outside.png", testfaces.Face(t, 0, 0).Image.PNG())
	links, _ := testcli.Serve(t, "open", photos, "--no-browser")
	link := links["link"]
	pictures := link + "picture/large?folder=" + url.QueryEscape(photos)
	picture := pictures + "&name=p0/0.png"
	for _, c := range []struct {
		address, header, value string
		status                 int
	}{
		{address: picture, status: 200},
		{address: strings.Replace(picture, path.Base(link), "guess", 1), status: 403},
		{address: picture, header: "Host", value: "example.org:80", status: 403},
		{address: picture, header: "Origin", value: "https://example.org", status: 403},
		{address: picture, header: "Sec-Fetch-Site", value: "cross-site", status: 403},
		{address: pictures + "&name=../outside.png", status: 404},
		{address: link + "picture/large?name=outside.png&folder=" + url.QueryEscape(filepath.Dir(photos)), status: 400},
		{address: link + "result/0/run.json", status: 404},
	} {
		request := testenv.Must(http.NewRequest(http.MethodGet, c.address, nil))(t)
		request.Header.Set(cmp.Or(c.header, "Accept"), c.value)
		if c.header == "Host" {
			request.Host = c.value
		}
		if got, _ := send(t, request); got != c.status {
			t.Errorf("%v gave %d", c, got)
		}
	}
}

func TestOnlyWhatARunWroteIsServed(t *testing.T) {
	t.Parallel()
	project := testcli.In(t, t.TempDir())
	made := testcli.Run(t, 0, "make", "people", "--people", "1", "--photos", "1", "-o", project.Path("people"))
	testenv.Write(t, made.Dir, "private.csv", "a,b\n1,2\n")
	testenv.Write(t, project.Dir, "outside.csv", "a,b\n1,2\n")
	links, _ := testcli.Serve(t, "open", made.Path("fictional01"), "--no-browser")
	ask := func(name, body string) string {
		return post(t, links["link"]+"api/"+name+"?folder="+url.QueryEscape(made.Path("fictional01")), body)
	}
	var history []struct{ ID, Command, Output string }
	testenv.Must(0, json.Unmarshal([]byte(ask("history", "{}")), &history))(t)
	if len(history) != 1 || history[0].Command != "make people" || history[0].Output != "people" {
		t.Fatalf("the history is %v", history)
	}
	id := history[0].ID
	ask("result", `{"id": "`+id+`"}`)
	for name, want := range map[string]int{"photos.csv": 200, "private.csv": 404, "..%2Foutside.csv": 404} {
		request := testenv.Must(http.NewRequest(http.MethodGet, links["link"]+"result/"+id+"/"+name, nil))(t)
		if got, _ := send(t, request); got != want {
			t.Errorf("%s gave %d", name, got)
		}
	}
	if got := ask("recipe", `{"path": "outside.csv"}`); !strings.Contains(got, "ends in .toml") {
		t.Errorf("a table was opened as a recipe: %s", got)
	}
}

func TestScrambledPicturesGetNoScores(t *testing.T) {
	t.Parallel()
	scrambled := testcli.Run(t, 0, "make", "scramble", testfaces.Folder(t, 0, 1, 1))
	links, _ := testcli.Serve(t, "open", scrambled.Dir, "--no-browser")
	folder := "?folder=" + url.QueryEscape(scrambled.Dir)
	const name = `{"name": "p0/0.png"}`
	if got := post(t, links["link"]+"api/photo"+folder, name); !strings.Contains(got, "it is scrambled") {
		t.Errorf("the editor gets %s", got)
	}
	if got := post(t, links["link"]+"api/space"+folder, name); !strings.Contains(got, "no scores") {
		t.Errorf("the explorer gets %.200s", got)
	}
}

func TestTextInAFormStaysOneValue(t *testing.T) {
	t.Parallel()
	links, _ := testcli.Serve(t, "open", testfaces.Folder(t, 0, 1, 1), "--no-browser")
	const values = `{"from": ["--grey $(x)"], "shape": ["-5"], "grey": ["false"]}`
	line := post(t, links["link"]+"api/line", `{"command": "make transform", "values": `+values+`}`)
	if !strings.Contains(line, ` --shape=-5 '--from=--grey $(x)' -o `) {
		t.Errorf("got %s", line)
	}
}

// BenchmarkWorkbench measures in the page: from a slider's move to the decoded face, and from the command to the first
// photos of a large folder.
func BenchmarkWorkbench(bench *testing.B) {
	bench.Setenv("FACEBAND_CACHE", bench.TempDir())
	b := testbrowser.Open(bench, "about:blank", testbrowser.Laptop)
	start := time.Now()
	links, stop := testcli.Serve(bench, "open", testenv.Shared(bench, "data/lfw-background"), "--no-browser")
	b.Do(chromedp.Navigate(links["link"]))
	b.Wait("document.images.length > 20 && [...document.images].every(i => i.complete)")
	first := time.Since(start)
	busy := timeSlider(b, links["link"])
	stop()
	links, _ = testcli.Serve(bench, "open", "--no-browser")
	bench.ReportMetric(timeSlider(b, links["link"]), "ms/slide-95th")
	bench.ReportMetric(busy, "ms/slide-95th-while-placing")
	bench.ReportMetric(first.Seconds(), "s/first-photos")
}

// timeSlider returns the 95th percentile of 60 moves, in milliseconds.
func timeSlider(b testbrowser.Tab, link string) float64 {
	b.Do(chromedp.Navigate(link + "#explorer"))
	b.Wait(selected(".drawn") + `.naturalWidth && (window.times = [], (async () => {
		const slider = document.querySelector('[aria-label="shape 2"]'), face = document.querySelector('.drawn');
		for (let k = 0; k < 60; k++) {
			const start = performance.now(), loaded = new Promise(done => face.onload = done);
			slider.value = k / 10 - 3.05, slider.oninput();
			await loaded, await face.decode();
			times.push(performance.now() - start);
		}
	})(), true)`)
	return testbrowser.Until[float64](b, "times.length === 60 && times.sort((a, b) => a - b)[56]")
}
