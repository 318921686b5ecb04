package taskcmd_test

import (
	"os"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/task"
)

func TestEditingChangesOnlyTheSettingsThatAreNamed(t *testing.T) {
	t.Parallel()
	made := testcli.Run(t, 0, "task", "new", "rate", testfaces.Folder(t, 0, 2, 1), "--question", "How old?")
	const own = "# Approved on 3 May\nconsent = '''\nfixation_ms = 1\n'''\n"
	usual := made.File(task.SettingsFile)
	start, end := strings.Index(usual, "consent ="), strings.Index(usual, "\ndebrief =")
	before := usual[:start] + own + usual[end:]
	testenv.Write(t, made.Dir, task.SettingsFile, before)

	testenv.Fails(t, task.Edit(made.Dir, map[string]string{"title": "Age", "fixation_ms": "-1"}), "from 0 to 60000")
	testenv.Fails(t, task.Edit(made.Dir, map[string]string{"fixation_ms": "1\nseed = 2"}), "a whole number")
	testenv.Must(0, task.Edit(made.Dir, map[string]string{"fixation_ms": "250"}))(t)
	if got := made.File(task.SettingsFile); got != strings.Replace(before, "fixation_ms = 500", "fixation_ms = 250", 1) {
		t.Errorf("got %s", got)
	}

	const text = "Say \"\"\" or \\n, <b>\nseed = 9\n"
	testenv.Must(0, task.Edit(made.Dir, map[string]string{"consent": text}))(t)
	if got := task.Consent.In(testenv.Must(task.Open(made.Dir))(t).Settings); got != text {
		t.Errorf("got %q", got)
	}

	files := len(testenv.Must(os.ReadDir(made.Dir))(t))
	_, stop := testcli.Serve(t, "task", "try", made.Dir)
	stop()
	if left := testenv.Must(os.ReadDir(made.Dir))(t); len(left) != files {
		t.Errorf("a try left %v", left)
	}
}
