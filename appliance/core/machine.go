package core

import (
	"errors"
	"image"
	"log/slog"
	"time"

	"upright/appliance/clock"
	"upright/appliance/config"
	"upright/appliance/version"
	"upright/service/alerts"
	"upright/service/books"
	"upright/service/operator"
	"upright/service/pins"
)

// withMachine opens the books and the devices around a run.
func (c *core) withMachine(run func() error) (err error) {
	m := &operator.Machine{Data: c.Data, Builtin: c.Builtin, Version: version.String(), Config: c.Config, Clock: clock.Desktop()}
	m.Alerts = &alerts.Board{Raised: func(a alerts.Alert) { c.logFault(a.Text) }}
	c.machine, c.menu, c.switches = m, operator.New(m), alerts.WatchSwitches(c.Data)
	c.zone, _ = c.Config.Settings().Cabinet.Zone() // it has been checked
	if c.Clocks != nil {
		m.Clock = clock.Start(c.Clocks)
	}
	if m.Books, err = books.Open(c.Data.Books(), c.wallClock); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, m.Books.Close()) }()
	m.Clock.NotBefore(m.Books.Latest())
	if m.Lock, err = pins.Open(c.Data); err != nil {
		c.logFault("No PIN will be accepted until it is reset: " + err.Error())
	}
	c.takeAnswers()
	c.startAppliance()

	c.settings = c.wanted()
	c.zone, _ = c.settings.Cabinet.Zone()
	m.Screen = image.Pt(c.settings.Display.Width, c.settings.Display.Height)
	c.applyTariff()
	if err := c.openRig(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.closeRig()) }()
	m.Sticks = c.openSticks()
	defer m.Sticks.Close()
	c.inspectNow()
	return run()
}

func (c *core) wallClock() (time.Time, bool) {
	now, trusted := c.machine.Clock.Now()
	return now.In(c.zone), trusted
}

// takeAnswers applies the settings file on the card, once for each change to it.
func (c *core) takeAnswers() {
	if c.Answers == "" {
		return
	}
	applied, err := config.ApplyAnswers(c.Answers, c.Data, c.Config, c.setPINs)
	if err != nil {
		c.machine.Alerts.Set("answers", alerts.Alert{Code: "unusable", Public: true,
			Text: "The settings file on the card was not used: " + err.Error(), Remedy: "Correct it on a computer, or delete it."})
	} else if applied {
		slog.Info("the settings file on the card was applied")
	}
}

func (c *core) setPINs(file config.File) (err error) {
	if file.OperatorPIN != nil {
		err = c.machine.Lock.Set(pins.Operator, *file.OperatorPIN)
	}
	if file.CollectorPIN != nil && err == nil {
		err = c.machine.Lock.Set(pins.Collector, *file.CollectorPIN)
	}
	return err
}
