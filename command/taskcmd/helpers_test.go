package taskcmd_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

func TestMain(m *testing.M) { testcli.Main(m) }

func newTask(t *testing.T, arguments ...string) testcli.Folder {
	t.Helper()
	return testcli.Run(t, 0, append([]string{"task", "new"}, arguments...)...).Folder
}

// namingTask has eight people in four conditions.
func namingTask(t *testing.T) testcli.Folder {
	t.Helper()
	stimuli := testcli.Run(t, 0, "make", "blur", testfaces.Folder(t, 0, 8, 1), "--sigma", "0,1,2,3")
	return newTask(t, "naming", stimuli.Dir)
}

// storedTask copies a task that faceband 0.1.0 wrote. Its people are fictional, and its responses invented.
func storedTask(t *testing.T, name string) testcli.Folder {
	t.Helper()
	dir := t.TempDir()
	testenv.Must(0, os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(t), "testdata", "format1", name))))(t)
	return testcli.In(t, dir)
}

// edit gives settings the values in lines such as "fixation_ms = 50".
func edit(t *testing.T, task testcli.Folder, lines ...string) {
	t.Helper()
	text := task.File("task.toml")
	for _, line := range lines {
		key := strings.Fields(line)[0]
		text = regexp.MustCompile(`(?m)^`+key+` = .*$`).ReplaceAllLiteralString(text, line)
	}
	testenv.Write(t, task.Dir, "task.toml", text)
}

func serve(t *testing.T, task testcli.Folder) (links map[string]string, stop func()) {
	t.Helper()
	return testcli.Serve(t, "task", "serve", task.Dir, "--listen", "127.0.0.1:0")
}

func analyse(t *testing.T, task testcli.Folder) testcli.Result {
	t.Helper()
	return testcli.Run(t, 0, "task", "analyse", task.Dir)
}

func post(link, body string) (status int, reply string, err error) {
	response, err := http.Post(link, "application/json", strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return response.StatusCode, string(data), err
}

// accepted posts a request that must succeed, and returns the reply.
func accepted(t *testing.T, link, body string) string {
	t.Helper()
	status, reply, err := post(link, body)
	if status != http.StatusOK {
		t.Fatalf("%s gave %d %s %v", body, status, reply, err)
	}
	return reply
}
