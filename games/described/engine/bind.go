package engine

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"upright/games/described/source"
)

// Node is a value of the description, with its place.
type Node = source.Node

// Binder is a type of parameter that reads itself.
type Binder interface {
	Bind(c *Compiler, n *Node)
	Shape() Shape
}

// Setter is a struct with work to do once its fields are bound. It is called
// even if some were wrong, and so are still zero.
type Setter interface{ Setup(c *Compiler) }

// Bind compiles a node into the value that a pointer leads to.
func (c *Compiler) Bind(n *Node, pointer Part) { c.bind(n, reflect.ValueOf(pointer).Elem(), &field{}) }

func (c *Compiler) bind(n *Node, v reflect.Value, f *field) {
	if binder, ok := v.Addr().Interface().(Binder); ok {
		binder.Bind(c, n)
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		c.bind(n, v.Elem(), f)
	case reflect.Slice:
		items := n.Each()
		if n.Kind == source.List && v.Type().Elem().Kind() == reflect.Slice && len(items) > 0 && items[0].Scalar() {
			items = []*Node{n}
		}
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
		for i, item := range items {
			c.bind(item, v.Index(i), f)
		}
	case reflect.Struct:
		c.bindFields(n, v)
	case reflect.Bool:
		if c.Expect(n, n.Kind == source.Bool, "true or false") {
			v.SetBool(n.Number != 0)
		}
	case reflect.String:
		if c.Expect(n, n.Scalar(), "text") && (f.Choices == nil || c.Choice(n, f.Choices) >= 0) {
			v.SetString(n.Text)
		}
	default:
		c.bindNumber(n, v, f)
	}
}

func (c *Compiler) bindNumber(n *Node, v reflect.Value, f *field) {
	whole := v.Kind() == reflect.Int
	bounds := f.Range
	if bounds == nil {
		bounds = []float64{-1e9, 1e9}
	}
	switch {
	case !c.Expect(n, n.Kind == source.Number, "a number"):
	case whole && !c.Expect(n, n.Number == math.Trunc(n.Number), "a whole number"):
	case n.Number < bounds[0] || n.Number > bounds[1]:
		c.Problem(n, fmt.Sprintf("%s cannot be %s", c.key, n.Text), fmt.Sprintf("give a number from %s to %s", Num(bounds[0]), Num(bounds[1])))
	case whole:
		v.SetInt(int64(n.Number))
	default:
		v.SetFloat(n.Number)
	}
}

// Expect reports a problem unless a node is of the form wanted.
func (c *Compiler) Expect(n *Node, ok bool, wanted string) bool {
	if !ok {
		remedy := "give " + wanted
		if n.Kind == source.Map && wanted == "text" {
			remedy = "put quotes around text that holds a colon or begins with a brace"
		}
		c.Problem(n, fmt.Sprintf("%s needs %s, not %s", c.key, wanted, n.Describe()), remedy)
	}
	return ok
}

// Choice gives a node's place among the values allowed, or -1.
func (c *Compiler) Choice(n *Node, allowed []string) int {
	at := slices.Index(allowed, n.Text)
	if at < 0 {
		c.Problem(n, fmt.Sprintf("%s cannot be %s", c.key, n.Describe()), source.Suggest(n.Text, allowed, ""))
	}
	return at
}

// bindFields compiles in the order of the struct, whatever the order written.
func (c *Compiler) bindFields(n *Node, v reflect.Value) {
	p, key, here := planOf(v.Type()), c.key, c.here
	defer func() { c.key, c.here = key, here }()
	switch {
	case p.whole != nil || n.Kind == source.Empty:
	case n.Kind == source.Map && (!varies(n) || p.others != nil || len(p.fields) == 0 || !shapeOf(p.fields[0].typ).Varies):
	case len(p.fields) > 0:
		n = &Node{Pos: n.Pos, Kind: source.Map, Keys: []*Node{source.Word(n.Pos, p.fields[0].Name)}, Items: []*Node{n}}
	default:
		c.Expect(n, false, "nothing after it")
	}
	if n.File != "" {
		c.here = n
	}
	if p.whole != nil {
		c.bind(n, v.FieldByIndex(p.whole.index), p.whole)
	} else {
		c.bindKeys(n, v, p)
	}
	if setter, ok := v.Addr().Interface().(Setter); ok {
		c.key = key
		setter.Setup(c)
	}
}

func (c *Compiler) bindKeys(n *Node, v reflect.Value, p *plan) {
	owner := c.key
	others, misspelt := c.sortKeys(n, p)
	for i := range p.fields {
		f := &p.fields[i]
		value := n.Get(f.Name)
		if value == nil || value.Kind == source.Empty && f.typ.Kind() != reflect.Pointer {
			value = f.fallback
		}
		if c.key = f.Name; value != nil {
			c.bind(value, v.FieldByIndex(f.index), f)
		} else if f.Required && !misspelt {
			c.Problem(n, fmt.Sprintf("%s has no %s", owner, f.Name), fmt.Sprintf("add %s: %s", f.Name, strings.TrimSuffix(lowerFirst(f.Help), ".")))
		}
	}
	if p.others != nil {
		parts := v.FieldByIndex(p.others.index).Addr().Interface().(*[]Named[Part])
		// The registry's order, so that a word may build on those declared before it.
		for _, name := range c.registry.Names(p.others.kind) {
			if at := slices.IndexFunc(others, func(i int) bool { return n.Keys[i].Text == name }); at >= 0 {
				key := n.Keys[others[at]]
				*parts = append(*parts, Named[Part]{key, c.build(p.others.kind, key, n.Items[others[at]])})
			}
		}
	}
}

// sortKeys gives the keys that are words of the plan's other kind, and reports those that are nothing.
func (c *Compiler) sortKeys(n *Node, p *plan) (others []int, misspelt bool) {
	for i, key := range n.Keys {
		switch {
		case slices.ContainsFunc(p.fields, func(f field) bool { return f.Name == key.Text }):
		case p.others != nil && c.registry.find(p.others.kind, key.Text) != nil:
			others = append(others, i)
		default:
			var known []string
			for _, f := range p.fields {
				known = append(known, f.Name)
			}
			if p.others != nil {
				known = append(known, c.registry.Names(p.others.kind)...)
			}
			c.Problem(key, fmt.Sprintf("%s takes no %s", c.key, key.Describe()), source.Suggest(key.Text, known, "remove it"))
			misspelt = true
		}
	}
	return others, misspelt
}

func lowerFirst(text string) string {
	if text == "" {
		return text
	}
	return strings.ToLower(text[:1]) + text[1:]
}

// Named is a value and the key that it was written under.
type Named[T any] struct {
	Key   *Node
	Value T
}

// Table is a mapping whose keys the author chooses, in written order.
type Table[T any] []Named[T]

// Bind implements Binder.
func (t *Table[T]) Bind(c *Compiler, n *Node) {
	*t = make(Table[T], len(n.Keys))
	c.Entries(n, func(i int, key, value *Node) {
		(*t)[i].Key = key
		c.Bind(value, &(*t)[i].Value)
	})
}

// Shape implements Binder.
func (*Table[T]) Shape() Shape { return Shape{Type: TypeTable, Item: new(ShapeOf[T]())} }

// Entries visits each key of a mapping.
func (c *Compiler) Entries(n *Node, visit func(i int, key, value *Node)) {
	outer := c.key
	c.Expect(n, n.Kind == source.Map || n.Kind == source.Empty, "a mapping of names")
	for i, key := range n.Keys {
		c.key = key.Text
		visit(i, key, n.Items[i])
	}
	c.key = outer
}

// Raw is a value left for its word to compile.
type Raw struct{ *Node }

// Bind implements Binder.
func (r *Raw) Bind(_ *Compiler, n *Node) { r.Node = n }

// Shape implements Binder.
func (*Raw) Shape() Shape { return Shape{Type: TypeValue} }

// Uses visits each word of a value: a name alone, a name with its value, or a list of those.
func (c *Compiler) Uses(kind Kind, n *Node, visit func(name, value *Node)) {
	for _, item := range n.Each() {
		switch {
		case item.Kind == source.Text:
			visit(item, &Node{Pos: item.Pos})
		case c.Expect(item, item.Kind == source.Map, "the name of "+article(string(kind))):
			for i, key := range item.Keys {
				visit(key, item.Items[i])
			}
		}
	}
}

// Words compiles each word of a value, and passes over those that are unknown.
func (c *Compiler) Words(kind Kind, n *Node) (parts []Named[Part]) {
	c.Uses(kind, n, func(name, value *Node) {
		if part := c.build(kind, name, value); part != nil {
			parts = append(parts, Named[Part]{name, part})
		}
	})
	return parts
}

func (c *Compiler) word(kind Kind, name *Node) *Word {
	w := c.registry.find(kind, name.Text)
	if w != nil {
		return w
	}
	remedy := source.Suggest(name.Text, c.registry.Names(kind), "see `upright games words`")
	if at := slices.IndexFunc(c.registry.words, func(w Word) bool { return w.Name == name.Text }); at >= 0 {
		remedy = fmt.Sprintf("%s is %s, so it belongs elsewhere", name.Text, article(string(c.registry.words[at].Kind)))
	}
	c.Problem(name, fmt.Sprintf("there is no %s called %s", kind, name.Describe()), remedy)
	return nil
}

func (c *Compiler) build(kind Kind, name, value *Node) Part {
	w := c.word(kind, name)
	if w == nil {
		return nil
	}
	outer := c.key
	defer func() { c.key = outer }()
	c.key = name.Text
	c.World.used[[2]string{string(kind), name.Text}] = true
	return w.Build(c, value)
}

func article(noun string) string {
	if strings.ContainsRune("aeiou", rune(noun[0])) {
		return "an " + noun
	}
	return "a " + noun
}
