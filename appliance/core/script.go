package core

import (
	"errors"
	"io"

	"upright/appliance/bus"
	"upright/input"
)

// tapTicks is how long a tap holds its switch, and how long it then waits.
const tapTicks = 4

// script is the standard input and output of a headless run.
type script struct {
	lines  chan line
	events *outbox[bus.Event]
	// stepping says that the kiosk has work in hand. No command is read until
	// it is done, and afterStep, if set, has run.
	stepping  bool
	afterStep func()
}

type line struct {
	command bus.Command
	err     error
}

func openScript(in io.Reader, out io.Writer) *script {
	s := &script{lines: make(chan line, 16), events: newOutbox[bus.Event](out)}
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
	if s == nil || s.stepping || !kioskReady {
		return nil
	}
	return s.lines
}

// step sends an order and, when headless, holds the next command until it is carried out.
func (c *core) step(o bus.Order, work bus.Step) {
	if c.script != nil {
		o.Step, c.script.stepping = &work, true
	}
	c.order(o)
}

func (c *core) stepDone() {
	after := c.script.afterStep
	c.script.stepping, c.script.afterStep = false, nil
	if after != nil {
		after()
	}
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
		c.step(bus.Order{}, bus.Step{Ticks: command.N})
	case bus.Query:
		c.step(bus.Order{}, bus.Step{Query: true})
	case bus.Screenshot:
		c.step(bus.Order{}, bus.Step{Screenshot: command.Path})
	case bus.Launch:
		if order, err := c.launch(command.Game); err != nil {
			c.announce(bus.Error(err))
		} else {
			c.step(order, bus.Step{})
		}
	case bus.Tap:
		edge := func(down bool) {
			c.trustedInput(input.Edge(command.Switch, down))
			c.step(bus.Order{}, bus.Step{Ticks: tapTicks})
		}
		edge(true)
		c.script.afterStep = func() { edge(false) }
	default:
		c.trustedInput(command.Input())
	}
}
