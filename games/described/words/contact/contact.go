// Package contact finds entities whose rectangles overlap.
package contact

import (
	"fmt"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/runtime/stage"
)

// The events that a trigger raises.
var (
	Collision = &engine.EventKind{
		Name: "collision", Help: "Two entities overlap. It is raised in every tick that they do.",
		Self: "the entity with the trigger", Other: "what it touches", Quiet: true,
		Fields: []engine.Field{{Name: "fromAbove", Help: "Whether self is falling onto the upper half of other, as for a stomp."}},
	}
	Enter = &engine.EventKind{Name: "enter", Help: "Two entities began to overlap.", Self: "the entity with the trigger", Other: "what it touches"}
	Leave = &engine.EventKind{Name: "leave", Help: "Two entities no longer overlap.", Self: "the entity with the trigger", Other: "what it touched, unless that is gone"}
)

// Family gives the words.
func Family() engine.Family {
	return engine.Family{Name: "contact", Words: []engine.Word{
		engine.Declare[trigger](engine.KindBehaviour, "trigger", "Raises enter, collision and leave as it overlaps entities of some types."),
		Collision.Word(), Enter.Word(), Leave.Word(),
		engine.NewCondition[touching]("touching", "An entity overlaps one of a type."),
	}}
}

type trigger struct {
	With []engine.Ref[engine.Type] `help:"The types that it notices." need:""`
}

func (t *trigger) Setup(c *engine.Compiler) {
	var pairs *flatMeetings
	falling := c.Peek("vy")
	Watch(c, t.With, func(c *engine.Context, own, other *Item) {
		fall := falling(own.Entity).Number / stage.TickRate
		c.Raise(Collision, engine.Cause{Self: own.Entity, Other: other.Entity}, engine.Bool(fall > 0 && own.Y+own.H-fall <= other.Y+engine.Mul(other.H, 0.5)))
		if pairs != nil {
			pairs.Note(engine.Cause{Self: own.Entity, Other: other.Entity})
		}
	})
	c.Later(func() {
		if c.World.Used(engine.KindEvent, Enter.Name) || c.World.Used(engine.KindEvent, Leave.Name) {
			pairs = engine.Shared[flatMeetings](c)
			pairs.Expect(c, t.With)
		}
	})
}

// Watch has a function told, in each tick, of every entity of some types that one of the type in scope overlaps.
func Watch(c *engine.Compiler, types []engine.Ref[engine.Type], met func(c *engine.Context, own, other *Item)) {
	all := engine.Shared[finder](c)
	for _, with := range types {
		at := slices.IndexFunc(all.watched, func(w *watched) bool { return w.Types[0] == with.To })
		if at < 0 {
			at, all.watched = len(all.watched), append(all.watched, &watched{Grid: Grid{Types: []*engine.Type{with.To}}})
		}
		all.watched[at].watchers = append(all.watched[at].watchers, watcher{c.Scope.Self, c.Here("").Pos, met})
	}
}

// Before has a system move its entities in each tick before overlaps are looked for.
func Before(c *engine.Compiler, move func(*engine.Context)) {
	all := engine.Shared[finder](c)
	all.movers = append(all.movers, move)
}

// finder has a grid for each type that is watched.
type finder struct {
	movers  []func(*engine.Context)
	watched []*watched
	// own holds the watchers, unless they are what they watch.
	own   Grid
	pairs pairing
}

type watched struct {
	Grid
	watchers []watcher
}

type watcher struct {
	of  *engine.Type
	at  source.Pos
	met func(c *engine.Context, own, other *Item)
}

func (f *finder) Step(c *engine.Context) {
	for _, move := range f.movers {
		move(c)
	}
	for _, g := range f.watched {
		if g.Fill(c); len(g.unsorted) == 0 {
			continue
		}
		for _, w := range g.watchers {
			own := &g.Grid
			if w.of != g.Types[0] {
				own, f.own.Types = &f.own, append(f.own.Types[:0], w.of)
				own.Fill(c)
			}
			f.tell(c, w, own, &g.Grid)
		}
	}
}

func (f *finder) tell(c *engine.Context, w watcher, own, others *Grid) {
	pairs, fits := f.pairs.find(own, others)
	if !fits {
		c.Fail(source.Problem{Pos: w.at, Message: fmt.Sprintf("more than the limit of %d pairs overlap at once", mostPairs), Remedy: "spread the entities out, or make fewer"})
	}
	// One that is destroyed by its first meeting still has the rest.
	last, alive := int32(-1), false
	for _, p := range pairs {
		mine := &own.unsorted[p.own]
		if p.own != last {
			last, alive = p.own, mine.Entity.Alive()
		}
		if alive {
			w.met(c, mine, &others.unsorted[p.other])
		}
	}
}

type touching struct {
	Type   engine.Ref[engine.Type] `help:"The type." need:""`
	Entity engine.Who              `help:"Which entity." default:"self"`
}

func (t *touching) Holds(c *engine.Context) bool {
	e := t.Entity.Get(c)
	if !e.Alive() {
		return false
	}
	r, shown := c.BoundsOf(e)
	return shown && slices.ContainsFunc(t.Type.To.Entities(), func(other *engine.Entity) bool {
		theirs, shown := c.BoundsOf(other)
		return shown && other != e && other.Alive() && engine.Overlap(r, theirs)
	})
}
