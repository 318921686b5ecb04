package kernel

// ColourFactors take luma above Black, and chroma about 128, to RGB. They are 65536 times the true ones.
type ColourFactors struct{ Black, Luma, RedCr, GreenCb, GreenCr, BlueCb int32 }

// colourGroup is the number of pixels that the assembly converts at once.
const colourGroup = 8

// Colours turns rows of luma and chroma into RGB.
type Colours struct {
	factors  ColourFactors
	chromaAt []int

	// In the first groups, pixel i has its chroma at pattern[i], and each group lies advance after the one before.
	pattern         [colourGroup]uint8
	groups, advance int
}

// NewColours takes the place of each pixel's chroma in a row.
func NewColours(factors ColourFactors, chromaAt []int) *Colours {
	c := &Colours{factors: factors, chromaAt: chromaAt}
	if len(chromaAt) <= colourGroup {
		return c
	}
	for i := range c.pattern {
		c.pattern[i] = uint8(chromaAt[i]) % colourGroup
	}
	c.advance = max(1, chromaAt[colourGroup]-chromaAt[0])
	for x, at := range chromaAt {
		if at != x/colourGroup*c.advance+int(c.pattern[x%colourGroup]) {
			break
		}
		c.groups = (x + 1) / colourGroup
	}
	return c
}

// Row converts one row. It may overwrite the four bytes of out that follow it.
func (c *Colours) Row(out, luma, blues, reds []uint8) {
	luma, done := luma[:len(c.chromaAt)], 0
	if spare := min(len(blues), len(reds)) - colourGroup; active.colours != nil && c.groups > 0 && spare >= 0 {
		if groups := min(c.groups, spare/c.advance+1, (len(out)-4)/(3*colourGroup)); groups > 0 {
			active.colours(&out[0], &luma[0], &blues[0], &reds[0], groups, c)
			done = groups * colourGroup
		}
	}
	k := c.factors
	var red, green, blue int32
	for x := done; x < len(luma); x++ {
		if at := c.chromaAt[x]; x == done || at != c.chromaAt[x-1] {
			cb, cr := int32(blues[at])-128, int32(reds[at])-128
			red, green, blue = k.RedCr*cr, k.GreenCb*cb+k.GreenCr*cr, k.BlueCb*cb
		}
		grey, rgb := (int32(luma[x])-k.Black)*k.Luma+1<<15, (*[3]uint8)(out[3*x:])
		rgb[0], rgb[1], rgb[2] = level(grey+red), level(grey+green), level(grey+blue)
	}
}

func level(fixed int32) uint8 { return uint8(min(255, max(0, fixed>>16))) }
