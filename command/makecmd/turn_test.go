package makecmd_test

import (
	"math"
	"testing"

	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
)

func TestTurnedFacesAreFoundInTheirViews(t *testing.T) {
	t.Parallel()
	photo := testenv.Shared(t, "data/london-views/002/front.jpg")
	turned := made(t, "turn", photo, "--yaw=-25,25", "--pitch=0,15", "--background", "grey")
	found := testcli.Run(t, 0, "landmarks", turned.Dir, "--points", "auto")
	rows := testcli.Run(t, 0, "landmarks", turned.Dir).Table("photos.csv", "person=front")
	if len(rows) != 4 {
		t.Fatalf("%d views of the person", len(rows))
	}
	for _, row := range rows {
		// The photo may itself be up to 5 degrees from the front.
		if !(math.Abs(row.Number("yaw")-row.Number("turn_yaw")) < 5.5 && math.Abs(row.Number("pitch")-row.Number("turn_pitch")) < 5.5) {
			t.Errorf("the points of the view %s have yaw %s and pitch %s", row["view"], row["yaw"], row["pitch"])
		}
		if seen := found.Row("photos.csv", "view="+row["view"]).Number("yaw"); !(seen/row.Number("turn_yaw") > 0.6) {
			t.Errorf("the pixels of the view %s show a yaw of %g", row["view"], seen)
		}
		name := "front_turned" + row["view"] + ".tem"
		carried, placed := turned.Points(name), found.Points(name)
		if miss := carried[leftPupil].Distance(placed[leftPupil]); miss > 3 {
			t.Errorf("%s: the pupil's point lies %.1f pixels from the pupil", name, miss)
		}
	}
}

func TestAFrontViewKeepsItsPixels(t *testing.T) {
	t.Parallel()
	photos := testcli.Shared(t, "data/london-views")
	turned := made(t, "turn", photos.Dir, "--where", "person=002", "--where", "view=front", "--yaw", "0")
	row := turned.Row("photos.csv", "person=002", "view=0", "input_view=front")
	before, after := photos.Picture("002/front.jpg"), turned.Picture(row["photo"])
	shown := 0
	for i, level := range after.Pix {
		if after.Alpha[i/3] < 255 {
			continue
		}
		shown++
		if level != before.Pix[i] {
			t.Fatalf("value %d is %d, and was %d", i, level, before.Pix[i])
		}
	}
	if shown < 3*20_000 || after.Alpha[0] != 0 {
		t.Errorf("%d values are shown, and the corner has the alpha %d", shown, after.Alpha[0])
	}
	if !history.IsCell(row["history"]) {
		t.Errorf("no history in %v", row)
	}
}

func TestTurnRefuses(t *testing.T) {
	t.Parallel()
	photos := studio(t)
	testcli.Run(t, 2, "make", "turn", photos.Dir).Says("--yaw")
	testcli.Run(t, 2, "make", "turn", photos.Dir, "--yaw", "30,30").Says("different views")
	scrambled := made(t, "scramble", photos.Dir, "--where", "person=p0")
	refused(t, "turn", scrambled.Dir, "--yaw", "30").Says("only a whole face")
}

func TestSkinThatThePhotoHidesComesFromTheOtherSide(t *testing.T) {
	t.Parallel()
	// The wall behind this dark face is nearly white, and lies where the far cheek would be.
	turned := made(t, "turn", testenv.Shared(t, "data/london-views/025/left.jpg"), "--yaw=-30,30")
	for _, row := range turned.Table("photos.csv") {
		picture := turned.Picture(row["photo"])
		shown, white := 0, 0
		for i, level := range picture.Pix {
			if i%3 != 2 || picture.Alpha[i/3] < 255 { // only the blue is looked at
				continue
			}
			shown++
			if level > 190 {
				white++
			}
		}
		if shown < 10_000 || white > shown/200 {
			t.Errorf("%s: %d of %d pixels show the wall", row["photo"], white, shown)
		}
	}
}

func TestAMaskKeepsTheFarSideOfATurnedHead(t *testing.T) {
	t.Parallel()
	turned := made(t, "turn", testenv.Shared(t, "data/london-views/002/front.jpg"), "--yaw", "36")
	masked := made(t, "mask", turned.Dir)
	area := func(r testcli.Result) (sum float64) {
		for _, alpha := range r.Picture(r.Table("photos.csv")[0]["photo"]).Alpha {
			sum += float64(alpha)
		}
		return sum
	}
	if kept := area(masked) / area(turned); !(kept > 0.92) {
		t.Errorf("the mask keeps %.2f of the head", kept)
	}
}
