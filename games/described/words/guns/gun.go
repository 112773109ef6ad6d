package guns

import (
	"slices"

	"upright/bezel/output"
	"upright/games/described/engine"
	"upright/games/described/words/core"
	"upright/input"
)

type gun struct {
	Ammo          engine.Number                   `help:"The rounds in a magazine. With 0 it never runs out."`
	Overfill      engine.Number                   `help:"Reloading adds a magazine to what is left, up to so many rounds."`
	Reload        []string                        `help:"How it is reloaded: by a shot off the picture, a shot at its border, pointing at its bottom, the reload switch or button 2, a pull of the trigger when empty, or by itself when empty." default:"[offscreen, button]" choices:"offscreen border bottom button empty auto"`
	ReloadWhen    engine.Table[engine.Conditions] `help:"For any of those ways, what must hold for it to work, such as a setting."`
	ReloadSeconds engine.Number                   `help:"How long reloading takes."`
	Margin        float64                         `help:"How wide the border and the bottom are." default:"24" range:"0 8192"`
	Auto          engine.Number                   `help:"It fires again after so many seconds, for as long as the trigger is held."`
	Jam           engine.Number                   `help:"How many pulls in 100 jam it, until it is reloaded."`
	Damage        engine.Number                   `help:"The health that a hit takes." default:"1"`
	Spread        engine.Number                   `help:"How far from the aim a shot may land."`
	Pellets       engine.Number                   `help:"How many shots a round makes." default:"1"`
	Holster       string                          `help:"Where it counts as put away." default:"offscreen" choices:"offscreen bottom"`
	Judge         []engine.Ref[class]             `help:"Where targets overlap, the classes that win, best first. After those, the nearest wins."`
	Later         *delay                          `help:"A shot is judged only after a time or a clip, as for a cannon."`
	Trigger       []engine.Control                `help:"The switches that fire it." default:"[trigger, button1]"`
	Recoil        bool                            `help:"It kicks the real gun." default:"true"`
	Sounds        sounds                          `help:"What it sounds like."`

	of     *engine.Type
	rack   *rack
	number int
	// These are slots of the type that holds the gun. An equipped weapon lends only the fields above.
	ammo, magazine, jammed, reloading, canReload, weapon, shots, hits engine.Slot
	equipped, cooling, loading, told, flight, flightX, flightY        engine.Slot
}

type delay struct {
	Seconds engine.Number  `help:"The time."`
	Clip    engine.ClipRef `help:"The clip. The disc then goes back to where it was."`
}

type sounds struct {
	Fire   engine.SoundFile `help:"A shot."`
	Empty  engine.SoundFile `help:"A pull that fires nothing."`
	Reload engine.SoundFile `help:"Reloading."`
}

// rack is every type that has a gun or a target.
type rack struct {
	guns    []*gun
	targets []*target
}

func (g *gun) Setup(c *engine.Compiler) {
	g.of, g.rack = c.Scope.Self, engine.Shared[rack](c)
	g.number, g.rack.guns = len(g.rack.guns), append(g.rack.guns, g)
	flag := func(on bool) engine.Initial { return engine.Starting(engine.Constant(engine.Bool(on))) }
	g.ammo, g.magazine = c.Own("ammo", g.Ammo.Initial()), c.Own("magazine", g.Ammo.Initial())
	g.jammed, g.reloading, g.canReload = c.Own("jammed", flag(false)), c.Own("reloading", flag(false)), c.Own("canReload", flag(true))
	g.weapon = c.Own("weapon", engine.Starting(engine.Constant(engine.Str(g.of.Name))))
	g.shots, g.hits = c.Own("shots", engine.Initial{}), c.Own("hits", engine.Initial{})
	for _, slot := range []*engine.Slot{&g.equipped, &g.cooling, &g.loading, &g.told, &g.flight, &g.flightX, &g.flightY} {
		*slot = c.Private()
	}
	for _, way := range g.ReloadWhen {
		c.Choice(way.Key, []string{"offscreen", "border", "bottom", "button", "empty", "auto"})
	}
}

func (g *gun) Begin(c *engine.Context) {
	*c.Self.N(g.equipped), *c.Self.N(g.told) = float64(g.number), -1
}

// held gives the weapon in hand.
func (g *gun) held(e *engine.Entity) *gun { return g.rack.guns[int(*e.N(g.equipped))] }

func (g *gun) reloadsBy(c *engine.Context, way string) bool {
	return slices.Contains(g.Reload, way) && !slices.ContainsFunc(g.ReloadWhen, func(w engine.Named[engine.Conditions]) bool {
		return w.Key.Text == way && !w.Value.Holds(c)
	})
}

func (g *gun) empty(e *engine.Entity) bool { return *e.N(g.magazine) > 0 && *e.N(g.ammo) < 1 }

// Sense comes before anything moves, so that a shot meets the picture that the player saw.
func (g *gun) Sense(c *engine.Context) {
	e, p := c.Self, c.Seat()
	w, seat := g.held(e), c.SeatOf(p)
	g.passTime(c)
	if !c.Heeds(p) {
		return
	}
	holding := false
	for _, edge := range c.Edges {
		switch {
		case !edge.Down || edge.Player != p:
		case slices.Contains(w.Trigger, engine.Control{Control: edge.Control}):
			g.pull(c, edge.X, edge.Y)
		case (edge.Control == input.Reload || edge.Control == input.Button2) && w.reloadsBy(c, "button"):
			g.beginReload(c)
		}
	}
	for _, trigger := range w.Trigger {
		holding = holding || c.Held(p, trigger.Control)
	}
	switch {
	case seat.Aimed && seat.Y > c.Height-w.Margin && w.reloadsBy(c, "bottom") && (*e.N(g.ammo) < *e.N(g.magazine) || e.Vars[g.jammed].True()):
		g.beginReload(c)
	case g.empty(e) && w.reloadsBy(c, "auto"):
		g.beginReload(c)
	case holding && w.Auto.Given() && *e.N(g.cooling) == 0 && g.ready(e) && c.Inside(seat.X, seat.Y):
		g.fire(c, seat.X, seat.Y)
	}
}

func (g *gun) passTime(c *engine.Context) {
	e := c.Self
	*e.N(g.cooling) = max(0, *e.N(g.cooling)-1)
	if loading := e.N(g.loading); *loading > 0 {
		if *loading--; *loading == 0 {
			g.load(c, e)
		}
	}
	// A flight is ticks to go, or the negative of its clip's ticket.
	switch flight := e.N(g.flight); {
	case *flight > 1:
		*flight--
	case *flight == 1 || *flight < 0 && c.Live && float64(c.Disc.Ticket) != -*flight:
		*flight = 0
		g.land(c, *e.N(g.flightX), *e.N(g.flightY))
	}
}

func (g *gun) ready(e *engine.Entity) bool {
	return !g.empty(e) && !e.Vars[g.jammed].True() && *e.N(g.loading) == 0 && *e.N(g.flight) == 0
}

func (g *gun) pull(c *engine.Context, x, y float64) {
	e := c.Self
	w := g.held(e)
	onBorder := min(x, y, c.Width-x, c.Height-y) < w.Margin
	switch {
	case !c.Inside(x, y) && w.reloadsBy(c, "offscreen"), onBorder && w.reloadsBy(c, "border"):
		g.beginReload(c)
	case (g.empty(e) || e.Vars[g.jammed].True()) && w.reloadsBy(c, "empty"):
		g.beginReload(c)
	case !c.Inside(x, y) || *e.N(g.cooling) > 0:
	case g.ready(e):
		g.fire(c, x, y)
	default:
		c.Mixer.Effect(w.Sounds.Empty.Sound)
	}
}

func (g *gun) fire(c *engine.Context, x, y float64) {
	e := c.Self
	w := g.held(e)
	if w.Jam.Given() && c.Random()*100 < w.Jam.Get(c) {
		e.Vars[g.jammed] = engine.Bool(true)
		c.Mixer.Effect(w.Sounds.Empty.Sound)
		return
	}
	*e.N(g.ammo), *e.N(g.shots), *e.N(g.cooling) = max(0, *e.N(g.ammo)-1), *e.N(g.shots)+1, float64(max(0, w.Auto.Ticks(c)))
	if c.Mixer.Effect(w.Sounds.Fire.Sound); w.Recoil {
		c.Output(output.Recoil, c.Seat(), 0)
	}
	c.Raise(Fired, engine.Cause{Self: e, Player: c.Seat()}, engine.Num(x), engine.Num(y), e.Vars[g.weapon])
	switch *e.N(g.flightX), *e.N(g.flightY) = x, y; {
	case w.Later == nil:
		g.land(c, x, y)
	case w.Later.Clip.Given():
		*e.N(g.flight) = -float64(c.Disc.Play(w.Later.Clip.Get(c), engine.Resume))
	default:
		*e.N(g.flight) = float64(max(1, w.Later.Seconds.Ticks(c)))
	}
}

// land judges each pellet of a round.
func (g *gun) land(c *engine.Context, aimX, aimY float64) {
	const mostPellets = 64
	e, struck := c.Self, false
	w := g.held(e)
	for range min(max(1, w.Pellets.Int(c)), mostPellets) {
		s := shot{x: aimX, y: aimY, damage: w.Damage.Get(c), weapon: e.Vars[g.weapon]}
		if spread := w.Spread.Get(c); spread > 0 {
			sin, cos := engine.SinCos(engine.Mul(c.Random(), 360))
			reach := engine.Mul(spread, max(c.Random(), c.Random()))
			s.x, s.y = s.x+engine.Mul(sin, reach), s.y+engine.Mul(cos, reach)
		}
		if t, victim, part := g.rack.trace(c, s, w.Judge); t != nil {
			t.strike(c, engine.Cause{Self: victim, Other: e, Player: c.Seat()}, part, s)
			struck = true
		} else if sensor := engine.PartOf[lightSensor](g.of); sensor != nil && sensor.strike(c, s) {
			struck = true
		}
	}
	if struck {
		*e.N(g.hits)++
	} else {
		c.Raise(Miss, engine.Cause{Self: e, Player: c.Seat()}, engine.Num(aimX), engine.Num(aimY), e.Vars[g.weapon])
	}
}

func (g *gun) beginReload(c *engine.Context) {
	e := c.Self
	w := g.held(e)
	full := *e.N(g.ammo) >= max(*e.N(g.magazine), w.Overfill.Get(c)) && !e.Vars[g.jammed].True()
	if full || *e.N(g.loading) > 0 || !e.Vars[g.canReload].True() {
		return
	}
	c.Mixer.Effect(w.Sounds.Reload.Sound)
	c.Output(output.Rumble, c.Seat(), 0)
	*e.N(g.loading), e.Vars[g.reloading] = float64(max(0, w.ReloadSeconds.Ticks(c))), engine.Bool(true)
	if *e.N(g.loading) == 0 {
		g.load(c, e)
	}
}

func (g *gun) load(c *engine.Context, e *engine.Entity) {
	magazine := *e.N(g.magazine)
	*e.N(g.ammo) = max(*e.N(g.ammo), min(*e.N(g.ammo)+magazine, max(magazine, g.held(e).Overfill.Get(c))))
	*e.N(g.loading), e.Vars[g.jammed], e.Vars[g.reloading] = 0, engine.Bool(false), engine.Bool(false)
}

// Follow goes by the var, which any rule may have changed.
func (g *gun) Follow(c *engine.Context) {
	e := c.Self
	if ammo := min(max(0, engine.Int(*e.N(g.ammo))), output.MaxCount); float64(ammo) != *e.N(g.told) && *e.N(g.magazine) > 0 && c.SeatOf(c.Seat()).Playing {
		*e.N(g.told) = float64(ammo)
		c.Output(output.Ammo, c.Seat(), ammo)
	}
}

// bearer is for words that concern a player's gun.
type bearer struct {
	core.Whose
	rack *rack
}

func (b *bearer) Setup(c *engine.Compiler) {
	b.rack = engine.Shared[rack](c)
	c.Later(func() {
		if len(b.rack.guns) == 0 {
			c.Problem(c.Here(""), "the game has no gun", "give a type the gun behaviour")
		}
	})
}

func (b *bearer) find(c *engine.Context) (*gun, *engine.Entity) {
	p := b.Seat(c)
	for _, g := range b.rack.guns {
		for _, e := range g.of.Entities() {
			if e.Alive() && (e.Player == p || e.Player == 0 && p == c.Turn) {
				return g, e
			}
		}
	}
	return nil, nil
}

type reload struct{ bearer }

func (r *reload) Do(c *engine.Context) {
	if g, e := r.find(c); g != nil {
		g.load(c, e)
	}
}

type equip struct {
	Weapon engine.Vary[engine.Ref[engine.Type]] `help:"A type with the gun behaviour." need:""`
	bearer
}

func (eq *equip) Setup(c *engine.Compiler) {
	eq.bearer.Setup(c)
	eq.Weapon.Each(func(t *engine.Ref[engine.Type]) { engine.Needs[gun](c, c.Here("weapon"), t.To, "gun") })
}

func (eq *equip) Do(c *engine.Context) {
	if g, e := eq.find(c); g != nil {
		w := engine.PartOf[gun](eq.Weapon.Get(c).To)
		e.Vars[g.weapon], *e.N(g.equipped), *e.N(g.magazine), *e.N(g.ammo) = engine.Str(w.of.Name), float64(w.number), w.Ammo.Get(c), 0
		g.load(c, e)
	}
}

type holstered struct{ bearer }

func (h *holstered) Holds(c *engine.Context) bool {
	g, e := h.find(c)
	if g == nil {
		return false
	}
	w, seat := g.held(e), c.SeatOf(h.Seat(c))
	if w.Holster == "bottom" {
		return seat.Y > c.Height-w.Margin
	}
	return !c.Inside(seat.X, seat.Y)
}
