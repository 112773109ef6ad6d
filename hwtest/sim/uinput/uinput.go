// Package uinput plugs simulated controls into the running kernel, where any
// program sees them as evdev nodes.
package uinput

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strconv"
	"unsafe"

	"github.com/holoplot/go-evdev"
	"golang.org/x/sys/unix"

	"upright/hwtest/sim/controls"
	"upright/input/node"
)

// The requests of linux/uinput.h. go-evdev's own set-up gives axes no range
// and nodes no physical path, and guns need both.
const (
	create     = 0x5501
	setType    = 0x40045564
	setKey     = 0x40045565
	setRel     = 0x40045566
	setAbs     = 0x40045567
	setPhys    = 0x4000556c | strconv.IntSize/8<<16
	setProp    = 0x4004556e
	devicePath = "/dev/uinput"
)

// Plug makes a model's nodes, one at a time as USB does. They share a
// physical path, which is what ties them together. There is no serial port,
// hidraw node or camera.
func Plug(m controls.Model) (*controls.Device, error) {
	d := &controls.Device{Model: m}
	for i, n := range m.Nodes {
		f, err := os.OpenFile(devicePath, os.O_WRONLY, 0)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("simulated controls need the uinput module, and leave to write to it: %w", err), d.Unplug())
		}
		d.Wires = append(d.Wires, wire{f})
		if err := setUp(f, n, n.Port+"/input"+strconv.Itoa(i)); err != nil {
			return nil, errors.Join(fmt.Errorf("cannot make %s: %w", n.Name, err), d.Unplug())
		}
	}
	return d, nil
}

func setUp(f *os.File, n node.Info, phys string) error {
	fd := int(f.Fd())
	err := setString(fd, setPhys, phys)
	enable := func(kind evdev.EvType, request uint, code evdev.EvCode) {
		err = errors.Join(err, unix.IoctlSetInt(fd, setType, int(kind)), unix.IoctlSetInt(fd, request, int(code)))
	}
	description := evdev.UinputUserDevice{ID: n.ID}
	copy(description.Name[:len(description.Name)-1], n.Name)
	for _, code := range n.Keys {
		enable(evdev.EV_KEY, setKey, code)
	}
	for _, code := range n.Relative {
		enable(evdev.EV_REL, setRel, code)
	}
	var rest []node.Record
	for code, axis := range n.Absolute {
		enable(evdev.EV_ABS, setAbs, code)
		description.Absmin[code], description.Absmax[code] = axis.Minimum, axis.Maximum
		description.Absfuzz[code], description.Absflat[code] = axis.Fuzz, axis.Flat
		rest = append(rest, node.Abs(code, axis.Value))
	}
	for _, property := range n.Properties {
		err = errors.Join(err, unix.IoctlSetInt(fd, setProp, int(property)))
	}
	return errors.Join(err, binary.Write(f, binary.NativeEndian, description), unix.IoctlSetInt(fd, create, 0), wire{f}.Send(rest...))
}

func setString(fd int, request uintptr, text string) error {
	terminated := append([]byte(text), 0)
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(fd), request, uintptr(unsafe.Pointer(&terminated[0]))); errno != 0 {
		return errno
	}
	return nil
}

// wire is one node. The kernel stamps its records, and removes it when it is closed.
type wire struct{ *os.File }

func (w wire) Send(records ...node.Record) error {
	_, err := w.Write(node.Frame(0, records...))
	return err
}
