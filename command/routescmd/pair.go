package routescmd

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/routes"
)

// seen is a picture on black, with the features that the model found in it.
type seen struct {
	picture  *photo.Image
	features *routes.Features
}

func (in input) seen() seen { return seen{picture: in.picture(), features: in.features} }

// pair is two pictures that are compared.
type pair struct{ a, b seen }

// matchColours stand out on a grey face, and colourKey explains them.
var matchColours = [2]color.NRGBA{
	routes.Component:  {R: 255, G: 170, B: 40, A: 255},
	routes.Configural: {R: 86, G: 180, B: 233, A: 255},
}

const colourKey = "Orange is the component route, and blue the configural."

// zoom is how much larger a tile shows its pictures.
const zoom = 2

// tile draws the pictures side by side, with a line for each match on some routes.
func (p pair) tile(settings routes.Settings, label string, shown ...routes.Route) report.Tile {
	side := zoom * p.a.picture.Width
	canvas := vgimg.NewWith(vgimg.UseWH(vg.Length(2*side), vg.Length(side)), vgimg.UseDPI(72))
	for k, picture := range []*photo.Image{p.a.picture, p.b.picture} {
		larger := picture.Resample(side, side, geometry.Resizing(1.0/zoom, 1.0/zoom)).Standard()
		draw.Draw(canvas.Image(), larger.Bounds().Add(image.Pt(k*side, 0)), larger, image.Point{}, draw.Over)
	}
	matcher := routes.Matcher{Settings: settings}
	var counts []string
	for _, route := range shown {
		matches := matcher.Match(p.a.features, p.b.features, route)
		p.drawMatches(canvas, side, route, matches)
		counts = append(counts, fmt.Sprintf("%d %v", len(matches), route))
	}
	return report.Tile{Image: photo.FromStandard(canvas.Image()), Labels: []string{label + ": " + prose.List(counts)}}
}

func (p pair) drawMatches(canvas vg.Canvas, side int, route routes.Route, matches []routes.Match) {
	const radius = 3
	// The canvas counts y from the bottom.
	onCanvas := func(at image.Point, left int) vg.Point {
		return vg.Point{X: vg.Length(left + zoom*at.X + 1), Y: vg.Length(side - zoom*at.Y - 1)}
	}
	var lines, dots vg.Path
	for _, m := range matches {
		from := onCanvas(p.a.features[route].Points[m.A], 0)
		to := onCanvas(p.b.features[route].Points[m.B], side)
		lines.Move(from)
		lines.Line(to)
		for _, end := range []vg.Point{from, to} {
			dots.Move(end.Add(vg.Point{X: radius}))
			dots.Arc(end, radius, 0, 2*math.Pi)
		}
	}
	canvas.SetColor(matchColours[route])
	canvas.SetLineWidth(0.5)
	canvas.Stroke(lines)
	canvas.Fill(dots)
}

// byEquation3 returns the settings with positions in place of the embedding.
func byEquation3(s routes.Settings) routes.Settings {
	s.Embedding = routes.ByPosition
	return s
}
