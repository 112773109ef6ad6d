package core

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"upright/appliance/hardware"
	"upright/appliance/monitor"
	"upright/appliance/queue"
	"upright/appliance/settings"
	"upright/guns/sinden"
	"upright/input"
	"upright/input/devices"
	"upright/input/recognize"
)

// Simulators stand in for devices, behind the same drivers.
type Simulators interface {
	Hardware(*hardware.Options)
	Devices(*devices.Options)
	// Do acts on them as a person would.
	Do(command string) error
}

// rig is the core's devices. Its channels are nil where there are none.
type rig struct {
	reports <-chan devices.Report
	rosters <-chan []devices.Device
	daemons <-chan []sinden.Status
	roster  []devices.Device
	// screen is the name and rotation that the hub was last given.
	screen string

	// swap keeps the goroutine that judges coins off a board that is being replaced.
	swap sync.Mutex
	// wiring is what the board was opened with, and rewireAt when to open it again.
	wiring   wiring
	rewireAt time.Duration
	// gpio is the lines in use, which a simulator may have chosen.
	gpio settings.GPIO
	// accepting and lamps are what the board was last told, if it has been.
	accepting *bool
	lamps     map[input.Player]int
}

// wiring is the settings that a board reads.
type wiring struct {
	money   settings.Money
	bezel   settings.Bezel
	outputs settings.Outputs
}

func wiringOf(s settings.Settings) wiring { return wiring{s.Money, s.Bezel, s.Outputs} }

func (c *core) openBoard() (err error) {
	o := hardware.Options{Settings: c.settings, Inputs: c.script == nil || c.Simulators != nil, Data: c.Data}
	if c.Simulators != nil {
		c.Simulators.Hardware(&o)
	}
	c.machine.Board, err = hardware.Open(o)
	c.rig.gpio = o.Settings.Outputs.GPIO
	c.rig.wiring, c.rig.accepting, c.rig.lamps = wiringOf(c.settings), nil, map[input.Player]int{}
	return err
}

// closeBoard books the coins that were still on their way.
func (c *core) closeBoard() error {
	err := c.machine.Board.Close()
	for coin := range c.machine.Board.Coins() {
		c.coin(coin)
	}
	return err
}

// rewire waits for the operator to stop changing things, since devices are slow to open.
func (c *core) rewire() {
	if c.rig.wiring == wiringOf(c.settings) || c.menu.IsOpen() && c.now() < c.rig.rewireAt {
		return
	}
	c.rig.swap.Lock()
	defer c.rig.swap.Unlock()
	if err := c.closeBoard(); err != nil {
		c.logFault(err.Error())
	}
	if err := c.openBoard(); err != nil {
		panic(err) // the settings have been checked, and nothing else is an error
	}
	c.attachGuns()
	c.boardFaultsChanged()
}

func (c *core) openRig() (err error) {
	if err = c.openBoard(); err != nil || c.script != nil && c.Simulators == nil {
		return err
	}
	o := devices.Options{Settings: c.settings.Controls, Data: c.Data, Cabinet: c.Cabinet, Screen: c.screenName(), Rotation: c.settings.Display.Rotation}
	if c.Simulators != nil {
		c.Simulators.Devices(&o)
	}
	hub, err := devices.Open(o)
	if err != nil {
		return errors.Join(err, c.closeBoard())
	}
	c.Sinden.Data, c.Sinden.Recoil = c.Data, c.settings.Controls.SindenRecoil
	c.machine.Hub, c.machine.Sinden = hub, sinden.NewSupervisor(c.Sinden)
	reports := queue.New[devices.Report]()
	c.rig.reports, c.rig.rosters, c.rig.daemons = reports.Out(), hub.Rosters(), c.machine.Sinden.Changes()
	go c.judgeCoins(hub.Reports(), reports)
	return nil
}

// judgeCoins has a goroutine of its own, so that a slow disk never makes a coin's pulse look long.
func (c *core) judgeCoins(from <-chan devices.Report, to *queue.Queue[devices.Report]) {
	defer to.Close()
	var keyboards writers
	for r := range from {
		typed := keyboards.wrote(r.Device, r.Event, c.wantsText.Load())
		if s := r.Event.Switch; !typed && (s.Chute() != 0 || s.Control == input.Tilt) {
			c.rig.swap.Lock()
			if r.Inferred {
				c.machine.Board.ForgetCoinSwitch(string(r.Device), s)
			} else {
				c.machine.Board.CoinEdge(string(r.Device), r.Event)
			}
			c.rig.swap.Unlock()
		}
		to.Add(r)
	}
}

func (c *core) closeRig() (err error) {
	if c.machine.Hub != nil {
		c.machine.Sinden.Close()
		err = c.machine.Hub.Close()
		for range c.rig.reports { //nolint:revive // the last edges reach the coin door first
		}
	}
	return errors.Join(err, c.closeBoard())
}

// screenName tells screens apart, since each has its own gun calibration.
func (c *core) screenName() string {
	return fmt.Sprintf("%s %dx%d", monitor.Lit().Identity, c.machine.Screen.X, c.machine.Screen.Y)
}

func (c *core) screenChanged() {
	name, rotation := c.screenName(), c.settings.Display.Rotation
	if screen := fmt.Sprint(name, rotation); c.machine.Hub != nil && screen != c.rig.screen {
		c.rig.screen = screen
		_ = c.machine.Hub.SetScreen(name, rotation) // it fails only once closed
	}
}

func (c *core) guns() []devices.Device {
	return slices.DeleteFunc(slices.Clone(c.rig.roster), func(d devices.Device) bool { return d.Kind != recognize.Gun || d.Status != devices.Ready })
}

func (c *core) devicesChanged(roster []devices.Device) {
	before := c.guns()
	c.rig.roster = roster
	var needDaemon []sinden.Gun
	for _, gun := range c.guns() {
		if gun.NeedsBorder {
			needDaemon = append(needDaemon, sinden.Gun{ID: string(gun.ID), SerialPort: gun.SerialPort, Camera: gun.Camera})
		}
		if !slices.ContainsFunc(before, func(d devices.Device) bool {
			return d.ID == gun.ID && d.Seat == gun.Seat && d.Calibrated == gun.Calibrated
		}) {
			slog.Info("gun", "port", gun.Port, "seat", gun.Seat, "calibrated", gun.Calibrated, "profile", gun.Profile)
		}
	}
	c.machine.Sinden.Set(needDaemon)
	c.attachGuns()
	c.deviceAlerts()
	c.menu.Refresh()
}

func (c *core) attachGuns() {
	var guns []hardware.Gun
	for _, gun := range c.guns() {
		guns = append(guns, hardware.Gun{Seat: gun.Seat, Port: gun.SerialPort, Protocol: gun.Feedback})
	}
	c.machine.Board.Guns(guns)
}
