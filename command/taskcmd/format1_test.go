package taskcmd_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
)

// sameTable allows for the last digits, which depend on the processor, for new columns after the stored ones,
// and for the rows of a study phase and of an ANOVA of conditions by groups, which the stored tables lack.
func sameTable(t *testing.T, name string, got, want testcli.Folder) {
	t.Helper()
	gotHeader, _, _ := strings.Cut(got.File(name), "\n")
	wantHeader, _, _ := strings.Cut(want.File(name), "\n")
	gotRows := slices.DeleteFunc(got.Table(name), func(row testcli.Record) bool {
		crossed := row["measure"] == "dprime" && row["df1"] != "" && row["df2"] == "8"
		return crossed || row["phase"] == "study" || strings.HasPrefix(row["what"], "the study time")
	})
	wantRows := want.Table(name)
	if !strings.HasPrefix(gotHeader+",", wantHeader+",") || len(gotRows) != len(wantRows) {
		t.Fatalf("%s is:\n%s", name, got.File(name))
	}
	for r, row := range wantRows {
		for column, cell := range row {
			if gotRows[r][column] != cell {
				testenv.Near(t, name+" "+column, gotRows[r].Number(column), row.Number(column), 1e-5)
			}
		}
	}
}

func TestStoredTasksGiveTheirStoredResults(t *testing.T) {
	t.Parallel()
	for kind, name := range map[string]string{"match": "task", "sort": "task-sort", "naming": "task-naming", "oldnew": "task-oldnew"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			got := analyse(t, storedTask(t, name))
			want := testcli.In(t, filepath.Join(testenv.Root(t), "testdata", "format1", "task-results", kind))
			for _, file := range testenv.Must(os.ReadDir(want.Dir))(t) {
				if kind == "naming" && file.Name() != "participants.csv" {
					continue // it has foils and unsettled answers, and so a test of its own
				}
				sameTable(t, file.Name(), got.Folder, want)
			}
			if kind == "oldnew" {
				got.Says("not clearly recognised in scrambled_blurred unfamiliar (d′ up to 3.37)", "finished the old/new recognition task.",
					"Sensitivity is at ceiling in", "In the group “familiar”, the effect of condition")
				anova := []string{"stats", "anova", got.Path("trials.csv"), "--value", "correct"}
				anova = append(anova, "--between", "condition", "--subject", "participant")
				testcli.Ask(t, 0, anova...).Says("F(1, 10) = 0.00") // without the study rows, and the one who stopped
			}
		})
	}
}

func TestStoredSessionsResumeAndMixWithNewResponses(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name string
		// key is the one under which browsers hold their sessions.
		key string
		// last is the number of the participant who stopped.
		last, done, trials int
		answer, said       string
	}{
		{name: "task-sort", key: "f88b948acc3281af", last: 3, done: 0, trials: 1, answer: `"piles": [2, 2, 2, 2, 2, 2]`, said: "2"},
		{name: "task-naming", key: "7cd6f783b28c795b", last: 4, done: 3, trials: 10, answer: `"choice": 1`, said: "familiar"},
		{name: "task-oldnew", key: "1f13003526fda7fd", last: 12, done: 3, trials: 6, answer: `"choice": 2`, said: "new"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			task := storedTask(t, c.name)
			before := analyse(t, task).Table("trials.csv")
			links, _ := serve(t, task)
			api := links["participants"] + "api/"
			if reply := accepted(t, api+"task", "{}"); !strings.Contains(reply, c.key) {
				t.Errorf("the key has changed: %s", reply)
			}
			token := fmt.Sprintf(`"token": "%032d"`, c.last)
			if reply := accepted(t, api+"resume", "{"+token+"}"); !strings.Contains(reply, fmt.Sprintf(`"done":%d,`, c.done)) {
				t.Errorf("got %s", reply)
			}
			for trial := c.done; trial < c.trials; trial++ {
				accepted(t, api+"respond", fmt.Sprintf(`{%s, "response": {"trial": %d, %s}}`, token, trial, c.answer))
			}

			after := analyse(t, task).Says(fmt.Sprintf("%d of %[1]d participants", c.last+1)).Table("trials.csv")
			for k, row := range after {
				want := c.said
				if k < len(before) {
					want = before[k]["response"]
				}
				if row["response"] != want {
					t.Errorf("got %v, want the response %s", row, want)
				}
			}
		})
	}
}
