package lua

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// The header of Lua 5.1 bytecode, little-endian, with doubles. Its ninth byte
// is the size of a string's length: 4 in Singe games, and 8 in this Lua.
var (
	narrowHeader = []byte("\x1bLua\x51\x00\x01\x04\x04\x04\x08\x00")
	wideHeader   = []byte("\x1bLua\x51\x00\x01\x04\x08\x04\x08\x00")
)

var errDamaged = errors.New("the bytecode is cut short or damaged")

// Adapt rewrites Lua 5.1 bytecode, made on 32 or 64 bits, for this Lua, and mends its loops.
func Adapt(chunk []byte) ([]byte, error) {
	wide := bytes.HasPrefix(chunk, wideHeader)
	if !wide && !bytes.HasPrefix(chunk, narrowHeader) {
		return nil, errors.New("this is not standard Lua 5.1 bytecode")
	}
	w := adapter{wide: wide, in: chunk[len(wideHeader):], out: append(make([]byte, 0, len(chunk)*5/4), wideHeader...)}
	w.function(0)
	if w.damaged {
		return nil, errDamaged
	}
	return w.out, nil
}

// adapter walks the layout that ldump.c writes.
type adapter struct {
	in, out       []byte
	wide, damaged bool
}

func (w *adapter) take(n int) (taken []byte) {
	if w.damaged = w.damaged || n > len(w.in); !w.damaged {
		taken, w.in = w.in[:n], w.in[n:]
	}
	return taken
}

func (w *adapter) copy(n int) []byte {
	taken := w.take(n)
	w.out = append(w.out, taken...)
	return taken
}

func (w *adapter) takeCount() int {
	if taken := w.take(4); taken != nil {
		return int(binary.LittleEndian.Uint32(taken))
	}
	return 0
}

func (w *adapter) putCount(n int) { w.out = binary.LittleEndian.AppendUint32(w.out, uint32(n)) }

func (w *adapter) putWords(words []byte) {
	w.putCount(len(words) / 4)
	w.out = append(w.out, words...)
}

func (w *adapter) repeat(n int, item func()) {
	for ; n > 0 && !w.damaged; n-- {
		item()
	}
}

func (w *adapter) each(item func()) {
	n := w.takeCount()
	w.putCount(n)
	w.repeat(n, item)
}

func (w *adapter) text() {
	length := w.takeCount()
	if w.wide && w.takeCount() != 0 {
		w.damaged = true
	}
	w.out = binary.LittleEndian.AppendUint64(w.out, uint64(length))
	w.copy(length)
}

func (w *adapter) constant() {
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

func (w *adapter) function(depth int) {
	const maxDepth = 200 // Lua's own limit
	w.damaged = w.damaged || depth > maxDepth
	w.text()   // source name
	w.copy(12) // line numbers and counts
	code, constants := w.take(4*w.takeCount()), w.takeCount()
	mended, origins := mendLoops(code, constants)
	w.putWords(mended)
	w.putCount(constants + 1)
	w.repeat(constants, w.constant)
	w.out = append(w.out, byte(Number), 0, 0, 0, 0, 0, 0, 0, 0)
	w.each(func() { w.function(depth + 1) })

	lines := slices.Clip(w.take(4 * w.takeCount()))
	if len(lines) == len(code) { // or they were stripped
		for _, at := range origins {
			lines = append(lines, lines[4*at:][:4]...)
		}
	}
	w.putWords(lines)
	w.each(func() { w.text(); w.copy(8) }) // locals
	w.each(w.text)                         // upvalues
}
