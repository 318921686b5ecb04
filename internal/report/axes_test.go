package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"
)

func labelsOf(ticks []plot.Tick) string {
	var labels []string
	for _, tick := range ticks {
		labels = append(labels, tick.Label)
	}
	return strings.Join(labels, " ")
}

func TestTicksAreRound(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		low, high float64
		want      string
	}{
		{0, 50, "0 10 20 30 40 50"},
		{1, 100, "20 40 60 80 100"},
		{0, 0.3, "0.00 0.05 0.10 0.15 0.20 0.25 0.30"},
		{-0.62, 1.9, "−0.5 0.0 0.5 1.0 1.5"},
		{0, 6, "0 1 2 3 4 5 6"},
	} {
		if got := labelsOf(roundTicks(c.low, c.high)); got != c.want {
			t.Errorf("from %v to %v: got %s, want %s", c.low, c.high, got, c.want)
		}
	}
}

func TestEveryRangeGetsAFewTicks(t *testing.T) {
	t.Parallel()
	for span := 0.001; span < 1e6; span *= 1.1 {
		if n := len(roundTicks(-span/3, 2*span/3)); n < 2 || n > 7 {
			t.Errorf("a span of %v has %d ticks", span, n)
		}
	}
}

func TestNamesWrapOrSlant(t *testing.T) {
	t.Parallel()
	few := Lines{Names: []string{"scrambled blurred", "intact"}}.plot().X.Tick
	if got := labelsOf(few.Marker.Ticks(0, 0)); got != "scrambled\nblurred intact" || few.Label.Rotation != 0 {
		t.Errorf("got %q at an angle of %v", got, few.Label.Rotation)
	}
	var names []string
	for i := range 100 {
		names = append(names, fmt.Sprint("layer", i))
	}
	many := Lines{Names: names}.plot().X.Tick
	ticks := many.Marker.Ticks(0, 0)
	if len(ticks) > 30 || ticks[len(ticks)-1].Label != "layer99" || many.Label.Rotation == 0 {
		t.Errorf("got %s at an angle of %v", labelsOf(ticks), many.Label.Rotation)
	}
}

func TestTheYAxisHoldsZeroAndAllThatIsDrawn(t *testing.T) {
	t.Parallel()
	line := Series{Values: []float64{2, math.NaN()}, High: []float64{3}}
	for _, c := range []struct {
		panel Lines
		want  []float64
	}{
		{Lines{Series: []Series{line}}, []float64{0, 3}},
		{Lines{Series: []Series{line}, Levels: []Level{{Value: -1}}, Span: []float64{5}}, []float64{-1, 5}},
		{Lines{}, []float64{0, 0.01}},
	} {
		low, high := c.panel.reach()
		if !slices.Equal([]float64{low, high}, c.want) {
			t.Errorf("got %v to %v, want %v", low, high, c.want)
		}
	}
}

func TestPanelsOnOneScaleShareItWhateverTheirLegends(t *testing.T) {
	t.Parallel()
	row := OnOneScale(Lines{Series: []Series{{Values: []float64{-1, 1}}}}, Lines{Levels: []Level{{Label: "Critical r", Value: 2}}})
	left, right := row.Panels[0].plot().Y, row.Panels[1].plot().Y
	if left.Min != right.Min || left.Max != right.Max || left.Min > -1 || left.Max < 2 {
		t.Errorf("one axis runs from %v to %v, and the other from %v to %v", left.Min, left.Max, right.Min, right.Max)
	}
}
