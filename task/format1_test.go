package task

import (
	"database/sql"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

// The stored tasks were written by faceband 0.1.0. They show fictional people, and their responses are invented.
const storedTasks = "../testdata/format1"

var storedNames = []string{"task", "task-sort", "task-naming", "task-oldnew"}

// openStored opens a copy.
func openStored(t *testing.T, name string) *Task {
	t.Helper()
	dir := t.TempDir()
	testenv.Must(0, os.CopyFS(dir, os.DirFS(filepath.Join(storedTasks, name))))(t)
	return testenv.Must(Open(dir))(t)
}

// storedTexts runs a query of two columns on a task's responses.
func storedTexts(t *testing.T, task *Task, query string) map[string]string {
	t.Helper()
	db := testenv.Must(openDatabase(filepath.Join(task.Dir, ResponsesFile)))(t)
	defer db.Close() //nolint:errcheck // it was only read
	texts := map[string]string{}
	testenv.Must(0, eachRow(db, query, nil, func(row *sql.Rows) error {
		var key, text string
		err := row.Scan(&key, &text)
		texts[key] = text
		return err
	}))(t)
	return texts
}

func TestTheFingerprintIsTheStoredOne(t *testing.T) {
	t.Parallel()
	for _, name := range storedNames {
		task := openStored(t, name)
		want := storedTexts(t, task, "SELECT part, hash FROM design")
		if got := testenv.Must(task.Fingerprint())(t); !reflect.DeepEqual(got, want) {
			t.Errorf("%s has %v, want %v", name, got, want)
		}
	}
}

func TestPlansAreDrawnAsTheStoredOnesWere(t *testing.T) {
	t.Parallel()
	for _, name := range storedNames {
		task := openStored(t, name)
		type seat struct {
			group string
			list  int
		}
		rounds := map[seat]int{}
		for _, p := range testenv.Must(task.Results(ResponsesFile))(t).Participants {
			taken := seat{group: p.Group, list: p.List}
			plan := task.Plan(p.Number, p.List, rounds[taken])
			rounds[taken]++
			for k, trial := range plan {
				stored := p.Plan[k]
				sameAnswer := (trial.Right == Yes) == (stored.Right == Yes)
				sameStimuli := reflect.DeepEqual(encodeStimuli(trial.Stimuli), encodeStimuli(stored.Stimuli))
				if !sameAnswer || !sameStimuli || trial.Phase != stored.Phase || trial.Condition != stored.Condition {
					t.Errorf("%s gives %s %+v, want %+v", name, p.ID, trial, stored)
				}
			}
		}
	}
}

func TestOnlyAChangedDesignIsRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, file, from, to, refusal string }{
		{"task-naming", SettingsFile, `"A study of faces"`, `"Another"`, ""},
		{"task-naming", SettingsFile, `yes_key = "f"`, `yes_key = "F"`, ""},
		{"task-naming", SettingsFile, "distance_cm = 57.0", "distance_cm = 57", ""},
		{"task-naming", StimuliFile, "Ann Lee", "Annie", ""},
		{"task-naming", StimuliFile, "blur_cycles", "history", ""},
		{"task-naming", SettingsFile, "fixation_ms = 500", "fixation_ms = 0", "fixation_ms in task.toml"},
		{"task-naming", SettingsFile, "seed = 3", "seed = 3\ngroups = [\"a\"]", "groups in task.toml"},
		{"task-oldnew", SettingsFile, "within = false", "within = true", "within in task.toml"},
		{"task-sort", StimuliFile, ",fictional01,", ",fictional02,", StimuliFile},
		{"task", PairsFile, "fictional02/1.png", "fictional01/1.png", PairsFile},
		{"task", "stimuli/test/fictional01/1.png", "IEND", "IEND ", "fictional01/1.png"},
	} {
		dir := openStored(t, c.name).Dir
		text := string(testenv.Must(os.ReadFile(filepath.Join(dir, c.file)))(t))
		if !strings.Contains(text, c.from) {
			t.Fatalf("%s lacks %s", c.file, c.from)
		}
		testenv.Write(t, dir, c.file, strings.Replace(text, c.from, c.to, 1))
		_, err := testenv.Must(Open(dir))(t).Results(ResponsesFile)
		if c.refusal != "" {
			testenv.Fails(t, err, "design has changed")
			testenv.Fails(t, err, c.refusal)
		} else if err != nil {
			t.Errorf("%s: %v", c.to, err)
		}
	}
}
