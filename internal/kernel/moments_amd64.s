#include "textflag.h"

#define HALF(in, at) VPMOVZXBD in(SI), Y1; VPMADDWD Y1, Y1, Y2; VPADDD Y2, Y0, Y0; VPADDD at(DI), Y1, Y1; VMOVDQU Y1, at(DI)

TEXT ·momentsAVX2(SB), NOSPLIT, $0-28
	MOVQ  sums+0(FP), DI
	MOVQ  levels+8(FP), SI
	MOVQ  panels+16(FP), CX
	VPXOR Y0, Y0, Y0

panel:
	HALF(0, 0)
	HALF(8, 32)
	ADDQ $16, SI
	ADDQ $64, DI
	DECQ CX
	JNZ  panel

	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+24(FP)
	VZEROUPPER
	RET
