// Fill the eight lanes of y. They overwrite X15, and CONSTANT also AX.

#define SPREAD(from, y) VMOVD from, X15; VPBROADCASTD X15, y
#define CONSTANT(c, y)  MOVL $c, AX; SPREAD(AX, y)

// BYTES fills each half of y with the bytes of two numbers, the lowest first.
#define BYTES(low, high, y) MOVQ $low, AX; VMOVQ AX, X15; MOVQ $high, AX; VPINSRQ $1, AX, X15, X15; VINSERTI128 $1, X15, Y15, y
