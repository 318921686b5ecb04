package report

import (
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/faceband/faceband/internal/style"
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// newPlot is an empty panel in the style of all.
func newPlot(title, xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.Title.Text = title
	p.Title.TextStyle.Font = sans(10)
	p.Title.Padding = 5
	styleAxis(&p.X, xLabel)
	styleAxis(&p.Y, yLabel)
	p.Legend.TextStyle.Font = sans(7.5)
	p.Legend.ThumbnailWidth = 16
	p.Legend.Top = true
	p.Legend.Padding = 2.5
	return p
}

func styleAxis(axis *plot.Axis, label string) {
	axis.Color = style.Grey
	axis.Padding = 3
	axis.Label.Text = label
	axis.Label.TextStyle.Font = sans(8.5)
	axis.Label.Padding = 3
	axis.Tick.Color = style.Grey
	axis.Tick.Label.Font = sans(7.5)
	axis.Tick.Length = 3
	axis.Tick.Marker = plot.TickerFunc(roundTicks)
}

// roundTicks marks up to seven multiples of 1, 2 or 5 times a power of ten.
func roundTicks(low, high float64) []plot.Tick {
	const slack = 1e-9 // for rounding errors
	step := math.Pow(10, math.Floor(math.Log10((high-low)/6)))
	for _, factor := range []float64{2, 2.5, 2} { // to 2, 5 and 10 times the power
		if (high-low)/step > 6.5 {
			step *= factor
		}
	}
	decimals := max(0, int(-math.Floor(math.Log10(step)+slack)))
	var ticks []plot.Tick
	for k := math.Ceil(low/step - slack); k <= high/step+slack; k++ {
		ticks = append(ticks, plot.Tick{Value: k * step, Label: Decimal(k*step, decimals)})
	}
	return ticks
}

// namedTicks marks 0, 1, 2 and so on with names. Of many it marks an even spread that ends with the last.
func namedTicks(axis *plot.Axis, names []string) {
	const most = 30
	every := (len(names) + most - 1) / most
	upright := fitUpright(names)
	var ticks plot.ConstantTicks
	for i, name := range names {
		if (len(names)-1-i)%every != 0 {
			continue
		}
		label := Shortened(name, 18)
		if upright {
			label = strings.ReplaceAll(label, " ", "\n")
		}
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: label})
	}
	axis.Tick.Marker = ticks
	axis.Min, axis.Max = -0.5, float64(len(names))-0.5
	if !upright {
		label := &axis.Tick.Label
		label.Rotation = math.Pi / 3
		label.XAlign, label.YAlign = text.XRight, text.YCenter
		label.Font.Size = 6.5
	}
}

// fitUpright reports whether the names fit side by side, with a line for each word.
func fitUpright(names []string) bool {
	const lettersAcross = 50
	for _, name := range names {
		for word := range strings.FieldsSeq(name) {
			if len(word)*len(names) > lettersAcross {
				return false
			}
		}
	}
	return true
}
