// Package core is the process that owns all that must not be lost: the books
// and the devices. It starts the kiosk, believes nothing that it says, and
// starts another when it dies or stops answering.
package core

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os/exec"
	"time"

	"upright/appliance/bus"
	"upright/appliance/hardware"
	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/input/devices"
	"upright/service/books"
)

// Options says what cabinet to run.
type Options struct {
	Data     storage.Data
	Settings settings.Settings
	// Builtin is the folder of installed built-in games.
	Builtin string
	// Kiosk gives a command that runs kiosk.Main.
	Kiosk func() *exec.Cmd
	// Cabinet takes every input device, and never gives up on the kiosk.
	Cabinet bool
	Seed    uint64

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

// core belongs to the goroutine that calls Run.
type core struct {
	Options
	books *books.Books
	board *hardware.Board
	hub   *devices.Hub // nil when headless
	shelf shelf
	kiosk *kiosk // nil between one and the next
	// script is the headless run's input and output, if this is one.
	script *script

	// playing is the game that has been launched and has not left.
	playing string
	// unbooked holds the chutes of coins that could not be written yet.
	unbooked []int
	// coinHeld is the state of the bus's coin switches. One that is held closed is one coin.
	coinHeld [2]bool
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
func Run(ctx context.Context, o Options) (err error) {
	c := &core{Options: o, shelf: shelf{builtin: o.Builtin, installed: o.Data.Games()}}
	if c.books, err = books.Open(o.Data.Books(), books.SystemClock); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.books.Close()) }()
	if err := c.books.SetTariff(books.Tariff{FreePlay: o.Settings.FreePlay, PerCredit: 1}); err != nil {
		return err
	}
	headless := o.Commands != nil
	if c.board, err = hardware.Open(hardware.Options{Settings: o.Settings, Inputs: !headless, Data: o.Data}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.closeBoard()) }()
	c.board.Accept(true)

	if headless {
		c.script = openScript(o.Commands, o.Out)
		defer c.script.close()
	} else {
		c.hub, err = devices.Open(devices.Options{
			Settings: o.Settings.Controls, Data: o.Data, Cabinet: o.Cabinet, Rotation: o.Settings.Display.Rotation,
		})
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, c.hub.Close()) }()
	}
	if o.Solo != nil {
		c.result = o.Solo.Fault
	}
	if c.result != nil && headless {
		c.announce(bus.Error(c.result))
		return c.result
	}
	c.startKiosk()
	c.loop(ctx)
	c.stopKiosk()
	return c.result
}

// closeBoard books the coins that were still on their way.
func (c *core) closeBoard() error {
	err := c.board.Close()
	for coin := range c.board.Coins() {
		c.coin(coin.Chute)
	}
	return err
}

func (c *core) loop(ctx context.Context) {
	housekeeping := time.NewTicker(bus.HeartbeatPeriod)
	defer housekeeping.Stop()
	var reports <-chan devices.Report
	if c.hub != nil {
		reports = c.hub.Reports()
	}
	for !c.ended {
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
		case report := <-reports:
			c.deviceInput(report)
		case event := <-c.board.Switches():
			c.input(event)
		case coin := <-c.board.Coins():
			c.coin(coin.Chute)
		case line, more := <-c.script.next(c.kiosk != nil):
			c.command(line, more)
		case <-housekeeping.C:
			c.housekeep()
		}
	}
}

func (c *core) housekeep() {
	if len(c.unbooked) > 0 {
		_ = c.bookCoins() // the fault was reported when it began
	}
	if c.script == nil {
		c.refreshGames()
	}
	c.watchKiosk()
}

// end stops the run. The first reason stands.
func (c *core) end(why error) {
	if c.ended = true; c.result == nil {
		c.result = why
	}
}

// fault logs something that went wrong, and says so on the bus.
func (c *core) fault(why error) {
	slog.Error("fault", "error", why)
	c.announce(bus.Error(why))
	if err := c.books.LogFault(why.Error()); err != nil {
		slog.Error("logging a fault", "error", err)
	}
}
