#include "textflag.h"
#include "neon_arm64.h"

#define CENTRE(x) UCVTF4(x, x); FSUB4(x+4, x, x)

TEXT ·widenNEON(SB), NOSPLIT, $0-40
	MOVD out+0(FP), R0
	MOVD stride+8(FP), R1
	MOVD levels+16(FP), R2
	MOVD mean+24(FP), R3
	MOVD panels+32(FP), R4

panel:
	SIXTEEN_LEVELS(R2)
	VLD1.P 64(R3), [V4.S4, V5.S4, V6.S4, V7.S4]
	CENTRE(0)
	CENTRE(1)
	CENTRE(2)
	CENTRE(3)
	VST1   [V0.S4, V1.S4, V2.S4, V3.S4], (R0)
	ADD    R1<<2, R0
	SUBS   $1, R4
	BNE    panel
	RET
