package shell

import (
	"errors"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/route"
	"upright/games/described/source"
	"upright/input"
)

type attractStep struct {
	Screen
	Board engine.Ref[boardName] `help:"A board to show."`
	Demo  demoFile              `help:"A recorded route to play, from its first press of Start."`
}

func (a *attractStep) Setup(*engine.Compiler) {
	if a.usual = 6; a.Demo.Route != nil {
		a.usual = 30
	}
}

type demoFile struct {
	*route.Route
	start int
}

func (d *demoFile) Bind(c *engine.Compiler, n *engine.Node) {
	name, data := c.Read(n)
	if data == nil {
		return
	}
	r, err := route.Parse(name, data)
	if problem, bad := errors.AsType[source.Problem](err); bad {
		c.Problem(&engine.Node{Pos: problem.Pos}, problem.Message, problem.Remedy)
	} else if at := slices.IndexFunc(r.Steps, func(s route.Step) bool { return s.Pressed(input.Start) }); at < 0 {
		c.Problem(n, "nobody presses Start in "+n.Describe(), "record it again, and start the game with Start")
	} else {
		d.Route, d.start = r, r.Steps[at].Tick
	}
}

func (*demoFile) Shape() engine.Shape { return engine.Shape{Type: engine.TypeFile, Of: "route"} }

// demo plays a route in place of the controls.
type demo struct {
	reader      *route.Reader
	last        int
	steady      bool
	interrupted bool
	// aims is where the real guns point.
	aims   [input.Players]input.Event
	waking []input.Event
	// starter pressed Start to end it, which the title then hears.
	starter input.Player
	// returning says that the real guns have yet to be given back.
	returning bool
}

func (d *demo) running() bool { return d.reader != nil }

func (d *demo) over(now state) bool {
	return d.reader.Tick() >= d.last || now >= continuing && now != ownState
}

// Filter implements engine.Host.
func (s *Shell) Filter(events []input.Event) []input.Event {
	d := &s.demo
	for _, e := range events {
		if e.Kind == input.Aim {
			d.aims[e.Player-1] = e
		}
		if d.running() && e.Kind == input.Press {
			if d.interrupted = true; e.Switch.Control == input.Start {
				d.starter = e.Switch.Player
			}
		}
	}
	if d.running() {
		return d.reader.Next()
	}
	if !d.returning {
		return events
	}
	d.returning, d.waking = false, d.waking[:0]
	for _, aim := range d.aims {
		if aim.Kind == input.Aim {
			d.waking = append(d.waking, aim)
		}
	}
	if start := input.Start.Of(d.starter); d.starter != 0 {
		d.waking, d.starter = append(d.waking, input.Edge(start, true), input.Edge(start, false)), 0
	}
	return append(d.waking, events...)
}

func (s *Shell) beginDemo(c *engine.Context, step *attractStep) {
	file, d := step.Demo, &s.demo
	d.reader, d.steady = file.From(file.start), c.Disc.Steady
	d.last = min(file.Ticks, file.start+engine.Ticks(step.Seconds.Or(c, step.usual)))
	c.Demo, c.Disc.Steady = true, true
	c.Seed(file.Seed)
	c.ReleaseAll()
	for _, setting := range c.Settings {
		if setting.Index = slices.Index(setting.Values, file.Settings[setting.Name]); setting.Index < 0 {
			setting.Index = setting.Usual
		}
	}
	s.state, s.then = title, nil
}

func (s *Shell) endDemo(c *engine.Context) {
	d := &s.demo
	d.reader, d.interrupted, d.returning = nil, false, true
	c.Demo, c.Disc.Steady = false, d.steady
	c.ReleaseAll()
	// Or every game after a demo would meet the same luck.
	c.Seed(c.Stage.Seed + uint64(c.Epoch(engine.PerGame)))
	s.leaveGame(c)
	c.ResetVars(0)
}

func (s *Shell) nextAttract(c *engine.Context) {
	s.idling, s.step = true, s.step+1
	if s.step >= len(s.Attract) {
		s.toTitle(c)
		return
	}
	step := &s.Attract[s.step]
	if step.Demo.Route != nil {
		s.beginDemo(c, step)
		return
	}
	s.enter(c, showing{state: attract, screen: &step.Screen, then: s.nextAttract}, nil)
}

func (s *Shell) wake(c *engine.Context) {
	s.idling = false
	s.toTitle(c)
}

func (s *Shell) hearFrontEnd(c *engine.Context) {
	credits := c.Stage.Bank().Credits
	touched := credits > s.credits
	if s.credits = credits; touched {
		c.Attend()
	}
	for _, e := range c.Edges {
		if !e.Down || int(e.Player) > c.Players {
			continue
		}
		touched = true
		s.hearSecret(e.Control)
		// Fire starts a game only when that costs nothing.
		free := s.paid || c.Stage.Bank().FreePlay
		if (e.Control == input.Start || isFire(e.Control) && s.state == title && free && s.Secret == nil) && s.buy(c, e.Player, false) {
			s.beginGame(c, e.Player)
			return
		}
	}
	switch {
	case c.Demo:
	case touched && s.state == attract:
		s.wake(c)
	case touched:
		s.ticks = 0
	}
}

func (s *Shell) hearSecret(control input.Control) {
	if s.Secret == nil {
		return
	}
	s.typed = append(s.typed, control)
	s.typed = slices.Delete(s.typed, 0, max(0, len(s.typed)-len(s.Secret.Inputs)))
	s.secretFound = s.secretFound || slices.EqualFunc(s.typed, s.Secret.Inputs, func(a input.Control, b engine.Control) bool { return a == b.Control })
}
