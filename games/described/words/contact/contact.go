// Package contact finds entities whose rectangles overlap.
package contact

import (
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/runtime/view"
)

// Collision is raised by a trigger.
var Collision = &engine.EventKind{
	Name: "collision", Help: "Two entities overlap. It is raised in every tick that they do.",
	Self: "the entity with the trigger", Other: "what it touches", Quiet: true,
}

// Family gives the words.
func Family() engine.Family {
	return engine.Family{Name: "contact", Words: []engine.Word{
		engine.Declare[trigger](engine.KindBehaviour, "trigger", "Raises collision when it overlaps entities of some types."),
		Collision.Word(),
		engine.NewCondition[touching]("touching", "An entity overlaps one of a type."),
	}}
}

type trigger struct {
	With []engine.Ref[engine.Type] `help:"The types that it notices." need:""`
}

func (t *trigger) Setup(c *engine.Compiler) {
	all := engine.Shared[finder](c)
	for _, with := range t.With {
		at := slices.IndexFunc(all.grids, func(g *grid) bool { return g.of == with.To })
		if at < 0 {
			at, all.grids = len(all.grids), append(all.grids, &grid{of: with.To})
		}
		all.grids[at].watchers = append(all.grids[at].watchers, c.Scope.Self)
	}
}

// finder has a grid for each type that some trigger notices.
type finder struct{ grids []*grid }

func (f *finder) Step(c *engine.Context) {
	for _, g := range f.grids {
		if g.fill(c); len(g.items) == 0 {
			continue
		}
		for _, t := range g.watchers {
			for _, e := range t.Entities() {
				if r, shown := c.BoundsOf(e); shown && e.Alive() {
					g.search(c, e, r)
				}
			}
		}
	}
}

type item struct {
	view.Rect
	entity *engine.Entity
}

// grid sorts entities by the cell of their top left corner. Cells are as large as the
// largest entity, so a search looks one cell up and left of itself.
type grid struct {
	of       *engine.Type
	watchers []*engine.Type

	unsorted, items []item
	// starts gives where each cell's items begin, row by row.
	starts                 []int32
	left, top, cell, reach float64
	columns, rows          int
}

func (g *grid) fill(c *engine.Context) {
	g.unsorted, g.items, g.reach = g.unsorted[:0], g.items[:0], 1
	g.left, g.top = math.Inf(1), math.Inf(1)
	right, bottom := math.Inf(-1), math.Inf(-1)
	for _, e := range g.of.Entities() {
		if r, shown := c.BoundsOf(e); shown && e.Alive() {
			g.unsorted = append(g.unsorted, item{r, e})
			g.left, g.top, right, bottom, g.reach = min(g.left, r.X), min(g.top, r.Y), max(right, r.X), max(bottom, r.Y), max(g.reach, r.W, r.H)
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

func (g *grid) index(offset float64, cells int) int {
	return int(min(max(offset/g.cell, 0), float64(cells-1)))
}

func (g *grid) cellOf(it *item) int {
	return g.index(it.Y-g.top, g.rows)*g.columns + g.index(it.X-g.left, g.columns)
}

func (g *grid) search(c *engine.Context, e *engine.Entity, r view.Rect) {
	first, last := g.index(r.X-g.reach-g.left, g.columns), g.index(r.X+r.W-g.left, g.columns)
	for row, end := g.index(r.Y-g.reach-g.top, g.rows), g.index(r.Y+r.H-g.top, g.rows); row <= end; row++ {
		near := g.items[g.starts[row*g.columns+first]:g.starts[row*g.columns+last+1]]
		for i := range near {
			if it := &near[i]; engine.Overlap(r, it.Rect) && it.entity != e {
				c.Raise(Collision, engine.Cause{Self: e, Other: it.entity})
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
