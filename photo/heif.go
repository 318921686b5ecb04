package photo

import (
	"image"

	"github.com/faceband/faceband/internal/heif"
)

// heifSize is the size after cropping, unless the whole is over the limit: a crop does not lessen the work of decoding.
func heifSize(data []byte) (image.Point, error) {
	p, err := heif.Read(data)
	if err != nil {
		return image.Point{}, err
	}
	if overLimit(p.Stored) {
		return p.Stored, nil
	}
	return p.Crop.Size(), nil
}

func decodeHEIF(data []byte) (image.Image, error) {
	p, err := heif.Read(data)
	if err != nil {
		return nil, err
	}
	return p.Decode()
}

// heifMetadata passes over EXIF, whose orientation only repeats the file's own.
func heifMetadata(data []byte) metadata {
	p, err := heif.Read(data)
	if err != nil {
		return metadata{refusal: err}
	}
	m := metadata{orientation: p.Orientation, profile: p.Profile}
	if !isProfile(p.Profile) || isHDR(p.Colours.Transfer) {
		m.space, m.refusal = numberedSpace(p.Colours.Primaries, p.Colours.Transfer)
	}
	return m
}
