package spacecmd_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/space"
)

func TestFittingTheBackgroundGivesTheBuiltInSpace(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "space.npz")
	testcli.Run(t, 0, "space", "fit", testenv.Shared(t, "data/lfw-background"), "-o", file)
	fitted := testenv.Must(space.ReadFile(file))(t)
	reference := map[space.Part][]float64{
		space.Shape:   {88.12, 95.26, 97.28, 98.29, 100},
		space.Texture: {66.49, 74.97, 79.02, 81.35, 93.63},
	}
	for part, percents := range reference {
		for i, last := range []int{4, 8, 12, 16, 100} {
			band := space.Band{First: 1, Last: last}
			share := fitted.Models[part].Share(band)
			testenv.Near(t, fmt.Sprint(part, band), 100*share, percents[i], 0.2)
			testenv.Near(t, "the built-in share", testfaces.Space().Models[part].Share(band), share, 1e-4)
		}
	}
}
