package core

import (
	"errors"
	"fmt"
	"log/slog"

	"upright/appliance/bus"
	"upright/input"
	"upright/input/devices"
)

// maxFault bounds what a kiosk can put in the books and on screen.
const maxFault = 1000

// hear acts on a report from the kiosk.
func (c *core) hear(r bus.Report) {
	c.kiosk.spoke, c.kiosk.silences = true, 0
	switch {
	case r.Hung:
		c.kioskFailed("stopped answering")
	case r.Fatal != "":
		c.kioskCannotRun(errors.New(r.Fatal))
	case r.Closed && !c.Cabinet:
		c.end(nil)
	case r.Event != nil:
		c.relay(*r.Event)
	case r.Screen != "":
		c.kiosk.shown, c.stillbirths = true, 0
		slog.Info("screen", "name", r.Screen, "game", c.playing)
	case r.Input != nil && !c.Cabinet:
		c.trustedInput(*r.Input)
	case r.Digits != nil:
		c.board.ShowDigits(*r.Digits)
	case r.Output != nil && c.playing != "":
		c.board.Output(*r.Output)
	case r.Pick != "":
		order, err := c.launch(r.Pick)
		order.Answer = new(err == nil)
		c.order(order)
	case r.Score != nil:
		c.order(bus.Order{Answer: new(false)})
	case r.Buy != nil:
		c.order(bus.Order{Answer: new(c.playing != "" && c.charge(c.playing) == nil)})
	case r.Settle:
		c.settle()
	case r.Left:
		var failure error
		if r.Fault != "" {
			failure = fmt.Errorf("%.*s", maxFault, r.Fault)
		}
		notice := c.gameLeft(failure)
		c.order(bus.Order{Notice: notice, Bank: c.bank(), Answer: new(true)})
		if c.Solo != nil && c.script != nil {
			c.end(nil)
		}
	case r.Done && c.script != nil:
		c.stepDone()
	}
}

// relay passes on the kiosk's events, but only the core speaks of money.
func (c *core) relay(e bus.Event) {
	if e.Topic == bus.CoinTopic {
		return
	}
	if e.Topic == bus.StateTopic {
		e.Credits = new(c.books.Credits())
	}
	c.announce(e)
}

func (c *core) announce(e bus.Event) {
	switch {
	case c.script != nil:
		c.script.events.send(e)
	case c.Solo != nil && e.Text != nil:
		fmt.Fprintln(c.Out, *e.Text)
	}
}

// trustedInput takes the bus or a desktop's keyboard, where a press of a coin switch is a coin.
func (c *core) trustedInput(e input.Event) {
	if chute := e.Switch.Chute(); chute != 0 {
		down := e.Kind == input.Press
		if down && !c.coinHeld[chute-1] {
			c.coin(chute)
		}
		c.coinHeld[chute-1] = down
	}
	c.input(e)
}

// deviceInput takes a real device, whose coin switches have to be judged.
func (c *core) deviceInput(r devices.Report) {
	if r.Event.Switch.Chute() != 0 || r.Event.Switch.Control == input.Tilt {
		c.board.CoinEdge(string(r.Device), r.Event)
	}
	if r.Event.Kind != "" {
		c.input(r.Event)
	}
}

func (c *core) input(e input.Event) { c.order(bus.Order{Input: &e}) }
