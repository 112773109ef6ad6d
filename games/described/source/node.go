// Package source reads a description's YAML or JSON into a tree that remembers
// where everything was written, and words the problems found in it.
package source

import (
	"slices"
	"strconv"
)

// Pos is a place in a file. Lines and columns count from 1.
type Pos struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (p Pos) String() string { return p.File + ":" + strconv.Itoa(p.Line) }

// Kind is the form of a node.
type Kind uint8

// The forms.
const (
	Empty Kind = iota
	Text
	Number
	Bool
	List
	Map
)

// Node is one value of a description. Aliases share their nodes.
type Node struct {
	Pos
	Kind Kind
	// Text is a scalar as written. Number is its value, or 1 for true.
	Text   string
	Number float64
	// Items holds a list's items or a map's values, and Keys a map's keys, in written order.
	Items, Keys []*Node
}

// Word gives a text node that stands at a place.
func Word(at Pos, text string) *Node { return &Node{Pos: at, Kind: Text, Text: text} }

// Scalar reports whether n is text, a number or a boolean.
func (n *Node) Scalar() bool { return n.Kind == Text || n.Kind == Number || n.Kind == Bool }

// Get gives a map's value for a key, or nil.
func (n *Node) Get(key string) *Node {
	if at := slices.IndexFunc(n.Keys, func(k *Node) bool { return k.Text == key }); at >= 0 {
		return n.Items[at]
	}
	return nil
}

// Each gives a list's items. Any other node is a list of itself, unless it is empty.
func (n *Node) Each() []*Node {
	switch n.Kind {
	case List:
		return n.Items
	case Empty:
		return nil
	}
	return []*Node{n}
}

// Describe names the node for a message.
func (n *Node) Describe() string {
	switch n.Kind {
	case Empty:
		return "nothing"
	case List:
		return "a list"
	case Map:
		return "a mapping"
	case Text:
		return Quote(n.Text)
	}
	return n.Text
}

// Quote quotes the start of some text.
func Quote(text string) string {
	const most = 60
	if letters := []rune(text[:min(len(text), 4*most+4)]); len(letters) > most {
		text = string(letters[:most]) + "…"
	}
	return strconv.Quote(text)
}
