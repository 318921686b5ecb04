package photo

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testenv"
)

// The files were saved by Pillow, with tools/oracle/photos.py.
func TestEveryFormatAndOrientationGivesTheSamePixels(t *testing.T) {
	pattern := New(24, 16, 3)
	for i := range 24 * 16 {
		x, y := i%24, i/24
		copy(pattern.Pix[3*i:], []uint8{uint8(40 + 8*x), uint8(30 + 12*y), uint8(220 - 4*x - 5*y)})
	}
	paths := testenv.Must(filepath.Glob("testdata/*.*"))(t)
	if len(paths) < 30 {
		t.Fatalf("only %d files", len(paths))
	}
	for _, path := range paths {
		got, err := Decode(testenv.Must(ReadFile(path))(t))
		if err != nil || got.Width != 24 || got.Height != 16 || got.Alpha != nil {
			t.Errorf("%s: %v, %+v", path, err, got)
			continue
		}
		want, tolerance, off := pattern, 0.01, 0.0
		if strings.Contains(path, "grey") {
			want = pattern.WithChannels(1)
		}
		switch {
		case strings.Contains(path, "lossy"): // its half-size colour is repeated, which so steep a pattern shows
			tolerance = 5
		case strings.Contains(path, "palette"):
			tolerance = 4
		case strings.HasSuffix(path, ".jpg"):
			tolerance = 1
		}
		for i, level := range got.WithChannels(want.Channels).Pix {
			off += math.Abs(float64(level)-float64(want.Pix[i])) / float64(len(want.Pix))
		}
		testenv.Near(t, "the mean error of "+path, off, 0, tolerance)
	}
}

func TestSixteenBitsAreScaledAndTransparencyDoesNotDarken(t *testing.T) {
	ramp := image.NewNRGBA64(image.Rect(0, 0, 256, 2))
	for x := range 256 {
		level := uint16(257 * x)
		ramp.SetNRGBA64(x, 0, color.NRGBA64{level, level, level, 0x8000}) // the second row is transparent black
	}
	var file bytes.Buffer
	if err := png.Encode(&file, ramp); err != nil {
		t.Fatal(err)
	}
	m, mean := testenv.Must(Decode(file.Bytes()))(t).WithChannels(1), 0.0
	for x := range 256 {
		if int(m.Pix[x]) != x || m.Alpha[x] != 128 {
			t.Fatalf("pixel %d is %d with alpha %d", x, m.Pix[x], m.Alpha[x])
		}
	}
	for _, level := range m.Opaque().Pix {
		mean += float64(level) / 512
	}
	testenv.Near(t, "the mean level", mean, 127.5, 0.6)
}

func TestNetpbm(t *testing.T) {
	for file, want := range map[string][]uint8{
		"P5 2 1 255\n\n ":             {10, 32}, // levels that look like white space
		"P2\n# note\n2 1\n15\n0 15":   {0, 255},
		"P3 1 1 1023 1023 0 512\n":    {255, 0, 128},
		"P5\n1 1\n#c\n1000\n\x01\xf4": {128},
	} {
		if m, err := Decode([]byte(file)); err != nil || !slices.Equal(m.Pix, want) {
			t.Errorf("%q gave %+v, %v", file, m, err)
		}
	}
}

func TestUnreadableFilesSayWhy(t *testing.T) {
	whole, huge := testenv.Must(os.ReadFile("testdata/rgb.jpg"))(t), testenv.Must(os.ReadFile("testdata/rgb.png"))(t)
	binary.BigEndian.PutUint64(huge[16:], 50_000<<32|50_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for mention, data := range map[string]string{
		"HEIC file is damaged": "\x00\x00\x00\x18ftypheic\x00\x00\x00\x00", "empty": "", "not a JPEG": "photo,person\n",
		"cut off": string(whole[:len(whole)-40]), "over the limit": string(huge), "BigTIFF": "II+\x00\x08\x00\x00\x00",
	} {
		_, err := Decode([]byte(data))
		testenv.Fails(t, err, mention)
	}
}

func centroid(m *Image) (centre geometry.Point) {
	sum := 0.0
	for i, level := range m.Pix {
		centre, sum = centre.Add(geometry.Point{X: float64(i % m.Width), Y: float64(i / m.Width)}.Times(float64(level))), sum+float64(level)
	}
	return centre.Times(1 / sum)
}

func TestPixelCentresAreAtWholeNumbers(t *testing.T) {
	samples := make([]uint8, 5)
	(&Image{Width: 2, Height: 1, Channels: 1, Pix: []uint8{200, 100}}).SampleLine(samples, geometry.Point{X: -0.5}, geometry.Point{X: 0.5})
	if !slices.Equal(samples, []uint8{200, 200, 150, 100, 100}) {
		t.Errorf("samples from -0.5 to 1.5 are %v", samples)
	}
	// A spot stays under its point through any crop, turn and resize.
	spot, m := geometry.Point{X: 70.25, Y: 51}, New(160, 120, 1)
	for i := range m.Pix {
		m.Pix[i] = Level(255 * math.Exp(-math.Pow(spot.Distance(geometry.Point{X: float64(i % 160), Y: float64(i / 160)})/9, 2)))
	}
	for _, z := range []complex128{1, 1i, 0.5, 0.6 + 0.3i, 2, 3.3 - 1i} {
		want := geometry.Point{X: 60, Y: 58.5}
		toSource := geometry.Turn(1, want.Times(-1)).Then(geometry.Turn(z, spot))
		testenv.Near(t, "the spot's shift", centroid(m.Resample(120, 120, toSource)).Distance(want), 0, 0.03)
	}
	small, into := m.Shrink(image.Rect(10, 5, 150, 110), 2.7)
	testenv.Near(t, "the shrunk spot's shift", centroid(small).Distance(into.Apply(spot)), 0, 0.03)
}

func TestShrinkingFiltersFirst(t *testing.T) {
	stripes := Filled(200, 400, 0, 255)
	stripes.Width, stripes.Channels = 400, 1
	for _, level := range stripes.Resample(30, 30, geometry.Turn(10, geometry.Point{X: 40, Y: 40})).Pix {
		if level < 110 || level > 145 {
			t.Fatalf("fine stripes gave the level %d", level)
		}
	}
}

func FuzzOwnParsers(f *testing.F) {
	f.Add([]byte("P5 2 1 255\nab"))
	f.Add([]byte("P3 1 1 9 1 2 3"))
	f.Add([]byte("II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m := New(3, 2, 1).Oriented(exifMetadata(data).orientation); m.Width*m.Height != 6 {
			t.Errorf("turned into %+v", m)
		}
		if f := sniff(data); f != nil && f.name == "PGM or PPM" {
			if m, err := Decode(data); err == nil && len(m.Pix) != m.Width*m.Height*m.Channels {
				t.Errorf("decoded %+v", m)
			}
		}
	})
}

func TestPhonesFormatsAndWideColours(t *testing.T) {
	paths := testenv.Must(filepath.Glob("testdata/large/*"))(t)
	if len(paths) < 17 {
		t.Fatalf("only %d files", len(paths))
	}
	for _, path := range paths {
		data := testenv.Must(ReadFile(path))(t)
		got, err := Decode(data)
		if size, _ := Size(data); err != nil || size != image.Pt(176, 144) || got.Bounds().Max != size {
			t.Errorf("%s: %v, %v", path, err, size)
			continue
		}
		off := 0.0
		for i, level := range got.Pix {
			x, y := i/3%176, i/3/176
			off += math.Abs(float64(int(level)-[3]int{40 + x, 30 + y, 220 - x/2 - y/2}[i%3])) / float64(len(got.Pix))
		}
		testenv.Near(t, "the mean error of "+path, off, 0, 1.3)
	}
}
