package rig

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"upright/hwtest/agent"
)

// Ports is how many USB ports a machine has.
const Ports = 8

// Hold is how long a key or trigger usually stays down, and then up: well inside a
// coin switch's window, even if a busy emulator notices one edge late.
const Hold = 200 * time.Millisecond

// Port is a USB port, from 1.
type Port int

// ParsePort reads a port's number.
func ParsePort(text string) (Port, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > Ports {
		return 0, fmt.Errorf("there is no port %s; the ports are 1 to %d", text, Ports)
	}
	return Port(n), nil
}

func (p Port) id() string { return fmt.Sprint("port", int(p)) }

// Device is a kind of thing to plug in.
type Device string

// A Tablet is an absolute pointer, as most guns are. A Scoreboard is an FTDI serial adapter.
const (
	Keyboard   Device = "keyboard"
	Tablet     Device = "tablet"
	Scoreboard Device = "scoreboard"
	Speaker    Device = "speaker"
	Stick      Device = "stick"
)

// ParseDevice reads a device's name.
func ParseDevice(name string) (Device, error) {
	if all := []Device{Keyboard, Tablet, Scoreboard, Speaker, Stick}; !slices.Contains(all, Device(name)) {
		return "", fmt.Errorf("there is no device %q; the devices are %v", name, all)
	}
	return Device(name), nil
}

// Plugged is what a port holds.
type Plugged struct {
	Device Device
	// File is a stick's disk image, which the machine may write to.
	File string
}

// Plug puts a device in a port, whether or not the machine is on.
func (m *Machine) Plug(port Port, p Plugged) error {
	if other, taken := m.plugged[port]; taken {
		return fmt.Errorf("port %d holds a %s already", port, other.Device)
	}
	if _, onBench := m.board.(*bench); onBench && (p.Device == Speaker || p.Device == Stick) {
		return unsupported("a " + string(p.Device))
	}
	if m.IsOn() {
		if err := m.board.plug(m.console, port, p); err != nil {
			return err
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.plugged[port] = p
	return nil
}

// Unplug pulls a device out, with no warning to the machine.
func (m *Machine) Unplug(port Port) error {
	if _, taken := m.plugged[port]; !taken {
		return fmt.Errorf("port %d is empty", port)
	}
	m.mu.Lock()
	delete(m.plugged, port)
	m.mu.Unlock()
	if !m.IsOn() {
		return nil
	}
	return m.board.unplug(m.console, port)
}

// Holding lists the ports that hold a kind of device.
func (m *Machine) Holding(device Device) []Port {
	var ports []Port
	for port := Port(1); port <= Ports; port++ {
		if m.plugged[port].Device == device {
			ports = append(ports, port)
		}
	}
	return ports
}

// Wire gives every byte sent to a port's scoreboard since it was last given power.
func (m *Machine) Wire(port Port) ([]byte, error) { return m.board.wire(m.console, port) }

// SoundFile is a WAV file of all that the speaker has played since the machine was switched on.
func (c Config) SoundFile() string { return filepath.Join(c.Dir, "speaker.wav") }

// Key taps a key of a keyboard, by QEMU's name for it: 5, ret, ctrl, up.
func (m *Machine) Key(port Port, name string, hold time.Duration) error {
	return m.board.tap(m.console, port, name, hold)
}

// Fire taps a tablet's left button.
func (m *Machine) Fire(port Port) error { return m.board.tap(m.console, port, agent.Trigger, Hold) }

// Aim points a tablet, in fractions of the screen.
func (m *Machine) Aim(port Port, x, y float64) error { return m.board.aim(m.console, port, x, y) }
