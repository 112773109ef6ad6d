package rig

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
)

// Ports is how many USB ports a machine has.
const Ports = 8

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

// head is the screen through which QEMU routes the port's pointer.
func (p Port) head() int { return int(p) - 1 }

// Device is something to plug in.
type Device string

// A Tablet is an absolute pointer, as most guns are. A Scoreboard is an FTDI serial adapter.
const (
	Keyboard   Device = "keyboard"
	Tablet     Device = "tablet"
	Scoreboard Device = "scoreboard"
)

// ParseDevice reads a device's name.
func ParseDevice(name string) (Device, error) {
	if all := []Device{Keyboard, Tablet, Scoreboard}; !slices.Contains(all, Device(name)) {
		return "", fmt.Errorf("there is no device %q; the devices are %v", name, all)
	}
	return Device(name), nil
}

// Plug puts a device in a port.
func (m *Machine) Plug(port Port, device Device) error {
	if other, taken := m.plugged[port]; taken {
		return fmt.Errorf("port %d holds a %s already", port, other)
	}
	args := arguments{"id": port.id(), "bus": "usb.0", "port": strconv.Itoa(int(port))}
	switch device {
	case Keyboard:
		args["driver"] = "usb-kbd"
	case Tablet:
		args["driver"] = "usb-tablet"
		if !m.config.Window {
			args["display"], args["head"] = screenID, port.head()
		}
	case Scoreboard:
		// QEMU frees an unplugged device's back end late, so each plug has a new one.
		m.backends++
		id := fmt.Sprint("wire", m.backends)
		args["driver"], args["chardev"] = "usb-serial", id
		backend := arguments{"type": "file", "data": arguments{"out": m.SerialFile(port)}}
		if err := m.monitor.do("chardev-add", arguments{"id": id, "backend": backend}); err != nil {
			return err
		}
	}
	if err := m.monitor.do("device_add", args); err != nil {
		return err
	}
	m.plugged[port] = device
	return nil
}

// Unplug pulls a device out, with no warning to the guest.
func (m *Machine) Unplug(port Port) error {
	if _, taken := m.plugged[port]; !taken {
		return fmt.Errorf("port %d is empty", port)
	}
	if err := m.monitor.do("device_del", arguments{"id": port.id()}); err != nil {
		return err
	}
	delete(m.plugged, port)
	return nil
}

// Holding lists the ports that hold a kind of device.
func (m *Machine) Holding(device Device) []Port {
	var ports []Port
	for port := Port(1); port <= Ports; port++ {
		if m.plugged[port] == device {
			ports = append(ports, port)
		}
	}
	return ports
}

// SerialFile holds every byte sent to a port's scoreboard since it was plugged in.
func (m *Machine) SerialFile(port Port) string {
	return filepath.Join(m.config.Dir, port.id()+".serial")
}

// Key presses or releases a key of the keyboard, by QEMU's name for it: 5, ret, ctrl, up.
func (m *Machine) Key(name string, down bool) error {
	key := event("key", arguments{"down": down, "key": arguments{"type": "qcode", "data": name}})
	return m.monitor.do("input-send-event", arguments{"events": []arguments{key}})
}

// Aim points a tablet, in fractions of the screen.
func (m *Machine) Aim(port Port, x, y float64) error {
	axis := func(name string, at float64) arguments {
		return event("abs", arguments{"axis": name, "value": math.Round(at * math.MaxInt16)})
	}
	return m.point(port, axis("x", x), axis("y", y))
}

// Trigger presses or releases a tablet's left button.
func (m *Machine) Trigger(port Port, down bool) error {
	return m.point(port, event("btn", arguments{"down": down, "button": "left"}))
}

func (m *Machine) point(port Port, events ...arguments) error {
	return m.monitor.do("input-send-event", arguments{"device": screenID, "head": port.head(), "events": events})
}

func event(kind string, data arguments) arguments { return arguments{"type": kind, "data": data} }
