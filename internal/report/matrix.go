package report

import (
	"cmp"
	"image"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/stats"
)

// MatrixCells is the side of the largest matrix that is drawn cell by cell. Larger ones are averaged down to it.
const MatrixCells = 800

// Matrix is a value for each pair of photos, reduced to a picture in which each person's photos lie together.
type Matrix struct {
	title     string
	cells     *image.Paletted
	low, high scaleEnd
	people    []plot.Tick // at shares of the side
}

// scaleEnd is the value of the darkest or the lightest shade.
type scaleEnd struct {
	value float64
	// sign is ≤ or ≥ where values lie past it.
	sign string
}

func (e scaleEnd) label() string { return e.sign + Decimal(e.value, 2) }

// NewMatrix takes each photo's person, which may be empty. The colours span the middle 99% of the values.
func NewMatrix(title string, pairs rsa.Pairs, people []string) *Matrix {
	return newMatrix(title, pairs, people, MatrixCells)
}

// NewSmallMatrix is NewMatrix for one of many in a figure.
func NewSmallMatrix(title string, pairs rsa.Pairs, people []string) *Matrix {
	m := newMatrix(Shortened(title, 22), pairs, people, MatrixCells/4)
	m.people = nil
	return m
}

// Matrices is a figure of square matrices in rows.
func Matrices(columns int, all ...*Matrix) Figure {
	f := Figure{Columns: columns, PanelHeight: figureWidth/vg.Length(columns) - 22}
	for _, m := range all {
		f.Panels = append(f.Panels, m)
	}
	return f
}

func newMatrix(title string, pairs rsa.Pairs, people []string, mostCells int) *Matrix {
	order := make([]int, len(people))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(people[a], people[b]) })

	side := min(len(people), mostCells)
	means := cellMeans(pairs, order, side)
	m := &Matrix{title: title, people: personTicks(people, order)}
	m.setScale(means, side >= 200 && len(pairs.Values) >= 20_000)
	m.paint(means, side)
	return m
}

// personTicks names the middle of each person's photos, once they are in an order.
func personTicks(people []string, order []int) []plot.Tick {
	var ticks []plot.Tick
	first := 0
	for place, photo := range order {
		person := people[photo]
		next := place + 1
		if next < len(order) && people[order[next]] == person {
			continue
		}
		if person != "" {
			ticks = append(ticks, plot.Tick{Value: float64(first+next) / float64(2*len(order)), Label: Shortened(person, 14)})
		}
		first = next
	}
	return ticks
}

// cellMeans averages the pairs into the upper triangle of a square, row by row. A cell without a value is NaN.
func cellMeans(pairs rsa.Pairs, order []int, side int) []float64 {
	n := len(order)
	cellOf := make([]int, n)
	for place, photo := range order {
		cellOf[photo] = place * side / n
	}
	means := make([]float64, side*side)
	counts := make([]float64, side*side)
	pair := 0
	for a := range n {
		for b := a + 1; b < n; b++ {
			value := float64(pairs.Values[pair])
			pair++
			if math.IsNaN(value) {
				continue
			}
			cell := min(cellOf[a], cellOf[b])*side + max(cellOf[a], cellOf[b])
			means[cell] += value
			counts[cell]++
		}
	}
	for cell, count := range counts {
		means[cell] /= count
	}
	return means
}

// setScale finds the middle 99% of the means. Of a large matrix it sorts only every seventh cell.
func (m *Matrix) setScale(means []float64, large bool) {
	var sample []float64
	for cell, mean := range means {
		if !math.IsNaN(mean) && (!large || cell%7 == 0) {
			sample = append(sample, mean)
		}
	}
	if len(sample) == 0 {
		return
	}
	slices.Sort(sample)
	m.low.value = stats.Quantile(sample, 0.005)
	m.high.value = stats.Quantile(sample, 0.995)
}

// paint shades both triangles, and notes which ends of the scale are passed.
func (m *Matrix) paint(means []float64, side int) {
	const rounding = 0.005 // of the scale's labels
	low, high := m.low.value, m.high.value
	m.cells = image.NewPaletted(image.Rect(0, 0, side, side), viridis)
	for cell, mean := range means {
		switch {
		case math.IsNaN(mean):
			continue
		case mean < low-rounding:
			m.low.sign = "≤"
		case mean > high+rounding:
			m.high.sign = "≥"
		}
		share := min(1, max(0, (mean-low)/max(high-low, 1e-9)))
		shade := uint8(1 + (shades-1)*share)
		row, column := cell/side, cell%side
		m.cells.Pix[row*side+column] = shade
		m.cells.Pix[column*side+row] = shade
	}
}

func (m *Matrix) plot() *plot.Plot {
	p := newPlot(m.title, "", "")
	p.HideAxes()
	p.X.Min, p.X.Max = 0, 1
	p.Y.Min, p.Y.Max = 0, 1
	p.Add(m)
	return p
}

// The widths of what stands beside a matrix, in points.
const (
	matrixGap    = 3
	scaleBar     = 5
	scaleNumbers = 23
)

// Plot implements plot.Plotter: a square, with names to its left where they fit, and the scale to its right.
func (m *Matrix) Plot(c draw.Canvas, p *plot.Plot) {
	lettering := text.Style{Color: style.Grey, Font: sans(6.5), Handler: p.TextHandler, YAlign: text.YCenter}
	names := m.widthOfNames(c, lettering)
	side := min(c.Size().Y, c.Size().X-names-2*matrixGap-scaleBar-scaleNumbers)
	left := c.Center().X - (side+2*matrixGap+scaleBar+scaleNumbers-names)/2
	square := vg.Rectangle{Min: vg.Point{X: left, Y: c.Max.Y - side}, Max: vg.Point{X: left + side, Y: c.Max.Y}}
	c.DrawImage(square, enlarged(m.cells, int(4*side)))
	m.drawScale(c, square, lettering)
	if names == 0 {
		return
	}
	lettering.XAlign = text.XRight
	for _, person := range m.people {
		c.FillText(lettering, vg.Point{X: left - matrixGap, Y: square.Max.Y - side*vg.Length(person.Value)}, person.Label)
	}
}

// widthOfNames is 0 where there are too many people to name.
func (m *Matrix) widthOfNames(c draw.Canvas, lettering text.Style) vg.Length {
	const lineHeight = 7.5
	if vg.Length(len(m.people))*lineHeight >= min(c.Size().Y, c.Size().X*0.6) {
		return 0
	}
	var width vg.Length
	for _, person := range m.people {
		width = max(width, lettering.Width(person.Label)+matrixGap)
	}
	return width
}

func (m *Matrix) drawScale(c draw.Canvas, square vg.Rectangle, lettering text.Style) {
	colours := image.NewPaletted(image.Rect(0, 0, 1, shades), viridis)
	for row := range shades {
		colours.Pix[row] = uint8(shades - row)
	}
	left := square.Max.X + matrixGap
	bar := vg.Rectangle{Min: vg.Point{X: left, Y: square.Min.Y}, Max: vg.Point{X: left + scaleBar, Y: square.Max.Y}}
	c.DrawImage(bar, enlarged(colours, 8))
	c.FillText(lettering, vg.Point{X: bar.Max.X + 2, Y: bar.Max.Y - 3}, m.high.label())
	c.FillText(lettering, vg.Point{X: bar.Max.X + 2, Y: bar.Min.Y + 3}, m.low.label())
}
