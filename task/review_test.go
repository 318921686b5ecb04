package task

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

// editStimuli replaces some text throughout a task's photos.csv.
func editStimuli(t *testing.T, task *Task, old, replacement string) {
	t.Helper()
	text := string(testenv.Must(os.ReadFile(filepath.Join(task.Dir, StimuliFile)))(t))
	testenv.Write(t, task.Dir, StimuliFile, strings.ReplaceAll(text, old, replacement))
}

func TestAnyVerdictCanBeOverruledAndNewAliasesAreSeen(t *testing.T) {
	t.Parallel()
	task := openStored(t, "task-naming")
	store := testenv.Must(task.OpenStore(ResponsesFile))(t)
	defer store.Close()
	expect := func(answer Answer, verdict, automatic Verdict, decided bool) {
		t.Helper()
		doubts := testenv.Must(store.Doubts())(t)
		at := slices.IndexFunc(doubts, func(d Doubt) bool { return d.Answer == answer })
		if at < 0 || doubts[at].Verdict != verdict || doubts[at].Automatic != automatic || doubts[at].Decided != decided {
			t.Errorf("%v is not %s in %+v", answer, verdict, doubts)
		}
	}

	name := NewAnswer("fictional03", "fictional03")
	expect(name, Right, Right, false)
	testenv.Must(0, store.Decide(name, false))(t)
	expect(name, Wrong, Right, true)
	if first := testenv.Must(task.Results(ResponsesFile))(t).Scored[0]; first.Text != name.Text || first.Correct {
		t.Errorf("got %+v", first)
	}

	editStimuli(t, task, "blurred0,Ann Lee,", "blurred0,Ann Lee;the one from TV,")
	markedWrong := NewAnswer("fictional01", "the one from TV")
	expect(markedWrong, Wrong, Right, true)
	testenv.Must(0, store.Decide(markedWrong, true))(t)
	expect(markedWrong, Right, Right, true)
}

func TestExcludeInATasksTableIsRefused(t *testing.T) {
	t.Parallel()
	task := openStored(t, "task-naming")
	editStimuli(t, task, "\n", ",0\n")
	editStimuli(t, task, ",familiar,0\n", ",familiar,exclude\n")
	testenv.Must(Open(task.Dir))(t)
	editStimuli(t, task, ",1,0\n", ",1,1\n")
	_, err := Open(task.Dir)
	testenv.Fails(t, err, "exclude cannot take a picture out of a task")
}
