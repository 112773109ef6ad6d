// Package tree reads YAML or JSON into nodes that know their bytes, and works
// out the least change to those bytes that makes an edit. All else in the file,
// comments and layout included, stays as it was.
package tree

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"

	"upright/games/described/source"
)

// Node is a value. One that was read from a file never changes.
type Node struct {
	Kind source.Kind
	// Text is a scalar as written. Number is its value, or 1 for true.
	Text   string
	Number float64
	// Items holds a list's items or a mapping's values, and Keys a mapping's keys.
	// Those that << brings in come last, and have another Parent.
	Items, Keys []*Node

	// File and Parent are nil for a value that was made, and not read.
	File   *File
	Parent *Node
	// Parts holds the nodes, of several files, that Join made this one from.
	Parts []*Node

	layout
}

// Text gives a text node.
func Text(text string) *Node { return &Node{Kind: source.Text, Text: text} }

// Number gives a number, to the thousandth.
func Number[N int | float64](n N) *Node {
	value := math.Round(float64(n)*1000) / 1000
	if value == 0 {
		value = 0 // and not -0
	}
	return &Node{Kind: source.Number, Text: strconv.FormatFloat(value, 'f', -1, 64), Number: value}
}

// Bool gives true or false.
func Bool(truth bool) *Node {
	if truth {
		return &Node{Kind: source.Bool, Text: "true", Number: 1}
	}
	return &Node{Kind: source.Bool, Text: "false"}
}

// List gives a list.
func List(items ...*Node) *Node { return &Node{Kind: source.List, Items: items} }

// Numbers gives a list of numbers.
func Numbers[N int | float64](numbers ...N) *Node {
	list := List()
	for _, n := range numbers {
		list.Items = append(list.Items, Number(n))
	}
	return list
}

// Map gives an empty mapping.
func Map() *Node { return &Node{Kind: source.Map} }

// With gives a copy of a mapping in which a key has a value, or with nil has none.
func (n *Node) With(key string, value *Node) *Node {
	m := &Node{Kind: source.Map, Keys: slices.Clone(n.Keys), Items: slices.Clone(n.Items)}
	switch at := n.Index(key); {
	case at >= 0 && value == nil:
		m.Keys, m.Items = slices.Delete(m.Keys, at, at+1), slices.Delete(m.Items, at, at+1)
	case at >= 0:
		m.Items[at] = value
	case value != nil:
		m.Keys, m.Items = append(m.Keys, Text(key)), append(m.Items, value)
	}
	return m
}

// Guess reads what a person has typed for one scalar.
func Guess(typed string) *Node {
	if number, ok := source.ParseNumber(typed); ok && plainNumber.MatchString(typed) {
		return &Node{Kind: source.Number, Text: typed, Number: number}
	}
	if typed == "true" || typed == "false" {
		return Bool(typed == "true")
	}
	return Text(typed)
}

// Scalar reports whether n is text, a number or a boolean.
func (n *Node) Scalar() bool {
	return n != nil && (n.Kind == source.Text || n.Kind == source.Number || n.Kind == source.Bool)
}

// Blank reports whether n is nil or holds nothing.
func (n *Node) Blank() bool { return n == nil || n.Kind == source.Empty }

// Index gives the place of a mapping's key, or -1.
func (n *Node) Index(key string) int {
	return slices.IndexFunc(n.Keys, func(k *Node) bool { return k.Text == key })
}

// Get gives a mapping's value for a key. It is nil if there is none, or if n is.
func (n *Node) Get(key string) *Node {
	if n != nil {
		if at := n.Index(key); at >= 0 {
			return n.Items[at]
		}
	}
	return nil
}

// Each gives a list's items. Any other node is a list of itself, unless it is blank.
func (n *Node) Each() []*Node {
	if n.Blank() {
		return nil
	} else if n.Kind == source.List {
		return n.Items
	}
	return []*Node{n}
}

// Equal reports whether two nodes hold the same, however they are written.
func (n *Node) Equal(other *Node) bool {
	switch {
	case n.Blank() || other.Blank():
		return n.Blank() == other.Blank()
	case n.Kind != other.Kind || n.Number != other.Number || n.Kind == source.Text && n.Text != other.Text:
		return false
	}
	return slices.EqualFunc(n.Keys, other.Keys, func(a, b *Node) bool { return a.Text == b.Text }) && slices.EqualFunc(n.Items, other.Items, (*Node).Equal)
}

// Join gives one view of two files' values, as the engine joins them: mappings key by key, and lists end to end.
func Join(first, second *Node) *Node {
	if first.Kind != second.Kind || first.Scalar() || first.Blank() {
		return first
	}
	both := &Node{Kind: first.Kind, Keys: slices.Clone(first.Keys), Items: slices.Clone(first.Items), Parts: append(first.Written(), second)}
	if both.Kind == source.List {
		both.Items = append(both.Items, second.Items...)
	}
	index := make(map[string]int, len(first.Keys))
	for i, key := range first.Keys {
		index[key.Text] = i
	}
	for i, key := range second.Keys {
		if at, found := index[key.Text]; found {
			both.Items[at] = Join(both.Items[at], second.Items[i])
		} else {
			both.Keys, both.Items = append(both.Keys, key), append(both.Items, second.Items[i])
		}
	}
	return both
}

// Written gives the nodes in files that n stands for.
func (n *Node) Written() []*Node {
	if n.Parts != nil {
		return slices.Clip(n.Parts)
	}
	return []*Node{n}
}

// String gives the value as one line of YAML.
func (n *Node) String() string { return printer{}.flow(n) }

// MarshalJSON keeps the order of keys.
func (n *Node) MarshalJSON() ([]byte, error) { return []byte(printer{json: true}.flow(n)), nil }

// UnmarshalJSON keeps the order of keys.
func (n *Node) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return n.decode(decoder, 1)
}

func (n *Node) decode(decoder *json.Decoder, depth int) error {
	token, err := decoder.Token()
	switch token := token.(type) {
	case string:
		*n = *Text(token)
	case bool:
		*n = *Bool(token)
	case json.Number:
		*n = *Guess(token.String())
	case json.Delim:
		if *n = *List(); token == '{' {
			*n = *Map()
		}
		if depth > source.MaxDepth {
			return errors.New("values nest past the limit of " + strconv.Itoa(source.MaxDepth) + " levels")
		}
		for decoder.More() {
			item := &Node{}
			if err := item.decode(decoder, depth+1); err != nil {
				return err
			}
			if n.Kind == source.Map && len(n.Keys) == len(n.Items) {
				n.Keys = append(n.Keys, item)
			} else {
				n.Items = append(n.Items, item)
			}
		}
		_, err = decoder.Token()
	}
	return err
}
