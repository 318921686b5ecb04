package space_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/internal/npz"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/work"
)

func fit(t testing.TB, people, each int, settings space.Settings) (*space.Space, []space.Scores, []face.Face) {
	var faces []face.Face
	training := space.Training{Layout: testfaces.Space().Layout, Faces: func(visit func(int, face.Face) error) error {
		for i, f := range faces {
			testenv.Must(0, visit(i, f))(t)
		}
		return nil
	}}
	for i := range people * each {
		faces = append(faces, testfaces.Face(t, i/each, i%each))
		training.Samples = append(training.Samples, space.Sample{Person: fmt.Sprint("Zoë ", i/each), Hash: fmt.Sprint(i), Points: faces[i].Points})
	}
	s, scores, err := space.Fit(t.Context(), work.Pool{}, training, settings, 0)
	if err != nil {
		t.Fatal(err)
	}
	return s, scores, faces
}

func written(t testing.TB, s *space.Space) []byte {
	var file bytes.Buffer
	testenv.Must(0, s.Write(&file))(t)
	return file.Bytes()
}

var small = space.Settings{Width: 16, Components: 6, Align: space.AlignProcrustes}

func TestAFaceProjectsTheSameInAnyBatch(t *testing.T) {
	s, _, faces := fit(t, 9, 3, space.Settings{Width: 48, Components: 20, Align: space.AlignProcrustes})
	projector, together := s.Projector(), make([]space.Projection, len(faces))
	testenv.Must(0, work.Pool{}.Each(t.Context(), "", len(faces), func(i int) error { return projector.Add(&together[i], faces[i]) }))(t)
	projector.Flush()
	for i, f := range faces {
		if alone := testenv.Must(s.Project(f))(t); !reflect.DeepEqual(alone, together[i]) {
			t.Errorf("face %d is %v alone, and %v among others", i, alone, together[i])
		}
	}
}

func TestATrainingFaceProjectsToItsTrainingScores(t *testing.T) {
	for _, settings := range []space.Settings{{Width: 40, Components: 100, Align: space.AlignProcrustes}, {Width: 32, Components: 100, Align: space.AlignNone, Colour: true}} {
		fitted, scores, faces := fit(t, 5, 4, settings)
		s := testenv.Must(space.Parse(written(t, fitted)))(t)
		if !bytes.Equal(written(t, s), written(t, fitted)) || !reflect.DeepEqual(s.Identity, fitted.Identity) || !s.Fitted.Photo("7") {
			t.Error("the file does not read back the same")
		}
		for i, f := range faces {
			for part, got := range testenv.Must(s.Project(f))(t).Scores {
				if len(got) != 19 {
					t.Fatalf("20 photos gave %d components", len(got))
				}
				for k := range got {
					testenv.Near(t, "a score", got[k], float64(scores[i][part][k]), 2e-3*float64(s.Models[part].SD(k)))
				}
			}
		}
	}
}

func TestARenderedFaceProjectsToItsScores(t *testing.T) {
	s, scores := testfaces.Space(), testfaces.Scores(t, 1, 1)
	got := testenv.Must(s.Project(s.Render(scores, s.Canvas(380))))(t).Scores
	for part, tolerance := range []float64{space.Shape: 1e-3, space.Texture: 0.2} {
		squares := 0.0
		for k, want := range scores[part] {
			squares += math.Pow(float64((got[part][k]-want)/s.Models[part].SD(k)), 2)
		}
		testenv.Near(t, "the RMS error in SDs", math.Sqrt(squares/float64(len(scores[part]))), 0, tolerance)
	}
}

func TestBrokenFilesSayWhy(t *testing.T) {
	s, _, _ := fit(t, 5, 4, small)
	whole := written(t, s)
	with := func(change npz.Array) []byte {
		arrays := testenv.Must(npz.Read(whole, 1<<30))(t)
		arrays[slices.IndexFunc(arrays, func(a npz.Array) bool { return a.Name == change.Name })] = change
		var file bytes.Buffer
		testenv.Must(0, npz.Write(&file, arrays...))(t)
		return file.Bytes()
	}
	flipped := slices.Clone(whole)
	flipped[bytes.Index(whole, []byte("texture_axes.npy"))+1000] ^= 1
	for mention, data := range map[string][]byte{
		"cut off": whole[:len(whole)/2], "checksum": flipped,
		"format version 3": with(npz.New("format_version", []int32{3}, 1)),
		"wrong shape":      with(npz.New("texture_mean", []float32{1}, 1)),
		"does not fit its": with(npz.New("texture_axes", []float32{1}, 100000, 100000)),
		"finite":           with(npz.New("shape_variance", slices.Repeat([]float32{float32(math.NaN())}, 6), 6)),
		"triangles":        with(npz.New("triangles", []int32{0, 1, 82}, 1, 3)),
	} {
		_, err := space.Parse(data)
		testenv.Fails(t, err, mention)
	}
}

func TestNumPyOpensASpace(t *testing.T) {
	const script = `import json, sys, numpy as np
s = np.load(sys.argv[1])
print(json.loads(s["description"].tobytes())["photos"], s["texture_axes"].dtype, s["texture_axes"].shape[1] == s["texture_mask"].sum(), s["triangles"].shape[1])`
	printed, err := exec.Command(testenv.Python(t), "-c", script, "builtin.npz").CombinedOutput()
	if strings.TrimSpace(string(printed)) != "6100 float32 True 3" {
		t.Errorf("%v: %s", err, printed)
	}
}

// The fuzzer changes one array at a time, since the archive's checksums would stop any other change.
func FuzzParse(f *testing.F) {
	s, _, faces := fit(f, 5, 4, small)
	arrays := testenv.Must(npz.Read(written(f, s), 1<<30))(f)
	for i, a := range arrays {
		f.Add(uint8(i), a.Data, a.Type)
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte, kind string) {
		changed := slices.Clone(arrays)
		a := &changed[int(which)%len(arrays)]
		if a.Data, a.Type = data, kind; a.Name == "description" {
			a.Shape = []int{len(data)}
		}
		var file bytes.Buffer
		testenv.Must(0, npz.Write(&file, changed...))(t)
		if s, err := space.Parse(file.Bytes()); err == nil {
			if p, err := s.Project(faces[0]); err == nil && s.Render(p.Scores, s.Canvas(20)).Image.Width != 28 {
				t.Error("the canvas has another size")
			}
		}
	})
}

func TestOnlyThePrivateFileKnowsThePeople(t *testing.T) {
	t.Parallel()
	fitted, _, _ := fit(t, 5, 4, small)
	path := filepath.Join(t.TempDir(), "s.npz")
	testenv.Must(0, fitted.WriteFile(path))(t)
	if f := testenv.Must(space.ReadFile(path))(t).Fitted; !f.Person("zoe_3") || f.Person("zoe") || f.LacksPeople() {
		t.Error("the people do not read back")
	}
	guess := sha256.Sum256([]byte("zoe3"))
	if bytes.Contains(testenv.Must(os.ReadFile(path))(t), guess[:8]) {
		t.Error("the space's file confirms a name")
	}

	other, _, _ := fit(t, 4, 4, small)
	testenv.Write(t, filepath.Dir(path), "s.npz", written(t, other))
	if f := testenv.Must(space.ReadFile(path))(t).Fitted; f.Person("zoe_3") || !f.LacksPeople() {
		t.Error("another space's private file was believed")
	}
	testenv.Write(t, filepath.Dir(path), "s.private.json", `{"mine": true}`)
	testenv.Fails(t, fitted.WriteFile(path), "not replaced")
}

func TestSpacesThatHoldTheirPeopleStillKnowThem(t *testing.T) {
	t.Parallel()
	stored := testenv.Must(space.ReadFile(filepath.Join(testenv.Root(t), "testdata", "format1", "space.npz")))(t).Fitted
	if !stored.Person("fictional01") || stored.Person("fictional99") || stored.LacksPeople() {
		t.Error("a space of format 1 has lost its people")
	}
	if builtIn := testfaces.Space().Fitted; !builtIn.Person("Bill Clinton") || builtIn.LacksPeople() {
		t.Error("the built-in space has lost its people")
	}
}
