package taskcmd_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/task"
)

// numberedPhotos is a folder of small pictures named 0.png, 1.png and so on. Its table has a header, and a row for each.
func numberedPhotos(t *testing.T, count int, header string, row func(i int) string) string {
	t.Helper()
	dir := t.TempDir()
	picture := testfaces.Resized(testfaces.Face(t, 0, 0).Image, 0.1).PNG()
	text := "photo;" + header + "\n"
	for i := range count {
		testenv.Write(t, dir, fmt.Sprint(i, ".png"), picture)
		text += fmt.Sprintf("%d.png;%s\n", i, row(i))
	}
	testenv.Write(t, dir, "photos.csv", text)
	return dir
}

func plainPhotos(t *testing.T, count int) string {
	t.Helper()
	return numberedPhotos(t, count, "person", func(i int) string { return fmt.Sprint("p", i) })
}

func numberOf(s task.Stimulus) int {
	number, _ := strconv.Atoi(strings.TrimSuffix(s.Photo, ".png"))
	return number
}

type responder func(who int, trial task.Trial, random *rand.Rand) task.Response

// answerAs has participants named 0, 1 and so on take a task by a rule.
func answerAs(t *testing.T, folder testcli.Folder, participants int, rule responder) {
	t.Helper()
	store := testenv.Must(testenv.Must(task.Open(folder.Dir))(t).BeginStore(task.ResponsesFile))(t)
	defer store.Close()
	for who := range participants {
		token := fmt.Sprintf("%032d", who)
		random := stats.Random(1, "truth", who)
		var responses []task.Response
		for k, trial := range testenv.Must(store.Start(task.Arrival{Token: token, ID: fmt.Sprint(who)}, time.Now()))(t).Plan {
			responses = append(responses, rule(who, trial, random))
			responses[k].Trial = k
		}
		testenv.Must(store.Respond(token, time.Now(), responses...))(t)
	}
}

func secondIf(holds bool) task.Response {
	if holds {
		return task.Response{Choice: 2}
	}
	return task.Response{Choice: 1}
}

// The ratings and coefficients are those of Shrout and Fleiss (1979).
func TestRatingsGiveMeansAndICCsThatAStudyTakes(t *testing.T) {
	t.Parallel()
	ratings := [][]float64{{9, 2, 5, 8}, {6, 1, 3, 2}, {8, 4, 6, 8}, {7, 1, 2, 6}, {10, 5, 6, 9}, {6, 2, 4, 7}}
	folder := newTask(t, "rate", plainPhotos(t, 6), "--question", "How kind?", "--scale", "10")
	answerAs(t, folder, 4, func(who int, trial task.Trial, _ *rand.Rand) task.Response {
		return task.Response{Number: ratings[numberOf(trial.Stimuli[0])][who]}
	})
	results := analyse(t, folder).Says("ICC(2,1) = .29, 95% CI [.02, .76]", "ICC(2,k) = .62", "α = .91")
	testenv.Near(t, "the mean", results.Row("faces.csv", "photo=4.png").Number("rating"), 7.5, 1e-6)
	if row := results.Row("trials.csv", "participant=0", "photo=4.png"); row["response"] != "10" || row["correct"] != "" {
		t.Errorf("got %v", row)
	}
	listed := testcli.Run(t, 0, "task", "export", results.Path("for_study.csv"), "--for", "psychopy")
	listed.Row("conditions.csv", "rating=7.5", "image_file="+listed.Row("key.csv", "person=p4")["photo"])
	testcli.Ask(t, 2, "task", "new", "rate", plainPhotos(t, 1), "-o", filepath.Join(t.TempDir(), "task")).Says("--question")
}

func TestRatedPairsAreDealtEvenlyAndMayBeReversed(t *testing.T) {
	t.Parallel()
	folder := newTask(t, "rate", plainPhotos(t, 6), "--pairs", "5")
	edit(t, folder, `high_means = "unlike"`)
	answerAs(t, folder, 9, func(_ int, trial task.Trial, _ *rand.Rand) task.Response {
		return task.Response{Number: math.Abs(float64(numberOf(trial.Stimuli[0]) - numberOf(trial.Stimuli[1])))}
	})
	results := analyse(t, folder).Says("ICC(2,1) = 1.00")
	if pairs := results.Table("judged_pairs.csv", "participants=3"); len(pairs) != 15 {
		t.Errorf("got %s", results.File("judged_pairs.csv"))
	}
	results.Row("judged_pairs.csv", "photo_a=0.png", "photo_b=5.png", "similarity=3")
}

func TestCurvesRecoverEachMidpointAndSayWhoHasNone(t *testing.T) {
	t.Parallel()
	const slope, fitted = 1.2, 12
	levels := []float64{0, 1.5, 3, 4, 5, 6, 7, 8.5, 10}
	photos := numberedPhotos(t, len(levels), "amount", func(i int) string { return strings.ReplaceAll(fmt.Sprint(levels[i]), ".", ",") })
	folder := newTask(t, "categorise", photos, "--labels", "Ann,Bob", "--along", "amount", "--repetitions", "40")
	midpoint := func(who int) float64 { return 3 + float64(who)/3 }
	answerAs(t, folder, fitted+4, func(who int, trial task.Trial, random *rand.Rand) task.Response {
		level := levels[numberOf(trial.Stimuli[0])]
		others := []bool{true, numberOf(trial.Stimuli[0])%2 == 0, level > 5.5, level < 5.5}
		if who >= fitted {
			return secondIf(others[who-fitted])
		}
		return secondIf(random.Float64() < 1/(1+math.Exp(-slope*(level-midpoint(who)))))
	})
	results := analyse(t, folder).Says("in 14 of 16 participants", "(12), since every answer was the same",
		"(13), since the answers did not change", "In 2 curves the answers changed in one step", "the other way for 15")
	meanSlope := 0.0
	for who, row := range results.Table("curves.csv", "curve=sloping") {
		testenv.Near(t, "a midpoint", row.Number("midpoint"), midpoint(who), 0.5)
		meanSlope += row.Number("slope") / fitted
	}
	testenv.Near(t, "the slope", meanSlope, slope, 0.1)
	results.Row("curves.csv", "participant=14", "curve=step", "midpoint=5.5", "slope=")
	results.Row("curves.csv", "participant=13", "curve=flat", "midpoint=")
}

func TestLabelsWithRightAnswersGiveAConfusionMatrix(t *testing.T) {
	t.Parallel()
	photos := numberedPhotos(t, 6, "expression", func(i int) string { return []string{"Happy", "sad", "angry"}[i%3] })
	folder := newTask(t, "categorise", photos, "--labels", "happy,sad,angry")
	answerAs(t, folder, 2, func(_ int, trial task.Trial, _ *rand.Rand) task.Response {
		return task.Response{Choice: min(2, 1+numberOf(trial.Stimuli[0])%3)} // anger is taken for sadness
	})
	results := analyse(t, folder)
	results.Row("proportions.csv", "participant=0", "condition=angry", "response=sad", "share=1")
	results.Row("cells.csv", "participant=1", "condition=Happy", "accuracy=1")
	results.Row("cells.csv", "participant=1", "condition=angry", "accuracy=0")
	exported := testcli.Run(t, 0, "task", "export", folder.Dir, "--for", "psychopy")
	if rows := exported.Table("list1_test.csv", "answer=angry", "correct_key=3"); len(rows) != 2 {
		t.Errorf("got %v", rows)
	}
	edit(t, folder, `keys = ["1", "2"]`)
	testcli.Run(t, 1, "task", "analyse", folder.Dir).Says("each of the 3 choices")
}

func TestOneOfTwoPairsVersionsAndRecoversAPreference(t *testing.T) {
	t.Parallel()
	photos := numberedPhotos(t, 40, "source;condition", func(i int) string {
		return fmt.Sprint("s", i/2, ";", []string{"less", "more"}[i%2])
	})
	folder := newTask(t, "choose", photos, "--question", "Which is kinder?")
	answerAs(t, folder, 20, func(_ int, trial task.Trial, random *rand.Rand) task.Response {
		if numberOf(trial.Stimuli[0])/2 != numberOf(trial.Stimuli[1])/2 {
			t.Errorf("%v are no versions of one photo", trial.Stimuli)
		}
		return secondIf(trial.Stimuli[1].Condition == "more" == (random.Float64() < 0.75))
	})
	results := analyse(t, folder).Says("choosing more over less", "was higher than chance (50%)")
	mean := 0.0
	for _, row := range results.Table("faces.csv", "condition=more") {
		mean += row.Number("percent_chosen") / 20
	}
	testenv.Near(t, "the preference", mean, 75, 5)
	testenv.Near(t, "the trials won on the left", float64(len(results.Table("choices.csv", "position=1", "chosen=1"))), 200, 30)
}

func TestTheOddOneOutGivesThePairsSimilarities(t *testing.T) {
	t.Parallel()
	folder := newTask(t, "choose", plainPhotos(t, 4), "--odd-one-out")
	answerAs(t, folder, 2, func(_ int, trial task.Trial, _ *rand.Rand) task.Response {
		highest := slices.MaxFunc(trial.Stimuli, func(a, b task.Stimulus) int { return numberOf(a) - numberOf(b) })
		return task.Response{Choice: 1 + slices.IndexFunc(trial.Stimuli, func(s task.Stimulus) bool { return s.File == highest.File })}
	})
	results := analyse(t, folder).Says("most alike were 0.png and 1.png")
	results.Row("judged_pairs.csv", "photo_a=0.png", "photo_b=1.png", "similarity=1")
	results.Row("judged_pairs.csv", "photo_a=1.png", "photo_b=2.png", "similarity=0.5")
	results.Row("judged_pairs.csv", "photo_a=2.png", "photo_b=3.png", "similarity=0")
}

func TestALineUpHasItsTargetInHalfOfTheTrials(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 4, 2)
	testcli.Run(t, 1, "task", "new", "choose", photos, "--lineup", "4", "--absent").Says("need 5 people")
	folder := newTask(t, "choose", photos, "--lineup", "3", "--absent")
	answerAs(t, folder, 2, func(who int, trial task.Trial, _ *rand.Rand) task.Response {
		target := trial.Stimuli[0]
		place := slices.IndexFunc(trial.Stimuli[1:], func(s task.Stimulus) bool {
			return s.Person == target.Person && s.File != target.File
		})
		if who == 1 || place < 0 {
			return task.Response{Choice: 4}
		}
		return task.Response{Choice: 1 + place}
	})
	results := analyse(t, folder).Says("25.0% “hit”, 0.0% “misidentification”, 25.0% “miss”, 50.0% “correct rejection”")
	if absent := results.Table("trials.csv", "person=p0", "answer=absent"); len(absent) != 1 {
		t.Errorf("got %v", absent)
	}
	testcli.Ask(t, 0, "task", "simulate", folder.Dir, "--observer", "texture", "--participants", "2")
	testcli.Run(t, 0, "task", "export", folder.Dir, "--for", "psychopy").File("list2_test.csv")
}

func TestSimulatedLikenessesReachAStudy(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 3, 2)
	arguments := []string{"study", photos}
	for _, folder := range []testcli.Folder{newTask(t, "rate", photos, "--pairs", "15"), newTask(t, "choose", photos, "--odd-one-out")} {
		testcli.Ask(t, 0, "task", "simulate", folder.Dir, "--participants", "8", "--noise", "0.2")
		arguments = append(arguments, "--judgements", folder.Path(task.SimulatedFile))
	}
	recovered := 0
	for _, row := range testcli.Run(t, 0, arguments...).Table("rsa.csv", "layer=embedding", "pairs=all") {
		if strings.Contains(row["target"], task.SimulatedFile) && row.Number("r") > 0.8 {
			recovered++
		}
	}
	if recovered != 2 {
		t.Errorf("the observer's own similarities were recovered from %d of 2 tasks", recovered)
	}
}

func TestAMorphIsCategorisedAlongItsSteps(t *testing.T) {
	t.Parallel()
	morphs := testcli.Run(t, 0, "make", "morph", testfaces.Folder(t, 0, 2, 1), "--steps", "5")
	folder := newTask(t, "categorise", morphs.Dir, "--labels", "Ann,Bob")
	testcli.Ask(t, 0, "task", "simulate", folder.Dir, "--observer", "texture", "--participants", "6")
	results := testcli.Run(t, 0, "task", "analyse", folder.Dir, "--simulated").Says("Along morph_shape", "in 6 of 6")
	testenv.Near(t, "a midpoint", results.Row("curves.csv", "participant=simulated1").Number("midpoint"), 50, 25)
}
