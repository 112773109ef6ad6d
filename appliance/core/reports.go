package core

import (
	"errors"
	"fmt"
	"image"
	"log/slog"

	"upright/appliance/bus"
	"upright/bezel/output"
	"upright/runtime/draw"
)

// maxFault bounds what a kiosk can put in the books and on screen.
const maxFault = 1000

// hear acts on a report from the kiosk. None of them can work the service
// menu, but for a desktop window's own keyboard and mouse.
func (c *core) hear(r bus.Report) {
	c.kiosk.spoke, c.kiosk.silences = true, 0
	switch {
	case r.Hung:
		c.kioskFailed("stopped answering")
	case r.Fatal != "" && c.kiosk.shown:
		c.kioskFailed("failed")
	case r.Fatal != "":
		c.kioskCannotRun(errors.New(r.Fatal))
	case r.Closed && !c.Cabinet:
		c.end(nil)
	case r.Event != nil:
		c.relay(*r.Event)
	case r.Screen != "":
		c.kiosk.shown, c.stillbirths = true, 0
		slog.Info("screen", "name", r.Screen, "game", c.play.game.ID)
	case r.Measured != nil:
		c.menu.Measured(*r.Measured)
	case r.Drawn:
		c.firstPicture()
	case r.Size != nil:
		c.resized(*r.Size)
	case r.Input != nil && !c.Cabinet && c.script == nil:
		c.trustedInput(*r.Input)
	case r.Digits != nil:
		c.machine.Board.ShowDigits(*r.Digits)
	case r.Output != nil && c.play.game.ID != "":
		c.output(*r.Output)
	case r.Output != nil && c.kiosk.editor != nil && r.Output.Kind != output.Tickets:
		c.output(*r.Output)
	case r.Work != nil:
		c.saveWork(*r.Work)
	case r.EditorLeft:
		c.menu.CloseEditor()
	case r.Pick != nil:
		order, err := c.launch(r.Pick.Game, r.Pick.Player)
		order.Answer = new(err == nil)
		c.answer(order)
	case r.Buy != nil:
		c.answer(bus.Order{Answer: new(c.buy(*r.Buy))})
	case r.Score != nil:
		c.answer(c.record(*r.Score))
	case r.Rankings != "":
		c.answer(bus.Order{Scores: c.scores(r.Rankings), Answer: new(true)})
	case r.Settle:
		c.settle()
	case r.Left:
		c.left(r.Fault)
	case r.Done && c.script != nil:
		c.stepDone()
	}
}

// answer first sends whatever the question led to.
func (c *core) answer(o bus.Order) {
	c.reconcile()
	c.order(o)
}

// resized believes only a kiosk that has run no game, since the size chooses the guns' calibration.
func (c *core) resized(size image.Point) {
	if (!c.Cabinet || !c.kiosk.ranGame) && size.X > 0 && size.Y > 0 && draw.CheckSize(size) == nil {
		c.machine.Screen = size
		c.screenChanged()
	}
}

func (c *core) left(fault string) {
	var failure error
	if fault != "" {
		failure = fmt.Errorf("%.*s", maxFault, fault)
	}
	c.answer(bus.Order{Notice: c.gameLeft(failure), Answer: new(true)})
	if c.Solo != nil && c.script != nil {
		c.end(nil)
	}
}

// relay passes on the kiosk's events, but only the core speaks of money.
func (c *core) relay(e bus.Event) {
	if e.Topic == bus.CoinTopic {
		return
	}
	if e.Topic == bus.StateTopic {
		e.Credits = new(c.machine.Books.Credits())
	}
	c.announce(e)
}

func (c *core) announce(e bus.Event) {
	switch {
	case c.script != nil:
		c.script.events.Add(e)
	case c.Solo != nil && e.Text != nil:
		fmt.Fprintln(c.Out, *e.Text)
	}
}
