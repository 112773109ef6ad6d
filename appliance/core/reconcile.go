package core

import (
	"log/slog"
	"reflect"
	"slices"
	"time"

	"upright/appliance/bus"
	"upright/appliance/settings"
	"upright/bezel/output"
	"upright/input"
	"upright/input/gesture"
	"upright/input/recognize"
	"upright/service/alerts"
	"upright/service/sheet"
)

// reconcile brings the hardware and the kiosk into line with whatever has just happened.
func (c *core) reconcile() {
	if want := c.wanted(); !reflect.DeepEqual(want, c.settings) {
		c.apply(want)
	}
	c.rewire()
	c.followEditor()
	bank, surround := c.machine.Books.Bank(), c.surround()
	c.machine.Border = surround.Border
	c.gateCoins(bank)
	c.lightStarts(bank)
	k := c.kiosk
	if k == nil {
		return
	}
	var news bus.Order
	if !reflect.DeepEqual(&bank, k.told.Bank) {
		news.Bank, k.told.Bank = &bank, &bank
	}
	if k.told.Surround == nil || surround != *k.told.Surround {
		news.Surround, k.told.Surround = &surround, &surround
	}
	var showing *sheet.Sheet
	if c.menu.IsOpen() {
		showing = new(c.menu.Sheet())
	}
	if !reflect.DeepEqual(showing, k.told.Sheet) {
		logSelection(k.told.Sheet, showing)
		news.Sheet, news.SheetGone, k.told.Sheet = showing, showing == nil, showing
	}
	if news.Bank != nil || news.Surround != nil || news.Sheet != nil || news.SheetGone {
		c.order(news)
	}
}

// logSelection lets a test rig follow the menu. Of a keypad, which may be taking a PIN, it gives only the title.
func logSelection(was, now *sheet.Sheet) {
	if now == nil {
		return
	}
	turned := was == nil || was.Title != now.Title
	switch keypad := now.KeysAcross > 0; {
	case keypad && turned:
		slog.Info("service", "page", now.Title, "message", "", "value", "", "selected", "")
	case !keypad && (turned || was.Chosen() != now.Chosen() || was.Message != now.Message):
		slog.Info("service", "page", now.Title, "message", now.Message, "value", now.Chosen().Value, "selected", now.Chosen().Label)
	}
}

func (c *core) wanted() settings.Settings {
	s := c.menu.Settings()
	if c.script != nil {
		s.Display.Width, s.Display.Height = c.script.screen.X, c.script.screen.Y
	}
	return s
}

func (c *core) apply(now settings.Settings) {
	was := c.settings
	c.settings, c.rig.rewireAt = now, c.now()+time.Second
	c.zone, _ = now.Cabinet.Zone() // it has been checked
	c.applyTariff()
	c.screenChanged()
	if c.machine.Hub != nil && now.Controls != was.Controls {
		_ = c.machine.Hub.SetSettings(now.Controls) // it fails only once closed
		if now.Controls.SindenRecoil != was.Controls.SindenRecoil {
			c.machine.Sinden.Restart(now.Controls.SindenRecoil)
		}
	}
	c.inspectNow()
	if now.Display.Width != was.Display.Width || now.Display.Height != was.Display.Height {
		c.restartKiosk()
	} else {
		c.order(bus.Order{Settings: &now, Games: c.offered()})
	}
}

var hints = map[gesture.Gesture]string{
	gesture.Pause: "KEEP HOLDING TO PAUSE OR RESUME", gesture.Leave: "KEEP HOLDING TO LEAVE THE GAME",
	gesture.Service: "KEEP HOLDING FOR THE SERVICE MENU", gesture.Calibrate: "KEEP HOLDING TO CALIBRATE",
}

func (c *core) surround() bus.Surround {
	s := bus.Surround{Hint: hints[c.hint.Gesture], HintProgress: c.hint.Progress}
	for _, d := range c.rig.roster {
		if d.Kind == recognize.Gun || d.Kind == recognize.Mouse {
			s.Guns, s.Border = max(s.Guns, int(d.Seat)), s.Border || d.NeedsBorder
		}
	}
	s.Border = c.settings.Display.Border.Holds(s.Border)
	open := c.machine.Alerts.List()
	if at := slices.IndexFunc(open, func(a alerts.Alert) bool { return a.Public }); at >= 0 {
		s.Banner = open[at].Text
	}
	s.Attention = len(open) > 0
	return s
}

// lightStarts blinks, between games, the start button of each player who can afford one.
func (c *core) lightStarts(bank bus.Bank) {
	if c.play.game.ID != "" || c.menu.IsOpen() || c.Solo != nil {
		clear(c.rig.lamps) // a game or a test may change them
		return
	}
	for seat := input.Player(1); seat.Valid(); seat++ {
		level := output.Off
		if bank.Covers(seat, c.shelf.cheapest) {
			level = output.Blink
		}
		if was, known := c.rig.lamps[seat]; !known || level != was {
			c.rig.lamps[seat] = level
			c.machine.Board.Output(output.Request{Kind: output.StartLamp, Player: seat, Value: level})
		}
	}
}
