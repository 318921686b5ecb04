package report

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	plotfont "gonum.org/v1/plot/font"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// Tile is a picture with a few lines of text under it.
type Tile struct {
	Image  *photo.Image
	Labels []string
}

// Sheet is rows of tiles.
type Sheet [][]Tile

// PNG draws the sheet on white, each tile in a cell that fits the largest.
func (s Sheet) PNG() []byte {
	const gap, lineHeight, letterWidth = 6, 15, 5
	var width, height, labels, columns int
	grey := true
	for _, tiles := range s {
		columns = max(columns, len(tiles))
		for _, tile := range tiles {
			width, height, labels = max(width, tile.Image.Width), max(height, tile.Image.Height), max(labels, len(tile.Labels))
			grey = grey && tile.Image.Channels == 1
		}
	}
	cell := image.Pt(width+gap, height+labels*lineHeight+gap)
	bounds := image.Rect(0, 0, columns*cell.X-gap, len(s)*cell.Y)
	var canvas draw.Image = image.NewRGBA(bounds)
	if grey {
		canvas = image.NewGray(bounds)
	}
	draw.Draw(canvas, bounds, image.White, image.Point{}, draw.Src)
	letters := plotfont.DefaultCache.Lookup(sans(12), 12)
	writer := font.Drawer{Dst: canvas, Src: image.Black, Face: letters.FontFace(72)}
	for r, tiles := range s {
		for c, tile := range tiles {
			corner := image.Pt(c*cell.X+(width-tile.Image.Width)/2, r*cell.Y+height-tile.Image.Height)
			paste(canvas, tile.Image, corner)
			for line, label := range tile.Labels {
				for length := width / letterWidth; length > 3 && (length == width/letterWidth || writer.MeasureString(label).Round() > width); length-- {
					label = Shortened(label, length)
				}
				writer.Dot = fixed.P(c*cell.X+(width-writer.MeasureString(label).Round())/2, r*cell.Y+height+(line+1)*lineHeight-2)
				writer.DrawString(label)
			}
		}
	}
	return photo.EncodePNG(canvas)
}

func paste(canvas draw.Image, picture *photo.Image, corner image.Point) {
	if grey, ok := canvas.(*image.Gray); ok && picture.Alpha == nil { // for which draw has no fast path
		(&photo.Image{Width: grey.Stride, Height: grey.Rect.Dy(), Channels: 1, Pix: grey.Pix}).Paste(picture, corner.X, corner.Y)
		return
	}
	standard := picture.Standard()
	draw.Draw(canvas, standard.Bounds().Add(corner), standard, image.Point{}, draw.Over)
}

// Overlay is a JPEG of the surroundings of a face, with its points and their lines drawn on. It takes in the other places too.
func Overlay(f face.Face, lines []landmark.Line, others ...geometry.Point) []byte {
	const side, room = 340, 1.4
	low, high := geometry.Bounds(append(others, f.Points...))
	scale := room * max(high.X-low.X, high.Y-low.Y) / side
	toPhoto := geometry.Turn(1, geometry.Point{X: -side / 2, Y: -side / 2}).Then(geometry.Turn(complex(scale, 0), low.Add(high).Times(0.5)))
	canvas := vgimg.NewWith(vgimg.UseWH(side, side), vgimg.UseDPI(72))
	paste(canvas.Image(), f.Image.Opaque().Resample(side, side, toPhoto), image.Point{})

	var points []vg.Point
	for _, p := range toPhoto.Inverse().ApplyAll(f.Points) {
		points = append(points, vg.Point{X: vg.Length(p.X + 0.5), Y: vg.Length(side - p.Y - 0.5)})
	}
	canvas.SetColor(style.Landmarked)
	canvas.SetLineWidth(1)
	var strokes, dots vg.Path
	for _, line := range lines {
		for k, index := range line.Indices {
			if k == 0 {
				strokes.Move(points[index])
			} else {
				strokes.Line(points[index])
			}
		}
	}
	for _, p := range points {
		const radius = 1.5
		dots = append(dots, vg.Rectangle{Min: p.Sub(vg.Point{X: radius, Y: radius}), Max: p.Add(vg.Point{X: radius, Y: radius})}.Path()...)
	}
	canvas.Stroke(strokes)
	canvas.Fill(dots)
	var buffer bytes.Buffer
	_ = jpeg.Encode(&buffer, canvas.Image(), &jpeg.Options{Quality: 82}) // fails only for a huge image
	return buffer.Bytes()
}
