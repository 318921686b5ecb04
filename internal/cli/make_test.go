package cli

import (
	"fmt"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stats"
)

func (r result) picture(name string) *photo.Image {
	r.t.Helper()
	return testenv.Must(photo.Decode([]byte(r.file(name))))(r.t)
}

func (r result) points(name string) landmark.Set {
	return testenv.Must(landmark.ReadFile(filepath.Join(r.dir, name)))(r.t)[0].Points
}

func largestDifference(t *testing.T, a, b *photo.Image) (largest float64) {
	if len(a.Pix) != len(b.Pix) {
		t.Fatalf("the pictures are %v and %v", a.Bounds(), b.Bounds())
	}
	for i := range a.Pix {
		largest = max(largest, math.Abs(float64(a.Pix[i])-float64(b.Pix[i])))
	}
	return largest
}

// studio has four fictional people with noisy skin, so that any resampling shows, and their points on file.
func studio(t *testing.T) string {
	dir, table := t.TempDir(), "photo,person,gender,x,y\n"
	for i := range 4 {
		f, random := testfaces.Face(t, i, 0), stats.Random(1, "skin", i)
		f.Image = f.Image.WithChannels(3)
		for k, level := range f.Image.Pix {
			f.Image.Pix[k] = photo.Level(float64(level)*(1-0.1*float64(k%3)) + 3*random.NormFloat64())
		}
		testenv.Write(t, dir, fmt.Sprint(i, ".png"), f.Image.PNG())
		testenv.Write(t, dir, fmt.Sprint(i, ".tem"), landmark.Formats[0].Encode(landmark.File{Points: f.Points}))
		table += fmt.Sprintf("%d.png,p%d,%s,100,110\n", i, i, []string{"f", "F", "m", "m"}[i])
	}
	testenv.Write(t, dir, "photos.csv", table)
	return dir
}

func TestNoChangeGivesTheAlignedOriginal(t *testing.T) {
	photos := studio(t)
	aligned, one := run(t, 0, "make", "align", photos), filepath.Join(photos, "1.png")
	for name, made := range map[string]*photo.Image{
		"transform":   run(t, 0, "make", "transform", photos, "--from", "gender=f", "--to", "gender=m", "--percent", "0").picture("1.png"),
		"morph":       run(t, 0, "make", "morph", photos, "--from", "1.png", "--to", one, "--percent", "37").picture("1.png"),
		"morph's end": run(t, 0, "make", "morph", photos, "--from", "3.png", "--to", "1.png", "--steps", "3").picture("3_morph100.png"),
		"caricature":  run(t, 0, "make", "caricature", photos, "--shape", "0").picture("1.png"),
	} {
		testenv.Near(t, name, largestDifference(t, made, aligned.picture("1.png")), 0, 1)
	}
	alone := run(t, 0, "make", "morph", one, one, "--steps", "3")
	testenv.Near(t, "a face alone", largestDifference(t, alone.picture("1_morph50.png"), result{t: t, dir: photos}.picture("1.png")), 0, 0)
	if animation := testenv.Must(gif.DecodeAll(strings.NewReader(alone.file("figures/1.gif"))))(t); len(animation.Image) != 4 {
		t.Errorf("%d frames", len(animation.Image))
	}
}

func TestShapesAddUp(t *testing.T) {
	photos := studio(t)
	own, means := run(t, 0, "make", "align", photos).points("0.tem"), run(t, 0, "make", "average", photos, "--by", "gender")
	moved := run(t, 0, "make", "transform", photos, "--from", filepath.Join(means.dir, "f.png"), "--to", "gender=m", "--shape", "50").points("0.tem")
	anti := run(t, 0, "make", "caricature", photos, "--by", "gender", "--shape=-200").points("0.tem")
	female, male := means.points("f.tem"), means.points("m.tem")
	for i, p := range own {
		testenv.Near(t, "the transform's error", moved[i].Distance(p.Add(male[i].Sub(female[i]).Times(0.5))), 0, 0.005)
		testenv.Near(t, "the anti-face's error", anti[i].Distance(female[i].Times(2).Sub(p)), 0, 0.005)
	}
	if row := means.row("photos.csv", "photo=f.png"); row["averaged"] != "2" || row["person"] != "" || row["gender"] != "f" {
		t.Errorf("got %v", row)
	}
	scores := run(t, 0, "space", "project", photos, "--axis", "0.png", "gender=m").table("scores.csv")
	testenv.Near(t, "the start of an axis", scores[0].number("axis_shape"), 0, 1e-6)
	testenv.Near(t, "its end", (scores[2].number("axis_texture")+scores[3].number("axis_texture"))/2, 1, 1e-6)
}

func TestAChainKeepsColumnsAndEquatesInsideTheMask(t *testing.T) {
	caricatures := run(t, 0, "make", "caricature", studio(t), "--shape=-50,50")
	for _, background := range []string{"transparent", "0"} {
		masked := run(t, 0, "make", "mask", caricatures.dir, "--keep", "oval", "--feather", "1", "--background", background)
		for _, match := range []string{"mean-sd", "histogram", "spectrum"} {
			equated := run(t, 0, "make", "equate", masked.dir, "--match", match, "--mean", "120", "--sd", "25")
			if row := equated.row("photos.csv", "photo=2_shape50_colour0.png"); row["gender"] != "m" || row["condition"] != "shape50_colour0" || row["source"] != "2.png" || row["person"] != "p2" {
				t.Errorf("got %v", row)
			}
			for _, row := range equated.table("photos.csv") {
				picture := equated.picture(row["photo"])
				mask := picture.Alpha
				if mask == nil {
					mask = equated.picture(row["mask_file"]).Pix
				}
				var inside []float64
				for i, level := range picture.Luma().Values {
					if mask[i] == 255 {
						inside = append(inside, float64(level))
					} else if mask[i] == 0 && background == "0" && level != 0 {
						t.Fatal("the background changed")
					}
				}
				mean, sd := stat.MeanStdDev(inside, nil)
				testenv.Near(t, match+": the mean", mean, 120, 0.1)
				testenv.Near(t, match+": the SD", sd, 25, 0.1)
				testenv.Near(t, "the reported mean", row.number("mean"), mean, 1e-3)
			}
		}
	}
	run(t, 1, "make", "equate", caricatures.dir, "--mean", "250", "--sd", "100").says("clipping keeps it")
}

func TestMirroringTwiceIsExactAndASymmetricFaceIsItsOwnMirror(t *testing.T) {
	photos := result{t: t, dir: studio(t)}
	once := run(t, 0, "make", "mirror", photos.dir)
	twice := run(t, 0, "make", "mirror", once.dir)
	if largestDifference(t, twice.picture("0.png"), photos.picture("0.png")) > 0 || !slices.Equal(twice.points("0.tem"), photos.points("0.tem")) {
		t.Error("the face changed")
	}
	if p := once.points("0.tem"); p[50].X > p[51].X {
		t.Error("the left pupil is on the right")
	}
	symmetric := run(t, 0, "make", "symmetric", photos.dir)
	picture, points := symmetric.picture("0.png"), symmetric.points("0.tem")
	testenv.Near(t, "the pupils' middle", points[50].X+points[51].X, float64(picture.Width-1), 0.01)
	var off float64
	for i, level := range picture.Oriented(2).Pix {
		off += math.Abs(float64(level)-float64(picture.Pix[i])) / float64(len(picture.Pix))
	}
	testenv.Near(t, "the mean difference from its mirror image", off, 0, 0.5)
}

func TestTheOtherStimuli(t *testing.T) {
	photos := result{t: t, dir: studio(t)}
	if p := run(t, 0, "make", "align", photos.dir, "--size", "300x400", "--pupils", "100,150,200,150").points("3.tem"); p[50].Distance(geometry.Point{X: 100, Y: 150})+p[51].Distance(geometry.Point{X: 200, Y: 150}) > 0.01 {
		t.Errorf("the pupils are at %v", p[50:52])
	}
	for _, command := range []string{"invert", "negate"} {
		once := run(t, 0, "make", command, photos.dir)
		if largestDifference(t, once.picture("0.png"), photos.picture("0.png")) < 50 || largestDifference(t, run(t, 0, "make", command, once.dir).picture("0.png"), photos.picture("0.png")) > 0 {
			t.Errorf("%s does nothing, or does not undo itself", command)
		}
	}
	if hybrid := run(t, 0, "make", "hybrid", photos.dir); hybrid.points("0.tem")[5].Distance(run(t, 0, "make", "align", photos.dir).points("1.tem")[5]) > 0.002 {
		t.Error("the hybrid lacks the next person's shape")
	}
	composite := run(t, 0, "make", "composite", photos.dir)
	if aligned, shifted := composite.points("0_composite_aligned.tem"), composite.points("0_composite_misaligned50.tem"); (shifted[9].X-shifted[0].X)-(aligned[9].X-aligned[0].X) < 45 {
		t.Error("the halves are not parted")
	}
	scrambled := run(t, 0, "make", "scramble", photos.dir)
	if row := run(t, 0, "make", "blur", scrambled.dir, "--cycles", "8").row("photos.csv", "photo=0.png"); row["condition"] != "scrambled+blurred" {
		t.Errorf("got %v", row)
	} else {
		testenv.Near(t, "the amplitude at 8 cycles", math.Exp(-2*math.Pow(math.Pi*row.number("blur_sigma")*8/row.number("unscrambled_width"), 2)), 0.5, 1e-4)
	}
	run(t, 1, "make", "mask", scrambled.dir).says("before make scramble")
	run(t, 1, "make", "bands", photos.dir, "--remove", "90-120").says("reaches past the space's 100")
	testenv.Write(t, photos.dir, "0.tem", "3\n50 50\n150 50\n100 150\n")
	run(t, 1, "make", "average", photos.dir).says("different layouts", "--points auto")
	if people := run(t, 0, "make", "people", "--people", "2", "--photos", "3"); len(people.table("photos.csv", "person=fictional02")) != 3 {
		t.Error("a person lacks photos")
	}
}

func TestOwnLayoutsAndColourSpaces(t *testing.T) {
	dir := studio(t)
	for i := range 4 {
		own := landmark.Pick(testfaces.Face(t, i, 0).Points, []int{50, 51, 0, 4, 14, 9, 55, 64, 70})
		testenv.Write(t, dir, fmt.Sprint(i, ".tem"), landmark.Formats[0].Encode(landmark.File{Points: own}))
	}
	file := filepath.Join(t.TempDir(), "own.npz")
	run(t, 0, "space", "fit", dir, "-o", file, "--colour", "--width", "32")
	if made := run(t, 0, "make", "bands", dir, "--space", file, "--keep", "1-2"); made.picture("0.png").Channels != 3 || len(made.points("0.tem")) != 9 {
		t.Error("the colour or the layout was lost")
	}
	for _, command := range []string{"average", "mirror", "mask"} {
		run(t, 0, "make", command, dir).says("own9")
	}
	run(t, 0, "make", "morph", dir, "--to", "0.png", "--steps", "2")
	run(t, 1, "make", "align", dir, "--by", "pupils").says("does not say which points are the pupils")
}

func TestRemovedBandsProjectToZero(t *testing.T) {
	s := testfaces.Space()
	for _, c := range [][]string{{"london-front"}, {"london-front", "--keep-detail"}, {"lfpw"}} {
		photos := testenv.Shared(t, "data/"+c[0])
		before := run(t, 0, "space", "project", photos).table("scores.csv")
		made := run(t, 0, append([]string{"make", "bands", photos, "--remove", "5-8"}, c[1:]...)...)
		var worstLeft, worstMoved float64
		notes, turned := made.table("photos.csv"), 0
		for i, after := range run(t, 0, "space", "project", made.dir).table("scores.csv") {
			if strings.Contains(notes[i]["note"], "score_error") {
				turned++
				continue
			}
			for _, part := range space.Parts {
				var squares float64
				for k := range 100 {
					column, sd := fmt.Sprint(part.String(), k+1), float64(s.Models[part].SD(k))
					if k >= 4 && k < 8 {
						worstLeft = max(worstLeft, math.Abs(after.number(column))/sd)
					} else {
						squares += math.Pow((after.number(column)-before[i].number(column))/sd, 2) / 96
					}
				}
				worstMoved = max(worstMoved, math.Sqrt(squares))
			}
		}
		if t.Logf("%v: at most %.3f SD is left, and the others move by at most %.3f RMS; %d flagged", c, worstLeft, worstMoved, turned); max(worstLeft, worstMoved) > 0.2 || turned > map[string]int{"lfpw": 6}[c[0]] {
			t.Fail()
		}
	}
}

func TestEveryFormatIsReadBack(t *testing.T) {
	photos := testfaces.Folder(t, 0, 2, 2)
	want := run(t, 0, "landmarks", photos, "--layout", "ibug68")
	for _, format := range landmark.Formats {
		sources := []string{run(t, 0, "landmarks", photos, "--layout", "ibug68", "--format", format.Name).dir}
		if format.Many {
			sources = append(sources, filepath.Join(sources[0], "all_landmarks."+format.Name))
		}
		for _, source := range sources {
			if run(t, 0, "landmarks", photos, "--points", source).says("(ibug68)", "files for 4").file("p1/0.tem") != want.file("p1/0.tem") {
				t.Errorf("%s gives other points", source)
			}
		}
	}
	fromBottom := testenv.Write(t, t.TempDir(), "dig.tps", "LM=3\n50 169\n150 169\n100 69\nIMAGE=C:\\faces\\p0\\0.png\n")
	if p := run(t, 0, "landmarks", filepath.Join(photos, "p0/0.png"), "--points", fromBottom).points("0.tem"); p[0].Y != 50 || p[2].Y != 150 {
		t.Errorf("got %v", p)
	}
}

func TestPointsFromAListOfPeople(t *testing.T) {
	r := run(t, 3, "landmarks", testenv.Shared(t, "data/london-front"), "--layout", "own132", "--points", testenv.Shared(t, "data/landmark-files/london_first5.tps"))
	if r.says("files for 5"); r.points("001_03.tem")[0] != (geometry.Point{X: 565, Y: 632}) {
		t.Error("the first point is elsewhere")
	}
}

func TestOnlyScrambledConditionsAreSkipped(t *testing.T) {
	photos := testfaces.Folder(t, 0, 1, 6)
	conditions, list := []string{"Scrambled", "phaseScrambled", "blurred+scrambled", "unscrambled", "Non-scrambled", "not scrambled"}, "photo,condition\n"
	for i, row := range run(t, 0, "space", "project", photos).table("photos.csv") {
		list += row["photo"] + "," + conditions[i] + "\n"
	}
	testenv.Must(0, os.WriteFile(filepath.Join(photos, "photos.csv"), []byte(list), 0o666))(t)
	for _, row := range run(t, 3, "space", "project", photos).table("photos.csv") {
		if (row["status"] == "skipped") != slices.Contains(conditions[:3], row["condition"]) {
			t.Errorf("%s is %s", row["condition"], row["status"])
		}
	}
}

func TestLabelsStayTrueAlongAChain(t *testing.T) {
	photos := testfaces.Folder(t, 0, 2, 1)
	run(t, 1, "make", "align", run(t, 0, "make", "invert", photos).dir, "--by", "pupils").says("run make invert last")
	if row := run(t, 0, "make", "negate", run(t, 0, "make", "equate", photos).dir).table("photos.csv")[0]; row["mean"] != "" {
		t.Errorf("kept the mean %s", row["mean"])
	}
	if rows := run(t, 0, "make", "morph", photos, "--steps", "3").table("photos.csv"); rows[0]["person"] != "p0" || rows[2]["person"] != "" {
		t.Errorf("got %v", rows)
	}
	scrambled := run(t, 0, "make", "scramble", photos).dir
	for _, command := range [][]string{{"study", "--models", "space"}, {"space", "project"}, {"space", "fit"}, {"make", "bands", "--remove", "1-4"}} {
		run(t, 1, append(command, scrambled)...).says("it is scrambled")
	}
}

func TestMixedSizesCutChinsAndBlanks(t *testing.T) {
	photos, f := t.TempDir(), testfaces.Face(t, 0, 0)
	testenv.Write(t, photos, "blank.png", photo.Filled(90, 90, 128).PNG())
	run(t, 1, "make", "average", photos).says("blank.png")
	testenv.Must(0, os.Remove(filepath.Join(photos, "blank.png")))(t)

	_, chin := geometry.Bounds(f.Points)
	cut, large := f.Moved(geometry.Shifting(0, 0), 200, int(chin.Y)-10), f.Moved(geometry.Resizing(2, 2), 431, 457)
	large.Image.Pix[0] = 0
	for name, f := range map[string]face.Face{"cut": cut, "large": large} {
		testenv.Write(t, photos, name+".png", f.Image.PNG())
		testenv.Write(t, photos, name+".pts", testenv.Must(landmark.FormatNamed("pts"))(t).Encode(landmark.File{Points: f.Points}))
	}
	testenv.Near(t, "the chin below the edge", run(t, 0, "make", "negate", photos).points("cut.tem")[9].Y, f.Points[9].Y, 0.02)
	aligned := run(t, 0, "make", "align", photos, "--size", "150x180").says("150 x 180")
	testenv.Near(t, "the two chins' distance", aligned.points("cut.tem")[9].Distance(aligned.points("large.tem")[9]), 0, 0.05)
	for _, row := range run(t, 0, "make", "equate", photos, "--mean", "120", "--sd", "30").table("photos.csv") {
		testenv.Near(t, "the mean inside the mask", row.number("mean"), 120, 0.25)
	}
}
