package flat

import (
	"math"

	"upright/games/described/engine"
	"upright/games/described/words/stride"
	"upright/runtime/stage"
	"upright/runtime/view"
)

// legs is what moves on the ground, seen from the side.
type legs struct {
	Ledge engine.Number `help:"The highest ledge that it walks up or down without jumping."`
	Slope engine.Number `help:"Multiplies its speed uphill." default:"1"`

	space                                   *space
	vx, vy, grounded, facing, slant, walled engine.Slot
}

func (l *legs) setUp(c *engine.Compiler, move func(*engine.Context)) {
	l.space, l.slant, l.walled = join(c, move), c.Private(), c.Private()
	l.vx, l.vy, l.grounded = c.Own("vx", engine.Initial{}), c.Own("vy", engine.Initial{}), c.Own("grounded", engine.Initial{})
	l.facing = ownFacing(c)
}

// surface is the height at which a rectangle would rest on an obstacle, and whether it can.
func (o *obstacle) surface(r view.Rect, descending bool) (float64, bool) {
	switch {
	case r.X+r.W <= o.X+skin || r.X >= o.X+o.W-skin:
		return 0, false
	case o.nature == slopeUp:
		return o.Y + engine.Mul(o.H, max(0, o.X+o.W-r.X-r.W)/o.W), true
	case o.nature == slopeDown:
		return o.Y + engine.Mul(o.H, max(0, r.X-o.X)/o.W), true
	case o.nature == ladder:
		above, _ := o.typed(o.cell.Sub(down))
		return o.Y, above.nature != ladder && !descending
	}
	return o.Y, o.nature != tag && o.nature != water
}

// floor gives the highest surface from so far above a rectangle's foot to so far below.
func (s *space) floor(r view.Rect, above, below float64, descending bool) (height float64, found *obstacle) {
	foot := r.Y + r.H
	for i := range s.near {
		o := &s.near[i]
		_, risen := o.moved()
		if y, ok := o.surface(r, descending); ok && y >= foot-above-skin+min(0, risen) && y <= foot+below+skin && (found == nil || y < height) {
			height, found = y, o
		}
	}
	return height, found
}

// carried is how far what self stands on takes it in this tick. It wears what crumbles.
func (l *legs) carried(c *engine.Context, r view.Rect) (dx, dy float64) {
	for i := range l.space.near {
		o := &l.space.near[i]
		acrossBy, downBy := o.moved()
		if y, ok := o.surface(r, false); !ok || math.Abs(y-downBy-r.Y-r.H) > 10*skin {
			continue
		}
		switch {
		case o.tile == nil:
			dx, dy = acrossBy, downBy
		case o.nature == conveyor:
			dx = o.tile.Speed.Get(c) / stage.TickRate
		case o.nature == crumbling:
			_, layer := o.typed(o.cell)
			state := o.state(layer, o.cell)
			if state.Wear++; state.Wear >= o.tile.Seconds.Ticks(c) {
				state, o.nature, o.tile = edit{}, tag, o.kinds[0]
			}
			o.put(layer, o.cell, state)
		}
	}
	return dx, dy
}

// advance moves self by its velocity. Descending takes it through the top of a ladder.
func (l *legs) advance(c *engine.Context, descending bool) {
	const fastestSolid = 16
	e, s := c.Self, l.space
	r, _ := c.Bounds()
	dx, dy, stood := *e.N(l.vx)/stage.TickRate, *e.N(l.vy)/stage.TickRate, *e.N(l.grounded) != 0
	ledge := engine.Mul(l.Ledge.Get(c), engine.Bool(stood).Number)
	s.gather(e, r.Inset(-math.Abs(dx)-math.Abs(dy)-ledge-fastestSolid))
	if engine.Mul(dx, *e.N(l.slant)) > 0 {
		dx = engine.Mul(dx, l.Slope.Get(c))
	}
	sink := 0.0
	if stood {
		var along float64
		along, sink = l.carried(c, r)
		dx += along
	}
	lift := ledge
	if *e.N(l.slant) != 0 {
		lift = max(lift, math.Abs(dx))
	}
	gone, struck := s.sweep(view.Rect{X: r.X, Y: r.Y, W: r.W, H: r.H - lift}, dx, true)
	if e.X, r.X, *e.N(l.walled) = e.X+gone, r.X+gone, 0; struck != nil {
		*e.N(l.vx), *e.N(l.walled) = 0, -math.Copysign(1, dx)
		bump(c, struck, dx, true)
	}
	if dy < 0 {
		var roof *obstacle
		if dy, roof = s.sweep(r, dy, false); roof != nil {
			*e.N(l.vy) = 0
			bump(c, roof, -1, false)
		}
	}
	reach := dy
	if stood && *e.N(l.vy) >= 0 {
		reach += max(ledge, math.Abs(gone)) + max(0, sink)
	}
	dy = l.land(c, r, dy, lift, reach, math.Abs(gone), descending)
	e.Y, r.Y = e.Y+dy, r.Y+dy
	s.notice(c, r)
}

// land gives how far self really goes down.
func (l *legs) land(c *engine.Context, r view.Rect, dy, lift, reach, run float64, descending bool) float64 {
	e := c.Self
	y, ground := l.space.floor(r, lift, reach, descending)
	// Only a slope may be met higher up than the feet, by as much as they have come along it.
	if slopeY, slope := l.space.floor(r, max(lift, run), reach, descending); slope != nil && slope.sloped() {
		y, ground = slopeY, slope
	}
	stood := *e.N(l.grounded) != 0
	if e.Vars[l.grounded], *e.N(l.slant) = engine.Bool(false), 0; ground == nil || *e.N(l.vy) < 0 && !ground.sloped() {
		return dy
	}
	if ground.sloped() {
		*e.N(l.slant) = float64(2*(slopeDown-ground.nature) - 1)
	}
	if *e.N(l.vy) >= 0 {
		if !stood {
			c.Raise(Landed, c.Cause, e.Vars[l.vy])
		}
		e.Vars[l.grounded], *e.N(l.vy) = engine.Bool(true), 0
	}
	return y - r.Y - r.H
}

type platformer struct {
	stride.Controller
	legs
}

func (p *platformer) Setup(c *engine.Compiler) {
	p.Controller.Setup(c)
	p.setUp(c, p.move)
}

func (p *platformer) move(c *engine.Context) {
	e := c.Self
	r, _ := c.Bounds()
	x, y := stride.Stick(c)
	at := stride.Touch{Ground: *e.N(p.grounded) != 0, WallX: *e.N(p.walled)}
	midX, midY := middle(r)
	offLadder := 0.0
	for m := range p.space.maps {
		waist, _ := m.typed(m.cellAt(midX, midY))
		feet, _ := m.typed(m.cellAt(midX, r.Y+r.H-skin))
		below, _ := m.typed(m.cellAt(midX, r.Y+r.H+1))
		if at.Water = at.Water || waist.nature == water; waist.nature == ladder || feet.nature == ladder || below.nature == ladder && y > 0.5 {
			rung, _ := middle(m.rect(m.cellAt(midX, midY)))
			at.Ladder, offLadder = true, rung-midX
		}
	}
	v := stride.Velocity{X: *e.N(p.vx), Up: -*e.N(p.vy)}
	gait := p.Steer(c, r.H, stride.Intent{X: x, Up: -y}, at, &v)
	// A climber is drawn to the ladder's middle, or it would catch on the edge of a hatch.
	if at.Ladder && x == 0 && math.Abs(y) > 0.5 && p.Climb.Or(c, 1) > 0 {
		v.X = engine.Mul(min(max(offLadder, -1), 1), stage.TickRate)
	}
	if *e.N(p.vx), *e.N(p.vy) = v.X, -v.Up; x != 0 {
		*e.N(p.facing) = math.Copysign(1, x)
	}
	*e.State() = engine.Str(string(gait))
	p.advance(c, y > 0.5 && p.Climb.Or(c, 1) > 0)
}

type groundWalker struct {
	Speed   engine.Number `help:"How far it walks in a second." default:"40"`
	Gravity engine.Number `help:"The speed that it gains in a second of falling." default:"900"`
	Edges   string        `help:"What it does where the ground ends." default:"turn" choices:"turn fall"`
	legs
}

func (g *groundWalker) Setup(c *engine.Compiler) { g.setUp(c, g.move) }

func (g *groundWalker) move(c *engine.Context) {
	e := c.Self
	facing, gravity := e.N(g.facing), g.Gravity.Get(c)
	*e.N(g.vx), *e.N(g.vy) = engine.Mul(*facing, g.Speed.Get(c)), min(*e.N(g.vy)+gravity/stage.TickRate, math.Abs(gravity))
	g.advance(c, false)
	turns := *e.N(g.walled) == -*facing
	if g.Edges == "turn" && *e.N(g.grounded) != 0 && !turns {
		const toe = 0.01
		r, _ := c.Bounds()
		drop := r.W + g.Ledge.Get(c) // as far as a slope falls away under it
		if *facing > 0 {
			r.X += r.W - toe
		}
		r.W = toe
		_, ahead := g.space.floor(r, drop, drop, false)
		if _, level := g.space.floor(r, drop, g.Ledge.Get(c), false); level == nil && (ahead == nil || !ahead.sloped() && *e.N(g.slant) == 0) {
			turns = true
		}
	}
	if turns {
		*facing = -*facing
		c.Raise(PatrolEnd, c.Cause)
	}
}

type onGround struct {
	Entity engine.Who `help:"Which." default:"self"`

	grounded func(*engine.Entity) *engine.Value
}

func (o *onGround) Setup(c *engine.Compiler) { o.grounded = c.Reach("grounded") }

func (o *onGround) Holds(c *engine.Context) bool {
	v := o.grounded(o.Entity.Get(c))
	return v != nil && v.True()
}

type jump struct {
	Height engine.Number `help:"How high. The default is its own jump, or twice its height."`
	Entity engine.Who    `help:"Which." default:"self"`
}

func (j *jump) Do(c *engine.Context) {
	e := j.Entity.Get(c)
	if e == nil {
		return
	}
	r, _ := c.BoundsOf(e)
	if p := engine.PartOf[platformer](e.Type); p != nil {
		height := j.Height.Or(c, p.Jump.Or(c.For(e, 0), r.H+r.H))
		gravity := p.Pull(c.For(e, 0), r.H)
		*e.N(p.vy) = -stride.TakeOff(gravity, height) - gravity/stage.TickRate
		p.Throw(e, 0)
	} else if g := engine.PartOf[groundWalker](e.Type); g != nil {
		gravity := g.Gravity.Get(c.For(e, 0))
		*e.N(g.vy) = -stride.TakeOff(gravity, j.Height.Or(c, r.H+r.H)) - gravity/stage.TickRate
	}
}
