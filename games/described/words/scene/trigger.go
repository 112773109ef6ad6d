package scene

import (
	"slices"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/words/contact"
)

type trigger struct {
	With []engine.Ref[engine.Type] `help:"The types that it notices." need:""`
	Size Point                     `help:"Its box, about the entity and along the world's axes. The default is the box around its looks."`
	Role

	inside engine.Slot
	// before holds the pairs of the last tick that have not yet been found again.
	now, before []pair
	others      []visitor
}

type pair struct{ self, other *engine.Entity }

type visitor struct {
	*engine.Entity
	box geom.Box
}

func (t *trigger) Setup(c *engine.Compiler) {
	t.Join(c)
	t.inside = c.Own("inside", engine.Initial{})
	t.Scene.triggers = append(t.Scene.triggers, t)
	t.Scene.Once(Reacting, t.search)
}

// Begin forgets the pairs of the entity that this one was made from.
func (t *trigger) Begin(c *engine.Context) {
	t.before = slices.DeleteFunc(t.before, func(p pair) bool { return p.self == c.Self })
}

func (t *trigger) search(c *engine.Context) {
	t.now, t.others = t.now[:0], t.others[:0]
	for _, with := range t.With {
		Visit(c, with.To, func(c *engine.Context) { t.others = append(t.others, visitor{c.Self, t.Scene.BoxOf(c, c.Self)}) })
	}
	// A game that has just been loaded, or a room come back to, has counts and no pairs.
	resumed := len(t.before) == 0
	Visit(c, t.Kind.Type, func(c *engine.Context) {
		e, first := c.Self, len(t.now)
		box := geom.Around(At(e), t.Size.Scale(engine.Mul(e.Scale, 0.5)))
		if !t.Size.Given {
			box = t.Kind.Box(c, Place(e))
		}
		for i := range t.others {
			if o := &t.others[i]; o.Entity != e && box.Meets(&o.box) {
				t.meet(c, pair{e, o.Entity}, resumed && *e.N(t.inside) > 0)
			}
		}
		e.Vars[t.inside] = engine.Num(len(t.now) - first)
	})
	for _, p := range t.before {
		if p.self.Alive() && slices.Contains(t.Kind.Entities(), p.self) {
			c.Raise(contact.Leave, engine.Cause{Self: p.self, Other: p.other})
		}
	}
	t.now, t.before = t.before, t.now
}

func (t *trigger) meet(c *engine.Context, p pair, known bool) {
	cause := engine.Cause{Self: p.self, Other: p.other, Player: max(p.self.Player, p.other.Player)}
	if at := slices.Index(t.before, p); at >= 0 {
		t.before = slices.Delete(t.before, at, at+1)
	} else if !known {
		c.Raise(contact.Enter, cause)
	}
	t.now = append(t.now, p)
	c.Raise(contact.Collision, cause)
}
