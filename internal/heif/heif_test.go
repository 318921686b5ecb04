package heif

import (
	"crypto/sha256"
	"fmt"
	"image"
	"os"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

// Package photo compares the pixels of these files with libheif's and libavif's.
func sample(t testing.TB, name string) []byte {
	return testenv.Must(os.ReadFile("../../photo/testdata/colours/" + name))(t)
}

// The calls in this package, and the layout of the samples, suit exactly the builds that NOTICE names.
func TestTheDecodersAreThePublishedBuilds(t *testing.T) {
	t.Parallel()
	for want, module := range map[string][]byte{
		"3634a6447ea3915633667f39e01ff540a60f4e2f837a8391d044d76dfd8a0435": heicModule,
		"1ee2423413384d54b3fa4e2882424d60a2a05f5fe7ec573535fdb6b531071a9b": avifModule,
	} {
		if got := fmt.Sprintf("%x", sha256.Sum256(module)); got != want {
			t.Errorf("a decoder has the hash %s, want %s", got, want)
		}
	}
}

// The numbers are those that the encoders were given.
func TestColoursAreFoundInsideTheStream(t *testing.T) {
	t.Parallel()
	video := testenv.Must(Read(sample(t, "video_in_stream.heic")))(t).Colours
	if video.Matrix != 1 || video.FullRange {
		t.Errorf("HEVC gave %+v", video)
	}
	wide := testenv.Must(Read(sample(t, "p3_in_stream.avif")))(t).Colours
	if wide.Primaries != 12 || wide.Transfer != 13 {
		t.Errorf("AV1 gave %+v", wide)
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"crop_turn_flip.avif", "grid.avif", "alpha.heic", "ten_bits_tiled.heic", "mirror_turn_crop.heic"} {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		p, err := Read(file)
		if err != nil {
			return
		}
		if p.Orientation < 1 || p.Orientation > 8 || p.Crop.Empty() || !p.Crop.In(image.Rectangle{Max: p.Stored}) {
			t.Errorf("%v of %v, with orientation %d", p.Crop, p.Stored, p.Orientation)
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(sample(f, "alpha.heic"))
	f.Add(sample(f, "crop.avif"))
	f.Fuzz(func(t *testing.T, file []byte) {
		p, err := Read(file)
		if err != nil || !fits(p.Stored, image.Pt(256, 256)) {
			return
		}
		picture, err := p.Decode()
		if err == nil && picture.Bounds() != p.Crop {
			t.Errorf("decoded %v, want %v", picture.Bounds(), p.Crop)
		}
	})
}
