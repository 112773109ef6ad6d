package core

import (
	"log/slog"
	"time"

	"upright/appliance/health"
	"upright/service/alerts"
)

// Appliance is what the core has only when it is a flashed image's.
type Appliance struct {
	// Pulse tells the first process that the core is alive, and whether a screen is being drawn.
	Pulse func(drawing bool)
	// Trial is an update's first boot. Its books will be thrown away, so it takes no coin and no press.
	Trial  bool
	Health *health.Monitor

	pulsed time.Duration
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
