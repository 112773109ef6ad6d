package tree

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"upright/games/described/source"
)

// Splice replaces some of a file's bytes.
type Splice struct {
	From, To int
	Text     string
}

// Apply gives the text that some splices make.
func (f *File) Apply(splices []Splice) (string, error) {
	slices.SortStableFunc(splices, func(a, b Splice) int { return cmp.Compare(a.From, b.From) })
	var text strings.Builder
	text.Grow(len(f.Text) + len(f.Text)/64)
	done := 0
	for _, s := range splices {
		if s.From < done {
			return "", errors.New("two of these changes are to the same place")
		}
		text.WriteString(f.Text[done:s.From])
		text.WriteString(s.Text)
		done = s.To
	}
	text.WriteString(f.Text[done:])
	return text.String(), nil
}

func (n *Node) inBrackets() bool {
	return n.File.isJSON() || n.Parent != nil && n.Parent.style != indented
}

func (n *Node) isKey() bool { return n.Parent != nil && slices.Contains(n.Parent.Keys, n) }

// column is that of the value's key or dash.
func (n *Node) column() int {
	if n.Parent == nil {
		return -2
	}
	return n.entry - n.File.lineStart(n.entry)
}

func (n *Node) beginsLine() bool {
	before := strings.TrimRight(n.File.Text[:n.entry], " \t")
	return before == "" || before == byteOrderMark || strings.HasSuffix(before, "\n")
}

// printerAt allows lines of text unless a comment that follows would be taken for one more.
func (f *File) printerAt(end, column int) printer {
	next := len(f.Text) - len(strings.TrimLeft(f.Text[end:], " \t\r\n"))
	if next == len(f.Text) {
		return printer{literal: strings.HasSuffix(f.Text, "\n") && !strings.Contains(f.Text[end:], " ")}
	}
	return printer{literal: next-f.lineStart(next) <= column+1 && !strings.Contains(f.Text[end:f.lineStart(next)], " ")}
}

func (f *File) lines(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return f.newline + strings.Join(lines, f.newline)
}

// Rewrite replaces the very bytes of a scalar.
func (n *Node) Rewrite(text string) Splice { return Splice{n.start, n.end, text} }

// Replace gives a value or a key another value. Any anchor on it stays.
func (n *Node) Replace(with *Node) Splice { return n.replace(with, false) }

// replace gives a tall list or mapping a line for each entry.
func (n *Node) replace(with *Node, tall bool) Splice {
	f, lead := n.File, ""
	if n.colonless {
		lead = ":"
	}
	if n.inBrackets() || n.isKey() {
		if n.start == n.end {
			lead += " "
		}
		return Splice{n.start, n.end, lead + printer{json: f.isJSON()}.flow(with)}
	}
	rest, lines := f.printerAt(f.lineEnd(n.end), n.column()).after(with, n.column(), n.Parent != nil && n.Parent.Kind == source.List && !n.anchored && n.comments() == "", tall)
	if lines == nil && n.style < indented && n.start < n.end && !tall {
		return Splice{n.start, n.end, rest[1:]}
	}
	return n.relay(rest, lines)
}

// comments gives those that lie between a value and its key, and on its last line.
func (n *Node) comments() string {
	f := n.File
	between, last := f.Text[n.gap:n.start], f.Text[n.end:f.lineEnd(n.end)]
	if n.style == literal {
		_, header, _ := strings.Cut(f.Text[n.start:f.lineEnd(n.start)], " ")
		last = " " + header
	}
	return strings.TrimRight(between, " \t\r\n") + strings.TrimRight(last, " \t")
}

// relay writes a value outside brackets afresh, with its comments after its first line.
func (n *Node) relay(rest string, lines []string) Splice {
	f := n.File
	if n.Parent == nil {
		return Splice{n.start, n.end, strings.TrimLeft(rest+f.lines(lines), " \r\n")}
	}
	comments := n.comments()
	if first, others, many := strings.Cut(comments, f.newline); many && rest == " |" {
		comments, lines = first, append(lines, strings.Repeat(" ", n.column())+strings.Join(strings.Fields(others), " "))
	}
	return Splice{n.gap, f.lineEnd(n.end), rest + comments + f.lines(lines)}
}

// Insert puts entries into a list or mapping, before the one at some place among its Entries.
// They come as a list or mapping of the same kind.
func (n *Node) Insert(at int, more *Node) []Splice {
	f, entries := n.File, n.Entries()
	switch {
	case len(entries) == 0 && strings.Contains(n.Source(), "#"):
		text := printer{json: f.isJSON()}.flow(more)
		return []Splice{{n.start + 1, n.start + 1, text[1 : len(text)-1]}}
	case len(entries) == 0:
		return []Splice{n.replace(more, !more.flat() && (more.Kind == source.List || n.Parent != nil && n.Parent.Parent == nil))}
	case n.style == indented:
		column, offset := entries[0].column(), entries[0].entry
		if at > 0 {
			offset = f.lineEnd(entries[at-1].end)
		}
		p := printer{literal: true}
		if at > 0 {
			p = f.printerAt(offset, column)
		}
		_, lines := p.after(more, column-2, false, true)
		if n.Parent == nil && !more.Items[0].flat() && at > 0 {
			lines = slices.Insert(lines, 0, "")
		}
		if at == 0 {
			return []Splice{{offset, offset, strings.Join(lines, f.newline)[column:] + f.newline + strings.Repeat(" ", column)}}
		}
		return []Splice{{offset, offset, f.lines(lines)}}
	}
	text, comma := printer{json: f.isJSON()}.flow(more), ", "
	if first := entries[0]; first.beginsLine() {
		comma = "," + f.newline + f.Text[f.lineStart(first.entry):first.entry]
	}
	added := Splice{entries[0].entry, entries[0].entry, text[1:len(text)-1] + comma}
	if at > 0 {
		before := entries[at-1]
		if added = (Splice{before.end, before.end, comma + text[1:len(text)-1]}); before.start == before.end {
			added.Text = " " + added.Text // or the colon would be part of the key
		}
	}
	if n.style == pair {
		return []Splice{{n.start, n.start, "{"}, added, {n.end, n.end, "}"}}
	}
	return []Splice{added}
}

// Remove takes entries out of a list or mapping, by their places among its Entries.
func (n *Node) Remove(places ...int) (splices []Splice) {
	f, entries := n.File, n.Entries()
	places = slices.Compact(slices.Sorted(slices.Values(places)))
	if len(places) == len(entries) {
		return []Splice{n.Replace(&Node{Kind: n.Kind})}
	}
	for len(places) > 0 {
		run := 1
		for run < len(places) && places[run] == places[0]+run {
			run++
		}
		first, last, next := entries[places[0]], entries[places[run-1]], places[run-1]+1
		switch {
		case n.style == indented && places[0] > 0:
			before := strings.TrimSuffix(strings.TrimSuffix(f.Text[:f.lineStart(first.entry)], "\n"), "\r")
			splices = append(splices, Splice{From: len(before), To: f.lineEnd(last.end)})
		case n.style == indented:
			rest := strings.TrimLeft(f.Text[f.lineEnd(last.end):], " \t\r\n")
			splices = append(splices, Splice{From: first.entry, To: len(f.Text) - len(rest)})
		case next < len(entries):
			splices = append(splices, Splice{From: first.entry, To: entries[next].entry})
		default:
			before := entries[places[0]-1]
			if splices = append(splices, Splice{From: before.end, To: last.end}); before.start == before.end {
				splices[len(splices)-1].Text = " "
			}
		}
		places = places[run:]
	}
	return splices
}

// Move takes an entry to another place among the Entries. The comment on its last line goes with it.
func (n *Node) Move(from, to int) (splices []Splice) {
	f := n.File
	moved := n.Entries()[min(from, to) : max(from, to)+1]
	turn := 1
	if to < from {
		turn = len(moved) - 1
	}
	end := func(entry *Node) int {
		if n.style == indented {
			return f.lineEnd(entry.end)
		}
		return entry.end
	}
	for i, entry := range moved {
		other := moved[(i+turn)%len(moved)]
		if splices = append(splices, Splice{entry.entry, end(entry), f.Text[other.entry:end(other)]}); n.style != indented && other.start == other.end {
			splices[i].Text += " "
		}
	}
	return splices
}

// Wrap makes a value the only item of a list, or with a key the only value of a mapping.
func (n *Node) Wrap(key string) []Splice {
	f, p := n.File, printer{json: n.File.isJSON()}
	opening, closing, head := "[", "]", "-"
	if key != "" {
		opening, closing, head = "{"+p.text(key)+": ", "}", p.text(key)+":"
	}
	switch {
	case n.style == pair:
		return []Splice{{n.start, n.start, opening + "{"}, {n.end, n.end, "}" + closing}}
	case n.inBrackets() || n.style == bracketed || n.alias != nil:
		return []Splice{{n.start, n.start, opening}, {n.end, n.end, closing}}
	case n.style != indented:
		return []Splice{n.Replace(wrapped(key, n))}
	}
	own := n.Entries()[0].column()
	column := max(own, n.column()+2)
	lead, indent := strings.Repeat(" ", column-own), f.newline+strings.Repeat(" ", column+2-own)
	if head += " "; key != "" {
		head = head[:len(head)-1] + indent + strings.Repeat(" ", own)
	}
	lines := strings.Split(n.Source(), f.newline)
	for i, line := range lines[1:] {
		if lines[i+1] = indent + line; line == "" {
			lines[i+1] = f.newline
		}
	}
	return []Splice{{n.start, n.end, lead + head + strings.Join(lines, "")}}
}

func wrapped(key string, n *Node) *Node {
	if key == "" {
		return List(n)
	}
	return Map().With(key, n)
}

// Cramped gives the brackets around n that should be unfolded before a value is put there, or nil.
// Those are on one line, which the value would make too long.
func (n *Node) Cramped(value *Node) *Node {
	for n.inBrackets() && n.Parent != nil {
		n = n.Parent
	}
	if n.style != bracketed || n.Parent == nil || n.File.isJSON() || len(n.Items) == 0 || len(value.Items) == 0 && !value.hasLines() || strings.Contains(n.Source(), "\n") {
		return nil
	}
	if value.hasLines() || n.end-n.File.lineStart(n.end)+len(value.String()) > widest {
		return n
	}
	return nil
}

// Unfold gives each entry within brackets a line of its own.
func (n *Node) Unfold() Splice {
	var lines []string
	indent := strings.Repeat(" ", n.column()+2)
	for _, entry := range n.Entries() {
		text := n.File.Text[entry.entry:entry.end]
		switch {
		case n.Kind == source.List && entry.style != pair:
			text = "- " + text
		case n.Kind == source.List:
			text = "- " + entry.Entries()[0].spaced()
		default:
			text = entry.spaced()
		}
		lines = append(lines, indent+text)
	}
	if n.Parent.Kind == source.List && !n.anchored && n.comments() == "" {
		return n.relay(lines[0][n.column()+1:], lines[1:])
	}
	return n.relay("", lines)
}

// spaced gives a mapping's entry with the colon and space that it needs outside brackets.
func (n *Node) spaced() string {
	text := n.File.Text
	switch {
	case n.colonless:
		return text[n.entry:n.end] + ":"
	case n.gap == n.start && n.start < n.end:
		return text[n.entry:n.gap] + " " + n.Source()
	}
	return text[n.entry:n.end]
}
