#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// R3, R4 and R5 are the bytes to the next pixel, row and result. R9 is the tile's input and R10 its output.

#define LOAD(a, b, c, d) \
	MOVD   R12, R14 \
	VLD1.P (R14)(R3), [a.S4] \
	VLD1.P (R14)(R3), [b.S4] \
	VLD1.P (R14)(R3), [c.S4] \
	VLD1   (R14), [d.S4] \
	ADD    R4, R12

#define STORE(op, second, first) op(second, first, 20); VST1.P [V20.S4], (R13)(R5)

// LINE combines the two rows of the tile that start at these registers, and stores four results.
#define LINE(op, a, b) \
	op(b, a, 16); op(b+1, a+1, 17); op(b+2, a+2, 18); op(b+3, a+3, 19) \
	STORE(FSUB4, 18, 16); STORE(FADD4, 18, 17); STORE(FSUB4, 17, 18); STORE(FSUB4, 19, 17)

TEXT ·spreadNEON(SB), NOSPLIT, $0-24
	MOVD out+0(FP), R0
	MOVD in+8(FP), R1
	MOVD t+16(FP), R2
	MOVD Tiles_Channels(R2), R3
	MOVD Tiles_RowStride(R2), R4
	MOVD Tiles_OutStride(R2), R5
	MOVD Tiles_Rows(R2), R6
	MOVD (Tiles_Rows+8)(R2), R7
	LSL  $2, R3
	LSL  $2, R4
	LSL  $2, R5

tile:
	MOVW Row_In(R6), R9
	MOVW Row_Out(R6), R10
	ADD  R9<<2, R1, R9
	ADD  R10<<2, R0, R10
	MOVD $0, R11

channels:
	ADD  R11, R9, R12
	ADD  R11, R10, R13
	LOAD(V0, V1, V2, V3)
	LOAD(V4, V5, V6, V7)
	LOAD(V8, V9, V10, V11)
	LOAD(V12, V13, V14, V15)
	LINE(FSUB4, 0, 8)
	LINE(FADD4, 4, 8)
	LINE(FSUB4, 8, 4)
	LINE(FSUB4, 4, 12)
	ADD  $16, R11
	CMP  R3, R11
	BLT  channels
	ADD  $Row__size, R6
	SUBS $1, R7
	BNE  tile
	RET
