package studycmd_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

// threeSorts is of two people with five photos each. Participant N puts the first 3+N photos of each into one pile.
func threeSorts() string {
	table := "participant,photo,pile\n"
	for participant := range 3 {
		for person := range 2 {
			for photo := range 5 {
				table += fmt.Sprintf("s%d,p%d/%d.png,%d\n", participant, person, photo, 2*person+photo/(3+participant))
			}
		}
	}
	return table
}

// writeTrials saves four different-person trials for each of three participants. Participant N says same to the first N.
func writeTrials(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "trials")
	for participant := range 3 {
		table := "photo_a,photo_b,response\n"
		for i := range 4 {
			response := "different"
			if i < participant {
				response = "same"
			}
			table += fmt.Sprintf("p0/%d.png,p1/%d.png,%s\n", i, i, response)
		}
		testenv.Write(t, dir, fmt.Sprintf("%d.csv", participant), table)
	}
	return dir
}

func TestSortsAndTrialsJoinByName(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 2, 5)
	sorts := testenv.Write(t, t.TempDir(), "sort.csv", threeSorts()+"s0,nobody.png,1\n")
	r := testcli.Run(t, 3, "study", photos, "--judgements", sorts, "--judgements", writeTrials(t)).
		Says(`sort.csv, line 32: no photo is called "nobody.png"`, "3.3 piles", "24 pairs that nobody judged")

	pair := r.Row("judged_pairs.csv", "target=sort.csv", "photo_a=p0/0.png", "photo_b=p0/3.png")
	testenv.Near(t, "the share in one pile", pair.Number("similarity"), 2.0/3, 1e-6)
	testenv.Near(t, "accuracy", r.Row("participants.csv", "target=trials", "participant=1").Number("accuracy"), 0.75, 0)
	row := r.Row("rsa.csv", "target=trials", "layer=embedding", "pairs=between")
	if row["n"] != "4" || row["permuted"] != "pairs within trial type" {
		t.Errorf("got %v", row)
	}
	r.Row("participant_rsa.csv", "participant=s0", "model=texture", "removed=8", "pairs=within")
	r.File("figures/judgements2_network_sweep.svg")

	// Shuffling two people's photos within each keeps most of r, so the null is far from zero.
	null := r.Row("rsa.csv", "target=sort.csv", "model=texture", "removed=8", "pairs=all")
	if null.Number("r_null") < 0.1 || null.Number("null_low") >= null.Number("null_high") {
		t.Errorf("got %v", null)
	}
	r.Says("chance is .", "Chance is the mean r when")
	requireIn(t, r, "figures/judgements1_sweep.svg", "Texture, by chance")

	ofOthers := testenv.Write(t, t.TempDir(), "other.csv", "photo,pile\nx.png,1\ny.png,1\n")
	testcli.Run(t, 1, "study", photos, "--judgements", ofOthers).Says("no judgement of two", "line 2")
}

func TestATasksFolderIsASourceOfJudgements(t *testing.T) {
	t.Parallel()
	task := filepath.Join(t.TempDir(), "task")
	testenv.Must(0, os.CopyFS(task, os.DirFS(filepath.Join(testenv.Root(t), "testdata", "format1", "task"))))(t)
	responses := filepath.Join(task, "responses.sqlite")
	for _, source := range []string{task, responses} {
		r := testcli.Run(t, 0, "study", task, "--models", "space", "--judgements", source)
		if len(r.Table("participants.csv", "trials=4", "accuracy=1")) != 2 {
			t.Errorf("two participants were right in all four trials, but the study has:\n%s", r.File("participants.csv"))
		}
		if output.ReadRecord(r.Dir).Inputs[filepath.ToSlash(responses)] == "" {
			t.Error("run.json lacks the responses")
		}
	}
}

func TestJudgementsCorrelateAsInSciPy(t *testing.T) {
	t.Parallel()
	dir := testcli.Shared(t, "data/judgements/twelve-faces")
	r := testcli.Run(t, 0, "study", dir.Dir, "--judgements", dir.Path("pairs.csv"))
	testenv.Near(t, "the lower ceiling", r.Row("noise_ceiling.csv", "method=spearman").Number("lower"), 0.634, 0.0005)
	const script = `import csv, sys, numpy as np, scipy.stats
scores = {r["photo"]: [float(r[f"texture{k}"]) for k in range(9, 101)] for r in csv.DictReader(open(sys.argv[1]))}
judged = {}
for r in csv.DictReader(open(sys.argv[2])): judged.setdefault((r["image_a"], r["image_b"]), []).append(-float(r["dissimilarity"]))
model = [np.arctanh(np.corrcoef(scores[a], scores[b])[0, 1]) for a, b in judged]
print("%.4f" % scipy.stats.pearsonr(model, [np.mean(v) for v in judged.values()])[0])`
	got := r.Row("rsa.csv", "target=pairs.csv", "model=texture", "removed=8").Number("r")
	want := python(t, script, r.Path("scores.csv"), dir.Path("pairs.csv"))
	if fmt.Sprintf("%.4f", got) != want || got < 0.45 {
		t.Errorf("got %v, want %s", got, want)
	}
}
