package engine

import (
	"fmt"

	"upright/runtime/view"
)

// A behaviour has any of these four. Each is called for every entity of its type, which is the context's self.
type (
	// Beginner prepares a new entity.
	Beginner interface{ Begin(*Context) }
	// Senser takes input, while the world is still as the player saw it.
	Senser interface{ Sense(*Context) }
	// Stepper moves on by a tick. Systems have it too.
	Stepper interface{ Step(*Context) }
	// Follower puts an entity in its place for drawing, once all else has moved.
	Follower interface{ Follow(*Context) }
)

// Region is a behaviour that gives its entities a shape other than their look's.
type Region interface {
	// PartAt says whether self covers a point, and with which part.
	PartAt(c *Context, x, y float64) (part string, inside bool)
	Bounds(*Context) (view.Rect, bool)
}

// Look is a word that draws an entity, about the origin. It embeds Common.
type Look interface {
	Draw(*Canvas)
	// Bounds is the space that it takes, about the origin.
	Bounds(*Context) view.Rect
	common() *Common
}

// Common is what every look takes.
type Common struct {
	X        Number     `help:"How far to the right of the entity it is."`
	Y        Number     `help:"How far below the entity it is."`
	Scale    Number     `help:"Multiplies its size."`
	Opacity  Number     `help:"From 0 to 1."`
	Parallax Number     `help:"How fast it scrolls with the view: less than 1 for what is far away, and 0 for not at all."`
	Blink    Number     `help:"The seconds that one blink takes, or 0 for none."`
	ShowWhen Conditions `help:"It is drawn only while this holds."`
}

func (l *Common) common() *Common { return l } //nolint:unused // looks in other packages get it by embedding

// Looks is a parameter that takes a look, or several, drawn in order.
type Looks []Look

// Bind implements Binder.
func (ls *Looks) Bind(c *Compiler, n *Node) {
	outer := c.inLook
	c.inLook = true
	for _, part := range c.Words(KindLook, n) {
		*ls = append(*ls, part.Value.(Look))
	}
	c.inLook = outer
}

// Shape implements Binder.
func (*Looks) Shape() Shape { return Shape{Type: TypeWords, Of: string(KindLook)} }

// Type is what entities are made from.
type Type struct {
	Vars       ownVars    `help:"Each entity's own variables, read as self.name. Every entity has state."`
	Behaviours behaviours `help:"What its entities do."`
	Look       Looks      `help:"How they are drawn. The first look gives their size."`
	When       Conditions `help:"None is made unless this holds."`
	Rules      Rules      `help:"Rules for each entity of this type."`

	Name string
	// Parts holds the behaviours.
	Parts  []Part
	region Region
	deep   Deep

	slots []slot
	// bySymbol gives a var's slot plus one, or 0.
	bySymbol []Slot
	state    Slot
	// entities are those of the room, and pool those that can be used again.
	entities, pool []*Entity
	beginners      []Beginner
}

// Noun implements Noun.
func (*Type) Noun() string { return "type" }

// Entities gives the type's entities in the room, oldest first. Some may have died this tick.
func (t *Type) Entities() []*Entity { return t.entities }

// PartOf gives a type's behaviour of one sort, or nil.
func PartOf[T any](t *Type) *T {
	for _, part := range t.Parts {
		if found, ok := part.(*T); ok {
			return found
		}
	}
	return nil
}

// PartAmong gives the first of a room's, level's or track's parts that is of one sort, or nil.
func PartAmong[T any](parts []Named[Part]) *T {
	for _, part := range parts {
		if found, ok := part.Value.(*T); ok {
			return found
		}
	}
	return nil
}

// Slot is where one var lies in an entity's Vars. All that an entity
// remembers lies there, which is how it is saved, pooled and reset.
type Slot int

type slot struct {
	name    string // empty if only a word sees it
	initial Initial
}

// symbol numbers the names of entities' vars across all types.
type symbol int

func (c *Compiler) symbol(name string) symbol {
	if _, known := c.symbols[name]; !known {
		c.symbols[name] = symbol(len(c.symbols))
	}
	return c.symbols[name]
}

func (t *Type) has(s symbol) bool { return int(s) < len(t.bySymbol) && t.bySymbol[s] != 0 }

// VarNames lists the vars that expressions can read.
func (t *Type) VarNames() (names []string) {
	for _, s := range t.slots {
		if s.name != "" {
			names = append(names, s.name)
		}
	}
	return names
}

// Own gives the type in scope a var that rules can read and change, unless it has one of that name.
func (c *Compiler) Own(name string, first Initial) Slot {
	t, s := c.Scope.Self, c.symbol(name)
	if !t.has(s) {
		t.bySymbol = append(t.bySymbol, make([]Slot, max(0, int(s)+1-len(t.bySymbol)))...)
		t.slots = append(t.slots, slot{name, first})
		t.bySymbol[s], c.owned[name] = Slot(len(t.slots)), true
	}
	return t.bySymbol[s] - 1
}

// Private gives the type in scope a var that only the calling word sees. It starts at 0.
func (c *Compiler) Private() Slot {
	t := c.Scope.Self
	t.slots = append(t.slots, slot{})
	return Slot(len(t.slots) - 1)
}

// Peek gives a reader of a var that an entity may or may not have.
func (c *Compiler) Peek(name string) func(*Entity) Value {
	s := c.symbol(name)
	return func(e *Entity) Value { return e.lookUp(s) }
}

// Reach gives a finder of a var that an entity may or may not have. It finds nil for one that has not.
func (c *Compiler) Reach(name string) func(*Entity) *Value {
	s := c.symbol(name)
	return func(e *Entity) *Value {
		if e == nil || !e.Type.has(s) {
			return nil
		}
		return &e.Vars[e.Type.bySymbol[s]-1]
	}
}

// Initial gives a var that starts at the number.
func (p *Number) Initial() Initial { return Starting(p.Any.Get) }

type ownVars struct {
	Vars Table[Initial] `whole:""`
}

func (v *ownVars) Setup(c *Compiler) {
	for _, entry := range v.Vars {
		c.checkName(entry.Key, append(sortedKeys(properties), sortedKeys(facts)...)...)
		c.Own(entry.Key.Text, entry.Value)
	}
}

type behaviours struct{}

func (*behaviours) Bind(c *Compiler, n *Node) {
	t, w := c.Scope.Self, c.World
	for _, part := range c.Words(KindBehaviour, n) {
		t.Parts = append(t.Parts, part.Value)
		if b, ok := part.Value.(Beginner); ok {
			t.beginners = append(t.beginners, b)
		}
		if b, ok := part.Value.(Senser); ok {
			w.sensers = append(w.sensers, habit{t, b.Sense})
		}
		if b, ok := part.Value.(Stepper); ok {
			w.movers = append(w.movers, habit{t, b.Step})
		}
		if b, ok := part.Value.(Follower); ok {
			w.followers = append(w.followers, habit{t, b.Follow})
		}
		if b, ok := part.Value.(Region); ok {
			t.region = b
		}
	}
}

func (*behaviours) Shape() Shape { return Shape{Type: TypeWords, Of: string(KindBehaviour)} }

// habit is one behaviour's work for one type.
type habit struct {
	of *Type
	do func(*Context)
}

func (w *World) each(habits []habit) {
	c := w.borrow()
	c.Event = Event{}
	for _, h := range habits {
		for _, e := range h.of.entities {
			if e.alive {
				c.Cause = Cause{Self: e, Player: e.Player}
				h.do(c)
			}
		}
	}
	w.giveBack(c)
}

type typeTable struct{}

func (*typeTable) Bind(c *Compiler, n *Node) {
	c.Entries(n, func(_ int, key, value *Node) {
		t := Define[Type](c, key)
		t.Name = key.Text
		c.World.types = append(c.World.types, t)
		c.Within(Scope{Self: t}, func() {
			if c.Expect(value, !value.Scalar(), "a look, behaviours or vars") {
				c.Bind(value, t)
			}
			t.findDeep()
			t.state = c.Own("state", Starting(Constant(Str(""))))
		})
	})
}

func (*typeTable) Shape() Shape { return Shape{Type: TypeTable, Item: new(ShapeOf[Type]())} }

// Needs reports a problem, once all is compiled, unless a type has a behaviour.
func Needs[T any](c *Compiler, at *Node, t *Type, behaviour string) {
	c.Later(func() {
		if t != nil && t.Name != "" && PartOf[T](t) == nil {
			c.Problem(at, fmt.Sprintf("the type %s has no %s behaviour", t.Name, behaviour), fmt.Sprintf("add %s to its behaviours", behaviour))
		}
	})
}
