package makecmd_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/photo"
)

func pixelAt(picture *photo.Image, x, y int) []uint8 {
	return picture.WithChannels(3).Pix[3*(y*picture.Width+x):][:3]
}

// onBlue gives the studio's photos a blue backdrop, with black hair that touches the top edge and a red shirt at the bottom.
func onBlue(t *testing.T) testcli.Folder {
	photos := studio(t)
	for _, row := range photos.Table("photos.csv") {
		picture, own := photo.Filled(200, 220, 40, 90, 200), photos.Picture(row["photo"])
		for y := 8; y < 212; y++ {
			copy(picture.Pix[3*(200*y+8):][:3*184], own.Pix[3*(200*y+8):])
		}
		picture.Paste(photo.Filled(40, 8, 0, 0, 0), 80, 0)
		picture.Paste(photo.Filled(200, 8, 220, 0, 0), 0, 212)
		testenv.Write(t, photos.Dir, row["photo"], picture.PNG())
	}
	return photos
}

func TestPastThePhotosEdgeLiesItsBackdropOrTheBackground(t *testing.T) {
	t.Parallel()
	canvas := []string{onBlue(t).Dir, "--size", "120x200", "--pupils", "48,95,72,95"}
	for _, command := range []string{
		"align", "average --sharp", "morph --to 1.png --percent 50", "transform --from 0.png --to 2.png",
		"caricature", "symmetric", "hybrid",
	} {
		for background, want := range map[string][]uint8{"": {40, 90, 200}, "--background white": {255, 255, 255}} {
			r := made(t, slices.Concat(strings.Fields(command+" "+background), canvas)...)
			picture := r.Picture(r.Table("photos.csv")[0]["photo"])
			for _, y := range []int{0, 199} {
				if got := pixelAt(picture, 60, y); !slices.Equal(got, want) {
					t.Errorf("%s %s: row %d is %v", command, background, y, got)
				}
			}
		}
	}
	alpha := made(t, slices.Concat([]string{"align", "--background", "transparent"}, canvas)...).Picture("0.png").Alpha
	if alpha[60] != 0 || alpha[100*120+60] != 255 {
		t.Error("it is not transparent past the edge alone")
	}
}

func TestCroppingKeepsPixelsAndMovesPoints(t *testing.T) {
	t.Parallel()
	photos := onBlue(t)
	inverted := made(t, "invert", photos.Dir)
	for _, from := range []testcli.Folder{photos, inverted.Folder} {
		cropped := made(t, "crop", from.Dir, "--box=20,-10,170,240")
		cropped.Row("photos.csv", "photo=0.png", "crop=20,-10,170,240")
		picture, whole := cropped.Picture("0.png"), from.Picture("0.png")
		for y := range 220 {
			if !slices.Equal(picture.Pix[3*170*(y+10):][:3*170], whole.Pix[3*(200*y+20):][:3*170]) {
				t.Fatalf("row %d has changed", y)
			}
		}
		if got := pixelAt(picture, 80, 0); !slices.Equal(got, []uint8{40, 90, 200}) {
			t.Errorf("the padding is %v", got)
		}
		want := from.Points("0.tem")[chin].Add(geometry.Point{X: -20, Y: 10})
		testenv.Near(t, "the chin's error", cropped.Points("0.tem")[chin].Distance(want), 0, 0.002)
	}
	refused(t, "crop", photos.Dir, "--box", "500,0,50,50").Says("none of its face")
	made(t, "crop", photos.Dir, "--box", "0,0,200,120").Says("cuts off")
}

func TestAlignedFacesAreCroppedAlike(t *testing.T) {
	t.Parallel()
	aligned := made(t, "align", studio(t).Dir).Dir
	rows := made(t, "crop", aligned, "--margin", "10").Table("photos.csv")
	if rows[0]["crop"] != rows[3]["crop"] {
		t.Errorf("the rectangles are %s and %s", rows[0]["crop"], rows[3]["crop"])
	}
	sized := made(t, "crop", aligned, "--size", "301x401", "--background", "10,20,30")
	low, high := geometry.Bounds(sized.Points("0.tem"))
	testenv.Near(t, "the face's distance from the middle", low.Add(high).Times(0.5).Distance(geometry.Point{X: 150, Y: 200}), 0, 6)
	if got := pixelAt(sized.Picture("0.png"), 300, 400); !slices.Equal(got, []uint8{10, 20, 30}) {
		t.Errorf("the corner is %v", got)
	}
}

func TestAnUnmaskedPhotoIsEquatedAsAWhole(t *testing.T) {
	t.Parallel()
	equated := made(t, "equate", onBlue(t).Dir, "--mean", "100", "--sd", "25").Says("whole pictures")
	for _, row := range equated.Table("photos.csv") {
		sum := 0.0
		for _, level := range equated.Picture(row["photo"]).Luma().Values {
			sum += float64(level)
		}
		testenv.Near(t, "the mean of all pixels", sum/(200*220), 100, 0.1)
	}
}

func TestWhereChoosesWhatIsMadeAndNotWhatItIsMeasuredAgainst(t *testing.T) {
	t.Parallel()
	photos := studio(t).Dir
	two := []string{"--where", "person=p0", "--where", "person=p2"}
	for _, command := range []string{
		"transform --from gender=f --to gender=m --percent 50", "caricature --by gender", "caricature --against gender=m",
		"morph --to gender=m --percent 50", "hybrid --shape-from gender=m",
	} {
		words := append(strings.Fields(command), photos)
		some := made(t, slices.Concat(words, two)...).Says("the average of 2 photos")
		testenv.Near(t, command+": the difference", largestDifference(t, some.Picture("0.png"), made(t, words...).Picture("0.png")), 0, 0)
		testenv.Near(t, command+": the pictures", float64(len(some.Table("photos.csv"))), 2, 0)
	}
	made(t, "transform", photos, "--from", "1.png", "--to", "gender=m,person=p3", "--where", "person=p0").Says("the average of 1 photo.")

	axis := []string{"space", "project", photos, "--axis", "gender=f", "gender=m"}
	some := testcli.Run(t, 0, slices.Concat(axis, two)...).Says("the average of 2 photos").Table("scores.csv")
	all := testcli.Run(t, 0, axis...).Table("scores.csv")
	testenv.Near(t, "the place on the axis", some[1].Number("axis_shape"), all[2].Number("axis_shape"), 1e-5)
}
