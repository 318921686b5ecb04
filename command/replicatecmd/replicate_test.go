package replicatecmd_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/faceband/faceband/command/replicatecmd"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/task"
)

func TestMain(m *testing.M) {
	replicatecmd.UseSmallSamples()
	testcli.Main(m)
}

// twoLayers saves the time of scoring and drawing the others.
const twoLayers = "--layers=pool1,embedding"

// expect checks the verdict, and some words of the evidence, of every claim whose text has a phrase.
func expect(t *testing.T, r testcli.Result, phrase, verdict, evidence string) {
	t.Helper()
	for _, c := range claimsOn(t, r, phrase) {
		if c["verdict"] != verdict || !strings.Contains(c["here"], evidence) {
			t.Errorf("%s: %s, with %q; want %s, with %q", c["claim"], c["verdict"], c["here"], verdict, evidence)
		}
	}
}

func claimsOn(t *testing.T, r testcli.Result, phrase string) (claims []testcli.Record) {
	t.Helper()
	for _, c := range r.Table("claims.csv") {
		if strings.Contains(c["claim"], phrase) {
			claims = append(claims, c)
		}
	}
	if claims == nil {
		t.Errorf("no claim has %q", phrase)
	}
	return claims
}

// hashes has every file under a folder.
func hashes(t *testing.T, dir string) map[string]string {
	all := map[string]string{}
	testenv.Must(0, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[path], err = output.HashFile(path)
		}
		return err
	}))(t)
	return all
}

// takePart lets some participants answer every trial of a task. Their ids start with a prefix.
func takePart(t *testing.T, dir, prefix string, participants int, answer func(k int, trial task.Trial) task.Response) {
	store := testenv.Must(testenv.Must(task.Open(dir))(t).BeginStore(task.ResponsesFile))(t)
	defer store.Close()
	for k := range participants {
		arrival := task.Arrival{Token: fmt.Sprintf("%032d", k), ID: fmt.Sprint(prefix, k+1)}
		p := testenv.Must(store.Start(arrival, time.Now()))(t)
		var responses []task.Response
		for n, trial := range p.Plan {
			response := answer(k, trial)
			response.Trial = n
			responses = append(responses, response)
		}
		testenv.Must(store.Respond(arrival.Token, time.Now(), responses...))(t)
	}
}

// sortTooFinely gives each person up to two piles, or up to three.
func sortTooFinely(k int, trial task.Trial) task.Response {
	response := task.Response{RT: 1000}
	piles := map[string]int{}
	for card, s := range trial.Stimuli {
		pile := fmt.Sprint(s.Person, card%(2+k%2))
		if piles[pile] == 0 {
			piles[pile] = len(piles) + 1
		}
		response.Piles = append(response.Piles, piles[pile])
	}
	return response
}

// The expected intervals are those of scipy.stats.ttest_1samp on what these participants do.

// nameFaces misses one or three of the four faces that lack a middle band, and names the rest 290 or 310 ms late.
// Without 1-4 it is 99 or 101 ms late. Without 13-16, one participant misses one face.
func nameFaces() func(int, task.Trial) task.Response {
	seen := map[string]int{}
	return func(k int, trial task.Trial) task.Response {
		cell := fmt.Sprint(k, trial.Condition)
		seen[cell]++
		response := task.Response{Choice: task.Yes, Text: trial.Stimuli[0].Person, RT: 800}
		misses := 0
		switch trial.Condition {
		case "remove_1-4":
			response.RT += float64(99 + 2*(k%2))
		case "remove_5-8", "remove_9-12":
			response.RT += float64(290 + 20*(k%2))
			misses = 1 + 2*(k%2)
		case "remove_13-16":
			misses = max(0, 1-k)
		}
		if seen[cell] <= misses {
			return task.Response{Choice: task.No, RT: 900}
		}
		return response
	}
}

// answerWell is right in every trial, but for the first of each odd participant.
func answerWell() func(int, task.Trial) task.Response {
	begun := map[int]bool{}
	return func(k int, trial task.Trial) task.Response {
		if trial.Phase == task.Study {
			return task.Response{}
		}
		response := task.Response{Choice: trial.Right, RT: 700}
		if !begun[k] && k%2 == 1 {
			response.Choice = task.Yes + task.No - trial.Right
		}
		begun[k] = true
		return response
	}
}

// shuffleNames writes a table in which each name has photos of different people.
func shuffleNames(t *testing.T, photos string, people int) string {
	table := "photo,person\n"
	for person := range people {
		files := testenv.Must(os.ReadDir(filepath.Join(photos, fmt.Sprint("p", person))))(t)
		for k, file := range files {
			table += fmt.Sprintf("p%d/%s,p%d\n", person, file.Name(), (person+7*k)%people)
		}
	}
	return testenv.Write(t, photos, "shuffled.csv", table)
}

// One story shares the costly runs: the photos, then participants, and then the same photos under shuffled names.
func TestClaimsFollowTheNamesAndTheResponses(t *testing.T) {
	t.Parallel()
	const people = 20
	photos := testfaces.Folder(t, 0, people, 2)
	for person := range 4 { // enough for a sort
		testenv.Write(t, photos, fmt.Sprintf("p%d/2.png", person), testfaces.Face(t, person, 2).Image.PNG())
	}
	first := testcli.Run(t, 0, "replicate", photos, "--paper", "andrews2023", twoLayers).Says("experiments/naming2")
	expect(t, first, "Removing the early texture components", "replicates", "")
	expect(t, first, "texture components are mostly pose and light", "replicates", "Identity explains")
	expect(t, first, "A face network tells people apart", "replicates", "")
	expect(t, first, "naming", "needs participants", "Nobody has finished")
	if claims := first.Table("claims.csv", "paper=andrews2023"); len(claims) < 15 || len(claims) != len(first.Table("claims.csv")) {
		t.Errorf("%d claims are of the paper that was asked for", len(claims))
	}
	if rows := first.Table("experiments/naming2/photos.csv", "phase=check"); len(rows) != people {
		t.Errorf("the familiarity check has %d photos", len(rows))
	}
	if strings.Contains(first.File("analyses/study/run.json")+first.File("experiments/naming1/run.json"), "faceband-aside") {
		t.Error("a record names a hidden folder")
	}

	_, stop := testcli.Serve(t, "task", "serve", first.Path("experiments/naming1"), "--listen=127.0.0.1:0")
	stop()
	settings := strings.Replace(first.File("experiments/naming1/task.toml"), "A study of faces", "Our study", 1)
	testenv.Write(t, first.Dir, "experiments/naming1/task.toml", settings)
	testenv.Write(t, first.Dir, "experiments/naming1/simulated.sqlite", "never read")
	takePart(t, first.Path("experiments/sort"), "p", 6, sortTooFinely)
	takePart(t, first.Path("experiments/naming2"), "p", 10, nameFaces())
	takePart(t, first.Path("experiments/match"), "simulated", 6, answerWell())
	testcli.Run(t, 0, "task", "new", "oldnew", testfaces.Folder(t, 0, 10, 2), "--targets=5", "-o", first.Path("experiments/oldnew"))
	takePart(t, first.Path("experiments/oldnew"), "p", 18, answerWell())
	before := hashes(t, first.Path("experiments"))

	second := testcli.Run(t, 0, "replicate", shuffleNames(t, photos, people), "-o", first.Dir, twoLayers).Says("other photos or names")
	if !maps.Equal(before, hashes(t, first.Path("experiments"))) {
		t.Error("the second run changed the experiments")
	}
	for _, aboutIdentity := range []string{"identity", "people apart", "another photo", "Among photos of"} {
		for _, c := range claimsOn(t, second, aboutIdentity) {
			if c["verdict"] == "replicates" {
				t.Errorf("under shuffled names, %q replicates: %s", c["claim"], c["here"])
			}
		}
	}
	expect(t, second, "matches a learnt picture", "replicates", "") // these are about pictures, whatever their names
	if opening := "These photos agree with Andrews"; !strings.Contains(first.Stdout, opening) {
		t.Errorf("the finding lacks %q:\n%s", opening, first.Stdout)
	}
	expect(t, second, "Neither route", "not testable", "Not counted")

	expect(t, second, "more piles", "replicates", "From 6 participants")
	expect(t, second, "(experiment 1)", "needs participants", "Nobody has finished")
	expect(t, second, "(experiment 2)", "does not replicate", "other photos or names")
	expect(t, second, "only components 5-8", "replicates", "falls by 50.0 points [31.1, 68.9]; time rises by 300 ms [292, 308]")
	expect(t, second, "only components 13-16", "unclear", "−2.5 points [−8.2, 3.2]") // not significant, but too wide
	expect(t, second, "same/different", "needs participants", "simulated")
	expect(t, second, "from their scrambled parts", "replicates", "From 18 participants")
	expect(t, second, "People do not recognise", "does not replicate", "")
	expect(t, second, "leaves nothing of the parts", "unclear", "not shown to have removed")
}

// manualsClaim finds the claims in the manual's tables, which must be those of the command.
var manualsClaim = regexp.MustCompile(`(?m)^\| (?:Table|Figure|Beyond|Discussion)[^|]*\| ([^|]+) \|`)

func TestAFewUnnamedPhotosGiveReasonsAndNoFailure(t *testing.T) {
	t.Parallel()
	photos := t.TempDir()
	for person := range 3 {
		testenv.Write(t, photos, fmt.Sprint(person, ".png"), testfaces.Face(t, person, 0).Image.PNG())
	}
	testenv.Write(t, photos, "broken.png", "no picture")
	out := filepath.Join(t.TempDir(), "out")
	testenv.Write(t, out, "experiments/match/notes.txt", "mine")

	r := testcli.Run(t, 3, "replicate", photos, "-o", out, twoLayers).Says("skipped experiments/match")
	if n := strings.Count(r.Stderr, "broken.png"); n != 1 {
		t.Errorf("the broken photo is named %d times:\n%s", n, r.Stderr)
	}
	expect(t, r, "makes identity", "not testable", "2 named people")
	expect(t, r, "in another photo", "not testable", "10 named people")
	expect(t, r, "naming", "not testable", "20 named people")
	expect(t, r, "photographed", "not testable", "column view")
	for _, row := range manualsClaim.FindAllStringSubmatch(testcli.In(t, testenv.Root(t)).File("docs/replicate.md"), -1) {
		claimsOn(t, r, row[1])
	}
	if r.File("experiments/match/notes.txt") != "mine" || !strings.Contains(r.File("report.html"), "data:image/png") {
		t.Error("a file of the user's was lost, or the report has no picture")
	}
}

func TestGivenJudgementsCountUnlessTheyAreSimulated(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 2, 4)
	sorts := func(prefix string) string {
		table := "participant,photo,pile\n"
		for k := range 6 {
			for card, path := range testenv.Must(fs.Glob(os.DirFS(photos), "*/*.png"))(t) {
				pile := card / 2
				if card == 7 && k%2 == 1 {
					pile++
				}
				table += fmt.Sprintf("%s%d,%s,%d\n", prefix, k+1, path, pile)
			}
		}
		return testenv.Write(t, t.TempDir(), prefix+".csv", table)
	}
	r := testcli.Run(t, 0, "replicate", photos, "--paper", "andrews2023", twoLayers,
		"--judgements", sorts("simulated"), "--judgements", sorts("lab"))
	r.Says("simulated.csv holds simulated responses").Says("these people only")
	for _, c := range claimsOn(t, r, "makes identity") {
		if !strings.Contains(c["here"], "the fixed cut") {
			t.Errorf("two people cannot choose a cut: %s", c["here"])
		}
	}
	expect(t, r, "more piles", "replicates", "the 2 people by 2.5 [1.9, 3.1]. From 6 participants in lab.csv")
	expect(t, r, "share a pile", "replicates", "29.2 points") // 4 or 3 of the 12 pairs of one person, and none of two
	testcli.Run(t, 1, "replicate", photos, "--judgements", filepath.Join(photos, "none.csv")).Says("none.csv")
}
