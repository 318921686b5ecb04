package taskcmd_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

// killableServer serves a task from a process of its own.
type killableServer struct {
	t       *testing.T
	dir     string
	process *exec.Cmd
	link    atomic.Value
}

func (s *killableServer) start() {
	s.process = exec.Command(os.Args[0], "task", "serve", s.dir, "--json", "--listen", "127.0.0.1:0")
	s.process.Env = append(os.Environ(), testcli.AsProgram+"=1")
	stdout := testenv.Must(s.process.StdoutPipe())(s.t)
	testenv.Must(0, s.process.Start())(s.t)
	var links map[string]string
	testenv.Must(0, json.NewDecoder(stdout).Decode(&links))(s.t)
	s.link.Store(links["participants"])
}

func (s *killableServer) kill() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

// insist sends a request until it has been answered so many times.
func (s *killableServer) insist(path, body string, times int) {
	for times > 0 {
		status, reply, err := post(s.link.Load().(string)+"api/"+path, body)
		if err != nil {
			time.Sleep(20 * time.Millisecond)
			continue
		}
		times--
		if status != http.StatusOK {
			s.t.Errorf("%s gave %s", body, reply)
		}
	}
}

// This test is not parallel: a port that a kill frees could go to another test's server, which would get its requests.
func TestNoAcknowledgedResponseIsLostToAKill(t *testing.T) {
	const participants, trials, conditions = 200, 8, 4
	task := namingTask(t)
	server := &killableServer{t: t, dir: task.Dir}
	server.start()
	var acknowledged atomic.Int64
	var everyone sync.WaitGroup
	for p := range participants {
		everyone.Go(func() {
			times := 1 + p%2 // every other participant sends everything twice
			server.insist("start", fmt.Sprintf(`{"token": "%032d", "id": "s%[1]d"}`, p), times)
			acknowledged.Add(1)
			for trial := range trials {
				body := fmt.Sprintf(`{"token": "%032d", "response": {"trial": %d, "choice": 1, "typed": "%[1]d-%d"}}`, p, trial)
				server.insist("respond", body, times)
				acknowledged.Add(1)
			}
		})
	}
	for kill := int64(1); kill <= 5; kill++ {
		for acknowledged.Load() < kill*kill*60 {
			time.Sleep(time.Millisecond)
		}
		server.kill()
		server.start()
	}
	everyone.Wait()
	server.kill()

	rows := analyse(t, task).Says("200 of 200 participants").Table("trials.csv")
	shown := map[string]int{}
	for _, row := range rows {
		shown[row["person"]+row["condition"]]++
		if row["typed"] != fmt.Sprint(row["participant"][1:], "-", row.Number("trial")-1) {
			t.Fatalf("got %v", row)
		}
	}
	for cell, count := range shown {
		if count != participants/conditions || len(rows) != participants*trials {
			t.Errorf("%s was shown %d times, in %d rows", cell, count, len(rows))
		}
	}
}

func TestTheServerTellsParticipantsNothingAndRefusesBadRequests(t *testing.T) {
	t.Parallel()
	task := namingTask(t)
	edit(t, task, `redirect = "https://example.org/?code=SECRET"`)
	links, stop := serve(t, task)
	token := strings.Repeat("a", 32)
	respond := func(response string) string { return `{"token": "` + token + `", "response": ` + response + `}` }
	telling := regexp.MustCompile(`blurred|\bp\d\b|\.png|SECRET|naming|"right|answer_is`)
	for _, c := range []struct {
		path, body string
		status     int
	}{
		{"task", "{}", 200},
		{"start", `{"token": "` + token + `"}`, 200},
		{"respond", respond(`{"trial": 0}`), 200},
		{"resume", respond(`{}`), 200},
		{"overview", "{}", 403},
		{"decide", "{}", 403},
		{"start", `{"token": "short"}`, 400},
		{"start", `{"token": "b` + token + `", "id": "#1"}`, 400},
		{"resume", `{"token": "x"}`, 404},
		{"respond", respond(`{"trial": 5}`), 400},
		{"respond", respond(`{"trial": 1, "rt_ms": -1}`), 400},
		{"respond", respond(`{"trial": 1, "choice": 0}`), 400},
		{"respond", respond(`{"trial": 1, "choice": 3}`), 400},
		{"respond", respond(`{"trial": 1, "choice": 2, "typed": "unasked"}`), 400},
		{"respond", respond(`{"trial": 1, "choice": 1, "piles": [1]}`), 400},
		{"respond", respond(`{"trial": 1, "choise": 1}`), 400},
		{"respond", "[", 400},
		{"respond", respond(`{"typed": "` + strings.Repeat("x", 1<<18) + `"}`), 413},
	} {
		status, reply, err := post(links["participants"]+"api/"+c.path, c.body)
		if status != c.status || telling.MatchString(reply) {
			t.Errorf("%s %.80s gave %d %s %v", c.path, c.body, status, reply, err)
		}
	}
	for path, want := range map[string]int{
		"picture/" + token + "/1/0": 200,
		"picture/" + token + "/7/0": 400,
		"picture/x/1/0":             404,
		"task.toml":                 404,
		"responses.sqlite":          404,
		"static/../photos.csv":      404,
	} {
		response, err := http.Get(links["participants"] + path)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("%s gave %d", path, response.StatusCode)
		}
	}
	stop()
	if strings.Contains(task.File("responses.sqlite"), "127.0.0.1") {
		t.Error("an address was stored")
	}

	testcli.Run(t, 1, "task", "new", "sort", testfaces.Folder(t, 0, 1, 3), "-o", task.Dir).Says("never replaced")
	edit(t, task, `title = "Another"`)
	analyse(t, task).Says("0 of 1 participant")
	edit(t, task, "fixation_ms = 100")
	testcli.Ask(t, 1, "task", "serve", task.Dir, "--listen", "127.0.0.1:0").Says("design has changed", "fixation_ms in task.toml")
	edit(t, task, "fixation_ms = -5")
	testcli.Ask(t, 1, "task", "serve", task.Dir, "--listen", "127.0.0.1:0").Says("task.toml, line", "from 0 to 60000")
}

func TestEveryParticipantsPageGetsTheSameScripts(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"task", "task-sort", "task-naming", "task-oldnew"} {
		links, _ := serve(t, storedTask(t, name))
		group := ""
		if name == "task-oldnew" {
			group = "familiar"
		}
		replies := map[string]bool{}
		for p := range 4 {
			arrival := fmt.Sprintf(`{"token": "new%032d", "group": %q}`, p, group)
			replies[accepted(t, links["participants"]+"api/start", arrival)] = true
		}
		if len(replies) != 1 {
			t.Errorf("%s tells lists or orders apart: %v", name, replies)
		}
	}
}

func TestAReviewTurnsParticipantsAway(t *testing.T) {
	t.Parallel()
	links, _ := testcli.Serve(t, "task", "review", storedTask(t, "task-naming").Dir)
	root, _, _ := strings.Cut(links["experimenter"], "experimenter#")
	if status, _, _ := post(root+"api/task", "{}"); status != http.StatusNotFound || links["participants"] != "" {
		t.Errorf("got %d from %v", status, links)
	}
	testcli.Ask(t, 1, "task", "review", newTask(t, "sort", testfaces.Folder(t, 0, 1, 3)).Dir).Says("no responses yet")
}
