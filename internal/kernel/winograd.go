package kernel

// Tiles are squares of 4 x 4 pixels in an image that lies pixel by pixel.
type Tiles struct {
	Rows      []Row // each tile's top-left pixel, and the first of its results
	Channels  int   // a multiple of Lanes
	RowStride int   // of the image
	OutStride int   // between a tile's 16 results
}

// Spread is the input transform of Winograd's F(2x2, 3x3). Down and across, it turns a, b, c, d into a-c, b+c, c-b, b-d.
func (t *Tiles) Spread(out, in []float32) {
	valid := t.Channels > 0 && t.Channels%Lanes == 0 && t.RowStride >= 0 && t.OutStride >= 0 && len(t.Rows) > 0
	for _, row := range t.Rows {
		valid = valid && row.In >= 0 && int(row.In)+3*t.RowStride+4*t.Channels <= len(in) && row.Out >= 0 && int(row.Out)+15*t.OutStride+t.Channels <= len(out)
	}
	switch {
	case !valid:
		panic("kernel: invalid tiles")
	case active.spread != nil:
		active.spread(&out[0], &in[0], t)
	default:
		t.spreadGo(out, in)
	}
}

func (t *Tiles) spreadGo(out, in []float32) {
	for _, row := range t.Rows {
		for channel := range t.Channels {
			var down [4][4]float32
			for x := range 4 {
				column := in[int(row.In)+x*t.Channels+channel:]
				a, b, c, d := column[0], column[t.RowStride], column[2*t.RowStride], column[3*t.RowStride]
				down[0][x], down[1][x], down[2][x], down[3][x] = a-c, b+c, c-b, b-d
			}
			for y, line := range down {
				to, a, b, c, d := out[int(row.Out)+4*y*t.OutStride+channel:], line[0], line[1], line[2], line[3]
				to[0], to[t.OutStride], to[2*t.OutStride], to[3*t.OutStride] = a-c, b+c, c-b, b-d
			}
		}
	}
}
