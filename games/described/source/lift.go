package source

import (
	"bytes"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The YAML library is slow over a long table, and the memory that it will take can only be reckoned from
// the text's punctuation. So tables are lifted out of the text first, and put back as its tree is converted.

const (
	// shortestRun is the fewest lines that make a table.
	shortestRun = 8
	// rowsTag marks where a run of rows was, and comma stands in for those of CSV.
	rowsTag, comma = "!lifted-rows", "\ue000"
	// The most bytes that reading takes for each value of a lifted row, and for each mark that the library meets.
	valueCost, markCost = 128, 600
)

// lifted is a text without its tables.
type lifted struct {
	text []byte
	// runs are lines such as "- {at: 1, x: 2}", which hold so many values. Commas counts those that were replaced.
	runs           []string
	values, commas int
}

// cost is the most memory that reading can take, since the library makes no value without a mark.
func (l *lifted) cost() (cost int64) {
	for _, mark := range []byte(",:-?[{") {
		cost += markCost * int64(bytes.Count(l.text, []byte{mark}))
	}
	return cost + valueCost*int64(l.values)
}

// lift takes out whatever looks like a table. Only the library can tell whether it is one.
func lift(data []byte) *lifted {
	text, l := string(data), &lifted{}
	if strings.Contains(text, rowsTag) || strings.Contains(text, comma) {
		return &lifted{text: data}
	}
	for text != "" {
		run, lines, kind := firstRun(text)
		switch text = text[len(run):]; {
		case lines < shortestRun || kind == other:
			l.text = append(l.text, run...)
		case kind == csvRows:
			l.text, l.commas = append(l.text, strings.ReplaceAll(run, ",", comma)...), l.commas+strings.Count(run, ",")
		default:
			l.text = fmt.Appendf(l.text, "%s- %s [%d]%s", run[:kind], rowsTag, len(l.runs), strings.Repeat("\n", lines))
			l.runs, l.values = append(l.runs, run), l.values+lines+2*strings.Count(run, ":")
		}
	}
	return l
}

// lineKind is how far a row is indented, or one of these.
type lineKind int

const (
	other lineKind = -1 - iota
	csvRows
)

func kindOf(line string) lineKind {
	switch {
	case !strings.HasSuffix(line, "\n"):
	case scanRow(line, func(int, int) {}):
		return lineKind(strings.IndexByte(line, '-'))
	case strings.Contains(line, ",") && !strings.ContainsAny(line, ":[]{}#"):
		return csvRows
	}
	return other
}

func firstRun(text string) (run string, lines int, kind lineKind) {
	for line := range strings.Lines(text) {
		if next := kindOf(line); lines == 0 {
			kind = next
		} else if next != kind {
			break
		}
		run, lines = text[:len(run)+len(line)], lines+1
	}
	return run, lines, kind
}

// scanRow reports whether a line is one item of a list: a mapping of plain words and numbers. It visits each key and value.
func scanRow(line string, visit func(from, to int)) bool {
	const longestWord = 64
	at := 0
	skip := func(signs string) bool {
		for at < len(line) && line[at] == ' ' {
			at++
		}
		if !strings.HasPrefix(line[at:], signs) {
			return false
		}
		at += len(signs)
		return true
	}
	word := func() bool {
		skip("")
		from := at
		for at < len(line) && inWord(line[at]) {
			at++
		}
		visit(from, at)
		return at > from && at-from <= longestWord && line[from:at] != "-"
	}
	if !skip("- ") || !skip("{") {
		return false
	}
	for word() && skip(": ") && word() {
		if !skip(",") {
			return skip("}") && (skip("\n") || skip("\r\n"))
		}
	}
	return false
}

func inWord(char byte) bool {
	return char >= '0' && char <= '9' || char|' ' >= 'a' && char|' ' <= 'z' || char == '.' || char == '-' || char == '_'
}

// restoreRows gives the rows that an item of a list stands for, if any.
func (c *converter) restoreRows(y *yaml.Node, depth int) (rows []*Node) {
	if y.Tag != rowsTag || len(c.runs) == 0 || len(y.Content) != 1 || y.Content[0].Value != fmt.Sprint(c.restored) {
		return nil
	}
	run, tags := c.runs[0], map[string]string{}
	c.runs, c.restored = c.runs[1:], c.restored+1
	row := yaml.Node{Kind: yaml.MappingNode, Line: y.Line}
	var words []yaml.Node
	for line := range strings.Lines(run) {
		words, row.Content, row.Column = words[:0], row.Content[:0], strings.IndexByte(line, '{')+1
		scanRow(line, func(from, to int) {
			words = append(words, yaml.Node{Kind: yaml.ScalarNode, Value: line[from:to], Tag: tagOf(line[from:to], tags), Line: row.Line, Column: from + 1})
		})
		for i := range words {
			row.Content = append(row.Content, &words[i])
		}
		rows = append(rows, c.convert(&row, depth))
		row.Line++
	}
	return rows
}

// tagOf asks the library once what each word is. Digits need no asking.
func tagOf(word string, known map[string]string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return (r < '0' || r > '9') && r != '.' && r != '-' }) {
		return "!!float"
	}
	tag := known[word]
	if tag == "" {
		tag = (&yaml.Node{Kind: yaml.ScalarNode, Value: word}).ShortTag()
		known[word] = tag
	}
	return tag
}

// restoreCommas takes them only from a literal block, which is where they are sure to be no punctuation.
func (c *converter) restoreCommas(y *yaml.Node) {
	if c.commas > 0 && y.Style&yaml.LiteralStyle != 0 {
		c.commas -= strings.Count(y.Value, comma)
		y.Value = strings.ReplaceAll(y.Value, comma, ",")
	}
}
