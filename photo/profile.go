package photo

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"slices"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

const saveAsSRGB = "save a copy in sRGB"

var errProfile = errors.New("its colour profile is damaged or of a rare kind, so its colours are unknown; " + saveAsSRGB)

// inSRGB converts by what the file says, and may spoil the decoded picture. If luma suffices, a JPEG in sRGB gives only that.
func (m metadata) inSRGB(decoded image.Image, lumaSuffices bool) (*Image, error) {
	switch {
	case isProfile(m.profile) && profileSuits(m.profile, decoded):
		converted, err := convertByProfile(decoded, m.profile)
		if err != nil {
			return nil, err
		}
		decoded = converted
	case m.space != nil && !m.space.isSRGB() && decoded.ColorModel() != color.CMYKModel:
		return m.space.convert(decoded)
	}
	if s, ok := decoded.(*image.YCbCr); ok && lumaSuffices {
		decoded = &image.Gray{Pix: s.Y, Stride: s.YStride, Rect: s.Rect}
	}
	return FromStandard(decoded), nil
}

// isProfile is false for bytes that do not even start as an ICC profile, and so make no claim about colours.
func isProfile(data []byte) bool { return string(part(data, 36, 4)) == "acsp" }

// profileSuits is false for a profile left over from before the picture became RGB or CMYK. Viewers pass over those too.
func profileSuits(profile []byte, decoded image.Image) bool {
	isCMYK := decoded.ColorModel() == color.CMYKModel
	switch string(profile[16:20]) {
	case "CMYK":
		return isCMYK
	case "GRAY":
		return !isCMYK && isNeutral(decoded)
	case "RGB ":
		return !isCMYK
	}
	return true
}

// isNeutral looks at the pixels, since a grey picture with a palette or transparency is decoded as RGB.
func isNeutral(decoded image.Image) bool {
	if isGrey(decoded) {
		return true
	}
	at := straightColours(decoded)
	bounds := decoded.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			const lossyNoise = 4
			pixel := at(x, y)
			if slices.Max(pixel[:3])-slices.Min(pixel[:3]) > lossyNoise {
				return false
			}
		}
	}
	return true
}

func isGrey(decoded image.Image) bool {
	return decoded.ColorModel() == color.GrayModel || decoded.ColorModel() == color.Gray16Model
}

func convertByProfile(decoded image.Image, data []byte) (image.Image, error) {
	if err := checkProfile(data); err != nil {
		return nil, err
	}
	converted, err := guarded(func() (image.Image, error) {
		profile, err := icc.DecodeProfile(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		return imaging.ConvertToSRGB(profile, imaging.Relative, true, decoded)
	})
	if err != nil {
		return nil, errProfile
	}
	return converted, nil
}

// checkProfile refuses a profile for HDR, and one whose tags are cut off: the library takes memory for them unseen.
func checkProfile(data []byte) error {
	const headerBytes, tagBytes, transferAt = 128, 12, 9
	word := func(data []byte) int64 { return int64(binary.BigEndian.Uint32(data)) }
	count := part(data, headerBytes, 4)
	if count == nil {
		return errProfile
	}
	tags := part(data, headerBytes+4, tagBytes*word(count))
	if tags == nil {
		return errProfile
	}
	for tag := range slices.Chunk(tags, tagBytes) {
		content := part(data, word(tag[4:]), word(tag[8:]))
		if content == nil {
			return errProfile
		}
		if string(tag[:4]) == "cicp" && len(content) > transferAt && isHDR(int(content[transferAt])) {
			return errHDR
		}
	}
	return nil
}
