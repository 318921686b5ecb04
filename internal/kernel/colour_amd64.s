#include "textflag.h"
#include "go_asm.h"
#include "broadcast_amd64.h"

#define FACTOR(field, y) VPBROADCASTD (Colours_factors+field)(R9), y
#define CHROMA(from, x, y) VMOVQ (from), x; VPSHUFB X8, x, x; VPMOVZXBD x, y; VPSUBD Y6, y, y; ADDQ R8, from

TEXT ·coloursAVX2(SB), NOSPLIT, $0-48
	MOVQ  out+0(FP), DI
	MOVQ  luma+8(FP), SI
	MOVQ  blues+16(FP), BX
	MOVQ  reds+24(FP), DX
	MOVQ  groups+32(FP), CX
	MOVQ  c+40(FP), R9
	MOVQ  Colours_advance(R9), R8
	VMOVQ Colours_pattern(R9), X8
	FACTOR(ColourFactors_Black, Y0)
	FACTOR(ColourFactors_Luma, Y1)
	FACTOR(ColourFactors_RedCr, Y2)
	FACTOR(ColourFactors_GreenCb, Y3)
	FACTOR(ColourFactors_GreenCr, Y4)
	FACTOR(ColourFactors_BlueCb, Y5)
	CONSTANT(128, Y6)
	CONSTANT(0x8000, Y7)
	BYTES(0x0602090501080400, 0x0B07030A, Y9) // from four reds, greens and blues to four pixels

group:
	VPMOVZXBD (SI), Y10
	VPSUBD    Y0, Y10, Y10
	VPMULLD   Y1, Y10, Y10
	VPADDD    Y7, Y10, Y10
	CHROMA(BX, X11, Y11)
	CHROMA(DX, X12, Y12)
	VPMULLD   Y3, Y11, Y13
	VPMULLD   Y4, Y12, Y14
	VPMULLD   Y5, Y11, Y11
	VPMULLD   Y2, Y12, Y12
	VPADDD    Y14, Y13, Y13
	VPADDD    Y10, Y12, Y12
	VPADDD    Y10, Y13, Y13
	VPADDD    Y10, Y11, Y11
	VPSRAD    $16, Y12, Y12
	VPSRAD    $16, Y13, Y13
	VPSRAD    $16, Y11, Y11

	VPACKSSDW    Y13, Y12, Y12
	VPACKSSDW    Y11, Y11, Y11
	VPACKUSWB    Y11, Y12, Y12
	VPSHUFB      Y9, Y12, Y12
	VMOVDQU      X12, (DI)
	VEXTRACTI128 $1, Y12, 12(DI)
	ADDQ         $8, SI
	ADDQ         $24, DI
	DECQ         CX
	JNZ          group
	VZEROUPPER
	RET
