package engine

import (
	"fmt"
	"slices"

	"upright/games/described/source"
	"upright/input"
	"upright/runtime/stage"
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
