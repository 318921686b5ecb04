package report

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// BarSet is one bar in each group. low and high may be nil, and NaN leaves a bar or its whisker out.
type BarSet struct {
	Label             string
	Colour            color.NRGBA
	Values, Low, High []float64
	Marks             []string // above the bars; may be nil

	place, of int
}

// Bars is a panel of groups of bars.
type Bars struct {
	Title, YLabel string
	Names         []string
	Sets          []BarSet
}

func (b Bars) plot() *plot.Plot {
	reach := Series{}
	for _, set := range b.Sets {
		reach.Values = slices.Concat(reach.Values, set.Values, set.Low, set.High)
	}
	p := Lines{Title: b.Title, YLabel: b.YLabel, Span: reach.Values, Names: b.Names}.plot()
	for k, set := range b.Sets {
		set.place, set.of = k, len(b.Sets)
		if p.Add(set); set.Label != "" {
			p.Legend.Add(set.Label, set)
			p.Y.Max += 0.085 * (p.Y.Max - p.Y.Min)
		}
	}
	return p
}

// Plot implements plot.Plotter.
func (s BarSet) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	width := min(0.6, 0.8/float64(s.of))
	for i, value := range s.Values {
		middle, top := float64(i)+(float64(s.place)-float64(s.of-1)/2)*width, value
		if math.IsNaN(value) {
			continue
		}
		left, right := x(middle-0.45*width), x(middle+0.45*width)
		c.FillPolygon(s.Colour, []vg.Point{{X: left, Y: y(0)}, {X: left, Y: y(value)}, {X: right, Y: y(value)}, {X: right, Y: y(0)}})
		if s.Low != nil && !math.IsNaN(s.Low[i]) {
			c.StrokeLine2(draw.LineStyle{Color: color.Black, Width: 0.7}, x(middle), y(s.Low[i]), x(middle), y(s.High[i]))
			top = s.High[i]
		}
		if s.Marks != nil && s.Marks[i] != "" {
			c.FillText(text.Style{Color: color.Black, Font: sans(7), Handler: p.TextHandler, XAlign: text.XCenter}, vg.Point{X: x(middle), Y: y(max(0, top)) + 1}, s.Marks[i])
		}
	}
}

// Thumbnail implements plot.Thumbnailer.
func (s BarSet) Thumbnail(c *draw.Canvas) {
	c.FillPolygon(s.Colour, []vg.Point{c.Min, {X: c.Min.X, Y: c.Max.Y}, c.Max, {X: c.Max.X, Y: c.Min.Y}})
}
