package flat

import (
	"image"
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/words/stride"
	"upright/runtime/stage"
)

var down = image.Pt(0, 1)

// velocity is the vars vx and vy.
type velocity struct{ vx, vy engine.Slot }

func ownVelocity(c *engine.Compiler) velocity {
	return velocity{c.Own("vx", engine.Initial{}), c.Own("vy", engine.Initial{})}
}

// travel moves self by its velocity and a further step, and turns the velocity back at walls.
func (v velocity) travel(c *engine.Context, s *space, dx, dy, bounce float64) {
	vx, vy := c.Self.N(v.vx), c.Self.N(v.vy)
	stoppedX, stoppedY := s.slide(c, dx+*vx/stage.TickRate, dy+*vy/stage.TickRate)
	if stoppedX {
		*vx = engine.Mul(*vx, -bounce)
	}
	if stoppedY {
		*vy = engine.Mul(*vy, -bounce)
	}
}

// kept is the share of a speed that is left after a tick of losing so much of it a second.
func kept(loss float64) float64 { return min(max(0, 1-loss/stage.TickRate), 1) }

type topDown struct {
	Speed  engine.Number `help:"How far dx and dy take it in a second." default:"120"`
	Bounce engine.Number `help:"How much of vx or vy a wall gives back, from 0 to 1."`
	Drag   engine.Number `help:"How fast vx and vy die away: at 3, most is gone in a second."`
	Lanes  float64       `help:"It keeps going along the middles of squares of this size, and turns at the first opening." range:"0 4096"`

	velocity
	space                                  *space
	dx, dy, facing, goX, goY, wishX, wishY engine.Slot
}

func (t *topDown) Setup(c *engine.Compiler) {
	t.space, t.velocity = join(c, t.move), ownVelocity(c)
	t.dx, t.dy, t.facing = c.Own("dx", engine.Initial{}), c.Own("dy", engine.Initial{}), ownFacing(c)
	t.goX, t.goY, t.wishX, t.wishY = c.Private(), c.Private(), c.Private(), c.Private()
}

func (t *topDown) move(c *engine.Context) {
	e := c.Self
	dx, dy, step := *e.N(t.dx), *e.N(t.dy), t.Speed.Get(c)/stage.TickRate
	if t.Lanes > 0 {
		dx, dy, step = t.keepLane(c, dx, dy, step)
	}
	if step /= max(1, engine.Length(dx, dy, 0)); dx != 0 {
		*e.N(t.facing) = math.Copysign(1, dx)
	}
	t.travel(c, t.space, engine.Mul(dx, step), engine.Mul(dy, step), t.Bounce.Get(c))
	share := kept(t.Drag.Get(c))
	*e.N(t.vx), *e.N(t.vy) = engine.Mul(*e.N(t.vx), share), engine.Mul(*e.N(t.vy), share)
}

// keepLane gives the way to go and how far, which is never past the middle of a square.
func (t *topDown) keepLane(c *engine.Context, dx, dy, step float64) (x, y, far float64) {
	e := c.Self
	goX, goY, wishX, wishY := e.N(t.goX), e.N(t.goY), e.N(t.wishX), e.N(t.wishY)
	if math.Abs(dx) > 0.5 && (math.Abs(dy) <= 0.5 || *goX == 0) {
		*wishX, *wishY = math.Copysign(1, dx), 0
	} else if math.Abs(dy) > 0.5 {
		*wishX, *wishY = 0, math.Copysign(1, dy)
	}
	off := func(at float64) float64 { return engine.Mul(math.Floor(at/t.Lanes)+0.5, t.Lanes) - at }
	offX, offY := off(e.X), off(e.Y)
	open := func(x, y float64) bool {
		r, _ := c.Bounds()
		t.space.gather(e, r.Inset(-t.Lanes))
		_, struck := t.space.sweep(r, engine.Mul(x+y, t.Lanes*0.75), x != 0)
		return struck == nil
	}
	centred := math.Abs(offX)+math.Abs(offY) < skin || *goX == 0 && *goY == 0
	switch {
	case *wishX == -*goX && *wishY == -*goY && !centred, centred && open(*wishX, *wishY):
		*goX, *goY = *wishX, *wishY
	case centred && !open(*goX, *goY):
		*goX, *goY = 0, 0
	}
	if ahead := engine.Mul(offX, *goX) + engine.Mul(offY, *goY); centred {
		e.X, e.Y = e.X+offX, e.Y+offY
	} else if ahead > 0 {
		step = min(step, ahead)
	}
	return *goX, *goY, step
}

type thrust struct {
	Power   engine.Number   `help:"The speed that it gains in a second." default:"300"`
	Reverse engine.Number   `help:"The same backward, while the stick is down."`
	Turn    engine.Number   `help:"Degrees a second." default:"180"`
	Max     engine.Number   `help:"Its top speed." default:"400"`
	Drag    engine.Number   `help:"How fast its speed dies away: at 3, most is gone in a second."`
	Grip    engine.Number   `help:"The same for sliding sideways. A ship has none, and a car about 8."`
	Gravity engine.Number   `help:"The speed that it gains downward in a second."`
	Bounce  engine.Number   `help:"How much of its speed a wall gives back." default:"0.3"`
	Button  *engine.Control `help:"A switch that drives it, as up does."`
	Wrap    bool            `help:"It leaves one edge of the picture for the other."`

	velocity
	space *space
	speed engine.Slot
}

func (t *thrust) Setup(c *engine.Compiler) {
	t.space, t.velocity, t.speed = join(c, t.move), ownVelocity(c), c.Own("speed", engine.Initial{})
}

func (t *thrust) move(c *engine.Context) {
	e := c.Self
	x, y := stride.Stick(c)
	if t.Button != nil && c.Held(c.Seat(), t.Button.Control) {
		y = -1
	}
	e.Rotation = math.Mod(e.Rotation+engine.Mul(x, t.Turn.Get(c))/stage.TickRate, 360)
	sin, cos := engine.SinCos(e.Rotation)
	vx, vy := *e.N(t.vx), *e.N(t.vy)+t.Gravity.Get(c)/stage.TickRate
	gain := engine.Mul(max(0, -y), t.Power.Get(c)) - engine.Mul(max(0, y), t.Reverse.Get(c))
	forward := engine.Mul(vx, sin) - engine.Mul(vy, cos) + gain/stage.TickRate
	sideways := engine.Mul(engine.Mul(vx, cos)+engine.Mul(vy, sin), kept(t.Grip.Get(c)))
	share := min(kept(t.Drag.Get(c)), max(0, t.Max.Get(c))/max(skin, engine.Length(forward, sideways, 0)))
	forward, sideways = engine.Mul(forward, share), engine.Mul(sideways, share)
	*e.N(t.vx), *e.N(t.vy), *e.N(t.speed) = engine.Mul(forward, sin)+engine.Mul(sideways, cos), engine.Mul(sideways, sin)-engine.Mul(forward, cos), forward
	if t.travel(c, t.space, 0, 0, t.Bounce.Get(c)); t.Wrap {
		window := c.Window(e)
		e.X -= engine.Mul(math.Floor((e.X-window.X)/window.W), window.W)
		e.Y -= engine.Mul(math.Floor((e.Y-window.Y)/window.H), window.H)
	}
}

// impulse is a change to the vars vx, vy and vz, whichever behaviour they are of.
type impulse struct {
	X      engine.Number `help:"Speed to the right."`
	Y      engine.Number `help:"Speed along y, which in 2D is downward."`
	Z      engine.Number `help:"Speed along z."`
	Entity engine.Who    `help:"Whose." default:"self"`

	speeds [3]func(*engine.Entity) *engine.Value
}

func (i *impulse) Setup(c *engine.Compiler) {
	i.speeds = [...]func(*engine.Entity) *engine.Value{c.Reach("vx"), c.Reach("vy"), c.Reach("vz")}
	c.Later(func() {
		if t := c.Scope.Self; !c.Given("entity") && t != nil && t.Name != "" && !slices.Contains(t.VarNames(), "vx") {
			c.Problem(c.Here(""), "the type "+t.Name+" has no speed to change", "give it a behaviour that has vx and vy, such as drift, platformer or body")
		}
	})
}

// apply keeps so much of each speed that is given, and adds to it.
func (i *impulse) apply(c *engine.Context, keep float64) *engine.Entity {
	e := i.Entity.Get(c)
	for axis, amount := range [...]*engine.Number{&i.X, &i.Y, &i.Z} {
		if v := i.speeds[axis](e); v != nil && amount.Given() {
			*v = engine.Num(min(max(engine.Mul(v.Number, keep)+amount.Get(c), -1e9), 1e9))
		}
	}
	return e
}

type push struct{ impulse }

func (p *push) Do(c *engine.Context) { p.apply(c, 1) }

type launch struct {
	impulse
	Stun engine.Number `help:"For how many seconds a platformer cannot steer."`
}

func (l *launch) Do(c *engine.Context) {
	if e := l.apply(c, 0); e != nil {
		if p := engine.PartOf[platformer](e.Type); p != nil {
			p.Throw(e, 1+l.Stun.Ticks(c))
		}
	}
}

type spawnAtPointer struct {
	engine.Placement
	Snap float64 `help:"It goes to the middle of a square of this size." range:"0 4096"`
}

func (s *spawnAtPointer) Do(c *engine.Context) {
	seat := c.SeatOf(c.Seat())
	at := engine.Body{X: c.View.X + seat.X, Y: c.View.Y + seat.Y, Player: c.Seat()}
	if s.Snap > 0 {
		at.X, at.Y = engine.Mul(math.Floor(at.X/s.Snap)+0.5, s.Snap), engine.Mul(math.Floor(at.Y/s.Snap)+0.5, s.Snap)
	}
	if seat.Aimed && c.Inside(seat.X, seat.Y) {
		s.Spawn(c, at)
	}
}
