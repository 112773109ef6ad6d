package engine

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"upright/games/described/source"
)

// Rows is a parameter that takes a list of mappings, or the same as CSV with
// a heading line: in a file, or as a block of text. CSV loads far faster.
type Rows[T any] struct {
	Items []T
	// At is where each was written.
	At []source.Pos
}

// Shape implements Binder.
func (*Rows[T]) Shape() Shape { return Shape{Type: TypeRows, Item: new(ShapeOf[T]())} }

// Bind implements Binder.
func (r *Rows[T]) Bind(c *Compiler, n *Node) {
	switch {
	case n.Kind != source.Text:
		c.Bind(n, &r.Items)
		for _, item := range n.Each() {
			r.At = append(r.At, item.Pos)
		}
	case strings.Contains(n.Text, "\n"):
		r.read(c, n.Pos, []byte(n.Text))
	default:
		if name, data := c.ReadText(n); data != nil {
			r.read(c, source.Pos{File: name}, data)
		}
	}
}

// read takes CSV whose first line is the one after start.
func (r *Rows[T]) read(c *Compiler, start source.Pos, data []byte) {
	if p, found := source.CheckCSV(start, data); found {
		c.Problem(&Node{Pos: p.Pos}, p.Message, p.Remedy)
		return
	}
	reader := source.NewCSV(bytes.NewReader(data))
	reader.ReuseRecord = true
	place := func(line int) *Node {
		return &Node{Pos: source.Pos{File: start.File, Line: start.Line + line, Column: 1}}
	}
	lines, key := bytes.Count(data, []byte("\n")), c.key
	r.Items, r.At = make([]T, 0, min(lines, len(data)/4)), make([]source.Pos, 0, min(lines, len(data)/4))
	defer func() { c.key = key }()
	var columns []*field
	for cell := place(0); !c.full(); {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
			c.Problem(place(malformed.Line), malformed.Err.Error(), "put quotes around the whole cell, and double any within it")
			return
		}
		line, _ := reader.FieldPos(0)
		switch cell.Line = start.Line + line; {
		case strings.TrimSpace(strings.Join(record[:1], "")) == "" && strings.TrimSpace(strings.Join(record, "")) == "":
		case columns == nil:
			if columns = c.columns(cell, record, planOf(reflect.TypeFor[T]())); columns == nil {
				return
			}
		case len(record) > len(columns):
			c.Problem(cell, fmt.Sprintf("this row has %d cells under %d headings", len(record), len(columns)), "put quotes around text that holds a comma")
		default:
			r.Items, r.At = slices.Grow(r.Items, 1)[:len(r.Items)+1], append(r.At, cell.Pos)
			c.bindRow(cell, record, columns, reflect.ValueOf(&r.Items[len(r.Items)-1]).Elem())
		}
	}
}

func (c *Compiler) columns(at *Node, headings []string, p *plan) (columns []*field) {
	var names []string
	for _, f := range p.fields {
		names = append(names, f.Name)
	}
	for _, heading := range headings {
		heading = strings.TrimSpace(heading)
		found := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, heading) })
		switch {
		case found >= 0:
			columns = append(columns, &p.fields[found])
		case heading == "": // a spreadsheet saves any column that was ever used
			columns = append(columns, nil)
		case strings.ContainsAny(heading, ";\t\r") || strings.HasPrefix(heading, "sep="):
			c.Problem(at, "this table has semicolons, tabs or old Macintosh line ends", source.SaveAsCSV)
			return nil
		default:
			c.Problem(at, "there is no column called "+source.Quote(heading), source.Suggest(heading, names, "begin with a line of headings, with commas between them"))
			return nil
		}
	}
	for i := range p.fields {
		if f := &p.fields[i]; !slices.Contains(columns, f) && (f.Required || f.fallback != nil) {
			columns = append(columns, f)
		}
	}
	return columns
}

// bindRow reuses one node for the plain cells, of which there may be a million.
func (c *Compiler) bindRow(cell *Node, record []string, columns []*field, row reflect.Value) {
	for i, f := range columns {
		text := ""
		if i < len(record) {
			text = strings.TrimSpace(record[i])
		}
		if f == nil {
			if text != "" {
				c.Problem(cell, source.Quote(text)+" has no heading above it", "give its column one, or empty it")
			}
			continue
		}
		switch v := row.FieldByIndex(f.index); {
		case text == "" && f.fallback != nil:
			c.bind(f.fallback, v, f)
		case text == "" && f.Required:
			c.Problem(cell, "this row has no "+f.Name, "fill that column in")
		case text == "":
		case v.Kind() == reflect.Float64:
			c.key = f.Name
			c.bindNumber(fillCell(cell, text), v, f)
		case v.Kind() == reflect.Slice:
			list := &Node{Pos: cell.Pos, Kind: source.List}
			for item := range strings.FieldsSeq(text) {
				list.Items = append(list.Items, fillCell(&Node{Pos: cell.Pos}, item))
			}
			c.key = f.Name
			c.bind(list, v, f)
		default:
			c.key = f.Name
			c.bind(fillCell(&Node{Pos: cell.Pos}, text), v, f)
		}
	}
}

func fillCell(n *Node, text string) *Node {
	n.Kind, n.Text, n.Number = source.Text, text, 0
	if number, ok := source.ParseNumber(text); ok {
		n.Kind, n.Number = source.Number, number
	} else if truth := strings.EqualFold(text, "true"); truth || strings.EqualFold(text, "false") {
		n.Kind, n.Number = source.Bool, Bool(truth).Number
	}
	return n
}
