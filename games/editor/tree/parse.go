package tree

import (
	"cmp"
	"errors"
	"io"
	"path"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"upright/games/described/source"
)

const byteOrderMark = "\ufeff"

// File is one file, read.
type File struct {
	Name, Text string
	Root       *Node
	// newline is how its lines end.
	newline string
}

// style is how a value is written.
type style uint8

const (
	// The zero style is a scalar on its line. bracketed is a list or mapping in brackets, and pair a mapping of one key in such a list, with none of its own.
	bracketed style = iota + 1
	pair
	indented
	// literal is text on the lines after a | or a >.
	literal
)

// layout is where a value lies in its file, in bytes.
type layout struct {
	// Line and Column are as the engine gives them in a problem.
	Line, Column int
	// entry is its key or dash, and gap is after the colon or dash and any anchor. Within brackets, an item's entry is its own start.
	entry, gap, start, end int
	style                  style
	anchored, colonless    bool
	// alias is the value that it repeats. entries is a mapping's values as they are written, if one is a <<.
	alias   *Node
	entries []*Node
}

// Parse reads a file. Its error is source.Problems.
func Parse(name, text string) (*File, error) {
	f := &File{Name: name, Text: text, newline: "\n"}
	if first, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(first, "\r") {
		f.newline = "\r\n"
	}
	body := strings.TrimPrefix(text, byteOrderMark)
	r := reader{File: f, offset: len(text) - len(body), line: 1, column: 1, anchors: map[*yaml.Node]anchor{}}
	if problems := admit(name, body); problems != nil {
		return nil, problems
	}
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(body))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		f.Root = &Node{File: f, layout: layout{Line: 1, Column: 1, gap: len(text), start: len(text), end: len(text)}}
		return f, nil
	}
	if err == nil && errors.Is(decoder.Decode(&yaml.Node{}), io.EOF) {
		if f.Root = r.read(document.Content[0], nil, len(text), 1); !r.refused {
			return f, nil
		}
	}
	_, problems := source.Parse(name, []byte(body)) // for its wording
	if problems == nil {
		problems = source.Problems{{Pos: source.Pos{File: name, Line: r.line, Column: 1}, Message: "the editor cannot follow this line", Remedy: "write it as key: value"}}
	}
	return nil, problems
}

// maxMarks bounds the signs that begin a value in one file. Each can take most of a kilobyte, for a moment.
const maxMarks = 1_500_000

// admit refuses a file that would take too much memory. Lines of CSV are only text, if the engine agrees that they are.
func admit(name, text string) (problems source.Problems) {
	marks, commas := 0, 0
	for line := range strings.Lines(text) {
		if !strings.ContainsAny(line, ":[{") && !strings.Contains(line, "- ") {
			commas += strings.Count(line, ",") + strings.Count(line, "?")
			continue
		}
		for _, mark := range ",:-?[{" {
			marks += strings.Count(line, string(mark))
		}
	}
	if marks > maxMarks {
		return source.Problems{{Pos: source.Pos{File: name, Line: 1, Column: 1}, Message: "the file is past the editor's limit of 1,500,000 values and keys", Remedy: "move its tracks into CSV"}}
	}
	if marks+commas > maxMarks || len(text) > source.MaxBytes {
		if root, found := source.Parse(name, []byte(text)); root == nil {
			return found
		}
	}
	return nil
}

// Value reads one value from YAML.
func Value(text string) (*Node, error) {
	f, err := Parse("the value", text)
	if err != nil {
		return nil, err
	}
	return f.Root, nil
}

type anchor struct {
	node *Node
	size int
}

// reader goes through a file once, from start to end.
type reader struct {
	*File
	offset, line, column int
	anchors              map[*yaml.Node]anchor
	spare                []Node
	size, aliased        int
	refused              bool
}

// seek gives the offset of a place as the YAML library counts it.
func (r *reader) seek(line, column int) int {
	for r.offset < len(r.Text) && (r.line < line || r.line == line && r.column < column) {
		char, size := rune(r.Text[r.offset]), 1
		if char >= utf8.RuneSelf {
			char, size = utf8.DecodeRuneInString(r.Text[r.offset:])
		}
		r.offset, r.column = r.offset+size, r.column+1
		if char == '\n' || char == '\r' && r.at(r.offset) != '\n' || char == '\u0085' || char == '\u2028' || char == '\u2029' {
			r.line, r.column = r.line+1, 1
		}
	}
	return r.offset
}

func (f *File) at(offset int) byte {
	if offset < len(f.Text) {
		return f.Text[offset]
	}
	return '\n'
}

// skip passes over space, comments and any of some signs.
func (f *File) skip(offset int, signs string) int {
	for ; offset < len(f.Text); offset++ {
		if char := f.Text[offset]; char == '#' {
			offset = f.lineEnd(offset)
		} else if char > ' ' && strings.IndexByte(signs, char) < 0 {
			break
		}
	}
	return min(offset, len(f.Text))
}

func (f *File) lineEnd(offset int) int {
	if length := strings.IndexAny(f.Text[offset:], "\r\n"); length >= 0 {
		return offset + length
	}
	return len(f.Text)
}

func (f *File) lineStart(offset int) int {
	start := strings.LastIndexAny(f.Text[:offset], "\r\n") + 1
	if start == 0 && strings.HasPrefix(f.Text, byteOrderMark) {
		return min(offset, len(byteOrderMark))
	}
	return start
}

// read takes the value that follows gap, which is just after its colon or dash.
func (r *reader) read(y *yaml.Node, parent *Node, gap, depth int) *Node {
	if len(r.spare) == 0 {
		r.spare = make([]Node, min(16+r.size, 1024))
	}
	n := &r.spare[0]
	r.spare, r.size = r.spare[1:], r.size+1
	n.File, n.Parent, n.layout = r.File, parent, layout{Line: y.Line, Column: y.Column, entry: gap, gap: gap, start: gap, end: gap}
	if r.refused = r.refused || depth > source.MaxDepth; r.refused {
		return n
	}
	tagged := y.Style&yaml.TaggedStyle != 0
	if y.Kind == yaml.ScalarNode && y.Value == "" && y.Style == 0 && y.Anchor == "" {
		return n
	}
	n.start = r.seek(y.Line, y.Column)
	n.entry, n.gap = n.start, min(gap, n.start)
	for _, marked := range [...]bool{y.Anchor != "", tagged} {
		if marked {
			for n.gap = n.start; r.at(n.gap) > ' ' && strings.IndexByte(",[]{}", r.at(n.gap)) < 0; {
				n.gap++
			}
			n.anchored, n.start = true, r.skip(n.gap, "")
		}
	}
	before := r.size
	switch y.Kind {
	case yaml.AliasNode:
		a, finished := r.anchors[y.Alias]
		r.size, r.aliased, n.end = r.size+a.size, r.aliased+a.size, n.start+1+len(y.Value)
		if r.refused = !finished || r.aliased > source.MaxAliased; finished {
			n.Kind, n.Text, n.Number, n.Items, n.Keys, n.alias = a.node.Kind, a.node.Text, a.node.Number, a.node.Items, a.node.Keys, a.node
		}
	case yaml.ScalarNode:
		r.scalar(n, y)
	default:
		r.collection(n, y, depth)
	}
	if y.Anchor != "" {
		r.anchors[y] = anchor{n, 1 + r.size - before}
	}
	return n
}

func (r *reader) scalar(n *Node, y *yaml.Node) {
	n.Kind, n.Text, n.end = source.Text, y.Value, n.start
	switch y.Tag {
	case "!!null":
		n.Kind, n.Text = source.Empty, ""
	case "!!bool":
		n.Kind, n.Number = source.Bool, Bool(strings.EqualFold(y.Value, "true")).Number
	case "!!int", "!!float":
		if number, ok := source.ParseNumber(y.Value); ok {
			n.Kind, n.Number = source.Number, number
		}
	}
	switch {
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		n.end = r.quoteEnd(n.start)
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		n.style, n.end = literal, r.lineEnd(r.match(r.lineEnd(n.start), y.Value))
	case y.Value == "":
		n.start, n.end = n.gap, n.gap
	default:
		n.end = r.match(n.start, y.Value)
	}
}

// match gives the end of text that has no escapes, however its lines were folded and indented.
func (f *File) match(offset int, value string) int {
	for i := range len(value) {
		if value[i] > ' ' {
			for offset < len(f.Text) && f.Text[offset] != value[i] {
				offset++
			}
			offset++
		}
	}
	return min(offset, len(f.Text))
}

func (f *File) quoteEnd(start int) int {
	quote := f.at(start)
	for i := start + 1; i < len(f.Text); i++ {
		if char := f.Text[i]; quote == '"' && char == '\\' || quote == '\'' && char == quote && f.at(i+1) == quote {
			i++
		} else if char == quote {
			return i + 1
		}
	}
	return len(f.Text)
}

func (r *reader) collection(n *Node, y *yaml.Node, depth int) {
	n.style, n.end = indented, n.start
	if y.Style&yaml.FlowStyle != 0 {
		if n.style = pair; y.Kind == yaml.SequenceNode || r.at(n.start) == '{' {
			n.style, n.end = bracketed, n.start+1
		}
	}
	if y.Kind == yaml.MappingNode {
		r.mapping(n, y, depth)
	} else {
		n.Kind, n.Items = source.List, make([]*Node, len(y.Content))
		for i, item := range y.Content {
			if entry := r.skip(n.end, ","); n.style == indented {
				n.Items[i] = r.read(item, n, min(entry+1, len(r.Text)), depth+1)
				n.Items[i].entry = entry
			} else {
				n.Items[i] = r.read(item, n, entry, depth+1)
			}
			n.end = n.Items[i].end
		}
	}
	if n.style == bracketed {
		n.end = min(r.skip(n.end, ",")+1, len(r.Text))
	}
}

func (r *reader) mapping(n *Node, y *yaml.Node, depth int) {
	both, pairs := make([]*Node, len(y.Content)), len(y.Content)/2
	n.Kind, n.Keys, n.Items = source.Map, both[:0:pairs], both[pairs:pairs]
	var merged []*Node
	for entry := range slices.Chunk(y.Content, 2) {
		start := r.skip(n.end, ",")
		key := r.read(entry[0], n, start, depth+1)
		gap, colonless := r.skip(key.end, "")+1, false
		if r.at(gap-1) != ':' {
			gap, colonless = key.end, true
		}
		value := r.read(entry[1], n, gap, depth+1)
		value.entry, value.colonless, n.end = key.entry, colonless, value.end
		if r.refused = r.refused || !key.Scalar() || key.entry != start; entry[0].Tag == "!!merge" && n.entries == nil {
			n.entries = slices.Clone(n.Items)
		}
		if entry[0].Tag == "!!merge" || n.entries != nil {
			n.entries = append(n.entries, value)
		}
		if entry[0].Tag == "!!merge" {
			merged = append(merged, value.Each()...)
		} else {
			n.Keys, n.Items = append(n.Keys, key), append(n.Items, value)
		}
	}
	for _, from := range merged {
		for i, key := range from.Keys {
			if n.Index(key.Text) < 0 {
				n.Keys, n.Items = append(n.Keys, key), append(n.Items, from.Items[i])
			}
		}
	}
}

// Own gives the node that holds what an alias repeats, or else n.
func (n *Node) Own() *Node { return cmp.Or(n.alias, n) }

// Entries gives a list's items or a mapping's values as they are written, with any <<.
func (n *Node) Entries() []*Node {
	if n.entries != nil {
		return n.entries
	}
	return n.Items
}

// Place gives where a value is among its parent's Entries.
func (n *Node) Place() int {
	entries := n.Parent.Entries()
	return sort.Search(len(entries), func(i int) bool { return entries[i].entry >= n.entry })
}

// Key gives the key of a mapping's value, or nil.
func (n *Node) Key() *Node {
	if at := slices.Index(n.Parent.Items, n); at >= 0 && n.Parent.Kind == source.Map {
		return n.Parent.Keys[at]
	}
	return nil
}

// Source gives the bytes that a value is written with.
func (n *Node) Source() string { return n.File.Text[n.start:n.end] }

// Walk visits a value and all that is written within it, keys too.
func (n *Node) Walk(visit func(*Node)) {
	if visit(n); n.alias == nil {
		for _, key := range n.Keys {
			if key.Parent == n {
				visit(key)
			}
		}
		for _, entry := range n.Entries() {
			entry.Walk(visit)
		}
	}
}

func (f *File) isJSON() bool { return strings.EqualFold(path.Ext(f.Name), ".json") }
