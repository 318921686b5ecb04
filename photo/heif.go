package photo

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"iter"

	"github.com/gen2brain/heic"
	"github.com/kovidgoyal/imaging/nrgb"
	"github.com/kovidgoyal/imaging/prism/meta"
)

// heifProperties is what a HEIC or AVIF file says of its main picture, and its decoders pass over.
type heifProperties struct {
	profile []byte
	colours meta.CodingIndependentCodePoints
	// orientation is as in EXIF.
	orientation int
	// coded is the size as stored, and cropped what the file says to show of that, or zero.
	coded, cropped image.Point
}

// boxes yields the kind and content of each box, as far as they are whole.
func boxes(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for len(data) >= 8 {
			size := int64(binary.BigEndian.Uint32(data))
			if size < 8 || size > int64(len(data)) || !yield(string(data[4:8]), data[8:size]) {
				return
			}
			data = data[size:]
		}
	}
}

func box(data []byte, wanted string) []byte {
	for kind, content := range boxes(data) {
		if kind == wanted {
			return content
		}
	}
	return nil
}

// fields reads whole numbers in turn. Past the end they are zero.
type fields []byte

func (f *fields) next(size int) (value int) {
	for ; size > 0 && len(*f) > 0; size-- {
		value, *f = value<<8|int((*f)[0]), (*f)[1:]
	}
	return value
}

// mainProperties lists the numbers, from 1, of the main picture's properties.
func mainProperties(items []byte) map[int]bool {
	primary, links, numbers := fields(box(items, "pitm")), fields(box(box(items, "iprp"), "ipma")), map[int]bool{}
	primary.next(4)
	main, idSize, numberSize := primary.next(4), 2+2*min(1, links.next(1)), 1+links.next(3)&1
	for links.next(4); len(links) > 0; {
		id := links.next(idSize)
		for range links.next(1) {
			if number := links.next(numberSize) & (1<<(8*numberSize-1) - 1); id == main {
				numbers[number] = true
			}
		}
	}
	return numbers
}

func readHEIF(data []byte) (p heifProperties) {
	items := fields(box(data, "meta"))
	items.next(4)
	main, number, turns, mirror := mainProperties(items), 0, 0, 0
	for kind, content := range boxes(box(box(items, "iprp"), "ipco")) {
		f := fields(content)
		switch number++; {
		case !main[number]:
		case kind == "ispe":
			f.next(4)
			p.coded = image.Pt(f.next(4), f.next(4))
		case kind == "clap":
			p.cropped = image.Pt(f.next(4)/max(1, f.next(4)), f.next(4)/max(1, f.next(4)))
			if turns%2 == 1 {
				p.cropped.X, p.cropped.Y = p.cropped.Y, p.cropped.X
			}
		case kind == "irot":
			turns = f.next(1) & 3
		case kind == "imir":
			mirror = 1 + f.next(1)&1
		case kind == "colr" && bytes.HasPrefix(content, []byte("nclx")):
			f.next(4)
			p.colours = meta.CodingIndependentCodePoints{
				ColorPrimaries: uint8(f.next(2)), TransferCharacteristics: uint8(f.next(2)), MatrixCoefficients: uint8(f.next(2)), VideoFullRange: uint8(f.next(1) >> 7), IsSet: true,
			}
		case kind == "colr":
			f.next(4)
			p.profile = f
		}
	}
	p.orientation = [3][4]int{{1, 8, 3, 6}, {4, 5, 2, 7}, {2, 7, 4, 5}}[mirror][turns]
	return p
}

// heicHeader gives the size after cropping and turning. The library's own reads too little of a tiled file, such as an iPhone's.
func heicHeader(r io.Reader) (image.Config, error) {
	data, err := io.ReadAll(r)
	p := readHEIF(data)
	if p.coded.X > MaxPixels/max(1, p.coded.Y) { // so that no crop hides it
		p.cropped = p.coded
	}
	size := cmp.Or(p.cropped, p.coded)
	if p.orientation >= 5 {
		size.X, size.Y = size.Y, size.X
	}
	return image.Config{Width: size.X, Height: size.Y}, err
}

// decodeHEIC gives RGB by the file's own matrix and range. The library hands its luma and chroma over as if they were JPEG's.
func decodeHEIC(r io.Reader) (image.Image, error) {
	data, _ := io.ReadAll(r)
	decoded, err := heic.Decode(bytes.NewReader(data))
	if err == nil && decoded.Bounds().Dx() < 128 { // the library misreads shorter rows
		return nil, errors.New("it is under 128 pixels wide")
	}
	s, ok := decoded.(*image.YCbCr)
	if !ok {
		return decoded, err
	}
	colours, red, blue := readHEIF(data).colours, 0.299, 0.114
	switch colours.MatrixCoefficients {
	case 1:
		red, blue = 0.2126, 0.0722
	case 9:
		red, blue = 0.2627, 0.0593
	}
	m := fromYCbCr(s, colourFactors(red, blue, colours.IsSet && colours.VideoFullRange == 0))
	return &nrgb.Image{Pix: m.Pix, Stride: 3 * m.Width, Rect: m.Bounds()}, nil
}

// fromWideGamut converts, in place, from Display P3 or BT.2020 that a file names by number and not by a profile.
func (m *Image) fromWideGamut(colours meta.CodingIndependentCodePoints) *Image {
	const bt2020, displayP3, unspecified, sRGB = 9, 12, 2, 13
	if colours.MatrixCoefficients, colours.VideoFullRange = 0, 1; colours.TransferCharacteristics == unspecified {
		colours.TransferCharacteristics = sRGB
	}
	if m.Channels != 3 || colours.ColorPrimaries != bt2020 && colours.ColorPrimaries != displayP3 {
		return m
	}
	pipeline := colours.PipelineToSRGB()
	for rest := m.Pix; len(rest) > 0 && pipeline != nil; rest = rest[3:] {
		r, g, b := pipeline.Transform(float64(rest[0])/255, float64(rest[1])/255, float64(rest[2])/255)
		rest[0], rest[1], rest[2] = Level(255*r), Level(255*g), Level(255*b)
	}
	return m
}
