#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// Eight pixels take two vectors each: luma in V0 and V1, blue chroma in V2 and V3, and red chroma in V4 and V5.

#define FACTOR(field, v) MOVW (Colours_factors+field)(R5), R8; VDUP R8, v.S4
#define WIDEN(low, high, zero) \
	VUXTL low.B8, low.H8; VUXTL2 low.H8, high.S4; VUXTL low.H4, low.S4 \
	VSUB zero.S4, low.S4, low.S4; VSUB zero.S4, high.S4, high.S4
#define CHROMA(from, low, high) VLD1 (from), [low.B8]; VTBL V24.B8, [low.B16], low.B8; WIDEN(low, high, V22); ADD R6, from

// A colour is summed in V6 and V7.
#define GREY              VMOV V23.B16, V6.B16; VMOV V23.B16, V7.B16; TERM(17, 0)
#define TERM(factor, low) MLA4(factor, low, 6); MLA4(factor, low+1, 7)
#define LEVELS(to)        SSHR4_16(6, 6); SSHR4_16(7, 7); SQXTUN4(6, to); SQXTUN4_HIGH(7, to); UQXTN8(to, to)

TEXT ·coloursNEON(SB), NOSPLIT, $0-48
	MOVD  out+0(FP), R0
	MOVD  luma+8(FP), R1
	MOVD  blues+16(FP), R2
	MOVD  reds+24(FP), R3
	MOVD  groups+32(FP), R4
	MOVD  c+40(FP), R5
	MOVD  Colours_advance(R5), R6
	FMOVD Colours_pattern(R5), F24
	FACTOR(ColourFactors_Black, V16)
	FACTOR(ColourFactors_Luma, V17)
	FACTOR(ColourFactors_RedCr, V18)
	FACTOR(ColourFactors_GreenCb, V19)
	FACTOR(ColourFactors_GreenCr, V20)
	FACTOR(ColourFactors_BlueCb, V21)
	CONSTANT(128, V22)
	CONSTANT(0x8000, V23)

group:
	VLD1.P 8(R1), [V0.B8]
	WIDEN(V0, V1, V16)
	CHROMA(R2, V2, V3)
	CHROMA(R3, V4, V5)
	GREY; TERM(18, 4); LEVELS(8)
	GREY; TERM(19, 2); TERM(20, 4); LEVELS(9)
	GREY; TERM(21, 2); LEVELS(10)
	VST3.P [V8.B8, V9.B8, V10.B8], 24(R0)
	SUBS   $1, R4
	BNE    group
	RET
