package photo

// Planes writes the RGB channels one after another, as (level - mean) * scale, for a network.
// out holds three planes of width x height; the image fills their top left.
func (m *Image) Planes(out []float32, width, height int, mean, scale [3]float32) {
	values := scaledLevels(mean, scale)
	for c := range 3 {
		for y := range m.Height {
			levels, row := m.Pix[y*m.Width*m.Channels+c%m.Channels:], out[(c*height+y)*width:][:m.Width]
			for x := range row {
				row[x] = values[c][levels[x*m.Channels]]
			}
		}
	}
}

// Interleaved is Planes pixel by pixel, with the image's own channels. A row of out has width pixels.
func (m *Image) Interleaved(out []float32, width int, mean, scale [3]float32) {
	values, length := scaledLevels(mean, scale), m.Width*m.Channels
	for y := range m.Height {
		levels, row := m.Pix[y*length:][:length], out[y*width*m.Channels:][:length]
		if m.Channels == 1 {
			for x, level := range levels {
				row[x] = values[0][level]
			}
			continue
		}
		for x := 0; x < len(row)-2; x += 3 {
			row[x], row[x+1], row[x+2] = values[0][levels[x]], values[1][levels[x+1]], values[2][levels[x+2]]
		}
	}
}

func scaledLevels(mean, scale [3]float32) (values [3][256]float32) {
	for c := range values {
		for level := range values[c] {
			values[c][level] = (float32(level) - mean[c]) * scale[c]
		}
	}
	return values
}
