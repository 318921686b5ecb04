#include "textflag.h"
#include "broadcast_amd64.h"

// Each half of a vector holds one sample. R8 and R9 are the place, and R10 and R11 its steps.

// PLACES puts the low bits of two places into the halves of a vector, and those of two steps into another.
#define PLACES(start, step, place, stride) \
	SPREAD(start, place) \
	SPREAD(step, stride) \
	VPADDD   place, stride, Y15 \
	VPBLENDD $0xF0, Y15, place, place \
	VPADDD   stride, stride, stride

// FETCH loads a sample's two upper pixels and its two lower ones, and moves on.
#define FETCH(upper, lower) \
	MOVQ         R9, AX \
	SHRQ         $24, AX \
	IMULQ        DX, AX \
	MOVQ         R8, R12 \
	SHRQ         $24, R12 \
	LEAQ         (R12)(R12*2), R12 \
	ADDQ         R12, AX \
	VPBROADCASTQ (SI)(AX*1), upper \
	VPBROADCASTQ (BX)(AX*1), lower \
	ADDQ         R10, R8 \
	ADDQ         R11, R9

#define SHARE(place, y) VPSRLD $13, place, y; VPAND Y5, y, y

TEXT ·sampleRGBAVX2(SB), NOSPLIT, $0-64
	MOVQ out+0(FP), DI
	MOVQ pix+8(FP), SI
	MOVQ stride+16(FP), DX
	MOVQ couples+24(FP), CX
	MOVQ l_X+32(FP), R8
	MOVQ l_Y+40(FP), R9
	MOVQ l_StepX+48(FP), R10
	MOVQ l_StepY+56(FP), R11
	LEAQ -2(SI)(DX*1), BX      // the lower row is read from two bytes back, so as not to pass the picture's end
	PLACES(R8, R10, Y0, Y2)
	PLACES(R9, R11, Y1, Y3)
	CONSTANT(2048, Y4)
	CONSTANT(2047, Y5)
	CONSTANT(0x200000, Y6)
	CONSTANT(0x080400, Y9)                             // the low byte of each colour
	BYTES(0x8004800180038000, 0x80058002, Y7) // each colour of the left pixel beside that of the right
	BYTES(0x8006800380058002, 0x80078004, Y8) // the same, two bytes on

couple:
	FETCH(Y10, Y11)
	FETCH(Y12, Y13)
	VPBLENDD $0xF0, Y12, Y10, Y10
	VPBLENDD $0xF0, Y13, Y11, Y11
	VPSHUFB  Y7, Y10, Y10
	VPSHUFB  Y8, Y11, Y11

	SHARE(Y0, Y12)
	VPSUBD   Y12, Y4, Y13
	VPSLLD   $16, Y12, Y12
	VPOR     Y13, Y12, Y12
	VPMADDWD Y12, Y10, Y10
	VPMADDWD Y12, Y11, Y11

	SHARE(Y1, Y12)
	VPSUBD  Y10, Y11, Y11
	VPMULLD Y12, Y11, Y11
	VPSLLD  $11, Y10, Y10
	VPADDD  Y6, Y10, Y10
	VPADDD  Y11, Y10, Y10
	VPSRLD  $22, Y10, Y10

	VPSHUFB      Y9, Y10, Y10
	VEXTRACTI128 $1, Y10, X11
	VMOVD        X10, (DI)
	VMOVD        X11, 3(DI)
	VPADDD       Y2, Y0, Y0
	VPADDD       Y3, Y1, Y1
	ADDQ         $6, DI
	DECQ         CX
	JNZ          couple
	VZEROUPPER
	RET
