package report

import (
	"cmp"
	"image"
	"image/color"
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
	low, high float64
	beyond    [2]string   // "≤" and "≥" where values lie past the ends
	people    []plot.Tick // at shares of the side
}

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

func newMatrix(title string, pairs rsa.Pairs, people []string, cells int) *Matrix {
	n := len(people)
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(people[a], people[b]) })
	side, cellOf := min(n, cells), make([]int, n)
	m := &Matrix{title: title, cells: image.NewPaletted(image.Rect(0, 0, side, side), viridis)}
	for place, first := 0, 0; place < n; place++ {
		cellOf[order[place]] = place * side / n
		if person := people[order[place]]; place == n-1 || people[order[place+1]] != person {
			if person != "" {
				m.people = append(m.people, plot.Tick{Value: float64(first+place+1) / float64(2*n), Label: Shortened(person, 14)})
			}
			first = place + 1
		}
	}
	means, counts, values := make([]float64, side*side), make([]float64, side*side), pairs.Values
	for i := range n {
		for j := i + 1; j < n; j, values = j+1, values[1:] {
			if value := float64(values[0]); !math.IsNaN(value) {
				cell := min(cellOf[i], cellOf[j])*side + max(cellOf[i], cellOf[j])
				means[cell], counts[cell] = means[cell]+value, counts[cell]+1
			}
		}
	}
	var sample []float64
	for cell, count := range counts {
		if means[cell] /= count; count > 0 && (side < 200 || len(pairs.Values) < 20_000 || cell%7 == 0) {
			sample = append(sample, means[cell])
		}
	}
	if slices.Sort(sample); len(sample) > 0 {
		m.low, m.high = stats.Quantile(sample, 0.005), stats.Quantile(sample, 0.995)
	}
	for cell, mean := range means {
		if counts[cell] > 0 {
			if mean < m.low-0.005 {
				m.beyond[0] = "≤"
			} else if mean > m.high+0.005 {
				m.beyond[1] = "≥"
			}
			shade := uint8(1 + (shades-1)*min(1, max(0, (mean-m.low)/max(m.high-m.low, 1e-9))))
			m.cells.Pix[cell], m.cells.Pix[cell%side*side+cell/side] = shade, shade
		}
	}
	return m
}

const shades = 128

// viridis has white for a missing value, and then the shades of van der Walt and Smith's colour map.
var viridis = func() color.Palette {
	stops := [][3]float64{{68, 1, 84}, {71, 45, 123}, {59, 82, 139}, {44, 114, 142}, {33, 145, 140}, {40, 174, 128}, {94, 201, 98}, {173, 220, 48}, {253, 231, 37}}
	palette := color.Palette{color.White}
	for shade := range shades {
		whole, share := math.Modf(float64(shade) / shades * float64(len(stops)-1))
		mix := func(c int) uint8 { return uint8(stops[int(whole)][c]*(1-share) + stops[int(whole)+1][c]*share) }
		palette = append(palette, color.NRGBA{mix(0), mix(1), mix(2), 255})
	}
	return palette
}()

func (m *Matrix) plot() *plot.Plot {
	p := newPlot(m.title, "", "")
	p.HideAxes()
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, 0, 1
	p.Add(m)
	return p
}

// Plot implements plot.Plotter: a square, with names to its left where they fit, and the scale to its right.
func (m *Matrix) Plot(c draw.Canvas, p *plot.Plot) {
	label := text.Style{Color: style.Grey, Font: sans(6.5), Handler: p.TextHandler, YAlign: text.YCenter}
	const gap, bar, numbers = 3, 5, 23
	var names vg.Length
	if vg.Length(len(m.people))*7.5 < min(c.Size().Y, c.Size().X*0.6) {
		for _, person := range m.people {
			names = max(names, label.Width(person.Label)+gap)
		}
	}
	side := min(c.Size().Y, c.Size().X-names-2*gap-bar-numbers)
	left := c.Center().X - (side+2*gap+bar+numbers-names)/2
	square := vg.Rectangle{Min: vg.Point{X: left, Y: c.Max.Y - side}, Max: vg.Point{X: left + side, Y: c.Max.Y}}
	c.DrawImage(square, enlarged(m.cells, int(4*side)))

	scale := image.NewPaletted(image.Rect(0, 0, 1, shades), viridis)
	for shade := range shades {
		scale.Pix[shade] = uint8(shades - shade)
	}
	x := square.Max.X + gap
	c.DrawImage(vg.Rectangle{Min: vg.Point{X: x, Y: square.Min.Y}, Max: vg.Point{X: x + bar, Y: square.Max.Y}}, enlarged(scale, 8))
	c.FillText(label, vg.Point{X: x + bar + 2, Y: square.Max.Y - 3}, m.beyond[1]+Decimal(m.high, 2))
	c.FillText(label, vg.Point{X: x + bar + 2, Y: square.Min.Y + 3}, m.beyond[0]+Decimal(m.low, 2))
	label.XAlign = text.XRight
	for _, person := range m.people {
		if names > 0 {
			c.FillText(label, vg.Point{X: left - gap, Y: square.Max.Y - side*vg.Length(person.Value)}, person.Label)
		}
	}
}

// enlarged repeats pixels up to about a width, so that viewers do not blur the cells.
func enlarged(small *image.Paletted, width int) *image.Paletted {
	k, bounds := max(1, width/small.Rect.Dx()), small.Rect
	large := image.NewPaletted(image.Rect(0, 0, k*bounds.Dx(), k*bounds.Dy()), small.Palette)
	stretch(large, small)
	return large
}

// Matrices is a figure of square matrices in rows.
func Matrices(columns int, all ...*Matrix) Figure {
	f := Figure{Columns: columns, PanelHeight: figureWidth/vg.Length(columns) - 22}
	for _, m := range all {
		f.Panels = append(f.Panels, m)
	}
	return f
}
