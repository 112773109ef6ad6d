package engine

import (
	"cmp"

	"upright/games/described/source"
	"upright/runtime/stage"
)

// Enterer is a part of a room that acts whenever the room is entered.
type Enterer interface{ Enter(*Context) }

// Room is one place of the game.
type Room struct {
	Name     string        `help:"What rules call it." need:""`
	Reset    bool          `help:"It is made afresh at each visit, where it would be as it was left."`
	Tracks   trackTable    `help:"Things keyed by time or by frame."`
	Entities Placements    `help:"What is in it."`
	Rules    Rules         `help:"Rules that apply only here."`
	Parts    []Named[Part] `words:"roomPart"`

	tracks []*Track
	kept   []*Entity
	state  roomState
}

type roomState struct {
	Built bool
	// Ticks counts from the last time that it was entered.
	Ticks int
}

// Noun implements Noun.
func (*Room) Noun() string { return "room" }

type roomEntry struct{}

func (*roomEntry) Bind(c *Compiler, n *Node) {
	name, r := n.Get("name"), &Room{}
	if n.Scalar() {
		name = n
	}
	if name != nil {
		r = Define[Room](c, name)
	}
	c.World.rooms, c.key = append(c.World.rooms, r), "a room"
	c.Within(Scope{Room: r}, func() { c.Bind(n, r) })
}

func (*roomEntry) Shape() Shape { return ShapeOf[Room]() }

// Room is where the game is. Outside any, it is an empty one with no name.
func (w *World) Room() *Room { return cmp.Or(w.recalled, w.room) }

// FirstRoom is where play begins.
func (w *World) FirstRoom() *Room { return w.rooms[1] }

// RoomTicks is how long ago the room, or a screen, was entered.
func (w *World) RoomTicks() int { return w.room.state.Ticks }

// RoomTime is the seconds spent in Room. It stands still while that is suspended.
func (w *World) RoomTime() float64 { return float64(w.Room().state.Ticks) / stage.TickRate }

// GoTo moves to a room once this tick's events have been heard. Nil is no room.
func (w *World) GoTo(r *Room) {
	if r == nil {
		r = w.rooms[0]
	}
	if w.next == nil && w.room.Name != "" {
		w.Raise(RoomEnd, Cause{}, Str(w.room.Name))
	}
	w.next, w.nextDepth = r, w.depth+1
}

// AwaitRoom is Done for an action that called GoTo. Its rule goes on as soon as the room is built.
func (c *Context) AwaitRoom() bool {
	c.awaitsRoom = true
	return c.next == nil
}

func (w *World) changeRoom() bool {
	r := w.next
	if r == nil {
		return false
	}
	if w.depth = w.nextDepth; w.depth > maxChain {
		w.Fail(source.Problem{Pos: w.lastRule, Message: "this rule keeps changing rooms", Remedy: cycleRemedy})
	}
	w.next = nil
	if left := w.stepOut(); left.Reset {
		w.Forget(left)
	}
	w.stepIn(r)
	r.state.Ticks = 0
	w.Renew(PerRoom)
	c := w.borrow()
	c.Cause, c.Event = Cause{}, Event{}
	if !r.state.Built {
		r.state.Built = true
		for i := range r.Entities.All {
			r.Entities.All[i].Spawn(c, Body{})
		}
	}
	for _, part := range r.Parts {
		if enterer, ok := part.Value.(Enterer); ok {
			enterer.Enter(c)
		}
	}
	w.giveBack(c)
	if r.Name != "" {
		w.Raise(RoomStart, Cause{}, Str(r.Name))
	}
	w.resume(len(w.sequences), true)
	return true
}

// Opener is a part of a room or level that knows which frame it starts the disc on.
type Opener interface {
	// Opening gives a value for the disc's Later.
	Opening(*Context) int
}

func (w *World) stepOut() *Room {
	r := w.room
	r.kept = w.withdraw(r.kept, func(e *Entity) bool { return !e.Common })
	if w.room = w.rooms[0]; r == w.room {
		w.Forget(r)
	}
	return r
}

func (w *World) stepIn(r *Room) { w.room, r.kept = r, w.bringBack(r.kept) }

func (w *World) bringBack(kept []*Entity) []*Entity {
	for _, e := range kept {
		if e.alive {
			w.list(e)
		}
	}
	return kept[:0]
}

// Forget has a room that the game is not in made afresh at its next visit.
func (w *World) Forget(r *Room) {
	for _, e := range r.kept {
		w.Destroy(e)
	}
	r.kept, r.state = r.kept[:0], roomState{}
	for _, t := range r.tracks {
		*w.Cell(t.cast) = 0
	}
}

// ClearRooms leaves the room and forgets them all, with the sequences of play and what systems hold of it.
func (w *World) ClearRooms() {
	w.stepOut()
	w.next, w.queue, w.fields, w.SwayX, w.SwayY = nil, w.queue[:0], w.fields[:0], 0, 0
	w.Aside, w.InView, w.state.Pace = nil, nil, pace{}
	for _, r := range w.rooms {
		w.Forget(r)
	}
	w.StopSequences(true)
	for _, system := range w.clearers {
		system.Clear()
	}
}

// AddCommon gives every room some entities, which keep their state from one to the next.
func (c *Compiler) AddCommon(entities *Placements) {
	c.World.common.Entities.All = append(c.World.common.Entities.All, entities.All...)
}

// ShowCommon brings in the entities that every room has, or sets them aside.
func (w *World) ShowCommon(shown bool) {
	r := &w.common
	if !shown {
		r.kept = w.withdraw(r.kept, func(e *Entity) bool { return e.Common })
		return
	}
	if r.kept = w.bringBack(r.kept); !r.state.Built {
		r.state.Built = true
		for i := range r.Entities.All {
			if e := r.Entities.All[i].Spawn(w.For(nil, 0), Body{}); e != nil {
				e.Common = true
			}
		}
	}
}

// NewGame puts everything as it is before a first room is entered.
func (w *World) NewGame() {
	w.ShowCommon(false)
	w.Forget(&w.common)
	w.ClearRooms()
	w.SetLevel(0)
	w.Renew(PerGame)
	w.ResetVars(0)
}
