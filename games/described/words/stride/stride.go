// Package stride is how a player's character runs, jumps, dashes, climbs and
// swims. It knows nothing of what the character collides with: its owner says
// what is touched, and then moves by the velocity that it is given.
package stride

import (
	"math"

	"upright/games/described/engine"
	"upright/input"
	"upright/runtime/stage"
)

// Controller is embedded by a behaviour, whose Setup must call this one's.
// Default distances are in heights of the character, so they suit any unit.
type Controller struct {
	Speed       engine.Number  `help:"How far it runs in a second. The default is 6 times its height."`
	Accel       engine.Number  `help:"The seconds from standing to full speed."`
	Decel       engine.Number  `help:"The seconds from full speed to standing."`
	AirControl  engine.Number  `help:"How much of that hold it has in the air, from 0 to 1." default:"1"`
	Jump        engine.Number  `help:"How high it jumps. The default is twice its height."`
	Button      engine.Control `help:"The switch that jumps." default:"button1"`
	Gravity     engine.Number  `help:"The speed that it gains in a second of falling. The default is 40 times its height."`
	FallGravity engine.Number  `help:"Multiplies gravity on the way down." default:"1"`
	MaxFall     engine.Number  `help:"The fastest that it falls. The default is 20 times its height."`
	JumpCut     engine.Number  `help:"Multiplies its rise when the switch is let go early." default:"1"`
	Coyote      engine.Number  `help:"For how many seconds after leaving a ledge it can still jump." default:"0.1"`
	Buffer      engine.Number  `help:"For how many seconds a press waits for the ground." default:"0.1"`
	AirJumps    engine.Number  `help:"How many more jumps it has in the air."`
	Dash        *Dash          `help:"A burst of speed that ignores gravity."`
	WallSlide   engine.Number  `help:"The fastest that it falls while pushing at a wall. 0 is no slide."`
	WallJump    engine.Number  `help:"The speed at which a jump throws it off a wall. 0 is no such jump."`
	Climb       engine.Number  `help:"Its speed on a ladder. 0 ignores ladders. The default is 4 times its height."`
	Swim        engine.Number  `help:"Its speed in water. 0 ignores water. The default is 3 times its height."`

	grace, wanted, spent, rising, dashing, resting, thrown, climbing, headX, headZ engine.Slot
}

// Dash is a burst of speed, the way that the character last headed.
type Dash struct {
	Speed    engine.Number  `help:"Its speed. 0 is no dash." need:""`
	Seconds  engine.Number  `help:"How long it lasts." default:"0.15"`
	Cooldown engine.Number  `help:"The seconds from its end until the next." default:"0.5"`
	Button   engine.Control `help:"The switch." default:"button2"`
}

// Intent is where the player is steering, each from -1 to 1. X and Z lie along the ground.
type Intent struct{ X, Z, Up float64 }

// Velocity is distance a second. Up is against gravity.
type Velocity struct{ X, Z, Up float64 }

// Touch is what the character was left touching by its last move.
type Touch struct {
	Ground, Ladder, Water bool
	// WallX and WallZ point away from a wall that it is against, and are 0 if there is none.
	WallX, WallZ float64
}

// Gait is what the character is doing. Its text suits the state var.
type Gait string

// The gaits.
const (
	Idle     Gait = "idle"
	Running  Gait = "run"
	Jumping  Gait = "jump"
	Falling  Gait = "fall"
	Dashing  Gait = "dash"
	Sliding  Gait = "slide"
	Climbing Gait = "climb"
	Swimming Gait = "swim"
)

// Jumped is raised by Steer.
var Jumped = &engine.EventKind{Name: "jumped", Help: "A player's character jumped.", Self: "the character", Quiet: true}

// Setup implements engine.Setter.
func (k *Controller) Setup(c *engine.Compiler) {
	for _, slot := range []*engine.Slot{&k.grace, &k.wanted, &k.spent, &k.rising, &k.dashing, &k.resting, &k.thrown, &k.climbing, &k.headX, &k.headZ} {
		*slot = c.Private()
	}
}

// Stick reads self's player's stick: x to the right and y downward.
func Stick(c *engine.Context) (x, y float64) {
	p := c.Seat()
	way := func(minus, plus input.Control, axis int) float64 {
		if v := engine.Bool(c.Held(p, plus)).Number - engine.Bool(c.Held(p, minus)).Number; v != 0 {
			return v
		}
		return c.Axis(p, axis)
	}
	return way(input.Left, input.Right, 0), way(input.Up, input.Down, 1)
}

// Pull is the gravity on self, which is so high.
func (k *Controller) Pull(c *engine.Context, height float64) float64 {
	return k.Gravity.Or(c, engine.Mul(40, height))
}

// TakeOff is the speed at which something must leave the ground to rise so far, tick by tick.
func TakeOff(gravity, rise float64) float64 {
	return math.Sqrt(max(0, 2*gravity*rise)) - gravity/(2*stage.TickRate)
}

// Steer changes the velocity of self, which is so high, by one tick.
func (k *Controller) Steer(c *engine.Context, height float64, in Intent, at Touch, v *Velocity) Gait {
	e := c.Self
	swim, climb := k.Swim.Or(c, engine.Mul(3, height)), k.Climb.Or(c, engine.Mul(4, height))
	at.Water, at.Ground = at.Water && swim > 0, at.Ground && v.Up <= 0
	held := at.Ladder && climb > 0 && (*e.N(k.climbing) != 0 && !at.Ground || in.Up > 0.5 && *e.N(k.rising) == 0 || in.Up < -0.5 && !at.Ground)
	*e.N(k.climbing) = engine.Bool(held).Number
	k.count(c, in, at.Ground || held || at.Water)
	if k.dash(c, v) {
		return Dashing
	}
	speed := k.Speed.Or(c, engine.Mul(6, height))
	if held {
		speed = climb
	} else if at.Water {
		speed = swim
	}
	k.run(c, speed, at.Ground || held || at.Water, in, v)
	gravity := k.Pull(c, height)
	switch {
	case k.jump(c, TakeOff(gravity, k.Jump.Or(c, height+height)), at, v):
		return Jumping
	case held:
		v.Up = engine.Mul(in.Up, climb)
		return Climbing
	case at.Water:
		// Left alone it sinks slowly. A stroke's speed wears off, which is how it leaps out.
		v.Up = engine.Toward(v.Up, engine.Mul(swim, max(-1, engine.Mul(in.Up, 1.25)-0.25)), gravity/stage.TickRate)
		return Swimming
	}
	return k.fall(c, gravity, k.MaxFall.Or(c, engine.Mul(20, height)), in, at, v)
}

// count runs the clocks, each in ticks.
func (k *Controller) count(c *engine.Context, in Intent, supported bool) {
	e := c.Self
	for _, slot := range [...]engine.Slot{k.grace, k.wanted, k.dashing, k.resting, k.thrown} {
		*e.N(slot) = max(0, *e.N(slot)-1)
	}
	if supported {
		*e.N(k.grace), *e.N(k.spent) = float64(1+k.Coyote.Ticks(c)), 0
	}
	if c.Hit(c.Seat(), k.Button.Control) {
		*e.N(k.wanted) = float64(1 + k.Buffer.Ticks(c))
	}
	if length := engine.Length(in.X, 0, in.Z); length > 0 && *e.N(k.dashing) == 0 {
		*e.N(k.headX), *e.N(k.headZ) = in.X/length, in.Z/length
	} else if *e.N(k.headX) == 0 && *e.N(k.headZ) == 0 {
		*e.N(k.headX) = 1
	}
}

func (k *Controller) dash(c *engine.Context, v *Velocity) bool {
	d, e := k.Dash, c.Self
	if d == nil {
		return false
	}
	speed := d.Speed.Get(c)
	if speed > 0 && *e.N(k.resting) == 0 && c.Hit(c.Seat(), d.Button.Control) {
		*e.N(k.dashing), *e.N(k.resting) = float64(d.Seconds.Ticks(c)), float64(d.Seconds.Ticks(c)+d.Cooldown.Ticks(c))
	}
	if *e.N(k.dashing) > 0 {
		*v = Velocity{X: engine.Mul(*e.N(k.headX), speed), Z: engine.Mul(*e.N(k.headZ), speed)}
	}
	return *e.N(k.dashing) > 0
}

// Throw takes the stick away for some ticks, so that a knock carries.
func (k *Controller) Throw(e *engine.Entity, ticks int) {
	*e.N(k.thrown), *e.N(k.rising), *e.N(k.climbing), *e.N(k.grace) = float64(ticks), 0, 0, 0
}

func (k *Controller) run(c *engine.Context, speed float64, supported bool, in Intent, v *Velocity) {
	if *c.Self.N(k.thrown) > 0 {
		return
	}
	ramp, scale := &k.Accel, speed/max(1, engine.Length(in.X, 0, in.Z))
	if in.X == 0 && in.Z == 0 {
		ramp = &k.Decel
	}
	dx, dz := engine.Mul(in.X, scale)-v.X, engine.Mul(in.Z, scale)-v.Z
	share := 1.0
	if gap, ticks := engine.Length(dx, 0, dz), ramp.Ticks(c); ticks > 0 && gap > 0 {
		share = min(1, speed/float64(ticks)/gap)
	}
	if !supported {
		share *= min(max(0, k.AirControl.Get(c)), 1)
	}
	v.X, v.Z = v.X+engine.Mul(dx, share), v.Z+engine.Mul(dz, share)
}

func (k *Controller) jump(c *engine.Context, takeOff float64, at Touch, v *Velocity) bool {
	const wallTicks = 10
	e := c.Self
	switch push := k.WallJump.Get(c); {
	case *e.N(k.wanted) == 0 || takeOff <= 0:
		return false
	case *e.N(k.grace) > 0:
	case push > 0 && (at.WallX != 0 || at.WallZ != 0):
		v.X, v.Z, *e.N(k.thrown) = engine.Mul(at.WallX, push), engine.Mul(at.WallZ, push), wallTicks
	case *e.N(k.spent) < k.AirJumps.Get(c):
		*e.N(k.spent)++
	default:
		return false
	}
	v.Up, *e.N(k.wanted), *e.N(k.grace), *e.N(k.rising), *e.N(k.climbing) = takeOff, 0, 0, 1, 0
	c.Raise(Jumped, c.Cause)
	return true
}

func (k *Controller) fall(c *engine.Context, gravity, fastest float64, in Intent, at Touch, v *Velocity) Gait {
	rising := c.Self.N(k.rising)
	if v.Up <= 0 {
		*rising, gravity = 0, engine.Mul(gravity, k.FallGravity.Get(c))
	} else if *rising != 0 && !c.Held(c.Seat(), k.Button.Control) {
		*rising, v.Up = 0, engine.Mul(v.Up, k.JumpCut.Get(c))
	}
	v.Up = max(v.Up-gravity/stage.TickRate, -fastest)
	switch slide := k.WallSlide.Get(c); {
	case at.Ground && v.X == 0 && v.Z == 0:
		return Idle
	case at.Ground:
		return Running
	case v.Up > 0:
		return Jumping
	case slide > 0 && engine.Mul(in.X, at.WallX)+engine.Mul(in.Z, at.WallZ) < 0:
		v.Up = max(v.Up, -slide)
		return Sliding
	}
	return Falling
}
