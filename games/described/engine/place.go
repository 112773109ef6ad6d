package engine

import (
	"fmt"
	"slices"

	"upright/games/described/expr"
	"upright/games/described/source"
	"upright/input"
)

// Place is a parameter that names something to change: score, p2.score, self.x or hero.health.
type Place struct {
	get Expr
	set func(*Context, Value)
	// Var is set if the place is a var of the game.
	Var *Var
}

// Get reads the place.
func (p *Place) Get(c *Context) Value {
	if p.get == nil {
		return Value{}
	}
	return p.get(c)
}

// Set changes the place, if there is one.
func (p *Place) Set(c *Context, v Value) {
	if p.set != nil {
		v.Number = tame(v.Number)
		p.set(c, v)
	}
}

// Add adds to the place.
func (p *Place) Add(c *Context, amount float64) { p.Set(c, Num(p.Get(c).Number+amount)) }

// Bind implements Binder.
func (p *Place) Bind(c *Compiler, n *Node) {
	if !c.Expect(n, n.Kind == source.Text, "the name of a var") {
		return
	}
	tree := c.parseExpression(n, n.Text)
	if tree == nil || !c.Expect(n, tree.Kind == expr.Name, "the name of a var") {
		return
	}
	before := len(c.problems)
	if *p = c.place(n, tree.Text, tree.Member); p.set == nil && len(c.problems) == before {
		c.Problem(n, n.Describe()+" can be read but not changed", "declare a var of your own under vars")
	}
}

// Shape implements Binder.
func (*Place) Shape() Shape { return Shape{Type: TypeVar} }

var seatNames = []string{"player", "p1", "p2", "p3", "p4"}

// prefixes are the names before a dot that are not ids.
var prefixes = append([]string{"self", "other", "event", "settings"}, seatNames...)

func (c *Compiler) place(at *Node, name, member string) Place {
	switch seat := slices.Index(seatNames, name); {
	case member == "":
		return c.bareName(at, name)
	case name == "event":
		return Place{get: c.eventField(at, member)}
	case name == "settings":
		s := Find[Setting](c, source.Word(at.Pos, member))
		return Place{get: func(*Context) Value { return s.Value() }}
	case seat >= 0:
		return c.varPlace(at, member, input.Player(seat))
	}
	return c.entityPlace(at, name, member)
}

func (c *Compiler) bareName(at *Node, name string) Place {
	if name == "true" || name == "false" {
		return Place{get: Constant(Bool(name == "true"))}
	}
	return c.varPlace(at, name, 0)
}

// varPlace gives a var or a reading, as one seat sees it, or for seat 0 as the context's does.
func (c *Compiler) varPlace(at *Node, name string, seat input.Player) Place {
	if v := Declared[Var](c, name); v != nil {
		c.named(v.Noun(), name, at, false)
		if seat != 0 {
			return Place{func(*Context) Value { return v.Get(seat) }, func(_ *Context, to Value) { v.Set(seat, to) }, v}
		}
		return Place{func(c *Context) Value { return v.Get(c.Seat()) }, func(c *Context, to Value) { v.Set(c.Seat(), to) }, v}
	}
	w := c.registry.find(KindReading, name)
	if w == nil {
		if !c.full() {
			remedy := source.Suggest(name, append(c.declaredNames("var"), c.registry.Names(KindReading)...), "declare it under vars; text goes in 'single quotes'")
			if c.owned[name] {
				remedy = "it belongs to an entity, so write self." + name
			}
			c.Problem(at, "there is no var called "+source.Quote(name), remedy)
		}
		return Place{get: Constant(Value{})}
	}
	c.World.used[[2]string{string(KindReading), name}] = true
	read := seeingAside(w.reading(c))
	if seat == 0 {
		return Place{get: read}
	}
	return Place{get: func(c *Context) Value {
		own := c.Player
		c.Player = seat
		v := read(c)
		c.Player = own
		return v
	}}
}

func (c *Compiler) eventField(at *Node, name string) Expr {
	kind := c.Scope.Event
	if kind == nil {
		c.Problem(at, "there is no event here", "use event."+name+" in a rule")
		return Constant(Value{})
	}
	if read := kind.reader(name); read != nil {
		return func(c *Context) Value { return read(&c.Event) }
	}
	c.Problem(at, fmt.Sprintf("the event %s has no %s", kind.Name, source.Quote(name)), source.Suggest(name, kind.fieldNames(), ""))
	return Constant(Value{})
}

// Who is a parameter that names an entity: self, other or an id. It may lead to none.
type Who struct{ find func(*Context) *Entity }

// Get gives the entity, or nil.
func (w Who) Get(c *Context) *Entity {
	if w.find == nil {
		return nil
	}
	return w.find(c)
}

// Given reports whether the parameter was written.
func (w Who) Given() bool { return w.find != nil }

// Bind implements Binder.
func (w *Who) Bind(c *Compiler, n *Node) {
	switch n.Text {
	case "self":
		w.find = func(c *Context) *Entity { return c.Self }
		if event := c.Scope.Event; c.Scope.Self == nil && event != nil && event.Self == "" {
			c.Problem(n, "there is no self in a rule on "+event.Name, "give the rule each: and a type, or name an entity by its id")
		}
	case "other":
		w.find = func(c *Context) *Entity { return c.Other }
	default:
		id := Find[ID](c, n)
		w.find = func(*Context) *Entity { return id.entity }
	}
}

// Shape implements Binder.
func (*Who) Shape() Shape { return Shape{Type: TypeName, Of: nounOf[ID]()} }

// properties are what every entity has, beside its vars.
var properties = map[string]func(*Body) *float64{
	"x": func(b *Body) *float64 { return &b.X }, "y": func(b *Body) *float64 { return &b.Y }, "z": func(b *Body) *float64 { return &b.Z },
	"rx": func(b *Body) *float64 { return &b.RX }, "ry": func(b *Body) *float64 { return &b.RY },
	"rotation": func(b *Body) *float64 { return &b.Rotation },
	"scale":    func(b *Body) *float64 { return &b.Scale }, "opacity": func(b *Body) *float64 { return &b.Opacity },
}

// facts are what can be read of every entity, and not changed.
var facts = map[string]func(*World, *Entity) Value{
	"type":    func(_ *World, e *Entity) Value { return Str(e.Type.Name) },
	"id":      func(_ *World, e *Entity) Value { return Str(e.ID.Name()) },
	"player":  func(_ *World, e *Entity) Value { return Num(e.Player) },
	"visible": func(_ *World, e *Entity) Value { return Bool(!e.Hidden) },
	"alive":   func(_ *World, e *Entity) Value { return Bool(e.Alive()) },
	"age":     func(w *World, e *Entity) Value { return Num(w.Age(e)) },
}

func (c *Compiler) entityPlace(at *Node, owner, name string) Place {
	var who Who
	who.Bind(c, source.Word(at.Pos, owner))
	var get func(*World, *Entity) Value
	var set func(*Entity, Value)
	if property := properties[name]; property != nil {
		get = func(_ *World, e *Entity) Value { return Num(*property(&e.Body)) }
		set = func(e *Entity, v Value) { *property(&e.Body) = v.Number }
	} else if get = facts[name]; get == nil {
		slot := c.symbol(name)
		c.checkOwned(c.located(at), owner, name)
		get = func(_ *World, e *Entity) Value { return e.lookUp(slot) }
		set = func(e *Entity, v Value) { e.store(slot, v) }
	}
	p := Place{get: func(c *Context) Value {
		if e := who.find(c); e != nil {
			return get(c.World, e)
		}
		return Value{}
	}}
	if owner != "self" && owner != "other" {
		p.get = seeingAside(p.get)
	}
	if set != nil {
		p.set = func(c *Context, v Value) {
			if e := who.find(c); e != nil {
				set(e, v)
			}
		}
	}
	return p
}

// checkOwned waits, since a behaviour that is compiled later may bring the var.
func (c *Compiler) checkOwned(at *Node, owner, name string) {
	c.Later(func() {
		t := c.Scope.Self
		if id := Declared[ID](c, owner); id != nil {
			t = id.only
		} else if owner != "self" {
			t = nil
		}
		if t != nil && (t.Name == "" || t.has(c.symbol(name))) || t == nil && c.owned[name] || c.full() {
			return
		}
		known, whose := sortedKeys(c.owned), "no type has a"
		if t != nil {
			known, whose = t.VarNames(), t.Name+" has no"
		}
		known = slices.Concat(known, sortedKeys(properties), sortedKeys(facts))
		c.Problem(at, fmt.Sprintf("%s var called %q", whose, name), source.Suggest(name, known, "declare it under the type's vars"))
	})
}
