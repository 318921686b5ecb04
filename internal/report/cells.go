package report

import (
	"image"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/faceband/faceband/internal/style"
)

// cellCanvas keeps pictures in viridis apart from the lettering. A figure that has any is then
// saved with a palette and unblended cells, which is a third of the size and far quicker.
type cellCanvas struct {
	*vgimg.Canvas
	pictures []*image.Paletted
	places   []image.Rectangle
}

func (c *cellCanvas) DrawImage(place vg.Rectangle, picture image.Image) {
	pixels, bottom := func(length vg.Length) int { return int(length.Dots(c.DPI()) + 0.5) }, c.Image().Bounds().Dy()
	c.pictures = append(c.pictures, picture.(*image.Paletted))
	c.places = append(c.places, image.Rect(pixels(place.Min.X), bottom-pixels(place.Max.Y), pixels(place.Max.X), bottom-pixels(place.Min.Y)))
}

// viridisAndInks adds the shades at the edges of black and grey letters.
var viridisAndInks = func() color.Palette {
	const steps = 63
	palette := slices.Clone(viridis)
	for _, ink := range []color.NRGBA{{A: 255}, style.Grey} {
		for step := 1; step <= steps; step++ {
			mix := func(level uint8) uint8 { return uint8(255 - (255-int(level))*step/steps) }
			palette = append(palette, color.NRGBA{mix(ink.R), mix(ink.G), mix(ink.B), 255})
		}
	}
	return palette
}()

func (c *cellCanvas) finish() image.Image {
	if c.pictures == nil {
		return c.Image()
	}
	lettering := c.Image().(*image.RGBA)
	out, nearest := image.NewPaletted(lettering.Rect, viridisAndInks), map[[4]uint8]uint8{}
	for i := range out.Pix {
		if pixel := [4]uint8(lettering.Pix[4*i:]); pixel != [4]uint8{255, 255, 255, 255} {
			if _, known := nearest[pixel]; !known {
				nearest[pixel] = uint8(viridisAndInks.Index(color.RGBA{pixel[0], pixel[1], pixel[2], pixel[3]}))
			}
			out.Pix[i] = nearest[pixel]
		}
	}
	for k, picture := range c.pictures {
		stretch(out.SubImage(c.places[k]).(*image.Paletted), picture)
	}
	return out
}

// stretch fills a picture with the nearest pixels of another.
func stretch(to, from *image.Paletted) {
	size, columns := to.Rect.Size(), make([]int, to.Rect.Dx())
	for x := range columns {
		columns[x] = (2*x + 1) * from.Rect.Dx() / (2 * size.X)
	}
	for y := range size.Y {
		row, source := to.Pix[y*to.Stride:], from.Pix[(2*y+1)*from.Rect.Dy()/(2*size.Y)*from.Stride:]
		for x, column := range columns {
			row[x] = source[column]
		}
	}
}
