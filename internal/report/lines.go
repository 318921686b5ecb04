package report

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/faceband/faceband/internal/style"
)

// The patterns of lines that are not solid.
var (
	Dashed = []vg.Length{4, 2.5}
	Dotted = []vg.Length{1, 2}
)

// Series is values at First, First+1 and so on. NaN leaves a gap.
type Series struct {
	Label     string
	Colour    color.NRGBA
	Dashes    []vg.Length
	First     float64
	X         []float64 // ascending places for the values instead; may be nil
	Values    []float64
	Low, High []float64 // a band around the values; may be nil. An infinite end lies at the panel's edge
	Dots      bool
	Marked    []bool // values that get a dot of their own; may be nil
	AtCeiling []bool // values that get a triangle, since the truth may lie any way above; may be nil
	NoLine    bool
	Thin      bool
}

// at is where a value lies along the x axis.
func (s Series) at(i int) float64 {
	if s.X != nil {
		return s.X[min(i, len(s.X)-1)]
	}
	return s.First + float64(i)
}

// Level is a line across the whole panel.
type Level struct {
	Label  string
	Colour color.NRGBA
	Dashes []vg.Length
	Value  float64
}

// Lines is a panel of series. Its y axis reaches zero, and any values in Span.
type Lines struct {
	Title, XLabel, YLabel string
	Series                []Series
	Levels                []Level
	Names                 []string // for the x axis; nil numbers it
	Span                  []float64
	LegendBelow           bool

	// roomForRows is the least number of legend rows to leave room for.
	roomForRows int
}

// OnOneScale is a row of panels with the same y axis.
func OnOneScale(panels ...Lines) Figure {
	var span []float64
	rows := 0
	for _, l := range panels {
		low, high := l.reach()
		span = append(span, low, high)
		rows = max(rows, l.addLegend(plot.New()))
	}
	var row []Panel
	for _, l := range panels {
		l.Span = span
		l.roomForRows = rows
		row = append(row, l)
	}
	return Row(row...)
}

func (l Lines) plot() *plot.Plot {
	p := newPlot(l.Title, l.XLabel, l.YLabel)
	for _, s := range l.Series {
		p.Add(band{s})
	}
	p.Add(Level{Colour: style.LightGrey}) // at zero
	for _, s := range l.Series {
		p.Add(s)
		p.X.Min = min(p.X.Min, s.at(0))
		p.X.Max = max(p.X.Max, s.at(max(1, len(s.Values)-1)))
	}
	for _, level := range l.Levels {
		p.Add(level)
	}

	legendRows := max(l.addLegend(p), l.roomForRows)
	if l.LegendBelow {
		p.Legend.Top = false
		p.Legend.YOffs = 10
		legendRows = 0
	}
	low, high := l.reach()
	headroom := 0.04 + 0.095*float64(legendRows)
	p.Y.Min = low - 0.02*(high-low)
	p.Y.Max = high + headroom*(high-low)
	if l.Names != nil {
		namedTicks(&p.X, l.Names)
	}
	return p
}

// addLegend lists all that has a label, and returns their number.
func (l Lines) addLegend(p *plot.Plot) int {
	rows := 0
	add := func(label string, thumbnail plot.Thumbnailer) {
		if label != "" {
			p.Legend.Add(label, thumbnail)
			rows++
		}
	}
	for _, s := range l.Series {
		add(s.Label, s)
	}
	if at := slices.IndexFunc(l.Series, func(s Series) bool { return slices.Contains(s.AtCeiling, true) }); at >= 0 {
		add("At ceiling: no error", ceilingMark{colour: l.Series[at].Colour})
	}
	for _, level := range l.Levels {
		add(level.Label, level)
	}
	return rows
}

// reach is the range that the y axis must hold. It is never empty.
func (l Lines) reach() (low, high float64) {
	values := append([]float64{0}, l.Span...)
	for _, s := range l.Series {
		values = slices.Concat(values, s.Values, s.Low, s.High)
	}
	for _, level := range l.Levels {
		values = append(values, level.Value)
	}
	values = slices.DeleteFunc(values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
	low = slices.Min(values)
	return low, max(slices.Max(values), low+0.01)
}

// runs places some of the series' values on the canvas, in stretches without a NaN.
func (s Series) runs(c draw.Canvas, p *plot.Plot, values []float64) [][]vg.Point {
	x, y := p.Transforms(&c)
	var runs [][]vg.Point
	for i, value := range values {
		if math.IsNaN(value) {
			continue
		}
		if i == 0 || math.IsNaN(values[i-1]) {
			runs = append(runs, nil)
		}
		last := len(runs) - 1
		runs[last] = append(runs[last], vg.Point{X: x(s.at(i)), Y: y(onAxis(p.Y, value))})
	}
	return runs
}

// onAxis brings an infinite value to the axis's end.
func onAxis(axis plot.Axis, value float64) float64 { return min(max(value, axis.Min), axis.Max) }

// ceilingMark is a triangle that points up.
type ceilingMark struct{ colour color.NRGBA }

func (m ceilingMark) draw(c draw.Canvas, at vg.Point) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: m.colour, Radius: 3.6, Shape: draw.PyramidGlyph{}}, at)
}

// Thumbnail implements plot.Thumbnailer.
func (m ceilingMark) Thumbnail(c *draw.Canvas) { m.draw(*c, c.Center()) }

// band is the shading of a series. It is opaque and drawn first, since the PDF canvas turns translucent colours grey.
type band struct{ Series }

// Plot implements plot.Plotter.
func (b band) Plot(c draw.Canvas, p *plot.Plot) {
	lows, highs := b.runs(c, p, b.Low), b.runs(c, p, b.High)
	if len(lows) != len(highs) {
		return
	}
	shade := tint(b.Colour, 0.2)
	for i, low := range lows {
		if len(low) == 1 { // which would have no area
			c.StrokeLines(draw.LineStyle{Color: shade, Width: 12}, []vg.Point{low[0], highs[i][0]})
			continue
		}
		slices.Reverse(low)
		c.FillPolygon(shade, append(low, highs[i]...))
	}
}

// Plot implements plot.Plotter.
func (s Series) Plot(c draw.Canvas, p *plot.Plot) {
	runs := s.runs(c, p, s.Values)
	s.draw(c, runs, slices.Concat(runs...))
	x, y := p.Transforms(&c)
	for i, marked := range s.Marked {
		if marked {
			s.dot(c, vg.Point{X: x(s.at(i)), Y: y(s.Values[i])}, 1.9)
		}
	}
	for i, atCeiling := range s.AtCeiling {
		if atCeiling {
			ceilingMark{colour: s.Colour}.draw(c, vg.Point{X: x(s.at(i)), Y: y(s.Values[i])})
		}
	}
}

// draw strokes the runs and fills the dots, each if the series has them.
func (s Series) draw(c draw.Canvas, runs [][]vg.Point, dots []vg.Point) {
	if !s.NoLine {
		line := draw.LineStyle{Color: s.Colour, Width: 1.3, Dashes: s.Dashes}
		if s.Thin {
			line.Width = 0.6
		}
		c.StrokeLines(line, runs...)
	}
	if s.Dots || s.NoLine {
		for _, at := range dots {
			s.dot(c, at, 1.7)
		}
	}
}

func (s Series) dot(c draw.Canvas, at vg.Point, radius vg.Length) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: s.Colour, Radius: radius, Shape: draw.CircleGlyph{}}, at)
}

// Thumbnail implements plot.Thumbnailer.
func (s Series) Thumbnail(c *draw.Canvas) {
	middle := c.Center()
	across := []vg.Point{{X: c.Min.X, Y: middle.Y}, {X: c.Max.X, Y: middle.Y}}
	s.draw(*c, [][]vg.Point{across}, []vg.Point{middle})
}

func (v Level) stroke(c *draw.Canvas, y vg.Length) {
	c.StrokeLine2(draw.LineStyle{Color: v.Colour, Width: 0.9, Dashes: v.Dashes}, c.Min.X, y, c.Max.X, y)
}

// Plot implements plot.Plotter.
func (v Level) Plot(c draw.Canvas, p *plot.Plot) {
	if math.IsNaN(v.Value) {
		return
	}
	_, y := p.Transforms(&c)
	v.stroke(&c, y(v.Value))
}

// Thumbnail implements plot.Thumbnailer.
func (v Level) Thumbnail(c *draw.Canvas) { v.stroke(c, c.Center().Y) }
