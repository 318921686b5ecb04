package photo

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

// samples lists the pictures in a folder that tools/oracle/colours.py made, without their answers.
func samples(t testing.TB, folder string) []string {
	paths := testenv.Must(filepath.Glob(filepath.Join("testdata", folder, "*")))(t)
	if len(paths) < 10 {
		t.Fatalf("only %d files in %s", len(paths), folder)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, ".want.png") })
}

func expectLevels(t *testing.T, what string, got, want []uint8, mean, worst float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s has %d levels, want %d", what, len(got), len(want))
	}
	var sum, largest float64
	for i := range got {
		off := math.Abs(float64(got[i]) - float64(want[i]))
		sum += off
		largest = max(largest, off)
	}
	testenv.Near(t, "the mean error in "+what, sum/float64(max(1, len(got))), 0, mean)
	testenv.Near(t, "the largest error in "+what, largest, 0, worst)
}

// The answers are those of LittleCMS, libheif, libavif and libtiff.
func TestColourSpacesAndLayoutsGiveTheReferencePicture(t *testing.T) {
	t.Parallel()
	for _, path := range samples(t, "colours") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			mean, worst := 1.0, 4.0
			switch {
			case strings.Contains(path, "exact"):
				mean, worst = 0, 0
			case strings.HasSuffix(path, ".jpg"): // the answer is from before compression
				mean, worst = 1.5, 10
			}
			data := testenv.Must(ReadFile(path))(t)
			want := testenv.Must(Open(path + ".want.png"))(t)
			got := testenv.Must(Decode(data))(t)
			size := testenv.Must(Size(data))(t)
			if got.Bounds() != want.Bounds() || size != want.Bounds().Size() {
				t.Fatalf("decoded %v with the size %v, want %v", got.Bounds(), size, want.Bounds())
			}
			expectLevels(t, "colour", got.WithChannels(3).Pix, want.WithChannels(3).Pix, mean, worst)
			expectLevels(t, "alpha", got.Alpha, want.Alpha, mean, worst)
			expectLevels(t, "grey", testenv.Must(DecodeGrey(data))(t).Pix, want.WithChannels(1).Pix, mean, worst)
		})
	}
}

func TestWhatCannotBeConvertedIsRefused(t *testing.T) {
	t.Parallel()
	for _, path := range samples(t, "refused") {
		name := filepath.Base(path)
		mention := name[:strings.IndexAny(name, "_.")]
		data := testenv.Must(ReadFile(path))(t)
		_, err := Decode(data)
		testenv.Fails(t, err, mention)
		_, err = DecodeGrey(data)
		testenv.Fails(t, err, mention)
	}
}

func TestLinearShadowsComeFromAllSixteenBits(t *testing.T) {
	t.Parallel()
	// By IEC 61966-2-1, these shares of 65535 are the levels 0, 1, 5, 10, 128 and 255.
	lights := []uint16{0, 20, 99, 199, 14146, 65535}
	picture := image.NewGray16(image.Rect(0, 0, len(lights), 1))
	for x, light := range lights {
		picture.SetGray16(x, 0, color.Gray16{Y: light})
	}
	gammaOfOne := []byte("\x00\x00\x00\x04gAMA\x00\x01\x86\xa0\x31\xe8\x96\x5f")
	const afterHeader = 33
	file := slices.Insert(EncodePNG(picture), afterHeader, gammaOfOne...)
	testenv.Must(png.Decode(bytes.NewReader(file)))(t)
	got := testenv.Must(Decode(file))(t)
	expectLevels(t, "the ramp", got.Pix, []uint8{0, 1, 5, 10, 128, 255}, 0, 0)
}

func TestACutOffHEIFIsRefused(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"ten_bits_tiled.heic", "small.heic", "grid.avif", "ten_bits.avif"} {
		data := testenv.Must(ReadFile("testdata/colours/" + name))(t)
		_, err := Decode(data[:len(data)-20])
		testenv.Fails(t, err, "cut off")
	}
}

func TestAHEICThatEndsInZerosIsRefused(t *testing.T) {
	t.Parallel()
	data := testenv.Must(ReadFile("testdata/large/turned5.heic"))(t)
	clear(data[len(data)-1500:])
	_, err := Decode(data)
	testenv.Fails(t, err, "a part of its picture is missing")
}

// FuzzMetadata converts a fixed picture by whatever a file says, and so spends no time in the libraries' decoders.
func FuzzMetadata(f *testing.F) {
	for _, name := range strings.Fields("prophoto.jpg prophoto.webp prophoto.gif prophoto.bmp calibrated.bmp primaries.tif inks.tif " +
		"camera_adobe.jpg primaries_adobe.png profile_over_srgb.png numbers_limited.png bt2020.avif") {
		f.Add(testenv.Must(ReadFile("testdata/colours/" + name))(f))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		format := sniff(data)
		if format == nil {
			return
		}
		_ = checkTIFF(firstDirectory(data))
		m, err := format.metadata(data).inSRGB(Filled(2, 1, 10, 128, 250).Standard(), false)
		if err == nil && len(m.Pix) != 6 {
			t.Errorf("converted to %+v", m)
		}
	})
}
