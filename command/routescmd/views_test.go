package routescmd_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command/routescmd"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

// londoners chooses the front views of ten people, to whom no preset was fitted.
func londoners(t *testing.T) []string {
	t.Helper()
	photos := testcli.Shared(t, "data/london-views")
	fronts := photos.Table("photos.csv", "view=front")
	arguments := []string{photos.Dir, "--where", "view=front"}
	for _, row := range fronts[len(fronts)-10:] {
		arguments = append(arguments, "--where", "person="+row["person"])
	}
	return arguments
}

func TestRenderedHeadsAreNamedAsThePapersScansWere(t *testing.T) {
	t.Parallel()
	turned := testcli.Run(t, 0, append([]string{"make", "turn", "--yaw", "0,30", "--grey"}, londoners(t)...)...)
	r := testcli.Run(t, 0, "routes", "views", turned.Dir, "--learn", "0")
	first, third := r.Row("views.csv", "view=30", "method=eq1"), r.Row("views.csv", "view=30", "method=eq3")
	if !(first.Number("accuracy") >= 0.97 && third.Number("accuracy") <= 0.57) {
		t.Errorf("got %v and %v", first, third)
	}
	if tuned := r.Row("views.csv", "view=30", "method=eq3_tuned"); !(tuned.Number("accuracy") >= 0.97) {
		t.Errorf("centred on the eyes, equation 3 should not collapse: %v", tuned)
	}
	// scipy.stats.binomtest(10, 10).proportion_ci(method="wilson")
	if !(math.Abs(first.Number("low")-0.7224672) < 1e-6) {
		t.Errorf("the lower bound is %s", first["low"])
	}
	reportSays(t, r, "Of rendered faces turned by 30°, equation 1 named 100%", "100% (at ceiling; at least 72%)", "as in the paper")
}

func TestThePresetGivesThePapersShareOnOtherPeople(t *testing.T) {
	t.Parallel()
	flags := strings.Fields("routes oldnew --preset paper --targets 5 --splits 20 --blur 2")
	r := testcli.Run(t, 0, append(flags, londoners(t)...)...)
	matches := func(route string) float64 {
		return r.Row("claims.csv", "measure=matches_between_people", "route="+route).Number("value")
	}
	if share := matches("configural") / (matches("configural") + matches("component")); !(math.Abs(share-0.95) < 0.045) {
		t.Errorf("%.3f of the matches are configural", share)
	}
	reportSays(t, r, "The two routes come apart", "were fitted to the paper's reported figures", "at ceiling</td>")
}

func TestAnOptionBesideThePresetCountsEvenAtItsDefault(t *testing.T) {
	t.Parallel()
	one := onePhoto(t)
	r := testcli.Run(t, 0, "routes", "match", one, one, "--configural-level", "3", "--preset", "paper")
	if o := r.Options(); o["configural_level"] != 3.0 || o["component_sigma_app"] != 0.1 || o["preset"] != "paper" {
		t.Errorf("got %v", o)
	}
	reportSays(t, r, "were adapted from")
}

func TestViewsThatAreCodesDoNotStandBesideThePaper(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 2, 2)
	table := "photo,age\n"
	for person := range 2 {
		table += strings.ReplaceAll("P/0.png,20\nP/1.png,50\n", "P", fmt.Sprint("p", person))
	}
	testenv.Write(t, photos, "photos.csv", table)
	r := testcli.Run(t, 0, "routes", "views", photos, "--learn", "age=20", "--as-is", "--embedding", "none")
	reportSays(t, r, "Of faces in other views", "cannot be compared", "is not the paper's")
	if row := r.Row("views.csv", "method=eq1"); row["degrees"] != "" {
		t.Errorf("an age was taken for an angle: %v", row)
	}
}

func TestLabelsAreAnglesOnlyIfTheFacesBearThemOut(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		learnt, probe string
		yaw, want     float64
	}{
		{learnt: "0", probe: "30", yaw: -26, want: 30},
		{learnt: "090", probe: "180", yaw: 55, want: 90},
		{learnt: "0", probe: "30", yaw: math.NaN(), want: 30},
		{learnt: "11", probe: "1", yaw: 44, want: 44}, // cameras
		{learnt: "051", probe: "140", yaw: 16, want: 16},
	} {
		photos := &collection.Collection{Photos: make([]collection.Photo, 2)}
		photos.Photos[1].Pose.Yaw = c.yaw
		views, measured := routescmd.TurnsOfViews(photos, c.learnt, []routescmd.ViewChange{{View: c.probe, Learnt: 0, Probe: 1}})
		if views[0].Degrees != c.want || measured != (c.want == c.yaw) {
			t.Errorf("%+v: %v, measured: %t", c, views, measured)
		}
	}
}
