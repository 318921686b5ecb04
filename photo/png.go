package photo

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// The numbers that PNG gives to its types of colour, and to the filter that subtracts the row above.
const (
	pngGrey     = 0
	pngRGB      = 2
	pngRGBA     = 6
	pngFilterUp = 2
)

// PNG encodes the image without loss. One that is grey and has alpha is saved in colour.
func (m *Image) PNG() []byte {
	levels, colourType := m.pngLevels()
	header := binary.BigEndian.AppendUint32(nil, uint32(m.Width))
	header = binary.BigEndian.AppendUint32(header, uint32(m.Height))
	header = append(header, 8, colourType, 0, 0, 0) // 8 bits, deflated, filtered by row, not interlaced

	file := []byte("\x89PNG\r\n\x1a\n")
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "IDAT", deflateRows(levels, m.Height))
	return appendChunk(file, "IEND", nil)
}

// pngLevels gives the pixels as PNG lays them out.
func (m *Image) pngLevels() (levels []uint8, colourType uint8) {
	switch {
	case m.Alpha == nil && m.Channels == 1:
		return m.Pix, pngGrey
	case isOpaque(m.Alpha):
		return m.WithChannels(3).Pix, pngRGB
	}
	return m.rgba(), pngRGBA
}

func appendChunk(file []byte, name string, data []byte) []byte {
	const lengthAndChecksum = 8
	file = slices.Grow(file, 2*(len(name)+lengthAndChecksum)+len(data)) // with room for the empty chunk at the end
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(file, name...)
	file = append(file, data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// deflateRows stores each row as its difference from the one above. Trying every filter on every row would take
// several times as long, for files that are hardly smaller.
func deflateRows(levels []uint8, height int) []byte {
	packed := bytes.NewBuffer(make([]byte, 0, len(levels)/3))
	deflater, _ := zlib.NewWriterLevel(packed, zlib.BestSpeed) // the level is valid, and a buffer takes every write
	length := len(levels) / max(1, height)
	above := make([]uint8, length)
	filtered := make([]uint8, 1+length)
	filtered[0] = pngFilterUp
	for y := range height {
		row := levels[y*length:][:length]
		subtract(filtered[1:], row, above)
		_, _ = deflater.Write(filtered)
		above = row
	}
	_ = deflater.Close()
	return packed.Bytes()
}

// subtract fills out with a minus b, modulo 256. It takes eight bytes at a time, whose top bits keep each from borrowing.
func subtract(out, a, b []uint8) {
	const tops = 0x8080808080808080
	i := 0
	for ; i+8 <= len(out); i += 8 {
		x := binary.LittleEndian.Uint64(a[i : i+8])
		y := binary.LittleEndian.Uint64(b[i : i+8])
		binary.LittleEndian.PutUint64(out[i:i+8], ((x|tops)-(y&^tops))^((x^^y)&tops))
	}
	for ; i < len(out); i++ {
		out[i] = a[i] - b[i]
	}
}

// EncodePNG encodes one of the standard library's images. It keeps a palette or sixteen bits, which an Image cannot hold.
func EncodePNG(picture image.Image) []byte {
	var buffer bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&buffer, picture) // fails only for an empty image
	return buffer.Bytes()
}
