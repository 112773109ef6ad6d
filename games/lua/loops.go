package lua

import (
	"encoding/binary"
	"slices"
)

// An instruction is laid out as in lopcodes.h: 6 bits of operation, 8 of A,
// and then either 9 of C and 9 of B, or 18 of Bx.
type instruction uint32

const (
	opLoadK   = 1
	opJump    = 22
	opTest    = 26
	opReturn  = 30
	opForPrep = 32
	opSetList = 34

	maxBx = 1<<18 - 1
	// noJump is the Bx of a jump to the next instruction.
	noJump = maxBx >> 1
)

func makeInstruction(op, a, bx int) instruction { return instruction(op | a<<6 | bx<<14) }

func (i instruction) op() int { return int(i & 63) }
func (i instruction) a() int  { return int(i >> 6 & 255) }
func (i instruction) c() int  { return int(i >> 14 & 511) }
func (i instruction) bx() int { return int(i >> 14) }

// mendLoops makes a nil bound of a numeric for count as 0, as it does in the
// Lua that Singe games were written on. Each loop starts with a detour through
// new code at the end of the function, so that nothing else has to move. Zero
// is the index of a constant 0. Origins gives, for each new instruction, the
// old one whose line it has.
func mendLoops(raw []byte, zero int) (mended []byte, origins []int) {
	code := make([]instruction, len(raw)/4)
	for i := range code {
		code[i] = instruction(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	const detour = 10
	for at, end := 0, len(code); at < end; at++ {
		switch loop := code[at]; {
		case loop.op() == opSetList && loop.c() == 0:
			at++ // the next word is a number
		case loop.op() == opForPrep && len(code)+detour-at < noJump && zero <= maxBx && loop.bx() >= noJump && loop.a() < 253:
			code[at] = makeInstruction(opJump, 0, noJump+len(code)-at-1)
			for bound := loop.a(); bound < loop.a()+3; bound++ {
				code = append(code, makeInstruction(opTest, bound, 1), makeInstruction(opJump, 0, noJump+1), makeInstruction(opLoadK, bound, zero))
			}
			code = append(code, makeInstruction(opForPrep, loop.a(), loop.bx()+at-len(code)))
			origins = append(origins, slices.Repeat([]int{at}, detour)...)
		}
	}
	if len(origins) == 0 {
		return raw, nil
	}
	code = append(code, makeInstruction(opReturn, 0, 1<<9)) // Lua checks that code ends in one
	for _, i := range code {
		mended = binary.LittleEndian.AppendUint32(mended, uint32(i))
	}
	return mended, append(origins, origins[0])
}
