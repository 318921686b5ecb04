// Package style is the look that every page and figure shares.
package style

import (
	_ "embed"
	"image/color"
)

// CSS is the style sheet of every page.
//
//go:embed style.css
var CSS string

// Okabe and Ito's colours, which colour-blind readers can tell apart, and some greys.
var (
	Blue       = color.NRGBA{0x00, 0x72, 0xb2, 0xff}
	Vermilion  = color.NRGBA{0xd5, 0x5e, 0x00, 0xff}
	Green      = color.NRGBA{0x00, 0x9e, 0x73, 0xff}
	Purple     = color.NRGBA{0xcc, 0x79, 0xa7, 0xff}
	Grey       = color.NRGBA{0x59, 0x62, 0x6b, 0xff}
	MidGrey    = color.NRGBA{0x92, 0x99, 0xa1, 0xff}
	LightGrey  = color.NRGBA{0xc9, 0xce, 0xd4, 0xff}
	Landmarked = color.NRGBA{0x56, 0xff, 0xe9, 0xff} // shows on any skin
)
