package flat

import (
	"image"
	"math"

	"upright/games/described/engine"
	"upright/games/described/words/contact"
	"upright/runtime/draw"
	"upright/runtime/view"
)

// space is all that can be run into: the room's tiles and solids.
type space struct {
	kept struct {
		// Edits holds, for each map, the tiles that play has changed.
		Edits map[int]map[int]edit
	}
	// typed holds the maps that have tiles with types.
	typed    []*tiles
	mapCount int
	// edits changes whenever a way through the tiles may have.
	edits  int
	solids contact.Grid
	movers []mover
	near   []obstacle
	// afterward moves rigid bodies.
	afterward func(*engine.Context)
}

// mover is a behaviour's work that must wait until solids have moved.
type mover struct {
	of   *engine.Type
	move func(*engine.Context)
}

func (s *space) Setup(c *engine.Compiler) { contact.Before(c, s.moveAll) }
func (s *space) Kept() engine.Part        { return &s.kept }

func (s *space) Clear() {
	s.kept.Edits = nil
	s.edits++
}

// join has the type in scope move among what is solid.
func join(c *engine.Compiler, move func(*engine.Context)) *space {
	s := engine.Shared[space](c)
	s.movers = append(s.movers, mover{c.Scope.Self, move})
	return s
}

func (s *space) moveAll(c *engine.Context) {
	s.solids.Fill(c)
	for _, m := range s.movers {
		for _, e := range m.of.Entities() {
			if e.Alive() {
				c.Cause = engine.Cause{Self: e, Player: e.Player}
				m.move(c)
			}
		}
	}
	if c.Cause = (engine.Cause{}); s.afterward != nil {
		s.afterward(c)
	}
}

// placed is a map where an entity has it.
type placed struct {
	*tiles
	owner *engine.Entity
}

func (s *space) maps(yield func(placed) bool) {
	for _, t := range s.typed {
		for _, e := range t.of.Entities() {
			if e.Alive() && !yield(placed{t, e}) {
				return
			}
		}
	}
}

func (m placed) area() view.Rect {
	r := m.Bounds(nil)
	r.X, r.Y = m.owner.X, m.owner.Y
	return r
}

func (m placed) cellAt(x, y float64) image.Point {
	return m.span(view.Rect{X: x - m.owner.X, Y: y - m.owner.Y}).Min
}

func (m placed) rect(p image.Point) view.Rect {
	return view.Rect{X: m.owner.X + engine.Mul(float64(p.X), m.w), Y: m.owner.Y + engine.Mul(float64(p.Y), m.h), W: m.w, H: m.h}
}

func (m placed) under(r view.Rect) image.Rectangle {
	r.X, r.Y = r.X-m.owner.X, r.Y-m.owner.Y
	return m.span(r).Intersect(image.Rectangle{Max: m.cells})
}

func (m placed) middlesIn(r view.Rect) image.Rectangle {
	first := func(x, y float64) image.Point {
		return image.Pt(engine.Int(math.Ceil((x-m.owner.X)/m.w-0.5)), engine.Int(math.Ceil((y-m.owner.Y)/m.h-0.5)))
	}
	return image.Rectangle{Min: first(r.X, r.Y), Max: first(r.X+r.W, r.Y+r.H)}.Intersect(image.Rectangle{Max: m.cells})
}

func eachCell(cells image.Rectangle, visit func(image.Point)) {
	for p := range draw.Points(cells) {
		visit(p)
	}
}

func middle(r view.Rect) (x, y float64) {
	return r.X + engine.Mul(r.W, 0.5), r.Y + engine.Mul(r.H, 0.5)
}

// obstacle is a solid entity, or a tile that has a type.
type obstacle struct {
	view.Rect
	placed
	nature nature
	tile   *tile
	cell   image.Point
}

func (o *obstacle) blocks() bool { return o.nature == wall || o.nature == conveyor }
func (o *obstacle) sloped() bool { return o.nature == slopeUp || o.nature == slopeDown }

// gather fills near with all that touches a rectangle, but for self.
func (s *space) gather(self *engine.Entity, r view.Rect) {
	s.near = s.near[:0]
	for m := range s.maps {
		eachCell(m.under(r), func(p image.Point) {
			if kind, _ := m.typed(p); kind.Type != "" {
				s.near = append(s.near, obstacle{m.rect(p), m, kind.nature, kind, p})
			}
		})
	}
	s.solids.Search(r, func(it *contact.Item) {
		o := obstacle{Rect: it.Rect, placed: placed{owner: it.Entity}, nature: wall}
		if engine.PartOf[solid](it.Entity.Type).OneWay {
			o.nature = oneWay
		}
		if it.Entity != self && !it.Entity.Hidden {
			s.near = append(s.near, o)
		}
	})
}

// skin is how far things may seem to overlap through rounding alone.
const skin = 1e-6

// sweep gives how far a rectangle can go, across or else down, and what stops it. What it is already inside does not.
func (s *space) sweep(r view.Rect, distance float64, across bool) (float64, *obstacle) {
	var struck *obstacle
	nearest := 0.0
	for i := range s.near {
		o := &s.near[i]
		a, b := r, o.Rect
		if !across {
			a, b = view.Rect{X: a.Y, Y: a.X, W: a.H, H: a.W}, view.Rect{X: b.Y, Y: b.X, W: b.H, H: b.W}
		}
		gap, tall := b.X-a.X-a.W, o.nature == slopeDown && across
		if distance < 0 {
			gap, tall = a.X-b.X-b.W, o.nature == slopeUp || !across && o.sloped()
		}
		shared := min(a.Y+a.H, b.Y+b.H) - max(a.Y, b.Y)
		if distance == 0 || !o.blocks() && !tall || shared <= skin || gap < -skin || gap > math.Abs(distance) {
			continue
		}
		// Of those that are met together, the one most squarely struck counts.
		if gap = max(0, gap); struck == nil || gap < math.Abs(distance) || shared > nearest {
			distance, struck, nearest = math.Copysign(max(gap, math.SmallestNonzeroFloat64), distance), o, shared
		}
	}
	return distance, struck
}

func bump(c *engine.Context, o *obstacle, way float64, across bool) {
	x, y := middle(o.Rect)
	c.Raise(Bump, engine.Cause{Self: c.Self, Other: o.owner}, engine.Str(sideOf(way, across)), engine.Num(x), engine.Num(y))
}

func sideOf(way float64, across bool) string {
	sides := [2]string{"top", "bottom"}
	if across {
		sides = [2]string{"left", "right"}
	}
	return sides[int(engine.Bool(way > 0).Number)]
}

// slide moves self as far as it can go each way, and reports which ways it was stopped.
func (s *space) slide(c *engine.Context, dx, dy float64) (stoppedX, stoppedY bool) {
	e := c.Self
	r, _ := c.Bounds()
	s.gather(e, r.Inset(-max(math.Abs(dx), math.Abs(dy))-1))
	goneX, wallX := s.sweep(r, dx, true)
	e.X, r.X = e.X+goneX, r.X+goneX
	goneY, wallY := s.sweep(r, dy, false)
	if e.Y, r.Y = e.Y+goneY, r.Y+goneY; wallX != nil {
		bump(c, wallX, dx, true)
	}
	if wallY != nil {
		bump(c, wallY, dy, false)
	}
	s.notice(c, r)
	return wallX != nil, wallY != nil
}

// notice raises tile for what self, which takes a rectangle, is passing through.
func (s *space) notice(c *engine.Context, r view.Rect) {
	for i := range s.near {
		if o := &s.near[i]; o.tile != nil && (o.nature == tag || o.nature >= ladder) && engine.Overlap(r.Inset(skin), o.Rect) {
			x, y := middle(o.Rect)
			c.Raise(OnTile, c.Cause, engine.Str(o.tile.Type), engine.Num(x), engine.Num(y))
		}
	}
}

type solid struct {
	OneWay bool `help:"It only stops what comes down on it."`

	wasX, wasY engine.Slot
}

func (b *solid) Setup(c *engine.Compiler) {
	s := engine.Shared[space](c)
	s.solids.Types, b.wasX, b.wasY = append(s.solids.Types, c.Scope.Self), c.Private(), c.Private()
}

func (b *solid) Begin(c *engine.Context) { b.Sense(c) }
func (b *solid) Sense(c *engine.Context) { *c.Self.N(b.wasX), *c.Self.N(b.wasY) = c.Self.X, c.Self.Y }

// moved is how far the obstacle has come in this tick.
func (o *obstacle) moved() (dx, dy float64) {
	if o.tile != nil {
		return 0, 0
	}
	b := engine.PartOf[solid](o.owner.Type)
	return o.owner.X - *o.owner.N(b.wasX), o.owner.Y - *o.owner.N(b.wasY)
}
