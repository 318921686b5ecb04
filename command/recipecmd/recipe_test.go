package recipecmd_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/catalogue"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

func TestMain(m *testing.M) { testcli.Main(m) }

// project is a folder with eight small photos that no record traces.
type project struct {
	testcli.Folder
	t *testing.T
}

func newProject(t *testing.T) project {
	t.Parallel()
	p := project{Folder: testcli.In(t, t.TempDir()), t: t}
	p.do(0, "make people --people 4 --photos 2 --face-width 48 -o @drawn")
	for _, person := range []string{"fictional01", "fictional02", "fictional03", "fictional04"} {
		p.must(os.CopyFS(p.Path("photos/"+person), os.DirFS(p.Path("drawn/"+person))))
	}
	return p
}

func (p project) must(err error) { testenv.Must(0, err)(p.t) }

// do runs a command line in which @ stands for the project's folder.
func (p project) do(code int, line string) testcli.Result {
	words := strings.Fields(line)
	for k := range words {
		words[k] = strings.ReplaceAll(words[k], "@", p.Dir+string(filepath.Separator))
	}
	return testcli.Ask(p.t, code, words...)
}

func (p project) edit(name, from, to string) {
	if !strings.Contains(p.File(name), from) {
		p.t.Fatalf("%s lacks %q:\n%s", name, from, p.File(name))
	}
	testenv.Write(p.t, p.Dir, name, strings.Replace(p.File(name), from, to, 1))
}

func (p project) runs(code int, want string) {
	p.t.Helper()
	var summary struct{ Steps []command.StepSummary }
	p.must(json.Unmarshal([]byte(p.do(code, "run @recipe.toml --json").Stdout), &summary))
	var got []string
	for _, step := range summary.Steps {
		got = append(got, step.Status)
	}
	if strings.Join(got, " ") != want {
		p.t.Errorf("the steps were %v, not %s", got, want)
	}
}

func (p project) copied() project {
	other := project{Folder: testcli.In(p.t, p.t.TempDir()), t: p.t}
	p.must(os.CopyFS(other.Path("photos"), os.DirFS(p.Path("photos"))))
	testenv.Write(p.t, other.Dir, "recipe.toml", p.File("recipe.toml"))
	return other
}

func TestAChainThatJoinsGivesTheSamePicturesElsewhereAndSkipsWhatIsUnchanged(t *testing.T) {
	p := newProject(t)
	p.do(0, "make average @photos --by person -o @means")
	p.do(0, "make blur @photos --sigma 1 -o @blurred")
	p.do(0, "make transform @blurred --from @means/fictional01.png --to @means/fictional02.png --percent 50 -o @moved")
	p.do(0, "recipe @moved -o @recipe.toml")
	p.runs(0, "unchanged unchanged unchanged")

	other := p.copied()
	other.runs(0, "ran ran ran")
	for _, row := range p.Table("moved/photos.csv") {
		if name := "moved/" + row["photo"]; p.File(name) != other.File(name) {
			t.Errorf("%s differs", name)
		}
	}
	other.runs(0, "unchanged unchanged unchanged")
	other.edit("recipe.toml", "sigma = 1", "sigma = 2")
	other.runs(0, "ran unchanged ran")
	p.must(os.Remove(other.Path("moved/photos.csv")))
	other.runs(0, "unchanged unchanged ran")
	p.must(os.Remove(other.Path("photos/fictional04/2.png")))
	other.runs(0, "ran ran ran")
	testenv.Write(t, other.Dir, "photos/fictional03/faceband-edits.csv", "photo,exclude\n1.png,1\n")
	other.do(0, "recipe @moved").Says("its input has changed", "faceband-edits.csv")
	other.runs(0, "ran ran ran")
	other.do(1, "recipe @means -o @recipe.toml").Says("not replaced")
}

func TestFoldersThatWereRenamedEditedOrMadeAgain(t *testing.T) {
	p := newProject(t)
	p.do(0, "make blur @photos --sigma 1 -o @blurred")
	p.do(0, "make invert @blurred -o @inverted")
	p.must(os.Rename(p.Path("blurred"), p.Path("soft")))
	p.do(0, "recipe @inverted").Says("sigma = 1", "was found at")
	p.must(os.Rename(p.Path("soft"), p.Path("blurred")))
	p.do(0, "make blur @photos --sigma 2 -o @blurred")
	p.do(1, "recipe @inverted").Says("made again since")

	points := testenv.Must(filepath.Glob(p.Path("blurred/fictional01/*.tem")))(t)[0]
	p.must(os.WriteFile(points, append(testenv.Must(os.ReadFile(points))(t), '\n'), 0o600))
	p.do(0, "make invert @blurred -o @inverted")
	if strings.Contains(p.do(0, "recipe @inverted").Says("edited by hand").Stdout, "make blur") {
		t.Error("the recipe would lose the edit")
	}
}

func TestATasksEditsAreCarriedAndItIsNeverReplaced(t *testing.T) {
	p := newProject(t)
	p.do(0, "task new match @photos --pairs 4 --foils random --seed 3 -o @match")
	p.edit("match/task.toml", "exposure_ms = 0", "exposure_ms = 250")
	p.edit("match/phrases.toml", `language = "en"`, `language = "de"`)
	p.do(0, "task simulate @match --participants 2 --observer component")
	p.do(0, "task analyse @match --simulated -o @pilot")
	p.do(0, "recipe @pilot -o @recipe.toml")
	p.runs(0, "kept ran ran") // no record vouches for the edited phrases
	p.runs(0, "kept unchanged unchanged")

	other := p.copied()
	other.runs(0, "ran ran ran")
	for _, name := range []string{"match/task.toml", "match/phrases.toml", "pilot/cells.csv"} {
		if p.File(name) != other.File(name) {
			t.Errorf("%s differs", name)
		}
	}
	other.edit("recipe.toml", "= 250", "= 300")
	other.edit("recipe.toml", "simulated = true", "")
	other.runs(3, "ran ran waiting")
	testenv.Write(t, other.Dir, "match/responses.sqlite", "")
	other.edit("recipe.toml", "pairs = 4", "pairs = 2")
	other.do(1, "run @recipe.toml").Says("never replaced", "other options")

	p.edit("recipe.toml", "= 250", "= 300")
	p.do(1, "run @recipe.toml").Says("another exposure_ms")
}

func TestEveryMistakeHasItsLineAndNoStepRuns(t *testing.T) {
	p := newProject(t)
	step := func(name string, lines ...string) string {
		return "[[step]]\ncommand = \"" + name + "\"\n" + strings.Join(lines, "\n") + "\n"
	}
	const photos = `photos = "photos"`
	text := step("make invert", photos, `output = "good"`) +
		step("make blur", photos, `output = "a"`, "sigma = -1", "sigmo = 2") +
		step("make invert", photos, `output = "a/../../out"`) +
		step("make invert", photos, `output = "/out"`) +
		step("task serve", `task = "good"`) +
		step("make invert", `photos = "later"`, `output = "good/in"`) +
		step("make invert", `photos = "nowhere"`, `output = "later"`) +
		step("task new", photos, `kind = "sort"`, `output = "t"`, "[step.settings]", "titel = 1") +
		step("make invert", photos, `output = "drawn"`) +
		step("make invert", photos, `output = "link/x"`)
	testenv.Write(t, p.Dir, "recipe.toml", text)
	result := p.do(1, "run @recipe.toml").Says("line 9: sigma must be", `line 10: make blur has no option "sigmo"`,
		"line 14: a/../../out is not below", "line 18: /out is not below", "line 20: task serve runs until",
		"line 24: later is made only later", "line 25: good/in clashes", "line 28: nowhere does not exist",
		`line 36: there is no setting "titel"`, "line 40: ")
	if _, err := os.Stat(p.Path("good")); err == nil {
		t.Errorf("a step ran: %s", result.Stderr)
	}
	if os.Symlink(t.TempDir(), p.Path("link")) == nil {
		p.do(1, "run @recipe.toml").Says("line 44: link/x leads out")
	}
}

func TestRecordsOfTheFirstReleaseAreTraced(t *testing.T) {
	t.Parallel()
	stored := testcli.In(t, filepath.Join(testenv.Root(t), "testdata", "format1"))
	text, _, err := catalogue.Recipes.Trace(t.Context(), stored.Dir, stored.Path("inverted"), stored.Path("task-sort"))
	testenv.Must(0, err)(t)
	for _, want := range []string{"face-width = 48", `photos = "people"`, `seed = "9007199254740993"`, "was not found"} {
		if !strings.Contains(text, want) {
			t.Errorf("it lacks %s:\n%s", want, text)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("[[step]]\ncommand = \"task new\"\nkind = \"sort\"\nphotos = [\"p\"]\noutput = \"t\"\n[step.settings]\ntitle = \"a\"\n")
	f.Add("step = [{command = 1}]\n[a.b]\nc.d = 2\n")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := catalogue.Recipes.Read(t.Context(), testenv.Write(t, t.TempDir(), "recipe.toml", text))
		if err == nil && len(r.Steps) == 0 {
			t.Error("a recipe without steps was taken")
		}
	})
}

func TestAReplicationIsAStepAndKeepsItsExperiments(t *testing.T) {
	t.Parallel()
	p := project{Folder: testcli.In(t, t.TempDir()), t: t}
	p.must(os.CopyFS(p.Path("photos"), os.DirFS(testfaces.Folder(t, 0, 4, 3))))
	p.do(0, "replicate @photos --paper andrews2023 -o @claims")
	p.do(0, "recipe @claims -o @recipe.toml")
	p.runs(0, "unchanged")

	const settings = "claims/experiments/sort/task.toml"
	p.edit(settings, `title = "`, `title = "Our own `)
	p.edit("recipe.toml", "seed = 0", "seed = 1")
	p.runs(0, "ran")
	if !strings.Contains(p.File(settings), "Our own") {
		t.Error("the experiment's edit is lost")
	}
}
