package core

import (
	"upright/games/described/engine"
	"upright/runtime/stage"
)

// Health is the behaviour of something that can be hurt.
type Health struct {
	Max   engine.Number `help:"The health that it starts with, which is the var maxHealth." default:"1"`
	Grace engine.Number `help:"For how many seconds after damage it takes no more."`
	Keep  bool          `help:"It stays when it dies, in the state dead."`

	health, most, safeUntil engine.Slot
}

// Setup implements engine.Setter.
func (h *Health) Setup(c *engine.Compiler) {
	h.most = c.Own("maxHealth", h.Max.Initial())
	h.health = c.Own("health", engine.Starting(func(c *engine.Context) engine.Value { return c.Self.Vars[h.most] }))
	h.safeUntil = c.Private()
}

// Spent reports whether an entity has no health left.
func (h *Health) Spent(e *engine.Entity) bool { return *e.N(h.health) <= 0 }

// Hurt takes health from an entity, on behalf of the cause's other and player.
func (h *Health) Hurt(c *engine.Context, cause engine.Cause, amount float64) {
	e := cause.Self
	if !e.Alive() || h.Spent(e) || float64(e.Ticks) < *e.N(h.safeUntil) || amount <= 0 {
		return
	}
	*e.N(h.health), *e.N(h.safeUntil) = max(0, *e.N(h.health)-amount), float64(e.Ticks+h.Grace.Ticks(c.For(e, 0)))
	if h.Spent(e) {
		c.Raise(engine.Death, cause, engine.Str("damage"))
		if *e.State() = engine.Str("dead"); !h.Keep {
			c.Destroy(e)
		}
	}
}

type damage struct {
	Amount engine.Number `help:"How much." default:"1"`
	Entity engine.Who    `help:"Whose." default:"self"`
}

func (d *damage) Setup(c *engine.Compiler) {
	if !c.Given("entity") {
		engine.Needs[Health](c, c.Here(""), c.Scope.Self, "health")
	}
}

func (d *damage) target(c *engine.Context) (*engine.Entity, *Health) {
	if e := d.Entity.Get(c); e != nil {
		return e, engine.PartOf[Health](e.Type)
	}
	return nil, nil
}

func (d *damage) Do(c *engine.Context) {
	if e, h := d.target(c); h != nil {
		cause := engine.Cause{Self: e, Other: c.Self, Player: c.Player}
		if e == c.Self {
			cause.Other = c.Other
		}
		h.Hurt(c, cause, d.Amount.Get(c))
	}
}

type heal struct{ damage }

func (a *heal) Do(c *engine.Context) {
	if e, h := a.target(c); h != nil {
		*e.N(h.health) = min(*e.N(h.most), *e.N(h.health)+max(0, a.Amount.Get(c)))
	}
}

type spawner struct {
	Spawn engine.Placement  `help:"What it makes." need:""`
	Every engine.Number     `help:"The seconds from one to the next." default:"1"`
	Max   engine.Number     `help:"It waits while the room has so many of that type."`
	Total engine.Number     `help:"It stops after so many. The var spawned counts them."`
	When  engine.Conditions `help:"It waits unless this holds."`

	spawned, left engine.Slot
}

func (s *spawner) Setup(c *engine.Compiler) {
	s.spawned, s.left = c.Own("spawned", engine.Initial{}), c.Private()
}
func (s *spawner) Begin(c *engine.Context) { *c.Self.N(s.left) = float64(s.Every.Ticks(c)) }

func (s *spawner) Step(c *engine.Context) {
	e := c.Self
	if *e.N(s.left)--; *e.N(s.left) > 0 || *e.N(s.spawned) >= s.Total.Or(c, engine.Largest) || !s.When.Holds(c) {
		return
	}
	if s.Max.Given() {
		present := 0
		s.Spawn.Type.Each(func(t *engine.Ref[engine.Type]) { present += countOf(t.To) })
		if present >= s.Max.Int(c) {
			return
		}
	}
	s.Begin(c)
	if s.Spawn.Spawn(c, e.Body) != nil {
		*e.N(s.spawned)++
	}
}

func countOf(t *engine.Type) (alive int) {
	for _, e := range t.Entities() {
		if e.Alive() {
			alive++
		}
	}
	return alive
}

// timerName is one of the game's timers, or only a name that entities' timers use.
type timerName struct {
	name string
	// left is the ticks to go, and the cell after it those to start again with.
	left    engine.Cell
	started bool
}

func (*timerName) Noun() string { return "timer" }

type timing struct {
	Seconds engine.Number `help:"How long it runs. For timerStart, 0 stops it." need:""`
	Name    engine.Raw    `help:"What the timer event calls it." default:"timer"`
	Repeat  bool          `help:"It starts again each time."`

	timer *timerName
}

func (t *timing) Setup(c *engine.Compiler) {
	t.timer = engine.Introduce[timerName](c, t.Name.Node)
	t.timer.name = t.Name.Text
}

type ownTimer struct {
	timing
	Destroy bool `help:"The entity is removed when the time is up."`

	left engine.Slot
}

func (t *ownTimer) Setup(c *engine.Compiler) {
	t.timing.Setup(c)
	t.left = c.Private()
}

func (t *ownTimer) Begin(c *engine.Context) { *c.Self.N(t.left) = float64(max(1, t.Seconds.Ticks(c))) }

func (t *ownTimer) Step(c *engine.Context) {
	if *c.Self.N(t.left)--; *c.Self.N(t.left) != 0 {
		return
	}
	c.Raise(Timer, c.Cause, engine.Str(t.timer.name))
	if t.Destroy {
		c.Destroy(c.Self)
	} else if t.Repeat {
		t.Begin(c)
	}
}

// timers runs the game's own, in play only.
type timers struct {
	all   []*timerName
	world *engine.World
}

func (ts *timers) Setup(c *engine.Compiler) { ts.world = c.World }

func (ts *timers) Clear() {
	for _, t := range ts.all {
		*ts.world.Cell(t.left) = 0
	}
}

func (ts *timers) Step(c *engine.Context) {
	for _, t := range ts.all {
		if left := c.Cell(t.left); *left > 0 && c.Live {
			if *left--; *left == 0 {
				*left = *c.Cell(t.left + 1)
				c.Raise(Timer, engine.Cause{}, engine.Str(t.name))
			}
		}
	}
}

type timerStart struct{ timing }

func (t *timerStart) Setup(c *engine.Compiler) {
	t.timing.Setup(c)
	if all := engine.Shared[timers](c); !t.timer.started {
		t.timer.started, t.timer.left, all.all = true, c.Cells(2), append(all.all, t.timer)
	}
}

func (t *timerStart) Do(c *engine.Context) {
	ticks := 0.0
	if seconds := t.Seconds.Get(c); seconds > 0 {
		ticks = float64(max(1, engine.Ticks(seconds)))
	}
	*c.Cell(t.timer.left), *c.Cell(t.timer.left + 1) = ticks, engine.Mul(ticks, engine.Bool(t.Repeat).Number)
}

type animation struct {
	To   int     `help:"The last cell." range:"0 1e6"`
	From int     `help:"The first cell." range:"0 1e6"`
	FPS  float64 `help:"Cells a second." default:"12" range:"0.01 240"`
	End  string  `help:"What follows the last cell." default:"loop" choices:"loop hold destroy"`
}

type frames struct {
	animation
	States engine.Table[animation] `help:"Other animations, by the entity's state."`

	frame, ticks, state engine.Slot
}

func (f *frames) Setup(c *engine.Compiler) {
	f.frame, f.ticks, f.state = c.Own("frame", engine.Starting(engine.Constant(engine.Num(f.From)))), c.Private(), c.Private()
}

// current gives the animation for a state, and its number.
func (f *frames) current(state string) (*animation, float64) {
	for i := range f.States {
		if f.States[i].Key.Text == state {
			return &f.States[i].Value, float64(i + 1)
		}
	}
	return &f.animation, 0
}

func (f *frames) Step(c *engine.Context) {
	e := c.Self
	a, number := f.current(e.State().Text)
	if *e.N(f.ticks)++; number != *e.N(f.state) {
		*e.N(f.state), *e.N(f.ticks) = number, 0
	}
	cells := max(0, a.To-a.From) + 1
	shown := func(ticks float64) int { return engine.Int(ticks * a.FPS / stage.TickRate) }
	now, before := shown(*e.N(f.ticks)), shown(max(0, *e.N(f.ticks)-1))
	if now/cells > before/cells && (a.End == "loop" || before < cells) {
		if c.Raise(AnimationDone, c.Cause, *e.State()); a.End == "destroy" {
			c.Destroy(e)
		}
	}
	if a.End == "loop" {
		now %= cells
	}
	e.Vars[f.frame] = engine.Num(a.From + min(now, cells-1))
}
