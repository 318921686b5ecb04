package report

import (
	"bytes"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/faceband/faceband/photo"
)

// figureWidth is two columns of a journal's page.
const figureWidth = 190 * vg.Millimeter

// Figure is panels in rows. Each format makes its own plots, since drawing changes them.
type Figure struct {
	Columns     int
	PanelHeight vg.Length
	Panels      []Panel
}

// Panel is one chart in a figure: Lines, Bars or a Matrix.
type Panel interface{ plot() *plot.Plot }

// Row is a figure of panels side by side.
func Row(panels ...Panel) Figure {
	return Figure{Columns: len(panels), PanelHeight: 68 * vg.Millimeter, Panels: panels}
}

func (f Figure) rows() int         { return (len(f.Panels) + f.Columns - 1) / f.Columns }
func (f Figure) height() vg.Length { return vg.Length(f.rows()) * f.PanelHeight }

func (f Figure) draw(canvas vg.Canvas) {
	tiles := draw.Tiles{Rows: f.rows(), Cols: f.Columns, PadX: 14, PadY: 10, PadLeft: 2, PadRight: 6, PadTop: 3, PadBottom: 3}
	whole := draw.NewCanvas(canvas, figureWidth, f.height())
	for i, p := range f.Panels {
		p.plot().Draw(tiles.At(whole, i%f.Columns, i/f.Columns))
	}
}

func (f Figure) svg() ([]byte, error) {
	canvas := vgsvg.New(figureWidth, f.height())
	f.draw(canvas)
	data, err := encoded(canvas)
	// Arial has the same widths, and is on the machines that lack Liberation. The library mislabels its PNGs.
	data = bytes.ReplaceAll(data, []byte("font-family:Liberation Sans"), []byte("font-family:Liberation Sans,Arial,Helvetica,sans-serif"))
	return bytes.ReplaceAll(data, []byte("data:image/jpg;"), []byte("data:image/png;")), err
}

func (f Figure) png() ([]byte, error) {
	canvas := vgimg.NewWith(vgimg.UseWH(figureWidth, f.height()), vgimg.UseDPI(300))
	cells := &cellCanvas{Canvas: canvas}
	f.draw(cells)
	return photo.EncodePNG(cells.finish()), nil
}

// A PDF carries no date of the run, so that a rerun changes as little as it can.
func init() {
	epoch := time.Unix(0, 0).UTC()
	fpdf.SetDefaultCreationDate(epoch)
	fpdf.SetDefaultModificationDate(epoch)
	fpdf.SetDefaultCatalogSort(true)
}

func (f Figure) pdf() ([]byte, error) {
	canvas := vgpdf.New(figureWidth, f.height())
	f.draw(outlined{canvas})
	return encoded(canvas)
}

// outlined draws text as shapes, since the PDF canvas garbles all that is not ASCII.
type outlined struct{ vg.Canvas }

func (c outlined) FillString(face font.Face, at vg.Point, text string) {
	var buffer sfnt.Buffer
	var path vg.Path
	em := fixed.I(int(face.Face.UnitsPerEm()))
	scale, before := face.Font.Size/vg.Length(em), ""
	for _, r := range text {
		glyph, _ := face.Face.GlyphIndex(&buffer, r) // a missing letter is drawn as the font's box
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, em, nil)
		before += string(r)
		left, last := at.X+face.Width(before)-face.Width(string(r)), vg.Point{}
		for _, segment := range segments {
			var p [3]vg.Point
			for k, point := range segment.Args {
				p[k] = vg.Point{X: left + vg.Length(point.X)*scale, Y: at.Y - vg.Length(point.Y)*scale}
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(p[0])
				last = p[0]
			case sfnt.SegmentOpLineTo:
				path.Line(p[0])
				last = p[0]
			default: // TrueType's curves are quadratic, and PDF's cubic
				path.CubeTo(last.Add(p[0].Scale(2)).Scale(1.0/3), p[1].Add(p[0].Scale(2)).Scale(1.0/3), p[1])
				last = p[1]
			}
		}
	}
	if len(path) > 0 {
		c.Fill(path)
	}
}
