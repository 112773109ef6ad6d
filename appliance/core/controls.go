package core

import (
	"fmt"
	"log/slog"
	"slices"

	"upright/appliance/bus"
	"upright/appliance/hardware"
	"upright/appliance/settings"
	"upright/input"
	"upright/input/devices"
	"upright/input/gesture"
	"upright/input/keymap"
	"upright/service/pins"
)

// writers follows each keyboard.
type writers map[devices.ID]keymap.Writer

func (all *writers) wrote(device devices.ID, e input.Event, wanted bool) bool {
	if *all == nil {
		*all = writers{}
	}
	w := (*all)[device]
	wrote := w.Wrote(e, wanted)
	(*all)[device] = w
	return wrote
}

// typeAtKeypad takes an event, and says so, if it is a person's typing at one of the service menu's keypads.
func (c *core) typeAtKeypad(device devices.ID, e input.Event) bool {
	wrote := c.writers.wrote(device, e, c.menu.AtKeypad())
	if wrote && e.Kind == input.Type {
		c.menu.Type(e.Text)
	}
	return wrote
}

// trustedInput takes the bus or a desktop's keyboard, where a press of a coin switch is a coin.
func (c *core) trustedInput(e input.Event) {
	const source = "the keyboard or bus"
	if c.typeAtKeypad(source, e) {
		return
	}
	if chute := e.Switch.Chute(); chute != 0 && (c.script != nil || !c.menu.Editing()) { // in the editor, 5 is a digit
		down := e.Kind == input.Press
		if down && !c.till.held[chute-1] {
			c.coin(hardware.Coin{Chute: chute, Device: source})
		}
		c.till.held[chute-1] = down
	}
	c.input(source, e)
}

func (c *core) deviceInput(r devices.Report) {
	source := ""
	if c.menu.IsOpen() {
		c.menu.Hear(r)
		source = c.deviceName(r.Device)
	}
	switch control := r.Event.Switch.Control; {
	case r.Event.Kind == "" || c.typeAtKeypad(r.Device, r.Event):
	case r.Inferred && r.Event.Kind == input.Press && (control == input.Service || control == input.Test):
		// It was closed already. Otherwise a stuck one would give a credit at every boot.
	default:
		c.input(source, r.Event)
	}
}

func (c *core) deviceName(id devices.ID) string {
	if at := slices.IndexFunc(c.rig.roster, func(d devices.Device) bool { return d.ID == id }); at >= 0 {
		return fmt.Sprintf("%s, in port %s", c.rig.roster[at].Name, c.rig.roster[at].Port)
	}
	return string(id)
}

func (c *core) gpioInput(e input.Event) {
	wiring, _ := c.rig.gpio.Wiring() // it has been checked
	c.input(fmt.Sprint("GPIO line ", wiring[settings.Job(e.Switch.String())]), e)
}

func (c *core) input(source string, e input.Event) {
	c.route(source, e)
	if c.script == nil || c.Simulators != nil { // a bus has no wires to fail
		c.switches.Input(e, c.now())
	}
}

// route gives an event to whatever has the controls.
func (c *core) route(source string, e input.Event) {
	switch menu := c.Solo == nil; {
	case c.Appliance.Trial:
	case c.menu.IsOpen():
		if e.Kind == input.Aim || c.menu.Editing() {
			c.order(bus.Order{Input: &e})
		}
		if e.Kind == input.Aim {
			c.gestures.Input(e, c.now())
		}
		c.menu.Input(source, e)
		c.refreshGames()
	case menu && e.Pressed(input.Test):
		c.openService(func() { c.menu.Open(true) })
	case menu && e.Pressed(input.Service):
		c.save(c.machine.Books.ServiceCredit(1))
		c.traded = c.now()
	default:
		c.order(bus.Order{Input: &e})
		c.gestures.Input(e, c.now())
		if c.settings.Controls.LogShots && e.Pressed(input.Trigger) {
			aim := c.aims[e.Switch.Player-1]
			slog.Info("shot", "seat", e.Switch.Player, "at", fmt.Sprintf("%.2f,%.2f", aim.X, aim.Y), "game", c.play.game.ID)
		}
	}
	if e.Kind == input.Aim {
		c.aims[e.Player-1] = e
	}
}

// openService ends any game, with its credit returned. A kiosk that has run
// one could be the game's by now, and is never shown a PIN being entered.
func (c *core) openService(open func()) {
	c.gestures.Cancel()
	c.menu.Tick(c.now())
	open()
	if c.kiosk != nil && c.kiosk.ranGame {
		c.restartKiosk()
	}
}

func (c *core) gestureRules() (rules []gesture.Rule) {
	switch {
	case c.menu.IsOpen():
		return nil
	case c.play.game.ID != "":
		return []gesture.Rule{gesture.PauseRule, gesture.LeaveRule}
	case c.settings.FreePlay && len(c.guns()) > 0:
		rules = append(rules, gesture.CalibrateRule)
	}
	if c.Solo == nil && (c.settings.FreePlay || c.machine.Lock.Has(pins.Operator)) {
		rules = append(rules, gesture.ServiceRule)
	}
	return rules
}

func (c *core) watchGestures() {
	var made gesture.Gesture
	switch made, c.hint = c.gestures.Advance(c.now(), c.gestureRules()...); made {
	case gesture.Pause:
		c.tapForPlayer(input.Pause)
	case gesture.Leave:
		c.tapForPlayer(input.Exit)
	case gesture.Service:
		c.openService(func() { c.menu.Open(false) })
	case gesture.Calibrate:
		c.openService(c.menu.OpenCalibration)
	}
}

func (c *core) tapForPlayer(control input.Control) {
	for _, down := range []bool{true, false} {
		c.order(bus.Order{Input: new(input.Edge(control.Of(0), down))})
	}
}
