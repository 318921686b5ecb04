#include "textflag.h"
#include "go_asm.h"

// Y0 to Y3 sum eight channels of four neighbours, and Y7 to Y15 hold those channels' weights.
// DI is the job and SI the channels' offset. R8, R10 and R11 are the bytes of 1, 3 and 5 pixels, and R9 those of a row.
// CX is the first neighbour's offset in the row, and DX its last value. R12 and R13 are the input and the output.

#define WEIGHT(y) VMOVUPS (AX), y; ADDQ R8, AX

// LINE adds one row of the windows. AX is the pixel left of the first neighbour.
#define LINE(left, middle, right, inner, done) \
	TESTQ       CX, CX \
	JZ          inner \
	VFMADD231PS (AX), left, Y0 \
inner: \
	VMOVUPS     (AX)(R8*1), Y4 \
	VFMADD231PS Y4, middle, Y0 \
	VFMADD231PS Y4, left, Y1 \
	VMOVUPS     (AX)(R8*2), Y4 \
	VFMADD231PS Y4, right, Y0 \
	VFMADD231PS Y4, middle, Y1 \
	VFMADD231PS Y4, left, Y2 \
	VMOVUPS     (AX)(R10*1), Y4 \
	VFMADD231PS Y4, right, Y1 \
	VFMADD231PS Y4, middle, Y2 \
	VFMADD231PS Y4, left, Y3 \
	VMOVUPS     (AX)(R8*4), Y4 \
	VFMADD231PS Y4, right, Y2 \
	VFMADD231PS Y4, middle, Y3 \
	CMPQ        CX, DX \
	JEQ         done \
	VFMADD231PS (AX)(R11*1), right, Y3 \
done:

TEXT ·windowAVX2(SB), NOSPLIT, $0-8
	MOVQ  row+0(FP), DI
	MOVQ  windowRow_columns(DI), R8
	SHLQ  $2, R8
	LEAQ  (R8)(R8*2), R10
	LEAQ  (R8)(R8*4), R11
	MOVQ  windowRow_width(DI), R9
	IMULQ R8, R9
	LEAQ  (R9)(R8*1), DX
	SUBQ  R11, DX
	XORQ  SI, SI

channels:
	MOVQ    windowRow_weights(DI), AX
	ADDQ    SI, AX
	WEIGHT(Y7); WEIGHT(Y8); WEIGHT(Y9); WEIGHT(Y10); WEIGHT(Y11); WEIGHT(Y12); WEIGHT(Y13); WEIGHT(Y14); WEIGHT(Y15)
	MOVQ    windowRow_bias(DI), AX
	VMOVUPS (AX)(SI*1), Y6
	MOVQ    windowRow_in(DI), R12
	MOVQ    windowRow_out(DI), R13
	ADDQ    SI, R12
	ADDQ    SI, R13
	SUBQ    R8, R12
	SUBQ    R9, R12
	XORQ    CX, CX

four:
	VMOVAPS Y6, Y0
	VMOVAPS Y6, Y1
	VMOVAPS Y6, Y2
	VMOVAPS Y6, Y3
	LEAQ    (R12)(CX*1), AX
	CMPB    windowRow_first(DI), $0
	JNE     above
	LINE(Y7, Y8, Y9, aboveInner, above)
	ADDQ    R9, AX
	LINE(Y10, Y11, Y12, levelInner, level)
	ADDQ    R9, AX
	CMPB    windowRow_last(DI), $0
	JNE     below
	LINE(Y13, Y14, Y15, belowInner, below)
	LEAQ    (R13)(CX*1), AX
	VMOVUPS Y0, (AX)
	VMOVUPS Y1, (AX)(R8*1)
	VMOVUPS Y2, (AX)(R8*2)
	VMOVUPS Y3, (AX)(R10*1)
	CMPQ    CX, DX
	JEQ     next
	LEAQ    (CX)(R8*4), CX
	CMPQ    CX, DX
	JLE     four
	MOVQ    DX, CX             // the last four may overlap those before
	JMP     four

next:
	ADDQ $32, SI
	CMPQ SI, R8
	JLT  channels
	VZEROUPPER
	RET
