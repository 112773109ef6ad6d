// Package devicetree makes the overlay that turns one flattened device tree into another.
package devicetree

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
)

// The format is in chapter 5 of the Devicetree Specification.
const (
	magic                                  = 0xd00dfeed
	beginNode, endNode, property, nop, end = 1, 2, 3, 4, 9
)

type header struct {
	Magic, Size, StructureAt, NamesAt, ReservedAt uint32
	Version, OldestVersion, BootCPU               uint32
	NamesSize, StructureSize                      uint32
}

// properties are a node's, by name.
type properties map[string][]byte

var errMalformed = errors.New("this is not a device tree")

// parse gives every node by its path.
func parse(blob []byte) (map[string]properties, error) {
	var h header
	if _, err := binary.Decode(blob, binary.BigEndian, &h); err != nil || h.Magic != magic || int(max(h.StructureAt, h.NamesAt)) > len(blob) {
		return nil, errMalformed
	}
	rest, names := blob[h.StructureAt:], blob[h.NamesAt:]
	take := func(n int) []byte {
		taken := rest[:min(n, len(rest))]
		rest = rest[min((n+3)&^3, len(rest)):]
		return taken
	}
	word := func() (value int) {
		for _, b := range take(4) {
			value = value<<8 | int(b)
		}
		return value
	}
	text := func(from []byte) string {
		name, _, _ := bytes.Cut(from, []byte{0})
		return string(name)
	}
	nodes := map[string]properties{}
	for at := "/"; ; {
		switch token := word(); {
		case token == beginNode:
			name := text(rest)
			take(len(name) + 1)
			at = path.Join(at, name)
			nodes[at] = properties{}
		case token == endNode:
			at = path.Dir(at)
		case token == property && nodes[at] != nil:
			size, nameAt := word(), word()
			nodes[at][text(names[min(nameAt, len(names)):])] = take(size)
		case token == end:
			return nodes, nil
		case token != nop:
			return nil, errMalformed
		}
	}
}

// Overlay gives what changes the properties of one tree to those of another
// with the same nodes. The root's own, which name the board, are left alone.
func Overlay(fromBlob, toBlob []byte) ([]byte, error) {
	from, badFrom := parse(fromBlob)
	to, badTo := parse(toBlob)
	if err := errors.Join(badFrom, badTo); err != nil {
		return nil, err
	}
	paths := slices.Sorted(maps.Keys(to))
	if !slices.Equal(paths, slices.Sorted(maps.Keys(from))) {
		return nil, errors.New("the two device trees have different nodes")
	}
	var w writer
	w.begin("")
	fragments := 0
	for _, at := range paths {
		changed := maps.Clone(to[at])
		for name, old := range from[at] {
			now, kept := changed[name]
			if kept && bytes.Equal(now, old) {
				delete(changed, name)
			} else if !kept {
				return nil, fmt.Errorf("an overlay cannot remove %s from %s", name, at)
			}
		}
		// Whatever applies an overlay renumbers these.
		if changed["phandle"] != nil {
			return nil, fmt.Errorf("the two device trees number %s differently", at)
		}
		if len(changed) == 0 || at == "/" {
			continue
		}
		w.begin(fmt.Sprint("fragment@", fragments))
		w.put(properties{"target-path": []byte(at + "\x00")})
		w.begin("__overlay__")
		w.put(changed)
		w.words(endNode, endNode)
		fragments++
	}
	w.words(endNode, end)
	return w.blob(), nil
}

type writer struct{ structure, names []byte }

func (w *writer) words(values ...int) {
	for _, value := range values {
		w.structure = binary.BigEndian.AppendUint32(w.structure, uint32(value))
	}
}

func (w *writer) padded(data []byte) {
	w.structure = append(append(w.structure, data...), make([]byte, -len(data)&3)...)
}

func (w *writer) begin(name string) {
	w.words(beginNode)
	w.padded([]byte(name + "\x00"))
}

func (w *writer) put(all properties) {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		w.words(property, len(all[name]), len(w.names))
		w.padded(all[name])
		w.names = append(w.names, name+"\x00"...)
	}
}

func (w *writer) blob() []byte {
	var nothingReserved [16]byte
	h := header{Magic: magic, Version: 17, OldestVersion: 16, NamesSize: uint32(len(w.names)), StructureSize: uint32(len(w.structure))}
	h.ReservedAt = uint32(binary.Size(h))
	h.StructureAt = h.ReservedAt + uint32(len(nothingReserved))
	h.NamesAt = h.StructureAt + h.StructureSize
	h.Size = h.NamesAt + h.NamesSize
	start, _ := binary.Append(nil, binary.BigEndian, h) // It has a fixed size.
	return slices.Concat(start, nothingReserved[:], w.structure, w.names)
}
