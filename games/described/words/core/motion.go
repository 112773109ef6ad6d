package core

import (
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/input"
	"upright/runtime/stage"
)

type keys struct {
	Vars engine.Table[mapping] `whole:""`
}

// mapping makes a number from -1 to 1.
type mapping struct {
	Plus  []engine.Control `help:"Switches that give 1."`
	Minus []engine.Control `help:"Switches that give -1."`
	Axis  string           `help:"A stick or pedal, which counts while no switch does." choices:"x y rx ry z rz"`

	axis int
	slot engine.Slot
}

func (k *keys) Setup(c *engine.Compiler) {
	stick := func(name, axis string, minus, plus input.Control) engine.Named[mapping] {
		return engine.Named[mapping]{Key: source.Word(source.Pos{}, name), Value: mapping{
			Plus: []engine.Control{{Control: plus}}, Minus: []engine.Control{{Control: minus}}, Axis: axis,
		}}
	}
	if len(k.Vars) == 0 {
		k.Vars = engine.Table[mapping]{stick("dx", "x", input.Left, input.Right), stick("dy", "y", input.Up, input.Down)}
	}
	for i, entry := range k.Vars {
		m := &k.Vars[i].Value
		m.slot, m.axis = c.Own(entry.Key.Text, engine.Initial{}), slices.Index(input.Axes, input.Axis(m.Axis))
	}
}

func (k *keys) Sense(c *engine.Context) {
	held := func(controls []engine.Control) float64 {
		return engine.Bool(slices.ContainsFunc(controls, func(s engine.Control) bool { return c.Held(c.Seat(), s.Control) })).Number
	}
	for i := range k.Vars {
		m := &k.Vars[i].Value
		value := held(m.Plus) - held(m.Minus)
		if value == 0 && m.axis >= 0 {
			value = c.Axis(c.Seat(), m.axis)
		}
		c.Self.Vars[m.slot] = engine.Num(value)
	}
}

type mover struct {
	Speed   engine.Number `help:"The distance that it covers in a second." default:"200"`
	Confine bool          `help:"It cannot leave the picture." default:"true"`
	Pace    engine.Number `help:"On a rail, multiplies time." default:"1"`
	Loop    bool          `help:"On a rail, starts again at the end."`

	dx, dy, time, stop, waited engine.Slot
}

func (m *mover) Setup(c *engine.Compiler) {
	m.dx, m.dy = c.Own("dx", engine.Initial{}), c.Own("dy", engine.Initial{})
	m.time, m.stop, m.waited = c.Private(), c.Private(), c.Private()
}

func (m *mover) Step(c *engine.Context) {
	e := c.Self
	if r := engine.TrackPart[rail](e.Track); r != nil {
		m.ride(c, r)
		return
	}
	dx, dy := *e.N(m.dx), *e.N(m.dy)
	step := m.Speed.Get(c) / stage.TickRate / max(1, engine.Length(dx, dy, 0))
	e.X, e.Y = e.X+engine.Mul(dx, step), e.Y+engine.Mul(dy, step)
	if r, _ := c.Bounds(); m.Confine {
		window := c.Window(e)
		e.X += max(0, window.X-r.X) - max(0, r.X+r.W-window.X-window.W)
		e.Y += max(0, window.Y-r.Y) - max(0, r.Y+r.H-window.Y-window.H)
	}
}

// ride keeps, for each entity, its time along the rail and the next point that it has not passed.
func (m *mover) ride(c *engine.Context, r *rail) {
	e, points := c.Self, r.Points.Items
	time, next, waited := e.N(m.time), e.N(m.stop), e.N(m.waited)
	*time += m.Pace.Get(c) / stage.TickRate
	for ; int(*next) < len(points) && *time >= points[int(*next)].At; *next, *waited = *next+1, 0 {
		p := &points[int(*next)]
		if timed := engine.Int(*waited) < engine.Ticks(p.Stop); p.Until == nil && timed || p.Until != nil && (timed || p.Stop == 0) && !p.Until.Holds(c) {
			*time, *waited = p.At, *waited+1
			break
		}
	}
	from, to := &points[max(0, int(*next)-1)], &points[min(int(*next), len(points)-1)]
	along := 1.0
	if to.At > from.At {
		along = min(max(0, (*time-from.At)/(to.At-from.At)), 1)
	}
	along = to.Ease.apply(along)
	e.X, e.Y, e.Z = engine.Mix(from.X, to.X, along), engine.Mix(from.Y, to.Y, along), engine.Mix(from.Z, to.Z, along)
	if m.Loop && int(*next) == len(points) {
		*time, *next = 0, 0
	}
}

type drift struct {
	Vx    engine.Number `help:"Its first speed to the right, a second."`
	Vy    engine.Number `help:"Its first speed downward."`
	Vz    engine.Number `help:"Its first speed in depth."`
	Edges string        `help:"What it does at the picture's edge." default:"pass" choices:"pass wrap bounce destroy"`

	vx, vy, vz engine.Slot
	atEdge     func(c *engine.Context, at, speed *float64, start, size, reach float64)
}

func (d *drift) Setup(c *engine.Compiler) {
	d.vx, d.vy, d.vz = c.Own("vx", d.Vx.Initial()), c.Own("vy", d.Vy.Initial()), c.Own("vz", d.Vz.Initial())
	d.atEdge = map[string]func(*engine.Context, *float64, *float64, float64, float64, float64){"wrap": wrap, "bounce": bounce, "destroy": vanish}[d.Edges]
}

func (d *drift) Step(c *engine.Context) {
	e := c.Self
	e.X, e.Y, e.Z = e.X+*e.N(d.vx)/stage.TickRate, e.Y+*e.N(d.vy)/stage.TickRate, e.Z+*e.N(d.vz)/stage.TickRate
	if d.atEdge != nil {
		r, _ := c.Bounds()
		window := c.Window(e)
		d.atEdge(c, &e.X, e.N(d.vx), window.X, c.Width, engine.Mul(r.W, 0.5))
		d.atEdge(c, &e.Y, e.N(d.vy), window.Y, c.Height, engine.Mul(r.H, 0.5))
	}
}

func leaving(at, speed, size, reach float64) bool {
	return at < -reach && speed < 0 || at > size+reach && speed > 0
}

func wrap(_ *engine.Context, at, speed *float64, start, size, reach float64) {
	if leaving(*at-start, *speed, size, reach) {
		*at -= math.Copysign(size+reach+reach, *speed)
	}
}

func bounce(_ *engine.Context, at, speed *float64, start, size, reach float64) {
	if leaving(*at-start, *speed, size, -reach) {
		*speed = -*speed
	}
}

func vanish(c *engine.Context, at, speed *float64, start, size, reach float64) {
	if leaving(*at-start, *speed, size, reach) {
		c.Destroy(c.Self)
	}
}

type spin struct {
	Speed engine.Number `help:"Degrees a second, clockwise." default:"90"`
	Rx    engine.Number `help:"Degrees a second about the x axis, in 3D."`
	Ry    engine.Number `help:"Degrees a second about the y axis, in 3D."`
}

func (s *spin) Step(c *engine.Context) {
	turn := func(angle *float64, speed *engine.Number) { *angle = math.Mod(*angle+speed.Get(c)/stage.TickRate, 360) }
	turn(&c.Self.Rotation, &s.Speed)
	turn(&c.Self.RX, &s.Rx)
	turn(&c.Self.RY, &s.Ry)
}

type pointer struct {
	Stick engine.Number `help:"Lets the stick move the aim too, so far in a second."`
}

func (p *pointer) Sense(c *engine.Context) {
	player := c.Seat()
	way := func(minus, plus input.Control) float64 {
		return engine.Mul(engine.Bool(c.Held(player, plus)).Number-engine.Bool(c.Held(player, minus)).Number, p.Stick.Get(c)/stage.TickRate)
	}
	if dx, dy, seat := way(input.Left, input.Right), way(input.Up, input.Down), c.SeatOf(player); dx != 0 || dy != 0 {
		if !seat.Aimed {
			seat.X, seat.Y, seat.Aimed = engine.Mul(c.Width, 0.5), engine.Mul(c.Height, 0.5), true
		}
		seat.X, seat.Y = min(max(0, seat.X+dx), c.Width), min(max(0, seat.Y+dy), c.Height)
	}
	p.Follow(c)
}

func (*pointer) Follow(c *engine.Context) {
	seat, window := c.SeatOf(c.Seat()), c.Window(c.Self)
	c.Self.X, c.Self.Y, c.Self.Hidden = window.X+seat.X, window.Y+seat.Y, !c.Inside(seat.X, seat.Y) || !c.Heeds(c.Seat())
}

// ease is a parameter that names how a change gathers and loses speed.
type ease int

var easeNames = []string{"linear", "in", "out", "inOut"}

func (e *ease) Bind(c *engine.Compiler, n *engine.Node) { *e = ease(c.Choice(n, easeNames)) }
func (*ease) Shape() engine.Shape                       { return engine.Shape{Type: engine.TypeText, Choices: easeNames} }

func (e *ease) apply(t float64) float64 {
	return [...]float64{t, engine.Mul(t, t), engine.Mul(t, 2-t), engine.Mul(t*t, 3-t-t)}[*e]
}
