package studycmd_test

import (
	"encoding/binary"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/onnx"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

func python(t *testing.T, script string, arguments ...string) string {
	t.Helper()
	printed, err := exec.Command(testenv.Python(t), append([]string{"-c", script}, arguments...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	return strings.TrimSpace(string(printed))
}

// ownNetwork passes on the picture's values, and ends in an operator.
func ownNetwork(t *testing.T, last string, shape ...int) string {
	one := testenv.Must(binary.Append(nil, binary.LittleEndian, float32(1)))(t)
	model := &onnx.Model{
		Opset:   13,
		Inputs:  []onnx.Port{{Name: "x", Type: onnx.Float32, Shape: shape}},
		Outputs: []onnx.Port{{Name: "y", Type: onnx.Float32}},
		Weights: []onnx.Tensor{{Name: "one", Type: onnx.Float32, Shape: []int{1}, Data: one}},
		Nodes: []onnx.Node{
			{Op: "Flatten", Inputs: []string{"x"}, Outputs: []string{"flat"}},
			{Op: "Mul", Inputs: []string{"flat", "one"}, Outputs: []string{"values"}},
			{Op: last, Inputs: []string{"values"}, Outputs: []string{"y"}},
		},
	}
	return testenv.Write(t, t.TempDir(), "own.onnx", model.Encode())
}

func TestOwnNetworks(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 2, 2)
	study := func(code int, file, more string) testcli.Result {
		arguments := []string{"study", photos, "--models", "network", "--network", file}
		return testcli.Run(t, code, append(arguments, strings.Fields(more)...)...)
	}
	first := study(0, ownNetwork(t, "Relu", 0, 3, 32, 32), "--preset imagenet")
	last := study(0, ownNetwork(t, "Relu", 1, 0, 0, 3),
		"--size 32 --crop box --channels bgr --mean 103.53,116.28,123.675 --scale 1/57.375,1/57.12,1/58.395")
	reordered := last.Table("similarity.csv")
	for i, row := range first.Table("similarity.csv") {
		testenv.Near(t, "the same values in another order", reordered[i].Number("network"), row.Number("network"), 1e-5)
	}
	first.File("figures/crops.png")

	odd := ownNetwork(t, "LSTM", 1, 3, 32, 32)
	study(1, odd, "--preset vggface-caffe").Says("unsupported ONNX operators: LSTM", "--layers")
	study(0, odd, "--preset vggface-caffe --layers values").Row("layers.csv", "layer=values")
	study(1, odd, "--preset vggface-caffe --layers nope").Says(`no layer "nope"`)
	study(2, odd, "").Says("--preset")
	broken := testenv.Write(t, t.TempDir(), "broken.onnx", "not a network")
	study(1, broken, "--preset arcface").Says("broken.onnx: not an ONNX file")
}

func TestLayersAreListed(t *testing.T) {
	t.Parallel()
	testcli.Ask(t, 0, "layers").Says("* embedding", "--layers")
	open := ownNetwork(t, "LSTM", 1, 3, 0, 0)
	testcli.Ask(t, 1, "layers", open).Says("give --size")
	testcli.Ask(t, 0, "layers", open, "--size", "10").Says("values", "300]", "Later layers cannot be computed")
}

func TestFeaturesFromATable(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 1, 3)
	study := func(code int, rows string, more ...string) testcli.Result {
		file := testenv.Write(t, t.TempDir(), "f.csv", "photo,a,b,c\n"+rows)
		return testcli.Run(t, code, append([]string{"study", photos, "--models", "network", "--features", file}, more...)...)
	}
	const rows = "p0/2.png,3,2,1\np0/0.png,1,2,3\np0/1.png,1,3,2\n"
	pairs := study(0, rows).Table("similarity.csv")
	for i, want := range []float64{0.5, -1, -0.5} {
		testenv.Near(t, fmt.Sprint(pairs[i]), pairs[i].Number("network"), want, 1e-6)
	}
	study(1, rows, "--target-layer", "fc7").Says(`no layer "fc7"`)
	study(1, rows+"0.png,1,1,2\n").Says("rows 2 and 4 are both of p0/0.png")
	study(1, "other.png,1,2,3\n").Says("names none of the photos")
}

func TestFeaturesAndExternalWeightsFromPython(t *testing.T) {
	t.Parallel()
	const script = `import sys, os, numpy as np, onnx
os.chdir(sys.argv[1])
x, names = np.random.default_rng(1).normal(size=(4, 2, 3)), ["p1/1.png", "p0/1.png", "p0/0.png", "gone.png"]
np.savez_compressed("f.npz", names=names, early=x.astype("f2"), late=np.asfortranarray(x))
open("f.csv", "w").write(",a,b,c,d,e,f\n" + "".join(n + "," + ",".join(map(str, r.ravel())) + "\n" for n, r in zip(names, x)))
onnx.save(onnx.load(sys.argv[2]), "n.onnx", save_as_external_data=True, location="n.data", size_threshold=0)
print("%.4f" % np.corrcoef(x[1].ravel(), x[2].ravel())[0, 1])`
	photos := testfaces.Folder(t, 0, 2, 2)
	dir := t.TempDir()
	want := python(t, script, dir, filepath.Join(testenv.Root(t), "identity/models/resnet.onnx"))
	for _, file := range []string{"f.npz", "f.csv"} {
		r := testcli.Run(t, 3, "study", photos, "--features", filepath.Join(dir, file)).
			Says("row 4: no photo", "p1/0.png in the network's results")
		pair := r.Row("similarity.csv", "photo_a=p0/0.png", "photo_b=p0/1.png")
		if got := fmt.Sprintf("%.4f", pair.Number("network")); got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
	own := testcli.Run(t, 0, "study", photos, "--network", filepath.Join(dir, "n.onnx"),
		"--crop", "dlib", "--channels", "rgb", "--mean", "0", "--scale", "1")
	if own.File("similarity.csv") != testcli.Run(t, 0, "study", photos).File("similarity.csv") {
		t.Error("the built-in network with its weights in another file gives other similarities")
	}
}
