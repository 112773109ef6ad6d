package core

import (
	"fmt"

	"upright/bezel/output"
	"upright/games/described/engine"
)

type setVar struct {
	Name  engine.Place `help:"The var." need:""`
	Value engine.Any   `help:"What it becomes."`
	Text  engine.Text  `help:"Or some text, as it stands."`
}

func (s *setVar) Setup(c *engine.Compiler) {
	if s.Value.Given() == s.Text.Given() {
		c.Problem(c.Here(""), "setVar needs a value", "add either value: or text:")
	}
}

func (s *setVar) Do(c *engine.Context) {
	if s.Text.Given() {
		s.Name.Set(c, engine.Str(s.Text.Get(c)))
	} else {
		s.Name.Set(c, s.Value.Get(c))
	}
}

type addVar struct {
	Name   engine.Place  `help:"The var." need:""`
	Amount engine.Number `help:"How much, which may be negative." default:"1"`
}

func (a *addVar) Setup(c *engine.Compiler) {
	if amount, known := a.Amount.Constant(); known && a.Name.Var != nil && (amount > 0 && a.Name.Var.Max == nil || amount < 0 && a.Name.Var.Min == nil) {
		c.Raises(engine.VarReached, "name", c.Here("name"))
	}
}

func (a *addVar) Do(c *engine.Context) { a.Name.Add(c, a.Amount.Get(c)) }

type spend struct {
	Name   engine.Place  `help:"The var." need:""`
	Amount engine.Number `help:"The price." default:"1"`
	Then   engine.Block  `help:"What to do once it is paid."`
	Else   engine.Block  `help:"What to do if there is too little."`
}

func (s *spend) Do(c *engine.Context) {
	price, least := s.Amount.Get(c), 0.0
	if v := s.Name.Var; v != nil && v.Min != nil {
		least = *v.Min
	}
	if s.Name.Get(c).Number-price < least {
		c.Enter(s.Else)
		return
	}
	s.Name.Add(c, -price)
	c.Enter(s.Then)
}

type branch struct {
	When engine.Conditions `help:"What to test." need:""`
	Then engine.Block      `help:"What to do if it holds."`
	Else engine.Block      `help:"What to do if it does not."`
}

func (b *branch) Do(c *engine.Context) {
	if b.When.Holds(c) {
		c.Enter(b.Then)
	} else {
		c.Enter(b.Else)
	}
}

type meanwhile struct {
	Actions engine.Block `whole:""`
}

func (m *meanwhile) Do(c *engine.Context) { c.Run(m.Actions) }

type setState struct {
	State  engine.Text `help:"The new state." need:""`
	Entity engine.Who  `help:"Whose." default:"self"`
}

func (s *setState) Do(c *engine.Context) {
	if e := s.Entity.Get(c); e != nil {
		*e.State() = engine.Str(s.State.Get(c))
	}
}

type setText struct {
	Text   engine.Text `help:"The new text." need:""`
	Entity engine.Who  `help:"Whose." default:"self"`
}

func (s *setText) Do(c *engine.Context) {
	if e := s.Entity.Get(c); e != nil {
		for _, look := range e.Type.Look {
			if t, ok := look.(*text); ok {
				e.Vars[t.own] = engine.Str(s.Text.Get(c))
			}
		}
	}
}

type show struct {
	Visible engine.Flag `help:"False hides it, and then it cannot be shot." default:"true"`
	Entity  engine.Who  `help:"Which." default:"self"`
}

func (s *show) Do(c *engine.Context) {
	if e := s.Entity.Get(c); e != nil {
		e.Hidden = !s.Visible.Get(c)
	}
}

type moveTo struct {
	X      engine.Number `help:"Where. What is left out stays as it is."`
	Y      engine.Number `help:"As x."`
	Z      engine.Number `help:"As x."`
	Entity engine.Who    `help:"Which." default:"self"`
}

func (m *moveTo) Do(c *engine.Context) {
	if e := m.Entity.Get(c); e != nil {
		e.X, e.Y, e.Z = m.X.Or(c, e.X), m.Y.Or(c, e.Y), m.Z.Or(c, e.Z)
	}
}

// origin is where things appear that do not say, and whose they are.
func origin(c *engine.Context) (at engine.Body) {
	if c.Self != nil {
		at = c.Self.Body
	}
	at.Player = c.Player
	return at
}

type spawn struct{ engine.Placement }

func (s *spawn) Setup(c *engine.Compiler) {
	if s.Placement.Setup(c); s.When == nil {
		c.Raises(engine.Spawned, "type", c.Here("type"))
	}
}

func (s *spawn) Do(c *engine.Context) { s.Spawn(c, origin(c)) }

type destroy struct {
	Entity engine.Who              `help:"Which. The default is self."`
	Type   engine.Ref[engine.Type] `help:"Or every entity of a type."`
}

func (d *destroy) Setup(c *engine.Compiler) {
	if d.Type.To == nil && !d.Entity.Given() {
		d.Entity.Bind(c, &engine.Node{Pos: c.Here("").Pos, Text: "self"})
	}
}

func (d *destroy) Do(c *engine.Context) {
	if c.Destroy(d.Entity.Get(c)); d.Type.To != nil {
		for _, e := range d.Type.To.Entities() {
			c.Destroy(e)
		}
	}
}

type goTo struct {
	Room engine.Vary[engine.Ref[engine.Room]] `help:"The room." need:""`
}

func (*goTo) Setup(c *engine.Compiler)    { c.Raises(engine.RoomStart, "room", c.Here("room")) }
func (g *goTo) Do(c *engine.Context)      { c.GoTo(g.Room.Get(c).To) }
func (*goTo) Done(c *engine.Context) bool { return c.AwaitRoom() }

type wait struct {
	Seconds engine.Number     `help:"How long. With until, the longest."`
	Until   engine.Conditions `help:"What to wait for."`
}

func (w *wait) Setup(c *engine.Compiler) {
	if !w.Seconds.Given() && w.Until == nil {
		c.Problem(c.Here(""), "wait has nothing to wait for", "add seconds: or until:")
	}
}

func (w *wait) Do(c *engine.Context) { c.Scratch[0] = float64(w.Seconds.Ticks(c)) }

func (w *wait) Done(c *engine.Context) bool {
	return w.Seconds.Given() && c.Countdown() || w.Until != nil && w.Until.Holds(c)
}

type tween struct {
	Name    engine.Place  `help:"The var, which may be a position such as self.x." need:""`
	To      engine.Number `help:"Where it ends." need:""`
	Seconds engine.Number `help:"How long it takes." default:"1"`
	Ease    ease          `help:"How it gathers and loses speed." default:"linear"`
}

func (t *tween) Do(c *engine.Context) {
	ticks := float64(max(0, t.Seconds.Ticks(c)))
	c.Scratch[0], c.Scratch[1], c.Scratch[2], c.Scratch[3] = ticks, ticks, t.Name.Get(c).Number, t.To.Get(c)
}

func (t *tween) Done(c *engine.Context) bool {
	left, ticks, from, to := c.Scratch[0], c.Scratch[1], c.Scratch[2], c.Scratch[3]
	if left > 0 {
		to = engine.Mix(from, to, t.Ease.apply(1-left/ticks))
	}
	t.Name.Set(c, engine.Num(to))
	return c.Countdown()
}

type rumble struct {
	Kind string `help:"A buzz, a gun's kick, or the sign of being hurt." default:"rumble" choices:"rumble recoil damage"`
	Whose
}

func (r *rumble) Do(c *engine.Context) { c.Output(output.Kind(r.Kind), r.Seat(c), 0) }

type tickets struct {
	Count engine.Number `help:"How many, up to 1000." default:"1"`
}

func (t *tickets) Do(c *engine.Context) {
	if count := min(t.Count.Int(c), output.MaxTickets); count > 0 {
		c.Output(output.Tickets, 0, count)
	}
}

type slotted struct {
	Slot engine.Number `help:"Which slot, from 1 to 99." default:"1"`
}

func (s *slotted) slot(c *engine.Context) int { return min(max(1, s.Slot.Int(c)), 99) }

type saveGame struct {
	slotted
	Keep string `help:"All of play, or only the level or room, the saved vars and the draws in force. Outside play, or as play is being left, it is always the latter." default:"everything" choices:"everything progress"`
}

func (s *saveGame) Do(c *engine.Context) {
	if w, slot := c.World, s.slot(c); !w.Demo {
		w.AfterRules(func() {
			if err := w.Save(slot, s.Keep == "everything"); err != nil {
				w.Print(fmt.Sprint("The game could not be saved: ", err))
			}
		})
	}
}

type loadGame struct {
	slotted
	Else engine.Block `help:"What to do if the slot is empty or damaged."`
}

func (l *loadGame) Do(c *engine.Context) {
	if w, slot := c.World, l.slot(c); w.Live && !w.Demo && w.HasSlot(slot) {
		w.AfterRules(func() { w.Fail(w.Load(slot)) })
	} else {
		c.Enter(l.Else)
	}
}
