package flat

import (
	"math"

	"upright/games/described/engine"
	"upright/games/described/words/contact"
	"upright/games/described/words/core"
	"upright/runtime/stage"
)

type shooter struct {
	Shot   engine.Vary[engine.Ref[engine.Type]] `help:"What it makes. Each belongs to the shooter's player." need:""`
	Button *engine.Control                      `help:"It fires while its player holds this. Without one it fires by itself."`
	Every  engine.Number                        `help:"The least seconds between volleys." default:"0.25"`
	Delay  engine.Number                        `help:"The seconds before its first."`
	Angle  engine.Number                        `help:"Degrees clockwise from the way that it points, which is up unless it is turned."`
	Count  engine.Number                        `help:"How many shots a volley has, up to 360." default:"1"`
	Spread engine.Number                        `help:"The degrees between them." default:"10"`
	Muzzle engine.Number                        `help:"How far from its middle they start."`
	When   engine.Conditions                    `help:"It holds fire unless this holds."`
	Sound  engine.SoundFile                     `help:"A sound for each volley."`

	wait engine.Slot
	made engine.Placement
}

func (s *shooter) Setup(c *engine.Compiler) { s.wait, s.made.Type = c.Private(), s.Shot }
func (s *shooter) Begin(c *engine.Context)  { *c.Self.N(s.wait) = float64(s.Delay.Ticks(c)) }

func (s *shooter) Step(c *engine.Context) {
	if s.loaded(c) {
		s.fire(c, c.Self.Rotation)
	}
}

func (s *shooter) loaded(c *engine.Context) bool {
	wait := c.Self.N(s.wait)
	*wait = max(0, *wait-1)
	return *wait == 0 && (s.Button == nil || c.Held(c.Seat(), s.Button.Control) || c.Hit(c.Seat(), s.Button.Control)) && s.When.Holds(c)
}

func (s *shooter) fire(c *engine.Context, heading float64) {
	e, count, spread, muzzle := c.Self, min(s.Count.Int(c), 360), s.Spread.Get(c), s.Muzzle.Get(c)
	*e.N(s.wait), heading = float64(s.Every.Ticks(c)), heading+s.Angle.Get(c)
	c.Mixer.Effect(s.Sound.Sound)
	for i := range count {
		angle := heading + engine.Mul(spread, float64(2*i+1-count)/2)
		sin, cos := engine.SinCos(angle)
		if shot := s.made.Spawn(c, engine.Body{X: e.X + engine.Mul(sin, muzzle), Y: e.Y - engine.Mul(cos, muzzle), Z: e.Z, Player: e.Player}); shot != nil {
			shot.Rotation = angle
		}
	}
}

type turret struct {
	shooter
	At     []engine.Ref[engine.Type] `help:"The types that it aims at." need:""`
	Range  engine.Number             `help:"It ignores those farther than this."`
	Turn   engine.Number             `help:"How many degrees it turns in a second. The default is at once."`
	Rotate bool                      `help:"False turns only its var aim, and leaves the entity as it is." default:"true"`

	aim engine.Slot
}

func (t *turret) Setup(c *engine.Compiler) {
	t.shooter.Setup(c)
	t.aim = c.Own("aim", engine.Initial{})
}

func (t *turret) Step(c *engine.Context) {
	e, loaded := c.Self, t.loaded(c)
	angle := e.N(t.aim)
	if t.Rotate {
		*angle = e.Rotation
	}
	target := nearest(e, t.At, t.Range.Or(c, engine.Largest))
	if target != nil && turnToward(angle, engine.Heading(target.X-e.X, target.Y-e.Y), t.Turn.Get(c)) && loaded {
		t.fire(c, *angle)
	}
	if t.Rotate {
		e.Rotation = *angle
	}
}

type projectile struct {
	Speed   engine.Number             `help:"How far it flies in a second." default:"400"`
	Hits    []engine.Ref[engine.Type] `help:"The types that it strikes, raising collision. It passes all others."`
	Damage  engine.Number             `help:"The health that it takes." default:"1"`
	Pierce  bool                      `help:"It flies on, and hurts again in each tick unless the health has grace."`
	Gravity engine.Number             `help:"The speed that it gains downward in a second."`
	Seconds engine.Number             `help:"How long it lasts. The default is until it leaves the picture."`
	Walls   bool                      `help:"Solids and tiles end it, raising bump." default:"true"`

	velocity
	space  *space
	flying engine.Slot
}

func (p *projectile) Setup(c *engine.Compiler) {
	p.space, p.velocity, p.flying = join(c, p.move), ownVelocity(c), c.Private()
	contact.Watch(c, p.Hits, p.strike)
}

func (p *projectile) move(c *engine.Context) {
	e := c.Self
	vx, vy := e.N(p.vx), e.N(p.vy)
	if *e.N(p.flying) == 0 { // it is turned only after it is made
		sin, cos := engine.SinCos(e.Rotation)
		speed := p.Speed.Get(c)
		*vx, *vy, *e.N(p.flying) = *vx+engine.Mul(sin, speed), *vy-engine.Mul(cos, speed), 1
	}
	if p.Gravity.Given() {
		*vy += p.Gravity.Get(c) / stage.TickRate
		e.Rotation = engine.Heading(*vx, *vy)
	}
	dx, dy, over := *vx/stage.TickRate, *vy/stage.TickRate, false
	if p.Walls && len(p.space.typed)+len(p.space.solids.Types) > 0 {
		stoppedX, stoppedY := p.space.slide(c, dx, dy)
		over = stoppedX || stoppedY
	} else {
		e.X, e.Y = e.X+dx, e.Y+dy
	}
	if p.Seconds.Given() {
		over = over || e.Ticks >= p.Seconds.Ticks(c)
	} else if r, _ := c.Bounds(); !engine.Overlap(r.Inset(-math.Abs(dx)-math.Abs(dy)), c.Window(e)) {
		over = true
	}
	if over {
		c.Destroy(e)
	}
}

func (p *projectile) strike(c *engine.Context, own, other *contact.Item) {
	shot, victim := own.Entity, other.Entity
	if !shot.Alive() || !victim.Alive() || victim.Hidden {
		return
	}
	c.Raise(contact.Collision, engine.Cause{Self: shot, Other: victim})
	if health := engine.PartOf[core.Health](victim.Type); health != nil {
		health.Hurt(c, engine.Cause{Self: victim, Other: shot, Player: shot.Player}, p.Damage.Get(c.For(shot, 0)))
	}
	if !p.Pierce {
		c.Destroy(shot)
	}
}

// collected carries a pickup to its actions, which must not run while overlaps are being found.
var collected = &engine.EventKind{Name: "collected", Self: "the collectible", Other: "its collector", Quiet: true}

type collectible struct {
	By    []engine.Ref[engine.Type]   `help:"The types that pick it up." need:""`
	Add   engine.Table[engine.Number] `help:"What it adds to some vars, for its collector's player."`
	Sound engine.SoundFile            `help:"A sound."`
	Do    engine.Block                `help:"Actions. Other is its collector."`
}

func (p *collectible) Setup(c *engine.Compiler) {
	of, places := c.Scope.Self, make([]engine.Place, len(p.Add))
	for i, entry := range p.Add {
		places[i].Bind(c, entry.Key)
	}
	contact.Watch(c, p.By, func(c *engine.Context, own, other *contact.Item) {
		if own.Entity.Alive() && other.Entity.Alive() && !own.Entity.Hidden && !other.Entity.Hidden {
			c.Raise(collected, engine.Cause{Self: own.Entity, Other: other.Entity, Player: other.Entity.Player})
			c.Destroy(own.Entity)
		}
	})
	c.Listen(engine.Trigger{Kind: collected}, func(c *engine.Context) {
		if c.Self.Type == of {
			for i := range places {
				places[i].Add(c, p.Add[i].Value.Get(c))
			}
			c.Mixer.Effect(p.Sound.Sound)
			c.Run(p.Do)
		}
	})
}
