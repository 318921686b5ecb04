package history

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/faceband/faceband/internal/testenv"
)

func after(original string, operations ...Operation) History {
	h := History{}.Of(original)
	for _, operation := range operations {
		h = h.Then(Step{Operation: operation, Neutral: operation == Align})
	}
	return h
}

func TestQuestionsToAHistory(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		history                      History
		scrambled, inverted, altered bool
	}{
		{history: History{}},
		{history: after("a", Align)},
		{history: after("a", Scramble, Blur), scrambled: true, altered: true},
		{history: after("a", Invert, Mirror), inverted: true, altered: true},
		{history: after("a", Invert, Blur, Invert), altered: true},
		{history: after("a", Align).Including(after("b", Scramble)), scrambled: true, altered: true},
		{history: Blend(after("a", Invert), after("b", Invert, Blur)), inverted: true, altered: true},
		{history: Blend(after("a", Invert), after("b")), altered: true},
	} {
		h := c.history
		if h.Scrambled() != c.scrambled || h.Inverted() != c.inverted || h.Altered() != c.altered {
			t.Errorf("%v: scrambled %v, inverted %v, altered %v", h, h.Scrambled(), h.Inverted(), h.Altered())
		}
	}
}

func TestTheFirstOriginalStaysAlongAChain(t *testing.T) {
	t.Parallel()
	h := after("0123456789abcdef0123", Align).Of("fedcba").Then(Step{Operation: Blur, With: Parameters{"sigma": 4.0}})
	const want = `{"originals":["1bd8fd47297046f9"],"steps":[{"make":"align","neutral":true},{"make":"blur","with":{"sigma":4}}]}`
	if h.String() != want {
		t.Errorf("got %s", h)
	}
}

func TestABlendKeepsWhatAllShareAndFitsASpreadsheetsCell(t *testing.T) {
	t.Parallel()
	var members []History
	for i := range 5000 {
		with := Parameters{"sigma": 4.0, "own": float64(i)}
		members = append(members, after(fmt.Sprintf("%016d", i)).Then(Step{Operation: Blur, With: with}))
	}
	blend := Blend(members...)
	if len(blend.Originals)+blend.Unlisted != 5000 || len(blend.String()) > 32_767 {
		t.Errorf("%d originals are listed and %d are not, in %d characters", len(blend.Originals), blend.Unlisted, len(blend.String()))
	}
	if want := []Step{{Operation: Blur, With: Parameters{"sigma": 4.0}}}; !reflect.DeepEqual(blend.Steps, want) {
		t.Errorf("got %v", blend.Steps)
	}
	if len(members[0].Steps[0].With) != 2 {
		t.Error("a member was changed")
	}
}

func TestACellGivesItsHistoryBack(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		with := Parameters{"to": rapid.String().Draw(t, "name"), "shape": rapid.Float64Range(-1e3, 1e3).Draw(t, "amount"), "sharp": true}
		h := after("ab", Align).Then(Step{Operation: Morph, With: with})
		if read, err := Parse(h.String()); err != nil || !reflect.DeepEqual(read, h) {
			t.Fatalf("%v gave %v (%v)", h, read, err)
		}
	})
}

func TestADamagedCellIsRefused(t *testing.T) {
	t.Parallel()
	for _, cell := range []string{`{"steps":[{"make":"scram`, `{}`, `{"steps":[{}]}`, `{“steps”:[]}`} {
		_, err := Parse(cell)
		testenv.Fails(t, err, "damaged")
	}
}

// The headers and rows are as version 0.1.0 writes them.
const (
	madeHeader = "photo,person,status,note,source,condition,"
	taskHeader = "photo,person,original,phase,condition,aliases"
)

func TestRowsOfFormat1AreMigrated(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ header, row, want string }{
		{
			madeHeader + "arrangement,unscrambled_width,blur_sigma,blur_cycles,clipped", "a.png,a,ok,,a.jpg,my own name,2,310.5,4,14.5,0",
			`[{"make":"scramble","with":{"arrangement":2,"face_width":310.5}},{"make":"blur","with":{"sigma":4}}]`,
		},
		{
			madeHeader + "blur_sigma,blur_cycles,blur_sigma_2,blur_cycles_2,clipped", `a.png,a,ok,,a.jpg,blurred0+blurred+inverted,0,,2,9,0`,
			`[{"make":"blur","with":{"sigma":0},"neutral":true},{"make":"blur","with":{"sigma":2}},{"make":"invert"}]`,
		},
		{
			madeHeader + "removed,kept,bands_of,mask,clipped", "a.png,a,ok,,a.jpg,remove_none,none,,both,oval,0",
			`[{"make":"bands","with":{"part":"both","remove":"none"},"neutral":true},{"make":"mask","with":{"regions":"oval"},"neutral":true}]`,
		},
		{madeHeader + "clipped", "a.png,a,ok,,a.jpg,aligned,0", `[{"make":"align","neutral":true}]`},
		{madeHeader + "clipped", "a.png,a,ok,,a.jpg,phaseScrambled+mirrored,0", `[{"make":"scramble"},{"make":"mirror"}]`},
		{madeHeader + "clipped", "a.png,a,ok,,a.jpg,not scrambled+not inverted,0", ""},
		{"photo,person,status,note,mask,source,condition,clipped", "a.png,a,ok,,surgical,a.jpg,original,0", ""},
		{taskHeader, "a.png,a,a.jpg,test,scrambled_blurred6,", `[{"make":"scramble"},{"make":"blur"}]`},
		{taskHeader, "a.png,a,a.jpg,study,intact,", ""},
		{"photo,person,status,note,history,source,condition,clipped", "a.png,a,ok,,,a.jpg,scrambled,0", `[{"make":"scramble"}]`},
		{madeHeader + "clipped,history", "a.png,a,ok,,a.jpg,inverted,0,", `[{"make":"invert"}]`},
		{"photo,condition", "a.png,scrambled", ""},
		{"photo,history", "a.png,scrambled in 1998", ""},
	} {
		h := testenv.Must(NewReader(strings.Split(c.header, ","), false).Read(strings.Split(c.row, ",")))(t)
		if got := strings.TrimSuffix(strings.TrimPrefix(h.String(), `{"steps":`), "}"); got != c.want {
			t.Errorf("%s gave\n%s, want\n%s", c.row, got, c.want)
		}
	}
}

func TestACellOverrulesLabelsUnlessVersion010OnlyCarriedIt(t *testing.T) {
	t.Parallel()
	cell := after("a", Invert).String()
	read := func(columns string, cells ...string) History {
		return testenv.Must(NewReader(strings.Split(columns, ","), true).Read(cells))(t)
	}
	if h := read("condition,clipped,history", "scrambled", "0", cell); h.Scrambled() || !h.Inverted() {
		t.Errorf("an edited label gave %v", h)
	}
	if h := read("condition,history", "scrambled", after("a").String()); !h.IsOriginal() {
		t.Errorf("a task's copy of an original gave %v", h)
	}
	if h := read("condition,history,clipped", "inverted+scrambled", cell, "0"); !h.Scrambled() || !h.Inverted() {
		t.Errorf("a carried cell gave %v", h)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("scrambled+inverted", "1e999", "")
	f.Add("", "NaN", `{"steps":[{"make":"blur","with":{"sigma":[1]}}]}`)
	f.Fuzz(func(t *testing.T, condition, sigma, cell string) {
		columns := []string{"source", "condition", "blur_sigma", "history"}
		h, err := NewReader(columns, true).Read([]string{"", condition, sigma, cell})
		if err != nil {
			return
		}
		Describe([]History{h, Blend(h, h), {}})
		if again, err := Parse(Blend(h, h).String()); err != nil || again.Scrambled() != h.Scrambled() {
			t.Errorf("%v gave %v (%v)", h, again, err)
		}
	})
}
