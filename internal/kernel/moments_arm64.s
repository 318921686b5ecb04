#include "textflag.h"
#include "neon_arm64.h"

#define QUARTER(level, k, sum) VADD level.S4, sum.S4, sum.S4; MLA4(k, k, 20)

TEXT ·momentsNEON(SB), NOSPLIT, $0-28
	MOVD sums+0(FP), R0
	MOVD levels+8(FP), R1
	MOVD panels+16(FP), R2
	VEOR V20.B16, V20.B16, V20.B16

panel:
	SIXTEEN_LEVELS(R1)
	VLD1   (R0), [V4.S4, V5.S4, V6.S4, V7.S4]
	QUARTER(V0, 0, V4); QUARTER(V1, 1, V5); QUARTER(V2, 2, V6); QUARTER(V3, 3, V7)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R0)
	SUBS   $1, R2
	BNE    panel

	VADDV V20.S4, V20
	VMOV  V20.S[0], R2
	MOVW  R2, ret+24(FP)
	RET
