package engine

import (
	"fmt"
	"math"
	"slices"

	"upright/games/described/source"
	"upright/input"
	"upright/runtime/stage"
	"upright/runtime/view"
)

// Body is what every entity has. In 2D, z orders drawing and rotation is clockwise, in degrees.
type Body struct {
	X, Y, Z, RX, RY, Rotation float64
	Scale, Opacity            float64
	Hidden                    bool
	Player                    input.Player
	// Ticks is its age.
	Ticks int
}

// Entity is one instance of a type. Only a sequence may keep a pointer to one from tick to tick.
type Entity struct {
	Body
	Type  *Type
	ID    *ID
	Track *Track
	Vars  []Value
	// Common says that it stays from room to room.
	Common bool

	alive bool
	// cast says that its track made it, and will take it away.
	cast bool
	// recalled says that it is on its type's list only to be read.
	recalled bool
	holds    int
}

// ID is a name for one entity of the room.
type ID struct {
	name   string
	entity *Entity
	// only is the type of every entity with this id, or nil if they differ.
	only *Type
}

// Noun implements Noun.
func (*ID) Noun() string { return "id" }

// Name gives the id, or "" for nil.
func (id *ID) Name() string {
	if id == nil {
		return ""
	}
	return id.name
}

// Alive is false once the entity is destroyed, and for nil.
func (e *Entity) Alive() bool { return e != nil && e.alive }

// Name gives the entity's id, or "".
func (e *Entity) Name() string {
	if e == nil {
		return ""
	}
	return e.ID.Name()
}

// TypeName gives "" for nil.
func (e *Entity) TypeName() string {
	if e == nil {
		return ""
	}
	return e.Type.Name
}

// State is the var that every entity has.
func (e *Entity) State() *Value { return &e.Vars[e.Type.state] }

// N is the number in a slot.
func (e *Entity) N(s Slot) *float64 { return &e.Vars[s].Number }

func (e *Entity) lookUp(s symbol) Value {
	if !e.Type.has(s) {
		return Value{}
	}
	return e.Vars[e.Type.bySymbol[s]-1]
}

func (e *Entity) store(s symbol, v Value) {
	if e.Type.has(s) {
		e.Vars[e.Type.bySymbol[s]-1] = v
	}
}

// Age is how many seconds an entity has been in play.
func (*World) Age(e *Entity) float64 { return float64(e.Ticks) / stage.TickRate }

// Placement is an entity as a description places it.
type Placement struct {
	Type     Vary[Ref[Type]] `help:"What it is made from." need:""`
	ID       Raw             `help:"A name by which rules and expressions can reach it."`
	X        Number          `help:"Its middle, from the left."`
	Y        Number          `help:"Its middle, from the top."`
	Z        Number          `help:"Its depth. In 2D, higher is drawn later."`
	Rotation Number          `help:"Degrees clockwise."`
	Rx       Number          `help:"Degrees about the x axis, in 3D."`
	Ry       Number          `help:"Degrees about the y axis, in 3D."`
	Scale    Number          `help:"Multiplies its size."`
	Player   Number          `help:"The player that it belongs to."`
	Track    Ref[Track]      `help:"The track that its behaviours follow."`
	Vars     Table[Initial]  `help:"First values that differ from its type's."`
	When     Conditions      `help:"It is made only if this holds."`

	id      *ID
	symbols []symbol
}

// Setup implements Setter.
func (p *Placement) Setup(c *Compiler) {
	if p.ID.Node != nil {
		c.checkName(p.ID.Node, prefixes...)
		p.id = Introduce[ID](c, p.ID.Node)
		var only *Type
		if fixed := p.Type.Fixed(); fixed != nil && (p.id.name == "" || p.id.only == fixed.To) {
			only = fixed.To
		}
		p.id.name, p.id.only = p.ID.Text, only
	}
	for _, v := range p.Vars {
		p.symbols = append(p.symbols, c.symbol(v.Key.Text))
	}
	if len(p.Vars) > 0 {
		c.Later(func() { p.Type.Each(func(t *Ref[Type]) { p.checkVars(c, t.To) }) })
	}
}

func (p *Placement) checkVars(c *Compiler, t *Type) {
	for i, v := range p.Vars {
		if t.Name != "" && !t.has(p.symbols[i]) {
			c.Problem(v.Key, fmt.Sprintf("%s has no var called %s", t.Name, v.Key.Describe()), source.Suggest(v.Key.Text, t.VarNames(), "declare it under the type's vars"))
		}
	}
}

// Placements is a parameter that takes entities whose ids must differ.
type Placements struct {
	All []Placement `whole:""`
}

// Setup implements Setter.
func (ps *Placements) Setup(c *Compiler) {
	seen := map[*ID]*Node{}
	for _, p := range ps.All {
		if earlier := seen[p.id]; earlier != nil && p.When == nil {
			c.Problem(p.ID.Node, fmt.Sprintf("the id %s is already used at %v", p.ID.Describe(), earlier.Pos), "rename one of them")
		}
		seen[p.id] = p.ID.Node
	}
}

// MaxEntities is the most that a room may hold.
const MaxEntities = 200_000

// Spawn makes an entity, at the origin unless the placement says where. It gives nil if a when forbids it.
func (p *Placement) Spawn(c *Context, origin Body) *Entity {
	if !p.When.Holds(c) {
		return nil
	}
	body := Body{
		X: p.X.Or(c, origin.X), Y: p.Y.Or(c, origin.Y), Z: p.Z.Or(c, origin.Z),
		RX: p.Rx.Get(c), RY: p.Ry.Get(c), Rotation: p.Rotation.Get(c), Scale: p.Scale.Or(c, 1), Opacity: 1,
		Player: input.Player(min(max(0, Int(p.Player.Or(c, float64(origin.Player)))), input.Players)),
	}
	e := c.make(p.Type.Get(c).To, body)
	if e != nil {
		for i := range p.Vars {
			e.store(p.symbols[i], p.Vars[i].Value.Get(c))
		}
		e.ID, e.Track = p.id, p.Track.To
		c.admit(e)
	}
	return e
}

func (w *World) make(t *Type, body Body) *Entity {
	if len(w.entities) >= MaxEntities {
		w.Fail(source.Problem{Pos: w.lastRule, Message: fmt.Sprintf("the room is past the limit of %d entities", MaxEntities), Remedy: "destroy those that are done with"})
		return nil
	}
	c := w.borrow()
	defer w.giveBack(c)
	if c.Cause, c.Event = (Cause{Player: body.Player}), (Event{}); !t.When.Holds(c) {
		return nil
	}
	if len(t.pool) == 0 {
		t.fillPool()
	}
	e := t.pool[len(t.pool)-1]
	t.pool = t.pool[:len(t.pool)-1]
	clear(e.Vars)
	*e = Entity{Body: body, Type: t, Vars: e.Vars, alive: true}
	c.Self = e
	for i := range t.slots {
		e.Vars[i] = t.slots[i].initial.Get(c)
	}
	return e
}

// fillPool makes entities side by side, and their vars too, so that a crowd is read in order.
func (t *Type) fillPool() {
	count, width := min(1+len(t.entities), 4096), len(t.slots)
	block, vars := make([]Entity, count), make([]Value, count*width)
	for i := range slices.Backward(block) {
		block[i].Vars = vars[i*width:][:width:width]
		t.pool = append(t.pool, &block[i])
	}
}

func (w *World) admit(e *Entity) {
	w.list(e)
	c := w.borrow()
	c.Cause, c.Event = Cause{Self: e, Player: e.Player}, Event{}
	for _, b := range e.Type.beginners {
		b.Begin(c)
	}
	w.giveBack(c)
	w.Raise(Spawned, Cause{Self: e})
}

func (w *World) list(e *Entity) {
	w.entities, e.Type.entities = append(w.entities, e), append(e.Type.entities, e)
	if e.ID != nil {
		e.ID.entity = e
	}
}

// Destroy takes an entity out of play. Rules that are under way can still read it.
func (w *World) Destroy(e *Entity) {
	if e.Alive() {
		e.alive, w.dead = false, append(w.dead, e)
		e.unname()
	}
}

func (e *Entity) unname() {
	if e.ID != nil && e.ID.entity == e {
		e.ID.entity = nil
	}
}

// Entities gives every entity of the room, oldest first. Some may have died this tick.
func (w *World) Entities() []*Entity { return w.entities }

// withdraw takes the dead, and those that leave picks, off the room's lists. It adds the latter to kept.
func (w *World) withdraw(kept []*Entity, leave func(*Entity) bool) []*Entity {
	for _, t := range w.types {
		t.entities = t.entities[:0]
	}
	all := w.entities
	w.entities = w.entities[:0]
	for _, e := range all {
		if e.alive && leave != nil && leave(e) {
			e.unname()
			kept = append(kept, e)
		} else if e.alive {
			w.list(e)
		}
	}
	return kept
}

func (w *World) sweepEntities() {
	if len(w.dead) > w.deadHeld {
		w.withdraw(nil, nil)
	}
	w.dead = slices.DeleteFunc(w.dead, func(e *Entity) bool {
		if e.holds == 0 {
			e.Type.pool = append(e.Type.pool, e)
		}
		return e.holds == 0
	})
	w.deadHeld = len(w.dead)
}

// Bounds gives the upright rectangle that self takes, and whether it takes any.
func (c *Context) Bounds() (view.Rect, bool) {
	e := c.Self
	if e.Type.region != nil {
		return e.Type.region.Bounds(c)
	}
	if e.Type.deep != nil {
		return e.Type.deep.Cover(c)
	}
	if len(e.Type.Look) == 0 {
		return view.Rect{X: e.X, Y: e.Y}, true
	}
	look := e.Type.Look[0]
	r, common := look.Bounds(c), look.common()
	own, whole := math.Abs(common.Scale.Or(c, 1)), math.Abs(e.Scale)
	return view.Rect{
		X: e.X + Mul(common.X.Get(c)+Mul(r.X, own), whole), Y: e.Y + Mul(common.Y.Get(c)+Mul(r.Y, own), whole),
		W: Mul(r.W*own, whole), H: Mul(r.H*own, whole),
	}, true
}

// BoundsOf is Bounds for any entity.
func (c *Context) BoundsOf(e *Entity) (view.Rect, bool) {
	self := c.Self
	c.Self = e
	r, ok := c.Bounds()
	c.Self = self
	return r, ok
}

// PartAt says whether an entity covers a point of the picture, and with which part.
func (c *Context) PartAt(e *Entity, x, y float64) (part string, inside bool) {
	self, window := c.Self, c.Window(e)
	x, y = x+window.X, y+window.Y
	if c.Self = e; e.Type.region != nil {
		part, inside = e.Type.region.PartAt(c, x, y)
	} else if e.Type.deep != nil {
		part, _, inside = e.Type.deep.Reach(c, x, y)
	} else if r, ok := c.Bounds(); ok && !e.Hidden {
		if e.Rotation != 0 {
			sin, cos := SinCos(-e.Rotation)
			x, y = e.X+Mul(x-e.X, cos)-Mul(y-e.Y, sin), e.Y+Mul(x-e.X, sin)+Mul(y-e.Y, cos)
		}
		inside = r.Contains(x, y)
	}
	c.Self = self
	return part, inside
}

// Overlap reports whether two rectangles share any space.
func Overlap(a, b view.Rect) bool {
	return a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H
}

// Centred gives the rectangle of a size about the origin.
func Centred(w, h float64) view.Rect { return view.Rect{X: Mul(w, -0.5), Y: Mul(h, -0.5), W: w, H: h} }
