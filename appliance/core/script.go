package core

import (
	"errors"
	"image"
	"io"
	"slices"
	"time"

	"upright/appliance/bus"
	"upright/appliance/config"
	"upright/appliance/settings"
	"upright/input"
	"upright/runtime/stage"
)

// script is the standard input and output of a headless run.
type script struct {
	lines  chan line
	events *outbox[bus.Event]
	// screen is the size of the picture.
	screen image.Point
	ticks  int
	// steps counts what the kiosk has in hand, and work is the rest of the
	// command. No other is read until both are done.
	steps int
	work  []func()
}

type line struct {
	command bus.Command
	err     error
}

// openScript keeps the screen at its usual size, unless the environment asks for another.
func openScript(in io.Reader, out io.Writer, configured settings.Display) *script {
	if !config.Overridden(settings.Lookup("display.width")) {
		configured = settings.Default().Display
	}
	s := &script{lines: make(chan line, 16), events: newOutbox[bus.Event](out), screen: image.Pt(configured.Width, configured.Height)}
	go func() {
		defer close(s.lines)
		for reader := bus.NewReader(in); ; {
			var l line
			text, err := reader.Line()
			switch {
			case err == nil:
				l.command, l.err = bus.ParseCommand(text)
			case errors.Is(err, bus.ErrLongLine):
				l.err = err
			default:
				return
			}
			s.lines <- l
		}
	}()
	return s
}

func (s *script) close() { s.events.close() }

// next gives the channel of commands, or nil while none may be taken.
func (s *script) next(kioskReady bool) <-chan line {
	if s == nil || s.steps > 0 || !kioskReady {
		return nil
	}
	return s.lines
}

func (s *script) elapsed() time.Duration {
	return time.Duration(s.ticks) * time.Second / stage.TickRate
}

// step sends an order and, when headless, holds the next command until it is carried out.
func (c *core) step(o bus.Order, work bus.Step) {
	c.reconcile()
	if c.script != nil {
		o.Step = &work
		c.script.steps++
	}
	c.order(o)
}

func (c *core) stepDone() {
	s := c.script
	for s.steps = max(0, s.steps-1); s.steps == 0 && len(s.work) > 0; {
		next := s.work[0]
		s.work = s.work[1:]
		next()
	}
}

// advance moves the kiosk and then the core. While a switch is held for what
// time will do, it goes in the core's own small ticks.
func (c *core) advance(ticks int) {
	now := ticks
	if c.gestures.Holding() || c.menu.Repeating() {
		now = min(ticks, stage.Ticks(tickPeriod))
	}
	c.step(bus.Order{}, bus.Step{Ticks: now})
	c.script.work = slices.Insert(c.script.work, 0, func() {
		c.script.ticks += now
		if c.tick(); now < ticks {
			c.advance(ticks - now)
		}
	})
}

func (c *core) command(l line, more bool) {
	if !more {
		c.settle() // the end of input is no fault
		c.end(nil)
		return
	}
	if l.err != nil {
		c.announce(bus.Error(l.err))
		return
	}
	switch command := l.command; command.Verb {
	case bus.Tick:
		c.advance(command.N)
	case bus.Query:
		c.step(bus.Order{}, bus.Step{Query: true})
	case bus.Screenshot:
		c.step(bus.Order{}, bus.Step{Screenshot: command.Path})
	case bus.Launch:
		if order, err := c.launch(command.Game, command.Player); err != nil {
			c.announce(bus.Error(err))
		} else {
			c.step(order, bus.Step{})
		}
	case bus.Tap:
		edge := func(down bool) {
			c.trustedInput(input.Edge(command.Switch, down))
			c.advance(bus.TapTicks)
		}
		edge(true)
		c.script.work = append(c.script.work, func() { edge(false) })
	case bus.Parse, bus.Choose, bus.Verb(input.Walk):
		c.trustedInput(command.Input())
		c.step(bus.Order{}, bus.Step{Ticks: 1, Errand: true})
	case bus.Simulate:
		c.simulate(command.Text)
	default:
		c.trustedInput(command.Input())
	}
}

func (c *core) simulate(command string) {
	err := errors.New("nothing is simulated; give --simulate")
	if c.Simulators != nil {
		err = c.Simulators.Do(command)
	}
	if err != nil {
		c.announce(bus.Error(err))
	}
}
