package report

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"math"
	"slices"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/rsa"
)

func TestAMatrixKeepsEachPersonTogether(t *testing.T) {
	t.Parallel()
	// The pairs are 01, 02, 03, 12, 13 and 23, and the photos are drawn in the order 1, 3, 0, 2.
	pairs := rsa.Pairs{Values: []float32{0, 1, 0, float32(math.NaN()), 1, 0}}
	m := NewMatrix("", pairs, []string{"b", "a", "b", "a"})
	const white, dark, light = 0, 1, shades
	want := []uint8{
		white, light, dark, white,
		light, white, dark, dark,
		dark, dark, white, light,
		white, dark, light, white,
	}
	if !slices.Equal(m.cells.Pix, want) {
		t.Errorf("got %v, want %v", m.cells.Pix, want)
	}
	if labelsOf(m.people) != "a b" || m.people[0].Value != 0.25 || m.people[1].Value != 0.75 {
		t.Errorf("the names stand at %v", m.people)
	}
}

func TestALargeMatrixIsAveraged(t *testing.T) {
	t.Parallel()
	means := cellMeans(rsa.Pairs{Values: []float32{7, 1, 2, 3, 4, 9}}, []int{0, 1, 2, 3}, 2)
	if means[0] != 7 || means[1] != 2.5 || !math.IsNaN(means[2]) || means[3] != 9 {
		t.Errorf("got %v", means)
	}
}

func TestASheetsCellsFitTheLargestTile(t *testing.T) {
	t.Parallel()
	large := Tile{Image: photo.Filled(40, 30, 0), Labels: []string{"a name that is far too long"}}
	small := Tile{Image: photo.Filled(10, 10, 100)}
	sheet := testenv.Must(png.Decode(bytes.NewReader(Sheet{{large, small}, {small}}.PNG())))(t).(*image.Gray)
	if got, want := sheet.Rect.Size(), image.Pt(2*40+6, 2*(30+15+6)); got != want {
		t.Fatalf("its size is %v, want %v", got, want)
	}
	for at, want := range map[image.Point]uint8{{X: 0, Y: 0}: 0, {X: 66, Y: 25}: 100, {X: 66, Y: 5}: 255, {X: 20, Y: 76}: 100} {
		if got := sheet.GrayAt(at.X, at.Y).Y; got != want {
			t.Errorf("the level at %v is %d, want %d", at, got, want)
		}
	}
	for y := range sheet.Rect.Dy() {
		if sheet.GrayAt(43, y).Y != 255 {
			t.Fatal("the label runs into the next cell")
		}
	}
}

func TestAnAnimationRunsThereAndBack(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	frames := []*photo.Image{photo.Filled(40, 40, 10), photo.Filled(40, 40, 130), photo.Filled(40, 40, 250)}
	testenv.Must(0, Animate(&file, frames))(t)
	var levels []uint32
	for _, frame := range testenv.Must(gif.DecodeAll(&file))(t).Image {
		red, _, _, _ := frame.At(20, 20).RGBA()
		levels = append(levels, red>>8)
	}
	if want := []uint32{10, 130, 250, 130}; !slices.Equal(levels, want) {
		t.Errorf("got %v, want %v", levels, want)
	}
}
