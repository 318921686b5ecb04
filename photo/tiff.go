package photo

import (
	"errors"
	"image"

	printtiff "github.com/hhrutter/tiff"
	"golang.org/x/image/tiff"
)

// The tags of TIFF.
const (
	tagBitsPerSample    = 258
	tagCompression      = 259
	tagPhotometric      = 262
	tagFillOrder        = 266
	tagSamplesPerPixel  = 277
	tagPlanes           = 284
	tagTransferFunction = 301
	tagWhitePoint       = 318
	tagPrimaries        = 319
	tagInkSet           = 332
	tagSampleFormat     = 339
	tagProfile          = 34675
)

// needsPrintTIFF reports whether a file is CMYK or compressed as JPEG, which Go's own library does not read.
func needsPrintTIFF(d directory) bool { return holdsJPEG(d) || holdsCMYK(d) }

func holdsJPEG(d directory) bool {
	const oldJPEG, newJPEG = 6, 7
	compression := d.number(tagCompression)
	return compression == oldJPEG || compression == newJPEG
}

func holdsFax(d directory) bool {
	const group3, group4 = 3, 4
	compression := d.number(tagCompression)
	return compression == group3 || compression == group4
}

func holdsCMYK(d directory) bool {
	const separatedInks = 5
	return d.number(tagPhotometric) == separatedInks
}

// checkTIFF refuses what the libraries would take for something else.
func checkTIFF(d directory) error {
	samples := d.number(tagSamplesPerPixel)
	switch {
	case d.number(tagPlanes) == 2 && samples > 1:
		return errors.New("its channels are stored one after another")
	case d.number(tagFillOrder) == 2 && !holdsFax(d) && !holdsJPEG(d):
		return errors.New("its bits are stored backwards")
	case d.number(tagSampleFormat) > 1:
		return errors.New("its levels are signed or floating-point numbers")
	case holdsCMYK(d) && holdsJPEG(d): // writers disagree on whether its levels are inverted
		return errors.New("it is CMYK compressed as JPEG")
	case holdsCMYK(d) && (samples != 4 || d.number(tagInkSet) > 1):
		return errors.New("it has other channels than the four of CMYK")
	}
	return nil
}

func tiffSize(data []byte) (image.Point, error) {
	d := firstDirectory(data)
	if err := checkTIFF(d); err != nil {
		return image.Point{}, err
	}
	if needsPrintTIFF(d) {
		return sizeBy(printtiff.DecodeConfig)(data)
	}
	return sizeBy(tiff.DecodeConfig)(data)
}

func decodeTIFF(data []byte) (image.Image, error) {
	if needsPrintTIFF(firstDirectory(data)) {
		return decodeBy(printtiff.Decode)(data)
	}
	return decodeBy(tiff.Decode)(data)
}

func tiffMetadata(data []byte) metadata {
	m := exifMetadata(data)
	d := firstDirectory(data)
	profile, size := d.values(tagProfile)
	m.profile = profile
	if size > 0 && profile == nil {
		m.refusal = errProfile
	}
	if m.space == nil {
		m.space = tiffSpace(d)
	}
	return m
}

// tiffSpace reads the tags that describe colours without a profile. What they leave out, or at zero, is sRGB's.
func tiffSpace(d directory) *colourSpace {
	space := &colourSpace{gamut: sRGBGamut}
	if primaries := d.numbers(tagPrimaries, 6); primaries != nil && primaries[0] > 0 {
		copy(space.gamut[:6], primaries)
	}
	if white := d.numbers(tagWhitePoint, 2); white != nil && white[0] > 0 {
		copy(space.gamut[6:], white)
	}
	levels := 1 << min(d.number(tagBitsPerSample), 16)
	shared := d.numbers(tagTransferFunction, levels)
	separate := d.numbers(tagTransferFunction, 3*levels)
	for c := range space.curves {
		switch {
		case shared != nil:
			space.curves[c] = tabledCurve(shared)
		case separate != nil:
			space.curves[c] = tabledCurve(separate[c*levels:][:levels])
		}
	}
	return space
}

func tabledCurve(table []float64) curve {
	return func(level float64) float64 { return table[int(level*float64(len(table)-1)+0.5)] / 0xffff }
}
