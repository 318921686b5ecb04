#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// V0 to V7 sum eight channels of four neighbours, and V12 to V29 hold those channels' weights.
// R0 is the job and R1 the channels' offset. R2 and R3 are the bytes of a pixel and of a row.
// R4 is the first neighbour's offset in the row, and R5 its last value. R6 and R7 are the input and the output.

#define NEXT(a, b)     VLD1.P (R9)(R2), [a.S4, b.S4]
#define BIAS(a, b)     VMOV V10.B16, a.B16; VMOV V11.B16, b.B16
#define STORE(a, b)    VST1.P [a.S4, b.S4], (R9)(R2)
#define TAP(w, k, sum) FMLA4(8, w+2*k, 2*sum); FMLA4(9, w+2*k+1, 2*sum+1)

// LINE adds one row of the windows, whose weights start at register w. R8 is the pixel left of the first neighbour.
#define LINE(w, inner, done) \
	ADD  R2, R8, R9 \
	CBZ  R4, inner \
	VLD1 (R8), [V8.S4, V9.S4]; TAP(w, 0, 0) \
inner: \
	NEXT(V8, V9); TAP(w, 1, 0); TAP(w, 0, 1) \
	NEXT(V8, V9); TAP(w, 2, 0); TAP(w, 1, 1); TAP(w, 0, 2) \
	NEXT(V8, V9); TAP(w, 2, 1); TAP(w, 1, 2); TAP(w, 0, 3) \
	NEXT(V8, V9); TAP(w, 2, 2); TAP(w, 1, 3) \
	CMP  R5, R4 \
	BEQ  done \
	NEXT(V8, V9); TAP(w, 2, 3) \
done:

TEXT ·windowNEON(SB), NOSPLIT, $0-8
	MOVD  row+0(FP), R0
	MOVD  windowRow_columns(R0), R2
	LSL   $2, R2
	MOVD  windowRow_width(R0), R3
	MUL   R2, R3
	SUB   R2<<2, R3, R5
	MOVBU windowRow_first(R0), R10
	MOVBU windowRow_last(R0), R11
	MOVD  $0, R1

channels:
	MOVD windowRow_weights(R0), R9
	ADD  R1, R9
	NEXT(V12, V13); NEXT(V14, V15); NEXT(V16, V17)
	NEXT(V18, V19); NEXT(V20, V21); NEXT(V22, V23)
	NEXT(V24, V25); NEXT(V26, V27); NEXT(V28, V29)
	MOVD windowRow_bias(R0), R9
	ADD  R1, R9
	NEXT(V10, V11)
	MOVD windowRow_in(R0), R6
	MOVD windowRow_out(R0), R7
	ADD  R1, R6
	ADD  R1, R7
	SUB  R2, R6
	SUB  R3, R6
	MOVD $0, R4

four:
	BIAS(V0, V1); BIAS(V2, V3); BIAS(V4, V5); BIAS(V6, V7)
	ADD  R4, R6, R8
	CBNZ R10, above
	LINE(12, aboveInner, above)
	ADD  R3, R8
	LINE(18, levelInner, level)
	ADD  R3, R8
	CBNZ R11, below
	LINE(24, belowInner, below)
	ADD  R4, R7, R9
	STORE(V0, V1); STORE(V2, V3); STORE(V4, V5); STORE(V6, V7)
	CMP  R5, R4
	BEQ  next
	ADD  R2<<2, R4
	CMP  R5, R4
	CSEL LE, R4, R5, R4 // the last four may overlap those before
	B    four

next:
	ADD $32, R1
	CMP R2, R1
	BLT channels
	RET
