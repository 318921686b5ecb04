package report

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/faceband/faceband/internal/style"
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func newPlot(title, xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.Title.TextStyle.Font, p.Title.Padding = title, sans(10), 5
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Label.Padding = sans(8.5), sans(7.5), 3
		axis.Tick.Length, axis.Tick.Marker, axis.Padding = 3, plot.TickerFunc(roundTicks), 3
		axis.Color, axis.Tick.Color = style.Grey, style.Grey
	}
	p.Legend.TextStyle.Font, p.Legend.ThumbnailWidth, p.Legend.Top = sans(7.5), 16, true
	p.Legend.Padding = 2.5
	return p
}

// roundTicks marks up to seven multiples of 1, 2 or 5 times a power of ten.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	step := math.Pow(10, math.Floor(math.Log10((high-low)/6)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > 6.5 {
			step *= factor
		}
	}
	for k := math.Ceil(low/step - 1e-9); k <= high/step+1e-9; k++ {
		ticks = append(ticks, plot.Tick{Value: k * step, Label: Decimal(k*step, max(0, int(-math.Floor(math.Log10(step)+1e-9))))})
	}
	return ticks
}

// namedTicks marks 0, 1, 2 and so on with names, slanted so that long ones fit.
func namedTicks(axis *plot.Axis, names []string) {
	const most = 30
	var ticks plot.ConstantTicks
	for i, name := range names {
		if (len(names)-1-i)%((len(names)+most-1)/most) == 0 {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: Shortened(name, 18)})
		}
	}
	axis.Tick.Marker, axis.Min, axis.Max = ticks, -0.5, float64(len(names))-0.5
	if !slices.ContainsFunc(strings.Fields(strings.Join(names, " ")), func(word string) bool { return len(word)*len(names) > 50 }) {
		for i := range ticks {
			ticks[i].Label = strings.ReplaceAll(ticks[i].Label, " ", "\n")
		}
	} else {
		axis.Tick.Label.Rotation, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign = math.Pi/3, text.XRight, text.YCenter
		axis.Tick.Label.Font.Size = 6.5
	}
}

// Shortened keeps the end of a long name, where names differ most, and no character that XML forbids.
func Shortened(name string, length int) string {
	runes := slices.DeleteFunc([]rune(name), func(r rune) bool { return !strconv.IsGraphic(r) })
	if len(runes) > length {
		return "…" + string(runes[len(runes)-length+1:])
	}
	return string(runes)
}

// The patterns of lines that are not solid.
var (
	Dashed = []vg.Length{4, 2.5}
	Dotted = []vg.Length{1, 2}
)

// Series is values at first, first+1 and so on. NaN leaves a gap.
type Series struct {
	Label     string
	Colour    color.NRGBA
	Dashes    []vg.Length
	First     float64
	Values    []float64
	Low, High []float64 // a band around the values; may be nil
	Dots      bool
	Marked    []bool // values that get a dot of their own; may be nil
	NoLine    bool
}

// Level is a line across the whole panel.
type Level struct {
	Label  string
	Colour color.NRGBA
	Dashes []vg.Length
	Value  float64
}

// Lines is a panel of series. Its y axis reaches zero, and any values in span.
type Lines struct {
	Title, XLabel, YLabel string
	Series                []Series
	Levels                []Level
	Names                 []string // for the x axis; nil numbers it
	Span                  []float64
	LegendBelow           bool
}

func (l Lines) plot() *plot.Plot {
	p := newPlot(l.Title, l.XLabel, l.YLabel)
	reach, labels := append([]float64{0}, l.Span...), 0
	for _, s := range l.Series {
		p.Add(band{s})
	}
	p.Add(Level{Colour: style.LightGrey})
	legend := func(label string, thumbnail plot.Thumbnailer) {
		if label != "" {
			p.Legend.Add(label, thumbnail)
			labels++
		}
	}
	for _, s := range l.Series {
		p.Add(s)
		legend(s.Label, s)
		reach = slices.Concat(reach, s.Values, s.Low, s.High)
		p.X.Min, p.X.Max = min(p.X.Min, s.First), max(p.X.Max, s.First+float64(max(1, len(s.Values)-1)))
	}
	for _, v := range l.Levels {
		p.Add(v)
		legend(v.Label, v)
		reach = append(reach, v.Value)
	}
	reach = slices.DeleteFunc(reach, math.IsNaN)
	low, high := slices.Min(reach), max(slices.Max(reach), slices.Min(reach)+0.01)
	if l.LegendBelow {
		p.Legend.Top, p.Legend.YOffs, labels = false, 10, 0
	}
	p.Y.Min, p.Y.Max = low-0.02*(high-low), high+(0.04+0.095*float64(labels))*(high-low) // room for the legend
	if l.Names != nil {
		namedTicks(&p.X, l.Names)
	}
	return p
}

func (s Series) points(c draw.Canvas, p *plot.Plot, values []float64) (runs [][]vg.Point) {
	x, y := p.Transforms(&c)
	for i, value := range values {
		if math.IsNaN(value) {
			continue
		}
		if i == 0 || math.IsNaN(values[i-1]) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], vg.Point{X: x(s.First + float64(i)), Y: y(value)})
	}
	return runs
}

// band is the shading of a series. It is opaque and drawn first, since the PDF canvas turns translucent colours grey.
type band struct{ Series }

// Plot implements plot.Plotter.
func (b band) Plot(c draw.Canvas, p *plot.Plot) {
	pale := func(level uint8) uint8 { return 255 - (255-level)/5 }
	if lows, highs := b.points(c, p, b.Low), b.points(c, p, b.High); len(lows) == len(highs) {
		for i, low := range lows {
			slices.Reverse(low)
			c.FillPolygon(color.NRGBA{pale(b.Colour.R), pale(b.Colour.G), pale(b.Colour.B), 255}, append(low, highs[i]...))
		}
	}
}

// Plot implements plot.Plotter.
func (s Series) Plot(c draw.Canvas, p *plot.Plot) {
	s.draw(c, s.points(c, p, s.Values), nil)
	x, y := p.Transforms(&c)
	for i, marked := range s.Marked {
		if marked {
			c.DrawGlyphNoClip(draw.GlyphStyle{Color: s.Colour, Radius: 1.6, Shape: draw.CircleGlyph{}}, vg.Point{X: x(s.First + float64(i)), Y: y(s.Values[i])})
		}
	}
}

func (s Series) draw(c draw.Canvas, runs [][]vg.Point, dots []vg.Point) {
	if !s.NoLine {
		c.StrokeLines(draw.LineStyle{Color: s.Colour, Width: 1.3, Dashes: s.Dashes}, runs...)
	}
	if dots == nil {
		dots = slices.Concat(runs...)
	}
	for _, at := range dots {
		if s.Dots || s.NoLine {
			c.DrawGlyphNoClip(draw.GlyphStyle{Color: s.Colour, Radius: 1.7, Shape: draw.CircleGlyph{}}, at)
		}
	}
}

// Thumbnail implements plot.Thumbnailer.
func (s Series) Thumbnail(c *draw.Canvas) {
	middle := c.Center()
	s.draw(*c, [][]vg.Point{{{X: c.Min.X, Y: middle.Y}, {X: c.Max.X, Y: middle.Y}}}, []vg.Point{middle})
}

func (v Level) stroke(c *draw.Canvas, y vg.Length) {
	c.StrokeLine2(draw.LineStyle{Color: v.Colour, Width: 0.9, Dashes: v.Dashes}, c.Min.X, y, c.Max.X, y)
}

// Plot implements plot.Plotter.
func (v Level) Plot(c draw.Canvas, p *plot.Plot) {
	if _, y := p.Transforms(&c); !math.IsNaN(v.Value) {
		v.stroke(&c, y(v.Value))
	}
}

// Thumbnail implements plot.Thumbnailer.
func (v Level) Thumbnail(c *draw.Canvas) { v.stroke(c, c.Center().Y) }
