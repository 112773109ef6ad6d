package engine

import (
	"cmp"
	"slices"
)

// Suspended is a room and the disc, set aside while something else shows.
type Suspended struct {
	Room  *Room
	Cue   Cue
	epoch float64
}

// Suspend leaves the room as it is, raising nothing.
func (w *World) Suspend() Suspended { return Suspended{w.stepOut(), w.Disc.Cue, w.Epoch(PerRoom)} }

// Dismiss leaves the room and forgets it, raising nothing.
func (w *World) Dismiss() { w.Forget(w.stepOut()) }

// Resume undoes Suspend.
func (w *World) Resume(s Suspended) {
	w.Dismiss()
	w.stepIn(s.Room)
	w.Disc.Restore(s.Cue)
	w.state.Epochs[PerRoom] = s.epoch
	w.Aside, w.InView = nil, nil
}

// Scenery is the room to draw: a suspended one that is still in view, or else the present one.
func (w *World) Scenery() *Room { return cmp.Or(w.InView, w.room) }

// Seen gives the entities of the room that is drawn. Some may be dead or hidden.
func (w *World) Seen() []*Entity {
	if w.InView != nil {
		return w.InView.kept
	}
	return w.entities
}

// readsAside reports whether a reading is about suspended play: it is, unless it belongs to a screen's own room.
func (c *Context) readsAside() bool {
	return c.Aside != nil && c.recalled == nil && (c.room == c.rooms[0] || c.Self != nil && c.Self.Common)
}

// recall has ids, types' lists and Room answer for suspended play until putAside. No action may run in between.
func (w *World) recall() {
	w.recalled = w.Aside
	for _, e := range w.recalled.kept {
		e.recalled, e.Type.entities = true, append(e.Type.entities, e)
		if e.alive && e.ID != nil && e.ID.entity == nil {
			e.ID.entity = e
		}
	}
}

func (w *World) putAside() {
	for _, t := range w.types {
		t.entities = slices.DeleteFunc(t.entities, func(e *Entity) bool { return e.recalled })
	}
	for _, e := range w.recalled.kept {
		e.recalled = false
		e.unname()
	}
	w.recalled = nil
}

// seeingAside gives an expression that can read suspended play.
func seeingAside(read Expr) Expr {
	return func(c *Context) Value {
		if !c.readsAside() {
			return read(c)
		}
		c.recall()
		v := read(c)
		c.putAside()
		return v
	}
}
