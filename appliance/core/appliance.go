package core

import (
	"log/slog"
	"time"

	"upright/appliance/bus"
	"upright/appliance/health"
	"upright/appliance/update"
	"upright/service/alerts"
)

// Appliance is what the core has only when it is a flashed image's.
type Appliance struct {
	// Pulse tells the first process that the core is alive, and whether a screen is being drawn.
	Pulse func(drawing bool)
	// Trial is an update's first boot. Its books will be thrown away, so it takes no coin and no press.
	Trial   bool
	Health  *health.Monitor
	Updater *update.Updater
	// Slot is the one that is running.
	Slot string

	pulsed time.Duration
}

// startAppliance also says what became of an update.
func (c *core) startAppliance() {
	a := c.Appliance
	if c.machine.Health, c.machine.Updater = a.Health, a.Updater; a.Updater == nil || a.Trial {
		return
	}
	switch trial, err := update.LastTrial(c.Data); {
	case err != nil:
		c.logFault("The record of an update cannot be read: " + err.Error())
	case trial == nil:
	case trial.Slot == a.Slot:
		c.notice = &bus.Notice{Heading: "UPDATED", Detail: "This cabinet now has version " + trial.Version + "."}
	default:
		c.machine.Alerts.Set("update", alerts.Alert{Code: "rolled back", Text: "The update to version " + trial.Version + " did not reach the menu, so it was undone.",
			Remedy: "If the power was cut meanwhile, install it again. Otherwise, tell whoever built it."})
		c.notice = &bus.Notice{Heading: "NOT UPDATED", Detail: "Version " + trial.Version + " did not reach the menu, so the old one is back."}
	}
}

// pulse is due at each heartbeat.
func (c *core) pulse() {
	a := &c.Appliance
	if a.Pulse == nil || c.now()-a.pulsed < time.Second {
		return
	}
	a.pulsed = c.now()
	a.Pulse(c.kiosk != nil && c.kiosk.drawn)
	a.Health.Watch()
}

func (c *core) inspectBoard() {
	switch a := c.Appliance; {
	case a.Trial:
		c.machine.Alerts.Set("health", alerts.Alert{Code: "trial", Public: true, Text: "Trying an update. Do not insert coins."})
	case a.Health != nil && c.inspected >= inspectEvery: // By then the data has grown to fill the card.
		c.machine.Alerts.Set("health", a.Health.Alerts()...)
	}
}

func (c *core) firstPicture() {
	if !c.kiosk.drawn {
		c.kiosk.drawn = true
		slog.Info("picture")
	}
}
