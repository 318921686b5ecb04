package judgement

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/rsa"
)

var photos = []string{"a.jpg", "b.jpg", "c.jpg", "d.jpg"}

// joined has a and b as one person, and c and d as another.
func joined(d *Data) *Set {
	var places []int
	for _, name := range d.Photos {
		places = append(places, slices.Index(photos, filepath.Base(name)))
	}
	return d.Join(places, rsa.NewDesign([]string{"x", "x", "y", "y"}, []int{0, 1, 2, 3}, 0), photos)
}

func read(t *testing.T, content string, o Options) (*Data, error) {
	return Read(testenv.Write(t, t.TempDir(), "p1.csv", content), o)
}

func TestEveryFormGivesItsMeans(t *testing.T) {
	keys := Options{Same: []string{"z"}, Different: []string{"m"}}
	raw, both := keys, keys
	raw.Pair, raw.Response, both.Pair = []string{"l", "r"}, []string{"resp*.keys"}, []string{"stimulus"}
	for name, c := range map[string]struct {
		content string
		options Options
		want    string // ab ac ad bc bd cd
	}{
		"long sort":  {"Participant;Photo;Pile\n1;a.jpg;x\n1;b.jpg;X\n1;c.jpg;y\n1;d.jpg;y\n2;a.jpg;1\n2;b.jpg;2\n2;c.jpg;2\n2;d.jpg;\n", Options{}, "[0.5 0 0 0.5 0 1]"},
		"wide sort":  {"My sort\n\nphoto,person,P1,P2\na.jpg,x,1,1\nb.jpg,x,1,2\nc.jpg,y,2,2\nd.jpg,y,2,NA\n", Options{}, "[0.5 0 0 0.5 0 1]"},
		"bookkept":   {"Card no,photo,P1,P2\n1,a.jpg,1,1\n2,b.jpg,1,2\n3,c.jpg,2,2\n4,d.jpg,2,?\n", Options{}, "[0.5 0 0 0.5 0 1]"},
		"in rows":    {"participant,a.jpg,b.jpg,c.jpg,d.jpg,e,f\n1,1,1,2,2\n2,1,2,2,missing\n", Options{}, "[0.5 0 0 0.5 0 1]"},
		"words":      {"subject,image1,image2,response\n1,a.jpg,b.jpg,Same\n1,b.jpg,a.jpg,different\n2,a.jpg,b.jpg,same\n2,c.jpg,d.jpg,different\n", Options{}, "[0.75 NaN NaN NaN NaN 0]"},
		"psychopy":   {"l,r,resp_1.keys,resp_2.keys,\n,,,,\nimg/a.jpg,img/b.jpg,['z'],,\nc.jpg,d.jpg,,m,\na.jpg,c.jpg,None,,\n", raw, "[1 NaN NaN NaN NaN 0]"},
		"jspsych":    {`[{"stimulus":"<p>+</p>","response":null},{"stimulus":["i/a.jpg","i/b.jpg"],"response":"z"},{"stimulus":"<img src='c.jpg'><img src=\"d.jpg\">","response":"m"}]`, both, "[1 NaN NaN NaN NaN 0]"},
		"distances":  {"photo_a;photo_b;dissimilarity\na.jpg;b.jpg;1,5\nd.jpg;c.jpg;2\n", Options{}, "[-1.5 NaN NaN NaN NaN -2]"},
		"ratings":    {"photo_a,photo_b,rating\na.jpg,b.jpg,7\nd.jpg,c.jpg,2\n", Options{HighMeans: Alike}, "[7 NaN NaN NaN NaN 2]"},
		"matrix":     {",a.jpg,b.jpg,c.jpg,d.jpg\nb.jpg,1,0,4,5\na.jpg,0,3,2,3\nc.jpg,2,4,0,\nd.jpg,3,5,6,0\n", Options{HighMeans: Unlike}, "[-2 -2 -3 -4 -5 -6]"},
		"a triangle": {"photo,a.jpg,b.jpg,c.jpg,d.jpg\na.jpg,0,0,0,0\nb.jpg,1,0,0,0\nc.jpg,2,0,0,0\nd.jpg,3,5,6,0\n", Options{HighMeans: Alike}, "[1 2 3 0 5 6]"},
	} {
		d, err := read(t, c.content, c.options)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := fmt.Sprint(joined(d).Mean.Values); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestNothingIsGuessed(t *testing.T) {
	for mention, content := range map[string]string{
		"--high-means":        "photo_a,photo_b,response\na.jpg,b.jpg,1\n",
		"a high number":       ",a.jpg,b.jpg,c.jpg\na.jpg,1,2,3\nb.jpg,2,1,3\nc.jpg,3,3,1\n",
		"--same-key":          "photo_a,photo_b,response\na.jpg,b.jpg,z\n",
		"--response-columns":  "photo_a,photo_b,same\na.jpg,b.jpg,1\n",
		"line 3: participant": "photo,pile\na.jpg,1\na.jpg,2\n",
		"line 3: subject is":  "subject,photo,pile\n1,a.jpg,1\n,b.jpg,2\n2,a.jpg,1\n",
		`"lost" among`:        "photo,P1\na.jpg,1\nb.jpg,2\nc.jpg,lost\n",
		`"Who" does not`:      "photo,Who,P1,P2\na.jpg,Ann,1,1\nb.jpg,Bea,1,2\n",
		"--judged-as ratings": "participant,photo,response\n1,a.jpg,3\n",
		"is square":           ",a.jpg,b.jpg,c.jpg\na.jpg,1,2,3\n",
	} {
		_, err := read(t, content, Options{})
		testenv.Fails(t, err, mention)
	}
	_, err := read(t, "photo_a,photo_b,similarity\na.jpg,b.jpg,1\n", Options{HighMeans: Unlike})
	testenv.Fails(t, err, "contradicts")
}

func TestAParticipantsOwnMeasures(t *testing.T) {
	p := joined(testenv.Must(read(t, "photo,pile\na.jpg,1\nb.jpg,1\nc.jpg,1\nd.jpg,2\nunknown.jpg,3\n", Options{}))(t)).Participants[0]
	if p.Name != "p1" || p.Piles != 2 || p.MixedPiles != 1 || p.Hits != 0.5 || p.FalseAlarms != 0.5 || p.Accuracy != 0.5 || math.Abs(p.DPrime) > 1e-12 {
		t.Errorf("got %+v", p)
	}
}

func TestRealFilesAreTakenAsTheyAre(t *testing.T) {
	cards := testenv.Must(Read(testenv.Shared(t, "data/judgements/kardsort.csv"), Options{}))(t)
	if cards.Kind != Sort || len(cards.sessions) != 5 || len(cards.Photos) != 10 {
		t.Errorf("got %d participants and %v", len(cards.sessions), cards.Photos)
	}
	trials := testenv.Must(Read(testenv.Shared(t, "data/judgements/psychopy_same_different.csv"), Options{
		Pair: []string{"face_images_1", "face_images_2"}, Response: []string{"trial_resp.keys", "resp_*.keys"}, Same: []string{"z"}, Different: []string{"m"},
	}))(t)
	if s := trials.sessions[0]; trials.Kind != Matching || s.name != "P01" || len(s.trials) != 270 || len(trials.Skipped) > 0 {
		t.Errorf("got %d trials of %s; skipped %v", len(s.trials), s.name, trials.Skipped)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("photo,pile\na.jpg,1\nb.jpg,1\n")
	f.Add(",a.jpg,b.jpg,c.jpg\na.jpg,1,2,3\nb.jpg,2,1,3\nc.jpg,3,3,1\n")
	f.Add(`[{"photo_a":"a.jpg","photo_b":"b.jpg","response":"same"}]`)
	f.Add("participant,pile,photos\n1,1,a.jpg,b.jpg\n")
	f.Add("rater_age,a.jpg,b.jpg,c.jpg\n20,1,2,3\n")
	f.Add("stimulus,response\na.jpg b.jpg c.jpg,c\n")
	f.Add(`{"stimuli":[{"name":"a.jpg"},{"name":"b.jpg"}],"rdm":[1]}`)
	path := filepath.Join(f.TempDir(), "f.csv")
	f.Fuzz(func(t *testing.T, content string) {
		testenv.Must(0, os.WriteFile(path, []byte(content), 0o600))(t)
		_, _ = ReadRatings([]string{path}, RatingsOptions{})
		_, _ = Read(path, Options{As: AsMatrix, HighMeans: Alike})
		_, _ = Read(path, Options{As: AsSort})
		if d, err := Read(path, Options{HighMeans: Alike}); err == nil {
			if set := joined(d); len(set.Mean.Values) != rsa.Count(len(set.Mean.Photos)) {
				t.Error("the means do not fit the photos")
			}
		}
	})
}
