package report

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/faceband/faceband/internal/style"
)

// Grid is a panel of shares of 1. Each cell is shaded by its share, and has it written in per cent.
type Grid struct {
	Title, XLabel string
	Columns       []string
	Rows          []GridRow
}

// GridRow has a share for each column. NaN leaves a cell blank.
type GridRow struct {
	Label  string
	Colour color.NRGBA
	Shares []float64
	// Faint marks the shares that get no shade and a grey number. It may be nil.
	Faint []bool
}

// Grids is a figure of grids of one height, one above the other.
func Grids(grids ...Grid) Figure {
	const (
		margins   = 17 * vg.Millimeter
		rowHeight = 4.6 * vg.Millimeter
	)
	figure := Figure{Columns: 1, PanelHeight: margins + vg.Length(len(grids[0].Rows))*rowHeight}
	for _, g := range grids {
		figure.Panels = append(figure.Panels, g)
	}
	return figure
}

func (g Grid) plot() *plot.Plot {
	p := newPlot(g.Title, g.XLabel, "")
	var columns, rows plot.ConstantTicks
	for i, name := range g.Columns {
		columns = append(columns, plot.Tick{Value: float64(i), Label: name})
	}
	for i, row := range g.Rows {
		rows = append(rows, plot.Tick{Value: -float64(i), Label: row.Label})
	}
	p.X.Tick.Marker = columns
	p.Y.Tick.Marker = rows
	p.X.Tick.Label.Font.Size = 6.5
	p.X.Min, p.X.Max = -0.5, float64(len(columns))-0.5
	p.Y.Min, p.Y.Max = 0.5-float64(len(rows)), 0.5
	p.Add(g)
	return p
}

// Plot implements plot.Plotter.
func (g Grid) Plot(c draw.Canvas, p *plot.Plot) {
	const (
		half     = 0.47 // of a cell, less the gap between two
		darkFrom = 0.7
	)
	x, y := p.Transforms(&c)
	lettering := text.Style{Font: sans(7), Handler: p.TextHandler, XAlign: text.XCenter, YAlign: text.YCenter}
	for r, row := range g.Rows {
		for k, share := range row.Shares {
			if math.IsNaN(share) {
				continue
			}
			across, down := float64(k), -float64(r)
			lettering.Color = style.MidGrey
			if row.Faint == nil || !row.Faint[k] {
				from := vg.Point{X: x(across - half), Y: y(down - half)}
				to := vg.Point{X: x(across + half), Y: y(down + half)}
				fillRectangle(c, tint(row.Colour, share), from, to)
				lettering.Color = color.Black
				if share >= darkFrom {
					lettering.Color = color.White
				}
			}
			c.FillText(lettering, vg.Point{X: x(across), Y: y(down)}, Decimal(100*share, 0))
		}
	}
}

// tint is an opaque colour between white, at a strength of 0, and the colour itself, at 1.
func tint(colour color.NRGBA, strength float64) color.NRGBA {
	strength = min(1, max(0, strength))
	mix := func(level uint8) uint8 { return 255 - uint8(strength*float64(255-level)) }
	return color.NRGBA{R: mix(colour.R), G: mix(colour.G), B: mix(colour.B), A: 255}
}

// fillRectangle colours the rectangle between two corners.
func fillRectangle(c draw.Canvas, colour color.Color, from, to vg.Point) {
	c.FillPolygon(colour, []vg.Point{from, {X: from.X, Y: to.Y}, to, {X: to.X, Y: from.Y}})
}
