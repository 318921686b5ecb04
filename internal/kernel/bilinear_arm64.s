#include "textflag.h"
#include "neon_arm64.h"

// FETCH puts a sample's upper two pixels into a lane of V0 and its lower two into V1, and its place into V2 and V3.
#define FETCH(lane, half) \
	LSRW $16, R5, R8 \
	MADD R2, R1, R8, R8 \
	ADD  R4>>16, R8 \
	VLD1 (R8), V0.H[half] \
	ADD  R2, R8 \
	VLD1 (R8), V1.H[half] \
	VMOV R4, V2.S[lane] \
	VMOV R5, V3.S[lane] \
	ADDW R6, R4 \
	ADDW R7, R5

#define SHARE(v) VUSHR $5, v.S4, v.S4; VAND V16.B16, v.B16, v.B16

#define ROW(v, k) \
	VUSHR $8, v.S4, V4.S4 \
	VAND  V17.B16, V4.B16, V4.B16 \
	VAND  V17.B16, v.B16, v.B16 \
	BLEND(v, k, V4, 4, 2)

TEXT ·bilinearNEON(SB), NOSPLIT, $0-48
	MOVD  out+0(FP), R0
	MOVD  pix+8(FP), R1
	MOVD  width+16(FP), R2
	MOVD  groups+24(FP), R3
	MOVWU l_X+32(FP), R4
	MOVWU l_Y+36(FP), R5
	MOVWU l_StepX+40(FP), R6
	MOVWU l_StepY+44(FP), R7
	CONSTANT(2047, V16)
	CONSTANT(255, V17)
	CONSTANT(0x200000, V18)
	LSL   $1, R3

four:
	FETCH(0, 0)
	FETCH(1, 2)
	FETCH(2, 4)
	FETCH(3, 6)
	SHARE(V2)
	SHARE(V3)
	ROW(V0, 0)
	ROW(V1, 1)
	BLEND(V0, 0, V1, 1, 3)
	VADD   V18.S4, V0.S4, V0.S4
	VUSHR  $22, V0.S4, V0.S4
	VUZP1  V0.H8, V0.H8, V0.H8
	VUZP1  V0.B16, V0.B16, V0.B16
	VST1.P V0.S[0], 4(R0)
	SUBS   $1, R3
	BNE    four
	RET
