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

// BarSet is one bar in each group. Low and High may be nil, and NaN leaves a bar or its whisker out.
type BarSet struct {
	Label             string
	Colour            color.NRGBA
	Values, Low, High []float64
	Marks             []string // above the bars; may be nil
	// Dots has, for each bar, the values that it is the mean of. It may be nil.
	Dots [][]float64

	// place counts from 0 among the sets of a panel.
	place, sets int
}

// Bars is a panel of groups of bars.
type Bars struct {
	Title, XLabel, YLabel string
	Names                 []string
	Sets                  []BarSet
	// Span has more values that the axis must reach.
	Span []float64
}

func (b Bars) plot() *plot.Plot {
	span := b.Span
	for _, set := range b.Sets {
		span = slices.Concat(span, set.Values, set.Low, set.High, slices.Concat(set.Dots...))
	}
	p := Lines{Title: b.Title, XLabel: b.XLabel, YLabel: b.YLabel, Span: span, Names: b.Names}.plot()
	for k, set := range b.Sets {
		set.place, set.sets = k, len(b.Sets)
		p.Add(set)
		if set.Label != "" {
			p.Legend.Add(set.Label, set)
			p.Y.Max += 0.085 * (p.Y.Max - p.Y.Min) // room for the legend's row
		}
	}
	return p
}

// Plot implements plot.Plotter.
func (s BarSet) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	whisker := draw.LineStyle{Color: color.Black, Width: 0.7}
	lettering := text.Style{Color: color.Black, Font: sans(7), Handler: p.TextHandler, XAlign: text.XCenter}
	width := min(0.6, 0.8/float64(s.sets))
	fromMiddle := (float64(s.place) - float64(s.sets-1)/2) * width
	for i, value := range s.Values {
		if math.IsNaN(value) {
			continue
		}
		middle := float64(i) + fromMiddle
		fillRectangle(c, s.Colour, vg.Point{X: x(middle - 0.45*width), Y: y(0)}, vg.Point{X: x(middle + 0.45*width), Y: y(value)})
		if s.Dots != nil {
			drawDots(c, s.Dots[i], x(middle-0.35*width), x(middle+0.35*width), y)
		}
		top := value
		if s.Low != nil && !math.IsNaN(s.Low[i]) {
			// An interval without an end is drawn as far as the bar goes.
			if !math.IsInf(s.High[i], 1) {
				top = s.High[i]
			}
			c.StrokeLine2(whisker, x(middle), y(onAxis(p.Y, s.Low[i])), x(middle), y(top))
		}
		if s.Marks != nil && s.Marks[i] != "" {
			c.FillText(lettering, vg.Point{X: x(middle), Y: y(max(0, top)) + 1}, s.Marks[i])
		}
	}
}

// drawDots spreads values from left to right, so that equal ones can be told apart. Each has the same place in every bar.
func drawDots(c draw.Canvas, values []float64, left, right vg.Length, y func(float64) vg.Length) {
	radius := vg.Length(min(1.4, max(0.5, 7/math.Sqrt(float64(len(values))))))
	rim := draw.GlyphStyle{Color: color.White, Radius: radius + 0.3, Shape: draw.CircleGlyph{}}
	dot := draw.GlyphStyle{Color: color.Gray{Y: 70}, Radius: radius, Shape: draw.CircleGlyph{}}
	for k, value := range values {
		if math.IsNaN(value) {
			continue
		}
		across := vg.Length((float64(k) + 0.5) / float64(len(values)))
		at := vg.Point{X: left + across*(right-left), Y: y(value)}
		c.DrawGlyph(rim, at)
		c.DrawGlyph(dot, at)
	}
}

// Thumbnail implements plot.Thumbnailer.
func (s BarSet) Thumbnail(c *draw.Canvas) { fillRectangle(*c, s.Colour, c.Min, c.Max) }
