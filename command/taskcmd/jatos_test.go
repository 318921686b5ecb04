package taskcmd_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

// script is the part of a trial's script that says how to respond.
type script struct {
	Trials int
	Reply  struct {
		By      string
		Lowest  int
		Highest int
		Choices []struct{ Ask string }
	}
}

// exportedSeat is the file that a browser loads for its plan.
type exportedSeat struct {
	Plan     string
	Parts    []struct{ Runs []script }
	Pictures [][]string
}

// responseTo varies with a number.
func (s script) responseTo(trial, pictures, number int) map[string]any {
	response := map[string]any{"trial": trial, "rt_ms": 500 + 37*number}
	switch s.Reply.By {
	case "choice":
		choice := number % len(s.Reply.Choices)
		response["choice"] = choice + 1
		if s.Reply.Choices[choice].Ask != "" {
			response["typed"] = `{"faceband": Zoë`
		}
	case "number":
		response["number"] = s.Reply.Lowest + number%(s.Reply.Highest-s.Reply.Lowest+1)
	case "piles":
		piles := slices.Repeat([]int{1}, pictures)
		piles[number%pictures] = 2
		response["piles"] = piles
	}
	return response
}

// hostedSession is what a participant sends, to our server and to JATOS.
type hostedSession struct {
	seat      exportedSeat
	token     string
	id        string
	responses []string
	lines     []string
}

// sessionsOn lets so many participants take an exported study in turn. Their lines are written as the format's version 1 has them.
func sessionsOn(t *testing.T, assets fs.FS, participants int) []hostedSession {
	t.Helper()
	design := readJSON[struct{ Key string }](t, assets, "task.json").Key
	var sessions []hostedSession
	for k := range participants {
		s := hostedSession{token: fmt.Sprintf("%048d", participants-k), id: fmt.Sprint("p", k)}
		s.seat = readJSON[exportedSeat](t, assets, fmt.Sprintf("seats/%d.json", k))
		head := fmt.Sprintf(`{"faceband":1,"design":%q,"token":%q,"time":%d,`, design, s.token, 1_800_000_000_000+k)
		start := fmt.Sprintf(`"start":{"arrival":{"id":%q,"group":"","screen":{}},"seat":%d,"plan":%q}}`, s.id, k, s.seat.Plan)
		s.lines = []string{head + start + "\n"}
		for _, part := range s.seat.Parts {
			for _, run := range part.Runs {
				for range run.Trials {
					trial := len(s.responses)
					response := testenv.Must(json.Marshal(run.responseTo(trial, len(s.seat.Pictures[trial]), trial*trial/2+k)))(t)
					s.responses = append(s.responses, string(response))
					s.lines = append(s.lines, fmt.Sprintf("%s\"response\":%s}\n", head, response))
				}
			}
		}
		sessions = append(sessions, s)
	}
	return sessions
}

func (s hostedSession) text() string { return strings.Join(s.lines, "") }

func copyOf(t *testing.T, task testcli.Folder) testcli.Folder {
	dir := t.TempDir()
	testenv.Must(0, os.CopyFS(dir, os.DirFS(task.Dir)))(t)
	return testcli.In(t, dir)
}

func download(t *testing.T, link string) []byte {
	reply, err := http.Get(link)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	return testenv.Must(io.ReadAll(reply.Body))(t)
}

// takeServed requires our server to show the pictures that the study has.
func takeServed(t *testing.T, link string, assets fs.FS, s hostedSession) {
	accepted(t, link+"api/start", fmt.Sprintf(`{"token": %q, "id": %q}`, s.token, s.id))
	for trial, response := range s.responses {
		for place, name := range s.seat.Pictures[trial] {
			served := download(t, fmt.Sprintf("%spicture/%s/%d/%d", link, s.token, trial, place))
			if !bytes.Equal(served, testenv.Must(fs.ReadFile(assets, "pictures/"+name))(t)) {
				t.Errorf("%s sees another picture in trial %d", s.id, trial)
			}
		}
		accepted(t, link+"api/respond", fmt.Sprintf(`{"token": %q, "response": %s}`, s.token, response))
	}
}

// requireNoNames searches all but the player's own code, and the pictures, which are the task's own.
func requireNoNames(t *testing.T, task testcli.Folder, assets fs.FS) {
	var loaded string
	for _, name := range []string{"task.json", "ending.json", "seats/0.json", "seats/1.json"} {
		loaded += string(testenv.Must(fs.ReadFile(assets, name))(t))
	}
	for _, row := range task.Table("photos.csv") {
		for _, column := range []string{"photo", "original", "person", "condition"} {
			if cell := row[column]; len(cell) > len("study") && strings.Contains(loaded, cell) {
				t.Fatalf("a browser loads the %s %q", column, cell)
			}
		}
	}
}

func TestEveryKindGivesTheSameAnalysisThroughJATOSAsServed(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 4, 2)
	blurred := testcli.Run(t, 0, "make", "blur", testfaces.Folder(t, 0, 4, 1), "--sigma", "0,2").Dir
	for _, arguments := range [][]string{
		{"sort", photos},
		{"match", photos, "--foils", "random"},
		{"naming", blurred},
		{"oldnew", photos, "--targets", "2", "--conditions", "intact,scrambled"},
		{"rate", blurred, "--question", "How kind?"},
		{"categorise", blurred, "--labels", "calm,cross"},
		{"choose", testfaces.Folder(t, 0, 4, 1), "--odd-one-out"},
	} {
		t.Run(arguments[0], func(t *testing.T) {
			t.Parallel()
			hosted := newTask(t, arguments...)
			if arguments[0] == "match" || arguments[0] == "rate" {
				edit(t, hosted, "practice_trials = 1", "blocks = 2", "repetitions = 2", "attention_checks = 1")
			}
			served := copyOf(t, hosted)
			assets, _ := importStudy(t, exportForJATOS(t, hosted))
			requireNoNames(t, hosted, assets)
			links, _ := serve(t, served)
			var results [][]string
			for _, session := range sessionsOn(t, assets, 3) {
				takeServed(t, links["participants"], assets, session)
				results = append(results, []string{session.text()})
			}
			importInto(t, hosted, 0, testenv.Write(t, t.TempDir(), "all.jrzip", resultsArchive(t, results...))).Says("3 of 3")
			got, want := analyse(t, hosted), analyse(t, served)
			for _, name := range testenv.Must(fs.Glob(os.DirFS(want.Dir), "*.csv"))(t) {
				hasTimesOrPaths := name == "participants.csv" || name == "for_study.csv"
				if !hasTimesOrPaths && got.File(name) != want.File(name) {
					t.Errorf("%s is\n%s\nand when served\n%s", name, got.File(name), want.File(name))
				}
			}
		})
	}
}

func TestImportTakesEachResponseOnceAndRefusesWhatIsNotTheTasks(t *testing.T) {
	t.Parallel()
	original := newTask(t, "rate", testfaces.Folder(t, 0, 4, 1), "--question", "How kind?")
	assets, _ := importStudy(t, exportForJATOS(t, original))
	sessions := sessionsOn(t, assets, 2)
	first, second := sessions[0], sessions[1]
	all := first.text() + second.text()
	write := func(name, text string) string { return testenv.Write(t, t.TempDir(), name, text) }
	whole := write("all.txt", all)
	archive := string(resultsArchive(t, []string{first.text(), "a survey's own data"}, []string{second.text()}))

	task := copyOf(t, original)
	importInto(t, task, 0, write("cut.txt", all[:len(all)-9])).Says("Added 7 responses", "1 of 2", "1 line cut off")
	importInto(t, task, 0, whole, write("all.jrzip", archive), whole).Says("Added 1 response.", "7 others", "2 of 2")
	unpacked := filepath.Dir(write("data.txt", "\ufeff"+strings.ReplaceAll(all, "\n", "\r\n")))
	importInto(t, task, 0, unpacked).Says("Added 0 responses", "8 others")
	twin := strings.ReplaceAll(first.text(), first.token, strings.Repeat("a", 48))
	importInto(t, task, 3, write("twin.txt", twin)).Says(`"p0"`, "another session with this id", "2 of 2")

	task = copyOf(t, original)
	gap := write("gap.txt", strings.Replace(first.text(), first.lines[2], "", 1))
	importInto(t, task, 3, gap).Says("Added 1 response.", "trial 2 is missing")
	importInto(t, task, 3, write("end.txt", second.lines[4])).Says("start is missing")
	offScale := strings.Replace(second.text(), `"number":2`, `"number":99`, 1)
	importInto(t, task, 3, write("scale.txt", offScale)).Says("does not allow")
	importInto(t, task, 0, whole).Says("2 of 2")

	task = copyOf(t, original)
	importInto(t, task, 1, whole, write("other.txt", strings.Replace(all, `"design":"`, `"design":"0`, 1))).Says("other.txt", "another task")
	importInto(t, task, 1, write("plan.txt", strings.Replace(all, second.seat.Plan, first.seat.Plan+"0", 1))).Says("other trials")
	importInto(t, task, 1, write("later.txt", strings.ReplaceAll(all, `"faceband":1`, `"faceband":2`))).Says("later faceband")
	importInto(t, task, 1, write("cut.jrzip", archive[:len(archive)-30])).Says("download it again")
	importInto(t, task, 1, write("metadata.json", `{"data": []}`)).Says("metadata alone")
	edit(t, task, "fixation_ms = 501")
	importInto(t, task, 1, whole).Says("another design", "exported-task.toml")
	edit(t, task, "fixation_ms = 500", `title = "Reworded"`)
	importInto(t, task, 0, whole).Says("Added 8 responses.")
}
