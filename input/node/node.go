// Package node describes one evdev node and the records that it sends. It
// opens nothing, so logic, drivers and simulators can all share it.
package node

import (
	"fmt"
	"slices"

	"github.com/holoplot/go-evdev"
)

// Info is what the kernel says about a node.
type Info struct {
	// Path is the node's file, such as /dev/input/event3.
	Path string
	// Instance differs each time that a device is plugged in, even if Path does not.
	Instance string
	Name     string
	ID       evdev.InputID
	// Port is where the device is plugged in. All of its nodes share it.
	Port string
	// Serial is the device's serial number or radio address, if it has one.
	Serial string

	Keys       []evdev.EvCode
	Relative   []evdev.EvCode
	Properties []evdev.EvProp
	// Absolute has an entry for each axis. The ranges are zero until the node is opened.
	Absolute map[evdev.EvCode]evdev.AbsInfo

	Siblings Siblings
}

// Siblings are the files, other than evdev nodes, that belong to the same device.
type Siblings struct {
	SerialPort string   `json:"serial_port,omitzero"`
	Hidraw     []string `json:"hidraw,omitzero"`
	// Camera shares a USB hub with the device, as a Sinden gun's does.
	Camera string `json:"camera,omitzero"`
}

// Model is the vendor and product, as lsusb prints them.
func (n Info) Model() string { return fmt.Sprintf("%04x:%04x", n.ID.Vendor, n.ID.Product) }

// HasKey reports whether the node has any of these keys or buttons.
func (n Info) HasKey(codes ...evdev.EvCode) bool {
	return slices.ContainsFunc(codes, func(c evdev.EvCode) bool { return slices.Contains(n.Keys, c) })
}

// HasAxis reports whether the node has an absolute axis.
func (n Info) HasAxis(code evdev.EvCode) bool {
	_, ok := n.Absolute[code]
	return ok
}

// Role is what a node is for, judged by what it can send.
type Role string

// The roles.
const (
	Pointer  Role = "absolute pointer"
	Mouse    Role = "mouse"
	Pad      Role = "pad"
	Keys     Role = "keys"
	Touchpad Role = "touchpad"
	Sensor   Role = "sensor"
)

// Role classifies the node.
func (n Info) Role() Role {
	placed := n.HasAxis(evdev.ABS_X) && n.HasAxis(evdev.ABS_Y)
	direct := slices.Contains(n.Properties, evdev.INPUT_PROP_DIRECT)
	// Some keyboards and mice claim pad buttons too.
	padButtons := slices.ContainsFunc(n.Keys, IsPadButton)
	switch {
	case slices.Contains(n.Properties, evdev.INPUT_PROP_ACCELEROMETER):
		return Sensor
	case placed && !direct && n.HasKey(evdev.BTN_TOOL_FINGER):
		return Touchpad
	case placed && n.HasKey(evdev.BTN_LEFT, evdev.BTN_TOUCH):
		return Pointer
	case slices.Contains(n.Relative, evdev.REL_X) && (n.HasKey(evdev.BTN_LEFT) || !padButtons):
		return Mouse
	case padButtons && !n.HasKey(evdev.KEY_A):
		return Pad
	case len(n.Keys) > 0:
		return Keys
	}
	return Sensor
}

// IsPadButton reports whether a key code belongs to joysticks and pads.
func IsPadButton(code evdev.EvCode) bool {
	return code >= evdev.BTN_JOYSTICK && code <= evdev.BTN_THUMBR ||
		code >= evdev.BTN_TRIGGER_HAPPY1 && code <= evdev.BTN_TRIGGER_HAPPY40
}

// Fraction places value in an axis's range: 0 at its minimum, 1 at its
// maximum. The kernel does not clamp values, so neither does this.
func Fraction(axis evdev.AbsInfo, value int32) float64 {
	if axis.Maximum <= axis.Minimum {
		return 0.5
	}
	return (float64(value) - float64(axis.Minimum)) / (float64(axis.Maximum) - float64(axis.Minimum))
}

// State is where a node's controls are at one moment.
type State struct {
	Held     []evdev.EvCode
	Absolute map[evdev.EvCode]evdev.AbsInfo
}
