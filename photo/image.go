// Package photo reads pictures into upright 8-bit sRGB pixels, and resamples them.
// The centre of the top-left pixel is (0, 0).
package photo

import (
	"bytes"
	"image"
	"image/jpeg"
	"slices"
)

// Image is grey (1 channel) or RGB (3 channels), row by row. A method that returns an image may return its receiver.
type Image struct {
	Width, Height, Channels int
	Pix                     []uint8
	// Alpha has each pixel's opacity, or is nil for an opaque image. Pix is not multiplied by it.
	Alpha []uint8
}

// New returns a black image.
func New(width, height, channels int) *Image {
	return &Image{Width: width, Height: height, Channels: channels, Pix: make([]uint8, width*height*channels)}
}

// Filled returns an image of one colour, given as one level or three.
func Filled(width, height int, colour ...uint8) *Image {
	return &Image{Width: width, Height: height, Channels: len(colour), Pix: bytes.Repeat(colour, width*height)}
}

// Bounds is the whole image.
func (m *Image) Bounds() image.Rectangle { return image.Rect(0, 0, m.Width, m.Height) }

// WithChannels converts to grey, by the luma weights of BT.601, or to RGB.
func (m *Image) WithChannels(channels int) *Image {
	if channels == m.Channels {
		return m
	}
	out := New(m.Width, m.Height, channels)
	out.Alpha = m.Alpha
	if channels == 1 {
		colours, greys := m.Pix, out.Pix
		for i := range greys {
			rgb := colours[3*i : 3*i+3 : 3*i+3]
			greys[i] = uint8((19595*uint32(rgb[0]) + 38470*uint32(rgb[1]) + 7471*uint32(rgb[2]) + 1<<15) >> 16)
		}
		return out
	}
	for i, level := range m.Pix {
		out.Pix[3*i], out.Pix[3*i+1], out.Pix[3*i+2] = level, level, level
	}
	return out
}

// Opaque lays the image over its own mean visible colour. What transparency hides then has no effect,
// and the image is no darker than what can be seen of it.
func (m *Image) Opaque() *Image {
	if m.Alpha == nil {
		return m
	}
	sums, weight := slices.Repeat([]int{128}, m.Channels), 1
	for i, alpha := range m.Alpha {
		if alpha == 0 {
			continue
		}
		weight += int(alpha)
		for c := range sums {
			sums[c] += int(alpha) * int(m.Pix[i*m.Channels+c])
		}
	}
	mean := make([]uint8, m.Channels)
	for c, sum := range sums {
		mean[c] = uint8((sum + weight/2) / weight)
	}
	return m.Over(mean...)
}

// Filled gives the pixels that are wholly transparent the mean visible colour, so that what they hide cannot bleed into the rest.
func (m *Image) Filled() *Image {
	if m.Alpha == nil {
		return m
	}
	out := m.Opaque()
	for i, alpha := range m.Alpha {
		if alpha > 0 {
			copy(out.Pix[i*m.Channels:][:m.Channels], m.Pix[i*m.Channels:])
		}
	}
	out.Alpha = m.Alpha
	return out
}

// Clone returns a copy that can be changed.
func (m *Image) Clone() *Image {
	return &Image{m.Width, m.Height, m.Channels, slices.Clone(m.Pix), slices.Clone(m.Alpha)}
}

// Over lays the image over a colour, given as one level or three.
func (m *Image) Over(colour ...uint8) *Image {
	if m.Alpha == nil {
		return m
	}
	m = m.WithChannels(max(m.Channels, len(colour)))
	out := &Image{Width: m.Width, Height: m.Height, Channels: m.Channels, Pix: bytes.Repeat(colour, len(m.Pix)/len(colour))}
	for i, alpha := range m.Alpha {
		if alpha == 0 {
			continue
		}
		for at := i * m.Channels; at < (i+1)*m.Channels; at++ {
			out.Pix[at] = uint8((int(alpha)*int(m.Pix[at]) + (255-int(alpha))*int(out.Pix[at]) + 127) / 255)
		}
	}
	return out
}

// Standard converts to the standard library's type, for its encoders.
func (m *Image) Standard() image.Image {
	bounds := m.Bounds()
	if m.Channels == 1 && m.Alpha == nil {
		return &image.Gray{Pix: m.Pix, Stride: m.Width, Rect: bounds}
	}
	return &image.NRGBA{Pix: m.rgba(), Stride: 4 * m.Width, Rect: bounds}
}

// rgba has four bytes for each pixel.
func (m *Image) rgba() []uint8 {
	rgb := m.WithChannels(3).Pix
	out := make([]uint8, 4*m.Width*m.Height)
	for i := range m.Width * m.Height {
		pixel := (*[4]uint8)(out[4*i:])
		*(*[3]uint8)(pixel[:]) = [3]uint8(rgb[3*i:])
		pixel[3] = 255
		if m.Alpha != nil {
			pixel[3] = m.Alpha[i]
		}
	}
	return out
}

func isOpaque(alpha []uint8) bool {
	return !slices.ContainsFunc(alpha, func(opacity uint8) bool { return opacity != 255 })
}

// Paste copies another image with the same channels into m, its top-left pixel at (x, y). It must fit.
func (m *Image) Paste(other *Image, x, y int) {
	length := other.Width * other.Channels
	for row := range other.Height {
		copy(m.Pix[((y+row)*m.Width+x)*m.Channels:], other.Pix[row*length:(row+1)*length])
	}
}

// Level rounds to the nearest of 0 to 255.
func Level[T float32 | float64](x T) uint8 {
	if x > 255 {
		return 255
	}
	if x > 0 {
		return uint8(x + 0.5)
	}
	return 0
}

// roundInto puts the Level of each value at the start of levels.
func roundInto(levels []uint8, values []float32) {
	levels = levels[:len(values)]
	for i, value := range values {
		levels[i] = Level(value)
	}
}

// Clipped counts the pixels, of so many channels each, that Level would cut off.
func Clipped(levels []float32, channels int) (pixels int) {
	last := -1
	for i, level := range levels {
		if (level < -0.5 || level > 255.5) && i/channels != last {
			last = i / channels
			pixels++
		}
	}
	return pixels
}

// JPEG encodes the image, which must be opaque, at a quality up to 100.
func (m *Image) JPEG(quality int) []byte {
	var buffer bytes.Buffer
	_ = jpeg.Encode(&buffer, m.Standard(), &jpeg.Options{Quality: quality}) // fails only for a side over 65,535
	return buffer.Bytes()
}
