package document

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/editor/tree"
)

// Path leads to a value: keys, word names, and places in lists, with slashes
// between. An item of a list also answers to its name or id. Within a key, ~1
// is a slash and ~0 a tilde. Every shorthand is seen as if written in full.
type Path string

var (
	escaper   = strings.NewReplacer("~", "~0", "/", "~1")
	unescaper = strings.NewReplacer("~0", "~", "~1", "/")
)

// To gives the path of something within.
func (p Path) To(keys ...string) Path {
	for _, key := range keys {
		p = Path(strings.TrimPrefix(string(p)+"/"+escaper.Replace(key), "/"))
	}
	return p
}

// Item gives the path of a list's item.
func (p Path) Item(index int) Path { return p.To(strconv.Itoa(index)) }

// Within reports whether a path is another, or leads into it.
func (p Path) Within(other Path) bool {
	return other == "" || p == other || strings.HasPrefix(string(p), string(other)+"/")
}

// View is a value with what the registry says of it. It may be of one that is not written.
type View struct {
	// Param's Name is the value's key, its word, or its place in a list.
	engine.Param
	Parent *View
	// Node is nil if it is not written, and for a word that is only named.
	Node *tree.Node
	// Index is its place among its parent's children, or -1.
	Index int
	// Word says that it is a use of a word.
	Word bool

	revision *Revision
	// named is the name of a word that has no value.
	named *tree.Node
	// short says that it is written in its parent's place.
	short bool
	// sheet is set for a row of CSV, and for all within one.
	sheet *sheet
}

// Exists reports whether the value is written.
func (v *View) Exists() bool { return v.written() != nil }

func (v *View) written() *tree.Node { return cmp.Or(v.Node, v.named) }

// Path gives the way to the value.
func (v *View) Path() Path {
	switch {
	case v.Parent == nil:
		return ""
	case v.Parent.Type == engine.TypeWords && v.Index >= 0:
		return v.Parent.Path().Item(v.Index)
	}
	return v.Parent.Path().To(v.Name)
}

// At gives the view at a path from here.
func (v *View) At(path Path) *View {
	for key := range strings.SplitSeq(string(path), "/") {
		if key != "" {
			v = v.Get(unescaper.Replace(key))
		}
	}
	return v
}

// Text gives a scalar as written, or else the default.
func (v *View) Text() string {
	if v.Node.Scalar() {
		return v.Node.Text
	}
	return v.Default
}

// Number gives a plain number as written, or else the default, or else 0.
func (v *View) Number() float64 {
	if v.Node.Scalar() {
		return v.Node.Number
	}
	number, _ := source.ParseNumber(v.Default)
	return number
}

// Numbers gives a list's numbers.
func (v *View) Numbers() (numbers []float64) {
	for _, item := range v.Node.Each() {
		numbers = append(numbers, item.Number)
	}
	return numbers
}

// form is how a view's children are found.
type form int

const (
	leaf form = iota
	keyed
	listed
	worded
)

func chooses(n *tree.Node) bool {
	return n != nil && slices.ContainsFunc(n.Keys, func(key *tree.Node) bool { return engine.Varies(key.Text) })
}

func (v *View) form() form {
	switch v.Type {
	case engine.TypeFields, engine.TypeTable:
		return keyed
	case engine.TypeList, engine.TypeRows:
		return listed
	case engine.TypeWords:
		return worded
	}
	switch {
	case v.Node != nil && v.Node.Kind == source.List:
		return listed
	case v.Node != nil && v.Node.Kind == source.Map:
		return keyed
	}
	return leaf
}

// Leaf reports whether the value has no parts.
func (v *View) Leaf() bool { return v.form() == leaf }

// Listed reports whether the order of the value's children matters.
func (v *View) Listed() bool { return v.form() == listed || v.form() == worded }

// shortened reports whether the value is written as its one child alone.
func (v *View) shortened() bool {
	n := v.Node
	switch {
	case n.Blank():
		return false
	case v.Type == engine.TypeFields && len(v.Fields) > 0:
		return n.Kind != source.Map || v.Of == "" && v.Fields[0].Varies && chooses(n)
	case v.Type == engine.TypeWords:
		return n.Scalar()
	case v.Type == engine.TypeList && n.Kind == source.List:
		return v.Item.Type == engine.TypeList && len(n.Items) > 0 && n.Items[0].Scalar()
	}
	return v.Type == engine.TypeList || v.Type == engine.TypeRows && n.Kind == source.Map
}

func (v *View) child(index int, p engine.Param, n *tree.Node) *View {
	c := &View{Param: p, Parent: v, Node: n, Index: index, revision: v.revision, sheet: v.sheet}
	if c.short = n != nil && n == v.Node; p.Varies && chooses(n) {
		if c.Shape = engine.ShapeOf[engine.Override](); n.Get("choose") != nil {
			c.Shape = engine.ShapeOf[engine.Choice]()
		}
	}
	return c
}

// param gives what the registry says of a key.
func (v *View) param(key string) (p engine.Param, word bool) {
	if at := slices.IndexFunc(v.Fields, func(p engine.Param) bool { return p.Name == key }); at >= 0 {
		return v.Fields[at], false
	}
	if w := v.revision.Word(engine.Kind(v.Of), key); w != nil {
		return ParamOf(w), true
	}
	if p = (engine.Param{Name: key, Shape: engine.Shape{Type: engine.TypeValue}}); v.Item != nil {
		p.Shape = *v.Item
	}
	return p, false
}

// ParamOf describes a word's value.
func ParamOf(w *engine.Word) engine.Param {
	p := engine.Param{Name: w.Name, Help: w.Help, Shape: engine.Shape{Type: engine.TypeFields, Fields: w.Params, Of: string(w.Others)}}
	if w.Whole != nil {
		p.Shape = *w.Whole
	}
	return p
}

func (v *View) keyed(index int, key string, n *tree.Node) *View {
	p, word := v.param(key)
	c := v.child(index, p, n)
	c.Word = word
	return c
}

// uses gives each word of a list of them.
func (v *View) uses() (uses []*View) {
	for _, item := range v.Node.Each() {
		for i, key := range item.Keys {
			uses = append(uses, v.keyed(len(uses), key.Text, item.Items[i]))
		}
		if !item.Scalar() {
			continue
		}
		use := v.keyed(len(uses), item.Text, nil)
		if use.named, use.short = item, item == v.Node; !use.Word {
			use.Node, use.named, use.Type, use.Name = item, nil, engine.TypeExpression, "test"
		}
		uses = append(uses, use)
	}
	return uses
}

// Len counts the children that are written.
func (v *View) Len() int {
	switch {
	case v.Node.Blank():
		return 0
	case v.form() == worded:
		return len(v.uses())
	case v.shortened():
		return 1
	case v.rows() != nil:
		return len(v.rows().records)
	}
	return len(v.Node.Items)
}

// Child gives one of those.
func (v *View) Child(index int) *View {
	switch form := v.form(); {
	case form == worded:
		return v.uses()[index]
	case form == keyed && v.shortened():
		return v.child(0, v.Fields[0], v.Node)
	case form == keyed:
		return v.keyed(index, v.Node.Keys[index].Text, v.Node.Items[index])
	case v.shortened():
		return v.keyed(0, "0", v.Node)
	case v.rows() != nil:
		row := v.keyed(index, strconv.Itoa(index), v.rows().row(index, v.Item))
		row.sheet = v.rows()
		return row
	}
	return v.keyed(index, strconv.Itoa(index), v.Node.Items[index])
}

// Children gives them all.
func (v *View) Children() []*View {
	if v.form() == worded {
		return v.uses()
	}
	children := make([]*View, v.Len())
	for i := range children {
		children[i] = v.Child(i)
	}
	return children
}

// Get gives a child by its key, word, place, name or id. It is never nil.
func (v *View) Get(key string) *View {
	index, err := strconv.Atoi(key)
	switch form := v.form(); {
	case v.Node.Blank() || form == leaf:
	case form != keyed && err == nil:
		if index >= 0 && index < v.Len() {
			return v.Child(index)
		}
	case form == keyed && !v.shortened():
		if at := v.Node.Index(key); at >= 0 {
			return v.Child(at)
		}
	default:
		for _, c := range v.Children() {
			if c.Name == key || form == listed && c.Title() == key {
				return c
			}
		}
	}
	return v.keyed(-1, key, nil)
}

// Title gives the name or id of a list's item, or "".
func (v *View) Title() string {
	for _, key := range []string{"name", "id"} {
		if slices.ContainsFunc(v.Fields, func(p engine.Param) bool { return p.Name == key }) && v.Get(key).Exists() {
			return v.Get(key).Text()
		}
	}
	return ""
}

// Unused lists the keys and words that could be added.
func (v *View) Unused() (params []engine.Param) {
	for _, p := range v.Fields {
		if !v.Get(p.Name).Exists() {
			params = append(params, p)
		}
	}
	for i := range v.revision.words {
		w := &v.revision.words[i]
		if v.Type != engine.TypeWords && v.Type != engine.TypeFields || string(w.Kind) != v.Of {
			continue
		}
		if v.Type == engine.TypeWords && w.Kind != engine.KindLayer || !v.Get(w.Name).Exists() {
			params = append(params, ParamOf(w))
		}
	}
	return params
}

// Value gives what is written, with CSV as a list.
func (v *View) Value() *tree.Node {
	if v.rows() == nil {
		return v.written()
	}
	list := tree.List()
	for i := range v.Len() {
		list.Items = append(list.Items, v.rows().row(i, v.Item))
	}
	return list
}

// Whole gives a list's child as it would stand alone: for a word, with its name.
func (v *View) Whole() *tree.Node {
	if v.Parent != nil && v.Parent.form() == worded && v.Word && v.named == nil {
		return tree.Map().With(v.Name, v.Node)
	}
	return v.Value()
}

// Locate gives the innermost value that is written at or before a problem's place.
func (v *View) Locate(at source.Pos) *View {
	before := func(n *tree.Node) bool {
		return n.File != nil && n.File.Name == at.File && (n.Line < at.Line || n.Line == at.Line && n.Column <= at.Column)
	}
	var found *View
	var latest *tree.Node
	for i := range v.Len() {
		if v.rows() != nil {
			break
		}
		c := v.Child(i)
		for _, n := range c.written().Written() {
			if n.Parent != nil && n.Parent.Kind == source.Map && !c.short {
				n = cmp.Or(n.Key(), n)
			}
			if before(n) && (latest == nil || n.Line > latest.Line || n.Line == latest.Line && n.Column > latest.Column) {
				found, latest = c, n
			}
		}
	}
	if found == nil {
		return v
	}
	return found.Locate(at)
}
