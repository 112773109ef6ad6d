// Package contact finds entities whose rectangles overlap.
package contact

import (
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/runtime/stage"
	"upright/runtime/view"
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
		all.watched[at].watchers = append(all.watched[at].watchers, watcher{c.Scope.Self, met})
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
	own     Item
}

type watched struct {
	Grid
	watchers []watcher
}

type watcher struct {
	of  *engine.Type
	met func(c *engine.Context, own, other *Item)
}

func (f *finder) Step(c *engine.Context) {
	for _, move := range f.movers {
		move(c)
	}
	for _, g := range f.watched {
		if g.Fill(c); len(g.items) == 0 {
			continue
		}
		for _, w := range g.watchers {
			for _, e := range w.of.Entities() {
				if r, shown := c.BoundsOf(e); shown && e.Alive() {
					f.own = Item{r, e}
					g.Search(r, func(it *Item) {
						if it.Entity != e {
							w.met(c, &f.own, it)
						}
					})
				}
			}
		}
	}
}

// Item is an entity and the space that it takes.
type Item struct {
	view.Rect
	Entity *engine.Entity
}

// Grid sorts entities by the cell of their top left corner. Cells are as large as the
// largest entity, so a search looks one cell up and left of itself.
type Grid struct {
	Types []*engine.Type

	unsorted, items []Item
	// starts gives where each cell's items begin, row by row.
	starts                 []int32
	left, top, cell, reach float64
	columns, rows          int
}

// Fill takes in where the entities are now.
func (g *Grid) Fill(c *engine.Context) {
	g.unsorted, g.items, g.reach = g.unsorted[:0], g.items[:0], 1
	g.left, g.top = math.Inf(1), math.Inf(1)
	right, bottom := math.Inf(-1), math.Inf(-1)
	for _, t := range g.Types {
		for _, e := range t.Entities() {
			if r, shown := c.BoundsOf(e); shown && e.Alive() {
				g.unsorted = append(g.unsorted, Item{r, e})
				g.left, g.top, right, bottom, g.reach = min(g.left, r.X), min(g.top, r.Y), max(right, r.X), max(bottom, r.Y), max(g.reach, r.W, r.H)
			}
		}
	}
	count := len(g.unsorted)
	if count == 0 {
		return
	}
	// However far entities are spread, there are only a few cells to each.
	most := float64(2 * count)
	g.cell = max(g.reach, math.Sqrt((right-g.left)*(bottom-g.top)/most), (right-g.left)/most, (bottom-g.top)/most)
	g.columns, g.rows = engine.Int((right-g.left)/g.cell)+1, engine.Int((bottom-g.top)/g.cell)+1
	g.starts = slices.Grow(g.starts[:0], 6*count+8)[:g.columns*g.rows+2]
	clear(g.starts)
	for i := range g.unsorted {
		g.starts[g.cellOf(&g.unsorted[i])+2]++
	}
	for i := 2; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	g.items = slices.Grow(g.items, count)[:count]
	for i := range g.unsorted {
		next := &g.starts[g.cellOf(&g.unsorted[i])+1]
		g.items[*next] = g.unsorted[i]
		*next++
	}
}

func (g *Grid) index(offset float64, cells int) int {
	return int(min(max(offset/g.cell, 0), float64(cells-1)))
}

func (g *Grid) cellOf(it *Item) int {
	return g.index(it.Y-g.top, g.rows)*g.columns + g.index(it.X-g.left, g.columns)
}

// Search visits all that overlap a rectangle.
func (g *Grid) Search(r view.Rect, visit func(*Item)) {
	if len(g.items) == 0 {
		return
	}
	first, last := g.index(r.X-g.reach-g.left, g.columns), g.index(r.X+r.W-g.left, g.columns)
	for row, end := g.index(r.Y-g.reach-g.top, g.rows), g.index(r.Y+r.H-g.top, g.rows); row <= end; row++ {
		near := g.items[g.starts[row*g.columns+first]:g.starts[row*g.columns+last+1]]
		for i := range near {
			if it := &near[i]; engine.Overlap(r, it.Rect) {
				visit(it)
			}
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
