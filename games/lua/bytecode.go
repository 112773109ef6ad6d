package lua

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// The header of Lua 5.1 bytecode, little-endian, with doubles. Its ninth byte
// is the size of a string's length: 4 in Singe games, and 8 in this Lua.
var (
	narrowHeader = []byte("\x1bLua\x51\x00\x01\x04\x04\x04\x08\x00")
	wideHeader   = []byte("\x1bLua\x51\x00\x01\x04\x08\x04\x08\x00")
)

var errDamaged = errors.New("the bytecode is cut short or damaged")

// Widen rewrites bytecode made by a 32-bit Lua 5.1 for a 64-bit one.
func Widen(chunk []byte) ([]byte, error) {
	if bytes.HasPrefix(chunk, wideHeader) {
		return chunk, nil
	}
	body, ok := bytes.CutPrefix(chunk, narrowHeader)
	if !ok {
		return nil, errors.New("this is not standard Lua 5.1 bytecode")
	}
	w := widener{in: body, out: append(make([]byte, 0, len(chunk)*5/4), wideHeader...)}
	w.function(0)
	if w.damaged {
		return nil, errDamaged
	}
	return w.out, nil
}

// widener walks the layout that ldump.c writes.
type widener struct {
	in, out []byte
	damaged bool
}

func (w *widener) copy(n int) []byte {
	if w.damaged = w.damaged || n > len(w.in); w.damaged {
		return nil
	}
	taken := w.in[:n]
	w.in, w.out = w.in[n:], append(w.out, taken...)
	return taken
}

func (w *widener) count() int {
	if taken := w.copy(4); taken != nil {
		return int(binary.LittleEndian.Uint32(taken))
	}
	return 0
}

func (w *widener) each(item func()) {
	for n := w.count(); n > 0 && !w.damaged; n-- {
		item()
	}
}

func (w *widener) text() {
	length := w.count()
	w.out = append(w.out, 0, 0, 0, 0)
	w.copy(length)
}

func (w *widener) constant() {
	switch kind := w.copy(1); {
	case kind == nil, Type(kind[0]) == Nil:
	case Type(kind[0]) == Boolean:
		w.copy(1)
	case Type(kind[0]) == Number:
		w.copy(8)
	case Type(kind[0]) == String:
		w.text()
	default:
		w.damaged = true
	}
}

func (w *widener) function(depth int) {
	const maxDepth = 200 // Lua's own limit
	w.damaged = w.damaged || depth > maxDepth
	w.text()              // source name
	w.copy(12)            // line numbers and counts
	w.copy(4 * w.count()) // instructions
	w.each(w.constant)
	w.each(func() { w.function(depth + 1) })
	w.copy(4 * w.count())                  // line of each instruction
	w.each(func() { w.text(); w.copy(8) }) // locals
	w.each(w.text)                         // upvalues
}
