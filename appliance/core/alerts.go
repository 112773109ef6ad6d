package core

import (
	"fmt"
	"time"

	"upright/guns/sinden"
	"upright/input"
	"upright/input/devices"
	"upright/service/alerts"
)

const (
	inspectEvery = 5 * time.Second
	// settleTime lets USB devices and a battery clock's driver appear before they are missed.
	settleTime = 20 * time.Second
)

// inspect looks, now and then, at what gives no notice of going wrong.
func (c *core) inspect() {
	if c.now()-c.inspected >= inspectEvery {
		c.inspectNow()
	}
}

func (c *core) inspectNow() {
	m := c.machine
	c.inspected = c.now()
	var found []alerts.Alert
	m.Clock.Look()
	if _, trusted := m.Clock.Now(); !trusted && c.settled() && !c.settings.FreePlay {
		found = append(found, alerts.Alert{Code: "clock", Text: "The clock is not set, so trade is undated.",
			Remedy: "Set it under System. To keep it while the power is off, fit a battery clock module."})
	}
	if err := c.Config.Unusable(); err != nil {
		found = append(found, alerts.Alert{Code: "settings", Text: "The defaults are standing in for " + err.Error(),
			Remedy: "Set the cabinet up again, or restore a backup."})
	}
	m.Alerts.Set("cabinet", found...)
	c.deviceAlerts()
	c.inspectBoard()
}

func (c *core) settled() bool { return c.now() >= c.settings.Deadline(settleTime) }

func (c *core) deviceAlerts() {
	if c.machine.Hub == nil {
		return
	}
	var found []alerts.Alert
	for _, d := range c.rig.roster {
		if d.Status == devices.Failed {
			found = append(found, alerts.Alert{Code: "failed " + d.Port, Text: fmt.Sprintf("%s cannot be read: %s.", d.Name, d.Reason), Remedy: "Plug it in again."})
		}
		if d.Advice != "" && !c.settings.FreePlay {
			found = append(found, alerts.Alert{Code: "advice " + d.Port, Text: d.Name + " gives no coin 1.", Remedy: d.Advice})
		}
	}
	for _, seat := range c.machine.Hub.EmptySeats() {
		if c.settled() {
			found = append(found, alerts.Alert{Code: fmt.Sprint("gun ", seat), Text: fmt.Sprintf("Player %d's gun is not plugged in.", seat),
				Remedy: "Check its cable. If it has gone for good, forget unplugged devices under Controls and guns."})
		}
	}
	c.machine.Alerts.Set("devices", found...)
}

func (c *core) daemonsChanged(daemons []sinden.Status) {
	var found []alerts.Alert
	for _, d := range daemons {
		if d.State != sinden.Running {
			found = append(found, alerts.Alert{Code: d.Gun, Text: d.Message, Public: true,
				Remedy: "A Sinden gun gives no aim until the vendor's software runs. It is installed from the vendor's zip, on a USB stick."})
		}
	}
	c.machine.Alerts.Set("sinden", found...)
}

func (c *core) boardFaultsChanged() {
	var found []alerts.Alert
	for _, f := range c.machine.Board.Faults() {
		found = append(found, alerts.Alert{Code: string(f.Code) + " " + f.Device, Text: f.Text, Remedy: f.Remedy})
	}
	c.machine.Alerts.Set("board", found...)
}

// watchSwitches takes a stuck switch as open, so that play can go on.
func (c *core) watchSwitches() {
	for _, stuck := range c.switches.NewlyStuck(c.now()) {
		c.route("", input.Edge(stuck, false))
	}
	c.machine.Alerts.Set("switches", c.switches.Alerts()...)
}
