package core

import (
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/input"
	"upright/runtime/draw"
)

type anyOf struct {
	Options []engine.Conditions `whole:""`
}

func (a *anyOf) Holds(c *engine.Context) bool {
	return slices.ContainsFunc(a.Options, func(option engine.Conditions) bool { return option.Holds(c) })
}

type not struct {
	All engine.Conditions `whole:""`
}

func (n *not) Holds(c *engine.Context) bool { return !n.All.Holds(c) }

type test struct {
	Expr engine.Flag `help:"The expression." need:""`
}

func (t *test) Holds(c *engine.Context) bool { return t.Expr.Get(c) }

// mark is a number that a condition remembers: for each entity if self's type is known, and otherwise once.
type mark struct {
	of   *engine.Type
	slot engine.Slot
	cell engine.Cell
}

func (m *mark) Setup(c *engine.Compiler) {
	if m.of, m.cell = c.Scope.Self, c.Cells(1); m.of != nil {
		m.slot = c.Private()
	}
}

func (m *mark) in(c *engine.Context) *float64 {
	if c.Self != nil && c.Self.Type == m.of && !c.Drawing() {
		return c.Self.N(m.slot)
	}
	return c.Cell(m.cell)
}

type once struct {
	Per engine.Span `help:"When it may hold again." default:"room"`
	mark
}

func (o *once) Holds(c *engine.Context) bool {
	last := o.in(c)
	first := *last != c.Epoch(o.Per)
	*last = c.Epoch(o.Per)
	return first || o.Per == engine.PerUse
}

type chance struct {
	Percent engine.Number `help:"How often, out of 100." need:""`
}

func (ch *chance) Holds(c *engine.Context) bool { return c.Random()*100 < ch.Percent.Get(c) }

type every struct {
	Seconds engine.Number `help:"The period." need:""`
	From    string        `help:"Whether it counts from when it last held, or keeps step with the room's clock." default:"last" choices:"last room"`
	mark
	room mark
}

func (e *every) Setup(c *engine.Compiler) {
	e.mark.Setup(c)
	e.room.Setup(c)
}

func (e *every) Holds(c *engine.Context) bool {
	period, now := max(1, e.Seconds.Ticks(c)), c.RoomTicks()
	last, visit := e.in(c), e.room.in(c)
	fresh := *visit != c.Epoch(engine.PerRoom)
	due := fresh || now-int(*last) >= period
	if e.From == "room" {
		due = now > 0 && now%period == 0
	}
	if due {
		*last, *visit = float64(now), c.Epoch(engine.PerRoom)
	}
	return due
}

// Whose is a parameter for the player that a word concerns.
type Whose struct {
	Player engine.Number `help:"Which player. The default is the one in question."`
}

// Seat gives that player.
func (w *Whose) Seat(c *engine.Context) input.Player {
	return input.Player(min(max(1, engine.Int(w.Player.Or(c, float64(c.Seat())))), c.Players))
}

type keyHeld struct {
	Switch engine.Control `help:"The switch." need:""`
	Whose
}

func (k *keyHeld) Holds(c *engine.Context) bool { return c.Held(k.Seat(c), k.Switch.Control) }

type keyPressed struct{ keyHeld }

func (k *keyPressed) Holds(c *engine.Context) bool { return c.Hit(k.Seat(c), k.Switch.Control) }

type inState struct {
	State  []string   `help:"The state, or any of several." need:""`
	Entity engine.Who `help:"Whose." default:"self"`
}

func (s *inState) Holds(c *engine.Context) bool {
	e := s.Entity.Get(c)
	return e != nil && slices.Contains(s.State, e.State().Text)
}

type timeBetween struct {
	From engine.Number `help:"The first second."`
	To   engine.Number `help:"The last. Without one there is no end."`
}

func (t *timeBetween) Holds(c *engine.Context) bool {
	now := c.RoomTime()
	return now >= t.From.Get(c) && now <= t.To.Or(c, now)
}

type discBetween struct {
	Clip engine.ClipRef     `help:"The frames of a clip."`
	From engine.FrameNumber `help:"Or the first frame."`
	To   engine.FrameNumber `help:"And the last."`
}

func (d *discBetween) Holds(c *engine.Context) bool {
	frame := float64(c.Disc.Frame)
	if d.Clip.Given() {
		clip := d.Clip.Get(c)
		return !c.Disc.Blank && c.Disc.Frame >= clip.From && c.Disc.Frame <= clip.To
	}
	return !c.Disc.Blank && frame >= d.From.Get(c) && frame <= d.To.Or(c, frame)
}

type onScreen struct {
	Entity engine.Who `help:"Which." default:"self"`
}

func (o *onScreen) Holds(c *engine.Context) bool {
	e := o.Entity.Get(c)
	if !e.Alive() {
		return false
	}
	r, shown := c.BoundsOf(e)
	return shown && engine.Overlap(r, c.Window(e))
}

type pointerIn struct {
	Entity engine.Who `help:"Which." default:"self"`
	Whose
}

func (p *pointerIn) Holds(c *engine.Context) bool {
	e, seat := p.Entity.Get(c), c.SeatOf(p.Seat(c))
	if !e.Alive() || !seat.Aimed {
		return false
	}
	_, inside := c.PartAt(e, seat.X, seat.Y)
	return inside
}

type pointerOffscreen struct{ Whose }

func (p *pointerOffscreen) Holds(c *engine.Context) bool {
	seat := c.SeatOf(p.Seat(c))
	return !c.Inside(seat.X, seat.Y)
}

// Brightness is how light a colour looks, from 0 to 1.
func Brightness(c draw.Color) float64 {
	return float64(299*int(c.R)+587*int(c.G)+114*int(c.B)) / 255000
}

type pictureAt struct {
	X         engine.Number `help:"Where." need:""`
	Y         engine.Number `help:"As x." need:""`
	Color     engine.Colour `help:"The colour that it must be near."`
	Tolerance float64       `help:"How far each of red, green and blue may be from that, out of 1." default:"0.15" range:"0 1"`
	Above     engine.Number `help:"The brightness that it must be above, from 0 to 1."`
	Below     engine.Number `help:"The brightness that it must be below."`
}

func (*pictureAt) Setup(c *engine.Compiler) { c.NeedDisc(c.Here("")) }

func (p *pictureAt) Holds(c *engine.Context) bool {
	seen, want := c.Disc.Pixel(p.X.Get(c), p.Y.Get(c)), p.Color.Get(c)
	near := func(a, b uint8) bool { return math.Abs(float64(a)-float64(b)) <= p.Tolerance*255 }
	matches := !p.Color.Given() || near(seen.R, want.R) && near(seen.G, want.G) && near(seen.B, want.B)
	return matches && Brightness(seen) > p.Above.Or(c, -1) && Brightness(seen) < p.Below.Or(c, 2)
}
