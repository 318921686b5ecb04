// Instructions on four floats that Go's assembler lacks. They take registers by number: d = n op m.

#define FOUR(code, m, n, d) WORD $((code) | (m)<<16 | (n)<<5 | (d))
#define FADD4(m, n, d)      FOUR(0x4E20D400, m, n, d)
#define FSUB4(m, n, d)      FOUR(0x4EA0D400, m, n, d)
#define FMUL4(m, n, d)      FOUR(0x6E20DC00, m, n, d)
#define FMAX4(m, n, d)      FOUR(0x4E20F400, m, n, d)
#define FMIN4(m, n, d)      FOUR(0x4EA0F400, m, n, d)
#define FMLA4(m, n, d)      FOUR(0x4E20CC00, m, n, d) // d += n * m
#define MLA4(m, n, d)       FOUR(0x4EA09400, m, n, d) // the same, of whole numbers
#define UCVTF4(n, d)        FOUR(0x6E21D800, 0, n, d)

// Eight sums of 16 bits each gain the product of two bytes, from the low or the high half of n and m.
#define UMLAL8(m, n, d)      FOUR(0x2E208000, m, n, d)
#define UMLAL8_HIGH(m, n, d) FOUR(0x6E208000, m, n, d)

// CONSTANT fills the four lanes of v, and overwrites R8.
#define CONSTANT(c, v) MOVD $c, R8; VDUP R8, v.S4

// BLEND makes a, of number k, 2048 a + share (b - a). It overwrites b, of number n.
#define BLEND(a, k, b, n, share) VSUB a.S4, b.S4, b.S4; VSHL $11, a.S4, a.S4; MLA4(share, n, k)

// Four signed numbers, or eight of 16 bits, are cut off to unsigned ones of half the size. HIGH fills the upper half of d.
#define SQXTUN4(n, d)      FOUR(0x2E612800, 0, n, d)
#define SQXTUN4_HIGH(n, d) FOUR(0x6E612800, 0, n, d)
#define UQXTN8(n, d)       FOUR(0x2E214800, 0, n, d)
#define SSHR4_16(n, d)     FOUR(0x4F300400, 0, n, d) // a signed shift right by 16

// SIXTEEN_LEVELS widens the next bytes into V0 to V3, and overwrites V16 to V18.
#define SIXTEEN_LEVELS(from) \
	VLD1.P 16(from), [V16.B16] \
	VUXTL  V16.B8, V17.H8; VUXTL2 V16.B16, V18.H8 \
	VUXTL  V17.H4, V0.S4; VUXTL2 V17.H8, V1.S4; VUXTL V18.H4, V2.S4; VUXTL2 V18.H8, V3.S4
