// Package core is the process that owns all that must not be lost: the books
// and the devices. It starts the kiosk, believes nothing that it says, and
// starts another when it dies or stops answering.
package core

import (
	"context"
	"io"
	"log/slog"
	"os/exec"
	"sync/atomic"
	"time"

	"upright/appliance/bus"
	"upright/appliance/clock"
	"upright/appliance/config"
	"upright/appliance/settings"
	"upright/appliance/stick"
	"upright/appliance/storage"
	"upright/games/library"
	"upright/guns/sinden"
	"upright/input"
	"upright/input/gesture"
	"upright/service/alerts"
	"upright/service/operator"
)

// Options says what cabinet to run.
type Options struct {
	Data   storage.Data
	Config *config.Store
	// Builtin is the folder of installed built-in games.
	Builtin string
	// Kiosk gives a command that runs kiosk.Main.
	Kiosk func() *exec.Cmd
	Seed  uint64

	// Cabinet takes every input device, asks the first-boot questions, and never gives up on the kiosk.
	Cabinet bool
	// Clocks, if set, are the cabinet's to keep. Otherwise the computer's time is believed.
	Clocks clock.Machine
	// Answers is the folder that may hold the file that answers the first-boot guide.
	Answers string
	Sinden  sinden.Options
	// Bay, if set, is where sticks are plugged in, and Installer then says how to install from them.
	Bay       stick.Bay
	Installer func(settings.Settings) library.Installer
	Appliance Appliance
	// Simulators, if set, stand in for the machine's devices.
	Simulators Simulators

	// Solo, if set, is played in place of the menu, and the run ends with it.
	Solo *Solo
	// Commands, if set, makes the run headless, and Out then takes its
	// events. Otherwise Out takes what a solo game prints.
	Commands io.Reader
	Out      io.Writer
}

// Solo is the one game of a run, or why it cannot be played.
type Solo struct {
	Game  bus.Game
	Fault error
}

// tickPeriod is how often the core looks at whatever depends on time.
const tickPeriod = 100 * time.Millisecond

// core belongs to the goroutine that calls Run.
type core struct {
	// wantsText tells other goroutines that the editor or a keypad is open, where a keyboard's 5 is a digit.
	wantsText atomic.Bool
	writers   writers
	Options
	machine *operator.Machine
	menu    *operator.Menu
	rig     rig
	shelf   shelf
	kiosk   *kiosk // nil between one and the next
	// script is the headless run's input and output, if this is one.
	script *script

	// settings are those that the hardware and the kiosk have been given.
	settings settings.Settings
	zone     *time.Location
	// began is when the run did. The durations count from it, or in ticks when headless.
	began                     time.Time
	ticked, traded, inspected time.Duration

	play     play
	till     till
	gestures gesture.Watcher
	hint     gesture.Hint
	aims     [input.Players]input.Event
	switches *alerts.Switches

	// notice waits for the next kiosk.
	notice *bus.Notice
	// stillbirths counts kiosks in a row that ended before showing anything.
	stillbirths int

	ended bool
	// result is why the run ended badly.
	result error
}

// Run runs the cabinet until ctx ends, its window closes, its commands run
// out or its solo game is over.
func Run(ctx context.Context, o Options) error {
	c := &core{Options: o, began: time.Now(), shelf: shelf{builtin: o.Builtin, installed: o.Data.Games()}}
	if o.Commands != nil {
		c.script = openScript(o.Commands, o.Out, o.Config.Settings().Display)
		defer c.script.close()
	}
	return c.withMachine(func() error {
		if o.Solo != nil {
			c.result = o.Solo.Fault
		}
		if c.result != nil && c.script != nil {
			c.announce(bus.Error(c.result))
			return c.result
		}
		if o.Cabinet && c.script == nil && c.menu.GuideIsDue() {
			c.menu.OpenGuide()
		}
		c.startKiosk()
		c.loop(ctx)
		c.stopKiosk()
		c.countPlayTime()
		return c.result
	})
}

func (c *core) loop(ctx context.Context) {
	ticks, heartbeats := time.Tick(tickPeriod), time.Tick(bus.HeartbeatPeriod)
	if c.script != nil {
		ticks = nil
	}
	for ; !c.ended; c.reconcile() {
		var fromKiosk <-chan bus.Report
		if c.kiosk != nil {
			fromKiosk = c.kiosk.reports
		}
		select {
		case <-ctx.Done():
			return
		case report, alive := <-fromKiosk:
			if alive {
				c.hear(report)
			} else {
				c.kioskFailed("crashed")
			}
		case report := <-c.rig.reports:
			c.deviceInput(report)
		case roster := <-c.rig.rosters:
			c.devicesChanged(roster)
		case daemons := <-c.rig.daemons:
			c.daemonsChanged(daemons)
		case event := <-c.machine.Board.Switches():
			c.gpioInput(event)
		case coin := <-c.machine.Board.Coins():
			c.coin(coin)
		case <-c.machine.Board.FaultsChanged():
			c.boardFaultsChanged()
		case line, more := <-c.script.next(c.kiosk != nil):
			c.command(line, more)
		case <-ticks:
			c.tick()
		case <-heartbeats:
			c.retryCoins()
			c.watchKiosk()
			c.pulse()
		}
	}
}

// now is how long the run has lasted.
func (c *core) now() time.Duration {
	if c.script != nil {
		return c.script.elapsed()
	}
	return time.Since(c.began)
}

func (c *core) tick() {
	now := c.now()
	c.keepTime(now - c.ticked)
	c.ticked = now
	c.menu.Tick(now)
	c.watchSticks()
	c.watchGestures()
	c.watchSwitches()
	c.expireCredits()
	c.inspect()
	if c.script == nil {
		c.refreshGames()
	}
}

// end stops the run. The first reason stands.
func (c *core) end(why error) {
	if c.ended = true; c.result == nil {
		c.result = why
	}
}

// fault logs something that went wrong, and says so on the bus.
func (c *core) fault(why error) {
	c.announce(bus.Error(why))
	c.logFault(why.Error())
}

func (c *core) logFault(text string) {
	slog.Error("fault", "error", text)
	c.machine.Faults++
	if err := c.machine.Books.LogFault(text); err != nil {
		slog.Error("logging a fault", "error", err)
	}
}
