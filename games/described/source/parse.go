package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// The limits of a description.
const (
	MaxBytes = 64 << 20
	MaxDepth = 64
	// MaxAliased is how many values aliases may add to those that are written out.
	MaxAliased = 250_000
	// MaxMemory is the most that reading a description's files may take together.
	MaxMemory = 512 << 20
)

// Parse reads one file. With problems, the tree is nil unless they left it whole.
func Parse(file string, data []byte) (*Node, Problems) { return new(Reader).Parse(file, data) }

// Reader reads several files within one limit of memory.
type Reader struct{ spent int64 }

// Parse is as the function.
func (r *Reader) Parse(file string, data []byte) (*Node, Problems) {
	const remedy = "move its tracks into CSV files"
	if len(data) > MaxBytes {
		return nil, Problems{{Pos{file, 1, 1}, fmt.Sprintf("the file is past the limit of %d MiB", MaxBytes>>20), remedy}}
	}
	// What only looked like a table is read again as it stands.
	var found Problems
	for _, l := range []*lifted{lift(data), {text: data}} {
		cost := l.cost()
		if r.spent+cost > MaxMemory {
			break
		}
		root, problems, sound := l.parse(file)
		if found = problems; sound {
			r.spent += cost
			return root, problems
		}
	}
	// Endless brackets are better refused for their depth, which shows at once.
	const opening = 64 << 10
	if _, first, _ := (&lifted{text: data[:min(len(data), opening)]}).parse(file); len(first) > 0 && first[0] == tooDeep(first[0].Pos) {
		found = first
	}
	if found != nil {
		return nil, found
	}
	return nil, Problems{{Pos{file, 1, 1}, ErrDense.Error(), remedy}}
}

// ErrDense is the verdict on text that would take too much memory.
var ErrDense = fmt.Errorf("it has too many values to be read within the limit of %d MiB", MaxMemory>>20)

// Admit counts JSON against the limit, before some other library makes a tree of it.
func (r *Reader) Admit(data []byte) error {
	if r.spent += (&lifted{text: data}).cost(); r.spent > MaxMemory {
		return ErrDense
	}
	return nil
}

// parse is sound if every table was found where one can be.
func (l *lifted) parse(file string) (root *Node, problems Problems, sound bool) {
	c := converter{file: file, anchors: map[*yaml.Node]anchor{}, lifted: *l}
	root, problems = c.read()
	return root, problems, len(l.runs)+l.commas == 0 || root != nil && len(c.runs) == 0 && c.commas == 0
}

func (c *converter) read() (*Node, Problems) {
	file, data := c.file, c.text
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		return &Node{Pos: Pos{file, 1, 1}}, nil
	}
	if err == nil {
		if err = decoder.Decode(&second); err == nil {
			return nil, Problems{{Pos{file, second.Line, 1}, "a second document begins here", "remove the --- line"}}
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, Problems{Explain(file, data, err)}
	}
	root := c.convert(document.Content[0], 1)
	if c.refused {
		root = nil
	}
	return root, c.problems
}

var (
	yamlError  = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)
	tabIndent  = regexp.MustCompile(`(?m)^ *\t[ \t]*[^\s#]`)
	hardSpace  = regexp.MustCompile(`(?m)^ *(-|[\w.]+:)?\x{a0}`)
	anchorName = regexp.MustCompile(`unknown anchor '(.*)'`)
)

// Explain rewords the YAML library's error.
func Explain(file string, data []byte, err error) Problem {
	p := Problem{Pos{file, 1, 1}, err.Error(), "check the indentation, brackets and quotes from this line on"}
	if found := yamlError.FindStringSubmatch(p.Message); found != nil {
		line, _ := strconv.Atoi(found[1])
		p.Line, p.Message = max(1, line), found[2]
	}
	lineOf := func(offset int) int { return 1 + bytes.Count(data[:max(0, offset)], []byte("\n")) }
	says := func(text string) bool { return strings.Contains(p.Message, text) }
	switch tab, hard := tabIndent.FindIndex(data), hardSpace.FindIndex(data); {
	case says("max depth"):
		return tooDeep(p.Pos)
	case says("UTF-8"):
		valid := 0
		for char, size := utf8.DecodeRune(data); char != utf8.RuneError || size > 1; char, size = utf8.DecodeRune(data[valid:]) {
			valid += size
		}
		p.Line, p.Message, p.Remedy = lineOf(valid), "this line is not UTF-8 text", "save the file with the UTF-8 encoding"
	case tab != nil && !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")):
		p.Line, p.Message, p.Remedy = lineOf(tab[0]), "this line is indented with a tab", "indent with spaces"
	case hard != nil:
		p.Line, p.Message, p.Remedy = lineOf(hard[0]), "this line has a no-break space, as text from a web page does", "type its spaces again"
	case says("mapping values are not allowed"):
		p.Remedy = "line this up with its neighbours, put a space after each colon, or put quotes around text that holds a colon"
	case says("unknown anchor"):
		name := anchorName.FindStringSubmatch(p.Message)[1]
		p.Line, p.Remedy = lineOf(bytes.Index(data, []byte("*"+name))), "mark an earlier value with &"+name
	case says("did not find expected ','"):
		// The library counts this kind of error's lines from 0.
		p.Line, p.Remedy = min(p.Line+1, lineOf(len(data))), "close the bracket, and put quotes around text that holds a comma, colon, brace or question mark"
	}
	return p
}

func tooDeep(at Pos) Problem {
	return Problem{at, fmt.Sprintf("values nest past the limit of %d levels", MaxDepth), "flatten them, or split the rule in two"}
}

// anchor is a value that aliases repeat, with how many values and levels it holds.
type anchor struct {
	node         *Node
	size, height int
}

type converter struct {
	file     string
	problems Problems
	refused  bool
	anchors  map[*yaml.Node]anchor
	// spare is nodes made ahead, since a long track has a million.
	spare []Node
	// size counts values with every alias expanded, and deepest is the lowest level reached.
	size, aliased, deepest int
	// lifted has the tables that are still to be put back, after so many runs that have been.
	lifted
	restored int
}

func (c *converter) note(p Problem) {
	if len(c.problems) < MaxProblems {
		c.problems = append(c.problems, p)
	}
}

func (c *converter) refuse(p Problem) {
	if !c.refused {
		c.problems, c.refused = append(c.problems, p), true
	}
}

func (c *converter) convert(y *yaml.Node, depth int) *Node {
	if len(c.spare) == 0 {
		c.spare = make([]Node, min(16+c.size, 1024))
	}
	n := &c.spare[0]
	n.Pos, c.spare = Pos{c.file, y.Line, y.Column}, c.spare[1:]
	if depth > MaxDepth {
		c.refuse(tooDeep(n.Pos))
	}
	if c.refused {
		return n
	}
	if y.Kind == yaml.AliasNode {
		return cmp.Or(c.alias(y, n.Pos, depth), n)
	}
	sizeBefore, deepestBefore := c.size, c.deepest
	c.size, c.deepest = c.size+1, depth
	switch y.Kind {
	case yaml.SequenceNode:
		n.Kind, n.Items = List, make([]*Node, 0, len(y.Content))
		for _, item := range y.Content {
			if rows := c.restoreRows(item, depth+1); rows != nil {
				n.Items = append(n.Items, rows...)
			} else {
				n.Items = append(n.Items, c.convert(item, depth+1))
			}
		}
	case yaml.MappingNode:
		c.mapping(n, y, depth)
	default:
		c.restoreCommas(y)
		scalar(n, y)
	}
	if y.Anchor != "" {
		c.anchors[y] = anchor{n, c.size - sizeBefore, c.deepest - depth}
	}
	c.deepest = max(c.deepest, deepestBefore)
	return n
}

func (c *converter) alias(y *yaml.Node, at Pos, depth int) *Node {
	a, finished := c.anchors[y.Alias]
	c.size, c.aliased, c.deepest = c.size+a.size, c.aliased+a.size, max(c.deepest, depth+a.height)
	switch {
	case !finished:
		c.refuse(Problem{at, "the alias *" + y.Value + " is inside the value that it repeats", "remove the alias"})
	case c.aliased > MaxAliased:
		c.refuse(Problem{at, fmt.Sprintf("aliases repeat more than the limit of %d values", MaxAliased), "declare a type once and place it many times"})
	case c.deepest > MaxDepth:
		c.refuse(tooDeep(at))
	}
	return a.node
}

func scalar(n *Node, y *yaml.Node) {
	n.Kind, n.Text = Text, y.Value
	switch y.Tag {
	case "!!null":
		n.Kind, n.Text = Empty, ""
	case "!!bool":
		if n.Kind = Bool; strings.EqualFold(y.Value, "true") {
			n.Number = 1
		}
	case "!!int", "!!float":
		// Always decimal, so that frame 0100 is not 64.
		if number, ok := ParseNumber(y.Value); ok {
			n.Kind, n.Number = Number, number
		}
	}
}

// ParseNumber reads a finite decimal number.
func ParseNumber(text string) (float64, bool) {
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && number-number == 0
}

func (c *converter) mapping(n *Node, y *yaml.Node, depth int) {
	n.Kind = Map
	both, pairs := make([]*Node, len(y.Content)), len(y.Content)/2
	n.Keys, n.Items = both[:0:pairs], both[pairs:pairs]
	var merged []*Node
	first := make(map[string]*Node)
	for pair := range slices.Chunk(y.Content, 2) {
		key, value := c.convert(pair[0], depth+1), c.convert(pair[1], depth+1)
		switch earlier := first[key.Text]; {
		case c.refused:
			return
		case pair[0].Tag == "!!merge":
			merged = append(merged, value.Each()...)
		case !key.Scalar():
			c.note(Problem{key.Pos, "a key must be a word, not " + key.Describe(), "put quotes around text that holds braces"})
		case earlier != nil:
			c.note(twice(key, earlier))
		default:
			first[key.Text], n.Keys, n.Items = key, append(n.Keys, key), append(n.Items, value)
		}
	}
	for _, from := range merged {
		if from.Kind != Map {
			c.note(Problem{from.Pos, "<< merges a mapping, not " + from.Describe(), "give it an alias of a mapping"})
		}
		for i, key := range from.Keys {
			if first[key.Text] == nil {
				first[key.Text], n.Keys, n.Items = key, append(n.Keys, key), append(n.Items, from.Items[i])
			}
		}
	}
}

func twice(key, earlier *Node) Problem {
	return Problem{key.Pos, fmt.Sprintf("%s is already given at %v", Quote(key.Text), earlier.Pos), "remove or rename one of them"}
}

// Merge gives one tree that holds both: mappings are joined key by key, and lists end to end.
func Merge(first, second *Node) (*Node, Problems) {
	both := &Node{Pos: second.Pos, Kind: second.Kind, Keys: slices.Clone(first.Keys), Items: slices.Clone(first.Items)}
	if second.Kind == List {
		both.Items = append(both.Items, second.Items...)
	}
	index := make(map[string]int, len(first.Keys))
	for i, key := range first.Keys {
		index[key.Text] = i
	}
	var problems Problems
	for i, key := range second.Keys {
		value := second.Items[i]
		switch at, found := index[key.Text]; {
		case !found:
			both.Keys, both.Items = append(both.Keys, key), append(both.Items, value)
		case value.Kind == first.Items[at].Kind && !value.Scalar():
			merged, more := Merge(first.Items[at], value)
			both.Items[at], problems = merged, append(problems, more...)
		case value.Kind != Empty:
			problems = append(problems, twice(key, first.Keys[at]))
		}
	}
	return both, problems
}
