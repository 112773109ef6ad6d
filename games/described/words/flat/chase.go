package flat

import (
	"image"
	"math"

	"upright/games/described/engine"
	"upright/games/described/words/paths"
	"upright/runtime/stage"
)

// approach moves an entity toward a point, and gives what is left of its step.
func approach(e *engine.Entity, facing engine.Slot, x, y, step float64) (left float64, there bool) {
	dx, dy := x-e.X, y-e.Y
	if math.Abs(dx) > skin {
		*e.N(facing) = math.Copysign(1, dx)
	}
	apart := engine.Length(dx, dy, 0)
	if apart <= step+skin {
		e.X, e.Y = x, y
		return max(0, step-apart), true
	}
	if apart > 0 {
		e.X, e.Y = engine.Mix(e.X, x, step/apart), engine.Mix(e.Y, y, step/apart)
	}
	return 0, false
}

func ownFacing(c *engine.Compiler) engine.Slot {
	return c.Own("facing", engine.Starting(engine.Constant(engine.Num(1))))
}

type patrol struct {
	X      engine.Number `help:"How far to the right it goes, unless the entity has its own reachX."`
	Y      engine.Number `help:"How far down, unless it has its own reachY."`
	Points []pair        `help:"Or several places, each as [x, y] from where it was placed."`
	Speed  engine.Number `help:"How far it goes in a second." default:"60"`
	Pause  engine.Number `help:"The seconds that it waits at each end."`
	Loop   bool          `help:"From the last point it goes straight to the start."`

	reachX, reachY, facing, atX, atY, leg, rest engine.Slot
}

func (p *patrol) Setup(c *engine.Compiler) {
	p.reachX, p.reachY, p.facing = c.Own("reachX", p.X.Initial()), c.Own("reachY", p.Y.Initial()), ownFacing(c)
	p.atX, p.atY, p.leg, p.rest = c.Private(), c.Private(), c.Private(), c.Private()
}

// Step works in offsets, so that whatever else moves the entity moves its whole beat.
func (p *patrol) Step(c *engine.Context) {
	e := c.Self
	if *e.N(p.rest) > 0 {
		*e.N(p.rest)--
		return
	}
	last, stop := max(1, len(p.Points)), int(*e.N(p.leg))+1
	legs := 2 * last
	if p.Loop {
		legs = last + 1
	}
	if stop > last {
		stop = legs - stop
	}
	var goal pair
	if stop > 0 && p.Points != nil {
		goal = p.Points[stop-1]
	} else if stop > 0 {
		goal = pair{X: *e.N(p.reachX), Y: *e.N(p.reachY)}
	}
	homeX, homeY := e.X-*e.N(p.atX), e.Y-*e.N(p.atY)
	_, there := approach(e, p.facing, homeX+goal.X, homeY+goal.Y, p.Speed.Get(c)/stage.TickRate)
	if *e.N(p.atX), *e.N(p.atY) = e.X-homeX, e.Y-homeY; !there {
		return
	}
	if *e.N(p.leg) = float64((int(*e.N(p.leg)) + 1) % legs); stop == 0 || stop == last && !p.Loop {
		*e.N(p.rest) = float64(p.Pause.Ticks(c))
		c.Raise(PatrolEnd, c.Cause)
	}
}

// nearest gives the closest other entity of some types that shows and is within reach, or nil.
func nearest(from *engine.Entity, types []engine.Ref[engine.Type], reach float64) (best *engine.Entity) {
	for _, t := range types {
		for _, e := range t.To.Entities() {
			if apart := engine.Length(e.X-from.X, e.Y-from.Y, 0); apart < reach && e.Alive() && !e.Hidden && e != from {
				best, reach = e, apart
			}
		}
	}
	return best
}

// turnToward turns by no more than so many degrees a second, or with 0 at once. It reports whether it got there.
func turnToward(angle *float64, goal, rate float64) bool {
	gap := math.Remainder(goal-*angle, 360)
	if most := rate / stage.TickRate; rate > 0 && math.Abs(gap) > most {
		*angle += math.Copysign(most, gap)
		return false
	}
	*angle = goal
	return true
}

type seek struct {
	Type   []engine.Ref[engine.Type] `help:"It goes after the nearest entity of these types."`
	X      engine.Number             `help:"Or to a point, as it also does when there is no such entity."`
	Y      engine.Number             `help:"As x."`
	Speed  engine.Number             `help:"How far it goes in a second." default:"80"`
	Within engine.Number             `help:"It has arrived, and stops, this near."`
	Range  engine.Number             `help:"It ignores entities farther than this."`
	Turn   engine.Number             `help:"It points where it goes, and turns only so many degrees a second."`
	Path   string                    `help:"It finds its way around solid tiles, with or without diagonal steps." default:"none" choices:"none square diagonal"`
	When   engine.Conditions         `help:"It stands still unless this holds."`

	space                            *space
	facing, there, nextX, nextY, set engine.Slot
	fields                           []*tileField
}

// tileField is the ways across one map, as it was after so many edits.
type tileField struct {
	paths.Field
	of    *tiles
	edits int
}

func (s *seek) Setup(c *engine.Compiler) {
	s.space, s.facing = engine.Shared[space](c), ownFacing(c)
	s.there, s.nextX, s.nextY, s.set = c.Private(), c.Private(), c.Private(), c.Private()
	if s.Type == nil && !s.X.Given() && !s.Y.Given() {
		c.Problem(c.Here(""), "seek has nothing to go after", "add type:, or x: and y:")
	}
}

func (s *seek) Step(c *engine.Context) {
	e := c.Self
	if !s.When.Holds(c) {
		return
	}
	x, y, step := s.X.Or(c, e.X), s.Y.Or(c, e.Y), s.Speed.Get(c)/stage.TickRate
	target := nearest(e, s.Type, s.Range.Or(c, engine.Largest))
	if target != nil {
		x, y = target.X, target.Y
	}
	aimless, gap := target == nil && !s.X.Given() && !s.Y.Given(), func() float64 { return engine.Length(x-e.X, y-e.Y, 0) - s.Within.Get(c) }
	switch {
	case s.Turn.Given():
		if !aimless {
			turnToward(&e.Rotation, engine.Heading(x-e.X, y-e.Y), s.Turn.Get(c))
		}
		sin, cos := engine.SinCos(e.Rotation)
		e.X, e.Y = e.X+engine.Mul(sin, step), e.Y-engine.Mul(cos, step)
	case aimless || gap() <= 0:
	case s.Path == "none":
		approach(e, s.facing, x, y, min(step, gap()))
	default:
		s.follow(e, x, y, step)
	}
	there := !aimless && gap() <= skin+engine.Mul(step, engine.Bool(s.Turn.Given()).Number)
	if there && *e.N(s.there) == 0 {
		c.Raise(paths.Arrived, engine.Cause{Self: e, Other: target})
	}
	*e.N(s.there) = engine.Bool(there).Number
}

func (s *seek) fieldOf(t *tiles) *tileField {
	for _, f := range s.fields {
		if f.of == t {
			if f.edits != s.space.edits {
				f.edits = s.space.edits
				f.Forget()
			}
			return f
		}
	}
	s.fields = append(s.fields, &tileField{of: t, Field: paths.Field{Size: t.cells, Square: s.Path == "square", Open: func(p image.Point) bool {
		kind, _ := t.typed(p)
		return kind.nature != wall && kind.nature != conveyor
	}}})
	return s.fieldOf(t)
}

// follow goes from the middle of one tile to the middle of the next, and then straight to the point.
func (s *seek) follow(e *engine.Entity, x, y, step float64) {
	for m := range s.space.maps {
		for step > 0 && m.holds(m.cellAt(e.X, e.Y)) {
			here, goal := m.cellAt(e.X, e.Y), m.cellAt(x, y)
			// A rule may have moved it away from the tile that it was making for.
			if *e.N(s.set) == 0 || math.Abs(*e.N(s.nextX)-e.X) > 2*m.w || math.Abs(*e.N(s.nextY)-e.Y) > 2*m.h {
				if here == goal {
					break
				}
				next, found := s.fieldOf(m.tiles).Next(here, goal)
				if !found {
					return
				}
				*e.N(s.nextX), *e.N(s.nextY) = middle(m.rect(next))
			}
			var there bool
			step, there = approach(e, s.facing, *e.N(s.nextX), *e.N(s.nextY), step)
			*e.N(s.set) = engine.Bool(!there).Number
		}
	}
	if step > 0 {
		approach(e, s.facing, x, y, step)
	}
}
