package kernel

// FineBits is the number of bits after the point in a FineLine's places.
const FineBits = 24

// FineLine is a Line that may lie anywhere.
type FineLine struct{ X, Y, StepX, StepY int64 }

func (l FineLine) from(sample int) FineLine {
	return FineLine{l.X + int64(sample)*l.StepX, l.Y + int64(sample)*l.StepY, l.StepX, l.StepY}
}

// Sample fills out with bilinear samples of a picture with 1 or 3 channels. Past an edge, the edge repeats.
func Sample(out, pix []uint8, width, height, channels int, l FineLine) {
	const rounding = 1 << (FineBits - shareBits - 1)
	l.X, l.Y = l.X+rounding, l.Y+rounding
	const longest = 1 << 31 // of a step and of a line, so that no place overflows
	if channels == 3 && active.sampleRGB != nil && len(pix) >= 3*width*height && min(width, height) > 1 &&
		len(out) < longest-1 && min(l.StepX, l.StepY) > -longest && max(l.StepX, l.StepY) < longest {
		inside := func(sample int) bool {
			at := l.from(sample)
			return uint64(at.X) < uint64(width-1)<<FineBits && uint64(at.Y) < uint64(height-1)<<FineBits
		}
		first, end := 0, len(out)/3-1 // the assembly writes a byte past its last sample
		for first < end && !inside(first) {
			first++
		}
		for first < end && !inside(end-1) {
			end--
		}
		if couples := (end - first) / 2; couples > 0 {
			sampleGo(out[:3*first], pix, width, height, 3, l)
			active.sampleRGB(&out[3*first], &pix[0], 3*width, couples, l.from(first))
			out, l = out[3*(first+2*couples):], l.from(first+2*couples)
		}
	}
	sampleGo(out, pix, width, height, channels, l)
}

func sampleGo(out, pix []uint8, width, height, channels int, l FineLine) {
	const one, half = 1 << shareBits, 1 << (2*shareBits - 1)
	x, y, stride := l.X, l.Y, width*channels
	for at := 0; at < len(out); at, x, y = at+channels, x+l.StepX, y+l.StepY {
		column, row, right, below := int(x>>FineBits), int(y>>FineBits), channels, stride
		if uint(column) >= uint(width-1) {
			column, right = min(max(column, 0), width-1), 0
		}
		if uint(row) >= uint(height-1) {
			row, below = min(max(row, 0), height-1), 0
		}
		u, v := uint32(x>>(FineBits-shareBits))%one, uint32(y>>(FineBits-shareBits))%one
		a, b, c, d := (one-u)*(one-v), u*(one-v), (one-u)*v, u*v
		top := pix[row*stride+column*channels:]
		if channels == 1 {
			out[at] = uint8((a*uint32(top[0]) + b*uint32(top[right]) + c*uint32(top[below]) + d*uint32(top[below+right]) + half) >> (2 * shareBits))
			continue
		}
		p, q, r, s, rgb := (*[3]uint8)(top), (*[3]uint8)(top[right:]), (*[3]uint8)(top[below:]), (*[3]uint8)(top[below+right:]), (*[3]uint8)(out[at:])
		rgb[0] = uint8((a*uint32(p[0]) + b*uint32(q[0]) + c*uint32(r[0]) + d*uint32(s[0]) + half) >> (2 * shareBits))
		rgb[1] = uint8((a*uint32(p[1]) + b*uint32(q[1]) + c*uint32(r[1]) + d*uint32(s[1]) + half) >> (2 * shareBits))
		rgb[2] = uint8((a*uint32(p[2]) + b*uint32(q[2]) + c*uint32(r[2]) + d*uint32(s[2]) + half) >> (2 * shareBits))
	}
}
