// Package rig runs a cabinet's image and works it from outside, as hands would:
// USB devices, the wall switch, and a look at the screen. The cabinet is QEMU,
// or a real board on a serial console and a switched socket.
package rig

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"sync"
	"time"

	"upright/hwtest/agent"
	"upright/hwtest/sim/card"
)

// Config describes a machine.
type Config struct {
	Image *Image
	// Console receives the log on the serial console.
	Console io.Writer
	// Dir receives what scoreboards and the speaker are sent.
	Dir string

	// Serial, if set, is a real board's console, and Power the shell command that switches it, given on or off.
	Serial, Power string

	// Window shows QEMU's screen, and gives the tablet and keyboard to the user.
	Window bool
	KVM    bool
	// Write lets QEMU change the image. Otherwise its writes last until Close.
	Write bool
	// Seed decides what each power cut does to unflushed writes.
	Seed uint64
}

// board is one kind of rig. What it cannot do is errors.ErrUnsupported.
type board interface {
	// on gives the serial console, which ends when the machine does.
	on(plugged map[Port]Plugged) (io.ReadWriteCloser, error)
	// booted is told of each boot once the agent has begun it.
	booted(c *console, plugged map[Port]Plugged) error
	off() (card.Loss, error)
	// close says why the machine stopped, if it did so by itself.
	close() error

	plug(*console, Port, Plugged) error
	unplug(*console, Port) error
	// tap presses a key or agent.Trigger.
	tap(c *console, port Port, name string, hold time.Duration) error
	aim(c *console, port Port, x, y float64) error
	wire(*console, Port) ([]byte, error)
	// picture gives a PNG of the screen, which may be shrunk to that width.
	picture(c *console, width int) ([]byte, error)
}

// Machine is a cabinet. It starts switched off.
type Machine struct {
	config  Config
	board   board
	console *console // nil while off

	mu      sync.Mutex // guards what a boot reads
	next    agent.Begin
	plugged map[Port]Plugged
}

// New prepares a machine with an empty cabinet's data. It stops when ctx ends.
func New(ctx context.Context, c Config) *Machine {
	m := &Machine{config: c, plugged: map[Port]Plugged{}}
	if m.next.Fresh = c.Serial != ""; m.next.Fresh {
		m.board = &bench{ctx: ctx, Config: c}
	} else {
		m.board = newEmulator(ctx, c)
	}
	return m
}

var settingForm = regexp.MustCompile(`^UPRIGHT_[A-Z0-9_]+=[ -~]*$`)

// Set gives a test image a setting, of the form UPRIGHT_KEY=value, from its next boot on.
func (m *Machine) Set(setting string) error {
	if !settingForm.MatchString(setting) {
		return fmt.Errorf("%q cannot go to the machine: a setting is UPRIGHT_KEY=value, in ASCII", setting)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.next.Settings = append(m.next.Settings, setting)
	return nil
}

// Screen connects or disconnects the screen, as far as the kernel can tell.
func (m *Machine) Screen(connected bool) error {
	m.mu.Lock()
	m.next.Dark = !connected
	m.mu.Unlock()
	if !m.IsOn() {
		return nil
	}
	state := "off"
	if connected {
		state = "detect"
	}
	_, err := m.Run(nil, "sh", "-c", `for status in /sys/class/drm/card*-*/status; do echo "$0" > "$status"; done`, state)
	return err
}

// IsOn reports whether the power is.
func (m *Machine) IsOn() bool { return m.console != nil }

// On switches the machine on.
func (m *Machine) On() error {
	if m.IsOn() {
		return errors.New("the machine is on already")
	}
	line, err := m.board.on(m.plugged)
	if err == nil {
		m.console = openConsole(line, m.config.Console, m.begin)
	}
	return err
}

func (m *Machine) begin(c *console) error {
	m.mu.Lock()
	begin, plugged := m.next, maps.Clone(m.plugged)
	begin.Settings, m.next.Fresh = slices.Clone(begin.Settings), false
	m.mu.Unlock()
	if _, err := c.askNow(agent.Request{Begin: &begin}); err != nil {
		return err
	}
	return m.board.booted(c, plugged)
}

// Cut switches the machine off at the wall. Everything that it said before that is in the log.
func (m *Machine) Cut() (card.Loss, error) {
	if !m.IsOn() {
		return card.Loss{}, nil
	}
	loss, err := m.board.off()
	<-m.console.ended
	_ = m.console.line.Close() // It has ended.
	m.console = nil
	return loss, err
}

// Flash switches the machine off, and makes its disk as it was at first.
func (m *Machine) Flash() error {
	e, emulated := m.board.(*emulator)
	if !emulated {
		return unsupported("flashing")
	}
	err := m.Close()
	*e = emulator{ctx: e.ctx, Config: e.Config, random: e.random}
	return err
}

// Card gives QEMU's disk, to make it fail.
func (m *Machine) Card() (*card.Card, error) {
	e, emulated := m.board.(*emulator)
	if !emulated {
		return nil, unsupported("making the disk fail")
	}
	return e.disk()
}

// Screenshot gives a PNG of the screen.
func (m *Machine) Screenshot() ([]byte, error) { return m.board.picture(m.console, 640) }

// Glimpse is Screenshot, though perhaps much smaller and so quicker.
func (m *Machine) Glimpse() ([]byte, error) { return m.board.picture(m.console, 40) }

// Ended is closed if the machine stops. It is nil while the machine is off.
func (m *Machine) Ended() <-chan struct{} {
	if !m.IsOn() {
		return nil
	}
	return m.console.ended
}

// Close switches the machine off for good, and tells if it had failed.
func (m *Machine) Close() error {
	_, err := m.Cut()
	return errors.Join(err, m.board.close())
}

func unsupported(what string) error {
	return fmt.Errorf("%s is beyond this rig: %w", what, errors.ErrUnsupported)
}
