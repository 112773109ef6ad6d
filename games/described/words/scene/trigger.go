package scene

import (
	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/words/contact"
)

type trigger struct {
	With []engine.Ref[engine.Type] `help:"The types that it notices." need:""`
	Size Point                     `help:"Its box, about the entity and along the world's axes. The default is the box around its looks."`
	Role

	inside engine.Slot
	pairs  *contact.Meetings
	others []visitor
}

type visitor struct {
	*engine.Entity
	box geom.Box
}

func (t *trigger) Setup(c *engine.Compiler) {
	t.Join(c)
	t.inside = c.Own("inside", engine.Initial{})
	t.pairs = engine.Shared[contact.Meetings](c)
	t.Scene.meetings = t.pairs
	t.Scene.Once(Reacting, t.search)
	c.Later(func() { t.pairs.Expect(c, t.With) })
}

func (t *trigger) search(c *engine.Context) {
	t.others = t.others[:0]
	for _, with := range t.With {
		Visit(c, with.To, func(c *engine.Context) { t.others = append(t.others, visitor{c.Self, t.Scene.BoxOf(c, c.Self)}) })
	}
	Visit(c, t.Kind.Type, func(c *engine.Context) {
		e, inside := c.Self, 0
		box := geom.Around(At(e), t.Size.Scale(engine.Mul(e.Scale, 0.5)))
		if !t.Size.Given {
			box = t.Kind.Box(c, Place(e))
		}
		for i := range t.others {
			if o := &t.others[i]; o.Entity != e && box.Meets(&o.box) {
				cause := engine.Cause{Self: e, Other: o.Entity, Player: max(e.Player, o.Player)}
				t.pairs.Note(cause)
				c.Raise(contact.Collision, cause)
				inside++
			}
		}
		e.Vars[t.inside] = engine.Num(inside)
	})
}
