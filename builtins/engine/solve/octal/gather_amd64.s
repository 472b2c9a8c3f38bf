//go:build !purego

#include "textflag.h"

// func gatherAVX2(hits *[16]uint64, at *byte, offsets []int32)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-40
	MOVQ  hits+0(FP), DI
	MOVQ  at+8(FP), SI
	MOVQ  offsets_base+16(FP), BX
	MOVQ  offsets_len+24(FP), CX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	TESTQ CX, CX
	JZ    done

loop:
	MOVLQSX (BX), AX
	VPOR    (SI)(AX*1), Y0, Y0
	VPOR    32(SI)(AX*1), Y1, Y1
	VPOR    64(SI)(AX*1), Y2, Y2
	VPOR    96(SI)(AX*1), Y3, Y3
	ADDQ    $4, BX
	DECQ    CX
	JNZ     loop

done:
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VZEROUPPER
	RET
