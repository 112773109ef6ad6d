package engine

import (
	"fmt"
	"io/fs"
	"reflect"

	"upright/games/described/source"
	"upright/runtime/disc"
)

// Folder is a game's files.
type Folder struct {
	fs.FS
	// Reel gives a video file of the folder, ready to play.
	Reel func(name string) (disc.File, error)
	// Named, if set, hears of each place that declares or uses a name.
	Named func(Naming)
}

// Compiler turns one description into one World.
type Compiler struct {
	World *World
	// Scope is what the words being compiled can see.
	Scope Scope

	registry *Registry
	folder   Folder
	reader   source.Reader
	problems source.Problems
	// key names the value being bound, and here is the mapping that holds it.
	key  string
	here *Node

	nouns   map[string]*noun
	shared  map[reflect.Type]Part
	later   []func()
	assets  assets
	symbols map[string]symbol
	// owned holds each name that some type has a var for.
	owned map[string]bool
	texts map[string]Table[Raw]
	// cause collects what the rule being compiled is sure to raise.
	cause           *cause
	causes          []*cause
	inBlock, inLook bool
}

// Scope is what is known, while compiling, of the context that words will run in.
type Scope struct {
	// Self is the type of self, where that is certain.
	Self *Type
	// Event is the kind of event under way.
	Event *EventKind
	Room  *Room
	Track *Track
}

// Within compiles in another scope.
func (c *Compiler) Within(s Scope, compile func()) {
	outer := c.Scope
	c.Scope = s
	compile()
	c.Scope = outer
}

func (c *Compiler) full() bool { return len(c.problems) >= source.MaxProblems }

// Problem reports a mistake and its remedy. Compiling goes on, so that all are found.
func (c *Compiler) Problem(at *Node, message, remedy string) {
	if !c.full() {
		c.problems = append(c.problems, source.Problem{Pos: c.located(at).Pos, Message: message, Remedy: remedy})
	}
}

// located gives a default's node the place of the word that it belongs to.
func (c *Compiler) located(n *Node) *Node {
	if n.File != "" {
		return n
	}
	moved := *n
	moved.Pos = c.here.Pos
	return &moved
}

// Here gives the value of a key of the word being compiled, or the word itself if it lacks the key.
func (c *Compiler) Here(key string) *Node {
	if value := c.here.Get(key); value != nil {
		return value
	}
	return c.here
}

// Given reports whether the word being compiled has a key.
func (c *Compiler) Given(key string) bool { return c.here.Get(key) != nil }

// Later runs once everything is declared. Names that were never declared then lead to zero values.
func (c *Compiler) Later(check func()) {
	scope, key, here := c.Scope, c.key, c.here
	c.later = append(c.later, func() {
		c.Scope, c.key, c.here = scope, key, here
		check()
	})
}

func (c *Compiler) finish() error {
	for i := 0; i < len(c.later); i++ { //nolint:intrange // checks add further checks
		c.later[i]()
	}
	c.later = nil
	c.checkNames()
	err := c.problems.Err()
	c.problems = nil
	return err
}

// Shared gives the world's one T, which joins its systems the first time.
func Shared[T any](c *Compiler) *T {
	t := reflect.TypeFor[T]()
	if c.shared[t] == nil {
		system := new(T)
		c.shared[t] = system
		if setter, ok := Part(system).(Setter); ok {
			setter.Setup(c)
		}
		c.World.Add(system)
	}
	return c.shared[t].(*T)
}

// Noun is something that an author names. Its method gives the word for it, and must work on nil.
type Noun interface{ Noun() string }

// noun holds the names of one sort of thing, in the order that they were met.
type noun struct {
	word   string
	byName map[string]*name
	names  []*name
}

type name struct {
	text     string
	value    Part
	declared *Node
	uses     []*Node
}

func (c *Compiler) name(word, text string) *name {
	if c.nouns[word] == nil {
		c.nouns[word] = &noun{word: word, byName: map[string]*name{}}
	}
	n := c.nouns[word]
	if n.byName[text] == nil {
		n.byName[text] = &name{text: text}
		n.names = append(n.names, n.byName[text])
	}
	return n.byName[text]
}

func nounOf[T any]() string { return Part((*T)(nil)).(Noun).Noun() }

func valueOf[T any](n *name) *T {
	if n.value == nil {
		n.value = new(T)
	}
	return n.value.(*T)
}

// Mention checks that something of this name is declared, before or after.
func (c *Compiler) Mention(noun string, n *Node) {
	if c.Expect(n, n.Scalar(), "the name of "+article(noun)) {
		entry := c.name(noun, n.Text)
		entry.uses = append(entry.uses, c.located(n))
		c.named(noun, n.Text, n, false)
	}
}

// Find gives the T that a node names. It is filled in when it is declared.
func Find[T any](c *Compiler, n *Node) *T {
	c.Mention(nounOf[T](), n)
	return valueOf[T](c.name(nounOf[T](), n.Text))
}

// Define declares a name, which must be new, and gives its T.
func Define[T any](c *Compiler, n *Node) *T {
	entry := c.name(nounOf[T](), n.Text)
	if entry.declared != nil {
		c.Problem(n, fmt.Sprintf("there is already %s called %s, at %v", article(nounOf[T]()), n.Describe(), entry.declared.Pos), "rename one of them")
		return new(T)
	}
	return Introduce[T](c, n)
}

// Introduce declares a name, perhaps again, and gives its T.
func Introduce[T any](c *Compiler, n *Node) *T {
	c.Expect(n, n.Scalar(), "a name")
	entry := c.name(nounOf[T](), n.Text)
	c.named(nounOf[T](), n.Text, n, true)
	if entry.declared == nil {
		entry.declared = c.located(n)
	}
	return valueOf[T](entry)
}

// Declared gives the T of a name that has been declared so far, or nil.
func Declared[T any](c *Compiler, text string) *T {
	if n := c.nouns[nounOf[T]()]; n != nil && n.byName[text] != nil && n.byName[text].declared != nil {
		return valueOf[T](n.byName[text])
	}
	return nil
}

func (c *Compiler) declaredNames(word string) (names []string) {
	if n := c.nouns[word]; n != nil {
		for _, entry := range n.names {
			if entry.declared != nil {
				names = append(names, entry.text)
			}
		}
	}
	return names
}

func (c *Compiler) checkNames() {
	for _, word := range sortedKeys(c.nouns) {
		for _, entry := range c.nouns[word].names {
			if entry.declared == nil && len(entry.uses) > 0 && !c.full() {
				c.unknown(word, entry.text, c.declaredNames(word), entry.uses...)
			}
			entry.uses = nil
		}
	}
}

func (c *Compiler) unknown(noun, text string, known []string, uses ...*Node) {
	if c.full() {
		return
	}
	remedy := source.Suggest(text, known, "declare it")
	for _, use := range uses {
		c.Problem(use, fmt.Sprintf("there is no %s called %s", noun, source.Quote(text)), remedy)
	}
}

// Ref is a parameter that names a T. It leads to nil if it was not given.
type Ref[T any] struct{ To *T }

// Bind implements Binder.
func (r *Ref[T]) Bind(c *Compiler, n *Node) { r.To = Find[T](c, n) }

// Shape implements Binder.
func (*Ref[T]) Shape() Shape { return Shape{Type: TypeName, Of: nounOf[T]()} }

// Extend compiles more while the world runs, as a script's words need.
func (w *World) Extend(at *Node, compile func(*Compiler)) error {
	c := w.compiler
	c.Scope, c.here, c.key = Scope{}, at, "the script"
	compile(c)
	return c.finish()
}
