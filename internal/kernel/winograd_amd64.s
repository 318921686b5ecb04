#include "textflag.h"
#include "go_asm.h"

// R8, R9 and R10 are the bytes to the next pixel, row and result. SI is the tile's input and DI its output.

#define LOAD(a, b, c, d) \
	VMOVUPS (AX), a \
	VMOVUPS (AX)(R8*1), b \
	LEAQ    (AX)(R8*2), BX \
	VMOVUPS (BX), c \
	VMOVUPS (BX)(R8*1), d \
	ADDQ    R9, AX

#define STORE(op, second, first) op second, first, Y12; VMOVUPS Y12, (DX); ADDQ R10, DX

// LINE combines two rows of the tile, and stores four results.
#define LINE(op, a, b, c, d, e, f, g, h) \
	op e, a, Y0; op f, b, Y1; op g, c, Y2; op h, d, Y3 \
	STORE(VSUBPS, Y2, Y0); STORE(VADDPS, Y2, Y1); STORE(VSUBPS, Y1, Y2); STORE(VSUBPS, Y3, Y1)

TEXT ·spreadAVX2(SB), NOSPLIT, $0-24
	MOVQ t+16(FP), AX
	MOVQ Tiles_Channels(AX), R8
	MOVQ Tiles_RowStride(AX), R9
	MOVQ Tiles_OutStride(AX), R10
	MOVQ Tiles_Rows(AX), R11
	MOVQ (Tiles_Rows+8)(AX), R12
	SHLQ $2, R8
	SHLQ $2, R9
	SHLQ $2, R10

tile:
	MOVLQSX Row_In(R11), SI
	MOVLQSX Row_Out(R11), DI
	SHLQ    $2, SI
	SHLQ    $2, DI
	ADDQ    in+8(FP), SI
	ADDQ    out+0(FP), DI
	XORQ    CX, CX

channels:
	LEAQ (SI)(CX*1), AX
	LEAQ (DI)(CX*1), DX
	LOAD(Y0, Y1, Y2, Y3)
	LOAD(Y4, Y5, Y6, Y7)
	LOAD(Y8, Y9, Y10, Y11)
	LINE(VSUBPS, Y0, Y1, Y2, Y3, Y8, Y9, Y10, Y11)
	LINE(VADDPS, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11)
	LINE(VSUBPS, Y8, Y9, Y10, Y11, Y4, Y5, Y6, Y7)
	LOAD(Y0, Y1, Y2, Y3)
	LINE(VSUBPS, Y4, Y5, Y6, Y7, Y0, Y1, Y2, Y3)
	ADDQ $32, CX
	CMPQ CX, R8
	JLT  channels
	ADDQ $Row__size, R11
	DECQ R12
	JNZ  tile
	VZEROUPPER
	RET
