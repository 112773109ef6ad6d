package guns

import (
	"slices"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/described/words/core"
	"upright/runtime/view"
)

type class struct{ name string }

func (*class) Noun() string { return "class" }

func introduceClass(c *engine.Compiler, name string) *class {
	k := engine.Introduce[class](c, source.Word(c.Here("class").Pos, name))
	k.name = name
	return k
}

type target struct {
	Class   string                      `help:"Any name, such as enemy, civilian or bonus." default:"enemy"`
	Hold    engine.Number               `help:"For how many seconds the disc waits on its window's last frame, as a second chance."`
	Seconds engine.Number               `help:"With no track, how long its window lasts."`
	Parts   engine.Table[engine.Number] `help:"What each part multiplies damage by."`
	After   string                      `help:"With no health behaviour, what a hit does to it: removes it, leaves it in the state dead, or nothing." default:"destroy" choices:"destroy keep again"`
	When    engine.Conditions           `help:"Shots pass through it unless this holds."`

	of                          *engine.Type
	class                       *class
	open, threat, held, expired engine.Slot
}

func (t *target) Setup(c *engine.Compiler) {
	r := engine.Shared[rack](c)
	t.of, t.class, r.targets = c.Scope.Self, introduceClass(c, t.Class), append(r.targets, t)
	t.open, t.threat = c.Own("open", engine.Starting(engine.Constant(engine.Bool(false)))), c.Own("threat", engine.Initial{})
	t.held, t.expired = c.Private(), c.Private()
	for _, part := range t.Parts {
		c.Mention("part", part.Key)
	}
}

func standing(e *engine.Entity) bool { return e.Alive() && e.State().Text != "dead" }

// track gives the one that holds an entity's shapes and window, or nil.
func (t *target) track(e *engine.Entity) *engine.Track {
	if h := engine.PartOf[hitbox](t.of); h != nil {
		return h.track(e)
	}
	return nil
}

// window gives how much of self's window has gone. It is open from 0 to 1.
func (t *target) window(c *engine.Context, at func(*engine.Track, *engine.Context) float64) float64 {
	if track := t.track(c.Self); track != nil {
		return (at(track, c) - track.Open) / max(track.Shut-track.Open, 1e-9)
	}
	return c.Age(c.Self) / max(t.Seconds.Or(c, engine.Largest), 1e-9)
}

// exposed reports whether an entity could be hit in the picture that the player saw.
func (t *target) exposed(c *engine.Context, e *engine.Entity) bool {
	if e.Hidden || !standing(e) {
		return false
	}
	self := c.Self
	c.Self = e
	gone := t.window(c, (*engine.Track).Seen)
	open := gone >= 0 && gone <= 1 && t.When.Holds(c)
	c.Self = self
	return open
}

func (t *target) Step(c *engine.Context) {
	e, track := c.Self, t.track(c.Self)
	gone := t.window(c, (*engine.Track).Now)
	closed := gone > 1 && *e.N(t.expired) == 0
	if *e.N(t.expired) = engine.Bool(gone > 1).Number; track != nil && track.OnDisc() {
		last := engine.Int(track.Shut)
		if closed = c.Disc.Crossed(last); c.Disc.Frame != last {
			*e.N(t.held) = 0
		} else if !closed && standing(e) && engine.Int(*e.N(t.held)) < t.Hold.Ticks(c) {
			*e.N(t.held)++
			c.Disc.Hold()
		}
	}
	if closed && standing(e) {
		c.Raise(WindowMissed, engine.Cause{Self: e}, engine.Str(t.Class))
	}
}

func (t *target) Follow(c *engine.Context) {
	e, gone := c.Self, t.window(c, (*engine.Track).Now)
	e.Vars[t.open], *e.N(t.threat) = engine.Bool(gone >= 0 && gone <= 1 && standing(e)), min(max(0, gone), 1)
}

type shot struct {
	x, y, damage float64
	weapon       engine.Value
}

// trace gives what a shot strikes: the best class, then the nearest, then the newest.
func (r *rack) trace(c *engine.Context, s shot, order []engine.Ref[class]) (best *target, victim *engine.Entity, part string) {
	bestRank, nearest := 0, 0.0
	for _, t := range r.targets {
		rank := slices.Index(order, engine.Ref[class]{To: t.class})
		if rank < 0 {
			rank = len(order)
		}
		for _, e := range t.of.Entities() {
			if best != nil && rank > bestRank || !t.exposed(c, e) {
				continue
			}
			struck, near, inside := c.Reach(e, s.x, s.y)
			if inside && (best == nil || rank < bestRank || near > nearest || near == nearest && e.Ticks <= victim.Ticks) {
				best, victim, part, bestRank, nearest = t, e, struck, rank, near
			}
		}
	}
	return best, victim, part
}

func (t *target) strike(c *engine.Context, cause engine.Cause, part string, s shot) {
	for i := range t.Parts {
		if t.Parts[i].Key.Text == part {
			s.damage = engine.Mul(s.damage, t.Parts[i].Value.Get(c))
		}
	}
	c.Raise(Hit, cause, engine.Str(t.Class), engine.Str(part), engine.Num(s.x), engine.Num(s.y), engine.Num(s.damage), s.weapon)
	if health := engine.PartOf[core.Health](t.of); health != nil {
		health.Hurt(c, cause, s.damage)
	} else if t.After != "again" {
		if *cause.Self.State() = engine.Str("dead"); t.After == "destroy" {
			c.Destroy(cause.Self)
		}
	}
}

type hitPart struct {
	Parts []string `whole:""`
}

func (h *hitPart) Setup(c *engine.Compiler) {
	if c.Scope.Event != Hit {
		c.Problem(c.Here(""), "there is no shot here", "use hitPart in a rule on hit")
	}
	for _, part := range c.Here("").Each() {
		c.Mention("part", part)
	}
}

func (h *hitPart) Holds(c *engine.Context) bool {
	return slices.Contains(h.Parts, c.Event.Fields[1].Text)
}

type hitbox struct {
	Track engine.Ref[engine.Track] `help:"The track, for entities that are not given their own."`

	w, h engine.Slot
}

func (h *hitbox) Setup(c *engine.Compiler) {
	h.w, h.h = c.Own("w", engine.Initial{}), c.Own("h", engine.Initial{})
}

func (h *hitbox) track(e *engine.Entity) *engine.Track {
	if e.Track != nil {
		return e.Track
	}
	return h.Track.To
}

// origin is what a track's shapes are measured from.
func origin(t *engine.Track, e *engine.Entity) (x, y float64) {
	if t.Relative() {
		return e.X, e.Y
	}
	return 0, 0
}

func (h *hitbox) PartAt(c *engine.Context, x, y float64) (string, bool) {
	t := h.track(c.Self)
	if t == nil {
		return "", false
	}
	left, top := origin(t, c.Self)
	return t.PartAt(t.Seen(c), x-left, y-top)
}

func (h *hitbox) Bounds(c *engine.Context) (view.Rect, bool) {
	t := h.track(c.Self)
	if t == nil {
		return view.Rect{}, false
	}
	r, shown := t.Bounds(t.Now(c))
	left, top := origin(t, c.Self)
	r.X, r.Y = r.X+left, r.Y+top
	return r, shown
}

func (h *hitbox) Begin(c *engine.Context) { h.Follow(c) }

func (h *hitbox) Follow(c *engine.Context) {
	e := c.Self
	r, shown := h.Bounds(c)
	*e.N(h.w), *e.N(h.h) = r.W, r.H
	if t := h.track(e); t != nil && !t.Relative() {
		if e.Hidden = !shown; shown {
			e.X, e.Y = r.X+engine.Mul(r.W, 0.5), r.Y+engine.Mul(r.H, 0.5)
		}
	}
}
