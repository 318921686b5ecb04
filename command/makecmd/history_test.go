package makecmd_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

func historyOf(t *testing.T, folder testcli.Folder, name string) history.History {
	t.Helper()
	return testenv.Must(history.Parse(folder.Row("photos.csv", "photo="+name)["history"]))(t)
}

func idOf(folder testcli.Folder, name string) string {
	return history.ID(fmt.Sprintf("%x", sha256.Sum256([]byte(folder.File(name)))))
}

func operations(h history.History) string {
	var names []string
	for _, step := range h.Steps {
		names = append(names, string(step.Operation))
	}
	return strings.Join(names, " ")
}

func TestAChainKeepsTheOriginalsAndEachStepsParameters(t *testing.T) {
	t.Parallel()
	photos := studio(t)
	small := made(t, "align", photos.Dir, "--size", "120x140")
	blurred := made(t, "blur", made(t, "hybrid", small.Dir).Dir, "--sigma", "0,2.5")
	h := historyOf(t, blurred.Folder, "2_blurred2.5.png")
	if want := []string{idOf(photos, "2.png"), idOf(photos, "3.png")}; !slices.Equal(h.Originals, want) {
		t.Errorf("the originals are %v, want %v", h.Originals, want)
	}
	if operations(h) != "align hybrid blur" || h.Steps[0].With["size"] != "120x140" || h.Steps[2].With["sigma"] != 2.5 {
		t.Errorf("got %v", h)
	}
	if h := historyOf(t, made(t, "average", small.Dir).Folder, "average.png"); len(h.Originals) != 4 || h.Altered() {
		t.Errorf("an average has %v", h)
	}
}

func TestOnlyControlLevelsAreUnaltered(t *testing.T) {
	t.Parallel()
	photos := studio(t).Dir
	for _, arguments := range [][]string{
		{"blur", photos, "--sigma", "0,1"},
		{"bands", photos, "--remove", "none,1"},
		{"caricature", photos, "--shape", "0,50"},
		{"morph", photos, "--to", "3.png", "--steps", "2"},
	} {
		stimuli := made(t, arguments...)
		for k, row := range stimuli.Table("photos.csv", "person=p0") {
			if h := historyOf(t, stimuli.Folder, row["photo"]); h.Altered() != (k > 0) {
				t.Errorf("%s has %v", row["photo"], h)
			}
		}
	}
}

func TestALabelDecidesNothing(t *testing.T) {
	t.Parallel()
	photos := studio(t)
	testenv.Write(t, photos.Dir, "photos.csv", "photo,condition\n0.png,not inverted\n1.png,inverted\n2.png,scrambled\n3.png,intact\n")
	blurred := made(t, "blur", photos.Dir, "--sigma", "1").Says("Made 4 images")
	testcli.Run(t, 0, "space", "project", blurred.Dir).Says("Scored 4 photos")
}

func TestAScrambledPictureIsKnownHoweverItIsLabelledOrNamed(t *testing.T) {
	t.Parallel()
	scrambled := made(t, "blur", made(t, "scramble", testfaces.Folder(t, 0, 2, 1)).Dir, "--sigma", "1")
	testenv.Write(t, scrambled.Dir, "photos.csv", strings.ReplaceAll(scrambled.File("photos.csv"), "scrambled+blurred", "intact"))
	ownTable := testenv.Write(t, t.TempDir(), "list.csv", "photo\n"+scrambled.Path("p0/0.png")+"\n")
	for _, photos := range []string{scrambled.Dir, scrambled.Path("p0"), scrambled.Path("p0/0.png"), ownTable} {
		testcli.Run(t, 1, "space", "project", photos).Says("it is scrambled")
	}
	for _, command := range [][]string{{"study", "--models", "space"}, {"space", "fit"}, {"make", "bands", "--remove", "1-4"}} {
		testcli.Run(t, 1, append(command, scrambled.Dir)...).Says("it is scrambled")
	}
}

func TestAScrambledPictureIsKnownWithoutItsCellItsRowOrItsTable(t *testing.T) {
	t.Parallel()
	scrambled := made(t, "scramble", testfaces.Folder(t, 0, 2, 1))
	emptied := regexp.MustCompile(`(?m)"\{.*$`).ReplaceAllString(scrambled.File("photos.csv"), "")
	for _, text := range []string{emptied, "photo,person\np0/0.png,p0\n", "photo,person\np1/0.png,p1\n"} {
		testenv.Write(t, scrambled.Dir, "photos.csv", text)
		testcli.Run(t, 1, "space", "project", scrambled.Path("p0")).Says("it is scrambled")
	}
	testenv.Must(0, os.Remove(scrambled.Path("photos.csv")))(t)
	testcli.Run(t, 1, "space", "project", scrambled.Dir).Says("it is scrambled")
	link := filepath.Join(t.TempDir(), "link")
	if os.Symlink(scrambled.Path("p0"), link) == nil {
		testcli.Run(t, 1, "space", "project", link).Says("it is scrambled")
	}
}

func TestAMorphPastHalfwayIsNobodys(t *testing.T) {
	t.Parallel()
	rows := made(t, "morph", testfaces.Folder(t, 0, 2, 1), "--steps", "3").Table("photos.csv")
	if rows[0]["person"] != "p0" || rows[2]["person"] != "" {
		t.Errorf("got %v", rows)
	}
}

func TestAUsersOwnColumnHistoryIsKept(t *testing.T) {
	t.Parallel()
	photos := studio(t)
	testenv.Write(t, photos.Dir, "photos.csv", strings.Replace(photos.File("photos.csv"), "gender", "History", 1))
	twice := made(t, "negate", made(t, "mirror", photos.Dir).Dir)
	twice.Row("photos.csv", "photo=2.png", "input_History=m")
	if h := historyOf(t, twice.Folder, "2.png"); operations(h) != "mirror negate" {
		t.Errorf("got %v", h)
	}
}

func TestADamagedHistoryIsNamedByItsLine(t *testing.T) {
	t.Parallel()
	negated := made(t, "negate", studio(t).Dir)
	testenv.Write(t, negated.Dir, "photos.csv", strings.Replace(negated.File("photos.csv"), `}]}"`, `"`, 1))
	refused(t, "mirror", negated.Dir).Says("line 2", "history is damaged")
}

// Version 0.1.0 made the folders, of fictional people, and gave the expected values.
func TestFoldersOfFormat1OpenWhole(t *testing.T) {
	t.Parallel()
	stored := testcli.In(t, filepath.Join(testenv.Root(t), "testdata", "format1"))
	const first = "fictional01/1.png"

	testcli.Run(t, 1, "space", "project", stored.Path("scrambled")).Says("it is scrambled")
	testcli.Run(t, 1, "space", "project", stored.Path("scrambled/"+first)).Says("it is scrambled")
	blurred := made(t, "blur", stored.Path("scrambled"), "--cycles", "4")
	blurred.Row("photos.csv", "photo="+first, "blur_sigma_2=2.7240121", "mask_background=black")
	if h := historyOf(t, blurred.Folder, first); operations(h) != "scramble blur blur" || h.Steps[1].With["sigma"] != 1.0 {
		t.Errorf("got %v", h)
	}

	expectUpsideDown(t, made(t, "align", stored.Path("inverted"), "--by", "pupils").Folder, true)
	h := historyOf(t, made(t, "invert", stored.Path("inverted")).Folder, first)
	if h.Inverted() || !slices.Equal(h.Originals, []string{idOf(stored, "people/"+first)}) {
		t.Errorf("got %v", h)
	}

	negated := made(t, "negate", stored.Path("masked"))
	negated.Row("photos.csv", "photo="+first, "condition=negated", "mask_background=200,180,160", "mean_before=110.11297", "mean=")
	sameMask := slices.Equal(negated.Picture("masks/"+first).Pix, stored.Picture("masked/masks/"+first).Pix)
	if negated.Picture(first).Pix[0] != 200 || !sameMask {
		t.Error("the mask or its colour was lost")
	}
}
