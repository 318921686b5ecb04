package task

import (
	"io/fs"
	"os"
	"regexp"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

func TestWritesAreFlushedPastTheDrivesCache(t *testing.T) {
	t.Parallel()
	store := testenv.Must(openStored(t, "task").BeginStore(ResponsesFile))(t)
	defer store.Close()
	for pragma, want := range map[string]int{"fullfsync": 1, "synchronous": 3} {
		var got int
		if err := store.db.QueryRow("PRAGMA " + pragma).Scan(&got); err != nil || got != want {
			t.Errorf("%s is %d, %v", pragma, got, err)
		}
	}
}

func TestTheRedirectCarriesOnlyAnIDFromALink(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ redirect, id, want string }{
		{redirect: "?a={participant}&b={PARTICIPANT}", id: "x $1&", want: "?a=x+%241%26&b=x+%241%26"},
		{redirect: "?a=%7Bparticipant%7D&b={prolific_pid}", id: "17", want: "?a=17&b=17"},
		{redirect: "?a={participant}", id: "#3", want: "?a="},
	} {
		task := &Task{Settings: Settings{Redirect.Key: c.redirect, IDParameter.Key: "PROLIFIC_PID"}}
		if got := task.RedirectFor(&Participant{ID: c.id}); got != c.want || !task.NeedsID() {
			t.Errorf("%s gave %s", c.redirect, got)
		}
	}
}

func TestEveryPhraseThatThePageSaysIsInTheTable(t *testing.T) {
	t.Parallel()
	scripts := os.DirFS(testenv.Root(t))
	said := regexp.MustCompile(`say\((?:\w+ \? "(\w+)" : )?"(\w+)"`)
	found := 0
	for _, name := range testenv.Must(fs.Glob(scripts, "internal/taskserver/static/*.js"))(t) {
		for _, match := range said.FindAllSubmatch(testenv.Must(fs.ReadFile(scripts, name))(t), -1) {
			for _, key := range match[1:] {
				found++
				if len(key) > 0 && phrases[Phrase(key)] == "" {
					t.Errorf("%s says %s", name, key)
				}
			}
		}
	}
	if found == 0 {
		t.Error("no script says anything")
	}
}
