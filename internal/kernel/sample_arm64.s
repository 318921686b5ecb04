#include "textflag.h"
#include "neon_arm64.h"

// COLOURS spreads the pixel that starts at a byte of from over the lanes of to.
#define COLOURS(at, from, to) VEXT $at, from.B16, from.B16, to.B16; VUXTL to.B8, to.H8; VUXTL to.H4, to.S4
#define SHARE(place, v)       UBFX $13, place, $11, R8; VDUP R8, v.S4

TEXT ·sampleRGBNEON(SB), NOSPLIT, $0-64
	MOVD out+0(FP), R0
	MOVD pix+8(FP), R1
	MOVD stride+16(FP), R2
	MOVD couples+24(FP), R3
	MOVD l_X+32(FP), R4
	MOVD l_Y+40(FP), R5
	MOVD l_StepX+48(FP), R6
	MOVD l_StepY+56(FP), R7
	CONSTANT(0x200000, V18)
	SUB  $2, R2, R10        // the lower row is read from two bytes back, so as not to pass the picture's end
	LSL  $1, R3

sample:
	LSR   $24, R5, R8
	MADD  R2, R1, R8, R8
	LSR   $24, R4, R9
	ADD   R9<<1, R9, R9
	ADD   R9, R8
	FMOVD (R8), F6
	FMOVD (R8)(R10), F7
	COLOURS(0, V6, V0)
	COLOURS(3, V6, V1)
	COLOURS(2, V7, V2)
	COLOURS(5, V7, V3)
	SHARE(R4, V4)
	SHARE(R5, V5)
	BLEND(V0, 0, V1, 1, 4)
	BLEND(V2, 2, V3, 3, 4)
	BLEND(V0, 0, V2, 2, 5)
	VADD  V18.S4, V0.S4, V0.S4
	VUSHR $22, V0.S4, V0.S4
	VUZP1 V0.H8, V0.H8, V0.H8
	VUZP1 V0.B16, V0.B16, V0.B16
	FMOVS F0, (R0)
	ADD   $3, R0
	ADD   R6, R4
	ADD   R7, R5
	SUBS  $1, R3
	BNE   sample
	RET
