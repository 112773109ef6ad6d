package tree

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"upright/games/described/source"
)

// widest is the column that new text stays within, where it can.
const widest = 120

var (
	plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d{1,2})?$`)
	// plainText needs no quotes, within brackets or without. It leaves out more than it must.
	plainText   = regexp.MustCompile(`^[\pL_(][\pL\pN_ ./()+*%<>=!'-]*$`)
	needsEscape = regexp.MustCompile(`["\\\p{Cc}\x{feff}\x{2028}\x{2029}\x{fffe}\x{ffff}]`)
	reserved    = regexp.MustCompile(`^(?i:true|false|null)$`)
)

// printer writes new values.
type printer struct {
	json bool
	// literal allows text of many lines to be written as it stands.
	literal bool
}

func (p printer) text(text string) string {
	if p.json {
		// The engine reads JSON as YAML, which refuses some letters that a JSON encoder leaves as they are.
		return `"` + needsEscape.ReplaceAllStringFunc(strings.ToValidUTF8(text, "\ufffd"), func(char string) string {
			if strings.ContainsAny(char, "\"\\\n") {
				return strconv.Quote(char)[1:3]
			}
			return fmt.Sprintf(`\u%04x`, []rune(char)[0])
		}) + `"`
	}
	if plainText.MatchString(text) && !reserved.MatchString(text) && !strings.HasSuffix(text, " ") {
		return text
	}
	return strconv.Quote(strings.ToValidUTF8(text, "\ufffd"))
}

func (p printer) flow(n *Node) string {
	switch {
	case n.Blank():
		return "null"
	case n.Kind == source.Text:
		return p.text(n.Text)
	case n.Kind == source.Bool:
		return strconv.FormatBool(n.Number != 0)
	case n.Kind == source.Number && plainNumber.MatchString(n.Text):
		return n.Text
	case n.Kind == source.Number:
		return strconv.FormatFloat(n.Number, 'f', -1, 64)
	}
	entries := make([]string, len(n.Items))
	for i, item := range n.Items {
		if entries[i] = p.flow(item); n.Kind == source.Map {
			entries[i] = p.text(n.Keys[i].Text) + ": " + entries[i]
		}
	}
	if n.Kind == source.Map {
		return "{" + strings.Join(entries, ", ") + "}"
	}
	return "[" + strings.Join(entries, ", ") + "]"
}

// standsAsLines reports whether text reads back the same from under a |.
func standsAsLines(n *Node) bool {
	body, ended := strings.CutSuffix(n.Text, "\n")
	if n.Kind != source.Text || !ended || body == "" || body[0] <= ' ' || body[len(body)-1] <= ' ' {
		return false
	}
	return !strings.ContainsFunc(body, func(char rune) bool { return char != '\n' && !unicode.IsPrint(char) || char == unicode.ReplacementChar })
}

// tall reports whether a value is better written on lines of its own.
func (n *Node) tall() bool {
	records := n.Kind == source.List && len(n.Items) > 0 && !slices.ContainsFunc(n.Items, func(item *Node) bool { return len(item.Keys) < 2 })
	return records || standsAsLines(n) || slices.ContainsFunc(n.Items, (*Node).tall)
}

func (n *Node) hasLines() bool {
	return standsAsLines(n) || slices.ContainsFunc(n.Items, (*Node).hasLines)
}

func (n *Node) flat() bool {
	return !slices.ContainsFunc(n.Items, func(item *Node) bool { return len(item.Items) > 0 })
}

// after gives what follows a colon or dash at some column: the rest of that line, and any further lines.
func (p printer) after(n *Node, column int, dash, tall bool) (rest string, lines []string) {
	indent := strings.Repeat(" ", column+2)
	if p.literal && standsAsLines(n) {
		for line := range strings.SplitSeq(strings.TrimSuffix(n.Text, "\n"), "\n") {
			if line != "" {
				line = indent + line
			}
			lines = append(lines, line)
		}
		return " |", lines
	}
	if tall = tall || column == 0 && !dash && !n.flat(); len(n.Items) == 0 || !tall && !n.tall() {
		const key = 12
		if flow := p.flow(n); n.flat() || column+key+len(flow) <= widest {
			return " " + flow, nil
		}
	}
	for i, item := range n.Items {
		head := "-"
		if n.Kind == source.Map {
			head = p.text(n.Keys[i].Text) + ":"
		}
		rest, more := p.after(item, column+2, n.Kind == source.List, false)
		lines = append(append(lines, indent+head+rest), more...)
	}
	if dash {
		return lines[0][column+1:], lines[1:]
	}
	return "", lines
}
